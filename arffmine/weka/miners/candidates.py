"""What one counting pass found: the candidates for rules, the most frequent first."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.engine.rules import rule_batches
from arffmine.model.arrays import Array, indptr_of, run_starts
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, join_itemsets
from arffmine.model.measures import Counts
from arffmine.model.rules import Rules

SLACK = 1e-9  # a bound is loosened by this, so that rounding never costs a rule
BYTES_PER_ITEMSET = 80  # with its place in the order and in the lattice


class Candidates(ABC):
    def __init__(self, itemsets: Itemsets) -> None:
        self.itemsets = itemsets
        self._order = np.lexsort((itemsets.lengths, -itemsets.count))
        self._rising_counts = itemsets.count[self._order[::-1]]

    def frequent(self, min_count: int) -> Array:
        """The rows with at least this count: by count descending, then the smallest sets first."""
        return self._order[: len(self._order) - bisect_left(self._rising_counts, min_count)]

    @abstractmethod
    def rules(self, rows: Array, measure: str, floor: float, budget: Budget) -> Iterator[Rules]:
        """The rules of these rows whose measure reaches `floor`, and perhaps others."""


class Splits(Candidates):
    """Frequent itemsets, each of which splits into rules in many ways."""

    @cached_property
    def _lattice(self) -> ItemsetIndex:
        return ItemsetIndex(self.itemsets)

    def rules(self, rows: Array, measure: str, floor: float, budget: Budget) -> Iterator[Rules]:
        rows = rows[self.itemsets.take(rows).lengths > 1]
        if len(rows) and measure != "confidence":
            rows = rows[self._upper_bounds(rows, measure) >= floor - SLACK * (1 + abs(floor))]
        if len(rows):
            rarest = self.itemsets.count[rows].min() / self.itemsets.total
            least = _confidence_needed(measure, floor, rarest) - SLACK
            yield from rule_batches(self._lattice, min(max(least, 0), 1), budget, rows=rows)

    def _upper_bounds(self, rows: Array, measure: str) -> Array:
        """For each itemset, a value of the measure that none of its rules exceeds.

        The measures fall as a side's count rises. Each side lies within a subset one item smaller,
        and one of the two lies within the most frequent of those.
        """
        owner, _, subset = self._lattice.subsets(rows)
        count, starts = self.itemsets.count, run_starts(owner)
        sides = np.array([end.reduceat(count[subset], starts) for end in (np.minimum, np.maximum)])
        bounds = Counts.of(sides, sides[::-1], count[rows], self.itemsets.total).measure(measure)
        return np.asarray(bounds.max(axis=0))


def _confidence_needed(measure: str, floor: float, consequence_support: float) -> float:
    """The least confidence of a rule that reaches `floor`, if its consequence is this frequent."""
    if measure == "confidence" or floor <= 0:
        return floor
    if measure == "lift":
        return floor * consequence_support
    if measure == "leverage":
        return floor + consequence_support
    return 1 - (1 - consequence_support) / floor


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

    def rules(self, rows: Array, measure: str, floor: float, budget: Budget) -> Iterator[Rules]:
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
