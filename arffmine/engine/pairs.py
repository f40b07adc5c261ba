"""Pairs of siblings: listing them, and counting them in rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.model.ragged import Array, Ragged, batches, narrowest, offsets_of, spread

CELLS_PER_KEY = 64  # past this, sorting the keys beats scanning a table


class Mates(NamedTuple):
    """Entry i pairs with the entries from `first[i]` on, `number[i]` of them."""

    first: Array
    number: Array

    @classmethod
    def later_siblings(cls, family: Array) -> "Mates":
        """`family` is ascending, and equal for siblings."""
        first = np.arange(1, len(family) + 1)
        return cls(first, np.bincount(family).cumsum().take(family) - first)

    @classmethod
    def whole_family(cls, family: Array) -> "Mates":
        sizes = np.bincount(family)
        return cls(offsets_of(sizes).take(family), sizes.take(family))

    def blocks(self, size: int) -> Iterator[tuple[Array, Array]]:
        """Every pair, as two arrays of entries, about `size` pairs at a time."""
        offsets = offsets_of(self.number)
        for entries in batches(offsets, size):
            own = offsets[entries.start : entries.stop + 1] - offsets[entries.start]
            if own[-1]:
                head = spread(np.arange(entries.start, entries.stop), own)
                yield head, spread(self.first[entries] - own[:-1], own, step=1)


class PairTable:
    """Numbers the pairs of a `Mates`: the cell of (head, mate) is `base[head] + mate`."""

    def __init__(self, mates: Mates) -> None:
        self._offsets = offsets_of(mates.number)
        self.base = self._offsets[:-1] - mates.first
        self.size = int(self._offsets[-1])

    def pairs(self, cells: Array) -> tuple[Array, Array]:
        head = self._offsets.searchsorted(cells, "right") - 1
        return head, cells - self.base.take(head)

    def frequent(self, cells: Array, weights: Array | None, min_count: int) -> tuple[Array, Array]:
        """The cells that occur at least `min_count` times, and their counts."""
        if self._mostly_empty(cells):
            distinct, cells = np.unique(cells, return_inverse=True)
            counts = _tally(cells, weights, len(distinct))
            return distinct[counts >= min_count], counts[counts >= min_count]
        counts = _tally(cells, weights, self.size)
        frequent = (counts >= min_count).nonzero()[0]
        return frequent, counts.take(frequent)

    def select(self, rows: Ragged, chosen: Array) -> Ragged:
        """Rows of cells with only the `chosen` ones (ascending), numbered by their place there."""
        cells = rows.values
        if self._mostly_empty(cells) and len(chosen):
            place: Array = chosen.searchsorted(cells)
            return Ragged(rows.offsets, place).keep(chosen.take(place, mode="clip") == cells)
        place_of = np.full(self.size, -1, np.int32)
        place_of[chosen] = np.arange(len(chosen))
        place = place_of.take(cells)
        return Ragged(rows.offsets, place).keep(place >= 0)

    def cells_in(self, rows: Ragged) -> Array:
        """The cell of each two entries of a row, the earlier as the head."""
        after = rows.after_each().astype(narrowest(int(rows.lengths.max(initial=0))))
        # With the entries that have most after them first, each distance is a run from the start.
        order = after.argsort(kind="stable")[::-1].copy()
        rows_of_length = np.bincount(rows.lengths)
        reach = rows_of_length[:1:-1].cumsum().cumsum()[::-1]
        entries = rows.values.astype(np.intp)
        base = self.base.take(entries.take(order))
        cells = np.empty(reach.sum(), np.intp)
        start = 0
        for distance, heads in enumerate(reach.tolist(), 1):
            mates = entries[distance:].take(order[:heads])
            np.add(base[:heads], mates, out=cells[start : start + heads])
            start += heads
        return cells

    def _mostly_empty(self, cells: Array) -> bool:
        return self.size > CELLS_PER_KEY * len(cells) + (1 << 16)


class Sieve(NamedTuple):
    """Which items are frequent together, so that a join with any other two need not be counted."""

    frequent: Array  # for each cell of a PairTable
    base: Array  # for each itemset: its last item in that table, as a head and as a mate
    mate: Array

    @classmethod
    def of(cls, table: PairTable, frequent_cells: Array) -> "Sieve":
        frequent = np.zeros(table.size, bool)
        frequent[frequent_cells] = True
        return cls(frequent, table.base, np.arange(len(table.base)))

    def take(self, entries: Array) -> "Sieve":
        return Sieve(self.frequent, self.base.take(entries), self.mate.take(entries))

    def sift(self, head: Array, mate: Array) -> tuple[Array, Array]:
        passed = self.frequent.take(self.base.take(head) + self.mate.take(mate)).nonzero()[0]
        return head.take(passed), mate.take(passed)


def _tally(cells: Array, weights: Array | None, size: int) -> Array:
    counts = np.zeros(size, np.int32 if weights is None else np.int64)
    np.add.at(counts, cells, np.int32(1) if weights is None else weights)
    return counts
