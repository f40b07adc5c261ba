"""Rules as columns: two sides and the count of both. Every measure is derived."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Self, TypeVar

from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets, TreePatterns
from arffmine.model.measures import MEASURES, Counts

Side = TypeVar("Side", bound=TreePatterns)


@dataclass(frozen=True, slots=True)
class Rule:
    """One rule. Each measure is an attribute: `rule.confidence`, `rule.lift`."""

    premise: tuple[str, ...]
    consequence: tuple[str, ...]
    premise_count: int
    consequence_count: int
    count: int
    total: int

    def __getattr__(self, measure: str) -> float:
        if measure not in MEASURES:
            raise AttributeError(f"A rule has no measure {measure!r}")
        counts = Counts.of(self.premise_count, self.consequence_count, self.count, self.total)
        return float(counts.measure(measure))

    def __str__(self) -> str:
        return f"{{{', '.join(self.premise)}}} => {{{', '.join(self.consequence)}}}"


@dataclass(frozen=True, eq=False, repr=False)
class TwoSided(Generic[Side]):
    """Rules between itemsets, or between sequences."""

    premise: Side
    consequence: Side
    count: Array

    row_type: ClassVar[type[Rule]] = Rule

    def __len__(self) -> int:
        return len(self.count)

    def __iter__(self) -> Iterator[Rule]:
        sides = zip(self.premise, self.consequence, self.count.tolist(), strict=True)
        for (premise, a, _), (consequence, b, _), ab in sides:
            yield self.row_type(premise, consequence, a, b, ab, self.total)

    @property
    def total(self) -> int:
        return self.premise.total

    @property
    def counts(self) -> Counts:
        return Counts.of(self.premise.count, self.consequence.count, self.count, self.total)

    def measure(self, name: str) -> Array:
        return self.counts.measure(name)

    def take(self, rows: Array | slice) -> Self:
        premise, consequence = self.premise.take(rows), self.consequence.take(rows)
        return replace(self, premise=premise, consequence=consequence, count=self.count[rows])


class Rules(TwoSided[Itemsets]):
    """`count` has the baskets that hold both sides."""
