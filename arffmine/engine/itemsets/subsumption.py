"""Dropping the candidates that a larger set subsumes, so that the closed or maximal ones remain.

A search sees only the later siblings of each prefix, so an earlier item may still extend one of its
candidates X. Let e be the last such item that the path to X passed over. Then nothing below the
prefix that takes e extends X + e, so X + e is a candidate too. It is therefore enough to look up
each candidate less each item of its path, by hashed key; no two sets are ever compared.

With a < b < c and the transactions abc, abc and b, the candidates are abc, b, bc and c. Less a, abc
finds bc; less b, bc finds c. Both have the same support as their finder, so abc and b are closed.
"""

from typing import NamedTuple

import numpy as np

from arffmine.engine.counter import Condensed
from arffmine.engine.itemsets.subtrie import SubtrieBuilder
from arffmine.engine.keys import ABSENT, KeyTable
from arffmine.model.arrays import Array, indptr_of, narrowest, ranges, stable_order
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT, ItemTree


class Candidates(NamedTuple):
    """The nodes of a trie that only an earlier prefix item may yet subsume."""

    trie: "CandidateTrie"
    node: Array
    support: Array
    key: Array
    key_of_rest: Array  # without the prefix item


class CandidateTrie(SubtrieBuilder):
    """Its items may be bundles: ranks past the real ones, each for a list of other ranks."""

    def __init__(self, codes: Array, total: int) -> None:
        """`codes` has a random number for each real rank."""
        super().__init__(2**31 - 1, total)
        self._codes = codes
        self._bundles = [CSR(np.arange(len(codes) + 1), np.arange(len(codes)))]
        self._merged = [np.array([ROOT])]

    def merge(self, siblings: CSR, supports: Array) -> Array:
        """Give the first node of each row the items of all, and drop the others. Returns ranks."""
        starts, nodes = siblings.indptr[:-1], self.nodes
        ranks, firsts = nodes.item.take(siblings.values), siblings.values.take(starts)
        bundles = np.arange(len(self._codes), len(self._codes) + siblings.rows)
        self._bundles.append(siblings._replace(values=ranks))
        self._codes = np.hstack([self._codes, np.add.reduceat(self._codes.take(ranks), starts)])
        self._merged.append(np.delete(siblings.values, starts))
        nodes.item[firsts], nodes.support[firsts] = bundles, supports
        return bundles

    def candidates(self, only: Condensed) -> Candidates:
        """Look up each candidate less one item of its path, from the deepest item up.

        A candidate that is found drops out: it can find only what a larger one finds later.
        """
        parent, rank, size, support = self.nodes
        is_candidate = np.ones(self.length, bool)
        is_candidate[np.concatenate(self._merged)] = False
        if only == "maximal":
            is_candidate[parent] = False
        node = is_candidate.nonzero()[0]
        node = node.take(size.take(node).argsort(kind="stable")[::-1])
        code = self._codes.take(rank)
        keys = self._keys(code).take(node)
        table, supports = KeyTable(keys), support.take(node)
        alive, ancestor = np.ones(len(node), bool), node.copy()
        for deep in np.bincount(size.take(node))[:1:-1].cumsum().tolist():
            rows = alive[:deep].nonzero()[0]
            at = ancestor.take(rows)
            found = table.row_of(keys.take(rows) - code.take(at))
            alive[_subsumed(found, supports.take(rows), supports, only)] = False
            ancestor[rows] = parent.take(at)
        rows = alive.nonzero()[0]
        keys = keys.take(rows)
        rest = keys - code.take(ancestor.take(rows))
        return Candidates(self, node.take(rows), supports.take(rows), keys, rest)

    def _keys(self, code: Array) -> Array:
        owner, rank = self.perfect_extensions()
        own = code.copy()
        own[ROOT] = 0
        np.add.at(own, owner, self._codes.take(rank))
        return self.path_sums(own)

    def tree(self, nodes: Array, items_of_rank: CSR) -> tuple[ItemTree, Array]:
        """A tree of plain items with just these sets, and their nodes in it.

        Each node on their paths becomes a chain of its own items and its perfect extensions.
        """
        parent, rank, _, _ = self.nodes
        needed, climbing = np.zeros(self.length, bool), nodes
        needed[ROOT] = True
        while len(climbing):
            needed[climbing] = True
            climbing = parent.take(climbing)
            climbing = climbing.compress(~needed.take(climbing))
        kept = needed.nonzero()[0][1:]
        owner, perfect = self.perfect_extensions()
        is_kept = needed.take(owner)
        owner = np.concatenate([kept, owner.compress(is_kept)])
        ranks = np.concatenate([rank.take(kept), perfect.compress(is_kept)])
        own = CSR(indptr_of(np.bincount(owner).take(kept)), ranks.take(stable_order(owner)))
        bundles = CSR.concatenate(self._bundles)
        while own.values.max(initial=0) >= items_of_rank.rows:
            own = _expanded(own, bundles)
        own = _expanded(own, items_of_rank)
        ends, lengths = np.zeros((2, self.length), np.int32)
        ends[kept], lengths[kept] = own.indptr[1:], own.lengths
        above = parent.take(kept)
        links = np.arange(-1, len(own.values), dtype=np.int32).clip(ROOT)
        links[own.indptr[:-1] + 1] = ends.take(above)
        sizes = np.hstack([0, ranges(self.path_sums(lengths).take(above) + 1, own.lengths)])
        sizes = sizes.astype(narrowest(max(sizes.max(), 2**7)))
        return ItemTree(links, np.insert(own.values, ROOT, 0), sizes), ends.take(nodes)


def survivors(parts: list[Candidates], only: Condensed) -> list[Array]:
    """For each part, a mask of the candidates that no prefix item subsumes."""
    supports, keys, rests = (np.concatenate([part[at] for part in parts]) for at in (2, 3, 4))
    alive = np.ones(len(keys), bool)
    alive[_subsumed(KeyTable(keys).row_of(rests), supports, supports, only)] = False
    return np.split(alive, np.cumsum([len(part.node) for part in parts[:-1]]))


def _subsumed(found: Array, finders: Array, supports: Array, only: Condensed) -> Array:
    """Which of the rows `found` go, given the supports of their finders and of all the rows."""
    hits = (found != ABSENT).nonzero()[0]
    gone: Array = found.take(hits)
    if only == "closed":
        gone = gone.compress(supports.take(gone) == finders.take(hits))
    return gone


def _expanded(rows: CSR, table: CSR) -> CSR:
    """The rows, with each value replaced by that row of the table."""
    indptr, values = table.take(rows.values)
    return CSR(indptr.take(rows.indptr), values)
