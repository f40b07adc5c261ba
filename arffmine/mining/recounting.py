"""Counting the sides of rules in the baskets, where no search has counted them already."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter, with_counts
from arffmine.engine.rules import BYTES_PER_RULE
from arffmine.mining.constraints import Constraints
from arffmine.model.arrays import Array, batches, indptr_of
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.model.ordering import packed
from arffmine.model.rules import Rules

GAP = -1  # in a row of items, a place with none
BLOCK_CELLS = 1 << 19
BYTES_PER_NODE = 48  # of a side's tree, with room to join the trees


def distinct_columns(cells: Array) -> tuple[Array, Array]:
    """One column for each that is distinct, and which of those each column equals."""
    which = packed(cells)
    examples = np.zeros(which.max(initial=-1) + 1, np.intp)
    examples[which] = np.arange(len(which))
    return examples, which


def counted_sets(counter: ItemCounter, items: Array) -> Itemsets:
    """A set for each row of a matrix of items. Equal sets are counted once, and share a node."""
    items = np.sort(items, axis=1)
    examples, which = distinct_columns(items.T - GAP)
    is_item = (distinct := items[examples]) != GAP
    members = CSR(indptr_of(is_item.sum(axis=1)), distinct[is_item])
    return with_counts(counter, members).take(which)


class _Splits(NamedTuple):
    """Itemsets, each cut in two. Items move to the consequence in the order of their places."""

    items: Array  # [split, place]
    joint: Array  # the count of the whole set
    moved: Array  # [split, place]: whether the item is in the consequence
    free: Array  # [split, place]: whether it may still move

    def take(self, rows: Array) -> "_Splits":
        return _Splits(*(column[rows] for column in self))

    def moves(self) -> Iterator["_Splits"]:
        """Each of these with one more item moved, in blocks."""
        places = np.arange(self.items.shape[1])
        for some in batches(indptr_of(self.free.sum(axis=1)), BLOCK_CELLS // len(places)):
            rows, place = self.free[some].nonzero()
            items, joint, moved, free = self.take(rows + some.start)
            place = place[:, None]
            yield _Splits(items, joint, moved | (places == place), free & (places > place))


def split_sets(
    counter: ItemCounter, sets: Itemsets, wanted: Constraints, budget: Budget
) -> Iterator[Rules]:
    """The rules of these sets alone, where their subsets are too many to mine. There is always a
    batch. Moving an item cannot raise the confidence, so only the splits that pass are grown."""

    def grown(splits: _Splits) -> Iterator[Rules]:
        size, length = splits.moved.sum(axis=1), (splits.items != GAP).sum(axis=1)
        splits = splits.take((size < length) & (size <= (wanted.max_consequent or np.inf)))
        if not len(splits.joint):
            return
        premise = counted_sets(counter, np.where(splits.moved, GAP, splits.items))
        passes = splits.joint / premise.count >= (wanted.min_confidence or 0)
        if (is_rule := passes & splits.moved.any(axis=1)).any():
            items, joint, moved, _ = splits.take(is_rule)
            consequence = counted_sets(counter, np.where(moved, items, GAP))
            yield Rules(premise.take(is_rule), consequence, joint)
        has_room = splits.moved.sum(axis=1) != wanted.max_consequent
        for further in splits.take(passes & has_room).moves():
            yield from grown(further)

    yield Rules(nothing := sets.take(slice(0)), nothing, nothing.count)
    found = needed = 0
    for rows in batches(indptr_of(sets.lengths), BLOCK_CELLS // 4):
        for rules in grown(_unsplit(sets.take(rows), wanted)):
            nodes = len(rules.premise.tree.size) + len(rules.consequence.tree.size)
            needed += len(rules) * BYTES_PER_RULE + nodes * BYTES_PER_NODE
            budget.check(needed, found := found + len(rules), "rules")
            yield rules


def _unsplit(sets: Itemsets, wanted: Constraints) -> _Splits:
    """Only the items that may not be on the left have moved."""
    items = sets.members().padded(GAP)
    left, right = (
        (items != GAP) & (True if side is None else side[items])
        for side in (wanted.lhs, wanted.rhs)
    )
    splits = _Splits(items, sets.count, right & ~left, right & left)
    return splits.take((left | right | (items == GAP)).all(axis=1))
