"""The depth-first search below one batch of first items, a block of siblings at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.counter import Condensed
from arffmine.engine.itemsets.branch import BranchRecorder
from arffmine.engine.itemsets.projection import Projection, RowIndex
from arffmine.engine.pairs import Mates, PairTable, Sieve, pairs_in
from arffmine.model.arrays import Array
from arffmine.model.itemsets import ROOT

BLOCK_PAIRS = 1 << 18
BLOCK_WORDS = 1 << 19
WORDS_PER_TALLY = 8  # counting one pair of a row takes as long as joining this many words
WORDS_PER_JOIN = 8  # what a join costs before its first word
MAX_TALLIES = 1 << 24
WITNESS = -1


class Goal(NamedTuple):
    min_count: int
    max_length: int | None
    only: Condensed | None


class Level(NamedTuple):
    """Itemsets of one size. Siblings are together, in order of their last item's rank.

    An itemset grows only by its later siblings' items. A search for closed or maximal sets also
    carries the earlier ones along, as witnesses that a larger set exists elsewhere.
    """

    family: Array
    node: Array  # or WITNESS
    rank: Array
    support: Array
    size: int


class Front(NamedTuple):
    """A level with what it takes to count its joins."""

    level: Level
    bitmaps: Bitmaps
    lines: Array  # where each itemset is in the bitmaps
    sieve: Sieve | None = None


class Search:
    def __init__(self, goal: Goal, found: BranchRecorder, check: Callable[[int], None]) -> None:
        """`check` is told how many bytes the next step needs."""
        self._goal, self._found, self._check = goal, found, check
        self._first_folded = 0  # its rank
        self.beaten = [np.array([ROOT])]  # nodes that are not closed, or not maximal

    def first_level(self, ranks: Array, supports: Array) -> Level:
        nothing = np.zeros_like(ranks)
        return Level(nothing, self._found.add(nothing, ranks, 1, supports), ranks, supports, 1)

    def from_masks(self, firsts: Level, bitmaps: Bitmaps, first_rank: int) -> None:
        """Search on from a bitmap for each pair of a first item and a rank from `first_rank` on."""
        unfolded = len(bitmaps.words) // len(firsts.node)
        self._first_folded = first_rank + unfolded
        bitmaps, counts = bitmaps.join(np.arange(len(bitmaps.words)))
        own_lines = np.arange(len(firsts.node)) * unfolded + firsts.rank - first_rank
        self._unfold(firsts, counts, own_lines)
        lines = (counts[:, 0] >= self._goal.min_count).nonzero()[0]
        head, rank = np.divmod(lines, unfolded)
        rank += first_rank
        if not self._goal.only:
            later = rank > firsts.rank.take(head)
            lines, head, rank = lines[later], head[later], rank[later]
        level, kept = self._adopt(firsts, head, rank, counts[lines, 0])
        self._unfold(level, counts, lines[kept])
        self._descend(Front(level, bitmaps, lines[kept]))

    def from_rows(self, firsts: Level, index: RowIndex) -> None:
        """Search on from the first items' rows."""
        table, projection = index.project(firsts.rank)
        cells, supports = table.frequent(
            projection.rows.values,
            projection.entry_weights(),
            self._goal.min_count,
            firsts.support.max(),
        )
        level, kept = self._adopt(firsts, *table.pairs(cells), supports)
        if not self._can_grow(level):
            return
        projection = projection._replace(rows=table.select(projection.rows, cells[kept]))
        mates, width = self._mates(level), int(projection.sizes.max()) // 64 + 1
        self._check(8 * width * len(level.node))
        if self._tallying_is_faster(projection, int(mates.number.sum()), width):
            self._tally_triples(level, PairTable(mates), projection)
        else:
            bitmaps = projection.bitmaps(len(level.node))
            self._descend(Front(level, bitmaps, np.arange(len(level.node))))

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
        head, mate = table.pairs(cells)
        triples, kept = self._adopt(pairs, head, pairs.rank.take(mate), supports)
        if self._can_grow(triples):
            bitmaps = projection.bitmaps(len(pairs.node))
            self._check(8 * bitmaps.width * len(triples.node))
            bitmaps, _ = bitmaps.join(head[kept], mate[kept])
            sieve = Sieve.of(table, cells).take(mate[kept])
            self._descend(Front(triples, bitmaps, np.arange(len(triples.node)), sieve))

    def _descend(self, front: Front) -> None:
        stack = [self._children(front)] if self._can_grow(front.level) else []
        while stack:
            if child := next(stack[-1], None):
                stack.append(self._children(child))
            else:
                stack.pop()

    def _children(self, front: Front) -> Iterator[Front]:
        level, bitmaps, lines, sieve = front
        # A sieve lets few pairs through; witnesses make a block's children many and deep.
        words = BLOCK_WORDS * 8 if sieve else BLOCK_WORDS // 4 if self._goal.only else BLOCK_WORDS
        for head, mate in self._mates(level).blocks(min(BLOCK_PAIRS, words // bitmaps.width)):
            if sieve:
                head, mate = sieve.sift(head, mate)
            self._check(8 * bitmaps.width * len(head))
            joined, counts = bitmaps.join(lines.take(head), lines.take(mate))
            frequent = (counts[:, 0] >= self._goal.min_count).nonzero()[0]
            head, mate = head.take(frequent), mate.take(frequent)
            child, kept = self._adopt(level, head, level.rank.take(mate), counts[:, 0][frequent])
            self._unfold(child, counts, frequent[kept])
            if self._can_grow(child):
                yield Front(child, joined, frequent[kept], sieve and sieve.take(mate[kept]))

    def _unfold(self, level: Level, counts: Array, lines: Array) -> None:
        """Record the level's itemsets with each subset of the folded items that is frequent."""
        if counts.shape[1] == 1:
            return
        supports = counts.take(lines, axis=0).T.ravel()
        nodes = np.empty(len(supports), np.intp)
        nodes[: len(lines)] = level.node
        added = np.bitwise_count(np.arange(counts.shape[1])).repeat(len(lines))
        for item in range(counts.shape[1].bit_length() - 1):
            start = len(lines) << item  # the subsets whose last item is this one
            without = (supports[start : 2 * start] >= self._goal.min_count).nonzero()[0]
            size = added[start:].take(without) + np.int16(level.size)
            nodes[start:][without] = self._found.add(
                nodes.take(without), self._first_folded + item, size, supports[start:].take(without)
            )

    def _mates(self, level: Level) -> Mates:
        if not self._goal.only:
            return Mates.later_siblings(level.family)
        first, number = Mates.whole_family(level.family)
        return Mates(first, number * (level.node != WITNESS))

    def _can_grow(self, level: Level) -> bool:
        if len(level.node) < 2:
            return False
        # To judge a set closed or maximal takes a look one item past the longest.
        longest = self._goal.max_length
        return longest is None or level.size < longest + bool(self._goal.only)

    def _adopt(
        self, level: Level, head: Array, rank: Array, supports: Array
    ) -> tuple[Level, Array | slice]:
        """Record that each `head` is frequent with the item `rank`.

        Returns the itemsets that the search goes on with, and their places in the arguments.
        """
        if self._goal.only:
            return self._adopt_condensed(level, head, rank, supports)
        kept: Array | slice = slice(None)
        if self._goal.max_length is None:  # multiplying back in would pass a length limit
            perfect = supports == level.support.take(head)
            if len(aside := perfect.nonzero()[0]):
                self._found.set_aside(level.node.take(head.take(aside)), rank.take(aside))
                kept = (~perfect).nonzero()[0]
        head, rank, supports = head[kept], rank[kept], supports[kept]
        node = self._found.add(level.node.take(head), rank, level.size + 1, supports)
        return Level(head, node, rank, supports, level.size + 1), kept

    def _adopt_condensed(
        self, level: Level, head: Array, rank: Array, supports: Array
    ) -> tuple[Level, Array]:
        perfect, own_rank = supports == level.support.take(head), level.rank.take(head)
        # Below a set with an earlier perfect extension nothing is closed, so its search ends.
        ended = np.zeros(len(level.node), bool)
        ended[head[perfect & (rank < own_rank)]] = True
        going = ~ended.take(head)
        aside = (going & perfect & (rank > own_rank)).nonzero()[0]
        self._found.set_aside(level.node.take(head[aside]), rank[aside])
        kept = (going & ~perfect & (rank != own_rank)).nonzero()[0]
        head, rank, supports, later = (
            head[kept],
            rank[kept],
            supports[kept],
            (rank > own_rank)[kept],
        )
        if self._goal.only == "maximal":
            ended[head] = True
        self.beaten.append(level.node[ended])
        node = np.full(len(head), WITNESS)
        parent = level.node.take(head[later])
        node[later] = self._found.add(parent, rank[later], level.size + 1, supports[later])
        return Level(head, node, rank, supports, level.size + 1), kept
