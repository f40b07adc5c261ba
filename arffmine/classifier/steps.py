"""The working of a classifier, read off the training that made it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from arffmine.classifier.candidates import ClassRules
from arffmine.classifier.conditions import Condition
from arffmine.classifier.matching import matches, set_bits
from arffmine.classifier.model import rule_text
from arffmine.classifier.training import VOTERS, Training
from arffmine.mining.steps.record import SEE_MORE, Names, Steps
from arffmine.mining.steps.rules import confidence_text
from arffmine.mining.steps.sections import Section
from arffmine.model.arrays import Array
from arffmine.wording import counted


@dataclass(frozen=True)
class RankedRule:
    rank: int  # from 1, in its own table
    premise: Names
    conclusion: str
    covered: int
    correct: int


@dataclass(frozen=True)
class JudgedRule(RankedRule):
    """A candidate, and the evidence for its weakest condition."""

    weakest: str
    evidence: float
    pruned: bool


@dataclass(frozen=True)
class TriedRule(RankedRule):
    """A rule's turn at the rows that were still open."""

    rows: tuple[int, ...] | None  # the open rows that it covers, from 1; None in a long table
    right: int
    wrong: int
    kept: bool


@dataclass(frozen=True)
class Cut:
    rules: int
    default: str
    errors: int


def steps_of(training: Training, limit: int) -> Steps:
    """`training` must have been traced up to `limit`. A stage with more lines lists none."""
    candidates, options = training.candidates.premises.rows, training.options
    judged = list(_judged(training)) if options.prunes and candidates <= limit else []
    tried = list(_tried(training, limit)) if training.open_rows else []
    cuts = list(_cuts(training)) if options.method != "vote" and len(training.kept) <= limit else []
    sections = [
        _candidates_section(training),
        *([_pruning_section(training, judged)] if options.prunes else []),
        _covering_section(training, tried),
        *([_cut_section(training, cuts)] if options.method != "vote" else []),
    ]
    totals = {
        "candidates": candidates,
        "pruned": candidates - training.tried.premises.rows,
        "kept": len(training.kept),
        "cut": training.cut,
    }
    return Steps(tried, sections, {"pruning": judged, "cuts": cuts, "totals": totals})


def _ranked(
    rules: ClassRules, conditions: Sequence[Condition], classes: Sequence[str]
) -> Iterator[tuple[int, Names, str, int, int]]:
    """The fields of a RankedRule."""
    premises = (tuple(str(conditions[i]) for i in premise) for premise in rules.premises.tolist())
    labels = (classes[label] for label in rules.conclusions)
    ranks = range(1, rules.premises.rows + 1)
    return zip(ranks, premises, labels, rules.covered.tolist(), rules.correct.tolist(), strict=True)


def _judged(training: Training) -> Iterator[JudgedRule]:
    rules, conditions = training.candidates.ranked(), training.conditions
    is_sound = training.is_sound(rules)
    for at, fields in enumerate(_ranked(rules, conditions, training.model.classes)):
        weakest = str(conditions[rules.weakest[at]])
        yield JudgedRule(*fields, weakest, float(rules.evidence[at]), not is_sound[at])


def _tried(training: Training, limit: int) -> Iterator[TriedRule]:
    rules, rows, kept = training.tried, training.rows, training.kept.tolist()
    numbers = training.is_used.nonzero()[0] + 1
    bitmaps = (one for _, block in matches(rows.conditions, rules.premises) for one in block)
    ranked = _ranked(rules, training.tried_conditions, training.model.classes)
    for at, (fields, met) in enumerate(zip(ranked, bitmaps, strict=True)):
        kept_before = bisect_left(kept, at)
        covers: Array = met & training.open_rows[kept_before]
        of_class = rows.of_class[rules.conclusions[at]]
        right, wrong = rows.count(np.array([covers & of_class, covers & ~of_class])).tolist()
        listed = (
            tuple(numbers[set_bits(covers[None])[1]].tolist()) if len(numbers) <= limit else None
        )
        yield TriedRule(*fields, listed, right, wrong, kept[kept_before : kept_before + 1] == [at])


