"""Contingency tables, the chi-square test of independence, and how to read the measures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from arffmine.errors import LimitError
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING
from arffmine.model.measures import MEASURES, Counts
from arffmine.model.ordering import ROUNDING
from arffmine.model.significance import chi_square_p

Direction = Literal["positive", "negative", "independent", "undefined"]
MAX_CELLS = 1_000_000


class Axis(NamedTuple):
    name: str
    labels: Sequence[str]

    @classmethod
    def yes_no(cls, name: str) -> "Axis":
        return cls(name, [name, f"not {name}"])


class Variable(NamedTuple):
    axis: Axis
    codes: Array  # each row's label, or MISSING


@dataclass(frozen=True, eq=False)
class Contingency:
    rows: Axis
    columns: Axis
    observed: Array

    @classmethod
    def of(cls, first: Variable, second: Variable, weights: Array | None) -> "Contingency":
        """Rows that lack either value are left out."""
        height, width = len(first.axis.labels) + 1, len(second.axis.labels) + 1
        if height * width > MAX_CELLS:
            raise LimitError(
                f"{first.axis.name!r} by {second.axis.name!r} has over {MAX_CELLS:,} cells. "
                "Choose attributes with fewer labels, and --drop any that are ids."
            )
        cell = (first.codes.astype(np.intp) - MISSING) * width + second.codes - MISSING
        counts = np.bincount(cell, weights, height * width).reshape(height, width)
        return cls(first.axis, second.axis, counts[1:, 1:].astype(np.int64))

    @property
    def total(self) -> int:
        return int(self.observed.sum())

    @cached_property
    def expected(self) -> Array:
        """The counts that independence predicts."""
        counts = self.observed.astype(float)
        return np.asarray(np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(self.total, 1))

    @cached_property
    def terms(self) -> Array:
        """Each cell's part of chi-square. A label that never occurs adds nothing."""
        squares = (self.observed - self.expected) ** 2
        return np.asarray(squares / np.where(self.expected > 0, self.expected, 1))

    @property
    def lifts(self) -> Array:
        return np.asarray(self.observed / np.where(self.expected > 0, self.expected, np.nan))

    @property
    def shape(self) -> tuple[int, int]:
        """How many labels of each occur."""
        return int(self.observed.any(axis=1).sum()), int(self.observed.any(axis=0).sum())

    @property
    def degrees_of_freedom(self) -> int:
        return math.prod(max(labels - 1, 0) for labels in self.shape)

    @property
    def chi_square(self) -> float:
        return float(self.terms.sum()) if self.degrees_of_freedom else math.nan

    @property
    def p_value(self) -> float:
        return float(chi_square_p(self.chi_square, self.degrees_of_freedom))

    @property
    def cramers_v(self) -> float:
        return math.sqrt(self.chi_square / max(self.total * (min(self.shape) - 1), 1))

    def critical_value(self, alpha: float) -> float:
        from scipy.special import chdtri

        freedom = self.degrees_of_freedom
        return float(chdtri(freedom, alpha)) if freedom else math.nan

    @property
    def counts(self) -> Counts | None:
        """In a 2 x 2 table, the counts of the rule from the first row to the first column."""
        if self.observed.shape != (2, 2):
            return None
        cells = self.observed
        return Counts.of(cells[0].sum(), cells[:, 0].sum(), cells[0, 0], self.total)

    @cached_property
    def measures(self) -> dict[str, float]:
        if (counts := self.counts) is None:
            return {
                "chi_square": self.chi_square,
                "chi_square_p": self.p_value,
                "cramers_v": self.cramers_v,
            }
        return {name: float(counts.measure(name)) for name in MEASURES}

    @cached_property
    def readings(self) -> dict[str, Direction]:
        """For each measure that has a mark of independence, which side of it the value is."""
        marks = {name: measure.neutral for name, measure in MEASURES.items()}
        return {
            name: _direction(value, mark)
            for name, value in self.measures.items()
            if (mark := marks.get(name)) is not None
        }

    @property
    def against_lift(self) -> list[str]:
        """The null-invariant measures that read otherwise than lift does."""
        readings = {name: r for name, r in self.readings.items() if r != "undefined"}
        return [
            name
            for name, reading in readings.items()
            if MEASURES[name].null_invariant and reading != readings.get("lift", reading)
        ]


def _direction(value: float, neutral: float) -> Direction:
    if math.isnan(value):
        return "undefined"
    if abs(value - neutral) <= ROUNDING:
        return "independent"
    return "positive" if value > neutral else "negative"
