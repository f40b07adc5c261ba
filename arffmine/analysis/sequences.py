"""Sequential patterns and rules by the textbook: which are wanted, and in what order."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from arffmine.analysis.constraints import MIN_CONFIDENCE
from arffmine.analysis.hierarchy import Hierarchy
from arffmine.analysis.ordering import descending, packed, ranks
from arffmine.analysis.subsequences import unabsorbed
from arffmine.analysis.thresholds import fraction
from arffmine.analysis.top import Reached, highest_support
from arffmine.engine.budget import Budget
from arffmine.engine.sequences.rules import sequence_rules
from arffmine.engine.sequences.search import frequent_sequences, item_supports
from arffmine.engine.sequences.timeline import Timing
from arffmine.engine.sequences.trie import Trie
from arffmine.errors import OptionError
from arffmine.model.itemsets import ItemTree
from arffmine.model.ragged import Array
from arffmine.model.sequences import SequenceRules, Sequences
from arffmine.model.transactions import Events
from arffmine.options import Options, option

Found = Sequences | SequenceRules


@dataclass(frozen=True, kw_only=True)
class SequenceOptions(Options):
    """Patterns"""

    min_length: int = option(None, 1, "The fewest items, over all elements.", at_least=1)
    max_length: int | None = option(None, None, "The most items.", at_least=1)
    closed: bool = option(None, False, "Only patterns that no longer one matches in count.")
    maximal: bool = option(None, False, "Only patterns that lie in no other frequent one.")
    top: int | None = option(
        None,
        None,
        "Only the first N. With no support given, one is found.",
        metavar="N",
        at_least=1,
    )
    rules: bool = option(None, False, "Rules, made by cutting patterns between two elements.")
    min_confidence: float | None = option(
        None,
        None,
        f"The least confidence; it implies --rules. Default: {MIN_CONFIDENCE}.",
        parse=fraction,
    )
    min_lift: float | None = option(None, None, "The least lift; it implies --rules.", at_least=0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.closed and self.maximal:
            raise OptionError("Every maximal pattern is closed. Keep --closed or --maximal.")
        if self.max_length is not None and self.min_length > self.max_length:
            raise OptionError("--min-length is above --max-length, so nothing could be found.")

    @property
    def wants_rules(self) -> bool:
        return self.rules or self.min_confidence is not None or self.min_lift is not None

    @property
    def least_confidence(self) -> float:
        return MIN_CONFIDENCE if self.min_confidence is None else self.min_confidence


class SequenceSearch(NamedTuple):
    events: Events  # with the hierarchy's categories among the items
    options: SequenceOptions
    timing: Timing
    hierarchy: Hierarchy | None

    def run(self, min_count: int | None, budget: Budget) -> tuple[Found, Reached]:
        """What is wanted, at `min_count` or else at the highest count that gives `top`."""
        top = self.options.top
        if top is None or (min_count and (self.options.wants_rules or self.options.maximal)):
            assert min_count is not None
            found, reached = self.at(min_count, budget), Reached(min_count, crowded=False)
        else:  # the most frequent patterns are the same at any lower count, so it need not be tried
            highest = int(item_supports(self.events).max(initial=0))
            found, reached = highest_support(self.at, highest, len(self.events), top, budget)
            if min_count and reached.min_count <= min_count:
                found, reached = found.take(found.count >= min_count), Reached(min_count, False)
        return (found if top is None else found.take(display_order(found)[:top])), reached

    def at(self, min_count: int, budget: Budget) -> Found:
        options = self.options
        found = frequent_sequences(
            self.events,
            min_count,
            budget,
            timing=self.timing,
            max_length=self._longest_needed(),
            ancestors=self.hierarchy and self.hierarchy.ancestors,
        )
        lengths = found.lengths
        wanted = (lengths >= options.min_length) & (lengths <= (options.max_length or np.inf))
        if options.closed or options.maximal:
            hereditary = self.timing.max_gap is None
            wanted &= unabsorbed(
                found, self.hierarchy, budget, same_count=options.closed, hereditary=hereditary
            )
        if not options.wants_rules:
            return found.take(wanted)
        rules = sequence_rules(found, wanted, options.least_confidence, budget)
        if options.min_lift is None:
            return rules
        a, b, ab, n = rules.counts  # one division, so that a lift of exactly 1.2 reaches 1.2
        return rules.take(ab * n / (a * b) >= options.min_lift)

    def _longest_needed(self) -> int | None:
        options = self.options
        if options.closed or options.maximal:
            # Under a maximum gap, the nearest pattern that holds another may be many items longer.
            is_near = options.max_length and self.timing.max_gap is None
            return (options.max_length or 0) + 1 if is_near else None
        if options.top and not options.wants_rules:  # a pattern comes after all of its prefixes
            deepest = options.min_length + options.top - 1
            return min(options.max_length or deepest, deepest)
        return options.max_length


def in_hierarchy(events: Events, hierarchy: Hierarchy) -> Events:
    return replace(events, elements=hierarchy.extend(events.elements))


def display_order(found: Found) -> Array:
    """Patterns by falling count; rules by falling confidence, then count. Ties go by `_places`."""
    if isinstance(found, Sequences):
        keys = [descending(found.count), _places(found.tree)[found.node]]
    else:
        place = _places(found.premise.tree)
        sides = [place[found.premise.node], place[found.consequence.node]]
        keys = [ranks(-found.measure("confidence")), descending(found.count), *sides]
    return packed(keys).argsort()


def _places(tree: ItemTree) -> Array:
    """Each node's place: shorter first, then step by step, a new element before a larger one."""
    place, taken = np.zeros(len(tree.size), np.int64), 1
    for nodes in Trie(tree).levels:
        steps = tree.item[nodes]
        order = packed([place[tree.parent[nodes]], steps & 1, steps >> 1]).argsort()
        place[nodes[order]] = np.arange(taken, taken := taken + len(nodes))
    return place
