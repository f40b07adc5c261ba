"""Packed transactions: the 64 commonest items of each, as the bits of one word.

In this form equal transactions are easily merged. Once the rarer items are cleared, those of the
commonest items, which are the longest to count over, merge into very few.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import BIT, Bitmaps, BitOrder
from arffmine.model.arrays import Array, run_starts
from arffmine.model.transactions import Transactions

PACKED_ITEMS = 64
FOLDED_ITEMS = 3
WIDTH_SPREAD = 1.5  # prefix items share a batch while their numbers of rows are this close
FEW_ROWS = 2048
MERGE_EVERY = 4  # items; merging after each costs more than it saves


class PackedTransactions(NamedTuple):
    """Words in ascending order, distinct once merged. The commonest item is the highest bit.

    The folded items are thus the highest bits, so ascending words are also in the order of their
    folded subsets, which `BitOrder` needs. With the third bit folded: 0b001 < 0b010 < 0b101.
    """

    words: Array
    weights: Array

    @classmethod
    def of(cls, data: Transactions, items: Array) -> "PackedTransactions":
        """Bit i of a row says whether it holds `items[i]`."""
        bit_of = np.zeros(len(data.labels), np.uint64)
        bit_of[items] = BIT[: len(items)]
        words = np.zeros(len(data), np.uint64)
        for rows, block in data.baskets.blocks(1 << 16):
            filled = block.lengths.nonzero()[0]
            words[rows][filled] = np.add.reduceat(bit_of.take(block.values), block.indptr[filled])
        if data.weights is None:
            return cls(*np.unique(words, return_counts=True))
        order = words.argsort()
        return cls(words[order], data.weights[order]).merged()

    def merged(self) -> "PackedTransactions":
        starts = run_starts(self.words)
        return PackedTransactions(self.words.take(starts), np.add.reduceat(self.weights, starts))

    def holding(self, bit: int) -> "PackedTransactions":
        rows = (self.words & BIT[bit] != 0).nonzero()[0]
        return PackedTransactions(self.words.take(rows), self.weights.take(rows))

    def bitmaps(self, items: int) -> Bitmaps:
        """A bitmap of each of the first `items` bits."""
        return _bitmaps([self], items, items)

    def batches(self, items: int, fold: bool, most_rows: int) -> Iterator[tuple[Array, Bitmaps]]:
        """Batches of prefix items, and a bitmap of each unfolded item over each one's rows."""
        unfolded = max(items - FOLDED_ITEMS, 0) if fold else items
        rows, batch, sizes = self, list[PackedTransactions](), list[int]()

        def full_batch(stop: int) -> tuple[Array, Bitmaps]:
            bitmaps = _bitmaps(batch, unfolded if stop <= unfolded else items, items)
            return np.arange(stop - len(batch), stop), bitmaps

        for bit in range(items):
            own = rows.holding(bit)
            sizes.append(len(own.words) + FEW_ROWS)
            is_full = max(sizes) > WIDTH_SPREAD * min(sizes) or sum(sizes) > most_rows
            if batch and (bit == unfolded or is_full):
                yield full_batch(bit)
                batch, sizes = [], sizes[-1:]
            batch.append(own)
            rows = PackedTransactions(rows.words & ~BIT[bit], rows.weights)  # still in order
            if (items - bit) % MERGE_EVERY == 0:
                rows = rows.merged()
        yield full_batch(items)


def _bitmaps(groups: list[PackedTransactions], items: int, with_folded: int) -> Bitmaps:
    """Bitmaps of the first `items` bits. The bits from there up to `with_folded` are folded."""
    words = np.concatenate([group.words for group in groups])
    group_of_row = np.arange(len(groups)).repeat([len(group.words) for group in groups])
    subsets = 1 << (with_folded - items)
    kinds = group_of_row * subsets + (words >> np.uint64(items)).view(np.int64)
    sizes = np.bincount(kinds, minlength=len(groups) * subsets).reshape(len(groups), subsets)
    layout = BitOrder.of(sizes, np.concatenate([group.weights for group in groups]))
    placed = np.zeros((len(groups), 64 * layout.weights.shape[1]), "<u8")
    placed[group_of_row[layout.transaction], layout.bit] = words[layout.transaction]
    return Bitmaps(_transposed(placed, items), layout.weights)


def _transposed(words: Array, items: int) -> Array:
    """From words[group, row] to a row of words for each (group, item): bytes first, then bits."""
    groups, rows = words.shape
    by_byte = words.view(np.uint8).reshape(groups, rows, 8).transpose(0, 2, 1)
    by_byte = by_byte[:, : (items + 7) // 8].copy()
    packed = np.empty((groups, items, rows // 8), np.uint8)
    for bit in range(min(items, 8)):
        own = packed[:, bit::8]
        own[:] = np.packbits(by_byte[:, : own.shape[1]] & np.uint8(1 << bit), axis=2)
    return packed.view(np.uint64).reshape(groups * items, -1)
