"""Every frequent, confident class rule of a table, and CBA's order of precedence."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from arffmine.classifier.pruning import least_evidence
from arffmine.engine.budget import Budget, Crowded, TrialBudget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.itemsets.targeted import rules_for
from arffmine.engine.local import LocalCounter
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import every_item, label_counts, to_transactions
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules

MAX_CANDIDATES = 200_000
BYTES_PER_RULE, BYTES_PER_CONDITION = 160, 24  # while they are judged and sorted
BYTES_PER_CELL = 16  # of the table as baskets, with the copies for each class


class ClassRules(NamedTuple):
    premises: CSR
    conclusions: Array
    covered: Array
    correct: Array
    evidence: Array  # for its `weakest` condition; infinite if the rule was not judged
    weakest: Array

    def take(self, rows: Array | slice) -> "ClassRules":
        return ClassRules(self.premises.take(rows), *(column[rows] for column in self[1:]))

    def ranked(self) -> "ClassRules":
        """By confidence, then support; then the shorter, and the earlier in the table."""
        keys = (self.premises.lengths, -self.correct, -(self.correct / self.covered))
        return self.take(np.lexsort((*self.premises.padded().T[::-1], *keys)))


class RuleMiner:
    """Mines a table that `itemized` gave. Its items are the conditions, and then the classes."""

    def __init__(self, table: Dataset, min_counts: Sequence[int], budget: Budget) -> None:
        """`min_counts` has each class's threshold."""
        self._table, self._min_counts, self._budget = table, min_counts, budget
        self._counts = _item_counts(table)
        self._first_class = len(self._counts) - len(min_counts)
        self._is_frequent = self._counts[: self._first_class] >= min(min_counts)

    @property
    def frequent_conditions(self) -> int:
        return int(self._is_frequent.sum())

    def affordable_length(self) -> int:
        """The longest premises that give no more than MAX_CANDIDATES frequent rules."""
        if self._certain_pairs() > MAX_CANDIDATES:
            return 1
        is_condition = np.arange(len(self._counts)) < self._first_class
        by_class = [
            (self._counter.holding([item]).keep_items(is_condition), min_count)
            for item, min_count in enumerate(self._min_counts, self._first_class)
        ]
        length, before = 0, -1
        while True:
            found = 0
            try:
                for rows, min_count in by_class:
                    trial = TrialBudget(self._budget, MAX_CANDIDATES - found)
                    more = len(rows.frequent(min_count, trial, max_length=length + 1))
                    trial.check(0, more)
                    found += more
            except Crowded:
                return max(length, 1)
            if found == before:
                return length
            length, before = length + 1, found

    def candidates(self, min_confidence: float, max_length: int, *, judged: bool) -> ClassRules:
        """In no particular order."""
        parts, total = [], 0
        for label, frequent in enumerate(self._frequent_rules(max_length)):
            confident = (frequent.measure("confidence") >= min_confidence).nonzero()[0]
            each = (
                BYTES_PER_RULE
                + BYTES_PER_CONDITION * frequent.premise.lengths.max(initial=0).item()
            )
            self._budget.check((total + len(frequent)) * each, total + len(frequent), "rules")
            rules, total = frequent.take(confident), total + len(confident)
            counts = rules.premise.count.astype(np.int64), rules.count.astype(np.int64)
            unjudged = np.full(len(rules), np.inf), np.zeros(len(rules), np.int32)
            evidence = least_evidence(frequent, confident) if judged else unjudged
            parts.append((rules.premise.members(), np.full(len(rules), label), *counts, *evidence))
        premises, *columns = zip(*parts, strict=True)
        return ClassRules(CSR.concatenate(premises), *map(np.concatenate, columns))

    def _frequent_rules(self, max_length: int) -> Iterator[Rules]:
        """Those of each class. Single conditions need no baskets, which a wide table could not
        afford: each of its zeros is an item."""
        for label, min_count in enumerate(self._min_counts):
            item = self._first_class + label
            if max_length > 1:
                yield rules_for(self._counter, item, min_count, self._budget, max_length)
                continue
            correct = self._counts_in_class(label)
            conditions = (correct >= min_count).nonzero()[0]
            sides = map(self._singletons, (conditions, np.full_like(conditions, item)))
            yield Rules(next(sides), next(sides), correct[conditions])

    def _singletons(self, items: Array) -> Itemsets:
        paths, total = (
            CSR(np.arange(len(items) + 1), items),
            self._counts[self._first_class :].sum(),
        )
        return Itemsets.from_paths(paths, self._counts[items], [""] * len(self._counts), int(total))

    def _certain_pairs(self) -> int:
        """Two conditions are frequent together if the rows that lack each still leave enough."""
        if self.frequent_conditions**2 * len(self._min_counts) <= MAX_CANDIDATES:
            return 0  # they could not be too many
        pairs = 0
        for label, min_count in enumerate(self._min_counts):
            rows = self._counts[self._first_class + label]
            common = int((2 * self._counts_in_class(label) >= rows + min_count).sum())
            pairs += common * (common - 1) // 2
        return pairs

    def _counts_in_class(self, label: int) -> Array:
        classes = self._table.column(len(self._table.attributes) - 1)
        return _item_counts(self._table.take(classes == label))[: self._first_class]

    @cached_property
    def _counter(self) -> ItemCounter:
        table = self._table
        counts = self._counts if table.weights is None else self._counts.clip(max=len(table))
        cells = min(int(counts.sum()), len(table) * len(table.attributes))
        self._budget.check(self._budget.working(cells * BYTES_PER_CELL))
        return LocalCounter(to_transactions(table, every_item(table.attributes)))


def _item_counts(table: Dataset) -> Array:
    return np.concatenate(label_counts(table)).astype(np.int64)
