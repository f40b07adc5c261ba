"""Sets of rows as bits. Joining two itemsets is `&`, and counting is a sum of bit counts.

All the rows of one word are alike in two ways. They have one *worth*: a row of weight 5 has a bit
in a word worth 1 and another in a word worth 4. And they hold the same of the *folded* items, a few
common ones that are never joined: one matrix product of the words' bit counts gives an itemset's
count together with each subset of those items.
"""

from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, indptr_of, ranges

CACHED_WORDS = 64_000  # a block of this many stays in the cache
SMALL_PRODUCT = 256_000  # OpenBLAS shares a larger one among threads, which stalls a busy machine
BIT = np.uint64(1) << np.arange(64, dtype=np.uint64)


class BitOrder(NamedTuple):
    """Which bit stands for which row, when each group of rows has bitmaps of its own.

    Words at the same place are alike in every group, so that all groups are counted together.
    """

    row: Array | slice
    bit: Array  # beside `row`
    worth: Array  # [subset of the folded items, word]; subset 0 is the empty one

    @classmethod
    def of(cls, sizes: Array, weights: Array | None) -> "BitOrder":
        """`sizes[group, subset]` counts the rows with just those folded items, in that order."""
        row: Array | slice = slice(None)
        planes = sizes[None]
        if weights is not None:
            digits = range(max(int(weights.max(initial=0)).bit_length(), 1))
            rows = [(weights & (1 << digit) != 0).nonzero()[0] for digit in digits]
            bounds = indptr_of(sizes.ravel())
            planes = np.diff([plane.searchsorted(bounds) for plane in rows]).reshape(
                -1, *sizes.shape
            )
            row = np.concatenate(rows)
        words = (planes.max(axis=1).ravel() + 63) // 64
        starts = 64 * indptr_of(words)[:-1].reshape(len(planes), 1, -1)
        bit = ranges(starts.repeat(len(sizes), axis=1).ravel(), planes.ravel())
        digit, held = np.divmod(np.arange(len(words)).repeat(words), sizes.shape[1])
        subset = np.arange(sizes.shape[1])[:, None]
        worth = (held & subset == subset) * 2.0**digit
        most = sizes.sum() if weights is None else weights.sum()
        return cls(row, bit, worth.astype(np.float32 if most < 2**24 else np.float64))


class Bitmaps(NamedTuple):
    words: Array  # uint64, a line for each itemset
    worth: Array

    @classmethod
    def scatter(cls, line: Array, bit: Array, lines: int, worth: Array) -> "Bitmaps":
        """Bitmaps with the given bits set. No (line, bit) pair may repeat."""
        width = worth.shape[1]
        words = np.zeros(lines * width, np.uint64)
        np.add.at(words, line * np.intp(width) + (bit >> 6), BIT.take(bit & 63))
        return cls(words.reshape(lines, width), worth)

    @property
    def width(self) -> int:
        return int(self.words.shape[1])

    def join(self, first: Array, *others: Array) -> tuple["Bitmaps", Array]:
        """The rows that lines first[i], others[0][i] and so on share, and counts[i, subset]."""
        joined = np.empty((len(first), self.width), np.uint64)
        counts = np.empty((len(first), len(self.worth)), self.worth.dtype)
        step = max(min(CACHED_WORDS, SMALL_PRODUCT // len(self.worth)) // max(self.width, 1), 1)
        for start in range(0, len(first), step):
            block = slice(start, start + step)
            words = self.words.take(first[block], 0, joined[block], "clip")
            for other in others:
                words &= self.words.take(other[block], 0)
            np.matmul(np.bitwise_count(words).astype(counts.dtype), self.worth.T, counts[block])
        return Bitmaps(joined, self.worth), counts
