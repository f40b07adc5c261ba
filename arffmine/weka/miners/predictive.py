"""Weka's PredictiveApriori: premises are counted in blocks, and offered to the list in turn."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import ClassVar

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.engine.local import LocalCounter
from arffmine.errors import DataError, LimitError
from arffmine.model.arrays import Array, narrowest
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.model.transactions import Transactions
from arffmine.options import option
from arffmine.weka.associator import ClassOptions, Facts, Run
from arffmine.weka.miners.counting import cross_counts, table_bitmaps
from arffmine.weka.miners.encoding import (
    TABLE_FAULTS,
    nominal_baskets,
    table_faults,
)
from arffmine.weka.miners.prior import CENTRES, Accuracies, binomial, sampled_prior
from arffmine.weka.miners.shortlist import Candidate, Shortlist

EVERY_RULE = 2**31 - 6
MOST_ITEMSETS_FOR_EVERY_RULE = 25_000  # of those in two rows or more
MOST_PRIOR_CELLS = 100_000  # attributes, times the values in the fullest row
LARGE_PREMISE = 300
BLOCK_WORDS = 1 << 19
BYTES_PER_RULE = 600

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
    baskets, items = nominal_baskets(data, options.title, "predictive")
    target, longest = options.class_position(data.attributes), int(baskets.baskets.lengths.max())
    _refuse_hopeless(data, baskets, longest, options, budget)
    bitmaps, budget.stage = table_bitmaps(baskets, budget), "Prior"
    prior = sampled_prior(data, bitmaps, longest, target, budget)
    accuracies = Accuracies(prior, _weka_likelihood if "large_premise" in emulate else binomial)
    is_class = np.array([item.attribute == target for item in items], bool)
    shortlist = Shortlist(options.num_rules, accuracies, options.car)
    _Search(shortlist, bitmaps, baskets, is_class, budget).run()
    listed = shortlist.rules
    premises = _counted([rule.premise for rule in listed], baskets)
    consequences = _counted([rule.consequence for rule in listed], baskets)
    is_large = baskets.item_counts[~is_class].max(initial=0) >= LARGE_PREMISE
    return PredictiveRun(
        options=options,
        rules=Rules(premises, consequences, np.array([rule.ab for rule in listed], np.int64)),
        accuracy=np.array([-rule.loss for rule in listed], float),
        item_counts=baskets.item_counts,
        faults=(*table_faults(data, items), *["large_premise"] * bool(is_large and listed)),
    )


def _counted(sets: Sequence[Collection[int]], baskets: Transactions) -> Itemsets:
    uncounted = np.zeros(len(sets), np.int64)
    found = Itemsets.from_paths(CSR.from_lists(sets), uncounted, baskets.labels, baskets.total)
    return replace(found, count=LocalCounter(baskets).count(found))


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


class _Search:
    """A level-wise search. One join counts a block of premises with every item, which gives both
    their rules and the premises of the next size."""

    def __init__(
        self,
        shortlist: Shortlist,
        bitmaps: Bitmaps,
        baskets: Transactions,
        is_class: Array,
        budget: Budget,
    ) -> None:
        self._shortlist, self._bitmaps, self._budget = shortlist, bitmaps, budget
        self._total, self._need = baskets.total, 2  # a rule needs two rows
        self._items = np.flatnonzero(baskets.item_counts >= 2).astype(narrowest(len(is_class)))
        self._item_counts = baskets.item_counts[self._items]
        self._extends = ~is_class[self._items]  # masks, beside `_items`
        self._concludes = ~self._extends | (not shortlist.car)

    def run(self) -> None:
        members, counts = self._items[self._extends, None], self._item_counts[self._extends]
        while (frequent := counts >= self._need).any():
            members, counts = self._level(members[frequent], counts[frequent])
            accuracies, bar = self._shortlist.accuracies, self._shortlist.bar
            needs = range(self._total + 1)
            self._need = bisect_left(needs, True, self._need, key=lambda a: accuracies[a, a] > bar)

    def _level(self, members: Array, counts: Array) -> tuple[Array, Array]:
        """`members` is [premise, place], in listing order. So is the next size, as returned."""
        self._budget.stage = f"Size {members.shape[1]} has {len(members):,}"
        step = max(BLOCK_WORDS // (len(self._items) * self._bitmaps.width), 1)
        longer, longer_counts, held = [], [], members.nbytes + counts.nbytes
        for start in range(0, len(members), step):
            self._budget.check(
                held + len(self._shortlist.rules) * BYTES_PER_RULE, start, "premises"
            )
            block = members[start : start + step]
            together = self._take(block, counts[start : start + step])
            grows = (together >= self._need) & self._extends & (self._items > block[:, -1:])
            row, column = grows.nonzero()
            longer.append(np.column_stack([block[row], self._items[column]]))
            longer_counts.append(together[row, column].astype(narrowest(self._total)))
            held += 3 * (longer[-1].nbytes + longer_counts[-1].nbytes)  # with their copies
        return np.concatenate(longer), np.concatenate(longer_counts)

    def _take(self, block: Array, counts: Array) -> Array:
        """Offer the block's rules. Returns counts[premise, item], with 0 for a premise's own."""
        premises, items = self._bitmaps.join(*block.T)[0], self._bitmaps.words[self._items]
        together = cross_counts(premises, items)
        together[np.arange(len(block))[:, None], self._items.searchsorted(block)] = 0
        concluded = together[:, self._concludes]
        singles = [(item,) for item in self._items[self._concludes].tolist()]
        # A rule is offered only if one with a row less would beat the bar.
        best = concluded.max(axis=1, initial=0)
        hopes = np.where(
            best > 1, self._shortlist.accuracies.of(np.maximum(best - 1, 0), counts), 0
        )
        bar = self._shortlist.bar
        for row, hope in enumerate(hopes.tolist()):
            if hope > bar:
                candidates = list(zip(singles, concluded[row].tolist(), strict=True))
                pairs = partial(self._pairs, premises.words[row])
                self._shortlist.take(
                    frozenset(block[row].tolist()), int(counts[row]), candidates, pairs
                )
                bar = self._shortlist.bar
        return together

    def _pairs(self, premise: Array, singles: Sequence[Candidate]) -> list[Candidate]:
        items = [item for (item,), _ in singles]
        rows = self._bitmaps.words[items]
        counts = cross_counts(self._bitmaps._replace(words=rows & premise), rows).tolist()
        return [((items[i], items[j]), counts[i][j]) for i, j in combinations(range(len(items)), 2)]
