"""Sharing a search out by prefix item, within the budget.

Items are ranked rarest first, and each itemset is found under its rarest item, over that item's
transactions alone. Prefix items are searched in batches, so that each numpy call has enough to do.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from threading import Lock
from typing import Generic, TypeVar

import numpy as np

from arffmine.engine.budget import OverBudget
from arffmine.engine.itemsets.eclat import Builder, Goal, Search, TrieLevel
from arffmine.engine.itemsets.packed import PACKED_ITEMS, PackedTransactions
from arffmine.engine.itemsets.projection import RowIndex, ranked_rows
from arffmine.machine import keep_freed_memory
from arffmine.model.arrays import Array, narrowest
from arffmine.model.transactions import Transactions
from arffmine.threads import in_threads

DENSE_ROW = 6  # in rows with fewer items, packing repays only for those that are COMMON
COMMON = 0.1
PACKED_BATCH = 1 << 19  # transactions
BYTES_PER_RANKED = 8  # for each item of each transaction; and twice that for the transaction
BYTES_PER_PACKED = 48  # for each transaction; and twice that for those of a batch

Part = TypeVar("Part")


class Miner(ABC, Generic[Builder, Part]):
    """Its subclasses say how to search below a batch of prefix items, and what to keep of it."""

    def __init__(self, data: Transactions, items: Array, goal: Goal) -> None:
        """`items` are the frequent ones to search."""
        self._data, self._goal, self._budget = data, goal, goal.budget
        ranked = items[data.item_counts[items].argsort(kind="stable")]
        self._item_of_rank = ranked.astype(narrowest(len(data.labels)))
        self._itemsets = self._bytes = 0.0
        self._copies = 0  # the bytes of the data in the form that is being searched
        self._under_way: dict[Builder, float] = {}  # the bytes that each search holds
        self._lock, self._ended = Lock(), False

    @abstractmethod
    def _new_search(self) -> Search[Builder]: ...

    @abstractmethod
    def _finish(self, found: Builder) -> Part:
        """What to keep of a search. It must `_hold` that."""

    def _parts(self) -> list[Part]:
        keep_freed_memory()
        try:
            return list(self._searches())
        finally:  # after an error or Ctrl-C, searches in other threads stop at their next check
            self._ended = True

    def _searches(self) -> Iterator[Part]:
        items = len(self._item_of_rank)
        if items and self._goal.max_length == 1:
            yield self._search(np.arange(items), lambda search, prefixes: None)
            return
        rare = items - self._packed_items()
        if rare:
            yield from self._under_rare_items(rare)
        if rare < items:
            yield from self._under_common_items(rare)

    def _packed_items(self) -> int:
        """How many of the commonest items are searched as packed transactions."""
        shares = self._data.item_counts[self._item_of_rank[-PACKED_ITEMS:]] / self._data.total
        return len(shares) if shares.sum() >= DENSE_ROW else int((shares >= COMMON).sum())

    def _under_rare_items(self, rare: int) -> Iterator[Part]:
        data, rare_items = self._data, self._item_of_rank[:rare]
        if 2 * data.item_counts[rare_items].sum() < data.total:  # most rows hold none of them
            data = data.take(data.baskets.rows_with(rare_items, len(data.labels)))
        entries = min(len(data.baskets.values), self._data.item_counts[self._item_of_rank].sum())
        self._hold_copies(BYTES_PER_RANKED * (int(entries) + 2 * len(data)))
        rows = ranked_rows(data, self._item_of_rank)
        index = RowIndex(rows, data.weights, rare, len(self._item_of_rank))
        from_rows = partial(Search.from_rows, index=index)
        return in_threads(partial(self._search, go_on=from_rows), index.batches(self._budget))

    def _under_common_items(self, rare: int) -> Iterator[Part]:
        """The numpy calls here are too short to gain from threads."""
        common = self._item_of_rank[rare:]
        self._hold_copies(BYTES_PER_PACKED * len(self._data))
        packed, batch = PackedTransactions.of(self._data, common), self._budget.block(PACKED_BATCH)
        self._hold_copies(
            BYTES_PER_PACKED * (len(packed.words) + 2 * max(len(packed.words), batch))
        )
        for bits, bitmaps in packed.batches(len(common), self._goal.folds, batch):
            from_packed = partial(Search.from_packed, bitmaps=bitmaps, first_rank=rare)
            yield self._search(bits + rare, from_packed)

    def _search(self, ranks: Array, go_on: Callable[[Search[Builder], TrieLevel], None]) -> Part:
        """All that is under one batch of prefix items."""
        search = self._new_search()
        go_on(search, search.first_level(ranks, self._data.item_counts[self._item_of_rank[ranks]]))
        self._check(search.found, 0)
        part = self._finish(search.found)
        with self._lock:
            del self._under_way[search.found]
        return part

    def _check(self, found: Builder, working_bytes: int) -> None:
        with self._lock:
            if self._ended:
                raise OverBudget("The search was given up.")
            self._under_way[found] = found.peak_bytes + self._budget.working(working_bytes)
            self._report(found.length - 1)

    def _hold(self, itemsets: float, size: float) -> None:
        with self._lock:
            self._itemsets += itemsets
            self._bytes += size
            self._report(0)

    def _hold_copies(self, size: int) -> None:
        self._copies = size
        self._report(0)

    def _report(self, unfinished: int) -> None:
        needed = self._bytes + self._budget.working(self._copies) + sum(self._under_way.values())
        self._budget.check(needed, int(self._itemsets) + unfinished)
