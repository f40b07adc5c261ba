"""Eclat (Zaki 2000): depth first below a batch of prefix items, many classes at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.counter import Condensed
from arffmine.engine.itemsets.projection import Projection, RowIndex
from arffmine.engine.itemsets.subtrie import SubtrieBuilder
from arffmine.engine.pairs import Extensions, PairPruning, PairTable, pairs_in
from arffmine.model.arrays import Array
from arffmine.model.itemsets import ROOT

BLOCK_PAIRS = 1 << 18
BLOCK_WORDS = 1 << 19
WORDS_PER_TALLY = 8  # counting one pair of a row takes as long as joining this many words
WORDS_PER_JOIN = 8  # what a join costs before its first word
MAX_TALLIES = 1 << 24
EARLIER = -1


class Goal(NamedTuple):
    min_count: int
    max_length: int | None
    only: Condensed | None


class Level(NamedTuple):
    """Itemsets of one size. Siblings are together, in order of their last item's rank.

    An itemset grows only by its later siblings' items. A search for closed or maximal sets also
    carries the earlier ones along, since they show that a larger set exists elsewhere.
    """

    classes: Array  # the equivalence class of each
    node: Array  # or EARLIER
    rank: Array
    support: Array
    size: int


class NodeBatch(NamedTuple):
    """A level with what it takes to count its joins."""

    level: Level
    bitmaps: Bitmaps
    rows: Array  # where each itemset is in the bitmaps
    pruning: PairPruning | None = None


class Search:
    def __init__(self, goal: Goal, found: SubtrieBuilder, check: Callable[[int], None]) -> None:
        """`check` is told how many bytes the next step needs."""
        self._goal, self._found, self._check = goal, found, check
        self._first_folded = 0  # its rank
        self.subsumed = [np.array([ROOT])]  # nodes that are not closed, or not maximal

    def first_level(self, ranks: Array, supports: Array) -> Level:
        nothing = np.zeros_like(ranks)
        return Level(nothing, self._found.add(nothing, ranks, 1, supports), ranks, supports, 1)

    def from_packed(self, prefixes: Level, bitmaps: Bitmaps, first_rank: int) -> None:
        """Search on from a bitmap for each prefix item with each rank from `first_rank` on."""
        unfolded = len(bitmaps.words) // len(prefixes.node)
        self._first_folded = first_rank + unfolded
        bitmaps, counts = bitmaps.join(np.arange(len(bitmaps.words)))
        own_rows = np.arange(len(prefixes.node)) * unfolded + prefixes.rank - first_rank
        self._unfold(prefixes, counts, own_rows)
        rows = (counts[:, 0] >= self._goal.min_count).nonzero()[0]
        prefix, rank = np.divmod(rows, unfolded)
        rank += first_rank
        if not self._goal.only:
            later = rank > prefixes.rank.take(prefix)
            rows, prefix, rank = rows[later], prefix[later], rank[later]
        level, kept = self._adopt(prefixes, prefix, rank, counts[rows, 0])
        self._unfold(level, counts, rows[kept])
        self._descend(NodeBatch(level, bitmaps, rows[kept]))

    def from_rows(self, prefixes: Level, index: RowIndex) -> None:
        """Search on from the prefix items' rows."""
        table, projection = index.project(prefixes.rank)
        cells, supports = table.frequent(
            projection.rows.values,
            projection.entry_weights(),
            self._goal.min_count,
            prefixes.support.max(),
        )
        level, kept = self._adopt(prefixes, *table.pairs(cells), supports)
        if not self._can_grow(level):
            return
        projection = projection._replace(rows=table.select(projection.rows, cells[kept]))
        extensions, width = self._extensions(level), int(projection.sizes.max()) // 64 + 1
        self._check(8 * width * len(level.node))
        if self._tallying_is_faster(projection, int(extensions.number.sum()), width):
            self._tally_triples(level, PairTable(extensions), projection)
        else:
            bitmaps = projection.bitmaps(len(level.node))
            self._descend(NodeBatch(level, bitmaps, np.arange(len(level.node))))

    def _tallying_is_faster(self, projection: Projection, pairs: int, width: int) -> bool:
        """In sparse rows, few of the pairs that bitmaps would try ever occur."""
        if self._goal.only or projection.weights is not None:
            return False
        tallies = pairs_in(projection.rows)
        return tallies < MAX_TALLIES and WORDS_PER_TALLY * tallies < pairs * (
            width + WORDS_PER_JOIN
        )

    def _tally_triples(self, pairs: Level, table: PairTable, projection: Projection) -> None:
        cells, supports = table.frequent(
            table.cells_in(projection.rows), None, self._goal.min_count, pairs.support.max()
        )
        prefix, extension = table.pairs(cells)
        triples, kept = self._adopt(pairs, prefix, pairs.rank.take(extension), supports)
        if self._can_grow(triples):
            bitmaps = projection.bitmaps(len(pairs.node))
            self._check(8 * bitmaps.width * len(triples.node))
            bitmaps, _ = bitmaps.join(prefix[kept], extension[kept])
            pruning = PairPruning.of(table, cells).take(extension[kept])
            self._descend(NodeBatch(triples, bitmaps, np.arange(len(triples.node)), pruning))

    def _descend(self, batch: NodeBatch) -> None:
        stack = [self._children(batch)] if self._can_grow(batch.level) else []
        while stack:
            if child := next(stack[-1], None):
                stack.append(self._children(child))
            else:
                stack.pop()

    def _children(self, batch: NodeBatch) -> Iterator[NodeBatch]:
        level, bitmaps, rows, pruning = batch
        # Pair pruning lets few through; earlier items make a block's children many and deep.
        words = BLOCK_WORDS * 8 if pruning else BLOCK_WORDS // 4 if self._goal.only else BLOCK_WORDS
        for prefix, extension in self._extensions(level).blocks(
            min(BLOCK_PAIRS, words // bitmaps.width)
        ):
            if pruning:
                prefix, extension = pruning.prune(prefix, extension)
            self._check(8 * bitmaps.width * len(prefix))
            joined, counts = bitmaps.join(rows.take(prefix), rows.take(extension))
            frequent = (counts[:, 0] >= self._goal.min_count).nonzero()[0]
            prefix, extension = prefix.take(frequent), extension.take(frequent)
            child, kept = self._adopt(
                level, prefix, level.rank.take(extension), counts[:, 0][frequent]
            )
            self._unfold(child, counts, frequent[kept])
            if self._can_grow(child):
                yield NodeBatch(
                    child, joined, frequent[kept], pruning and pruning.take(extension[kept])
                )

    def _unfold(self, level: Level, counts: Array, rows: Array) -> None:
        """Record the level's itemsets with each subset of the folded items that is frequent."""
        if counts.shape[1] == 1:
            return
        supports = counts.take(rows, axis=0).T.ravel()
        nodes = np.empty(len(supports), np.intp)
        nodes[: len(rows)] = level.node
        added = np.bitwise_count(np.arange(counts.shape[1])).repeat(len(rows))
        for item in range(counts.shape[1].bit_length() - 1):
            start = len(rows) << item  # the subsets whose last item is this one
            without = (supports[start : 2 * start] >= self._goal.min_count).nonzero()[0]
            size = added[start:].take(without) + np.int16(level.size)
            nodes[start:][without] = self._found.add(
                nodes.take(without), self._first_folded + item, size, supports[start:].take(without)
            )

    def _extensions(self, level: Level) -> Extensions:
        if not self._goal.only:
            return Extensions.later_siblings(level.classes)
        first, number = Extensions.whole_class(level.classes)
        return Extensions(first, number * (level.node != EARLIER))

    def _can_grow(self, level: Level) -> bool:
        if len(level.node) < 2:
            return False
        # To judge a set closed or maximal takes a look one item past the longest.
        longest = self._goal.max_length
        return longest is None or level.size < longest + bool(self._goal.only)

    def _adopt(
        self, level: Level, prefix: Array, rank: Array, supports: Array
    ) -> tuple[Level, Array | slice]:
        """Record that each `prefix` is frequent with the item `rank`.

        Returns the itemsets that the search goes on with, and their places in the arguments.
        """
        if self._goal.only:
            return self._adopt_condensed(level, prefix, rank, supports)
        kept: Array | slice = slice(None)
        if self._goal.max_length is None:  # multiplying back in would pass a length limit
            perfect = supports == level.support.take(prefix)
            if len(found := perfect.nonzero()[0]):
                self._found.add_perfect(level.node.take(prefix.take(found)), rank.take(found))
                kept = (~perfect).nonzero()[0]
        prefix, rank, supports = prefix[kept], rank[kept], supports[kept]
        node = self._found.add(level.node.take(prefix), rank, level.size + 1, supports)
        return Level(prefix, node, rank, supports, level.size + 1), kept

    def _adopt_condensed(
        self, level: Level, prefix: Array, rank: Array, supports: Array
    ) -> tuple[Level, Array]:
        perfect, own_rank = supports == level.support.take(prefix), level.rank.take(prefix)
        # Below a set with an earlier perfect extension nothing is closed, so its search ends.
        ended = np.zeros(len(level.node), bool)
        ended[prefix[perfect & (rank < own_rank)]] = True
        going = ~ended.take(prefix)
        found = (going & perfect & (rank > own_rank)).nonzero()[0]
        self._found.add_perfect(level.node.take(prefix[found]), rank[found])
        kept = (going & ~perfect & (rank != own_rank)).nonzero()[0]
        prefix, rank, supports, later = (
            prefix[kept],
            rank[kept],
            supports[kept],
            (rank > own_rank)[kept],
        )
        if self._goal.only == "maximal":
            ended[prefix] = True
        self.subsumed.append(level.node[ended])
        node = np.full(len(prefix), EARLIER)
        parent = level.node.take(prefix[later])
        node[later] = self._found.add(parent, rank[later], level.size + 1, supports[later])
        return Level(prefix, node, rank, supports, level.size + 1), kept
