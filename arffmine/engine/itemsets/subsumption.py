"""Dropping the candidates that a larger set subsumes, so that the closed or maximal ones remain.

A search sees only the later siblings of each prefix, so an earlier item may still extend one of its
candidates X. Let e be the last such item that the path to X passed over. Then nothing below the
prefix that takes e extends X + e, so X + e is a candidate too. It is therefore enough to look up
each candidate less each item of its path, by hashed key; no two sets are ever compared.
Two different sets have the same 64-bit key once in 10 ** 19 pairs.

With a < b < c and the transactions abc, abc and b, the candidates are abc, b, bc and c. Less a, abc
finds bc; less b, bc finds c. Both have the same support as their finder, so abc and b are closed.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.counter import Condensed
from arffmine.engine.itemsets.subtrie import SubtrieBuilder
from arffmine.engine.keys import is_among
from arffmine.model.arrays import Array, indptr_of, narrowest, spread, stable_order
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT, ItemTree

DROPPED = 0  # as a support, like the root's
SUPPORT_CODE = np.uint64(0x9E3779B97F4A7C15)


class CandidateNodes(NamedTuple):
    """The nodes of a trie that only an earlier prefix item may yet subsume."""

    trie: "CandidateTrie"
    node: Array
    support: Array
    key: Array
    key_of_rest: Array  # without the prefix item


class CandidateTrie(SubtrieBuilder):
    """Its items may be bundles: ranks past the real ones, each for a list of other ranks."""

    bytes_to_finish = 80

    def __init__(self, codes: Array, total: int) -> None:
        """`codes` has a random number for each real rank."""
        super().__init__(2**31 - 1, total)
        self._codes = codes
        self._bundles = list[CSR]()

    def merge(self, nodes: Array, lengths: Array, supports: Array) -> Array:
        """Give the first node of each run the items of all, and drop the others. Returns ranks."""
        indptr, (_, rank, _, support) = indptr_of(lengths), self._nodes
        ranks, firsts = rank.take(nodes), nodes.take(indptr[:-1])
        bundles = np.arange(len(self._codes), len(self._codes) + len(lengths))
        self._bundles.append(CSR(indptr, ranks))
        codes = np.add.reduceat(self._codes.take(ranks), indptr[:-1])
        self._codes = np.concatenate([self._codes, codes])
        self._listed += len(lengths)
        support[nodes] = DROPPED
        rank[firsts], support[firsts] = bundles, supports
        return bundles

    def candidates(self, only: Condensed) -> CandidateNodes:
        parent, rank, size, support = self.nodes
        is_candidate = support != DROPPED
        if only == "maximal":
            is_candidate[parent] = False
        node = is_candidate.nonzero()[0]
        node = node.take(size.take(node).argsort(kind="stable")[::-1])
        code = self._codes.take(rank)
        keys, supports = self._keys(code).take(node), support.take(node)
        if only == "closed":  # only a set with the same support may find another
            keys += supports.astype(np.uint64) * SUPPORT_CODE
        ancestor, up = node.copy(), parent.astype(np.intp)

        def less_one_item() -> Iterator[Array]:
            """From the deepest item up, which leaves each `ancestor` at its prefix item."""
            for deep in np.bincount(size.take(node))[:1:-1].cumsum().tolist():
                yield keys[:deep] - code.take(ancestor[:deep])
                ancestor[:deep] = up.take(ancestor[:deep])

        rows = (~is_among(keys, less_one_item())).nonzero()[0]
        keys = keys.take(rows)
        rest = keys - code.take(ancestor.take(rows))
        return CandidateNodes(self, node.take(rows), supports.take(rows), keys, rest)

    def _keys(self, code: Array) -> Array:
        owner, rank = self.perfect_extensions()
        own = code.copy()
        own[ROOT] = 0
        np.add.at(own, owner, self._codes.take(rank))
        return self.path_sums(own)

    def tree(
        self, nodes: Array, items_of_rank: CSR, check: Callable[[int], None]
    ) -> tuple[ItemTree, Array]:
        """A tree of plain items with just these sets, and their nodes in it.

        Each node on their paths becomes a chain of its own items and its perfect extensions.
        `check` is told the tree's size first.
        """
        on_path = self._on_paths(nodes)
        owner, rank = self._own_ranks(on_path, items_of_rank.rows)
        check(int(items_of_rank.lengths.take(rank).sum()))
        indptr, items = items_of_rank.take(rank)
        owner = spread(owner, indptr)
        lengths = np.bincount(owner, minlength=self.length)
        ends, parent = lengths.cumsum(dtype=np.int32), self.nodes.parent.take(owner)
        place = np.arange(1, len(owner) + 1, dtype=np.int32)
        from_end = ends.take(owner) - place
        is_first = from_end + 1 == lengths.take(owner)
        links = np.where(is_first, ends.take(parent), place - 1)
        sizes = self.path_sums(lengths).take(owner) - from_end
        sizes = sizes.astype(narrowest(sizes.max(initial=2**7)))
        columns = (np.concatenate([np.zeros(1, c.dtype), c]) for c in (links, items, sizes))
        return ItemTree(*columns), ends.take(nodes)

    def _on_paths(self, nodes: Array) -> Array:
        on_path, parent = np.zeros(self.length, bool), self.nodes.parent
        on_path[ROOT] = True
        while len(nodes):
            on_path[nodes] = True
            nodes = parent.take(nodes)
            nodes = nodes.compress(~on_path.take(nodes))
        return on_path

    def _own_ranks(self, wanted: Array, real: int) -> tuple[Array, Array]:
        """The wanted nodes in order, once for each real rank that they add, and those ranks."""
        nodes, (owner, rank) = wanted.nonzero()[0][1:], self.perfect_extensions()
        perfect = wanted.take(owner).nonzero()[0]
        owner = np.concatenate([nodes, owner.take(perfect)])
        rank = np.concatenate([self.nodes.item.take(nodes), rank.take(perfect)])
        bundles, plain = CSR.concatenate(self._bundles), [(owner[:0], rank[:0])]
        while len(rank):
            is_plain = rank < real
            plain.append((owner.compress(is_plain), rank.compress(is_plain)))
            members = bundles.take(rank.compress(~is_plain) - real)
            owner, rank = owner.compress(~is_plain).repeat(members.lengths), members.values
        owner, rank = map(np.concatenate, zip(*plain, strict=True))
        order = stable_order(owner)
        return owner.take(order), rank.take(order)


def survivors(parts: list[CandidateNodes]) -> list[Array]:
    """For each part, a mask of the candidates that no prefix item subsumes."""
    keys = np.concatenate([part.key for part in parts])
    alive = ~is_among(keys, (part.key_of_rest for part in parts))
    return np.split(alive, np.cumsum([len(part.node) for part in parts[:-1]], dtype=int))
