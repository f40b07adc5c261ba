"""Which baskets or sequences hold given patterns."""

from collections.abc import Iterator

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.search import holders
from arffmine.engine.sequences.timeline import Timing
from arffmine.engine.sequences.trie import Trie
from arffmine.model.arrays import Array, batches, indptr_of, mask_of, ranges
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT, ItemTree
from arffmine.model.transactions import Events, Transactions

BLOCK_CELLS = 1 << 21


def trie_of(paths: CSR) -> tuple[ItemTree, Array]:
    """A tree in which paths that begin alike share nodes, and the node at which each ends.

    Nodes are in order of size, then of parent, then of item. [3, 5] and [3] end at nodes 2 and 1.
    """
    ends, levels = np.full(paths.rows, ROOT), [np.zeros((3, 1), np.int64)]
    rows, nodes = np.arange(paths.rows), 1
    while len(rows := rows[paths.lengths[rows] >= len(levels)]):
        items = paths.values[paths.indptr[rows] + len(levels) - 1]
        keys, which = np.unique(ends[rows] << 32 | items, return_inverse=True)
        ends[rows], nodes = nodes + which, nodes + len(keys)
        levels.append(np.stack([keys >> 32, keys & 0xFFFFFFFF, np.full(len(keys), len(levels))]))
    return ItemTree(*np.hstack(levels)), ends


def matches(tree: ItemTree, baskets: CSR, items: int) -> Iterator[tuple[Array, Array]]:
    """Every (basket, node) such that the basket holds the node's items, a level at a time.

    `tree` is as `trie_of` gives it, so a node's children are one run. Each match tries all the
    children of its node, which are few if the rarest item of each path comes first.
    """
    children = np.bincount(tree.parent[1:], minlength=len(tree.parent))
    first_child = indptr_of(children) + 1
    node_of_item = np.full(items, ROOT)
    node_of_item[tree.item[1 : first_child[1]]] = np.arange(1, first_child[1])
    row, node = baskets.row_of_each(), node_of_item[baskets.values]
    holds = np.zeros(baskets.rows * items, bool)
    holds[row * items + baskets.values] = True
    row, node = row[node != ROOT], node[node != ROOT]
    while len(row):
        yield row, node
        tries = children.take(node)
        row, node = row.repeat(tries), ranges(first_child.take(node), tries)
        held = holds.take(row * items + tree.item.take(node)).nonzero()[0]
        row, node = row.take(held), node.take(held)


def basket_blocks(baskets: CSR, items: int, tree: ItemTree) -> Iterator[tuple[int, CSR]]:
    """(first row, rows), whose items and possible matches take about BLOCK_CELLS cells."""
    depth = min(int(tree.size.max()), 32)
    most_matches = np.minimum(baskets.lengths.astype(float) ** depth, len(tree.size))
    costs = indptr_of(most_matches.astype(np.int64) + items)
    return ((rows.start, baskets.take(rows)) for rows in batches(costs, BLOCK_CELLS))


def baskets_with(members: CSR, data: Transactions) -> CSR:
    """For each itemset, the rows that hold it, ascending."""
    rank = data.item_counts.argsort(kind="stable").argsort()
    tree, ends = trie_of(CSR(members.indptr, rank[members.values]).sorted())
    is_asked, keys = mask_of(ends, len(tree.size)), [np.arange(len(data) * (ROOT in ends))]
    for start, block in basket_blocks(data.baskets, len(rank), tree):
        for row, node in matches(tree, CSR(block.indptr, rank[block.values]), len(rank)):
            keys.append((node * len(data) + row + start)[is_asked[node]])
    node, row = np.divmod(np.sort(np.concatenate(keys)), max(len(data), 1))
    return CSR(node.searchsorted(np.arange(len(tree.size) + 1)), row).take(ends)


def sequences_with(paths: CSR, events: Events, timing: Timing, budget: Budget) -> CSR:
    """For each pattern, given as its steps, the sequences that hold it."""
    tree, ends = trie_of(paths)
    is_asked = mask_of(ends, len(tree.size))
    row_of, parts, rows = np.zeros(len(tree.size), np.intp), [CSR.from_lists([[]])], 1
    for nodes, held_by in holders(Trie(tree), events, budget, timing):
        asked = is_asked[nodes].nonzero()[0]
        row_of[nodes[asked]] = np.arange(rows, rows := rows + len(asked))
        parts.append(held_by.take(asked))
    return CSR.concatenate(parts).take(row_of[ends])
