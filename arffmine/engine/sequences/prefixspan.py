"""PrefixSpan for any data: elements of any size, gaps and windows.

A pattern keeps every basket in which it can end, for under a maximum gap any of them may be the
one that leads on, and any may hold the item that joins its last element.

With a window, each such end also has two `limits`: the latest element that it has taken an item
from, and where the elements that it may take one from stop. Without one, `limits` has no rows.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.sequences.growth import (
    NodeBatch,
    ResultTrie,
    group_by,
    longest_first,
    tally,
)
from arffmine.engine.sequences.timeline import Timeline
from arffmine.model.arrays import Array, indptr_of, ranges
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT

LATEST, DEADLINE = 0, 1


class Children(NamedTuple):
    """Patterns one step longer than those of a batch, and where they end."""

    parents: Array  # places in that batch
    steps: Array
    counts: Array
    ends: CSR  # slots, ascending
    limits: Array

    def keep(self, wanted: Array) -> "Children":
        if wanted.all():
            return self
        is_kept = wanted.repeat(self.ends.lengths)
        ends = CSR(indptr_of(self.ends.lengths[wanted]), self.ends.values[is_kept])
        parents, steps, counts = self.parents[wanted], self.steps[wanted], self.counts[wanted]
        return Children(parents, steps, counts, ends, self.limits.compress(is_kept, axis=1))


class Occurrences(NamedTuple):
    """Patterns, with the runs of slots whose items can extend them."""

    timeline: Timeline
    width: int  # the number of different steps
    nodes: Array
    starts: Array
    lengths: Array
    keys: Array  # for each run: its pattern's place times `width`, plus 1 for i-extensions
    limits: Array

    @classmethod
    def root(cls, timeline: Timeline, items: int) -> "Occurrences":
        zero, everything = np.array([0]), np.array([len(timeline.basket)])
        limits = np.array([[0], [timeline.baskets.rows]])[: 0 if timeline.bought is None else 2]
        return cls(timeline, 2 * items, np.array([ROOT]), zero, everything, zero, limits)

    @property
    def slots(self) -> int:
        return int(self.lengths.sum())

    def grow(self, result: ResultTrie) -> Iterator[NodeBatch]:
        children = self.children(result.min_count)
        children = children.keep(result.allows(self.nodes[children.parents], children.steps))
        nodes = result.add(self.nodes[children.parents], children.steps, children.counts)
        if len(nodes):
            yield from self.in_batches(nodes, children)

    def children(self, min_count: int) -> Children:
        slots = ranges(self.starts, self.lengths)
        keys = self.keys.repeat(self.lengths) + 2 * self.timeline.baskets.values.take(slots)
        limits = np.empty((0, len(slots)), np.intp)
        if self.timeline.bought is not None:
            bought, limits = self.timeline.bought.take(slots), self.limits.repeat(self.lengths, 1)
            limits[LATEST] = np.maximum(limits[LATEST], bought)
            timely = (bought < limits[DEADLINE]).nonzero()[0]
            slots, keys, limits = slots.take(timely), keys.take(timely), limits.take(timely, 1)
        # A key's appearances bound its support, so most keys fall away before the sort.
        found = tally(keys, len(self.nodes) * self.width, min_count)
        indptr, order = group_by(found.codes, len(found.keys), found.kept)
        ends = CSR(indptr, slots.take(order))
        counts = self.holders(ends).lengths
        parents, steps = np.divmod(found.keys, self.width)
        children = Children(parents, steps, counts, ends, limits.take(order, 1))
        return children.keep(counts >= min_count)

    def holders(self, ends: CSR) -> CSR:
        """The sequences in which each row of slots lies."""
        return CSR(ends.indptr, self.timeline.sequence.take(ends.values)).distinct()

    def in_batches(self, nodes: Array, children: Children) -> Iterator["Occurrences"]:
        starts, lengths, limits = self._runs(children)
        runs_of = CSR(2 * children.ends.indptr, np.arange(len(starts))).keep(lengths > 0)
        work = np.diff(indptr_of(lengths).take(2 * children.ends.indptr))
        for rows in longest_first(np.arange(len(nodes)), work, children.counts):
            own = runs_of.take(rows)
            yield self._replace(
                nodes=nodes[rows],
                starts=starts.take(own.values),
                lengths=lengths.take(own.values),
                keys=own.row_of_each() * self.width + (own.values & 1),
                limits=limits.take(own.values, 1),
            )

    def _runs(self, children: Children) -> tuple[Array, Array, Array]:
        """Two runs for each end: later baskets (s-extensions), and its own (i-extensions)."""
        timeline, (indptr, slots) = self.timeline, children.ends
        first_slot, basket = timeline.baskets.indptr, timeline.basket.take(slots)
        latest, in_time = basket, timeline.in_time.take(basket)
        limits = np.empty((0, 2 * len(slots)), np.intp)
        if timeline.bought is not None:
            latest, limits = children.limits[LATEST], children.limits.repeat(2, 1)
            limits[DEADLINE, ::2] = in_time
        opens = first_slot.take(timeline.too_soon.take(latest))
        # A basket that two ends can reach is left to the later one, whose deadline is no sooner.
        handed_on = np.roll(opens, -1)
        handed_on[indptr[1:] - 1] = len(timeline.basket)
        starts = _interleaved(opens, slots + 1)
        stops = _interleaved(
            np.minimum(first_slot.take(in_time), handed_on), first_slot.take(basket + 1)
        )
        return starts, np.maximum(stops - starts, 0), limits


def _interleaved(even: Array, odd: Array) -> Array:
    return np.stack([even, odd], axis=1).ravel()
