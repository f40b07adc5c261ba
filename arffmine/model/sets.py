"""Operations on whole columns of itemsets."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.itemsets import ROOT, Itemsets, ItemTree


def how_many(sets: Itemsets, marked: Array) -> Array:
    """How many of each set's items the mask marks."""
    if len(sets) < len(sets.tree.size) // 8:  # a few sets of a large tree
        paths = sets.tree.paths(sets.node)
        return paths.keep(marked[paths.values]).lengths
    counts: Array = sets.tree.sums(marked.astype(np.int32))[sets.node]
    return counts


def with_items(sets: Itemsets, items: Sequence[int], count: int) -> Itemsets:
    """`items` as a set of that count, and each of `sets` with these items added."""
    added = len(items)
    parent, item, size = (column[1:].astype(np.int32) for column in sets.tree)
    tree = ItemTree(
        np.concatenate([[ROOT], np.arange(added), parent + added], dtype=np.int32),
        np.concatenate([[0], items, item], dtype=np.int32),
        np.concatenate([np.arange(added + 1), size + added], dtype=np.int32),
    )
    node = np.hstack([ROOT, sets.node]) + added
    return replace(sets, tree=tree, node=node, count=np.hstack([count, sets.count]))
