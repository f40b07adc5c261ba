"""Rules as columns: two sides and the count of both. Every measure is derived."""

from collections.abc import Iterator
from dataclasses import dataclass

from arffmine.model.itemsets import Itemsets
from arffmine.model.measures import MEASURES, Counts
from arffmine.model.ragged import Array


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
class Rules:
    premise: Itemsets
    consequence: Itemsets
    count: Array  # baskets that hold both sides

    def __len__(self) -> int:
        return len(self.count)

    def __iter__(self) -> Iterator[Rule]:
        sides = zip(self.premise, self.consequence, self.count.tolist(), strict=True)
        for left, right, count in sides:
            yield Rule(left.items, right.items, left.count, right.count, count, self.total)

    @property
    def total(self) -> int:
        return self.premise.total

    @property
    def counts(self) -> Counts:
        return Counts.of(self.premise.count, self.consequence.count, self.count, self.total)

    def measure(self, name: str) -> Array:
        return self.counts.measure(name)

    def take(self, rows: Array | slice) -> "Rules":
        return Rules(self.premise.take(rows), self.consequence.take(rows), self.count[rows])
