"""Patterns whose figures are those that a report printed, since its counts are not all known."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.rules import Rule, Rules
from arffmine.model.sequences import Sequences

UNKNOWN = 0  # for the total and a consequence's count, which Weka does not print


@dataclass(frozen=True, slots=True)
class PrintedRule(Rule):
    printed: Mapping[str, float] = field(repr=False, compare=False)

    def __getattr__(self, measure: str) -> float:
        if measure != "printed" and measure in self.printed:
            return self.printed[measure]
        value = Rule.__getattr__(self, measure)
        return value if self.consequence_count or measure == "confidence" else float("nan")


@dataclass(frozen=True, eq=False, repr=False)
class PrintedRules(Rules):
    """Rules whose measures cannot be derived, and so are those that the report shows."""

    printed: Mapping[str, Array]

    def __iter__(self) -> Iterator[Rule]:
        sides = zip(self.premise, self.consequence, self.count.tolist(), strict=True)
        for row, (left, right, count) in enumerate(sides):
            shown = {name: float(column[row]) for name, column in self.printed.items()}
            yield PrintedRule(
                left.items, right.items, left.count, UNKNOWN, count, self.total, shown
            )

    def measure(self, name: str) -> Array:
        if name == "confidence" or (name == "support" and self.total):
            return super().measure(name)
        return self.printed.get(name, np.full(len(self), np.nan))

    def take(self, rows: Array | slice) -> "PrintedRules":
        shown = {name: column[rows] for name, column in self.printed.items()}
        return replace(super().take(rows), printed=shown)


class PrintedSequences(Sequences):
    @property
    def support(self) -> Array:
        return np.full(len(self), np.nan)
