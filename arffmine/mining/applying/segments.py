"""Each rule in each segment of the data, and whether its confidence differs there."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.errors import DataError, LimitError, OptionError, note
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.mining.applying.matching import matched
from arffmine.mining.applying.recounting import ItemsetRecount, pattern_paths, tested_columns
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING
from arffmine.model.itemsets import Itemsets
from arffmine.model.sets import how_many
from arffmine.model.significance import fisher_p
from arffmine.model.transactions import Data
from arffmine.results.listing import Listing
from arffmine.wording import counted

MOST_SEGMENTS = 1000
BYTES_PER_ROW = 200
ALPHA = 0.05


def by_segment(
    listing: Listing,
    data: Data,
    by: str,
    segments: DictionaryColumn,
    hierarchy: Any,
    budget: Budget,
) -> Listing:
    """A row for each rule in each segment. `data` lacks the column, which `segments` has."""
    if listing.kind != "rules":
        raise OptionError(f"--by compares the confidence of rules, but these are {listing.kind}.")
    codes, names, _ = segments
    _check_segments(by, len(names))
    budget.check(len(listing) * len(names) * BYTES_PER_ROW)
    listing = _without_column(listing, by)
    match = matched(listing, data, hierarchy)
    recount = ItemsetRecount(pattern_paths(listing, match))
    parts = [match.baskets.take((codes == code).nonzero()[0]) for code in range(len(names))]
    counts = np.stack([recount.in_baskets(part) for part in parts], axis=2)  # [side, rule, segment]
    if blank := int((codes == MISSING).sum()):
        note(f"{counted(blank, 'rows')} with no {by!r} are in no segment.")
    totals = np.tile([part.total for part in parts], len(listing))
    difference, p = (column.ravel() for column in _differences(counts[0], counts[1]))
    rows = listing.take(np.arange(len(listing)).repeat(len(names))).with_columns(
        {
            "segment": np.tile(np.array(list(names), object), len(listing)),
            **tested_columns(counts.reshape(3, -1), totals),
            "difference": difference,
            "difference_p": p,
        }
    )
    # A tiny segment differs widely by chance, so the differences that pass the test come first.
    order = np.lexsort([-np.nan_to_num(abs(difference), nan=-1), ~(p < ALPHA)])
    facts = {**listing.origin.facts, "by": by, "segments": len(names)}
    return replace(rows.take(order), origin=listing.origin._replace(facts=facts))


def _without_column(listing: Listing, by: str) -> Listing:
    """A rule that holds the column's own values differs between them by definition."""
    is_own = np.array([name.partition("=")[0] == by for name in listing.labels], bool)
    holds = sum(how_many(cast(Itemsets, side), is_own) for side in listing.sides.values()) > 0
    if left_out := int(np.sum(holds)):
        note(f"Rules about {by!r} itself are left out: {left_out:,}.")
    return listing.take(np.logical_not(holds))


def _differences(both: Array, premise: Array) -> tuple[Array, Array]:
    """The confidence in a segment less that in all the others, and its p-value. [rule, segment]

    Fisher's test is made two-sided by doubling. Bonferroni's correction counts every pair of a
    rule and a segment that can be tested; with two segments, a rule's two tests are one.
    """
    all_both, all_premise = both.sum(axis=1, keepdims=True), premise.sum(axis=1, keepdims=True)
    with np.errstate(divide="ignore", invalid="ignore"):
        difference = both / premise - (all_both - both) / (all_premise - premise)
    tested, p = ~np.isnan(difference), np.full(both.shape, np.nan)
    a, b, ab, n = (
        np.broadcast_to(c, both.shape)[tested] * 1.0 for c in (premise, all_both, both, all_premise)
    )
    nearer_tail = np.minimum(fisher_p(a, b, ab, n), fisher_p(a, n - b, a - ab, n))
    tests = tested.sum() - (tested.sum(axis=1) == 2).sum()
    p[tested] = np.minimum(2 * nearer_tail * tests, 1)
    return difference, p


def _check_segments(by: str, segments: int) -> None:
    if segments < 2:
        raise DataError(f"{by!r} has under two values, so there is nothing to compare.")
    if segments > MOST_SEGMENTS:
        raise LimitError(
            f"{by!r} has {segments:,} values, and --by takes up to {MOST_SEGMENTS:,}. "
            "Name a coarser column, such as a month in place of a day."
        )