def _cuts(training: Training) -> Iterator[Cut]:
    _, defaults, errors = training.cuts
    for rules, label in enumerate(defaults):
        yield Cut(rules, training.model.classes[label], int(errors[rules]))


def _candidates_section(training: Training) -> Section:
    low, high = min(training.min_counts), max(training.min_counts)
    count = counted(low, "rows") if low == high else f"{low:,} to {high:,} rows, by its class,"
    return Section(
        "Candidates",
        f"A candidate has at most {counted(training.max_length, 'conditions')}, is right about at "
        f"least {count} and has a confidence of at least {_min_confidence(training)}. "
        f"That gives {counted(training.candidates.premises.rows, 'candidates')}. They are ordered "
        "by confidence, then by support, then shortest first, and then as in the table.",
    )


def _pruning_section(training: Training, judged: Sequence[JudgedRule]) -> Section:
    candidates, left = training.candidates.premises.rows, training.tried.premises.rows
    text = (
        "Each condition must raise the confidence of the rest of its rule. The evidence for that "
        "is the G statistic, which must be over ln(rows x conditions) = "
        f"ln({training.model.class_counts.sum()} x {max(training.frequent_conditions, 1)}) = "
        f"{training.evidence_needed:.2f}. That prunes {candidates - left:,} and leaves {left:,}, "
        "which are numbered again for the next step."
    )
    header = ("rank", "rule", "confidence", "weakest condition", "G", "verdict")
    rows = [
        (
            *_cells(one, training),
            one.weakest,
            f"{one.evidence:.2f}",
            "pruned" if one.pruned else "left",
        )
        for one in judged
    ]
    return Section("Pruning", text + _unlisted(candidates, judged), header, rows)


def _covering_section(training: Training, tried: Sequence[TriedRule]) -> Section:
    options, total = training.options, training.tried.premises.rows
    until = f"{VOTERS} kept rules match" if options.method == "vote" else "a kept rule matches"
    share = f", and about at least {_min_confidence(training)} of the open rows that it covers"
    text = (
        f"A training row is open until {until} it. In order, a rule is kept if it is right about "
        f"an open row{share * options.prunes}. That keeps {len(training.kept):,} of "
        f"{counted(total, 'rules')}.{_unlisted(total, tried)}"
    )
    header = ("rank", "rule", "confidence", "open rows covered", "right", "wrong", "verdict")
    rows = [
        (
            *_cells(one, training),
            counted(one.right + one.wrong, "rows")
            if one.rows is None
            else ", ".join(map(str, one.rows)) or "none",
            str(one.right),
            str(one.wrong),
            "kept" if one.kept else "rejected",
        )
        for one in tried
    ]
    return Section("Covering the rows", text, header, rows)


def _cut_section(training: Training, cuts: Sequence[Cut]) -> Section:
    errors = int(training.cuts.errors[training.cut])
    text = (
        "After each kept rule, the default is the commonest class of the open rows. The list is "
        "cut where the rules and the default first make the fewest training errors: "
        f"{counted(errors, 'errors')}, with {counted(training.cut, 'rules')}."
    )
    ranks = ["", *(str(position + 1) for position in training.kept.tolist())]
    rows = [
        (
            str(one.rules),
            ranks[one.rules],
            one.default,
            str(one.errors),
            "cut here" * (one.rules == training.cut),
        )
        for one in cuts
    ]
    header = ("rules", "rank of the last", "default", "errors", "verdict")
    return Section("Cutting the list", text + _unlisted(len(training.kept), cuts), header, rows)


def _cells(rule: RankedRule, training: Training) -> tuple[str, str, str]:
    text = rule_text(rule.premise, training.model.target, rule.conclusion)
    return str(rule.rank), text, confidence_text(rule.correct, rule.covered)


def _min_confidence(training: Training) -> str:
    return f"{training.options.min_confidence * 100:g}%"


def _unlisted(total: int, listed: Sequence[object]) -> str:
    return f" They are too many to list. {SEE_MORE}" if total and not listed else ""
