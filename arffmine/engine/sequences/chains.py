"""Growth by projection, where each element is one item and time does not matter.

Only a pattern's earliest occurrence in a sequence counts then, and what it leaves is a suffix.
An item that is infrequent after a pattern is dropped from the suffixes that its children read.
A slot is a place in the data, laid end to end. Items go by rank, the commonest first.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.growth import Frontier, Harvest, group_by, longest_first, tally
from arffmine.engine.sequences.jumps import JumpTable
from arffmine.model.arrays import Array, indptr_of, ranges, spread
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT


def chains_root(sequences: CSR, supports: Array, min_count: int, budget: Budget) -> Frontier:
    """The empty pattern, over sequences that have only frequent items."""
    item_of_rank = np.argsort(-supports, kind="stable")
    items = int((supports >= min_count).sum())
    ranks = CSR(sequences.indptr, item_of_rank.argsort().take(sequences.values))
    slots = np.arange(len(ranks.values))
    appearances = group_by(ranks.values, items, slots)
    before = np.roll(appearances.values, 1)
    before[appearances.indptr[:-1]] = -1
    is_first = before < ranks.indptr[:-1].repeat(ranks.lengths).take(appearances.values)
    table = JumpTable(ranks, appearances.keep(is_first), item_of_rank, min_count, budget)
    if table.items == items:
        return table
    previous = np.empty_like(before)
    previous[appearances.values] = before
    filled = ranks.lengths.nonzero()[0]
    return Suffixes(
        table,
        None if is_first.all() else previous,
        PseudoProjection(slots, ranks.values, np.arange(items)),
        nodes=np.array([ROOT]),
        eldest=np.array([0]),
        siblings=np.array([items]),
        starts=CSR(np.array([0, len(filled)]), ranks.indptr[filled]),
        lengths=ranks.lengths[filled],
    )


class PseudoProjection(NamedTuple):
    """What follows a batch of patterns, less the items that were infrequent there."""

    slots: Array
    codes: Array  # beside `slots`: the child of that batch which this item makes
    ranks: Array  # each child's last item


class Suffixes(NamedTuple):
    """Patterns, each with a suffix in every sequence where something follows it."""

    table: JumpTable
    previous: Array | None  # for each slot, the last one with its item; None if no item repeats
    projection: PseudoProjection
    nodes: Array
    eldest: Array  # a pattern's siblings are the codes from this one on
    siblings: Array
    starts: CSR  # a row for each pattern: where its suffixes start in the projection
    lengths: Array  # beside starts.values

    @property
    def slots(self) -> int:
        return int(self.lengths.sum())

    def grow(self, harvest: Harvest) -> Iterator[Frontier]:
        parents, counts, projection, suffixes = self._project(harvest.min_count)
        steps = 2 * self.table.item_of_rank[projection.ranks]
        nodes = harvest.add(self.nodes[parents], steps, counts)
        if len(nodes):
            yield from self._children(nodes, parents, projection, suffixes, harvest.min_count)

    def _project(self, min_count: int) -> tuple[Array, Array, PseudoProjection, CSR]:
        """The frequent children's parents and counts, and the suffixes with only their items.

        The rows of the last are those suffixes. Its values say whether an item is new to its row.
        """
        read = indptr_of(self.lengths)
        places = spread(self.starts.values - read[:-1], read, step=1)
        slots = self.projection.slots.take(places)
        is_new = np.ones(len(slots), bool)
        if self.previous is not None:
            first_slots = self.projection.slots.take(self.starts.values)
            is_new = self.previous.take(slots) < spread(first_slots, read)
        # Each pattern has a bin for each of its siblings: no other item can extend it.
        bins = indptr_of(self.siblings)
        keys = self.projection.codes.take(places)
        keys += (bins[:-1] - self.eldest).repeat(np.diff(read.take(self.starts.indptr)))
        found = tally(keys, bins[-1], min_count, None if self.previous is None else is_new)
        parents = bins.searchsorted(found.keys, "right") - 1
        ranks = self.projection.ranks[found.keys - bins[parents] + self.eldest[parents]]
        suffixes = CSR(indptr_of(found.is_kept).take(read), is_new.take(found.kept))
        return (
            parents,
            found.counts,
            PseudoProjection(slots.take(found.kept), found.codes, ranks),
            suffixes,
        )

    def _children(
        self,
        nodes: Array,
        parents: Array,
        projection: PseudoProjection,
        suffixes: CSR,
        min_count: int,
    ) -> Iterator[Frontier]:
        left = suffixes.after_each()
        ends = (suffixes.values & (left > 0)).nonzero()[0]
        starts = group_by(projection.codes.take(ends), len(nodes), ends + 1)
        broods = np.bincount(parents)
        eldest, siblings = indptr_of(broods)[parents], broods[parents]
        can_grow = starts.lengths >= min_count
        # Once all that may follow a pattern is in the table, that is the faster way on.
        is_tabled = projection.ranks[eldest + siblings - 1] < self.table.items
        if len(rows := (can_grow & is_tabled).nonzero()[0]):
            indptr, firsts = starts.take(rows)
            others = projection.ranks[ranges(eldest[rows], siblings[rows])]
            yield from self.table.adopt(
                nodes[rows],
                projection.ranks[rows],
                CSR(indptr_of(siblings[rows]), others),
                CSR(indptr, projection.slots.take(firsts) - 1),
            )
        work = np.diff(indptr_of(left.take(starts.values - 1)).take(starts.indptr))
        for some in longest_first((can_grow & ~is_tabled).nonzero()[0], work, starts.lengths):
            own = starts.take(some)
            yield self._replace(
                projection=projection,
                nodes=nodes[some],
                eldest=eldest[some],
                siblings=siblings[some],
                starts=own,
                lengths=left.take(own.values - 1),
            )
