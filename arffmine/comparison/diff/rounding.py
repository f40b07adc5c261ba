"""Weka 3.6 to early 3.8 round `value * 100` half up, so 377/520 is 0.73 there and 0.72 now."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from arffmine.comparison.diff.alignment import Change, Pair, value_of
from arffmine.comparison.parse.printed import METRICS, RULE_COUNTS, Entry
from arffmine.model.arrays import Array

Exact = Callable[[Sequence[Pair], str], Array]  # a measure before rounding; NaN where not known

HALF_A_DIGIT, ONE_DIGIT = 0.005 + 1e-9, 0.01 + 1e-9
JUST_PAST = 1 + 1e-14  # so that a half is no less than a half in binary


def old_rounding(values: Array) -> Array:
    rounded: Array = np.sign(values) * np.floor(np.abs(values) * 100 + 0.5) / 100
    return rounded


def is_halfway(values: Array) -> Array:
    with np.errstate(invalid="ignore"):
        halfway: Array = np.abs(np.abs(values) * 100 % 1 - 0.5) < 1e-7
    return halfway


def printed(rules: Sequence[Entry], name: str) -> Array:
    return np.array([value_of(rule.figure(name)) for rule in rules], float)


def confidences(rules: Sequence[Entry]) -> Array:
    with np.errstate(all="ignore"):
        exact: Array = printed(rules, "count") / printed(rules, "premise count")
    return exact


def rounded_the_old_way(pairs: Sequence[Pair], exact_of: Exact, old: int) -> set[Change]:
    """The figures that side `old` of each pair has rounded up. None, unless it always does so."""
    changes = set()
    for name in METRICS:
        exact = exact_of(pairs, name)
        for row in is_halfway(exact).nonzero()[0].tolist():
            theirs, newer = (value_of(pairs[row][side].figure(name)) for side in (old, 1 - old))
            if theirs == newer != old_rounding(exact[row]):
                return set()
            if theirs == old_rounding(exact[row]) and abs(newer - exact[row]) < HALF_A_DIGIT:
                changes.add(Change(pairs[row], name))
    return changes


def without_data(pairs: Sequence[Pair], name: str) -> Array:
    """A report's counts give the confidence. Another measure is known only if the two reports
    differ in its last digit, and it can lie just halfway."""
    if name == "confidence":
        return confidences([pair.saved for pair in pairs])
    return np.array([_halfway(Change(pair, name)) for pair in pairs], float)


def _halfway(change: Change) -> float:
    """Lift and conviction each fix the consequence's share of the rows. That must give the other,
    and be a fraction of no more rows than the leverage allows."""
    rule = change.pair.saved
    a, ab, lift, leverage, conviction = (
        value_of(rule.figure(name)) for name in (*RULE_COUNTS, *METRICS[1:])
    )
    if not (0 < change.gap < ONE_DIGIT and 0 < ab <= a):
        return math.nan
    middle = Fraction(round(sum(map(value_of, change.texts)) * 100), 200)
    if change.name == "leverage" or not middle:
        return float(middle) * JUST_PAST
    conviction_per_share = Fraction(int(a), int(a - ab + 1))
    share = (
        Fraction(int(ab), int(a)) / middle
        if change.name == "lift"
        else 1 - middle / conviction_per_share
    )
    is_refuted = (
        not 0 < share <= 1
        or abs(ab / a / share - lift) > HALF_A_DIGIT
        or abs((1 - share) * conviction_per_share - conviction) > HALF_A_DIGIT
        or share.denominator * (abs(leverage) - HALF_A_DIGIT) > abs(ab - a * share)
    )
    return math.nan if is_refuted else float(middle) * JUST_PAST
