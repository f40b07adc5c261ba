"""For each basket, the best items that it lacks, and the rule behind each."""

from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.mining.applying.holding import basket_blocks, matches, trie_of
from arffmine.model.arrays import Array, indptr_of, ranges, run_starts
from arffmine.model.csr import CSR

NO_OFFER = np.iinfo(np.int32).max


class Picks(NamedTuple):
    """Basket by basket, the best first."""

    basket: Array
    item: Array
    rule: Array


def best_items(
    premises: CSR, consequences: CSR, baskets: CSR, items: int, top: int, budget: Budget
) -> Picks:
    """The rules are in order, the best first. An *offer* is one item of one rule's consequence,
    so offers are in that order too, and an item's best offer is the least that applies."""
    occurrences = np.bincount(premises.values, minlength=items) + np.bincount(
        consequences.values, minlength=items
    )
    used = occurrences.nonzero()[0]
    rank = np.full(items, -1)
    rank[used[np.bincount(baskets.values, minlength=items)[used].argsort(kind="stable")]] = (
        np.arange(len(used))
    )
    tree, ends = trie_of(CSR(premises.indptr, rank[premises.values]).sorted())
    rule, offered = consequences.row_of_each(), rank[consequences.values]
    offers = _offers_by_node(ends[rule], offered, len(tree.size), len(used))
    known = CSR(baskets.indptr, rank[baskets.values]).keep(rank[baskets.values] >= 0)
    best, parts = np.zeros(0, np.int32), [np.zeros(0, np.int64)]
    for start, block in basket_blocks(known, len(used), len(tree.size) + len(offered)):
        if not len(best):
            best = np.full(block.rows * len(used), NO_OFFER, np.int32)
        row, node = map(
            np.concatenate, zip(_roots(block), *matches(tree, block, len(used)), strict=True)
        )
        own = offers.take(node)
        row = row.repeat(own.lengths)
        cells = row * len(used) + offered.take(own.values)
        np.minimum.at(best, cells, own.values)
        best[block.row_of_each() * len(used) + block.values] = NO_OFFER  # it has these already
        winners = (best.take(cells) == own.values).nonzero()[0]
        best[cells] = NO_OFFER
        parts.append(
            _first_of_each(row.take(winners) + start << 32 | own.values.take(winners), top)
        )
        budget.check(0, start, "baskets")
    keys = np.concatenate(parts)
    offer = keys & 0xFFFFFFFF
    return Picks(keys >> 32, consequences.values[offer], rule[offer])


def _roots(block: CSR) -> tuple[Array, Array]:
    """Every basket holds the empty premise."""
    return np.arange(block.rows), np.zeros(block.rows, np.intp)


def _offers_by_node(node: Array, item: Array, nodes: int, items: int) -> CSR:
    """Of the offers of one item by one premise, only the first can win."""
    keys, first = np.unique(node * items + item, return_index=True)
    return CSR(
        indptr_of(np.bincount(keys // max(items, 1), minlength=nodes)), first.astype(np.int32)
    )


def _first_of_each(keys: Array, top: int) -> Array:
    """keys: basket << 32 | offer."""
    keys.sort()
    starts = run_starts(keys >> 32)
    return keys[ranges(starts, np.minimum(np.diff(np.hstack([starts, len(keys)])), top))]
