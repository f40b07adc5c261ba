"""Pairs of siblings: listing them, and counting them in rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, batches, indptr_of, narrowest, spread, stable_order
from arffmine.model.csr import CSR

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
        return cls(indptr_of(sizes).take(family), sizes.take(family))

    def blocks(self, size: int) -> Iterator[tuple[Array, Array]]:
        """Every pair, as two arrays of entries, about `size` pairs at a time."""
        indptr = indptr_of(self.number)
        for entries in batches(indptr, size):
            own = indptr[entries.start : entries.stop + 1] - indptr[entries.start]
            if own[-1]:
                head = spread(np.arange(entries.start, entries.stop), own)
                yield head, spread(self.first[entries] - own[:-1], own, step=1)


class PairTable:
    """Numbers the pairs of a `Mates`: the cell of (head, mate) is `base[head] + mate`."""

    def __init__(self, mates: Mates) -> None:
        self._offsets = indptr_of(mates.number)
        self.base = self._offsets[:-1] - mates.first
        self.size = int(self._offsets[-1])

    def pairs(self, cells: Array) -> tuple[Array, Array]:
        head = self._offsets.searchsorted(cells, "right") - 1
        return head, cells - self.base.take(head)

    def frequent(
        self, cells: Array, weights: Array | None, min_count: int, max_count: int
    ) -> tuple[Array, Array]:
        """The cells that occur at least `min_count` times, and their counts.

        No cell may occur over `max_count` times: that sets the width of the tally.
        """
        distinct = None
        if self._mostly_empty(cells):
            distinct, cells = np.unique(cells, return_inverse=True)
        size = self.size if distinct is None else len(distinct)
        counts = _tally(cells, weights, size, max_count)
        frequent = (counts >= min_count).nonzero()[0]
        found = counts.take(frequent).astype(np.int64)
        return frequent if distinct is None else distinct.take(frequent), found

    def select(self, rows: CSR, chosen: Array) -> CSR:
        """Rows of cells with only the `chosen` ones (ascending), numbered by their place there."""
        cells = rows.values
        if self._mostly_empty(cells) and len(chosen):
            place: Array = chosen.searchsorted(cells)
            return CSR(rows.indptr, place).keep(chosen.take(place, mode="clip") == cells)
        place_of = np.full(self.size, -1, narrowest(len(chosen)))
        place_of[chosen] = np.arange(len(chosen))
        place = place_of.take(cells)
        return CSR(rows.indptr, place).keep(place >= 0)

    def cells_in(self, rows: CSR) -> Array:
        """The cell of each two entries of a row, the earlier as the head."""
        lengths = rows.lengths
        rows_of_length = np.bincount(lengths)
        starts, bounds = rows.indptr.take(stable_order(lengths)), indptr_of(rows_of_length)
        mate, head = np.tril_indices(len(rows_of_length) - 1, -1)
        cells = np.empty(pairs_in(rows), np.intp)
        stop = 0
        # Rows of one length stand as the columns of a matrix, so a pair of places is two lines.
        for length in (rows_of_length[2:].nonzero()[0] + 2).tolist():
            alike = starts[bounds[length] : bounds[length + 1]]
            lines = rows.values.take(alike + np.arange(length)[:, None]).astype(np.intp)
            pairs = length * (length - 1) // 2
            start, stop = stop, stop + pairs * len(alike)
            own = cells[start:stop].reshape(pairs, len(alike))
            self.base.take(lines).take(head[:pairs], 0, own, "clip")
            own += lines.take(mate[:pairs], 0)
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


def pairs_in(rows: CSR) -> int:
    """How many pairs of entries share a row."""
    lengths = rows.lengths
    return int((lengths * (lengths - 1)).sum()) // 2


def _tally(cells: Array, weights: Array | None, size: int, max_count: int) -> Array:
    """`bincount` lets other threads run, but a large table stays in the cache only if narrow."""
    if weights is None and size < len(cells):
        return np.bincount(cells, minlength=size)
    narrow = narrowest(max_count)
    counts = np.zeros(size, narrow)
    np.add.at(counts, cells, narrow(1) if weights is None else weights.astype(narrow))
    return counts
