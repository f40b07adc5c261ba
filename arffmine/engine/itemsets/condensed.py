"""Eclat for closed sets (CHARM; Zaki and Hsiao 2002) and maximal ones (MAFIA; Burdick et al. 2001).

Both take perfect extensions as they come, order each equivalence class by support, and bundle
siblings that are in the same transactions into one item. The search for maximal sets also looks
ahead. Each rule reads only a prefix and its class, which `subsumption` relies on.
"""

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import Condensed
from arffmine.engine.itemsets.eclat import Goal, NodeBatch, Search
from arffmine.engine.itemsets.frequent import BYTES_PER_ITEMSET, frequent_itemsets
from arffmine.engine.itemsets.miner import Miner
from arffmine.engine.itemsets.subsumption import CandidateNodes, CandidateTrie, survivors
from arffmine.engine.keys import random_codes
from arffmine.engine.pairs import Extensions
from arffmine.model.arrays import Array, narrowest, ranges, run_starts, stable_order
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, join_itemsets
from arffmine.model.transactions import Transactions

BYTES_PER_TREE_NODE = 24  # once it is made, with its copy in the whole tree
SUPPORT_BITS = 16  # the order only saves time, so it may be rough
WORD_CODES = random_codes(256)
LONG_BASKET = 256  # below this, twin items cost less to search than to find beforehand


def condensed_itemsets(
    data: Transactions, min_count: int, budget: Budget, max_length: int | None, only: Condensed
) -> Itemsets:
    if not (data.item_counts >= min_count).any():
        return frequent_itemsets(data, min_count, budget, max_length)
    deepest = max_length and max_length + 1  # to judge a set takes a look one item past it
    goal = Goal(min_count, deepest, prunes_perfect=True, folds=False, budget=budget)
    found = _CondensedMiner(data, goal, only).itemsets()
    return found.take(found.lengths <= max_length) if max_length else found


class _CondensedMiner(Miner[CandidateTrie, CandidateNodes]):
    def __init__(self, data: Transactions, goal: Goal, only: Condensed) -> None:
        items = (data.item_counts >= goal.min_count).nonzero()[0]
        twins = _twin_items(data, items.astype(narrowest(len(data.labels))))
        firsts = twins.values.take(twins.indptr[:-1])
        super().__init__(data, firsts, goal)
        self._items_of_rank = twins.take(data.item_counts[firsts].argsort(kind="stable"))
        self._only, self._codes = only, random_codes(twins.rows)

    def itemsets(self) -> Itemsets:
        data, parts, found = self._data, self._parts(), []
        for part, alive in zip(parts, survivors(parts), strict=True):
            tree, node = part.trie.tree(part.node[alive], self._items_of_rank, self._hold_tree)
            found.append(Itemsets(tree, node, part.support[alive], data.labels, data.total))
        return join_itemsets(found)

    def _hold_tree(self, nodes: int) -> None:
        """Making a tree takes more memory than keeping it."""
        self._hold(0, nodes * BYTES_PER_ITEMSET)
        self._hold(0, nodes * (BYTES_PER_TREE_NODE - BYTES_PER_ITEMSET))

    def _new_search(self) -> Search[CandidateTrie]:
        search = ClosedSearch if self._only == "closed" else MaximalSearch
        return search(self._goal, CandidateTrie(self._codes, self._data.total), self._check)

    def _finish(self, found: CandidateTrie) -> CandidateNodes:
        candidates = found.candidates(self._only)
        self._hold(len(candidates.node), found.nbytes + len(candidates.node) * BYTES_PER_ITEMSET)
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
        """Each class by rising support, with one bundle for siblings that have equal bitmaps."""
        level = batch.level
        spare_bits = max(int(level.support.max()).bit_length() - SUPPORT_BITS, 0)
        keys = level.classes << SUPPORT_BITS | level.support.astype(np.int64) >> spare_bits
        order = stable_order(keys)
        twins, lengths = _twins(batch, keys.take(order), order)
        firsts = twins.take(lengths.cumsum() - lengths)
        if len(twins):
            nodes, supports = level.node.take(order.take(twins)), level.support.take(order[firsts])
            level.rank[order.take(firsts)] = self.found.merge(nodes, lengths, supports)
            stays = np.ones(len(order), bool)
            stays[twins], stays[firsts] = False, True
            order = order.compress(stays)
        batch = batch.take(order)
        return batch, Extensions.later_siblings(batch.level.classes)


def _twins(batch: NodeBatch, keys: Array, order: Array) -> tuple[Array, Array]:
    """Runs of places in `order` with equal `keys` and bitmaps, end to end, and their lengths.

    Entries with equal keys are first reordered, in place, by a hash of their bitmaps.
    """
    tied, lengths = _long_runs(keys[1:] == keys[:-1])
    if not len(tied):
        return tied, lengths
    words = batch.bitmaps.words.take(batch.rows.take(order.take(tied)), 0)
    runs = np.arange(len(lengths), dtype=np.uint64).repeat(lengths)
    hashes = words @ np.resize(WORD_CODES, words.shape[1])
    hashes = runs << 32 | hashes >> 32
    together = hashes.argsort()
    order[tied], hashes = order.take(tied.take(together)), hashes.take(together)
    same = hashes[1:] == hashes[:-1]
    likely = same.nonzero()[0]
    differing = words.take(together.take(likely), 0) != words.take(together.take(likely + 1), 0)
    same[likely.take(differing.ravel().nonzero()[0] // words.shape[1])] = False
    twins, lengths = _long_runs(same)
    return tied.take(twins), lengths


def _long_runs(like_next: Array) -> tuple[Array, Array]:
    """[True, False, False, True, True] gives the places [0, 1, 3, 4, 5] and the lengths [2, 3]."""
    padded = np.zeros(len(like_next) + 2, bool)
    padded[1:-1] = like_next
    edges = (padded[1:] != padded[:-1]).nonzero()[0]
    return (padded[1:] | padded[:-1]).nonzero()[0], edges[1::2] - edges[::2] + 1


class MaximalSearch(ClosedSearch):
    def _plan(self, batch: NodeBatch) -> tuple[NodeBatch, Extensions]:
        """Look ahead: if the last few of a class are frequent together, that is all they give."""
        batch, extensions = super()._plan(batch)
        stops = (extensions.number == 0).nonzero()[0] + 1
        lengths, supports = self._frequent_tails(batch, stops)
        if len(some := (lengths > 1).nonzero()[0]):
            members = ranges(stops[some] - lengths[some], lengths[some])
            self.found.merge(batch.level.node.take(members), lengths[some], supports[some])
            extensions.number[members] = 0
        return batch, extensions

    def _frequent_tails(self, batch: NodeBatch, stops: Array) -> tuple[Array, Array]:
        """For each class, how many of its last members are frequent together, and their support."""
        bitmaps, sizes = batch.bitmaps, stops.copy()
        sizes[1:] -= stops[:-1]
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
