"""Growth by projection, where each element is one item and time does not matter.

Only a pattern's earliest occurrence in a sequence counts then, and what it leaves is a suffix.
An item that is infrequent after a pattern is dropped from the suffixes that its children read.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.sequences.growth import BATCH, Frontier, Harvest, group_by, tally
from arffmine.engine.sequences.jumps import JumpTable
from arffmine.model.itemsets import ROOT
from arffmine.model.ragged import Array, Ragged, batches, offsets_of, ranges


class Chains(NamedTuple):
    """The data, end to end. A slot is a place in it; items go by rank, the commonest first."""

    item_of_rank: Array
    previous: Array | None  # the slot of the same item's last appearance; None if none repeats
    table: JumpTable


class Projection(NamedTuple):
    """What follows a batch of patterns, less the items that were infrequent there."""

    slots: Array
    codes: Array  # beside `slots`: the child of that batch which this item makes
    ranks: Array  # each child's last item


class Suffixes(NamedTuple):
    """Patterns, each with a suffix in every sequence where something follows it."""

    chains: Chains
    projection: Projection
    nodes: Array
    eldest: Array  # a pattern's siblings are the codes from this one on
    siblings: Array
    starts: Ragged  # a row for each pattern: where its suffixes start in the projection
    lengths: Array  # beside starts.values

    @classmethod
    def root(cls, sequences: Ragged, supports: Array, min_count: int) -> "Suffixes":
        item_of_rank = np.argsort(-supports, kind="stable")
        ranks = Ragged(sequences.offsets, item_of_rank.argsort().take(sequences.values))
        slots = np.arange(len(ranks.values))
        by_item = group_by(ranks.values, len(supports), slots).values
        previous = np.full(len(slots), -1)
        previous[by_item[1:]] = np.where(np.diff(ranks.values[by_item]), -1, by_item[:-1])
        repeats = supports[supports >= min_count].sum() < len(slots)
        table = JumpTable(ranks, previous, item_of_rank, supports, min_count)
        filled = ranks.lengths.nonzero()[0]
        return cls(
            Chains(item_of_rank, previous if repeats else None, table),
            Projection(slots, ranks.values, np.arange(len(supports))),
            nodes=np.array([ROOT]),
            eldest=np.array([0]),
            siblings=np.array([len(supports)]),
            starts=Ragged(np.array([0, len(filled)]), ranks.offsets[filled]),
            lengths=ranks.lengths[filled],
        )

    def grow(self, harvest: Harvest) -> Iterator[Frontier]:
        reads = offsets_of(self.lengths)
        places = ranges(self.starts.values, self.lengths)
        slots = self.projection.slots.take(places)
        # Each pattern has a bin for each of its siblings: no other item can extend it.
        bins = offsets_of(self.siblings)
        keys = self.projection.codes.take(places)
        keys += (bins[:-1] - self.eldest).repeat(np.diff(reads.take(self.starts.offsets)))
        is_first = self._first_appearances(slots)
        found = tally(keys, bins[-1], harvest.min_count, is_first)
        parents = bins.searchsorted(found.keys, "right") - 1
        ranks = self.projection.ranks[found.keys - bins[parents] + self.eldest[parents]]
        nodes = harvest.add(self.nodes[parents], 2 * self.chains.item_of_rank[ranks], found.counts)
        if len(nodes):
            kept = Ragged(found.kept.searchsorted(reads), found.kept)
            projection = Projection(slots.take(found.kept), found.codes, ranks)
            del places, slots, keys
            yield from self._children(nodes, parents, projection, kept, is_first)

    def _first_appearances(self, slots: Array) -> Array | slice:
        """Which of the slots that were read have an item that is new to their suffix."""
        if self.chains.previous is None:
            return slice(None)
        suffix_start = self.projection.slots.take(self.starts.values).repeat(self.lengths)
        return self.chains.previous.take(slots) < suffix_start

    def _children(
        self,
        nodes: Array,
        parents: Array,
        projection: Projection,
        kept: Ragged,
        is_first: Array | slice,
    ) -> Iterator[Frontier]:
        stops = kept.offsets[1:].repeat(kept.lengths)
        leads = stops > np.arange(1, len(stops) + 1)
        if not isinstance(is_first, slice):
            leads &= is_first.take(kept.values)
        ends = leads.nonzero()[0]
        starts = group_by(projection.codes.take(ends), len(nodes), ends + 1)
        eldest = parents.searchsorted(parents)
        siblings = parents.searchsorted(parents, "right") - eldest
        alive = starts.lengths >= self.chains.table.min_count
        # Once all that may follow a pattern is in the table, that is the faster way on.
        tabled = alive & (projection.ranks[eldest + siblings - 1] < self.chains.table.items)
        if tabled.any():
            rows = tabled.nonzero()[0]
            offsets, firsts = starts.take(rows)
            before = Ragged(offsets, projection.slots.take(firsts) - 1)
            followers = Ragged(
                offsets_of(siblings[rows]), projection.ranks[ranges(eldest[rows], siblings[rows])]
            )
            yield from self.chains.table.adopt(
                nodes[rows], projection.ranks[rows], followers, before
            )
        rows = (alive & ~tabled).nonzero()[0]
        starts = starts.take(rows)
        lengths = stops.take(starts.values) - starts.values
        work = offsets_of(lengths).take(starts.offsets)
        for batch in batches(work, BATCH):
            some = rows[batch]
            yield Suffixes(
                self.chains,
                projection,
                nodes[some],
                eldest[some],
                siblings[some],
                starts.take(batch),
                lengths[starts.offsets[batch.start] : starts.offsets[batch.stop]],
            )
