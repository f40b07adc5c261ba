"""Sequential patterns and rules as columns.

A pattern is a path of steps in an `ItemTree`. The step `2 * item` opens a new element with that
item, and `2 * item + 1` joins it to the last element. Within an element, items ascend.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, ItemTree, TreePatterns, tuples_of
from arffmine.model.rules import AnyRule, TwoSided

Elements = tuple[tuple[str, ...], ...]


def pattern_text(elements: Elements) -> str:
    """The textbook's notation: `<{30}{40,70}>`."""
    return "<" + "".join("{" + ",".join(element) + "}" for element in elements) + ">"


def steps_of(elements: Sequence[Sequence[int]]) -> list[int]:
    """[[3], [7, 4]] gives [6, 8, 15]."""
    return [2 * item + (at > 0) for items in elements for at, item in enumerate(sorted(items))]


class _SequencePattern(NamedTuple):
    elements: Elements
    count: int  # type: ignore[assignment]  # hides tuple.count
    support: float


class SequencePattern(_SequencePattern):
    """One sequential pattern. Every other column of its result is an attribute too."""

    test_count: int
    test_support: float
    supporting: str

    @property
    def sequence(self) -> Elements:
        """The elements, by the name of their column."""
        return self.elements

    def __str__(self) -> str:
        return pattern_text(self.elements)


class Sequences(TreePatterns):
    """The items of their tree are steps."""

    row_type = SequencePattern

    def steps(self) -> CSR:
        """Each pattern's steps: `step >> 1` is the item, and an odd step joins an element."""
        return self.tree.paths(self.node)

    def elements(self) -> tuple[Array, CSR]:
        """`indptr` and rows: pattern i's elements are the rows `indptr[i]:indptr[i + 1]`."""
        indptr, steps = self.steps()
        starts = np.hstack([(steps & 1 == 0).nonzero()[0], len(steps)])
        return starts.searchsorted(indptr), CSR(starts, steps >> 1)

    def item_keys(self, matrix: Array) -> Array:
        """A new element comes before a join, whatever their items."""
        return (matrix >> 1) + (matrix & 1).astype(np.int32) * len(self.labels)

    def names(self) -> Array:
        indptr, elements = self.elements()
        named = Itemsets.from_paths(elements, elements.lengths, self.labels, self.total).names()
        tree, nodes = ItemTree.of_chains(CSR(indptr, np.arange(elements.rows)))
        return tuples_of(tree.by_size(nodes), len(self), named.take)


class SequenceRule(AnyRule[Elements]):
    """The premise, and after it the consequence. Each side is a tuple of elements."""

    __slots__ = ()

    test_count: int
    test_support: float
    supporting: str
    test_confidence: float
    test_lift: float

    def __str__(self) -> str:
        return f"{pattern_text(self.premise)} => {pattern_text(self.consequence)}"


class SequenceRules(TwoSided[Sequences]):
    """`count` has the data sequences that hold the premise followed by the consequence."""

    row_type = SequenceRule
