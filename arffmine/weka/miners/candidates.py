"""What one counting pass found: the candidates for rules, the most frequent first."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter, with_counts
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.engine.rules import rule_batches
from arffmine.model.arrays import Array, indptr_of
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, join_itemsets
from arffmine.model.ordering import order_by
from arffmine.model.rules import Rules

if TYPE_CHECKING:
    from arffmine.weka.miners.bounds import SplitSearch

Floor = Callable[[], float]  # the least measure that is still of use

MOST_ITEMS_FOR_OVERLAP = 64
BYTES_PER_ITEMSET = 80  # with its place in the order and in the index


class Candidates(ABC):
    def __init__(self, itemsets: Itemsets) -> None:
        self.itemsets = itemsets
        self._order = order_by([itemsets.count.max(initial=0) - itemsets.count, itemsets.lengths])
        self._rising_counts = itemsets.count[self._order[::-1]]

    def frequent(self, min_count: int) -> Array:
        """The rows with at least this count: by count descending, then the smallest sets first."""
        return self._order[: len(self._order) - bisect_left(self._rising_counts, min_count)]

    @abstractmethod
    def rules(self, rows: Array, measure: str, floor: Floor, budget: Budget) -> Iterator[Rules]:
        """The rules of these rows whose measure reaches the floor, and perhaps others."""


class Splits(Candidates):
    """Frequent itemsets, each of which splits into rules in many ways."""

    def __init__(self, itemsets: Itemsets, overlap: Callable[[], int]) -> None:
        """`overlap` gives the most rows that can lack both sides of a rule."""
        super().__init__(itemsets)
        self._overlap = cache(overlap)

    @cached_property
    def _index(self) -> ItemsetIndex:
        return ItemsetIndex(self.itemsets)

    @cached_property
    def _search(self) -> "SplitSearch":
        from arffmine.weka.miners.bounds import SplitSearch

        return SplitSearch(self._index)

    def rules(self, rows: Array, measure: str, floor: Floor, budget: Budget) -> Iterator[Rules]:
        rows = rows[self.itemsets.take(rows).lengths > 1]
        if len(rows) and measure == "confidence":
            yield from rule_batches(self._index, min(max(floor(), 0), 1), budget, rows=rows)
        elif len(rows) and len(rows := self._hopeful(rows, measure, floor())):
            yield from self._search.rules(rows, measure, floor, budget)

    def _hopeful(self, rows: Array, measure: str, floor: float) -> Array:
        """a + b is at least n + ab less the overlap, and their product is least at a = ab."""
        from arffmine.weka.miners.bounds import may_reach

        ab, n = self.itemsets.count[rows].astype(float), self.itemsets.total
        product = ab * np.maximum(ab, n - self._overlap())
        return np.asarray(rows[may_reach(measure, floor, ab, product, ab, n)])


def rows_lacking_two(counter: ItemCounter, min_count: int) -> int:
    """How many rows lack two or more of the frequent items; or all, where those are many."""
    items = np.flatnonzero(counter.item_counts >= min_count).tolist()
    if len(items) > MOST_ITEMS_FOR_OVERLAP or min_count < counter.total / 2:
        return counter.total
    sets = CSR.from_lists([items, *(set(items) - {item} for item in items)])
    whole, *parts = with_counts(counter, sets).count.tolist()
    return int(counter.total - whole - sum(part - whole for part in parts))


class ClassPairs(Candidates):
    """Premises, each counted together with one class label. Each pair is one rule.

    A premise's own count is taken only when its rule is asked for, and most never are.
    """

    def __init__(
        self,
        counter: ItemCounter,
        by_class: Mapping[int, ItemCounter],
        min_count: int,
        budget: Budget,
    ) -> None:
        found: list[Itemsets] = []
        nothing = Itemsets.from_paths(CSR.from_lists([]), np.zeros(0, int), counter.labels, 0)
        for rows_of_class in by_class.values():
            found.append(rows_of_class.frequent(min_count, budget))
            held = sum(map(len, found))
            budget.check(held * BYTES_PER_ITEMSET, held)
        super().__init__(replace(join_itemsets(found or [nothing]), total=counter.total))
        self._counter = counter
        self._classes = np.array(list(by_class), np.int32)
        self._class_starts = indptr_of(np.array([len(part) for part in found], int))

    def rules(self, rows: Array, measure: str, floor: Floor, budget: Budget) -> Iterator[Rules]:
        yield self.pairs(rows)

    def pairs(self, rows: Array) -> Rules:
        counter, together = self._counter, self.itemsets.take(rows)
        one_each = CSR(np.arange(len(self._classes) + 1), self._classes)
        classes = Itemsets.from_paths(
            one_each, counter.item_counts[self._classes], counter.labels, counter.total
        )
        return Rules(
            replace(together, count=counter.count(together)),
            classes.take(self._class_starts.searchsorted(rows, "right") - 1),
            together.count,
        )
