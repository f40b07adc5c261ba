"""Projected databases: the transactions of each prefix item, with the items that can extend it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.budget import Budget
from arffmine.engine.pairs import Extensions, PairTable
from arffmine.model.arrays import Array, batches, indptr_of, narrowest, spread
from arffmine.model.csr import CSR, places_by_value
from arffmine.model.transactions import Transactions
from arffmine.threads import in_threads

BATCH_ENTRIES = 1 << 19
FEW_ENTRIES = 1 << 14
GATHER_ENTRIES = 1 << 18
CELLS_PER_ENTRY = 8  # a batch's pair table may be this much larger than its entries


class Projection(NamedTuple):
    """Rows in groups, a group for each prefix item of a batch."""

    sizes: Array  # the rows in each group
    rows: CSR
    weights: Array | None

    def entry_weights(self) -> Array | None:
        return None if self.weights is None else self.weights.repeat(self.rows.lengths)

    def bitmaps(self, values: int) -> Bitmaps:
        """A bitmap for each value in the rows, over the rows of its own group only."""
        return Bitmaps.of(self.sizes, self.rows, self.weights, values)


class RowIndex:
    """Where each of the `prefixes` rarest items stands in the rows, which hold ranks in order."""

    def __init__(self, rows: CSR, weights: Array | None, prefixes: int, items: int) -> None:
        self._rows, self._weights, self._items = rows, weights, items
        self._after = np.empty(len(rows.values), narrowest(int(rows.lengths.max(initial=0))))
        occurrences, entries = np.zeros(items, np.int64), np.zeros(items)
        for found, following in in_threads(self._survey, batches(rows.indptr, 1 << 17)):
            occurrences += found
            entries += following
        self._places = places_by_value(rows.values, occurrences).take(slice(prefixes))
        cells = np.minimum(self._extensions(np.arange(items)).number / CELLS_PER_ENTRY, 8 * entries)
        self._work = indptr_of((np.maximum(entries, cells) + occurrences)[:prefixes].astype(int))

    def work(self, prefixes: Array) -> int:
        """The size of a batch's projection, in entries."""
        return int(self._work[prefixes[-1] + 1] - self._work[prefixes[0]])

    def _survey(self, part: slice) -> tuple[Array, Array]:
        """Fill in `_after` for these rows. Returns each rank's occurrences and extensions."""
        block, indptr = self._rows.take(part), self._rows.indptr
        self._after[indptr[part.start] : indptr[part.stop]] = after = block.after_each()
        ranks = block.values.astype(np.intp)
        return np.bincount(ranks, minlength=self._items), np.bincount(ranks, after, self._items)

    def batches(self, budget: Budget) -> Iterator[Array]:
        """Runs of prefix items whose rows are projected together.

        A batch's bitmaps are as wide as its commonest item needs, so it ends where that doubles.
        """
        rows, start = np.maximum.accumulate(self._places.lengths), 0
        limits = np.array([FEW_ENTRIES, budget.block(BATCH_ENTRIES)])
        while start < len(rows):
            least, most = self._work.searchsorted(self._work[start] + limits)
            alike = rows.searchsorted(2 * max(rows[start], 64), "right")
            stop = max(int(min(max(alike, least), most - 1)), start + 1)
            yield np.arange(start, stop)
            start = stop

    def _extensions(self, prefixes: Array) -> Extensions:
        return Extensions(prefixes + 1, self._items - prefixes - 1)

    def project(self, prefixes: Array) -> tuple[PairTable, Projection]:
        """A table of (prefix item, extension), and the rows of each prefix item as its cells."""
        table = PairTable(self._extensions(prefixes))
        places = self._places.take(slice(prefixes[0], prefixes[-1] + 1))
        place = places.values.astype(np.intp)
        start, stop, weights = place + 1, place + 1 + self._after.take(place), None
        if self._weights is not None:
            row = self._rows.indptr.searchsorted(place, "right") - 1
            weights = self._weights.take(row)
        indptr = indptr_of(stop - start)
        cells = table.base.repeat(np.diff(indptr.take(places.indptr)))
        for block, extensions in _gathered(self._rows.values, start, indptr):
            cells[block] += extensions
        return table, Projection(places.lengths, CSR(indptr, cells), weights)


def _gathered(values: Array, starts: Array, indptr: Array) -> Iterator[tuple[slice, Array]]:
    """Runs of `values` end to end, in blocks that stay in the cache."""
    for runs in batches(indptr, GATHER_ENTRIES):
        own = indptr[runs.start : runs.stop + 1] - indptr[runs.start]
        # Touching each run first lets the cache misses overlap, which is several times faster.
        values.take(starts[runs], mode="clip")
        places = spread(starts[runs] - own[:-1], own, step=1)
        yield slice(indptr[runs.start], indptr[runs.stop]), values.take(places)


def ranked_rows(data: Transactions, item_of_rank: Array) -> CSR:
    """The baskets with only these items, each as its rank, in order."""
    rank_of = np.full(len(data.labels), -1, narrowest(len(item_of_rank)))
    rank_of[item_of_rank] = np.arange(len(item_of_rank))

    def ranked(_: slice, block: CSR) -> CSR:
        ranks = rank_of.take(block.values)
        return CSR(block.indptr, ranks).keep(ranks >= 0).sorted()

    return data.baskets.by_blocks(ranked, rank_of.dtype)
