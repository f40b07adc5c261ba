"""Splitting frequent itemsets into rules (ap-genrules; Agrawal and Srikant 1994).

Moving an item from the premise to the consequence cannot raise the confidence, so larger
consequences are grown only from rules that passed.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.itemsets.index import BYTES_PER_INDEXED, ItemsetIndex
from arffmine.engine.pairs import Extensions
from arffmine.model.arrays import Array, batches, indptr_of
from arffmine.model.itemsets import join_itemsets
from arffmine.model.rules import Rules
from arffmine.threads import in_threads

BLOCK = 1 << 17
BYTES_PER_RULE = 96  # with room to sort them


class _Splits(NamedTuple):
    """Rules with consequences of one size. Siblings differ in the item that moved last."""

    classes: Array
    whole: Array  # rows of the index
    premise: Array
    moved: Array

    def take(self, rows: Array) -> "_Splits":
        return _Splits(*(column.take(rows) for column in self))


def rule_batches(
    index: ItemsetIndex,
    min_confidence: float,
    budget: Budget,
    *,
    rows: Array | None = None,
    max_consequent: int | None = None,
    may_conclude: Array | None = None,
) -> Iterator[Rules]:
    """The rules of these `rows` of the index, or of all, in small batches and no set order.

    `may_conclude` is a mask of the items that a consequence may hold. There is always a batch.
    """
    itemsets, keys, codes = index.itemsets, index.keys, index.codes
    sizes, block = itemsets.lengths, budget.block(BLOCK)

    def passing(splits: _Splits) -> _Splits:
        confidence = itemsets.count.take(splits.whole) / itemsets.count.take(splits.premise)
        return splits.take((confidence >= min_confidence).nonzero()[0])

    def grown(splits: _Splits, size: int) -> Iterator[_Splits]:
        yield splits
        if size == max_consequent:
            return
        splits = splits.take((sizes.take(splits.premise) > 1).nonzero()[0])
        for prefix, extension in Extensions.later_siblings(splits.classes).blocks(block):
            moved = splits.moved.take(extension)
            premise = index.row_of(keys.take(splits.premise.take(prefix)) - codes.take(moved))
            yield from grown(
                passing(_Splits(prefix, splits.whole.take(prefix), premise, moved)), size + 1
            )

    def with_one_moved(some: Array) -> _Splits:
        whole, item, premise = index.subsets(some)
        classes = np.arange(len(some)).repeat(sizes[some])
        splits = _Splits(classes, whole, premise, item)
        if may_conclude is not None:
            splits = splits.take(may_conclude[item].nonzero()[0])
        return passing(splits)

    rows = (sizes > 1).nonzero()[0] if rows is None else rows[sizes[rows] > 1]
    blocks = [rows[run] for run in batches(indptr_of(sizes[rows]), block)] or [rows]
    found = 0
    for splits in in_threads(with_one_moved, blocks):
        for batch in grown(splits, 1):
            budget.check(0, found := found + len(batch.whole), "rules")
            consequence = index.row_of(keys.take(batch.whole) - keys.take(batch.premise))
            count = itemsets.count.take(batch.whole)
            yield Rules(itemsets.take(batch.premise), itemsets.take(consequence), count)


def join_rules(parts: Iterable[Rules], budget: Budget | None = None) -> Rules:
    """One or more sets of rules over the same items, end to end."""
    held, length = [], 0
    for part in parts:
        held.append(part)
        length += len(part)
        if budget:
            index = len(part.premise.tree.size) * BYTES_PER_INDEXED
            budget.check(index + length * BYTES_PER_RULE, length, "rules")
    return Rules(
        join_itemsets([part.premise for part in held]),
        join_itemsets([part.consequence for part in held]),
        np.concatenate([part.count for part in held]),
    )
