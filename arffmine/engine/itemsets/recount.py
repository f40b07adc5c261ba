"""Counting given itemsets."""

import numpy as np

from arffmine.engine.bitmaps import CACHED_WORDS, Bitmaps
from arffmine.engine.budget import Budget
from arffmine.engine.itemsets.packed import PACKED_ITEMS, PackedTransactions
from arffmine.engine.itemsets.projection import RowIndex, ranked_rows
from arffmine.model.arrays import Array, run_starts, stable_order
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.model.transactions import Transactions

WORDS_PER_ENTRY = 40  # projecting one entry of a row takes as long as joining this many words
MAX_PLAIN_WORDS = 1 << 24


def count_itemsets(data: Transactions, itemsets: Itemsets) -> Array:
    members = itemsets.tree.paths(itemsets.node)
    counts = np.where(members.lengths == 0, data.total, 0)
    single = members.lengths == 1
    counts[single] = data.item_counts[members.values[members.indptr[:-1][single]]]
    longer = (members.lengths > 1).nonzero()[0]
    if len(longer) and data.total:
        counts[longer] = _count_longer(data, members.take(longer))
    return counts


def _count_longer(data: Transactions, members: CSR) -> Array:
    used = np.bincount(members.values, minlength=len(data.labels)).nonzero()[0]
    item_of_rank = used[data.item_counts[used].argsort(kind="stable")]
    sets = ranked_rows(Transactions(members, data.labels), item_of_rank)
    if len(used) <= PACKED_ITEMS:
        return _joint_counts(PackedTransactions.of(data, item_of_rank).bitmaps(len(used)), sets)
    rows = ranked_rows(data, item_of_rank)
    width = len(data) // 64 + 1
    plain_cost, projected_cost = len(sets.values) * width, int((rows.lengths**2).sum()) // 2
    if plain_cost > WORDS_PER_ENTRY * projected_cost or len(used) * width > MAX_PLAIN_WORDS:
        index = RowIndex(rows, data.weights, len(used), len(used))
        return _count_under_rarest(index, sets)
    counts = np.zeros(sets.rows, np.int64)
    for part, block in rows.blocks(1 << 19):
        weights = None if data.weights is None else data.weights[part]
        bitmaps = Bitmaps.of(np.array([block.rows]), block, weights, len(used))
        counts += _joint_counts(bitmaps, sets)
    return counts


def _count_under_rarest(index: RowIndex, sets: CSR) -> Array:
    """Count each set over the rows of its rarest item, where bitmaps are short."""
    rarest = sets.values[sets.indptr[:-1]]
    order = stable_order(rarest)
    rarest = rarest[order]
    counts = np.zeros(sets.rows, np.int64)
    for ranks in index.batches(Budget()):
        mine = slice(*rarest.searchsorted([ranks[0], ranks[-1] + 1]))
        if mine.start == mine.stop:
            continue
        table, projection = index.project(ranks)
        own = sets.take(order[mine])
        prefix = rarest[mine].repeat(own.lengths)
        cells = CSR(own.indptr, table.base[prefix - ranks[0]] + own.values).keep(
            own.values > prefix
        )
        chosen = np.sort(cells.values)
        chosen = chosen[run_starts(chosen)]
        projection = projection._replace(rows=table.select(projection.rows, chosen))
        members = CSR(cells.indptr, chosen.searchsorted(cells.values))
        counts[order[mine]] = _joint_counts(projection.bitmaps(len(chosen)), members)
    return counts


def _joint_counts(bitmaps: Bitmaps, members: CSR) -> Array:
    counts = np.zeros(members.rows, np.int64)
    lengths = members.lengths
    for length in np.bincount(lengths).nonzero()[0].tolist():
        sets = (lengths == length).nonzero()[0]
        for block in np.array_split(sets, len(sets) * bitmaps.width // (2 * CACHED_WORDS) + 1):
            columns = members.values[members.indptr[block] + np.arange(length)[:, None]]
            counts[block] = bitmaps.join(*columns)[1][:, 0]
    return counts
