"""Weka's PredictiveApriori: its options, its limits and its faults."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.engine.counter import with_counts
from arffmine.engine.local import LocalCounter
from arffmine.errors import DataError, LimitError
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.model.transactions import Transactions
from arffmine.options import option
from arffmine.weka.associator import ClassOptions, Facts, Run
from arffmine.weka.miners.counting import table_bitmaps
from arffmine.weka.miners.encoding import (
    TABLE_FAULTS,
    nominal_baskets,
    repeated_rows,
    table_faults,
)
from arffmine.weka.miners.predictive_list import Shortlist
from arffmine.weka.miners.predictive_prior import CENTRES, Accuracies, binomial, sampled_prior
from arffmine.weka.miners.predictive_search import PremiseSearch

EVERY_RULE = 2**31 - 6
MOST_ITEMSETS_FOR_EVERY_RULE = 20_000  # of those in two rows or more
MOST_PRIOR_CELLS = 100_000  # attributes, times the values in the fullest row
LARGE_PREMISE = 300

FAULTS = {
    "large_premise": f"Weka has a wrong formula for the accuracy of a premise of {LARGE_PREMISE} "
    "rows or more, so its list can differ. Here one formula serves all.",
    **TABLE_FAULTS,
}


class PredictiveOptions(ClassOptions):
    """PredictiveApriori"""

    weka_class = "weka.associations.PredictiveApriori"
    echo_order = "-N -A -c"
    instead: ClassVar = {"top": "num_rules"}

    num_rules: int = option(
        "-N",
        EVERY_RULE,
        "How many rules to report. Weka's Explorer asks for 100, and its command for all.",
        at_least=1,
        at_most=EVERY_RULE,
        default_in_words="all",
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PredictiveRun(Run):
    options: PredictiveOptions
    rules: Rules
    accuracy: Array

    @property
    def patterns(self) -> Rules:
        return self.rules

    def facts(self) -> Facts:
        return {}

    def explanation(self) -> Iterator[str]:
        yield (
            "PredictiveApriori has no minimum support or confidence. It ranks rules by accuracy: "
            "the confidence to expect on new rows. A rule that few rows support is trusted less."
        )
        yield (
            "It keeps a list of -N rules, and drops the worst to make room. So these are not "
            "always the best, and may be fewer than -N. The accuracy rests on a random sample, "
            "seeded by one row, so it changes a little if the rows are put in another order."
        )

    def columns(self) -> Mapping[str, Array]:
        return {"accuracy": self.accuracy}


def mine_predictive(
    data: Dataset, options: PredictiveOptions, budget: Budget, emulate: Collection[str] = ()
) -> PredictiveRun:
    """`emulate` names the FAULTS to make on purpose."""
    given, data = data, repeated_rows(data, budget)
    baskets, items = nominal_baskets(data, options.title, "predictive")
    target, longest = options.class_position(data.attributes), int(baskets.baskets.lengths.max())
    _refuse_hopeless(data, baskets, longest, options, budget)
    bitmaps, budget.stage = table_bitmaps(baskets, budget), "Prior"
    prior = sampled_prior(data, bitmaps, longest, target, budget)
    accuracies = Accuracies(prior, _weka_likelihood if "large_premise" in emulate else binomial)
    is_class = np.array([item.attribute == target for item in items], bool)
    shortlist = Shortlist(options.num_rules, accuracies, options.car)
    search = PremiseSearch(shortlist, bitmaps, baskets, is_class, budget)
    search.run()
    listed = shortlist.rules
    premises = _counted([rule.premise for rule in listed], search.items, baskets)
    consequences = _counted([rule.consequence for rule in listed], search.items, baskets)
    is_large = baskets.item_counts[~is_class].max(initial=0) >= LARGE_PREMISE
    return PredictiveRun(
        options=options,
        rules=Rules(premises, consequences, np.array([rule.ab for rule in listed], np.int64)),
        accuracy=np.array([-rule.loss for rule in listed], float),
        item_counts=baskets.item_counts,
        faults=(*table_faults(given, items), *["large_premise"] * bool(is_large and listed)),
    )


def _counted(sets: Sequence[Collection[int]], items: Array, baskets: Transactions) -> Itemsets:
    indptr, places = CSR.from_lists(sets)
    return with_counts(LocalCounter(baskets), CSR(indptr, items[places]))


def _refuse_hopeless(
    data: Dataset, baskets: Transactions, longest: int, options: PredictiveOptions, budget: Budget
) -> None:
    for attribute in data.attributes:
        if not attribute.labels:
            problem = f"PredictiveApriori draws a label of each attribute, but {attribute.name!r}"
            raise DataError(f"{problem} has none. Leave it out with --drop.", source=data.source)
    if len(data.attributes) * longest > MOST_PRIOR_CELLS:
        raise LimitError(
            f"PredictiveApriori cannot sample its prior over {len(data.attributes):,} attributes, "
            f"with up to {longest:,} in a row. Use fewer attributes, or use `arffmine rules`."
        )
    if options.num_rules == EVERY_RULE:
        most = MOST_ITEMSETS_FOR_EVERY_RULE * (10 if options.car else 1)
        try:
            LocalCounter(baskets).frequent(2, TrialBudget(budget, most))
        except OverBudget:
            raise LimitError(
                "With no -N, PredictiveApriori lists every rule, and this data has too many. "
                "Add -N 100, which is the default in Weka's Explorer."
            ) from None


def _weka_likelihood(ab: Array, a: Array) -> Array:
    """For a large premise, Weka takes the normal distribution function in place of its density."""
    from scipy.special import log_ndtr

    z = (ab + 0.5 - a * CENTRES) / np.sqrt(2 * a * CENTRES * (1 - CENTRES))
    return np.where(a < LARGE_PREMISE, binomial(ab, a), log_ndtr(z))
