"""Sorting millions of patterns by several keys.

A key is a column of integers from 0 up. numpy sorts integers five times faster than it argsorts
them, so keys are cut into words that leave room for the row's number, and those are sorted.
"""

from collections.abc import Iterable

import numpy as np

from arffmine.model.arrays import Array, key_type, occurrences_of, stable_order
from arffmine.model.itemsets import Itemsets, TreePatterns

BLOCK_ROWS = 1 << 16
WORD_BITS = 62
ROUNDING = 4 * np.finfo(np.float64).eps  # how far apart two routes to the same ratio can end


def order_by(keys: Iterable[Array]) -> Array:
    """The rows in rising order of one or more keys, the first counting most, as `np.lexsort`."""
    return _radix_order(_words(keys))


def packed(keys: Iterable[Array]) -> Array:
    """One key, with no gaps, that orders and equates rows as all of these do."""
    words = _words(keys)
    order = _radix_order(words.copy())
    differs = np.zeros(max(len(order) - 1, 0), bool)
    for rising in (word.take(order) for word in words):
        differs |= rising[1:] != rising[:-1]
    return _ranks(order, differs)


def _words(keys: Iterable[Array]) -> list[Array]:
    """The keys' bits end to end, cut anew: in words of 4 bits, 101 and 011 give 1010 and 11."""
    words: list[Array] = []
    room = 0
    for key in keys:
        bits = max(int(key.max(initial=0)).bit_length(), 1)
        while bits:
            if not room:
                words.append(np.zeros(len(key), np.int64))
                room = 62 - len(key).bit_length()
            taken = min(bits, room)
            bits, room = bits - taken, room - taken
            words[-1] <<= taken
            words[-1] |= key >> bits if bits else key
            key = key & (1 << bits) - 1 if bits else key
        del key  # before the next one is worked out
    return words


def _radix_order(words: list[Array]) -> Array:
    """A stable sort by each word, the last first. It empties the list, to free them as it goes."""
    order = stable_order(words.pop())
    while words:
        order = order.take(stable_order(words.pop().take(order)))
    return order


def ranks(values: Array) -> Array:
    """0 for the lowest, 1 for the next, and so on. Floats tie within rounding, and NaN is last."""
    order = values.argsort()
    differs = np.empty(max(len(order) - 1, 0), bool)
    for start in range(0, len(differs), BLOCK_ROWS):
        rising = values.take(order[start : start + BLOCK_ROWS + 1])
        is_nan = rising[:-1] != rising[:-1]
        differs[start : start + BLOCK_ROWS] = ~(nearly_equal(rising[1:], rising[:-1]) | is_nan)
    return _ranks(order, differs)


def _ranks(order: Array, differs: Array) -> Array:
    """`differs` says whether each row in the order differs from the next."""
    rank = np.zeros(len(order), np.int64)
    rank[order[1:]] = differs.cumsum(dtype=key_type(len(order)))
    return rank


def nearly_equal(values: Array, others: Array | float) -> Array:
    """Floats within rounding, and whole numbers exactly."""
    is_near: Array = values == others
    if values.dtype.kind == "f":
        with np.errstate(all="ignore"):
            gap = values - others
            gap /= others
        is_near |= np.abs(gap, out=gap) <= ROUNDING
    return is_near


def keys_of_items(patterns: TreePatterns) -> list[Array]:
    """Keys that order patterns as `set_key` does.

    Among few items a set is one word, with the highest bit for the first item. Of two sets of one
    size, the one that comes first has the larger word: {a,d} is 1001 and {b,c} is 0110.
    """
    tree = patterns.tree
    if isinstance(patterns, Itemsets) and 8 * len(patterns) > len(tree.size):
        used = occurrences_of(tree.item[1:], len(patterns.labels)).nonzero()[0]
        if len(used) <= WORD_BITS:
            bits = np.zeros(len(patterns.labels), np.int64)
            bits[used] = 1 << np.arange(len(used))[::-1]
            return [patterns.lengths, (bits.sum() - tree.sums(bits)).take(patterns.node)]
    return [set_key(patterns)]


def set_key(patterns: TreePatterns) -> Array:
    """A key that puts shorter patterns first, and then goes by their items."""
    once, which = patterns.distinct()
    key, taken = np.zeros(len(once), key_type(len(once))), 0
    for rows, matrix in once.by_size():
        key[rows] = taken + (packed(once.item_keys(matrix)) if len(matrix) and len(rows) > 1 else 0)
        taken += len(rows)
    return key[which]
