"""Vertical bitmaps: the transactions that hold an itemset, as a row of 64-bit words.

Joining two itemsets is `&`, and a support is a sum of bit counts. All the transactions of one word
are alike in two ways, so that one matrix product of the bit counts does the rest:

- They have one weight. Weights are bit-sliced: a transaction of weight 5 has a bit in a word of
  weight 1, and another in a word of weight 4.
- They hold the same of the *folded* items, a few common ones that are never joined. The product
  gives an itemset's support with each subset of those.
"""

from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, indptr_of, key_type, ranges, spread
from arffmine.model.csr import CSR
from arffmine.model.transactions import Transactions

CACHED_WORDS = 64_000  # a block of this many stays in the cache
SMALL_PRODUCT = 256_000  # OpenBLAS shares a larger one among threads, which stalls a busy machine
BIT = np.uint64(1) << np.arange(64, dtype=np.uint64)


class BitOrder(NamedTuple):
    """Which bit stands for which transaction, when each group of them has bitmaps of its own.

    Words at the same place are alike in every group, so that all groups are counted together.
    One group with weights [1, 3] gives transactions [0, 1, 1], bits [0, 1, 64], weights [[1, 2]].
    """

    transaction: Array | slice  # once for each binary digit of its weight
    bit: Array  # beside `transaction`
    weights: Array  # [subset of the folded items, word]; subset 0 is the empty one

    @classmethod
    def of(cls, sizes: Array, weights: Array | None) -> "BitOrder":
        """`sizes[group, subset]` counts the transactions with just those folded items.

        They must come in that order: by group, and within it by subset.
        """
        transaction: Array | slice = slice(None)
        slices = sizes[None]
        if weights is not None:
            digits = range(max(int(weights.max(initial=0)).bit_length(), 1))
            by_digit = [(weights & (1 << digit) != 0).nonzero()[0] for digit in digits]
            bounds = indptr_of(sizes.ravel())
            slices = np.diff([members.searchsorted(bounds) for members in by_digit]).reshape(
                -1, *sizes.shape
            )
            transaction = np.concatenate(by_digit)
        words = (slices.max(axis=1).ravel() + 63) // 64
        starts = 64 * indptr_of(words)[:-1].reshape(len(slices), 1, -1)
        bit = ranges(starts.repeat(len(sizes), axis=1).ravel(), slices.ravel())
        digit, held = np.divmod(np.arange(len(words)).repeat(words), sizes.shape[1])
        subset = np.arange(sizes.shape[1])[:, None]
        word_weights = (held & subset == subset) * 2.0**digit
        most = sizes.sum() if weights is None else weights.sum()
        return cls(
            transaction, bit, word_weights.astype(np.float32 if most < 2**24 else np.float64)
        )


class Bitmaps(NamedTuple):
    words: Array  # uint64 [itemset, word]
    weights: Array  # [subset of the folded items, word]

    @classmethod
    def of(cls, sizes: Array, baskets: CSR, weights: Array | None, rows: int) -> "Bitmaps":
        """A row for each value in the baskets, which come in groups of these `sizes`."""
        order = BitOrder.of(sizes[:, None], weights)
        if weights is not None:
            baskets = baskets.take(order.transaction)
        bit, width = spread(order.bit, baskets.indptr), order.weights.shape[1]
        masks = np.uint8(1) << (bit.astype(np.uint8) & 7)
        bit >>= 3
        bit += baskets.values * key_type(8 * rows * width)(8 * width)
        words = np.zeros((rows, width), np.uint64)
        np.add.at(words.reshape(-1).view(np.uint8), bit, masks)
        return cls(words, order.weights)

    @property
    def width(self) -> int:
        return int(self.words.shape[1])

    def supports(self, words: Array) -> Array:
        """The support of each of these rows, which are in the same bit order."""
        supports: Array = np.bitwise_count(words).astype(self.weights.dtype) @ self.weights[0]
        return supports

    def join(self, first: Array, *others: Array) -> tuple["Bitmaps", Array]:
        """Eclat's join (Zaki 2000): rows first[i], others[0][i] and so on, and counts[i, subset].

        0b1101 and 0b0111 give 0b0101, and a count of 2.
        """
        joined = np.empty((len(first), self.width), np.uint64)
        counts = np.empty((len(first), len(self.weights)), self.weights.dtype)
        step = max(min(CACHED_WORDS, SMALL_PRODUCT // len(self.weights)) // max(self.width, 1), 1)
        for start in range(0, len(first), step):
            block = slice(start, start + step)
            words = self.words.take(first[block], 0, joined[block], "clip")
            for other in others:
                words &= self.words.take(other[block], 0)
            np.matmul(np.bitwise_count(words).astype(counts.dtype), self.weights.T, counts[block])
        return Bitmaps(joined, self.weights), counts


def item_bitmaps(data: Transactions) -> Bitmaps:
    """A row for each item id."""
    return Bitmaps.of(np.array([len(data)]), data.baskets, data.weights, len(data.labels))
