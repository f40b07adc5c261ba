"""Apriori's steps (Agrawal and Srikant 1994; Han, Kamber and Pei, section 6.2.1)."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.itemsets.levelwise import UNPRUNED, itemsets_of, join_count, joins
from arffmine.mining.steps.record import Candidate, Names, ShownSearch, Step
from arffmine.model.arrays import Array, mask_of
from arffmine.model.itemsets import Itemsets

MOST_JOINS_TRIED = 20_000_000  # past this, a step does not say how many were pruned


class Apriori:
    """A set is a row of ranks: places in `items`, which are in sorted order.

    A step that can be listed is counted here. A larger one takes its frequent sets from the engine.
    """

    def __init__(self, counter: ItemCounter, search: ShownSearch, budget: Budget) -> None:
        self._counter, self._budget = counter, budget
        self._items = np.array(search.items, np.int32)
        _, self._min_count, self._max_length, self._limit = search

    def steps(self) -> Iterator[Step]:
        singles = np.arange(len(self._items))[:, None]
        unjoined = singles, singles, np.full(len(singles), UNPRUNED)
        step, frequent = self._step(1, len(singles), iter([unjoined]))
        yield step
        while len(frequent) and step.size != self._max_length:
            step, frequent = self._step(step.size + 1, join_count(frequent), joins(frequent))
            yield step

    def _step(
        self, size: int, joined: int, blocks: Iterator[tuple[Array, Array, Array]]
    ) -> tuple[Step, Array]:
        """`blocks` are as `joins` gives them."""
        if not joined:
            return Step(size, self._min_count, 0, 0, 0, []), np.zeros((0, size), int)
        if joined > self._limit:
            tried = blocks if size > 2 else ()  # every single item of a pair is frequent
            drops = (int((lacking != UNPRUNED).sum()) for *_, lacking in tried)
            pruned = sum(drops) if joined <= MOST_JOINS_TRIED or size <= 2 else None
            frequent = self._from_the_engine(size)
            return Step(size, self._min_count, joined, pruned, len(frequent), []), frequent
        _, sets, lacking = map(np.concatenate, zip(*blocks, strict=True))
        counts = self._counter.count(itemsets_of(self._items[sets], self._counter))
        candidates = list(map(self._candidate, sets.tolist(), counts.tolist(), lacking.tolist()))
        frequent = sets[(lacking == UNPRUNED) & (counts >= self._min_count)]
        pruned = int((lacking != UNPRUNED).sum())
        return Step(size, self._min_count, joined, pruned, len(frequent), candidates), frequent

    def _candidate(self, ranks: list[int], count: int, lacking: int) -> Candidate:
        names: Names = tuple(self._counter.labels[self._items[rank]] for rank in ranks)
        if lacking == UNPRUNED:
            return Candidate(names, count)
        return Candidate(names, pruned_by=names[:lacking] + names[lacking + 1 :])

    def _from_the_engine(self, size: int) -> Array:
        found = self._mined.take(self._mined.lengths == size)
        rank_of = np.zeros(len(self._counter.labels), np.int32)
        rank_of[self._items] = np.arange(len(self._items))
        sets = np.sort(rank_of[found.members().values].reshape(-1, size), axis=1)
        return sets[np.lexsort(sets.T[::-1])]

    @cached_property
    def _mined(self) -> Itemsets:
        kept = self._counter.keep_items(mask_of(self._items, len(self._counter.labels)))
        return kept.frequent(self._min_count, self._budget, max_length=self._max_length)
