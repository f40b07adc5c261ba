"""Growth in any data: elements of any size, gaps and windows.

A pattern keeps every basket in which it can end, for under a maximum gap any of them may be the
one that leads on, and any may hold the item that joins its last element.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.sequences.growth import BATCH, Frontier, Harvest, distinct, group_by, tally
from arffmine.engine.sequences.timeline import Timeline
from arffmine.model.itemsets import ROOT
from arffmine.model.ragged import Array, Ragged, batches, offsets_of, ranges


class Reach(NamedTuple):
    """Runs of slots whose items can extend a pattern. Those of a pattern and kind ascend."""

    starts: Array
    lengths: Array
    keys: Array  # the pattern's place in its batch times the number of steps, plus 1 if they join
    ended: Array | None  # with a window: the last element that the pattern has used
    deadline: Array | None  # with a window: where the elements that an item may come from stop

    def take(self, runs: Array | slice) -> "Reach":
        return Reach(*(None if column is None else column[runs] for column in self))  # type: ignore[arg-type]


class Children(NamedTuple):
    """The frequent patterns one step longer than a batch, and where they end."""

    parents: Array
    steps: Array
    counts: Array
    ends: Ragged  # slots, ascending
    ended: Array | None  # these two lie beside ends.values
    deadline: Array | None

    def take(self, rows: Array) -> "Children":
        offsets, places = Ragged(self.ends.offsets, np.arange(len(self.ends.values))).take(rows)
        return Children(
            self.parents[rows],
            self.steps[rows],
            self.counts[rows],
            Ragged(offsets, self.ends.values[places]),
            *(None if column is None else column[places] for column in (self.ended, self.deadline)),
        )


class Occurrences(NamedTuple):
    """Patterns, with the slots that can extend them."""

    timeline: Timeline
    width: int  # the number of steps
    nodes: Array
    reach: Reach

    @classmethod
    def root(cls, timeline: Timeline, items: int) -> "Occurrences":
        zero, slots, elements = np.array([[0], [len(timeline.basket)], [timeline.baskets.rows]])
        limits = (None, None) if timeline.bought is None else (zero, elements)
        return cls(timeline, 2 * items, np.array([ROOT]), Reach(zero, slots, zero, *limits))

    def grow(self, harvest: Harvest) -> Iterator[Frontier]:
        children = self.children(harvest.min_count)
        if not (allowed := harvest.allows(self.nodes[children.parents], children.steps)).all():
            children = children.take(allowed.nonzero()[0])
        nodes = harvest.add(self.nodes[children.parents], children.steps, children.counts)
        if len(nodes):
            yield from self.batches_of(nodes, children)

    def children(self, min_count: int) -> Children:
        timeline, reach = self.timeline, self.reach
        slots = ranges(reach.starts, reach.lengths)
        keys = reach.keys.repeat(reach.lengths) + 2 * timeline.baskets.values.take(slots)
        ended = deadline = None
        if timeline.bought is not None:
            bought, deadline = timeline.bought.take(slots), reach.deadline.repeat(reach.lengths)
            ended = np.maximum(bought, reach.ended.repeat(reach.lengths))
            timely = (bought < deadline).nonzero()[0]
            slots, keys, ended, deadline = (a.take(timely) for a in (slots, keys, ended, deadline))
        # A key's appearances bound its support, so most keys fall away before the sort.
        found = tally(keys, len(self.nodes) * self.width, min_count)
        offsets, order = group_by(found.codes, len(found.keys), found.kept)
        ends = Ragged(offsets, slots.take(order))
        counts = self.holders(ends).lengths
        limits = (None if column is None else column.take(order) for column in (ended, deadline))
        children = Children(*np.divmod(found.keys, self.width), counts, ends, *limits)
        return children.take((counts >= min_count).nonzero()[0])

    def holders(self, ends: Ragged) -> Ragged:
        """The sequences in which each row of slots lies."""
        return distinct(Ragged(ends.offsets, self.timeline.sequence.take(ends.values)))

    def batches_of(self, nodes: Array, children: Children) -> Iterator["Occurrences"]:
        reach = self._reach(children)
        offsets = 2 * children.ends.offsets
        for batch in batches(offsets_of(reach.lengths).take(offsets), BATCH):
            start, stop = offsets[batch.start], offsets[batch.stop]
            runs = reach.take(start + (reach.lengths[start:stop] > 0).nonzero()[0])
            runs = runs._replace(keys=runs.keys - batch.start * self.width)
            yield self._replace(nodes=nodes[batch], reach=runs)

    def _reach(self, children: Children) -> Reach:
        """Two runs for each end: the later baskets, and the rest of its own."""
        timeline, (offsets, slots) = self.timeline, children.ends
        basket, first_slot = timeline.basket.take(slots), timeline.baskets.offsets
        ended = basket if children.ended is None else children.ended
        in_time = timeline.in_time.take(basket)
        starts, stops = first_slot.take(timeline.too_soon.take(ended)), first_slot.take(in_time)
        # A basket that two ends can reach is left to the later one, whose deadline is no sooner.
        handed_on = np.roll(starts, -1)
        handed_on[offsets[1:] - 1] = len(timeline.basket)
        later = np.maximum(np.minimum(stops, handed_on) - starts, 0)
        keys = children.ends.row_of_each() * self.width
        windowed = children.deadline is not None
        return Reach(
            _interleaved(starts, slots + 1),
            _interleaved(later, first_slot.take(basket + 1) - slots - 1),
            _interleaved(keys, keys + 1),
            ended.repeat(2) if windowed else None,
            _interleaved(in_time, children.deadline) if windowed else None,
        )


def _interleaved(even: Array, odd: Array) -> Array:
    return np.stack([even, odd], axis=1).ravel()
