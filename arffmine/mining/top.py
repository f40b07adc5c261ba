"""Finding the support that gives enough patterns, so that nobody has to guess."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.model.arrays import Array

CROWD = 2_000_000  # a try that finds this many patterns went too low
CROWD_PER_WANTED = 100
CLOSE_ENOUGH = 0.03  # of the distance to either end: when to stop halving the gap


class Counted(Protocol):
    @property
    def count(self) -> Array: ...


Outcome = TypeVar("Outcome", bound=Counted)


class Reached(NamedTuple):
    min_count: int
    crowded: bool  # too few were found, but a lower support gives too many to look through


def highest_support(
    search: Callable[[int, Budget], Outcome], highest: int, total: int, wanted: int, budget: Budget
) -> tuple[Outcome, Reached]:
    """The patterns at the highest count, from `highest` down, that gives `wanted` of them."""
    trial = TrialBudget(budget, max(CROWD, CROWD_PER_WANTED * wanted))
    too_few, too_low = highest + 1, 0
    found = search(too_few, trial)
    while too_few - too_low > max(CLOSE_ENOUGH * min(too_few, total - too_low), 1):
        count = (too_few + too_low) // 2 if too_low else _next_try(too_few, total)
        try:
            found = search(count, trial)
        except OverBudget:
            too_low = count
            continue
        if len(found.count) >= wanted:
            return _raised(search, found, count, wanted, budget)
        too_few = count
    return found, Reached(too_few, crowded=too_low > 0)


def _next_try(count: int, total: int) -> int:
    """Halve the odds of a basket's holding a pattern: small steps where the data is dense."""
    return max(min(count * total // max(2 * total - count, 1), count - 1), 1)


def _raised(
    search: Callable[[int, Budget], Outcome],
    found: Outcome,
    count: int,
    wanted: int,
    budget: Budget,
) -> tuple[Outcome, Reached]:
    """Search again at the count of the last pattern wanted. What is maximal, or significant
    among the rest, changes with the support, so that may not give enough."""
    higher = int(np.partition(found.count, -wanted)[-wanted])
    if higher > count and len((fewer := search(higher, budget)).count) >= wanted:
        return fewer, Reached(higher, crowded=False)
    return found, Reached(count, crowded=False)
