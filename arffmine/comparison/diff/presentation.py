"""Take out of an alignment the differences that change nothing in the result."""

import numpy as np

from arffmine.comparison.diff.alignment import Alignment, Change, Difference, Pair, align, value_of
from arffmine.comparison.diff.rounding import ONE_DIGIT, Exact, printed, rounded_the_old_way
from arffmine.comparison.diff.verdict import Finding
from arffmine.comparison.parse.items import ItemSplitter
from arffmine.comparison.parse.printed import ITEMSET, METRICS, Model, Report
from arffmine.model.arrays import Array

ROUNDING = (
    "Rounding: Weka 3.6 to early 3.8 round a figure that lies halfway upward, and print -0 as 0."
)
TIE = 1e-9  # versions of Weka differ in the last bits of a measure, and so in the order of ties


def sift(
    saved: Report,
    other: Report,
    splitter: ItemSplitter,
    exact_of: Exact,
    either_is_old: bool = False,
) -> tuple[list[Finding], Alignment]:
    """The harmless findings, and what is left. Unless `either_is_old`, the other side is new."""
    if saved is other:
        pairs = [Pair(entry, entry) for entry in saved.model.patterns + saved.model.itemsets]
        return [], Alignment(saved.model, saved.model, pairs, [], [], [], [], [])
    (findings, rest), *cycles = (
        _sift_model(align(mine, theirs, splitter), exact_of, either_is_old)
        for mine, theirs in zip(reversed(saved.models), reversed(other.models), strict=False)
    )
    for more, also in cycles:  # the earlier reports of -V
        findings += [found for found in more if found.cause not in {f.cause for f in findings}]
        rest = rest.joined(also)
    if not findings and _lines(saved.body) != _lines(other.body):
        findings.append(Finding("layout", _layout(saved.model, other.model)))
    return findings, rest


def _lines(body: str) -> list[str]:
    return [line.rstrip() for line in body.strip().split("\n")]


def _layout(saved: Model, other: Model) -> str:
    if saved.miner != other.miner:
        return f"Layout: {saved.miner} and {other.miner} print the same rules in their own ways."
    return "Layout: the same patterns and figures, but in another order, spacing or frame."


def _sift_model(
    aligned: Alignment, exact_of: Exact, either_is_old: bool
) -> tuple[list[Finding], Alignment]:
    is_ranked = aligned.saved.metric and aligned.other.metric
    rules = [pair for pair in aligned.pairs if pair.saved.kind is not ITEMSET and is_ranked]
    unshown, zeros, rest = [], [], []
    for change in aligned.changes:
        saved, other = change.texts
        if saved is None or other is None:
            unshown.append(change)
        elif value_of(saved) != value_of(other):
            rest.append(change)
        elif {saved, other} == {"0", "-0"}:
            zeros.append(change)
    rounded = _rounded(rest, rules, exact_of, either_is_old)
    explained = set(rounded)
    rest = [change for change in rest if change not in explained]
    changed = {change.pair for change in rest}  # such a rule has moved for that reason
    tied, misplaced = _order(aligned, [pair for pair in rules if pair not in changed], exact_of)
    findings = []
    if unshown:
        findings.append(Finding("line_format", _line_format(aligned, unshown)))
    if zeros or rounded:
        findings.append(Finding("rounding", ROUNDING, [c.difference() for c in zeros + rounded]))
    if tied:
        order = f"Order: rules of equal {aligned.other.metric} have changed places."
        findings.append(Finding("tie_order", order, tied))
    return findings, aligned._replace(changes=rest, misplaced=misplaced)


def _line_format(aligned: Alignment, unshown: list[Change]) -> str:
    names = list(dict.fromkeys(change.name for change in unshown))
    is_old = (
        aligned.saved.miner == aligned.other.miner == "Apriori"
        and len(names) == 4
        and len(unshown) == 4 * len(aligned.saved.patterns)
        and "confidence" not in names
    )
    if is_old:
        return "Line format: one side prints the confidence alone, as Weka 3.6 does."
    return f"Line format: only one side prints the {', '.join(names)}."


def _rounded(
    changes: list[Change], rules: list[Pair], exact_of: Exact, either_is_old: bool
) -> list[Change]:
    if not any(change.name in METRICS and change.gap < ONE_DIGIT for change in changes):
        return []
    alike = [pair for pair in rules if pair.saved.figures[:2] == pair.other.figures[:2]]
    for old in range(1 + either_is_old):
        explained = rounded_the_old_way(alike, exact_of, old)
        if found := [change for change in changes if change in explained]:
            return found
    return []


def _order(
    aligned: Alignment, rules: list[Pair], exact_of: Exact
) -> tuple[list[Difference], list[Difference]]:
    """The rules that only changed places with their ties, and those that are out of place."""
    place = {id(entry): index for index, entry in enumerate(aligned.other.patterns)}
    places = np.array([place[id(pair.other)] for pair in rules], int)
    rightful = places.argsort()
    moved = (rightful != np.arange(len(rules))).nonzero()[0]
    if not len(moved):
        return [], _misnumbered(aligned)
    metric = _ranking(rules, aligned.other.metric, exact_of)
    is_tie = np.isclose(metric[moved], metric[rightful[moved]], TIE, TIE)

    def described(rows: Array) -> list[Difference]:
        return [_position(rules[row]) for row in rows.tolist()]

    return described(moved[is_tie]), described(moved[~is_tie])


def _ranking(rules: list[Pair], metric: str, exact_of: Exact) -> Array:
    """Each rule's exact metric, or where that cannot be known, the printed one."""
    exact = exact_of(rules, metric)
    return printed([pair.other for pair in rules], metric) if np.isnan(exact).any() else exact


def _misnumbered(aligned: Alignment) -> list[Difference]:
    """Numbers that are out of step for no other reason. Markdown numbers every line 1."""
    numbers = {entry.number for entry in aligned.saved.patterns}
    is_in_step = aligned.saved.is_whole and not (aligned.only_saved or aligned.only_other)
    if not is_in_step or len(numbers) < 2:
        return []
    return [
        _position(pair)
        for pair in aligned.pairs
        if pair.saved.number != pair.other.number
        and None not in (pair.saved.number, pair.other.number)
    ]


def _position(pair: Pair) -> Difference:
    saved, other = (f"line {one.line}" if one.number is None else str(one.number) for one in pair)
    return Difference(str(pair.saved), "position", saved, other, pair.saved.line)
