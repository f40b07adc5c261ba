"""Rules from frequent itemsets that were mined before, by arffmine or by mlxtend."""

import math
from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.engine.rules import join_rules, rule_batches
from arffmine.errors import DataError, OptionError, note
from arffmine.io.grids.objects import is_collection, text_of
from arffmine.mining.choice import LEVEL
from arffmine.mining.constraints import RuleOptions, confidence_or_default
from arffmine.mining.narrowing import Narrowing
from arffmine.model.arrays import Array, batches, indptr_of
from arffmine.model.csr import CSR
from arffmine.model.items import MAX_TOTAL_WEIGHT
from arffmine.model.itemsets import Itemsets
from arffmine.model.ordering import set_key
from arffmine.model.origin import Origin
from arffmine.results.listing import Listing
from arffmine.results.patterns import Patterns

MOST_BASKETS = 10**8  # a float tells apart the fractions with denominators up to about this
BLOCK = 1 << 17
CURE = "Rules need every frequent itemset, as `itemsets`, or mlxtend's apriori or fpgrowth, gives."


def rules_from(saved: Listing, asked: RuleOptions, budget: Budget) -> Listing:
    sets, origin, was = saved.found, saved.origin, Narrowing.recorded_in(saved.origin)
    assert isinstance(sets, Itemsets)
    if was.keywords().keys() - {"max_length", "exclude", "sort", "reverse"} or LEVEL in saved.extra:
        how = " ".join(was.words()) or "--hierarchy"
        raise DataError(f"These were mined with {how}. Give rules the data.", source=origin.source)
    if set_key(sets).max(initial=-1) + 1 < len(sets) or not sets.lengths.all():
        raise DataError(f"An itemset is empty, or is listed twice. {CURE}", source=origin.source)
    _check_subsets(index := ItemsetIndex(sets), origin.source)
    confidence = confidence_or_default(asked.min_confidence)
    found = rule_batches(index, confidence, budget, max_consequent=asked.max_consequent)
    origin = origin._replace(facts={**origin.facts, "min_confidence": confidence})
    return Listing(join_rules(found, budget), origin=origin)


def _check_subsets(index: ItemsetIndex, source: str) -> None:
    sets = index.itemsets
    longer = (sets.lengths > 1).nonzero()[0]
    for rows in batches(indptr_of(sets.lengths[longer]), BLOCK):
        whole, item, part = index.subsets(longer[rows])
        if (is_wrong := (part < 0) | (sets.count[part] < sets.count[whole])).any():
            at = is_wrong.argmax()
            items = [
                name for name in sets.take(whole[[at]]).names()[0] if name != sets.labels[item[at]]
            ]
            fault = "is missing" if part[at] < 0 else "is rarer than a set that holds it"
            raise DataError(f"The subset {{{', '.join(items)}}} {fault}. {CURE}", source=source)


def mlxtend_itemsets(frame: Any, total: int | None) -> Patterns:
    """From the columns `support` and `itemsets`. The frame does not say how many baskets it is
    about, so without a `total` they are the fewest that give these supports."""
    cells, supports = frame["itemsets"].tolist(), frame["support"].to_numpy()
    is_numeric = supports.dtype.kind in "fi" or not len(frame)
    if not (
        is_numeric and all(map(is_collection, cells)) and ((supports > 0) & (supports <= 1)).all()
    ):
        raise DataError("Each row needs a set of items, and a support above 0 and at most 1.")
    supports = supports.astype(float)
    text = {item: text_of(item).strip() for item in set().union(*cells)}
    labels = sorted(set(text.values()))
    id_of = {label: item for item, label in enumerate(labels)}
    members = CSR.from_lists([{id_of[text[item]] for item in cell} for cell in cells])

    given = frame.attrs.get("total") if total is None else total
    if given is not None and not (
        isinstance(given, Integral) and 0 < int(given) <= MAX_TOTAL_WEIGHT
    ):
        raise OptionError(f"total= needs the number of baskets, not {given!r}.")
    total = int(given or _least_total(supports))
    counts = (supports * total).round()
    if not np.allclose(counts / total, supports, rtol=0, atol=1e-6):
        raise OptionError(f"These supports are not whole counts out of total={total}.")
    if not given:
        note(
            f"Counts are out of {total:,}, the fewest baskets that give these supports. "
            "Support, confidence and lift do not depend on that. For true counts, give total=."
        )
    sets = Itemsets.from_paths(members, counts.astype(np.int64), labels, total)
    item_counts = np.zeros(len(labels), np.int64)
    singles = sets.take(sets.lengths == 1)
    item_counts[singles.members().values] = singles.count
    details = {} if given else {"least_total": True}
    known = item_counts if item_counts.all() else None
    return Patterns(sets, Origin((), "data", total, {}, labels, known, details))


def _least_total(supports: Array) -> int:
    total, supports = 1, np.unique(supports)
    while len(odd := supports[~np.isclose((supports * total).round() / total, supports, 1e-14, 0)]):
        larger = math.lcm(total, Fraction(odd[0]).limit_denominator(MOST_BASKETS).denominator)
        if larger == total or larger > MOST_BASKETS:
            raise OptionError("The supports are rounded. Give the number of baskets as total=.")
        total = larger
    return total
