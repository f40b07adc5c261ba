"""The part of the result trie that is under one batch of prefix items.

An item that is in every transaction of an itemset is a *perfect extension* (Borgelt 2012): adding
it changes no count. Such items leave the search, and each node then stands for its own set with
any subset of the perfect extensions found at it or above it.
"""

from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, narrowest, run_starts
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT, ItemTree


class Nodes(NamedTuple):
    parent: Array
    item: Array
    size: Array
    support: Array

    @classmethod
    def zeros(cls, length: int, items: int, total: int) -> "Nodes":
        kinds = np.int32 if length < 2**31 else np.int64, narrowest(items), np.int16
        return cls(*(np.zeros(length, kind) for kind in (*kinds, narrowest(max(total, 2**15)))))


class Subtrie(NamedTuple):
    nodes: Nodes  # node 0 is the empty set
    perfect: ItemTree  # the sets of perfect extensions
    perfect_at: Array  # each node's place in that tree

    @property
    def itemsets(self) -> float:
        """How many itemsets it stands for."""
        nodes_with = np.bincount(self.perfect.size.take(self.perfect_at[1:]))
        return float(np.ldexp(nodes_with, np.arange(len(nodes_with)).clip(max=200)).sum())

    def write(self, out: Nodes, start: int) -> int:
        """Put every itemset in `out` from `start` on, and return where they end.

        Each round takes one more perfect extension of every node that has one left, and hangs it
        below each copy of that node, so the copies double. `copies` is [2 ** round, node].
        {a} with x and y gives {a,x} in the first round, and {a,y} and {a,x,y} in the second.
        """
        shift, stop = start - 1, start + len(self.perfect_at) - 1
        for column, own in zip(out, self.nodes, strict=True):
            column[start:stop] = own[1:]
        out.parent[start:stop] += (self.nodes.size[1:] > 1) * out.parent.dtype.type(shift)
        node = self.perfect_at.nonzero()[0]
        perfect, copies = self.perfect_at[node], (node + shift).astype(out.parent.dtype)[None, :]
        added = np.ones((1, 1), out.size.dtype)
        while len(node):
            start, stop = stop, stop + copies.size
            new = Nodes(*(column[start:stop].reshape(copies.shape) for column in out))
            new.parent[:] = copies
            new.item[:] = self.perfect.item.take(perfect)
            new.size[:] = self.nodes.size.take(node) + added
            new.support[:] = self.nodes.support.take(node)
            perfect = self.perfect.parent.take(perfect)
            going = perfect.nonzero()[0]
            starts = np.arange(start, stop, len(node))[:, None]
            copies = np.concatenate(
                [copies.take(going, axis=1), starts + going], dtype=copies.dtype
            )
            node, perfect, added = node[going], perfect[going], np.concatenate([added, added + 1])
        return stop


class SubtrieBuilder:
    """The nodes that a search has found so far. Their items are ranks."""

    bytes_to_finish = 32  # for each node and perfect extension

    def __init__(self, ranks: int, total: int) -> None:
        self._nodes = Nodes.zeros(1 << 12, ranks, total)
        self._spans: list[slice] = []  # no node has its parent in the same or a later one
        self._perfect: list[tuple[Array, Array]] = [(np.zeros(0, np.intp), np.zeros(0, np.intp))]
        self.length = 1
        self._listed = 0  # ranks beside those of the nodes

    @property
    def nodes(self) -> Nodes:
        return Nodes(*(column[: self.length] for column in self._nodes))

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self._nodes) + 16 * self._listed

    @property
    def peak_bytes(self) -> int:
        return self.nbytes + self.bytes_to_finish * (self.length + self._listed)

    def add(self, parent: Array, rank: Array | int, size: Array | int, support: Array) -> Array:
        """Record new nodes, and return their numbers."""
        span = slice(self.length, self.length + len(parent))
        if span.stop > len(self._nodes.parent):
            room = (np.empty(span.stop + self.length, column.dtype) for column in self._nodes)
            self._nodes = Nodes(*map(np.concatenate, zip(self.nodes, room, strict=True)))
        nodes = self._nodes
        nodes.parent[span], nodes.item[span] = parent, rank
        nodes.size[span], nodes.support[span] = size, support
        self._spans.append(span)
        self.length = span.stop
        return np.arange(span.start, span.stop)

    def add_perfect(self, node: Array, rank: Array) -> None:
        """Record perfect extensions. All those of one node come together."""
        self._perfect.append((node, rank))
        self._listed += len(rank)

    def perfect_extensions(self) -> tuple[Array, Array]:
        """Nodes, and the ranks that were found to be perfect at them."""
        owner, rank = map(np.concatenate, zip(*self._perfect, strict=True))
        return owner, rank

    def path_sums(self, values: Array) -> Array:
        """Add to each node's value those of its ancestors, in place."""
        for span in self._spans:
            values[span] += values.take(self._nodes.parent[span])
        return values

    def finish(self, item_of_rank: Array) -> Subtrie:
        parent, rank, size, support = self.nodes
        nodes = Nodes(parent.copy(), item_of_rank.take(rank), size.copy(), support.copy())
        return Subtrie(nodes, *self._perfect_tree(parent, item_of_rank))

    def _perfect_tree(self, parent: Array, item_of_rank: Array) -> tuple[ItemTree, Array]:
        """A chain of each node's own extensions, hung below the chain that it inherits."""
        owner, rank = self.perfect_extensions()
        starts = run_starts(owner)
        own = CSR(np.hstack([starts, len(owner)]), item_of_rank.take(rank))
        perfect, ends = ItemTree.of_chains(own)
        owners = owner[starts]
        perfect_at, number = np.zeros((2, len(parent)), np.int32)
        if len(owner):
            perfect_at[owners], number[owners] = ends, own.lengths
            for span in self._spans:
                perfect_at[span] += perfect_at.take(parent[span]) * (perfect_at[span] == ROOT)
            perfect.parent[starts + 1] = perfect_at[parent[owners]]
            perfect.size[1:] += self.path_sums(number)[parent[owner]]
        return perfect, perfect_at
