"""Eclat for closed sets (CHARM; Zaki and Hsiao 2002) and maximal ones (MAFIA; Burdick et al. 2001).

Both take perfect extensions as they come, order each equivalence class by support, and bundle
siblings that are in the same transactions into one item. The search for maximal sets also looks
ahead. Each rule reads only a prefix and its class, which `subsumption` relies on.
"""

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import Condensed
from arffmine.engine.itemsets.eclat import Goal, Level, NodeBatch, Search
from arffmine.engine.itemsets.miner import BYTES_PER_NODE, Miner
from arffmine.engine.itemsets.subsumption import Candidates, CandidateTrie, survivors
from arffmine.engine.keys import random_codes
from arffmine.engine.pairs import Extensions
from arffmine.model.arrays import Array, indptr_of, ranges, run_starts, stable_order
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, join_itemsets
from arffmine.model.transactions import Transactions

LONG_BASKET = 256  # below this, twin items cost less to search than to find beforehand


def condensed_itemsets(
    data: Transactions, min_count: int, budget: Budget, max_length: int | None, only: Condensed
) -> Itemsets:
    if not (data.item_counts >= min_count).any():
        return Itemsets.from_paths(
            CSR.from_lists([]), data.item_counts[:0], data.labels, data.total
        )
    # To judge a set takes a look one item past the longest.
    goal = Goal(min_count, max_length and max_length + 1, prunes_perfect=True, folds=False)
    found = _CondensedMiner(data, goal, budget, only).itemsets()
    return found.take(found.lengths <= max_length) if max_length else found


class _CondensedMiner(Miner[CandidateTrie, Candidates]):
    def __init__(self, data: Transactions, goal: Goal, budget: Budget, only: Condensed) -> None:
        twins = _twin_items(data, (data.item_counts >= goal.min_count).nonzero()[0])
        firsts = twins.values.take(twins.indptr[:-1])
        super().__init__(data, firsts, goal, budget)
        self._items_of_rank = twins.take(data.item_counts[firsts].argsort(kind="stable"))
        self._only, self._codes = only, random_codes(twins.rows)

    def itemsets(self) -> Itemsets:
        parts, found = self._parts(), []
        for part, alive in zip(parts, survivors(parts, self._only), strict=True):
            tree, node = part.trie.tree(part.node[alive], self._items_of_rank)
            self._hold(0, len(tree.size) * BYTES_PER_NODE)
            found.append(
                Itemsets(tree, node, part.support[alive], self._data.labels, self._data.total)
            )
        return join_itemsets(found)

    def _new_search(self) -> Search[CandidateTrie]:
        search = ClosedSearch if self._only == "closed" else MaximalSearch
        return search(self._goal, CandidateTrie(self._codes, self._data.total), self._check)

    def _finish(self, found: CandidateTrie) -> Candidates:
        candidates = found.candidates(self._only)
        self._hold(len(candidates.node), found.length * BYTES_PER_NODE)
        return candidates


def _twin_items(data: Transactions, items: Array) -> CSR:
    """The items in rows: together if they are in the same transactions, and those are long."""
    if data.baskets.lengths.max(initial=0) < LONG_BASKET:
        return CSR(np.arange(len(items) + 1), items)
    keys, codes = np.zeros(len(data.labels), np.uint64), random_codes(len(data))
    for rows, block in data.baskets.blocks():
        np.add.at(keys, block.values, codes[rows].repeat(block.lengths))
    items = items.take(keys.take(items).argsort())
    return CSR(np.hstack([run_starts(keys.take(items)), len(items)]), items)


class ClosedSearch(Search[CandidateTrie]):
    def _plan(self, batch: NodeBatch) -> tuple[NodeBatch, Extensions]:
        batch = self._without_twins(batch._replace(pruning=None))
        return batch, Extensions.later_siblings(batch.level.classes)

    def _without_twins(self, batch: NodeBatch) -> NodeBatch:
        """Each class by rising support, with one bundle for siblings that have equal bitmaps."""
        level, bitmaps, rows, _ = batch
        keys = level.classes * (int(level.support.max()) + 1) + level.support.astype(np.int64)
        order = stable_order(keys)
        keys = keys.take(order)
        ties = np.hstack([False, keys[1:] == keys[:-1]])
        tied = (ties | np.roll(ties, -1)).nonzero()[0]
        words = bitmaps.words.take(rows.take(order.take(tied)), 0)
        hashes = (words ^ words >> 32) @ random_codes(bitmaps.width)
        together = ((~ties[tied]).cumsum(dtype=np.uint64) << 32 | hashes >> 32).argsort()
        order[tied], words = order.take(tied.take(together)), words.take(together, 0)
        ties[tied[1:]] &= ~(words[1:] != words[:-1]).any(axis=1)
        firsts = (~ties).nonzero()[0]
        merged = batch.take(order.take(firsts))
        lengths = np.diff(firsts, append=len(order))
        if len(twins := (lengths > 1).nonzero()[0]):
            runs = CSR(indptr_of(lengths[twins]), order[ranges(firsts[twins], lengths[twins])])
            merged.level.rank[twins] = self._bundle(level, runs, merged.level.support[twins])
        return merged

    def _bundle(self, level: Level, runs: CSR, supports: Array) -> Array:
        return self.found.merge(runs._replace(values=level.node.take(runs.values)), supports)


class MaximalSearch(ClosedSearch):
    def _plan(self, batch: NodeBatch) -> tuple[NodeBatch, Extensions]:
        """Look ahead: if the last few of a class are frequent together, that is all they give."""
        batch, extensions = super()._plan(batch)
        stops = np.hstack([run_starts(batch.level.classes)[1:], len(batch.rows)])
        lengths, supports = self._frequent_tails(batch, stops)
        if len(some := (lengths > 1).nonzero()[0]):
            members = ranges(stops[some] - lengths[some], lengths[some])
            self._bundle(batch.level, CSR(indptr_of(lengths[some]), members), supports[some])
            extensions.number[members] = 0
        return batch, extensions

    def _frequent_tails(self, batch: NodeBatch, stops: Array) -> tuple[Array, Array]:
        """For each class, how many of its last members are frequent together, and their support."""
        bitmaps, sizes = batch.bitmaps, np.diff(stops, prepend=0)
        lengths, supports = np.ones_like(stops), np.zeros_like(stops)
        going, length = (sizes > 1).nonzero()[0], 1
        words = bitmaps.words.take(batch.rows.take(stops.take(going) - 1), 0)
        while len(going):
            length += 1
            words &= bitmaps.words.take(batch.rows.take(stops.take(going) - length), 0)
            counts = bitmaps.supports(words)
            frequent = (counts >= self._goal.min_count).nonzero()[0]
            going = going.take(frequent)
            lengths[going], supports[going] = length, counts.take(frequent)
            longer = (sizes.take(going) > length).nonzero()[0]
            going, words = going.take(longer), words.take(frequent.take(longer), 0)
        return lengths, supports
