"""Weka 3.6 to early 3.8 round `value * 100` half up, so 377/520 is 0.73 there and 0.72 now."""

from collections.abc import Sequence

import numpy as np

from arffmine.comparison.diff.alignment import Change, Pair, value_of
from arffmine.comparison.parse.printed import Entry
from arffmine.model.arrays import Array
from arffmine.model.measures import Counts
from arffmine.weka.miners.options import METRICS

MOST_ROWS_TRIED = 1_000_000
TOTALS_KEPT = 5_000
HALF_A_DIGIT, ONE_DIGIT = 0.005 + 1e-9, 0.01 + 1e-9


def old_rounding(values: Array) -> Array:
    rounded: Array = np.sign(values) * np.floor(np.abs(values) * 100 + 0.5) / 100
    return rounded


def is_halfway(values: Array) -> Array:
    with np.errstate(invalid="ignore"):
        halfway: Array = np.abs(np.abs(values) * 100 % 1 - 0.5) < 1e-7
    return halfway


def printed(rules: Sequence[Entry], name: str) -> Array:
    return np.array([value_of(rule.figure(name)) for rule in rules], float)


def rounded_the_old_way(pairs: Sequence[Pair], counts: Counts, old: int) -> set[Change]:
    """The figures that side `old` of each pair has rounded up. None, unless it always does so."""
    changes = set()
    for name, measure in METRICS.items():
        exact = counts.measure(measure)
        for row in is_halfway(exact).nonzero()[0].tolist():
            theirs, newer = (value_of(pairs[row][side].figure(name)) for side in (old, 1 - old))
            if theirs == newer != old_rounding(exact[row]):
                return set()
            if theirs == old_rounding(exact[row]) and abs(newer - exact[row]) < HALF_A_DIGIT:
                changes.add(Change(pairs[row], name))
    return changes


def counts_behind(pairs: Sequence[Pair], totals: Array) -> Counts:
    """Without data, the four counts that would put each disputed figure just halfway.

    A report prints neither the consequence's count nor always the total. One of `totals` must suit
    every disputed rule. What stays unknown is NaN.
    """
    rules = [pair.saved for pair in pairs]
    disputed = {row: name for row, pair in enumerate(pairs) if (name := _disputed(pair))}
    for row, name in disputed.items():
        totals = totals[np.isfinite(_consequence_counts(pairs[row], name, totals))][:TOTALS_KEPT]
    b = np.full(len(pairs), np.nan)
    for row, name in disputed.items() if len(totals) else ():
        b[row] = _consequence_counts(pairs[row], name, totals[:1])[0]
    n = totals[0] if len(totals) else np.float64("nan")
    return Counts(printed(rules, "premise count"), b, printed(rules, "count"), np.asarray(n))


def possible_totals(instances: str | None) -> Array:
    return np.array([value_of(instances)]) if instances else np.arange(1.0, MOST_ROWS_TRIED)


def _disputed(pair: Pair) -> str | None:
    if pair.saved.figures == pair.other.figures:
        return None
    names = ("lift", "conviction", "leverage")
    return next((name for name in names if 0 < Change(pair, name).gap < ONE_DIGIT), None)


def _consequence_counts(pair: Pair, name: str, n: Array) -> Array:
    """For each total, the count that gives every figure of the pair, or NaN."""
    a, ab = (np.float64(value_of(text)) for text in pair.saved.figures[:2])
    figures = [value_of(rule.figure(name)) for rule in pair]
    halfway = np.mean(figures)
    with np.errstate(all="ignore"):
        if name == "lift":
            b = np.rint(ab * n / (a * halfway))
        elif name == "leverage":
            b = np.rint((ab / n - halfway) * n * n / a)
        else:
            b = np.rint(n - halfway * n * (a - ab + 1) / a)
        counts = Counts(np.asarray(a), b, np.asarray(ab), n)
        fits = (ab <= b) & (a + b - ab <= n)
        fits &= old_rounding(counts.measure(METRICS[name])) == max(figures, key=abs)
        for shown, measure in METRICS.items():
            for rule in pair:
                error = np.abs(counts.measure(measure) - value_of(rule.figure(shown)))
                fits &= ~(error > HALF_A_DIGIT)
    return np.where(fits, b, np.nan)
