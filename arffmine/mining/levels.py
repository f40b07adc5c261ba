"""Multi-level mining, from the top of a hierarchy down (Han and Fu, 1995)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.rules import BYTES_PER_RULE
from arffmine.errors import OptionError
from arffmine.mining.constraints import Constraints, both
from arffmine.mining.hierarchy import Hierarchy, HierarchyOptions
from arffmine.mining.thresholds import fraction
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.ordering import packed
from arffmine.model.rules import Rules
from arffmine.model.sets import how_many
from arffmine.options import option

AS_EXPECTED = 0.1  # how far, as a share, a rule may stray from its ancestor and still restate it
BYTES_PER_CELL = 64  # for each item of a rule, while its ancestors are looked for


def _fractions(value: Any) -> tuple[float, ...]:
    values = value if isinstance(value, list | tuple) else [value]
    return tuple(fraction(word) for words in values for word in str(words).split(","))


class LevelOptions(HierarchyOptions):
    """Item hierarchy"""

    level_support: tuple[float, ...] = option(
        None,
        (),
        "A support for each level from the top, such as 0.05,0.03. "
        "The last value is used for all lower levels.",
        metavar="X,X",
        parse=_fractions,
    )
    cross_level: bool = option(None, False, "Also mix items of different levels in one pattern.")

    def check(self) -> None:
        if self.hierarchy is None and (self.level_support or self.cross_level):
            raise OptionError("--level-support and --cross-level need --hierarchy FILE.")

    def details(self) -> dict[str, Any]:
        by_level = {"level_support": list(self.level_support)} if self.level_support else {}
        return super().details() | by_level


class Levels(NamedTuple):
    hierarchy: Hierarchy
    item_counts: Array  # of items and categories
    crossing: bool

    def descent(self, min_counts: Sequence[int]) -> Iterator[tuple[int, int, Array, Array]]:
        """Each level's depth and threshold, the items examined there, and those frequent so far.

        What lies below an infrequent category is not examined. The first level at which nothing
        is frequent is the last.
        """
        level, parents = self.hierarchy.level, self.hierarchy.parents
        frequent = np.zeros(len(level), bool)
        for depth in range(1, int(level.max(initial=1)) + 1):
            min_count = min_counts[min(depth, len(min_counts)) - 1]
            examined = (level == depth) & (parents.keep(~frequent[parents.values]).lengths == 0)
            frequent = frequent | (examined & (self.item_counts >= min_count))
            yield depth, min_count, examined, frequent
            if not frequent[examined].any():
                return

    def searches(
        self, min_counts: Sequence[int], wanted: Constraints
    ) -> Iterator[tuple[int, Constraints]]:
        """The threshold and constraints for each level. A pattern has its deepest item's level."""
        for depth, min_count, examined, frequent in self.descent(min_counts):
            if (deepest := examined & frequent).any() or depth == 1:
                allowed = both(wanted.allowed, frequent if self.crossing else deepest)
                accepts = partial(self._is_mixed_well, deepest) if self.crossing else None
                yield min_count, wanted._replace(allowed=allowed, accepts=accepts)

    def _is_mixed_well(self, deepest: Array, sets: Itemsets) -> Array:
        """An item beside its own ancestor says no more than the item alone."""
        is_plain = ~self.hierarchy.holds_ancestor(sets.tree)[sets.node]
        return np.asarray(is_plain & (how_many(sets, deepest) > 0))

    def level_of(self, sides: Sequence[Any]) -> Array:
        level = np.ones(len(sides[0]), np.int64)
        for depth in range(2, int(self.hierarchy.level.max(initial=1)) + 1):
            for side in sides:
                level[how_many(side, self.hierarchy.level == depth) > 0] = depth
        return level

    def restates_ancestor(self, rules: Rules, budget: Budget) -> Array:
        """Whether a rule's support and confidence are what an ancestor rule predicts.

        The ancestor has the parent in place of one item, or of each. It predicts that an item
        takes the same share of the rule as it does of its parent (Srikant and Agrawal, 1995).
        """
        restates = np.zeros(len(rules), bool)
        shapes = packed([rules.premise.lengths, rules.consequence.lengths])
        for shape in np.unique(shapes):
            rows = (shapes == shape).nonzero()[0]
            alike = rules.take(rows)
            cells = len(rows) * int(alike.premise.lengths[0] + alike.consequence.lengths[0])
            budget.check(len(rules) * BYTES_PER_RULE + cells * BYTES_PER_CELL)
            restates[rows] = self._restates_among(alike)
        return restates

    def _restates_among(self, rules: Rules) -> Array:
        """These rules all have the same number of items on each side."""
        sides = [side.members().padded() for side in (rules.premise, rules.consequence)]
        items, width = np.hstack(sides), sides[0].shape[1]
        parents, confidence = self._main_parents()[items], rules.measure("confidence")
        restates = np.zeros(len(rules), bool)
        for lifted in [True, *np.eye(items.shape[1], dtype=bool)]:
            general = np.where(lifted, parents, items)
            rows = ((general != items).any(axis=1) & ~restates).nonzero()[0]
            ancestor = _find(general[rows], items, width)
            rows, ancestor = rows[ancestor >= 0], ancestor[ancestor >= 0]
            shares = self.item_counts[items[rows]] / self.item_counts[general[rows]]
            expected_count = rules.count[ancestor] * shares.prod(axis=1)
            expected_confidence = confidence[ancestor] * shares[:, width:].prod(axis=1)
            restates[rows] = _is_near(rules.count[rows], expected_count)
            restates[rows] &= _is_near(confidence[rows], expected_confidence)
        return restates

    def _main_parents(self) -> Array:
        """Each item's parent on the level just above, or else itself."""
        parents, level = self.hierarchy.parents, self.hierarchy.level
        main = np.arange(len(level), dtype=np.int32)
        child = parents.row_of_each()
        just_above = level[parents.values] == level[child] - 1
        main[child[just_above]] = parents.values[just_above]
        return main


def _find(wanted: Array, known: Array, width: int) -> Array:
    """The row of `known` that equals each of `wanted`, or -1. The left side is `width` wide."""
    rows = np.vstack([known, wanted])
    rows[len(known) :, :width].sort(axis=1)
    rows[len(known) :, width:].sort(axis=1)
    rank = packed(rows.T)
    row_of_rank = np.full(len(rows), -1)
    row_of_rank[rank[: len(known)]] = np.arange(len(known))
    found: Array = row_of_rank[rank[len(known) :]]
    return found


def _is_near(values: Array, expected: Array) -> Array:
    return np.isclose(values, expected, rtol=AS_EXPECTED)
