"""For each basket, the best items that it lacks, and the rule behind each."""

from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.mining.applying.holding import basket_blocks, matches, trie_of
from arffmine.model.arrays import Array, indptr_of, ranges
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT

NO_OFFER = np.iinfo(np.int32).max
OFFER_BITS = (1 << 32) - 1


class Picks(NamedTuple):
    """Basket by basket, the best first."""

    basket: Array
    item: Array
    rule: Array


def best_items(
    premises: CSR, consequences: CSR, baskets: CSR, rivals: CSR, top: int, budget: Budget
) -> Picks:
    """The rules are in order, the best first. A basket is offered none of its items' `rivals`,
    which include themselves."""
    rank = _rarest_first(np.hstack([premises.values, consequences.values]), baskets, rivals.rows)

    def ranked(rows: CSR) -> CSR:
        return CSR(rows.indptr, rank[rows.values]).keep(rank[rows.values] >= 0)

    rule, parts = consequences.row_of_each(), [np.zeros(0, np.int64)]
    offers = _Offers(ranked(premises), rule, rank[consequences.values])
    for start, block in basket_blocks(baskets, offers.items, offers.tree):
        indptr, barred = rivals.take(block.values)
        best = offers.best_for(ranked(block), ranked(CSR(indptr[block.indptr], barred)), top)
        parts.append(best + (start << 32))
        budget.check(0, start, "baskets")
    keys = np.concatenate(parts)
    offer = keys & OFFER_BITS
    return Picks(keys >> 32, consequences.values[offer], rule[offer])


def _rarest_first(in_rules: Array, baskets: CSR, items: int) -> Array:
    """Each item's place among those that the rules hold, or -1."""
    used = np.bincount(in_rules, minlength=items).nonzero()[0]
    rank, counts = np.full(items, -1), np.bincount(baskets.values, minlength=items)
    rank[used[counts[used].argsort(kind="stable")]] = np.arange(len(used))
    return rank


class _Offers:
    """An offer is one item of one rule's consequence. Offers are numbered in the rules' order, so
    an item's best offer is the least whose premise the basket holds."""

    def __init__(self, premises: CSR, rule: Array, item: Array) -> None:
        """rule, item: [offer]"""
        self.tree, node_of_rule = trie_of(premises.sorted())
        self.items = int(max(premises.values.max(initial=0), item.max(initial=0))) + 1
        self._item, node = item, node_of_rule[rule]
        # Of the offers of one item by one premise, only the first can win.
        firsts = np.sort(np.unique(node * self.items + item, return_index=True)[1])
        per_node = np.bincount(node[firsts], minlength=len(self.tree.size))
        self._of_node = CSR(
            indptr_of(per_node), firsts[node[firsts].argsort(kind="stable")].astype(np.int32)
        )
        self._least = np.zeros(0, np.int32)  # [basket, item]: all NO_OFFER between calls

    def best_for(self, block: CSR, barred: CSR, top: int) -> Array:
        """`basket << 32 | offer`, ascending.

        Each premise that a basket holds gives its offers in rounds, twice as many each time, until
        its next one could not enter the basket's best `top`.
        """
        empty_premise = np.arange(block.rows), np.full(block.rows, ROOT)
        held = zip(empty_premise, *matches(self.tree, block, self.items), strict=True)
        row, node = map(np.concatenate, held)
        indptr, offers = self._of_node
        at, stop = indptr.take(node), indptr.take(node + 1)
        best, bound, step = np.zeros(0, np.int64), np.full(block.rows, NO_OFFER), 2
        while len(alive := (at < stop).nonzero()[0]):
            alive = alive[offers.take(at.take(alive)) < bound.take(row.take(alive))]
            row, at, stop = row.take(alive), at.take(alive), stop.take(alive)
            taken = np.minimum(stop - at, step)
            offered = row.repeat(taken) << 32 | offers.take(ranges(at, taken))
            best = self._winners(np.hstack([best, offered]), barred)
            found = np.bincount(best >> 32, minlength=block.rows)
            starts, is_full = found.cumsum() - found, found >= top
            bound[is_full] = best[starts[is_full] + top - 1] & OFFER_BITS
            best = best[ranges(starts, np.minimum(found, top))]
            at, step = at + taken, 2 * step
        return best

    def _winners(self, keys: Array, barred: CSR) -> Array:
        """Ascending, the least offer of each item that is not barred from its basket."""
        if len(self._least) < barred.rows * self.items:
            self._least = np.full(barred.rows * self.items, NO_OFFER, np.int32)
        offer, least = (keys & OFFER_BITS).astype(np.int32), self._least
        cells = (keys >> 32) * self.items + self._item.take(offer)
        np.minimum.at(least, cells, offer)
        least[barred.row_of_each() * self.items + barred.values] = NO_OFFER
        winners: Array = keys[least.take(cells) == offer]
        least[cells] = NO_OFFER
        winners.sort()
        return winners
