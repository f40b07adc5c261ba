"""Which itemsets and rules are wanted: their lengths, and the items on each side."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from arffmine.engine.counter import Condensed, ItemCounter
from arffmine.errors import OptionError, note
from arffmine.mining.hierarchy import Hierarchy
from arffmine.mining.thresholds import fraction
from arffmine.model.arrays import Array, mask_of
from arffmine.model.items import items_named
from arffmine.model.itemsets import Itemsets, TreePatterns
from arffmine.model.rules import TwoSided
from arffmine.model.sets import how_many
from arffmine.options import Options, option

MIN_CONFIDENCE = 0.5


class ShapeOptions(Options):
    """What itemsets and sequences share."""

    min_length: int = option(
        None, 1, "Minimum number of items, over both sides of a rule.", at_least=1
    )
    max_length: int | None = option(None, None, "Maximum number of items.", at_least=1)
    closed: bool = option(
        None, False, "Only closed patterns: no larger pattern has the same count."
    )
    maximal: bool = option(None, False, "Only maximal patterns: no larger pattern is frequent.")

    def check(self) -> None:
        if self.closed and self.maximal:
            raise OptionError("Every maximal pattern is closed. Keep --closed or --maximal.")
        if self.max_length is not None and self.min_length > self.max_length:
            raise OptionError("--min-length is above --max-length, so nothing could be found.")

    @property
    def only(self) -> Condensed | None:
        return "closed" if self.closed else "maximal" if self.maximal else None


class PatternOptions(ShapeOptions):
    """Patterns"""

    include: tuple[str, ...] = option(
        None, (), "Only patterns that have all these items.", metavar="ITEMS"
    )
    exclude: tuple[str, ...] = option(None, (), "Mine without these items.", metavar="ITEMS")


class RuleOptions(Options):
    """Rules"""

    min_confidence: float | None = option(
        None, None, f"Minimum confidence. Default: {MIN_CONFIDENCE}.", parse=fraction
    )
    max_consequent: int | None = option(
        None, None, "Maximum number of items on the right.", at_least=1
    )
    lhs: tuple[str, ...] = option(
        None, (), "Only these items, or attributes, may be on the left.", metavar="ITEMS"
    )
    rhs: tuple[str, ...] = option(
        None, (), "Only these items, or attributes, may be on the right.", metavar="ITEMS"
    )
    non_redundant: bool = option(
        None, False, "Drop a rule if one with fewer items on the left is at least as confident."
    )
    productive: bool = option(
        None,
        False,
        "Keep a rule only if each item on the left raises the confidence significantly.",
    )


def confidence_or_default(given: float | None) -> float:
    if given is None:
        note(f"No --min-confidence was given, so it is {MIN_CONFIDENCE}.")
    return MIN_CONFIDENCE if given is None else given


class Constraints(NamedTuple):
    """A mask is over item ids, and None allows every item."""

    min_length: int = 1
    max_length: int | None = None
    only: Condensed | None = None
    include: Sequence[int] = ()
    allowed: Array | None = None
    lhs: Array | None = None
    rhs: Array | None = None
    max_consequent: int | None = None
    min_confidence: float | None = None
    accepts: Callable[[Itemsets], Array] | None = None  # a further test of the whole itemset

    @property
    def limits_sides(self) -> bool:
        return bool(self.max_consequent) or self.lhs is not None or self.rhs is not None

    def met_by(self, found: TreePatterns | TwoSided[Any]) -> Array:
        """Which patterns meet them, but for `only` and `accepts`, which need the search."""
        met = np.ones(len(found), bool)
        sides: list[Any] = (
            [found.premise, found.consequence] if isinstance(found, TwoSided) else [found]
        )
        if self.min_length > 1 or self.max_length:
            lengths = sum(side.lengths.astype(np.int32) for side in sides)
            met &= (lengths >= self.min_length) & (lengths <= (self.max_length or np.inf))
        if self.include:
            included = mask_of(self.include, len(sides[0].labels))
            met &= sum(how_many(side, included) for side in sides) == len(self.include)
        for side, own in zip(sides, (self.lhs, self.rhs), strict=False):
            if (may_have := both(self.allowed, own)) is not None:
                met &= how_many(side, ~may_have) == 0
        if isinstance(found, TwoSided) and self.max_consequent:
            met &= found.consequence.lengths <= self.max_consequent
        if isinstance(found, TwoSided) and self.min_confidence:
            met &= found.measure("confidence") >= self.min_confidence
        return met


def constraints_of(
    patterns: PatternOptions, rules: RuleOptions, labels: Sequence[str], hierarchy: Hierarchy | None
) -> Constraints:
    def named(words: Sequence[str]) -> Array | None:
        """These items, and all that lie below them."""
        if not words:
            return None
        mask = mask_of(items_named(words, labels), len(labels))
        if hierarchy is not None:
            mask |= hierarchy.ancestors.keep(mask[hierarchy.ancestors.values]).lengths > 0
        return mask

    include = items_named(patterns.include, labels, together=True) if patterns.include else []
    lhs, rhs, excluded = named(rules.lhs), named(rules.rhs), named(patterns.exclude)
    if excluded is not None:
        emptied = any(side is not None and excluded[side].all() for side in (lhs, rhs))
        if emptied or excluded[include].any():
            raise OptionError("--exclude takes away an item that another option asks for.")
    return Constraints(
        patterns.min_length,
        patterns.max_length,
        patterns.only,
        include,
        None if excluded is None else ~excluded,
        lhs,
        rhs,
        rules.max_consequent,
        rules.min_confidence,
    )


def keeping(counter: ItemCounter, items: Array | None) -> ItemCounter:
    return counter if items is None else counter.keep_items(items)


def both(first: Array | None, second: Array | None) -> Array | None:
    if first is None or second is None:
        return second if first is None else first
    return np.asarray(first & second)
