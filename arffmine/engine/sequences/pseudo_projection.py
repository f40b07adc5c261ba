"""PrefixSpan by pseudo-projection, where each element is one item and time does not matter.

Only a pattern's earliest occurrence in a sequence counts then, and what it leaves is a suffix.
An item that is infrequent after a pattern is dropped from the suffixes that its children read.
Five kinds of index meet here:

    slot   a position in the data, laid end to end
    rank   an item, by falling support
    place  a position in a `PseudoProjection`, which lists some of the slots
    code   a pattern of a batch; the codes of an equivalence class are consecutive
    key    a pair of a pattern and one of its siblings: a candidate, and its bin in the tally

In <a b c> <a c> at a count of 2, <a> has suffixes from slots 1 and 4. Only c is frequent in them,
so the projection that <a c> reads has just the slots [2, 4], both with code 0.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.sequences.growth import NodeBatch, ResultTrie, group_by, longest_first, tally
from arffmine.engine.sequences.next_occurrence import NextOccurrences
from arffmine.model.arrays import Array, indptr_of, ranges, spread
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT


def single_item_root(sequences: CSR, supports: Array, result: ResultTrie) -> NodeBatch:
    """The empty pattern, over sequences that have only frequent items."""
    item_of_rank = np.argsort(-supports, kind="stable")
    items = int((supports >= result.min_count).sum())
    ranks = CSR(sequences.indptr, item_of_rank.argsort().take(sequences.values))
    slots = np.arange(len(ranks.values))
    appearances = group_by(ranks.values, items, slots)
    before = np.roll(appearances.values, 1)
    before[appearances.indptr[:-1]] = -1
    is_first = before < ranks.indptr[:-1].repeat(ranks.lengths).take(appearances.values)
    table = NextOccurrences(ranks, appearances.keep(is_first), item_of_rank, result)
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
        class_start=np.array([0]),
        class_size=np.array([items]),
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

    table: NextOccurrences
    previous: Array | None  # for each slot, the last one with its item; None if no item repeats
    projection: PseudoProjection
    nodes: Array
    class_start: Array  # a pattern's equivalence class is the codes from this one on
    class_size: Array
    starts: CSR  # a row for each pattern: where its suffixes start in the projection
    lengths: Array  # beside starts.values

    @property
    def slots(self) -> int:
        return int(self.lengths.sum())

    def grow(self, result: ResultTrie) -> Iterator[NodeBatch]:
        parents, counts, projection, suffixes = self._project(result.min_count)
        steps = 2 * self.table.item_of_rank[projection.ranks]
        nodes = result.add(self.nodes[parents], steps, counts)
        if len(nodes):
            yield from self._children(nodes, parents, projection, suffixes, result.min_count)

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
        bins = indptr_of(self.class_size)
        keys = self.projection.codes.take(places)
        keys += (bins[:-1] - self.class_start).repeat(np.diff(read.take(self.starts.indptr)))
        found = tally(keys, bins[-1], min_count, None if self.previous is None else is_new)
        parents = bins.searchsorted(found.keys, "right") - 1
        ranks = self.projection.ranks[found.keys - bins[parents] + self.class_start[parents]]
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
    ) -> Iterator[NodeBatch]:
        left = suffixes.after_each()
        ends = (suffixes.values & (left > 0)).nonzero()[0]
        starts = group_by(projection.codes.take(ends), len(nodes), ends + 1)
        class_sizes = np.bincount(parents)
        class_start, class_size = indptr_of(class_sizes)[parents], class_sizes[parents]
        can_grow = starts.lengths >= min_count
        # Once all that may follow a pattern is in the table, that is the faster way on.
        is_tabled = projection.ranks[class_start + class_size - 1] < self.table.items
        if len(rows := (can_grow & is_tabled).nonzero()[0]):
            indptr, firsts = starts.take(rows)
            others = projection.ranks[ranges(class_start[rows], class_size[rows])]
            yield from self.table.adopt(
                nodes[rows],
                projection.ranks[rows],
                CSR(indptr_of(class_size[rows]), others),
                CSR(indptr, projection.slots.take(firsts) - 1),
            )
        work = np.diff(indptr_of(left.take(starts.values - 1)).take(starts.indptr))
        for some in longest_first((can_grow & ~is_tabled).nonzero()[0], work, starts.lengths):
            own = starts.take(some)
            yield self._replace(
                projection=projection,
                nodes=nodes[some],
                class_start=class_start[some],
                class_size=class_size[some],
                starts=own,
                lengths=left.take(own.values - 1),
            )
