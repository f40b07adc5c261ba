"""Finding patterns, and their subsequences, in a tree of steps."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from arffmine.engine.sequences.growth import group_by
from arffmine.model.arrays import Array
from arffmine.model.itemsets import ROOT, ItemTree

ABSENT = -1


class Trie:
    """An index over a tree in which no pattern comes twice."""

    def __init__(self, tree: ItemTree) -> None:
        self.tree = tree

    @cached_property
    def _index(self) -> tuple[Array, Array]:
        """The keys in order, and their nodes."""
        keys = self._keys(self.tree.parent, self.tree.item)
        keys[ROOT] = np.iinfo(np.int64).max  # nothing leads to it, and every search stops at it
        nodes = keys.argsort()
        return keys.take(nodes), nodes

    @staticmethod
    def _keys(parents: Array, steps: Array) -> Array:
        keys: Array = parents.astype(np.int64) << 32 | steps
        return keys

    def child(self, parents: Array, steps: Array) -> Array:
        """The node that each step leads to, or ABSENT."""
        known, nodes = self._index
        keys = self._keys(parents, steps)
        at = known.searchsorted(keys)
        return np.where(known.take(at) == keys, nodes.take(at), ABSENT)

    @cached_property
    def levels(self) -> list[Array]:
        """The nodes of the patterns with one item, with two, and so on."""
        size = self.tree.size
        indptr, nodes = group_by(size, int(size.max()) + 1, np.arange(len(size)))
        return np.split(nodes, indptr[1:-1])[1:]

    @cached_property
    def without_first(self) -> Array:
        """For each node, that of its pattern less the first item."""
        parent, step, _ = self.tree
        shorter = np.full(len(parent), ROOT)
        for nodes in self.levels[1:]:
            rest = shorter[parent[nodes]]
            shorter[nodes] = self.child(rest, np.where(rest == ROOT, step[nodes] & ~1, step[nodes]))
        return shorter

    def deletions(self) -> Iterator[tuple[Array, Array]]:
        """Each level's nodes, and for each a row with its pattern less each item in turn."""
        parent, step, _ = self.tree
        row_of = np.zeros(len(parent), np.intp)
        shorter = np.zeros((1, 0), np.int32)
        for length, nodes in enumerate(self.levels, 1):
            parents, steps = parent[nodes], step[nodes]
            before, shorter = shorter[row_of[parents]], np.empty((len(nodes), length), np.int32)
            shorter[:, -1] = parents
            if length > 1:
                shorter[:, :-2] = self.child(before[:, :-1], steps[:, None])
                # If the item before it opened the element, the last item now does.
                shorter[:, -2] = self.child(before[:, -1], steps & (step[parents] | ~1))
            row_of[nodes] = np.arange(len(nodes))
            yield nodes, shorter
