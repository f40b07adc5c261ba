"""What the search finds under one batch of first items.

An item that is in every row of an itemset is a *perfect extension*: adding it changes no count.
The search sets such items aside, and each node then stands for its own set together with any
subset of those set aside at it or above it.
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


class Branch(NamedTuple):
    nodes: Nodes  # node 0 is the empty set
    aside: ItemTree  # the sets of perfect extensions
    aside_at: Array  # each node's place in that tree

    @property
    def itemsets(self) -> float:
        """How many itemsets it stands for."""
        nodes_with = np.bincount(self.aside.size.take(self.aside_at[1:]))
        return float(np.ldexp(nodes_with, np.arange(len(nodes_with)).clip(max=200)).sum())

    def fullest(self, nodes: Array) -> tuple[ItemTree, Array]:
        """A tree of just these nodes with all their perfect extensions, and their places in it."""
        needed, climbing = np.zeros(len(self.aside_at), bool), np.hstack([ROOT, nodes])
        while len(climbing):
            needed[climbing] = True
            climbing = self.nodes.parent.take(climbing)
            climbing = climbing[~needed.take(climbing)]
        place = needed.cumsum(dtype=np.int32) - 1
        extra = self.aside.paths(self.aside_at[nodes])
        chains, ends = ItemTree.of_chains(extra)
        below, last = nodes.repeat(extra.lengths), place[-1]
        hung = np.where(chains.parent[1:] == ROOT, place[below], chains.parent[1:] + last)
        parent, item, size = (column[needed] for column in self.nodes[:3])
        tree = ItemTree(
            np.concatenate([place[parent], hung], dtype=np.int32),
            np.concatenate([item, extra.values], dtype=item.dtype),
            np.concatenate([size, self.nodes.size[below] + chains.size[1:]], dtype=size.dtype),
        )
        return tree, np.where(ends == ROOT, place[nodes], ends + last)

    def write(self, out: Nodes, start: int) -> int:
        """Put every itemset in `out` from `start` on, and return where they end."""
        shift, stop = start - 1, start + len(self.aside_at) - 1
        for column, own in zip(out, self.nodes, strict=True):
            column[start:stop] = own[1:]
        out.parent[start:stop] += (self.nodes.size[1:] > 1) * out.parent.dtype.type(shift)
        # Each round takes one item from those set aside, and doubles the copies of its node.
        node = self.aside_at.nonzero()[0]
        aside, copies = self.aside_at[node], (node + shift).astype(out.parent.dtype)[None, :]
        added = np.ones((1, 1), out.size.dtype)
        while len(node):
            start, stop = stop, stop + copies.size
            new = Nodes(*(column[start:stop].reshape(copies.shape) for column in out))
            new.parent[:] = copies
            new.item[:] = self.aside.item.take(aside)
            new.size[:] = self.nodes.size.take(node) + added
            new.support[:] = self.nodes.support.take(node)
            aside = self.aside.parent.take(aside)
            going = aside.nonzero()[0]
            firsts = np.arange(start, stop, len(node))[:, None]
            copies = np.concatenate(
                [copies.take(going, axis=1), firsts + going], dtype=copies.dtype
            )
            node, aside, added = node[going], aside[going], np.concatenate([added, added + 1])
        return stop


class BranchRecorder:
    def __init__(self, item_of_rank: Array, total: int) -> None:
        self._item_of_rank = item_of_rank
        self._nodes = Nodes.zeros(1 << 12, int(item_of_rank.max()), total)
        self._spans: list[slice] = []
        self._aside: list[tuple[Array, Array]] = [(np.zeros(0, np.intp), np.zeros(0, np.intp))]
        self.length = 1

    def add(self, parent: Array, rank: Array | int, size: Array | int, support: Array) -> Array:
        """Record new nodes, and return their numbers."""
        span = slice(self.length, self.length + len(parent))
        if span.stop > len(self._nodes.parent):
            self._nodes = Nodes(*(np.resize(column, 2 * span.stop) for column in self._nodes))
        nodes = self._nodes
        nodes.parent[span], nodes.item[span] = parent, self._item_of_rank.take(rank)
        nodes.size[span], nodes.support[span] = size, support
        self._spans.append(span)
        self.length = span.stop
        return np.arange(span.start, span.stop)

    def set_aside(self, node: Array, rank: Array) -> None:
        """Record perfect extensions. All those of one node come together."""
        self._aside.append((node, rank))

    def finish(self) -> Branch:
        nodes = Nodes(*(column[: self.length].copy() for column in self._nodes))
        return Branch(nodes, *self._aside_tree(nodes.parent))

    def _aside_tree(self, parent: Array) -> tuple[ItemTree, Array]:
        """A chain of each node's own extensions, hung below the chain that it inherits."""
        owner, rank = map(np.concatenate, zip(*self._aside, strict=True))
        starts = run_starts(owner)
        own = CSR(np.hstack([starts, len(owner)]), self._item_of_rank.take(rank))
        aside, ends = ItemTree.of_chains(own)
        owners = owner[starts]
        aside_at, number = np.zeros(len(parent), np.int32), np.zeros(len(parent), np.int32)
        aside_at[owners], number[owners] = ends, own.lengths
        for span in self._spans if len(owner) else ():
            inherits = aside_at[span] == ROOT
            aside_at[span] += aside_at.take(parent[span]) * inherits
            number[span] += number.take(parent[span])
        aside.parent[starts + 1] = aside_at[parent[owners]]
        aside.size[1:] += number[parent[owner]]
        return aside, aside_at
