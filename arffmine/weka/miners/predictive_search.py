"""PredictiveApriori's level-wise search. Few premises change the list, so most are only counted.

A block of premises is counted with each item that was frequent with their parents. That gives the
premises of the next size, and a bound on each one's best rule.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.budget import Budget
from arffmine.model.arrays import Array, narrowest
from arffmine.model.transactions import Transactions
from arffmine.weka.miners.counting import cross_counts, joined_counts, projected
from arffmine.weka.miners.predictive_list import Conclusion, Shortlist

BLOCK_WORDS = 1 << 18
NARROW = 16  # words; a bitmap of fewer is not worth shortening
BYTES_PER_RULE = 600


class _Premises(NamedTuple):
    """Of one size, in listing order. Items are places among those of two rows or more."""

    members: Array  # [premise, place]
    counts: Array
    live: Array  # packed bits [premise, item]: those that were frequent with the parent

    def take(self, rows: Array | slice) -> "_Premises":
        return _Premises(*(column[rows] for column in self))


class PremiseSearch:
    def __init__(
        self,
        shortlist: Shortlist,
        bitmaps: Bitmaps,
        baskets: Transactions,
        is_class: Array,
        budget: Budget,
    ) -> None:
        self._shortlist, self._budget = shortlist, budget
        self._total, self._need = baskets.total, 2  # a rule needs two rows
        self.items = np.flatnonzero(baskets.item_counts >= 2)
        self._item_counts = baskets.item_counts[self.items]
        self._bitmaps = bitmaps._replace(words=bitmaps.words[self.items])
        self._extends = ~is_class[self.items]
        self._concludes = ~self._extends | (not shortlist.car)
        self._singles = [(item,) for item in self._concludes.nonzero()[0].tolist()]

    def run(self) -> None:
        root = np.zeros((1, 0), narrowest(len(self.items)))
        level, accuracies = (
            self._children(root, self._item_counts[None]),
            self._shortlist.accuracies,
        )
        while len((level := level.take(level.counts >= self._need)).counts):
            level, bar = self._next_level(level), self._shortlist.bar
            needs = range(self._total + 1)
            self._need = bisect_left(needs, True, self._need, key=lambda a: accuracies[a, a] > bar)

    def _next_level(self, level: _Premises) -> _Premises:
        self._budget.stage = f"{len(level.counts):,} premises of size {level.members.shape[1]}"
        step = BLOCK_WORDS // max(len(self.items), self._bitmaps.width) + 1
        parts, held = [], sum(column.nbytes for column in level)
        for start in range(0, len(level.counts), step):
            listed = len(self._shortlist.rules) * BYTES_PER_RULE
            self._budget.check(held + listed, start, "done")
            block = level.take(slice(start, start + step))
            parts.append(self._children(block.members, self._offered(block)))
            held += 2 * sum(column.nbytes for column in parts[-1])  # with their copy
        return _Premises(*map(np.concatenate, zip(*parts, strict=True)))

    def _children(self, members: Array, together: Array) -> _Premises:
        frequent, last = together >= self._need, members.max(1, keepdims=True, initial=-1)
        is_later = np.arange(len(self.items), dtype=members.dtype) > last
        row, item = np.divmod(np.flatnonzero(frequent & is_later & self._extends), len(self.items))
        return _Premises(
            np.column_stack([members[row], item.astype(members.dtype)]),
            together[row, item].astype(narrowest(self._total)),
            np.packbits(frequent, axis=1)[row],
        )

    def _offered(self, block: _Premises) -> Array:
        """Offer the block's rules. Returns counts[premise, item], with 0 for those not live."""
        bitmaps = self._under_prefixes(block.members)
        rows = bitmaps.join(*block.members.T)[0].words
        live = np.unpackbits(block.live, axis=1, count=len(self.items)).view(bool)
        live[np.arange(len(rows)), block.members[:, -1]] = False
        together, cells = np.zeros(live.shape, block.counts.dtype), np.flatnonzero(live)
        premise, item = np.divmod(cells, len(self.items))
        together.ravel()[cells] = joined_counts(bitmaps, item, rows, premise)
        # A rule is offered only if one with a row less would beat the bar.
        best = together.max(axis=1, initial=self._need - 1, where=self._concludes)
        hopes = self._shortlist.accuracies.of(best - 1, block.counts) * (best > 1)
        bar = self._shortlist.bar
        for at, hope in enumerate(hopes.tolist()):
            if hope > bar:
                self._offer(block.members[at], int(block.counts[at]), bitmaps, rows[at])
                bar = self._shortlist.bar
        return together

    def _under_prefixes(self, members: Array) -> Bitmaps:
        """Premises that follow each other share few rows, so the others are left out."""
        if members.shape[1] < 3 or self._bitmaps.width < NARROW:
            return self._bitmaps
        prefixes = members[:, :-1]
        is_new = np.hstack([True, (prefixes[1:] != prefixes[:-1]).any(axis=1)])
        rows = self._bitmaps.join(*prefixes[is_new].T)[0].words
        return projected(self._bitmaps, np.bitwise_or.reduce(rows, axis=0))

    def _offer(self, members: Array, count: int, bitmaps: Bitmaps, rows: Array) -> None:
        together = cross_counts(bitmaps, rows[None])[:, 0]
        together[members] = 0
        singles = list(zip(self._singles, together[self._concludes].tolist(), strict=True))
        pairs = partial(_pairs, bitmaps, rows)
        self._shortlist.take(frozenset(members.tolist()), count, singles, pairs)


def _pairs(bitmaps: Bitmaps, rows: Array, singles: Sequence[Conclusion]) -> list[Conclusion]:
    items = [item for (item,), _ in singles]
    words = bitmaps.words[items]
    counts = cross_counts(bitmaps._replace(words=words & rows), words).tolist()
    return [((items[i], items[j]), counts[i][j]) for i, j in combinations(range(len(items)), 2)]
