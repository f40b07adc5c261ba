"""Itemsets and rules under constraints, searching no more of the data than can meet them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.engine.itemsets.targeted import rules_for
from arffmine.engine.rules import rule_batches
from arffmine.mining.constraints import Constraints, both, keeping
from arffmine.model.arrays import Array, mask_of
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.model.sets import how_many, with_items

FEW_SUBSETS = 30  # for each closed set. Mining so many is quicker than counting its rules' sides
FEW_ITEMSETS = 100_000


def find_itemsets(
    counter: ItemCounter, min_count: int, wanted: Constraints, budget: Budget
) -> Itemsets:
    counter = keeping(counter, wanted.allowed)
    if wanted.include:
        found = _supersets(counter, min_count, wanted, budget)
    else:
        found = counter.frequent(min_count, budget, max_length=wanted.max_length, only=wanted.only)
    if wanted.min_length > 1:
        found = found.take(found.lengths >= wanted.min_length)
    return found.take(wanted.accepts(found)) if wanted.accepts else found


def _supersets(
    counter: ItemCounter, min_count: int, wanted: Constraints, budget: Budget
) -> Itemsets:
    """The sets that have all the items to include, from only the baskets that do."""
    rows = counter.holding(wanted.include)
    if wanted.only:  # an item in every basket is in every closed set
        found = rows.frequent(min_count, budget, max_length=wanted.max_length, only=wanted.only)
    else:
        room = wanted.max_length and max(wanted.max_length - len(wanted.include), 1)
        others = rows.keep_items(~mask_of(wanted.include, len(rows.labels)))
        found = others.frequent(min_count, budget, max_length=room)
        found = with_items(found, wanted.include, rows.total)
    found = found.take(wanted.met_by(found) & (found.count >= min_count))
    return replace(found, total=counter.total)


def find_rules(
    counter: ItemCounter, min_count: int, wanted: Constraints, budget: Budget
) -> Iterator[Rules]:
    """In one or more batches."""
    counter = keeping(counter, wanted.allowed)
    target = _only_item(wanted.rhs)
    if target is not None and not (wanted.only or wanted.accepts or wanted.max_length == 1):
        longest = wanted.max_length and wanted.max_length - 1
        counter = keeping(counter, _either_side(wanted))
        batches = iter([rules_for(counter, target, min_count, budget, longest)])
        unchecked = wanted._replace(allowed=None, lhs=None, rhs=None)
    else:
        batches = _split_itemsets(counter, min_count, wanted, budget)
        if wanted.lhs is None:
            return batches
        unchecked = Constraints(lhs=wanted.lhs)
    return (batch.take(unchecked.met_by(batch)) for batch in batches)


def _split_itemsets(
    counter: ItemCounter, min_count: int, wanted: Constraints, budget: Budget
) -> Iterator[Rules]:
    """A rule's sides are subsets of its itemset, so their counts come from all frequent sets.
    Closed and maximal sets may have far too many subsets, of which few can be sides."""
    premise = _only_item(wanted.lhs)
    if premise is not None and not wanted.only:  # the confidence is then a count as well
        least = int(counter.item_counts[premise] * (wanted.min_confidence or 0))
        min_count = max(min_count, least)
    rows, trial, condensed = _rows_that_matter(counter, wanted), budget, None
    if wanted.only:
        condensed = rows.frequent(min_count, budget, max_length=wanted.max_length, only=wanted.only)
        condensed = replace(condensed, total=counter.total)
        if wanted.limits_sides:  # or else there is a rule for nearly every subset
            trial = TrialBudget(budget, FEW_ITEMSETS + FEW_SUBSETS * len(condensed))
    try:
        subsets = keeping(rows, _either_side(wanted))
        sets = subsets.frequent(min_count, trial, max_length=wanted.max_length)
    except OverBudget:
        if condensed is None or trial is budget:
            raise
        from arffmine.mining.recounting import split_sets

        whole = Constraints(wanted.min_length, include=wanted.include).met_by(condensed)
        return split_sets(counter, condensed.take(whole), wanted, budget)

    splits = _with_items_asked_for(sets, wanted)
    if splits is not None and rows is not counter:  # the others are also in rows left out
        counts = sets.count.astype(np.int64)
        counts[~splits] = counter.count(sets.take(~splits))
        sets = replace(sets, count=counts, total=counter.total)
    return _rules_among(ItemsetIndex(sets), splits, condensed, wanted, budget)


def _rules_among(
    index: ItemsetIndex,
    splits: Array | None,
    condensed: Itemsets | None,
    wanted: Constraints,
    budget: Budget,
) -> Iterator[Rules]:
    """`splits` is a mask of the sets that may be split."""
    sets = index.itemsets
    if wanted.min_length > 2:
        splits = both(splits, sets.lengths >= wanted.min_length)
    if wanted.accepts:
        splits = both(splits, wanted.accepts(sets))
    if condensed is not None:
        splits = both(splits, np.isin(np.arange(len(sets)), index.find(condensed.members())))
    return rule_batches(
        index,
        wanted.min_confidence or 0,
        budget,
        rows=None if splits is None else splits.nonzero()[0],
        max_consequent=wanted.max_consequent,
        may_conclude=wanted.rhs,
    )


def _rows_that_matter(counter: ItemCounter, wanted: Constraints) -> ItemCounter:
    """The baskets that can hold a wanted rule; or all, if that saves less than recounting costs."""
    rows = counter.holding(wanted.include) if wanted.include else counter
    for side in wanted.lhs, wanted.rhs:
        if side is not None:
            rows = rows.holding(side.nonzero()[0].tolist(), any_of=True)
    return rows if rows.total <= counter.total // 2 else counter


def _with_items_asked_for(sets: Itemsets, wanted: Constraints) -> Array | None:
    """Which sets have every item to include, and an item for each side."""
    fits = Constraints(include=wanted.include).met_by(sets) if wanted.include else None
    for side in wanted.lhs, wanted.rhs:
        if side is not None:
            fits = both(fits, how_many(sets, side) > 0)
    return fits


def _either_side(wanted: Constraints) -> Array | None:
    return None if wanted.lhs is None or wanted.rhs is None else wanted.lhs | wanted.rhs


def _only_item(side: Array | None) -> int | None:
    return int(side.argmax()) if side is not None and side.sum() == 1 else None
