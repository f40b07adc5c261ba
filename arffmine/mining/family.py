"""How many tests a search for rules stands for (Tarone 1990; Webb 2007).

A rule is found because its sides are often together, which is the very thing that its p-value
tests. So the family of tests is not the rules found: it is every premise with every consequence
that could have been found, judged by each side's own count alone.
"""

from itertools import pairwise

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.mining.constraints import Constraints, both, keeping
from arffmine.model.arrays import Array, batches, indptr_of, mask_of, occurrences_of
from arffmine.model.csr import places_by_value
from arffmine.model.itemsets import Itemsets

BLOCK = 1 << 17
BYTES_PER_SET, BYTES_PER_MEMBER = 96, 20


class _Sides:
    """The frequent itemsets that may stand on one side. They hold all their own subsets."""

    def __init__(self, sets: Itemsets, budget: Budget) -> None:
        starts = indptr_of(sets.lengths)
        budget.check(len(sets) * BYTES_PER_SET + int(starts[-1]) * BYTES_PER_MEMBER, len(sets))
        self.sets, self.index = sets, ItemsetIndex(sets)
        links = np.empty((3, starts[-1]), np.int32)  # a set, an item of it, and the set less that
        for rows in batches(starts, BLOCK):
            own = self.index.subsets(np.arange(rows.start, rows.stop))
            links[:, starts[rows.start] : starts[rows.stop]] = own
        self._whole, items, self._part = links
        self._by_item = places_by_value(items, occurrences_of(items, len(sets.labels)))

    def supersets(self, marked: Array) -> Array:
        """For each set, and last for the empty one, how many marked sets hold it.

        The zeta transform: item by item, each set passes its sum on to the set without that item.
        """
        sums = np.hstack([marked, 0]).astype(np.int64)
        for start, stop in pairwise(np.unique(self._by_item.indptr).tolist()):
            links = self._by_item.values[start:stop]
            sums[self._part.take(links)] += sums.take(self._whole.take(links))
        return sums

    def sums(self, value_of_item: Array) -> Array:
        return self.sets.tree.sums(value_of_item).take(self.sets.node)


def family_size(counter: ItemCounter, min_count: int, wanted: Constraints, budget: Budget) -> int:
    """The pairs of a frequent premise and a frequent consequence that meet the constraints.

    The sides share no item. By inclusion and exclusion, the number of such pairs is the sum, over
    every set S, of (-1)^|S| times the premises that hold S times the consequences that hold S.
    With only {a}, {b} and {a, b} frequent, that is 3 * 3 - 2 * 2 - 2 * 2 + 1 * 1 = 2.
    """
    if wanted.max_length == 1:
        return 0
    premises, consequences = _both_sides(counter, min_count, wanted, budget)
    as_premise = premises.index.find(consequences.sets.members())
    shared = np.hstack([(as_premise >= 0).nonzero()[0], -1])  # rows of the consequences
    as_premise = np.hstack([as_premise, -1])[shared]
    lengths = consequences.sets.lengths.astype(np.int64)
    signs = np.where(np.hstack([lengths, 0])[shared] % 2, -1, 1)

    # Premises that agree in their length and in the included items that they have can take the
    # same consequences. A sum of codes stands for those items, and 0 for a length that is free.
    codes = premises.index.codes * mask_of(wanted.include, len(counter.labels))
    has, lacks = premises.sums(codes), codes.sum(keepdims=True) - consequences.sums(codes)
    sizes = premises.sets.lengths * bool(wanted.min_length > 2 or wanted.max_length)
    tests = 0
    for size in np.unique(sizes).tolist():
        fits = lengths <= (wanted.max_length or np.inf) - size
        fits &= lengths + max(size, 1) >= wanted.min_length
        for included in np.intersect1d(has[sizes == size], lacks[fits]):
            left = premises.supersets((sizes == size) & (has == included))[as_premise]
            right = consequences.supersets(fits & (lacks == included))[shared]
            tests += int((signs * left * right).sum())  # an overflow on the way cancels out
    return tests


def _both_sides(
    counter: ItemCounter, min_count: int, wanted: Constraints, budget: Budget
) -> tuple[_Sides, _Sides]:
    def sides(items: Array | None, *limits: int | None) -> _Sides:
        allowed = keeping(counter, both(wanted.allowed, items))
        most = min(filter(None, limits), default=None)
        return _Sides(allowed.frequent(min_count, budget, max_length=most), budget)

    longest = wanted.max_length and wanted.max_length - 1
    premises = sides(wanted.lhs, longest)
    if not wanted.limits_sides:
        return premises, premises
    return premises, sides(wanted.rhs, longest, wanted.max_consequent)
