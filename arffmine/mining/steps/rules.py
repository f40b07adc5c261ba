"""From frequent itemsets to rules, one split at a time (Han, Kamber and Pei, section 6.2.2)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from arffmine.mining.steps.record import SEE_MORE, Names, Pattern, Step, pattern_text
from arffmine.mining.steps.sections import Section
from arffmine.wording import counted

SplitsOf = Callable[[Any], Iterator[tuple[Pattern, Pattern]]]


@dataclass(frozen=True)
class CandidateRule:
    items: Pattern  # what it was split from
    premise: Pattern
    consequence: Pattern
    count: int
    premise_count: int
    kept: bool  # whether it reaches the minimum confidence


def itemset_splits(items: Names) -> Iterator[tuple[Names, Names]]:
    """The longest premises first, as in the textbook."""
    for size in range(len(items) - 1, 0, -1):
        for premise in combinations(items, size):
            yield premise, tuple(item for item in items if item not in premise)


def sequence_splits(elements: Pattern) -> Iterator[tuple[Pattern, Pattern]]:
    return ((elements[:cut], elements[cut:]) for cut in range(1, len(elements)))


def frequent_patterns(steps: Sequence[Step]) -> Mapping[Pattern, int] | None:
    """Each with its count; or None, if some step has only its totals."""
    if any(step.frequent and not step.candidates for step in steps):
        return None
    counts = ((one.items, one.count or 0, step) for step in steps for one in step.candidates)
    return {items: count for items, count, step in counts if count >= step.min_count}


def candidate_rules(
    counts: Mapping[Pattern, int], splits: SplitsOf, min_confidence: float
) -> Iterator[CandidateRule]:
    for items, count in counts.items():
        for premise, consequence in splits(items):
            is_strong = count / counts[premise] >= min_confidence
            yield CandidateRule(items, premise, consequence, count, counts[premise], is_strong)


def rule_sections(
    rules: Sequence[CandidateRule] | None, min_confidence: float
) -> Iterator[Section]:
    """`rules` is None if they are too many to list."""
    how = (
        "A rule's confidence is the count of all its items, divided by the count of its premise. "
        f"The minimum is {min_confidence * 100:g}%."
    )
    if rules is None:
        yield Section("Rules", f"{how} The candidate rules are too many to list. {SEE_MORE}")
        return
    kept = sum(rule.kept for rule in rules)
    yield Section("Rules", f"{how} Of {counted(len(rules), 'candidate rules')}, {kept:,} reach it.")
    by_pattern: dict[Pattern, list[CandidateRule]] = {}
    for rule in rules:
        by_pattern.setdefault(rule.items, []).append(rule)
    for items, own in by_pattern.items():
        header, rows = ("rule", "confidence", "verdict"), list(map(_row, own))
        yield Section(
            f"Rules from {pattern_text(items)}", f"Its count is {own[0].count}.", header, rows
        )


def _row(rule: CandidateRule) -> tuple[str, str, str]:
    return (
        f"{pattern_text(rule.premise)} => {pattern_text(rule.consequence)}",
        confidence_text(rule.count, rule.premise_count),
        "kept" if rule.kept else "rejected",
    )


def confidence_text(count: int, premise_count: int) -> str:
    """`2/3 = 66.7%`."""
    percent = f"{100 * count / premise_count:.1f}".removesuffix(".0")
    return f"{count}/{premise_count} = {percent}%"
