"""Counting patterns again, in other data or in each segment of some."""

from dataclasses import replace
from typing import Any

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.local import LocalCounter
from arffmine.errors import DataError
from arffmine.mining.applying.holding import sequences_with, trie_of
from arffmine.mining.applying.matching import Matched, matched
from arffmine.mining.sequential.times import TimeOptions
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.model.measures import Counts
from arffmine.model.transactions import Data, Events, Transactions
from arffmine.results.listing import Listing, Side


def end_to_end(first: CSR, second: CSR) -> CSR:
    """Each row of `first`, followed by the same row of `second`."""
    both = CSR.concatenate([first, second])
    alternating = np.arange(both.rows).reshape(2, -1).T.ravel()
    indptr, values = both.take(alternating)
    return CSR(indptr[::2], values)


def pattern_paths(listing: Listing, match: Matched) -> list[CSR]:
    """In the data's items: the whole patterns and, for rules, their premises and consequences."""
    sides = list(listing.sides.values())
    if listing.unit == "sequences":
        paths = [_steps(side, match) for side in sides]
        return paths if len(paths) == 1 else [end_to_end(*paths), *paths]
    paths = [match.members(side) for side in sides]
    return paths if len(paths) == 1 else [end_to_end(*paths).sorted().distinct(), *paths]


def _steps(side: Side, match: Matched) -> CSR:
    """The items of an element must ascend in their new ids too."""
    indptr, steps = side.tree.paths(side.node)
    starts = np.hstack([(steps & 1 == 0).nonzero()[0], len(steps)])
    items = CSR(starts, match.item_of[steps >> 1]).sorted().values
    return CSR(indptr, 2 * items + (steps & 1))


def sequence_holders(
    listing: Listing, data: Data, match: Matched, paths: CSR, budget: Budget
) -> CSR:
    """Under the gaps and the window with which the patterns were mined."""
    if not isinstance(data, Events):
        raise DataError("This has no sequences. Give (id, time, items) rows.", source=data.source)
    given = {**listing.origin.facts, **listing.origin.details.get("timing", {})}
    spans = TimeOptions(**{spec.name: given.get(spec.name) for spec in TimeOptions.specs})
    events = replace(data, elements=match.baskets)
    return sequences_with(paths, events, spans.timing(events), budget)


class ItemsetRecount:
    """Several lists of itemsets, of which each distinct set is counted once."""

    def __init__(self, lists: list[CSR]) -> None:
        self._tree, ends = trie_of(CSR.concatenate(lists))
        self._nodes, which = np.unique(ends, return_inverse=True)
        self._which = which.reshape(len(lists), -1)

    def in_baskets(self, baskets: Transactions) -> Array:
        """[list, itemset]"""
        sets = Itemsets(self._tree, self._nodes, self._nodes, baskets.labels, baskets.total)
        counts: Array = LocalCounter(baskets).count(sets).astype(np.int64)[self._which]
        return counts


def tested_columns(counts: Array, total: Array | int) -> dict[str, Array]:
    """counts: [whole, premise, consequence] of rules, or [whole] of other patterns."""
    with np.errstate(divide="ignore", invalid="ignore"):
        columns = {"test_count": counts[0], "test_support": counts[0] / total}
        if len(counts) == 1:
            return columns
        measured = Counts.of(counts[1], counts[2], counts[0], total)
        return columns | {f"test_{name}": measured.measure(name) for name in ("confidence", "lift")}


def evaluated(listing: Listing, data: Data, hierarchy: Any, budget: Budget) -> Listing:
    """With each pattern's figures in `data` beside its own."""
    match = matched(listing, data, hierarchy)
    paths = pattern_paths(listing, match)
    if listing.unit == "sequences":
        holders = sequence_holders(listing, data, match, CSR.concatenate(paths), budget)
        counts, total = holders.lengths.reshape(len(paths), -1), len(data)
    else:
        counts, total = ItemsetRecount(paths).in_baskets(match.baskets), match.baskets.total
    origin = listing.origin._replace(facts={**listing.origin.facts, "test_total": total})
    return replace(listing.with_columns(tested_columns(counts, total)), origin=origin)
