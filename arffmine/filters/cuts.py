"""Where to cut a numeric attribute into bins, and what to call them."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from arffmine.java import rounded
from arffmine.model.arrays import Array, run_starts
from arffmine.model.dataset import MISSING

DEFAULT_BINS, MAX_BINS = 10, 100_000
ITEM_BINS = 3  # low, middle and high: finer bins are too rare to make rules
DECIMALS = 6  # in Weka's labels
ALL_DECIMALS = 340  # enough for any float
TIE = 1e-13  # bits: entropies this close differ only by rounding


def equal_width(values: Array, bins: int) -> list[float]:
    """No cuts if the values, apart from missing ones, are all alike."""
    lowest = float(np.fmin.reduce(values, initial=np.nan))
    width = (float(np.fmax.reduce(values, initial=np.nan)) - lowest) / bins
    return [lowest + width * step for step in range(1, bins)] if width > 0 else []


def likeliest_bin_count(values: Array, weights: Array, most: int) -> int:
    """The number of equal widths whose histogram best predicts each value from all the others.

    That is leave-one-out cross-validation of the density. A bin of fewer than two rules it out.
    """
    distinct, order, starts = _ranked(values)
    if len(distinct) < 2:
        return 1
    up_to = np.hstack([0, np.add.reduceat(weights[order], starts).cumsum()])
    best, best_likelihood = 1, -math.inf
    for bins in range(1, min(most, len(distinct)) + 1):
        width = (distinct[-1] - distinct[0]) / bins
        ends = distinct.searchsorted(distinct[0] + width * np.arange(1, bins + 1), "right")
        sizes = np.diff(up_to[ends], prepend=0)
        if sizes.min() >= 2:
            likelihood = sizes @ np.log((sizes - 1) / width)
            if likelihood > best_likelihood:
                best, best_likelihood = bins, likelihood
    return best


def equal_frequency(
    values: Array, weights: Array, bins: int, first_share: float | None = None
) -> list[float]:
    """Each bin closes where it is nearest to an equal share of the weight that is left."""
    distinct, order, starts = _ranked(values)
    if len(distinct) < 2:
        return []
    up_to = np.add.reduceat(weights[order], starts).cumsum()
    last_gap = len(distinct) - 2  # gap i lies between distinct values i and i + 1
    gaps, closed, reached = [-1], 0.0, -1
    while len(gaps) < bins:
        share = (up_to[-1] - closed) / (bins - len(gaps) + 1)
        if first_share and len(gaps) == 1:
            share = first_share
        reached = max(int(up_to.searchsorted(closed + share)), reached + 1)
        if reached > last_gap:
            gaps += [last_gap] if gaps[-1] < last_gap else []
            break
        short, over = share - (up_to[reached - 1] - closed), up_to[reached] - closed - share
        gaps.append(reached - 1 if reached - 1 > gaps[-1] and short < over else reached)
        closed = up_to[gaps[-1]]
    return _midpoints(distinct, gaps[1:])


def fayyad_irani(whole: Array, sides: Sequence[Array], choices: int) -> bool:
    """The MDL test of Fayyad and Irani (1993): whether a cut's gain pays for describing it.

    `whole` and `sides` hold the weight of each class. The cut is one of `choices`.
    """
    total, k, entropy = whole.sum(), np.count_nonzero(whole), _entropy(whole)
    gain = entropy - sum(side.sum() * _entropy(side) for side in sides) / total
    cost = math.log2(choices) + math.log2(3 ** int(k) - 2) - k * entropy
    cost += sum(np.count_nonzero(side) * _entropy(side) for side in sides)
    return bool(gain > cost / total)


def kononenko(whole: Array, sides: Sequence[Array], choices: int) -> bool:
    """The MDL test of Kononenko (1995): whether the classes take fewer bits with the cut."""
    from scipy.special import gammaln

    k = np.count_nonzero(whole)

    def counts(weights: Array) -> float:
        """The bits that say how many rows each of the k classes has."""
        rows = weights.sum()
        return float(gammaln(rows + k) - gammaln(k) - gammaln(rows + 1)) / math.log(2)

    def order(weights: Array) -> float:
        """The bits that then say which rows those are."""
        return float(gammaln(weights.sum() + 1) - sum(gammaln(weights + 1))) / math.log(2)

    with_cut = math.log(choices) / math.log(2) + sum(map(counts, sides)) + sum(map(order, sides))
    return counts(whole) + order(whole) > with_cut


def by_class(
    values: Array,
    classes: Array,
    weights: Array,
    pays: Callable[[Array, Sequence[Array], int], bool] = fayyad_irani,
    among_gaps: bool = False,
) -> list[float]:
    """Cut where the class entropy is least, and again on each side, while the cut `pays`.

    A cut is costed as a choice among the rows, or `among_gaps` between distinct values.
    """
    distinct, order, starts = _ranked(values)
    rows_before = np.hstack([starts, len(order)])
    classes, weights = classes[order], weights[order]
    gaps: list[int] = []
    spans = [(0, len(distinct))] if len(distinct) > 1 else []
    while spans:
        low, high = spans.pop()
        rows = slice(rows_before[low], rows_before[high])
        left_sizes = rows_before[low + 1 : high] - rows.start
        if split := _best_split(classes[rows], weights[rows], left_sizes):
            best, whole, sides = split
            choices = len(left_sizes) if among_gaps else rows.stop - rows.start - 1
            if pays(whole, sides, choices):
                gaps.append(low + best)
                halves = (low, low + best + 1), (low + best + 1, high)
                spans += [(start, stop) for start, stop in halves if stop - start > 1]
    return _midpoints(distinct, sorted(gaps))


def _best_split(
    classes: Array, weights: Array, left_sizes: Array
) -> tuple[int, Array, list[Array]] | None:
    """The best of the splits that put `left_sizes` rows on the left, if it gains anything; and
    the weight of each class in the whole, and on each side."""
    totals = np.bincount(classes, weights)
    total = totals.sum()
    if total <= 0:
        return None
    left = weights.cumsum()[left_sizes - 1]
    disorder = _x_log_x(left) + _x_log_x(total - left)  # the class entropy, times the total
    for label in totals.nonzero()[0]:
        left = np.where(classes == label, weights, 0).cumsum()[left_sizes - 1]
        disorder -= _x_log_x(left) + _x_log_x(totals[label] - left)
    best = int((disorder <= disorder.min() + TIE * total).argmax())
    size = left_sizes[best]
    sides = [np.bincount(classes[rows], weights[rows]) for rows in (slice(size), slice(size, None))]
    return (best, totals, sides) if _entropy(totals) - disorder[best] / total > TIE else None


def _entropy(weights: Array) -> float:
    shares = weights[weights > 0] / weights.sum()
    return float(-_x_log_x(shares).sum())


def _x_log_x(weights: Array) -> Array:
    product: Array = weights * np.log2(np.maximum(weights, 1e-300))
    return product


def _ranked(values: Array) -> tuple[Array, Array, Array]:
    """The distinct values, the rows that have one in rising order, and where each value starts."""
    order = values.argsort()[: np.count_nonzero(~np.isnan(values))]
    ranked = values[order]
    starts = run_starts(ranked)
    return ranked[starts], order, starts


def _midpoints(distinct: Array, gaps: Sequence[int]) -> list[float]:
    return [(float(distinct[gap]) + float(distinct[gap + 1])) / 2 for gap in gaps]


def bin_of(values: Array, cuts: Sequence[float]) -> Array:
    """Each value's bin. A value on a cut goes below it."""
    return np.where(np.isnan(values), MISSING, np.searchsorted(cuts, values))


def interval_labels(cuts: Sequence[float], precision: int) -> list[str]:
    """`(-inf-0.5]`, `(0.5-1]`, `(1-inf)`; or `All`."""
    if not cuts:
        return ["All"]
    ends = ["-inf", *(rounded(cut, precision) for cut in cuts)]
    return [*(f"({low}-{high}]" for low, high in pairwise(ends)), f"({ends[-1]}-inf)"]
