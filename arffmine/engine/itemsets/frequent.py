"""Frequent itemsets of baskets in memory.

Items are ranked rarest first, and each itemset is found under its rarest item, over that item's
rows alone. Prefix items are searched in batches, so that each numpy call has enough to do.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from threading import Lock

import numpy as np

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.engine.itemsets.eclat import Goal, Level, Search
from arffmine.engine.itemsets.packed import PACKED_ITEMS, PackedTransactions
from arffmine.engine.itemsets.projection import RowIndex, ranked_rows
from arffmine.engine.itemsets.subtrie import Nodes, Subtrie, SubtrieBuilder
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, ItemTree, join_itemsets
from arffmine.model.transactions import Transactions
from arffmine.threads import in_threads

DENSE_ROW = 6  # in rows with fewer items, packing repays only for those that are COMMON
COMMON = 0.1
FEW_ITEMSETS = 1_000_000  # picking the closed among these is faster than searching for them
MANY_ITEMS = 16  # fewer cannot make a search explode
BYTES_PER_ITEMSET = 64  # with room to index and sort the result


def frequent_itemsets(data: Transactions, goal: Goal, budget: Budget) -> Itemsets:
    if not goal.only:
        if goal.max_length is None:
            check_certain_itemsets(data.item_counts, data.total, goal.min_count, budget)
        with _Miner(data, goal, budget) as miner:
            return miner.complete()
    from arffmine.engine.itemsets.index import condensed

    every = goal._replace(max_length=goal.max_length and goal.max_length + 1, only=None)
    with suppress(OverBudget):
        complete = frequent_itemsets(data, every, TrialBudget(budget, FEW_ITEMSETS))
        return condensed(complete, goal.only, goal.max_length)
    with _Miner(data, goal, budget) as miner:
        return miner.condensed()


def check_certain_itemsets(item_counts: Array, total: int, min_count: int, budget: Budget) -> None:
    """Stop at once if the items' counts alone show that the itemsets cannot fit.

    A set is frequent if the rows that lack each of its items, added up, still leave enough.
    """
    spare = total - min_count
    lacking = np.sort(total - item_counts)[:512]
    lacking = lacking[2 * lacking <= spare]
    if len(lacking) < MANY_ITEMS:
        return
    unit = spare // 1024 + 1
    sets = np.zeros(spare // unit + 1)  # by the rows that they lose at most, in units
    sets[0] = 1
    for lost in (-(-lacking // unit)).tolist():
        sets[lost:] += sets[: len(sets) - lost]
    budget.check((sets.sum() - 1) * BYTES_PER_ITEMSET)


class _Miner:
    def __init__(self, data: Transactions, goal: Goal, budget: Budget) -> None:
        self._data, self._goal, self._budget = data, goal, budget
        frequent = (data.item_counts >= goal.min_count).nonzero()[0]
        self._item_of_rank = frequent[data.item_counts[frequent].argsort(kind="stable")]
        self._itemsets = self._bytes = 0.0
        self._under_way: dict[SubtrieBuilder, int] = {}  # the bytes that each search holds
        self._lock, self._ended = Lock(), False

    def __enter__(self) -> "_Miner":
        return self

    def __exit__(self, *failure: object) -> None:
        """After an error or Ctrl-C, searches in other threads stop at their next check."""
        with self._lock:
            self._ended = True

    def complete(self) -> Itemsets:
        data, subtries = self._data, []
        for subtrie, _ in self._subtries():
            subtries.append(subtrie)
            self._hold(itemsets := subtrie.itemsets, itemsets * BYTES_PER_ITEMSET)
        nodes = Nodes.zeros(int(self._itemsets) + 1, len(data.labels), data.total)
        stop = 1
        while subtries:
            stop = subtries.pop().write(nodes, stop)
        every_node = np.arange(1, stop, dtype=nodes.parent.dtype)
        return Itemsets(
            ItemTree(*nodes[:3]), every_node, nodes.support[1:], data.labels, data.total
        )

    def condensed(self) -> Itemsets:
        labels, total, nothing = self._data.labels, self._data.total, np.zeros(0, np.int32)
        parts = []
        for subtrie, search in self._subtries():
            lengths = subtrie.nodes.size + subtrie.perfect.size[subtrie.perfect_at]
            wanted = lengths <= (self._goal.max_length or np.inf)
            for subsumed in search.subsumed:
                wanted[subsumed] = False
            tree, node = subtrie.fullest(wanted.nonzero()[0])
            self._hold(len(node), len(tree.size) * BYTES_PER_ITEMSET)
            parts.append(Itemsets(tree, node, subtrie.nodes.support[wanted], labels, total))
        return join_itemsets(
            parts or [Itemsets.from_paths(CSR.from_lists([]), nothing, labels, total)]
        )

    def _hold(self, itemsets: float, size: float) -> None:
        with self._lock:
            self._itemsets += itemsets
            self._bytes += size
            self._budget.check(self._bytes, int(self._itemsets))

    def _subtries(self) -> Iterator[tuple[Subtrie, Search]]:
        items = len(self._item_of_rank)
        if items and self._goal.max_length == 1 and not self._goal.only:
            yield self._search(np.arange(items), lambda search, prefixes: None)
            return
        rare = items - self._packed_items()
        if rare:
            yield from self._under_rare_items(rare)
        if rare < items:
            yield from self._under_common_items(rare)

    def _under_rare_items(self, rare: int) -> Iterator[tuple[Subtrie, Search]]:
        rows, items = ranked_rows(self._data, self._item_of_rank), len(self._item_of_rank)
        index = RowIndex(rows, self._data.weights, rare, items, whole_rows=bool(self._goal.only))
        from_rows = partial(Search.from_rows, index=index)
        return in_threads(partial(self._search, go_on=from_rows), index.batches())

    def _under_common_items(self, rare: int) -> Iterator[tuple[Subtrie, Search]]:
        """The numpy calls here are too short to gain from threads."""
        common, condensed = self._item_of_rank[rare:], bool(self._goal.only)
        packed = PackedTransactions.of(self._data, common)
        fold = not condensed and self._goal.max_length is None
        for bits, bitmaps in packed.batches(len(common), fold, whole_rows=condensed):
            from_packed = partial(Search.from_packed, bitmaps=bitmaps, first_rank=rare)
            yield self._search(bits + rare, from_packed)

    def _search(
        self, ranks: Array, go_on: Callable[[Search, Level], None]
    ) -> tuple[Subtrie, Search]:
        """All that is under one batch of prefix items."""
        found = SubtrieBuilder(self._item_of_rank, self._data.total)
        search = Search(self._goal, found, partial(self._check, found))
        supports = self._data.item_counts[self._item_of_rank[ranks]]
        go_on(search, search.first_level(ranks, supports))
        with self._lock:
            self._under_way.pop(found, None)
        return found.finish(), search

    def _packed_items(self) -> int:
        """How many of the commonest items are searched as packed transactions."""
        shares = self._data.item_counts[self._item_of_rank[-PACKED_ITEMS:]] / max(
            self._data.total, 1
        )
        if self._goal.only:  # any item may subsume a set, so a word must hold them all
            return len(shares) if len(shares) == len(self._item_of_rank) else 0
        return len(shares) if shares.sum() >= DENSE_ROW else int((shares >= COMMON).sum())

    def _check(self, found: SubtrieBuilder, working_bytes: int) -> None:
        with self._lock:
            if self._ended:
                raise OverBudget("The search was given up.")
            self._under_way[found] = found.length * BYTES_PER_ITEMSET + working_bytes
            needed = self._bytes + sum(self._under_way.values())
            self._budget.check(needed, int(self._itemsets) + found.length)
