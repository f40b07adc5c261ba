"""One request for sequential patterns or rules: mine at a support, then choose among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.rules import sequence_rules
from arffmine.engine.sequences.search import frequent_sequences, item_supports
from arffmine.engine.sequences.timeline import Timing
from arffmine.mining.choice import Choice
from arffmine.mining.constraints import MIN_CONFIDENCE, Constraints, ShapeOptions
from arffmine.mining.hierarchy import Hierarchy
from arffmine.mining.sequential.subsequences import closed_or_maximal
from arffmine.mining.thresholds import fraction
from arffmine.model.arrays import Array
from arffmine.model.sequences import Sequences
from arffmine.model.transactions import Events
from arffmine.options import option
from arffmine.results.listing import Listing


class SequenceOptions(ShapeOptions):
    """Patterns"""

    rules: bool = option(None, False, "Rules, made by cutting patterns between two elements.")
    min_confidence: float | None = option(
        None,
        None,
        f"Minimum confidence. It implies --rules. Default: {MIN_CONFIDENCE}.",
        parse=fraction,
    )


@dataclass(frozen=True, eq=False)
class SequenceCounter:
    """The data, and what it means for a sequence to hold a pattern."""

    loaded: Events
    timing: Timing
    hierarchy: Hierarchy | None

    @cached_property
    def events(self) -> Events:
        """With the hierarchy's categories among the items."""
        if self.hierarchy is None:
            return self.loaded
        return replace(self.loaded, elements=self.hierarchy.extend(self.loaded.elements))

    @property
    def total(self) -> int:
        return len(self.events)

    @cached_property
    def item_counts(self) -> Array:
        return item_supports(self.events)

    def frequent(
        self, min_count: int, wanted: Constraints, budget: Budget
    ) -> tuple[Sequences, Array]:
        """The frequent patterns with all their prefixes, and a mask of those that are wanted."""
        longest, anti_monotone = wanted.max_length, self.timing.max_gap is None
        if wanted.only:  # under a maximum gap, the nearest pattern around one may be much longer
            longest = longest + 1 if longest and anti_monotone else None
        ancestors = self.hierarchy.ancestors if self.hierarchy else None
        found = frequent_sequences(
            self.events,
            min_count,
            budget,
            timing=self.timing,
            max_length=longest,
            ancestors=ancestors,
            supports=self.item_counts,
        )
        lengths = found.lengths
        is_wanted = (lengths >= wanted.min_length) & (lengths <= (wanted.max_length or np.inf))
        if wanted.only:
            is_wanted &= closed_or_maximal(
                found,
                self.hierarchy,
                budget,
                same_count=wanted.only == "closed",
                anti_monotone=anti_monotone,
            )
        return found, is_wanted


class SequenceJob(NamedTuple):
    kind: Literal["sequences", "rules"]
    counter: SequenceCounter
    constraints: Constraints
    choice: Choice

    def passing(self, min_counts: Sequence[int], budget: Budget) -> Listing:
        found, is_wanted = self.counter.frequent(min_counts[0], self.constraints, budget)
        if self.kind == "sequences":
            return self.choice.selection.passing(Listing(found.take(is_wanted)))
        rules = sequence_rules(found, is_wanted, self.constraints.min_confidence or 0, budget)
        return self.choice.selection.passing(Listing(rules))

    def contenders(self, min_counts: Sequence[int], budget: Budget) -> tuple[Listing, int]:
        listing = self.passing(min_counts, budget)
        return listing, len(listing)
