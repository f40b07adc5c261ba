"""Sorting millions of patterns by several keys, with few sorts.

A key is a column of integers from 0 up. Keys are packed side by side into one int64 column, which
is replaced by its ranks whenever it is full.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets

ROUNDING = 4 * np.finfo(np.float64).eps  # how far apart two routes to the same ratio can end
WORD_BITS = 62
MAX_WORDS = 3


def packed(keys: Iterable[Array]) -> Array:
    """One key that orders and equates rows as all of these do, the first counting most."""
    whole, used = np.zeros((), np.int64), 0
    for key in keys:
        bits = _bits(key)
        if used + bits > 63 and used > len(key).bit_length():
            used = _bits(whole := ranks(whole))
        if used + bits > 63:
            bits = _bits(key := ranks(key))
        whole, used = whole << bits | key, used + bits
    return whole


def _bits(key: Array) -> int:
    return int(key.max(initial=0)).bit_length()


def ranks(values: Array) -> Array:
    """0 for the lowest, 1 for the next, and so on. Floats tie within rounding, and NaN is last."""
    order = values.argsort()
    rising = values.take(order)
    if values.dtype.kind == "f":
        same = nearly_equal(rising[1:], rising[:-1]) | np.isnan(rising[:-1])
    else:
        same = rising[1:] == rising[:-1]
    rank = np.zeros(len(values), np.int64)
    rank[order[1:]] = (~same).cumsum()
    return rank


def nearly_equal(values: Array, others: Array | float) -> Array:
    return np.isclose(values, others, rtol=ROUNDING, atol=0)


def descending(key: Array) -> Array:
    flipped: Array = key.max(initial=0) - key
    return flipped


def set_key(sets: Itemsets) -> Array:
    """A key that puts shorter sets first, and then goes by their item ids."""
    is_used = np.zeros(len(sets.tree.size), bool)
    is_used[sets.node] = True
    nodes = is_used.nonzero()[0]
    if len(nodes) == len(sets):
        return packed(_set_keys(sets, sets.node))
    key = np.zeros(len(is_used), np.int64)  # many rules share each side, so rank it once
    key[nodes] = ranks(packed(_set_keys(sets, nodes)))
    return key.take(sets.node)


def _set_keys(sets: Itemsets, nodes: Array) -> Iterator[Array]:
    yield sets.tree.size[nodes]
    is_used = np.zeros(len(sets.labels), bool)
    is_used[sets.tree.item[1:]] = True
    place = is_used.cumsum() - 1
    used = int(is_used.sum())
    if used > MAX_WORDS * WORD_BITS:  # sets of many different items are short: spell them out
        members = sets.tree.paths(nodes).sorted()
        yield from members._replace(values=place[members.values]).padded(0).T
        return
    for start in range(0, used, WORD_BITS):  # sets of few are long: give each item a bit
        shift = min(start + WORD_BITS, used) - 1 - place
        bit = np.where((place >= start) & (shift >= 0), 1 << shift.clip(0, WORD_BITS), 0)
        yield descending(sets.tree.sums(bit)[nodes])
