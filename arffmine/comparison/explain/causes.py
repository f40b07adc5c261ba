"""Causes that the differences alone can show. Each check gives a sentence, or None."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from arffmine.comparison.diff.alignment import Alignment, Difference, value_of
from arffmine.comparison.diff.rounding import HALF_A_DIGIT, ONE_DIGIT
from arffmine.comparison.diff.verdict import Finding
from arffmine.comparison.parse.printed import ITEMSET, METRICS, RULE_COUNTS, Entry, Report
from arffmine.model.arrays import Array
from arffmine.wording import counted

COUNTS = (*RULE_COUNTS, "count with the class", "size", "consequence count")
UNKNOWN = "Cause unknown: none of the known causes accounts for this."


def unread_lines(report: Report, whose: str = "") -> list[Finding]:
    lines = [unread for model in report.models for unread in model.unread]
    differences = [Difference(text[:200], "text", "", "", line) for line, text in lines]
    problem = (
        f"Unread: {counted(len(lines), 'lines')}{whose} could not be read, and so not checked."
    )
    return [Finding("unread", problem, differences)] if lines else []


def self_contradiction(rest: Alignment) -> str | None:
    """A rule whose confidence is not the ratio of its own counts was not printed by any program."""
    if repeated := _repeated(rest):
        return f"Cause unknown, but line {repeated.line} repeats another rule, as after an edit."
    suspects = [*rest.only_saved, *rest.only_other, *(r for c in rest.changes for r in c.pair)]
    for rule in suspects:
        if rule.kind.can_recount and rule.figure("confidence"):
            a, ab, confidence = (value_of(rule.figure(n)) for n in (*RULE_COUNTS, "confidence"))
            if not (a and abs(ab / a - confidence) < HALF_A_DIGIT):
                place = f"line {rule.line}" if rule.line else rule
                return (
                    f"Cause unknown, but {place} contradicts itself: {ab:.0f} of {a:.0f} "
                    f"is not a confidence of {rule.figure('confidence')}. It may have been edited."
                )
    return None


def _repeated(rest: Alignment) -> Entry | None:
    for model, surplus in (rest.saved, rest.only_saved), (rest.other, rest.only_other):
        if surplus and model.kind.can_recount and rest.saved.miner == rest.other.miner:
            times = Counter(map(_words, model.patterns))
            for rule in (one for one in surplus if one.line and times[_words(one)] > 1):
                return rule
    return None


def _words(rule: Entry) -> tuple[object, ...]:
    """The same for any order of the items."""
    items = (frozenset(re.findall(r"\s*([^=]+=\S+?),?(?:\s|$)", side)) for side in rule.sides)
    return rule.figures[:2], *items, "".join(sorted("".join(rule.sides)))  # labels may have spaces


def other_counts(rest: Alignment) -> str | None:
    """The counts shown differ, or several measures show that those not shown do."""
    if changed := {change.pair.saved for change in rest.changes if change.name in COUNTS}:
        return f"Other data: the counts differ for {counted(len(changed), 'patterns')}."
    measures = Counter(
        change.pair.saved
        for change in rest.changes
        if change.name in METRICS and change.gap > ONE_DIGIT
    )
    if changed := {rule for rule, number in measures.items() if number > 1}:
        return (
            f"Other data: the measures of {counted(len(changed), 'rules')} need another number of "
            "rows, or of rows with the consequence."
        )
    return None


def tie_at_cut(rest: Alignment, metric_of: Callable[[Sequence[Entry]], Array]) -> str | None:
    """Each side ends with other rules, all of which tie with the last."""
    swapped = rest.only_saved + rest.only_other
    if not swapped or len(rest.only_saved) != len(rest.only_other) or len(swapped) != rest.size:
        return None
    if not rest.other.metric or any(entry.kind is ITEMSET for entry in swapped):
        return None
    metric = metric_of([*swapped, rest.saved.patterns[-1], rest.other.patterns[-1]])
    if not np.allclose(metric, metric[-1], 1e-9, 1e-9):
        return None
    return (
        f"A tie at the cut: more rules have a {rest.other.metric} of {metric[-1]:.4g} than fit "
        f"in the top {len(rest.other.patterns)}, and each side kept others."
    )


def is_prefix(rest: Alignment) -> bool:
    """Whether the only difference in the patterns is that one list goes on after the other ends."""
    shorter, longer = sorted([rest.saved.patterns, rest.other.patterns], key=len)
    surplus = rest.only_saved + rest.only_other
    return bool(surplus) and surplus == longer[len(shorter) :] and not rest.changes


def cut_short(rest: Alignment, is_inferred: bool = False) -> str | None:
    """Patterns are lacking, and nothing else differs."""
    if not rest.only_other or len(rest.only_other) != rest.size:
        return None
    lacking, unit = len(rest.only_other), rest.other.unit
    if any(entry.kind is not rest.other.kind for entry in rest.only_other):
        return f"Incomplete: the report lacks {counted(lacking, 'patterns')} that the run gives."
    advice = " If the run asked for fewer, give its flags." * (
        is_inferred and not rest.saved.is_whole
    )
    of_all = counted(len(rest.other.patterns), unit)
    return f"Incomplete: the report lacks {lacking:,} of the run's {of_all}.{advice}"
