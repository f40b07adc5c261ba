"""Eclat (Zaki 2000): depth first below a batch of prefix items, many classes at a time."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.budget import Budget
from arffmine.engine.itemsets.projection import Projection, RowIndex
from arffmine.engine.itemsets.subtrie import SubtrieBuilder
from arffmine.engine.pairs import Extensions, PairPruning, PairTable, pairs_in
from arffmine.model.arrays import Array

BLOCK_PAIRS = 1 << 18
BLOCK_WORDS = 1 << 19
WORDS_PER_TALLY = 8  # counting one pair of a row takes as long as joining this many words
WORDS_PER_JOIN = 8  # what a join costs before its first word
MAX_TALLIES = 1 << 23
BYTES_PER_PAIR = 112  # its counts, and its places in a level and in the arrays that make one
BYTES_PER_ENTRY = 48  # of a projection
Builder = TypeVar("Builder", bound=SubtrieBuilder)


class Goal(NamedTuple):
    min_count: int
    max_length: int | None
    prunes_perfect: bool  # perfect extensions leave the search
    folds: bool  # the commonest items are counted without joins
    budget: Budget


class TrieLevel(NamedTuple):
    """Itemsets of one size. Siblings are together, and each grows by the later ones' items."""

    classes: Array  # the equivalence class of each
    node: Array
    rank: Array
    support: Array
    size: int


class NodeBatch(NamedTuple):
    """A level with what it takes to count its joins."""

    level: TrieLevel
    bitmaps: Bitmaps
    rows: Array  # where each itemset is in the bitmaps
    pruning: PairPruning | None = None

    def take(self, entries: Array) -> "NodeBatch":
        classes, node, rank, support = (column.take(entries) for column in self.level[:4])
        level = TrieLevel(classes, node, rank, support, self.level.size)
        pruning = self.pruning and self.pruning.take(entries)
        return NodeBatch(level, self.bitmaps, self.rows.take(entries), pruning)


def _bytes_of(itemsets: int, width: int) -> int:
    return itemsets * (8 * width + BYTES_PER_PAIR)


