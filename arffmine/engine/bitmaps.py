"""Sets of rows as bits. Joining two itemsets is `&`, and counting is a sum of bit counts."""

from typing import NamedTuple

import numpy as np

from arffmine.model.ragged import Array, offsets_of, ranges

CACHED_WORDS = 1 << 15  # a block of this many words, and its temporaries, stay in the cache
BIT = np.uint64(1) << np.arange(64, dtype=np.uint64)


class Layout(NamedTuple):
    """Which bit stands for which row, when each group of rows has bitmaps of its own.

    A row of weight 5 has a bit in a word worth 1 and another in a word worth 4. Words at the same
    place are worth the same in every group, so that all groups can be counted together.
    """

    row: Array | slice
    bit: Array  # beside `row`
    worth: Array  # of each word

    @classmethod
    def of(cls, sizes: Array, weights: Array | None) -> "Layout":
        """`sizes` are the groups' numbers of rows, and `weights` those of all rows in turn."""
        row: Array | slice = slice(None)
        planes = sizes[None, :]
        if weights is not None:
            digits = range(max(int(weights.max(initial=0)).bit_length(), 1))
            rows = [(weights & (1 << digit) != 0).nonzero()[0] for digit in digits]
            bounds = offsets_of(sizes)
            planes = np.diff([in_plane.searchsorted(bounds) for in_plane in rows])
            row = np.concatenate(rows)
        words = (planes.max(axis=1) + 63) // 64
        bit = ranges((offsets_of(words)[:-1] * 64).repeat(len(sizes)), planes.ravel())
        worth = (2.0 ** np.arange(len(words))).repeat(words)
        most = sizes.max() if weights is None else weights.sum()
        return cls(row, bit, worth.astype(np.float32 if most < 2**24 else np.float64))


class Bitmaps(NamedTuple):
    words: Array  # uint64, a line for each itemset
    worth: Array

    @classmethod
    def scatter(cls, line: Array, bit: Array, lines: int, worth: Array) -> "Bitmaps":
        """Bitmaps with the given bits set. No (line, bit) pair may repeat."""
        words = np.zeros(lines * len(worth), np.uint64)
        np.add.at(words, line * np.intp(len(worth)) + (bit >> 6), BIT.take(bit & 63))
        return cls(words.reshape(lines, len(worth)), worth)

    @property
    def width(self) -> int:
        return len(self.worth)

    def counts(self) -> Array:
        return self._weigh(self.words).astype(np.int64)

    def joined(self, left: Array, right: Array) -> "Bitmaps":
        words = self.words.take(left, axis=0)
        for block in self._blocks(len(left)):
            words[block] &= self.words.take(right[block], axis=0)
        return Bitmaps(words, self.worth)

    def joint_counts(self, first: Array, *others: Array) -> Array:
        """How many rows are in the lines first[i], others[0][i] and so on, all at once."""
        counts = np.empty(len(first), self.worth.dtype)
        for block in self._blocks(len(first)):
            words = self.words.take(first[block], axis=0)
            for other in others:
                words &= self.words.take(other[block], axis=0)
            counts[block] = self._weigh(words)
        return counts

    def _weigh(self, words: Array) -> Array:
        counts: Array = np.bitwise_count(words).astype(self.worth.dtype) @ self.worth
        return counts

    def _blocks(self, lines: int) -> list[slice]:
        step = CACHED_WORDS // max(self.width, 1) + 1
        return [slice(start, start + step) for start in range(0, lines, step)]
