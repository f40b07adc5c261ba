"""Patterns whose figures are those that a report printed, since its counts are not all known."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.measures import MEASURES
from arffmine.model.rules import Rules
from arffmine.model.sequences import Sequences

UNKNOWN = 0  # for the total and a consequence's count, which Weka does not print


@dataclass(frozen=True, eq=False, repr=False)
class PrintedRules(Rules):
    """Rules whose measures cannot be derived, and so are those that the report shows."""

    printed: Mapping[str, Array]
    counted: bool = True  # false if the report has no counts at all

    def rows(self, extra: Mapping[str, Array]) -> list[Any]:
        return super().rows({name: self.measure(name) for name in MEASURES} | dict(extra))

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