class Search(Generic[Builder]):
    def __init__(self, goal: Goal, found: Builder, check: Callable[[Builder, int], None]) -> None:
        """`check` is told how many bytes the next step needs, beside what has been found."""
        self._goal, self.found, self._check = goal, found, check
        self._first_folded = 0  # its rank
        self._held = 0  # bytes, by the projection and the batches on the way down

    def first_level(self, ranks: Array, supports: Array) -> TrieLevel:
        nothing = np.zeros_like(ranks)
        return TrieLevel(nothing, self.found.add(nothing, ranks, 1, supports), ranks, supports, 1)

    def from_packed(self, prefixes: TrieLevel, bitmaps: Bitmaps, first_rank: int) -> None:
        """Search on from a bitmap for each prefix item with each rank from `first_rank` on."""
        unfolded = len(bitmaps.words) // len(prefixes.node)
        self._first_folded = first_rank + unfolded
        self._hold(bitmaps.words.nbytes)
        bitmaps, counts = bitmaps.join(np.arange(len(bitmaps.words)))
        own_rows = np.arange(len(prefixes.node)) * unfolded + prefixes.rank - first_rank
        self._unfold(prefixes, counts, own_rows)
        rows = (counts[:, 0] >= self._goal.min_count).nonzero()[0]
        prefix, rank = np.divmod(rows, unfolded)
        rank += first_rank
        later = rank > prefixes.rank.take(prefix)
        rows, prefix, rank = rows[later], prefix[later], rank[later]
        level, kept = self._adopt(prefixes, prefix, rank, counts[rows, 0])
        self._unfold(level, counts, rows[kept])
        self._descend(NodeBatch(level, bitmaps, rows[kept]))

    def from_rows(self, prefixes: TrieLevel, index: RowIndex) -> None:
        """Search on from the prefix items' rows."""
        self._hold(BYTES_PER_ENTRY * index.work(prefixes.rank))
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
        extensions = Extensions.later_siblings(level.classes)
        width = int(projection.sizes.max()) // 64 + 1
        self._hold(_bytes_of(len(level.node), width))
        if self._tallying_is_faster(projection, int(extensions.number.sum()), width):
            self._tally_triples(level, PairTable(extensions), projection)
        else:
            bitmaps = projection.bitmaps(len(level.node))
            self._descend(NodeBatch(level, bitmaps, np.arange(len(level.node))))

    def _tallying_is_faster(self, projection: Projection, pairs: int, width: int) -> bool:
        """In sparse rows, few of the pairs that bitmaps would try ever occur."""
        if projection.weights is not None:
            return False
        tallies = pairs_in(projection.rows)
        fits = tallies < self._goal.budget.block(MAX_TALLIES)
        return fits and WORDS_PER_TALLY * tallies < pairs * (width + WORDS_PER_JOIN)

    def _tally_triples(self, pairs: TrieLevel, table: PairTable, projection: Projection) -> None:
        self._need(table.bytes_to_count(pairs_in(projection.rows)))
        cells, supports = table.frequent(
            table.cells_in(projection.rows), None, self._goal.min_count, pairs.support.max()
        )
        prefix, extension = table.pairs(cells)
        triples, kept = self._adopt(pairs, prefix, pairs.rank.take(extension), supports)
        if self._can_grow(triples):
            bitmaps = projection.bitmaps(len(pairs.node))
            self._hold(table.size + _bytes_of(len(triples.node), bitmaps.width))
            bitmaps, _ = bitmaps.join(prefix[kept], extension[kept])
            pruning = PairPruning.of(table, cells, extension[kept])
            self._descend(NodeBatch(triples, bitmaps, np.arange(len(triples.node)), pruning))

    def _descend(self, batch: NodeBatch) -> None:
        stack = [self._children(batch)] if self._can_grow(batch.level) else []
        while stack:
            if child := next(stack[-1], None):
                stack.append(self._children(child))
            else:
                stack.pop()

    def _children(self, batch: NodeBatch) -> Iterator[NodeBatch]:
        (level, bitmaps, rows, pruning), extensions = self._plan(batch)
        words = BLOCK_WORDS * 8 if pruning else BLOCK_WORDS  # pair pruning lets few through
        block = self._goal.budget.block(min(BLOCK_PAIRS, words // bitmaps.width))
        for prefix, extension in extensions.blocks(block):
            if pruning:
                prefix, extension = pruning.prune(prefix, extension)
            self._hold(size := _bytes_of(len(prefix), bitmaps.width))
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
            self._held -= size

    def _unfold(self, level: TrieLevel, counts: Array, rows: Array) -> None:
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
            nodes[start:][without] = self.found.add(
                nodes.take(without), self._first_folded + item, size, supports[start:].take(without)
            )

    def _hold(self, size: int) -> None:
        self._held += size
        self._need(0)

    def _need(self, size: int) -> None:
        self._check(self.found, self._held + size)

    def _plan(self, batch: NodeBatch) -> tuple[NodeBatch, Extensions]:
        """The batch in the order to search it, and the pairs to join."""
        return batch, Extensions.later_siblings(batch.level.classes)

    def _can_grow(self, level: TrieLevel) -> bool:
        return len(level.node) > 1 and level.size != self._goal.max_length

    def _adopt(
        self, level: TrieLevel, prefix: Array, rank: Array, supports: Array
    ) -> tuple[TrieLevel, Array | slice]:
        """Record that each `prefix` is frequent with the item `rank`.

        Returns the itemsets that the search goes on with, and their places in the arguments.
        """
        kept: Array | slice = slice(None)
        if self._goal.prunes_perfect:
            perfect = supports == level.support.take(prefix)
            if len(found := perfect.nonzero()[0]):
                self.found.add_perfect(level.node.take(prefix.take(found)), rank.take(found))
                kept = (~perfect).nonzero()[0]
        prefix, rank, supports = prefix[kept], rank[kept], supports[kept]
        node = self.found.add(level.node.take(prefix), rank, level.size + 1, supports)
        return TrieLevel(prefix, node, rank, supports, level.size + 1), kept
