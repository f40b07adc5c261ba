"""Pairs within equivalence classes: listing them, and counting them in transactions.

Itemsets that differ only in their last item are siblings, and form an equivalence class. Eclat
extends each one, as a *prefix*, by the last items of its later siblings.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, batches, indptr_of, narrowest, spread, stable_order
from arffmine.model.csr import CSR

CELLS_PER_KEY = 64  # past this, sorting the keys beats scanning a table


class Extensions(NamedTuple):
    """Entry i pairs with the entries from `first[i]` on, `number[i]` of them.

    Classes [0, 0, 0, 1] give the later siblings (0, 1), (0, 2) and (1, 2).
    """

    first: Array
    number: Array

    @classmethod
    def later_siblings(cls, classes: Array) -> "Extensions":
        """`classes` is ascending, and equal for siblings."""
        first = np.arange(1, len(classes) + 1)
        return cls(first, np.bincount(classes).cumsum().take(classes) - first)

    def blocks(self, size: int) -> Iterator[tuple[Array, Array]]:
        """Every pair, as two arrays of entries, about `size` pairs at a time."""
        indptr = indptr_of(self.number)
        for entries in batches(indptr, size):
            own = indptr[entries.start : entries.stop + 1] - indptr[entries.start]
            if own[-1]:
                prefix = spread(np.arange(entries.start, entries.stop), own)
                yield prefix, spread(self.first[entries] - own[:-1], own, step=1)


class PairTable:
    """A cell for each of some pairs: that of (prefix, extension) is `base[prefix] + extension`."""

    def __init__(self, extensions: Extensions) -> None:
        self._offsets = indptr_of(extensions.number)
        self.base = self._offsets[:-1] - extensions.first
        self.size = int(self._offsets[-1])

    def pairs(self, cells: Array) -> tuple[Array, Array]:
        prefix = self._offsets.searchsorted(cells, "right") - 1
        return prefix, cells - self.base.take(prefix)

    def frequent(
        self, cells: Array, weights: Array | None, min_count: int, max_count: int
    ) -> tuple[Array, Array]:
        """The cells that occur at least `min_count` times, and their counts.

        No cell may occur over `max_count` times: a narrow tally stays in the cache.
        """
        distinct = None
        if self._mostly_empty(len(cells)):
            distinct, cells = np.unique(cells, return_inverse=True)
        size = self.size if distinct is None else len(distinct)
        narrow = narrowest(max_count)
        counts = np.zeros(size, narrow)
        np.add.at(counts, cells, narrow(1) if weights is None else weights.astype(narrow))
        frequent = (counts >= min_count).nonzero()[0]
        found = counts.take(frequent).astype(np.int64)
        return frequent if distinct is None else distinct.take(frequent), found

    def select(self, rows: CSR, chosen: Array) -> CSR:
        """Rows of cells with only the `chosen` ones (ascending), numbered by their place there."""
        cells = rows.values
        if self._mostly_empty(len(cells)) and len(chosen):
            place: Array = chosen.searchsorted(cells)
            return CSR(rows.indptr, place).keep(chosen.take(place, mode="clip") == cells)
        place_of = np.full(self.size, -1, narrowest(len(chosen)))
        place_of[chosen] = np.arange(len(chosen))
        place = place_of.take(cells)
        return CSR(rows.indptr, place).keep(place >= 0)

    def cells_in(self, rows: CSR) -> Array:
        """The cell of each two entries of a row, the earlier as the prefix."""
        lengths = rows.lengths
        paired = (lengths > 1).nonzero()[0]
        lengths = lengths.take(paired)
        rows_of_length = np.bincount(lengths)
        starts = rows.indptr.take(paired.take(stable_order(lengths)))
        bounds, each = indptr_of(rows_of_length), np.arange(len(rows_of_length))
        extension, prefix = np.tril_indices(len(each) - 1, -1)
        cells, stop = np.empty(rows_of_length @ (each * (each - 1) // 2), np.intp), 0
        # Rows of one length stand as the columns of a matrix, so a pair of places is two rows.
        for length in rows_of_length.nonzero()[0].tolist():
            alike = starts[bounds[length] : bounds[length + 1]]
            matrix = rows.values.take(alike + each[:length, None]).astype(np.intp)
            pairs = length * (length - 1) // 2
            start, stop = stop, stop + pairs * len(alike)
            own = cells[start:stop].reshape(pairs, len(alike))
            self.base.take(matrix).take(prefix[:pairs], 0, own, "clip")
            own += matrix.take(extension[:pairs], 0)
        return cells

    def bytes_to_count(self, cells: int) -> int:
        """What so many cells and their tally take."""
        return 48 * cells if self._mostly_empty(cells) else 8 * cells + 5 * self.size

    def _mostly_empty(self, cells: int) -> bool:
        return self.size > CELLS_PER_KEY * cells + (1 << 16)


class PairPruning(NamedTuple):
    """Which items are frequent together, so that a join with any other two need not be counted."""

    frequent: Array  # for each cell of a PairTable of later siblings
    base: Array  # of that table
    entry: Array  # for each itemset, the entry of its last item in that table

    @classmethod
    def of(cls, table: PairTable, frequent_cells: Array, entry: Array) -> "PairPruning":
        frequent = np.zeros(table.size, bool)
        frequent[frequent_cells] = True
        return cls(frequent, table.base, entry)

    def take(self, itemsets: Array) -> "PairPruning":
        return self._replace(entry=self.entry.take(itemsets))

    def prune(self, prefix: Array, extension: Array) -> tuple[Array, Array]:
        one, other = self.entry.take(prefix), self.entry.take(extension)
        cells = self.base.take(np.minimum(one, other)) + np.maximum(one, other)
        passed = self.frequent.take(cells).nonzero()[0]
        return prefix.take(passed), extension.take(passed)


def pairs_in(rows: CSR) -> int:
    """How many pairs of entries share a row."""
    lengths = rows.lengths
    return int(lengths @ lengths - len(rows.values)) // 2
