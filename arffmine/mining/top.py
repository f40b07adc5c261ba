"""Finding the support that gives enough patterns, so that nobody has to guess."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.results.listing import Listing

CROWD = 2_000_000  # a try that finds this many patterns went too low
CROWD_PER_WANTED = 100
CLOSE_ENOUGH = 0.03  # of the distance to either end: when to stop halving the gap
MOST_STEPS = 200  # towards the highest support with enough maximal patterns
MineAt = Callable[[int, Budget], Listing]  # the patterns at a count


class Reached(NamedTuple):
    listing: Listing
    min_count: int
    crowded: bool = False  # too few were found, but a lower support gives too many to look through
    is_extreme: bool = True  # no higher count gives enough; or, with too few, none lower was tried


class SupportSearch(NamedTuple):
    highest: int  # no pattern has a higher count
    total: int
    budget: Budget

    def enough(self, mine: MineAt, wanted: int) -> Reached:
        """The first count, from `highest` down, that gives `wanted`; or else the one with most."""
        too_few, too_low, trial = self.highest + 1, 0, self._trial(wanted)
        most = Reached(mine(too_few, trial), too_few)
        while too_few - too_low > max(CLOSE_ENOUGH * min(too_few, self.total - too_low), 1):
            count = (too_few + too_low) // 2 if too_low else self._next_try(too_few)
            try:
                listing = mine(count, trial)
            except OverBudget:
                too_low = count
                continue
            if len(listing) >= wanted:
                return self._raised(mine, Reached(listing, count), wanted)
            most = Reached(listing, count) if len(listing) >= len(most.listing) else most
            too_few = count
        return most._replace(crowded=too_low > 0, is_extreme=most.min_count == too_few)

    def enough_maximal(self, maximal: MineAt, closed: MineAt, wanted: int) -> Reached:
        """A lower support may give fewer maximal patterns, so none can be passed over blindly.

        But each is closed, and is maximal from its own count down. With k too few at one count,
        the next that can have enough is where k more closed patterns are frequent.
        """
        counts, needed = np.zeros(0, np.int64), wanted
        with suppress(OverBudget):
            for _ in range(MOST_STEPS):
                if needed > len(counts):
                    counts = np.sort(self.enough(closed, 4 * needed).listing.count)[::-1]
                if needed > len(counts):
                    break
                count = int(counts[needed - 1])
                if len(listing := maximal(count, self._trial(wanted))) >= wanted:
                    return Reached(listing, count)
                needed = int((counts >= count).sum()) + wanted - len(listing)
        reached = self.enough(maximal, wanted)
        return reached._replace(is_extreme=reached.is_extreme and len(reached.listing) < wanted)

    def _trial(self, wanted: int) -> Budget:
        return TrialBudget(self.budget, max(CROWD, CROWD_PER_WANTED * wanted))

    def _next_try(self, count: int) -> int:
        """Halve the odds of a basket's holding a pattern: small steps where the data is dense."""
        return max(min(count * self.total // max(2 * self.total - count, 1), count - 1), 1)

    def _raised(self, mine: MineAt, reached: Reached, wanted: int) -> Reached:
        """Search again at the count of the last pattern wanted. What is maximal, or significant
        among the rest, changes with the support, so that may not give enough."""
        higher = int(np.partition(reached.listing.count, -wanted)[-wanted])
        if higher > reached.min_count and len(fewer := mine(higher, self.budget)) >= wanted:
            return Reached(fewer, higher)
        return reached
