"""Growth by look-up, for the common items of data that suits `chains`.

A table gives the distance from each slot to the next appearance of each item. It is cut into
planes of eight items, so that one 64-bit addition counts eight of them.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from arffmine.engine.sequences.growth import BATCH, Frontier, Harvest, group_by
from arffmine.model.ragged import Array, Ragged, batches, offsets_of, ranges

LANES = 8
LANE_HOLDS = 255
MAX_ITEMS = 128
MAX_BYTES = 64 << 20
MIN_SHARE = 0.03  # an item in fewer of the sequences is cheaper to come across than to look up


class JumpTable:
    """It covers the ranks below `items`, and is built when first used."""

    def __init__(
        self, ranks: Ragged, previous: Array, item_of_rank: Array, supports: Array, min_count: int
    ) -> None:
        self._ranks, self._previous = ranks, previous
        self.item_of_rank, self.min_count = item_of_rank, min_count
        self._dtype = np.min_scalar_type(ranks.lengths.max(initial=0))
        common = int((supports >= max(min_count, MIN_SHARE * ranks.rows)).sum())
        room = MAX_BYTES // (self._dtype.itemsize * max(len(ranks.values), 1)) // LANES * LANES
        self.items = min(common, room, MAX_ITEMS)
        self.planes = -(-self.items // LANES)

    @cached_property
    def jumps(self) -> Array:
        """Indexed by plane, slot and lane; 0 if the item does not come again in the sequence."""
        jumps = np.zeros((self.planes, len(self._previous), LANES), self._dtype)
        targets = (self._ranks.values < self.items).nonzero()[0]
        # An appearance is the next one for each slot back to the one before it.
        since = np.maximum(self._previous, self._sequence_starts).take(targets)
        spans = targets - since
        cells = self.cells(self._ranks.values.take(targets)) + targets * LANES
        for batch in batches(offsets_of(spans), BATCH):
            distances = ranges(np.ones_like(spans[batch]), spans[batch])
            jumps.ravel()[cells[batch].repeat(spans[batch]) - distances * LANES] = distances
        return jumps

    @cached_property
    def follows(self) -> Array:
        """Whether the pair of two ranks is frequent. If not, no pattern ends in it."""
        ranks = self._ranks.values
        firsts = ((self._previous < self._sequence_starts) & (ranks < self.items)).nonzero()[0]
        ends = group_by(ranks.take(firsts), self.items, firsts)
        return self.count_followers(ends, np.full(self.items, self.planes)) >= self.min_count

    @property
    def _sequence_starts(self) -> Array:
        return self._ranks.offsets[:-1].repeat(self._ranks.lengths)

    def cells(self, ranks: Array) -> Array:
        """Where each item's jump from slot 0 lies in the flattened table."""
        cells: Array = ranks // LANES * (len(self._previous) * LANES) + ranks % LANES
        return cells

    def count_followers(self, ends: Ragged, planes: Array) -> Array:
        """For each row of slots and each rank, after how many of the slots that item comes.

        A row is counted in its first `planes` only. These descend, and no row is empty.
        """
        pieces = -(-ends.lengths // LANE_HOLDS)  # rows are summed in pieces that fit a byte
        cuts = ranges(np.zeros_like(pieces), pieces) * LANE_HOLDS + ends.offsets[:-1].repeat(pieces)
        first_cut = offsets_of(pieces)
        counts = np.zeros((ends.rows, self.planes, LANES), np.int32)
        needing = (-planes).searchsorted(-np.arange(planes[0]))
        for plane, rows in enumerate(needing.tolist()):
            comes = self.jumps[plane].take(ends.values[: ends.offsets[rows]], axis=0) != 0
            sums = np.add.reduceat(comes.view(np.uint64).ravel(), cuts[: first_cut[rows]])
            lanes = sums.view(np.uint8).reshape(-1, LANES)
            counts[:rows, plane] = np.add.reduceat(lanes, first_cut[:rows], dtype=np.int32)
        return counts.reshape(ends.rows, -1)

    def planes_needed(self, ranks: Array, may_follow: Array) -> Array:
        """How many planes hold all that can extend patterns which end in these ranks."""
        words = (may_follow & self.follows.take(ranks, axis=0)).view(np.uint64)
        needed: Array = ((words != 0) * np.arange(1, self.planes + 1)).max(axis=1)
        return needed

    def adopt(
        self, nodes: Array, ranks: Array, followers: Ragged, ends: Ragged
    ) -> Iterator[Frontier]:
        may_follow = np.zeros((len(nodes), self.planes * LANES), bool)
        may_follow[followers.row_of_each(), followers.values] = True
        planes = self.planes_needed(ranks, may_follow)
        order = _widest_first(planes)
        for batch in batches(offsets_of(ends.lengths[order]), BATCH):
            rows = order[batch]
            yield Ends(self, nodes[rows], planes[rows], ends.take(rows))


class Ends(NamedTuple):
    """Patterns, each with the slot at which it first ends in every sequence that holds it."""

    table: JumpTable
    nodes: Array
    planes: Array
    ends: Ragged

    def grow(self, harvest: Harvest) -> Iterator[Frontier]:
        counts = self.table.count_followers(self.ends, self.planes)
        frequent = counts >= harvest.min_count
        parents, ranks = np.divmod(frequent.ravel().nonzero()[0], frequent.shape[1])
        counts = counts[parents, ranks]
        nodes = harvest.add(self.nodes[parents], 2 * self.table.item_of_rank[ranks], counts)
        if len(nodes) == 0:
            return
        planes = self.table.planes_needed(ranks, frequent.take(parents, axis=0))
        order = _widest_first(planes)
        for batch in batches(offsets_of(counts[order]), BATCH):
            rows = order[batch]
            ends = Ragged(offsets_of(counts[rows]), self._advance(parents[rows], ranks[rows]))
            yield Ends(self.table, nodes[rows], planes[rows], ends)

    def _advance(self, parents: Array, ranks: Array) -> Array:
        """The ends of the children that these items make of these patterns, end to end."""
        starts, lengths = self.ends.offsets[parents], self.ends.lengths[parents]
        cells, parts = self.table.cells(ranks), []
        for batch in batches(offsets_of(lengths), BATCH):
            slots = self.ends.values.take(ranges(starts[batch], lengths[batch]))
            jumps = self.table.jumps.take(slots * LANES + cells[batch].repeat(lengths[batch]))
            held = (jumps != 0).nonzero()[0]
            parts.append(slots.take(held) + jumps.take(held))
        return np.concatenate(parts)


def _widest_first(planes: Array) -> Array:
    """The patterns that can grow at all, by falling number of planes."""
    return (-planes).argsort(kind="stable")[: np.count_nonzero(planes)]
