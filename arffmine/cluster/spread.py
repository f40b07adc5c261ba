"""Partitions that stay on the workers.

Each remembers the tasks that made it, so Dask makes it again if its worker dies.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from dask.base import compute, persist
from dask.delayed import Delayed, delayed

from arffmine.engine.budget import Budget
from arffmine.engine.counter import Condensed, ItemCounter
from arffmine.engine.itemsets.levelwise import frequent_by_levels, merged_pairs, pairs_in
from arffmine.engine.itemsets.recount import count_itemsets
from arffmine.engine.parts import Parts
from arffmine.errors import holding_notes
from arffmine.model.arrays import Array, narrowest
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.model.transactions import Transactions

Rows = TypeVar("Rows")
Other = TypeVar("Other")
FAN_IN = 8
ITEMS_PER_TASK = 1 << 20  # of the itemsets sent out to be counted


class SpreadParts(Parts[Rows]):
    def __init__(self, header: Rows, parts: Sequence[Delayed]) -> None:
        super().__init__(header)
        self._parts = parts

    def map(self, change: Callable[[Rows], Other]) -> Parts[Other]:
        """Changing the header here gives any note or error once, not once for each part."""
        return SpreadParts(change(self.header), self._tasks(change))

    def each(self, summarise: Callable[[Rows], Other]) -> list[Other]:
        return list(compute(*self._tasks(summarise)))

    def combine(
        self, summarise: Callable[[Rows], Other], add: Callable[[list[Other]], Other]
    ) -> Other:
        """The parts' answers, added up on the workers."""
        tasks = self._tasks(summarise)
        while len(tasks) > 1:
            tasks = [delayed(add)(tasks[i : i + FAN_IN]) for i in range(0, len(tasks), FAN_IN)]
        total: Other = tasks[0].compute()
        return total

    def counter(self) -> "SpreadCounter":
        assert isinstance(self.header, Transactions)
        return SpreadCounter(SpreadParts(self.header, persist(*self._parts)))

    def _tasks(self, function: Callable[[Rows], Any]) -> list[Delayed]:
        shared = delayed([function], traverse=False)  # sent once, with all that it has bound
        return [delayed(_quietly)(shared, part) for part in self._parts]


def _quietly(function: list[Callable[[Rows], Other]], rows: Rows) -> Other:
    with holding_notes():
        return function[0](rows)


class SpreadCounter:
    """An `ItemCounter` whose baskets are on the workers."""

    def __init__(self, parts: SpreadParts[Transactions]) -> None:
        # Counting at once also waits for the parts, whose inputs the caller is then free to drop.
        counts = parts.combine(
            lambda part: np.hstack([part.item_counts, part.total]), np.add.reduce
        )
        self._parts, self.labels = parts, parts.header.labels
        self.item_counts, self.total = counts[:-1], int(counts[-1])

    def frequent(
        self,
        min_count: int,
        budget: Budget,
        *,
        max_length: int | None = None,
        only: Condensed | None = None,
    ) -> Itemsets:
        def pairs(wanted: Array) -> tuple[Array, Array]:
            return self._parts.combine(partial(pairs_in, wanted=wanted), merged_pairs)

        return frequent_by_levels(self, pairs, max(min_count, 1), budget, max_length, only)

    def count(self, itemsets: Itemsets) -> Array:
        counts = [np.zeros(0, np.int64)]
        for _, (indptr, items) in itemsets.tree.paths(itemsets.node).blocks(ITEMS_PER_TASK):
            members = CSR(indptr.astype(np.int32), items.astype(narrowest(len(self.labels))))
            counts.append(self._parts.combine(partial(_count, members=members), np.add.reduce))
        return np.concatenate(counts)

    def keep_items(self, wanted: Array) -> ItemCounter:
        return self._parts.map(lambda part: part.keep_items(wanted)).counter()

    def holding(self, items: Sequence[int], *, any_of: bool = False) -> ItemCounter:
        return self._parts.map(lambda part: part.take(part.holds(items, any_of=any_of))).counter()


def _count(part: Transactions, members: CSR) -> Array:
    return count_itemsets(part, Itemsets.from_paths(members, members.lengths, part.labels, 0))
