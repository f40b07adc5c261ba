"""The rows of the 64 commonest items, as one word each.

In this form equal rows are easily merged, and once the rarer items are shifted out, the rows of
the commonest items, which are the longest to count over, merge into very few.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import BIT, Bitmaps, Layout
from arffmine.model.ragged import Array, Ragged, run_starts

MASK_ITEMS = 64
WIDTH_SPREAD = 1.5  # first items share a batch while their numbers of rows are this close
FEW_ROWS = 512


class MaskRows(NamedTuple):
    """Distinct rows in ascending order. The commonest item is the highest bit."""

    masks: Array
    weights: Array

    @classmethod
    def of(cls, baskets: Ragged, weights: Array | None, items: Array, labels: int) -> "MaskRows":
        """Bit i of a row says whether it holds `items[i]`."""
        bit_of = np.zeros(labels, np.uint64)
        bit_of[items] = BIT[: len(items)]
        masks = np.zeros(baskets.rows, np.uint64)
        for rows, block in baskets.blocks(1 << 16):
            filled = block.lengths.nonzero()[0]
            masks[rows][filled] = np.add.reduceat(bit_of.take(block.values), block.offsets[filled])
        if weights is None:
            return cls(*np.unique(masks, return_counts=True))
        order = masks.argsort()
        return cls(masks[order], weights[order]).merged()

    def merged(self) -> "MaskRows":
        starts = run_starts(self.masks)
        return MaskRows(self.masks.take(starts), np.add.reduceat(self.weights, starts))

    def holding(self, bit: int) -> "MaskRows":
        rows = (self.masks & BIT[bit] != 0).nonzero()[0]
        return MaskRows(self.masks.take(rows), self.weights.take(rows))

    def batches(self, items: int, *, whole_rows: bool) -> Iterator[tuple[Array, Bitmaps]]:
        """Batches of first items. Line `i * items + j` has item j over the i-th one's rows."""
        rows, batch = self, list[MaskRows]()
        for bit in range(items):
            own = rows.holding(bit)
            sizes = [len(group.masks) + FEW_ROWS for group in [*batch, own]]
            if max(sizes) > WIDTH_SPREAD * min(sizes):
                yield np.arange(bit - len(batch), bit), _bitmaps(batch, items)
                batch = []
            batch.append(own)
            if not whole_rows:  # clearing the lowest bit keeps the order
                rows = MaskRows(rows.masks & ~BIT[bit], rows.weights).merged()
        yield np.arange(items - len(batch), items), _bitmaps(batch, items)


def _bitmaps(groups: list[MaskRows], items: int) -> Bitmaps:
    sizes = np.array([len(group.masks) for group in groups])
    layout = Layout.of(sizes, np.concatenate([group.weights for group in groups]))
    group_of_row = np.arange(len(groups)).repeat(sizes)
    placed = np.zeros((len(groups), 64 * len(layout.worth)), "<u8")
    masks = np.concatenate([group.masks for group in groups])
    placed[group_of_row[layout.row], layout.bit] = masks[layout.row]
    # Transpose the bits: first whole bytes, then each bit of a byte.
    by_byte = placed.view(np.uint8).reshape(len(groups), -1, 8).transpose(0, 2, 1)
    by_byte = by_byte[:, : (items + 7) // 8].copy()
    packed = np.empty((len(groups), items, 8 * len(layout.worth)), np.uint8)
    for bit in range(min(items, 8)):
        lines = packed[:, bit::8]
        lines[:] = np.packbits(by_byte[:, : lines.shape[1]] & np.uint8(1 << bit), axis=2)
    return Bitmaps(packed.view(np.uint64).reshape(len(groups) * items, -1), layout.worth)
