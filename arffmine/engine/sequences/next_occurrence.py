"""PrefixSpan by look-up, for the common items of data with one item to an element.

A next-occurrence table, as in LAPIN, gives the distance from each slot to the next appearance of
each item: in <a b a>, slot 0 has a: 2 and b: 1, and slot 1 has a: 1 and b: 0. Items are counted in
planes of eight: each has a byte, its lane, of a 64-bit word, so one addition counts them all.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import ALWAYS_FITS
from arffmine.engine.sequences.growth import BATCH, NodeBatch, ResultTrie
from arffmine.model.arrays import Array, batches, indptr_of, ranges
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT

LANES = 8
LANE_HOLDS = 255
LOWEST_BITS = 0x0101_0101_0101_0101
ROW_COST = 32  # a pattern's own row of counts weighs about as much as this many of its ends
MAX_ITEMS = 128
MAX_DISTANCE = 2**16 - 1
MIN_SHARE = 0.03  # an item in fewer of the sequences is cheaper to come across than to look up


class NextOccurrences:
    """It covers the ranks below `items`, and is built when first used.

    `firsts` has a row for each rank: the slot at which it first comes in each sequence.
    """

    def __init__(self, ranks: CSR, firsts: CSR, item_of_rank: Array, result: ResultTrie) -> None:
        self._ranks, self.item_of_rank, self._min_count = ranks, item_of_rank, result.min_count
        longest = int(ranks.lengths.max())
        self._dtype = np.min_scalar_type(longest)
        common = int((firsts.lengths >= max(result.min_count, MIN_SHARE * ranks.rows)).sum())
        self.items = min(common, MAX_ITEMS) if longest <= MAX_DISTANCE else 0
        bytes_per_item = self._dtype.itemsize * len(ranks.values)
        if self.items * bytes_per_item > result.budget.block(ALWAYS_FITS):
            self.items = min(self.items, result.budget.limit // 3 // bytes_per_item)
        result.reserve(self.items * bytes_per_item)
        self._planes = -(-self.items // LANES)
        self._firsts = firsts.take(slice(self.items))
        self.slots = len(self._firsts.values)

    @cached_property
    def distances(self) -> Array:
        """A row for each slot: how far on each rank next comes in its sequence, or 0."""
        width = self.items + 1  # a spare column takes the other items
        distances = np.zeros((len(self._ranks.values), width), self._dtype)
        rows = np.zeros((self._ranks.rows, width), self._dtype)
        row_starts = np.arange(0, rows.size, width)
        for slots, next_ranks in self._backwards():
            rows = rows[: len(slots)]
            rows += (rows != 0).view(np.uint8)
            rows.ravel()[row_starts[: len(slots)] + next_ranks] = 1
            distances[slots] = rows
        return distances

    @cached_property
    def _flags(self) -> Array:
        """Which items still come, as words for each slot. Plane p is bit p of each byte."""
        ranks = np.arange(self.items)
        word, plane, lane = np.unravel_index(ranks, (-(-self._planes // 8), 8, LANES))
        flag_of = np.zeros((word[-1] + 1, self.items + 1, LANES), np.uint8)
        flag_of[word, ranks, lane] = 1 << plane
        flags = np.zeros((len(flag_of), len(self._ranks.values)), np.uint64)
        for words, word_of in zip(flags, flag_of.view(np.uint64)[:, :, 0], strict=True):
            for slots, next_ranks in self._backwards():
                words[slots] = words.take(slots + 1) | word_of.take(next_ranks)
        return flags

    def _backwards(self) -> Iterator[tuple[Array, Array]]:
        """Walk all sequences at once from their ends: a slot of each, and the rank after it."""
        lengths = self._ranks.lengths
        order = np.argsort(-lengths)
        slots = self._ranks.indptr[1:][order] - 1
        for walking in (-lengths[order]).searchsorted(-np.arange(1, lengths.max())).tolist():
            next_ranks = np.minimum(self._ranks.values.take(slots[:walking]), self.items)
            slots = slots[:walking] - 1
            yield slots, next_ranks

    @cached_property
    def _pair_counts(self) -> Array:
        return self.count_followers(self._firsts, np.full(self.items, self._planes))

    @cached_property
    def _follows(self) -> Array:
        return self._pair_counts >= self._min_count

    def count_followers(self, ends: CSR, planes: Array) -> Array:
        """For each row of slots and each rank, after how many of the slots that item comes.

        A row is counted in its first `planes` only. These descend, and no row is empty.
        """
        pieces = -(-ends.lengths // LANE_HOLDS)  # a row is summed in pieces that fit a byte
        cuts = ranges(np.zeros_like(pieces), pieces) * LANE_HOLDS + ends.indptr[:-1].repeat(pieces)
        first_cut = indptr_of(pieces)
        sums = np.zeros((len(cuts) + 1, self._planes), np.uint64)
        for plane, rows in enumerate((-planes).searchsorted(-np.arange(planes[0])).tolist()):
            slots = ends.values[: ends.indptr[rows]]
            if plane % 8 == 0:
                words = self._flags[plane // 8].take(slots)
            comes = words[: len(slots)] >> plane % 8
            comes &= LOWEST_BITS
            own = cuts[: first_cut[rows]]
            sums[1 : len(own) + 1, plane] = np.add.reduceat(comes, own)
        # Each byte widens to 32 bits, and two such counters share a word for the running sum.
        # A counter's carry into its neighbour cancels in the difference, as no count reaches 2**32.
        so_far = sums.view(np.uint8).astype(np.uint32).view(np.uint64).cumsum(axis=0)
        return np.diff(so_far.take(first_cut, axis=0), axis=0).view(np.uint32)

    def planes_needed(self, ranks: Array, siblings: Array) -> Array:
        """How many planes hold all that can extend patterns which end in these ranks.

        An item can only if it extends the pattern's parent, and its last item alone.
        """
        words = (siblings & self._follows.take(ranks, axis=0)).view(np.uint64)
        planes: Array = np.frexp((words != 0) @ (1 << np.arange(self._planes)))[1]
        return planes

    def grow(self, result: ResultTrie) -> Iterator[NodeBatch]:
        """From the empty pattern, if every frequent item is in the table."""
        steps = 2 * self.item_of_rank[: self.items]
        nodes = result.add(np.full(self.items, ROOT), steps, self._firsts.lengths)
        if len(nodes):
            singles = Ends(self, nodes, np.full(self.items, self._planes), self._firsts)
            yield from singles.children(self._pair_counts, result)

    def adopt(self, nodes: Array, ranks: Array, siblings: CSR, ends: CSR) -> Iterator["Ends"]:
        """Take over patterns, given their last ranks and those of their siblings."""
        is_sibling = np.zeros((len(nodes), self._planes * LANES), bool)
        is_sibling[siblings.row_of_each(), siblings.values] = True
        planes = self.planes_needed(ranks, is_sibling)
        for rows in _in_batches(planes, ends.lengths):
            yield Ends(self, nodes[rows], planes[rows], ends.take(rows))


class Ends(NamedTuple):
    """Patterns, each with the slot at which it first ends in every sequence that holds it."""

    table: NextOccurrences
    nodes: Array
    planes: Array
    ends: CSR

    @property
    def slots(self) -> int:
        return len(self.ends.values)

    def grow(self, result: ResultTrie) -> Iterator[NodeBatch]:
        return self.children(self.table.count_followers(self.ends, self.planes), result)

    def children(self, followers: Array, result: ResultTrie) -> Iterator[NodeBatch]:
        frequent = followers >= result.min_count
        parents, ranks = np.divmod(frequent.ravel().nonzero()[0], frequent.shape[1])
        counts = followers[parents, ranks].astype(np.intp)
        nodes = result.add(self.nodes[parents], 2 * self.table.item_of_rank[ranks], counts)
        if len(nodes) == 0:
            return
        planes = self.table.planes_needed(ranks, frequent.take(parents, axis=0))
        for rows in _in_batches(planes, counts):
            ends = CSR(indptr_of(counts[rows]), self._advance(parents[rows], ranks[rows]))
            yield Ends(self.table, nodes[rows], planes[rows], ends)

    def _advance(self, parents: Array, ranks: Array) -> Array:
        """The ends of the children that these items make of these patterns, end to end."""
        starts, lengths = self.ends.indptr[parents], self.ends.lengths[parents]
        table, parts = self.table.distances, []
        for batch in batches(indptr_of(lengths), BATCH):
            slots = self.ends.values.take(ranges(starts[batch], lengths[batch]))
            cells = slots * table.shape[1]
            cells += ranks[batch].repeat(lengths[batch])
            distances = table.take(cells)
            slots += distances
            parts.append(slots.take((distances != 0).nonzero()[0]))
        return np.concatenate(parts)


def _in_batches(planes: Array, counts: Array) -> Iterator[Array]:
    """The patterns that can grow at all, by falling number of planes."""
    order = (-planes).argsort(kind="stable")[: np.count_nonzero(planes)]
    return (order[batch] for batch in batches(indptr_of(counts[order] + ROW_COST), BATCH))
