"""The depth-first search below one batch of first items, a block of siblings at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.branch import BranchRecorder
from arffmine.engine.counter import Condensed
from arffmine.engine.pairs import Mates, PairTable
from arffmine.engine.projection import Projection
from arffmine.model.itemsets import ROOT
from arffmine.model.ragged import Array

BLOCK_PAIRS = 1 << 16
BLOCK_WORDS = 1 << 21
WORDS_PER_TALLY = 8  # counting one pair of a row takes as long as joining this many words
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


class Search:
    def __init__(self, goal: Goal, found: BranchRecorder, check: Callable[[int], None]) -> None:
        """`check` is told how many bytes the next step needs."""
        self._goal, self._found, self._check = goal, found, check
        self.beaten = [np.array([ROOT])]  # nodes that are not closed, or not maximal

    def first_level(self, ranks: Array, supports: Array) -> Level:
        nothing = np.zeros_like(ranks)
        return Level(nothing, self._found.add(nothing, ranks, 1, supports), ranks, supports, 1)

    def from_masks(self, firsts: Level, bitmaps: Bitmaps, first_rank: int) -> None:
        """Search on from a bitmap for each pair of a first item and a rank from `first_rank` on."""
        supports = bitmaps.counts()
        lines = (supports >= self._goal.min_count).nonzero()[0]
        head, rank = np.divmod(lines, len(supports) // len(firsts.node))
        rank += first_rank
        if not self._goal.only:
            later = rank > firsts.rank.take(head)
            lines, head, rank = lines[later], head[later], rank[later]
        level, kept = self._adopt(firsts, head, rank, supports.take(lines))
        self._descend(level, Bitmaps(bitmaps.words.take(lines[kept], axis=0), bitmaps.worth))

    def from_rows(self, firsts: Level, table: PairTable, projection: Projection) -> None:
        """Search on from the first items' rows, given as cells of `table`."""
        cells, supports = table.frequent(
            projection.rows.values, projection.entry_weights(), self._goal.min_count
        )
        level, kept = self._adopt(firsts, *table.pairs(cells), supports)
        if not self._can_grow(level):
            return
        projection = projection._replace(rows=table.select(projection.rows, cells[kept]))
        mates, width = self._mates(level), int(projection.sizes.max()) // 64 + 1
        self._check(8 * width * len(level.node))
        if not self._tallying_is_faster(projection, int(mates.number.sum()), width):
            self._descend(level, projection.bitmaps(len(level.node)))
            return
        table = PairTable(mates)
        cells, supports = table.frequent(
            table.cells_in(projection.rows), None, self._goal.min_count
        )
        head, mate = table.pairs(cells)
        triples, kept = self._adopt(level, head, level.rank.take(mate), supports)
        if self._can_grow(triples):
            self._check(8 * width * (len(level.node) + len(triples.node)))
            bitmaps = projection.bitmaps(len(level.node))
            self._descend(triples, bitmaps.joined(head[kept], mate[kept]))

    def _tallying_is_faster(self, projection: Projection, pairs: int, width: int) -> bool:
        """In sparse rows, few of the pairs that bitmaps would try ever occur."""
        if self._goal.only or projection.weights is not None:
            return False
        lengths = projection.rows.lengths
        tallies = int((lengths * (lengths - 1)).sum()) // 2
        return tallies < 1 << 25 and WORDS_PER_TALLY * tallies < pairs * (width + 8)

    def _descend(self, level: Level, bitmaps: Bitmaps) -> None:
        stack = [self._children(level, bitmaps)] if self._can_grow(level) else []
        while stack:
            if child := next(stack[-1], None):
                stack.append(self._children(*child))
            else:
                stack.pop()

    def _children(self, level: Level, bitmaps: Bitmaps) -> Iterator[tuple[Level, Bitmaps]]:
        size = min(BLOCK_PAIRS, BLOCK_WORDS // bitmaps.width)
        for head, mate in self._mates(level).blocks(size):
            supports = bitmaps.joint_counts(head, mate)
            frequent = (supports >= self._goal.min_count).nonzero()[0]
            head, mate = head.take(frequent), mate.take(frequent)
            child, kept = self._adopt(level, head, level.rank.take(mate), supports.take(frequent))
            self._check(8 * bitmaps.width * len(child.node))
            if self._can_grow(child):
                yield child, bitmaps.joined(head[kept], mate[kept])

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
        kept = (going & ~perfect).nonzero()[0]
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
