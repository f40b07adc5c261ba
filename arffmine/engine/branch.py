"""What the search finds under one batch of first items.

An item that is in every row of an itemset is a *perfect extension*: adding it changes no count.
The search sets such items aside, and each node then stands for its own set together with any
subset of those set aside at it or above it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffmine.model.itemsets import ROOT, ItemTree
from arffmine.model.ragged import Array, Ragged, narrowest, offsets_of, ranges, run_starts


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

    def fullest(self, nodes: Array) -> Ragged:
        """The items of these nodes with all their perfect extensions."""
        own = ItemTree(*self.nodes[:3]).paths(nodes)
        extra = self.aside.paths(self.aside_at[nodes])
        items = np.empty(len(own.values) + len(extra.values), own.values.dtype)
        offsets = own.offsets + extra.offsets
        items[ranges(offsets[:-1], own.lengths)] = own.values
        items[ranges(offsets[:-1] + own.lengths, extra.lengths)] = extra.values
        return Ragged(offsets, items)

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
        self._item_of_rank, self._total = item_of_rank, total
        self._levels: list[tuple[Array, Array | int, Array | int, Array]] = []
        self._aside: list[tuple[Array, Array]] = [(np.zeros(0, np.intp), np.zeros(0, np.intp))]
        self.length = 1

    def add(self, parent: Array, rank: Array | int, size: Array | int, support: Array) -> Array:
        """Record new nodes, and return their numbers."""
        self._levels.append((parent, rank, size, support))
        self.length += len(parent)
        return np.arange(self.length - len(parent), self.length)

    def set_aside(self, node: Array, rank: Array) -> None:
        """Record perfect extensions. All those of one node come together."""
        self._aside.append((node, rank))

    def finish(self) -> Branch:
        nodes = Nodes.zeros(self.length, int(self._item_of_rank.max()), self._total)
        bounds = offsets_of(np.array([len(level[0]) for level in self._levels])) + 1
        spans = list(map(slice, bounds[:-1].tolist(), bounds[1:].tolist()))
        for span, (parent, rank, size, support) in zip(spans, self._levels, strict=True):
            nodes.parent[span], nodes.item[span] = parent, self._item_of_rank.take(rank)
            nodes.size[span], nodes.support[span] = size, support
        return Branch(nodes, *self._aside_tree(nodes.parent, spans))

    def _aside_tree(self, parent: Array, spans: Sequence[slice]) -> tuple[ItemTree, Array]:
        """A chain of each node's own extensions, hung below the chain that it inherits."""
        owner, rank = map(np.concatenate, zip(*self._aside, strict=True))
        starts = run_starts(owner)
        own = Ragged(np.append(starts, len(owner)), self._item_of_rank.take(rank))
        aside, ends = ItemTree.of_chains(own)
        owners = owner[starts]
        aside_at, number = np.zeros(len(parent), np.int32), np.zeros(len(parent), np.int32)
        aside_at[owners], number[owners] = ends, own.lengths
        for span in spans if len(owner) else ():
            inherits = aside_at[span] == ROOT
            aside_at[span] += aside_at.take(parent[span]) * inherits
            number[span] += number.take(parent[span])
        aside.parent[starts + 1] = aside_at[parent[owners]]
        aside.size[1:] += number[parent[owner]]
        return aside, aside_at
