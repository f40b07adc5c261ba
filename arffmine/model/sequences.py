"""Sequential patterns and rules as columns.

A pattern is a path of steps in an `ItemTree`. The step `2 * item` opens a new element with that
item, and `2 * item + 1` joins it to the last element. Within an element, items ascend.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from arffmine.model.itemsets import ItemTree
from arffmine.model.measures import Counts
from arffmine.model.ragged import Array, Ragged
from arffmine.model.rules import Rule

Elements = tuple[tuple[str, ...], ...]


def pattern_text(elements: Elements) -> str:
    """The textbook's notation: `<{30}{40,70}>`."""
    return "<" + "".join("{" + ",".join(element) + "}" for element in elements) + ">"


def steps_of(elements: Sequence[Sequence[int]]) -> list[int]:
    """[[3], [7, 4]] gives [6, 8, 15]."""
    return [2 * item + (at > 0) for items in elements for at, item in enumerate(sorted(items))]


class SequencePattern(NamedTuple):
    elements: Elements
    count: int  # type: ignore[assignment]  # hides tuple.count
    support: float

    def __str__(self) -> str:
        return pattern_text(self.elements)


@dataclass(frozen=True, eq=False, repr=False)
class Sequences:
    tree: ItemTree  # its items are steps
    node: Array
    count: Array
    labels: Sequence[str]
    total: int  # the number of data sequences

    @classmethod
    def from_steps(
        cls, steps: Ragged, count: Array, labels: Sequence[str], total: int
    ) -> "Sequences":
        return cls(*ItemTree.of_chains(steps), count, labels, total)

    def __len__(self) -> int:
        return len(self.node)

    def __iter__(self) -> Iterator[SequencePattern]:
        for start in range(0, len(self), 1 << 14):
            block = self.take(slice(start, start + (1 << 14)))
            yield from map(
                SequencePattern, block.names(), block.count.tolist(), block.support.tolist()
            )

    @property
    def lengths(self) -> Array:
        """The number of items in each pattern."""
        lengths: Array = self.tree.size[self.node]
        return lengths

    @property
    def support(self) -> Array:
        return self.count / max(self.total, 1)

    def take(self, rows: Array | slice) -> "Sequences":
        return replace(self, node=self.node[rows], count=self.count[rows])

    def steps(self) -> Ragged:
        """Each pattern's steps: `step >> 1` is the item, and an odd step joins an element."""
        return self.tree.paths(self.node)

    def elements(self) -> tuple[Array, Ragged]:
        """Offsets and rows: pattern i's elements are the rows `offsets[i]:offsets[i + 1]`."""
        offsets, steps = self.steps()
        starts = np.append((steps & 1 == 0).nonzero()[0], len(steps))
        return starts.searchsorted(offsets), Ragged(starts, steps >> 1)

    def names(self) -> list[Elements]:
        offsets, elements = self.elements()
        used, which = np.unique(elements.values, return_inverse=True)
        labels = np.fromiter(map(self.labels.__getitem__, used.tolist()), object, len(used))
        named = np.fromiter(Ragged(elements.offsets, labels[which]).tuples(), object)
        return Ragged(offsets, named).tuples()


class SequenceRule(Rule):
    """The premise, and after it the consequence. Each side is a tuple of elements."""

    __slots__ = ()
    premise: Elements  # type: ignore[assignment]
    consequence: Elements  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"{pattern_text(self.premise)} => {pattern_text(self.consequence)}"


@dataclass(frozen=True, eq=False, repr=False)
class SequenceRules:
    premise: Sequences
    consequence: Sequences
    count: Array  # data sequences that hold the premise followed by the consequence

    def __len__(self) -> int:
        return len(self.count)

    def __iter__(self) -> Iterator[SequenceRule]:
        sides = zip(self.premise, self.consequence, self.count.tolist(), strict=True)
        for (premise, a, _), (consequence, b, _), ab in sides:
            yield SequenceRule(premise, consequence, a, b, ab, self.total)  # type: ignore[arg-type]

    @property
    def total(self) -> int:
        return self.premise.total

    @property
    def counts(self) -> Counts:
        return Counts.of(self.premise.count, self.consequence.count, self.count, self.total)

    def measure(self, name: str) -> Array:
        return self.counts.measure(name)

    def take(self, rows: Array | slice) -> "SequenceRules":
        return SequenceRules(self.premise.take(rows), self.consequence.take(rows), self.count[rows])
