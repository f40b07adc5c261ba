"""Every frequent, confident class rule of a table, in CBA's order of precedence."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arffmine.classifier.conditions import Condition
from arffmine.engine.budget import Budget, Crowded, TrialBudget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.itemsets.targeted import rules_for
from arffmine.engine.local import LocalCounter
from arffmine.filters import cuts
from arffmine.filters.base import nominal, recoded, row_weights
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.items import every_item, to_transactions

MAX_CANDIDATES = 200_000
BYTES_PER_RULE, BYTES_PER_CONDITION = 120, 24  # while they are sorted
HUGE = 1e307  # stands in for infinity, so that every cut is a finite number


class ClassRules(NamedTuple):
    premises: CSR
    conclusions: Array
    covered: Array
    correct: Array

    def take(self, rows: Array | slice) -> "ClassRules":
        return ClassRules(self.premises.take(rows), *(column[rows] for column in self[1:]))


def itemized(data: Dataset, class_index: int) -> tuple[ItemCounter, list[Condition]]:
    """The rows as baskets. The items are the conditions, and after them the class labels."""
    classes, weights = data.column(class_index), row_weights(data)
    conditions: list[Condition] = []
    pairs: list[tuple[Attribute, Column]] = []
    for index, (attribute, column) in enumerate(zip(data.attributes, data.columns(), strict=True)):
        if index == class_index or attribute.kind == "relational":
            continue
        if attribute.kind == "numeric" and _holds_flags(column):
            conditions += [Condition(attribute.name, label) for label in "01"]
            pairs += recoded(nominal(attribute, "01"), column, partial(cuts.bin_of, cuts=[0.5]))
        elif not attribute.is_number:
            conditions += [Condition(attribute.name, label) for label in attribute.labels]
            pairs.append((attribute, column))
        elif found := cuts.by_class(column.dense(len(data)).clip(-HUGE, HUGE), classes, weights):
            bins = [
                Condition(attribute.name, None, *ends) for ends in pairwise([None, *found, None])
            ]
            conditions += bins
            pairs += recoded(
                nominal(attribute, map(str, bins)), column, partial(cuts.bin_of, cuts=found)
            )
    pairs.append((data.attributes[class_index], Column(classes)))
    table = data.with_columns([pair[0] for pair in pairs], [pair[1] for pair in pairs])
    return LocalCounter(to_transactions(table, every_item(table.attributes))), conditions


def _holds_flags(column: Column) -> bool:
    """Whether its numbers are all 0 or 1, which are labels and need no bins."""
    values = np.hstack([column.values, column.fill])
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


def affordable_length(counter: ItemCounter, min_counts: dict[int, int], budget: Budget) -> int:
    """The longest premises that can be allowed with no more than MAX_CANDIDATES frequent rules.

    `min_counts` has the threshold of each class's item. The class items come last.
    """
    is_condition = np.arange(len(counter.labels)) < min(min_counts)
    by_class = [(counter.holding([c]).keep_items(is_condition), n) for c, n in min_counts.items()]
    length, before = 0, -1
    while True:
        found = 0
        try:
            for rows, min_count in by_class:
                trial = TrialBudget(budget, MAX_CANDIDATES - found)
                trial.check(0, more := len(rows.frequent(min_count, trial, max_length=length + 1)))
                found += more
        except Crowded:
            return max(length, 1)
        if found == before:
            return length
        length, before = length + 1, found


def ranked_rules(
    counter: ItemCounter,
    min_counts: dict[int, int],
    min_confidence: float,
    max_length: int,
    budget: Budget,
) -> ClassRules:
    """By confidence, then support; then the shorter, and the earlier in the table."""
    parts, total = [], 0
    for item, min_count in min_counts.items():
        rules = rules_for(counter, item, min_count, budget, max_length)
        rules = rules.take(rules.measure("confidence") >= min_confidence)
        total += len(rules)
        longest = int(rules.premise.lengths.max(initial=0))
        budget.check(total * (BYTES_PER_RULE + BYTES_PER_CONDITION * longest), total, "rules")
        counts = np.array([np.full(len(rules), item), rules.premise.count, rules.count], np.int64)
        parts.append((rules.premise.members(), counts))
    premises, columns = zip(*parts, strict=True)
    found = ClassRules(CSR.concatenate(premises), *np.hstack(columns))
    keys = (found.premises.lengths, -found.correct, -(found.correct / found.covered))
    return found.take(np.lexsort((*found.premises.padded().T[::-1], *keys)))
