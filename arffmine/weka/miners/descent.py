"""The loop that lowers the support until there are enough rules, without redoing any work."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.engine.counter import ItemCounter
from arffmine.errors import OptionError
from arffmine.model.arrays import Array
from arffmine.model.rules import Rules
from arffmine.weka.associator import Cycle
from arffmine.weka.miners.candidates import Candidates
from arffmine.weka.miners.options import DescentOptions
from arffmine.weka.miners.ranking import Policy, Ranking
from arffmine.weka.miners.record import DescentRun

Count = Callable[[int, Budget], Candidates]  # one counting pass, at a minimum count

SMALLEST_DELTA = 1e-5  # below 1e-6 Weka's Apriori may never end
FEW_ITEMS = 10  # their itemsets are few, whatever the data
SMALL_PASS = 1000  # itemsets; the cost of such a pass is mostly that of reading the baskets
GROWTH = 4  # how much larger than the last a pass is meant to be
OVERSHOOT = 8  # how much larger than meant before it is given up
MOST_ITEMSETS_FOR_ADVICE = 20_000


class SupportStep(NamedTuple):
    support: float
    min_count: int


def check_delta(delta: float, of_what: str) -> None:
    if delta < SMALLEST_DELTA:
        raise OptionError(
            f"-D (--delta) is {delta:g}{of_what}, which allows over {1 / SMALLEST_DELTA:,.0f} "
            f"cycles. Use {SMALLEST_DELTA:.5f} or more."
        )


class Stopped(OverBudget):
    """The budget ran out in the cycle after `cycles`."""

    def __init__(self, failure: OverBudget, cycles: Sequence[Cycle]) -> None:
        super().__init__(failure.problem)
        self.cycles = cycles


class Passes:
    """Counting passes that look ahead, so that one serves many cycles."""

    def __init__(
        self, counter: ItemCounter, count: Count, steps: Sequence[SupportStep], budget: Budget
    ) -> None:
        self._counter, self._count, self._budget = counter, count, budget
        self._thresholds = sorted({step.min_count for step in steps})
        self._sizes = [(counter.total + 1, 1)]  # the threshold and the itemsets of each pass
        self._too_low = 0  # the highest threshold at which a look ahead was given up
        self._latest: Candidates | None = None

    def covering(self, min_count: int) -> Candidates:
        if self._latest is None or min_count < self._sizes[-1][0]:
            self._latest = None  # frees the last pass before the next is made
            threshold, self._latest = self._next_pass(min_count)
            self._sizes.append((threshold, max(len(self._latest.itemsets), 1)))
        return self._latest

    def _next_pass(self, needed: int) -> tuple[int, Candidates]:
        size = max(GROWTH * self._sizes[-1][1], SMALL_PASS)
        aim = max(self._threshold_for(size), math.sqrt(self._too_low * needed))
        ahead = self._thresholds[bisect_left(self._thresholds, min(aim, needed))]
        if ahead < needed:
            try:
                return ahead, self._count(ahead, TrialBudget(self._budget, OVERSHOOT * size))
            except OverBudget:
                self._too_low = ahead
        return needed, self._count(needed, self._budget)

    def _threshold_for(self, size: int) -> float:
        """Where about `size` itemsets are frequent, if their number goes on as a power law."""
        if len(self._sizes) == 1:
            return float(np.sort(self._counter.item_counts)[:-FEW_ITEMS].max(initial=0) + 1)
        (higher, fewer), (lower, more) = self._sizes[-2:]
        steepness = max(math.log(more / fewer) / math.log(higher / lower), 1)
        return float(lower * (more / size) ** (1 / steepness))


def descend(
    counter: ItemCounter,
    count: Count,
    steps: Sequence[SupportStep],
    policy: Policy,
    options: DescentOptions,
    budget: Budget,
) -> DescentRun:
    """Go through the steps until the rules suffice. An itemset is offered once, when it is new."""
    passes, ranking = Passes(counter, count, steps, budget), Ranking(policy, budget)
    cycles: list[Cycle] = []
    offered = 0
    for support, min_count in steps:
        budget.stage, earlier = f"Support {support:.4g}", ranking.held
        try:
            candidates = passes.covering(min_count)
            rows = candidates.frequent(min_count)
            if len(rows) > offered:
                ranking.offer(candidates, rows[offered:])
                offered = len(rows)
        except OverBudget as failure:
            raise Stopped(failure, cycles) from None
        cycles.append(Cycle(support, min_count, len(rows), ranking.found))
        if ranking.is_full:
            break

    def in_order(held: Sequence[Rules]) -> Rules:
        nothing = candidates.itemsets.take(slice(0))
        return policy.best(held) if held else Rules(nothing, nothing, nothing.count)

    best = in_order(ranking.held)
    return DescentRun(
        options=options,
        rules=best.take(best.count >= min_count),  # car mode's rounding can raise the threshold
        cycles=cycles,
        itemsets=candidates.itemsets.take(rows),
        item_counts=counter.item_counts,
        counts_all_rules=ranking.is_exact,
        earlier=in_order(earlier if policy.shows_cycles else ()),
        best_missed=None if ranking.found else _best_missed(candidates, rows, policy, budget),
    )


def _best_missed(
    candidates: Candidates, rows: Array, policy: Policy, budget: Budget
) -> float | None:
    """The best measure of any rule of the most frequent itemsets, had there been no minimum."""
    lenient = Ranking(policy._replace(least=-math.inf, wanted=1, counts_all=False), budget)
    lenient.offer(candidates, rows[:MOST_ITEMSETS_FOR_ADVICE])
    return max((float(part.measure(policy.measure).max()) for part in lenient.held), default=None)
