"""The labels that numbers get, as plain values that can be stored and applied to another table."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from arffmine.errors import DataError
from arffmine.filters.base import Converted, convert_columns, nominal, recoded, relabelled
from arffmine.filters.cuts import bin_of
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset


class Intervals(NamedTuple):
    """Rising cut points, and one label more. A number on a cut goes below it."""

    cuts: tuple[float, ...]
    labels: tuple[str, ...]

    def codes(self, numbers: Array) -> Array:
        return bin_of(numbers, self.cuts)

    def convert(self, attribute: Attribute, column: Column) -> Converted:
        return recoded(nominal(attribute, self.labels), column, self.codes)


class Values(NamedTuple):
    """Rising numbers, and the label of each, which some may share. Any other number is missing."""

    values: tuple[float, ...]
    labels: tuple[str, ...]

    def codes(self, numbers: Array) -> Array:
        code_of = {label: code for code, label in enumerate(dict.fromkeys(self.labels))}
        codes = np.array([*map(code_of.get, self.labels), MISSING])
        values = np.array([*self.values, np.nan])
        at = values[:-1].searchsorted(numbers)
        return np.where(values[at] == numbers, codes[at], MISSING)

    def convert(self, attribute: Attribute, column: Column) -> Converted:
        return recoded(nominal(attribute, dict.fromkeys(self.labels)), column, self.codes)


Bins = Intervals | Values


class Binning(dict[str, Bins]):
    """The bins of each attribute, by its name."""

    def apply(self, data: Dataset) -> Dataset:
        """Each of these attributes that the table has gets the same labels, in the same order."""

        def convert(attribute: Attribute, column: Column) -> Converted:
            bins = self[attribute.name]
            if attribute.is_number:
                return bins.convert(attribute, column)
            return relabelled(attribute, column, bins.labels, _texts_binned(attribute, bins, data))

        return convert_columns(data, (i for i, n in enumerate(data.names) if n in self), convert)

    def to_json(self) -> dict[str, Any]:
        """`{"age": {"cuts": [34], "labels": ["young", "old"]}}`; or `values` in place of `cuts`."""
        return {
            name: {key: list(entries) for key, entries in bins._asdict().items()}
            for name, bins in self.items()
        }

    @classmethod
    def from_json(cls, stored: Any, source: str | None = None) -> "Binning":
        try:
            return cls({name: _stored_bins(**bins) for name, bins in stored.items()})
        except (ValueError, TypeError, AttributeError, OverflowError):
            raise DataError(
                "Its bins are damaged. Mine the data again, and save the result.", source=source
            ) from None


def _stored_bins(labels: list[str], **points: list[float]) -> Bins:
    ((key, listed),) = points.items()
    numbers, names = tuple(map(float, listed)), tuple(map(str, labels))
    if are_rising(numbers) and key == "cuts" and len(set(names)) == len(names) == len(numbers) + 1:
        return Intervals(numbers, names)
    if are_rising(numbers) and key == "values" and len(names) == len(numbers):
        return Values(numbers, names)
    raise ValueError


def are_rising(numbers: tuple[float, ...]) -> bool:
    return all(map(math.isfinite, numbers)) and all(a < b for a, b in pairwise(numbers))


def as_number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None


def _texts_binned(attribute: Attribute, bins: Bins, data: Dataset) -> list[str | None]:
    """Another file may declare the numbers as labels, or hold the bins' own labels already."""
    texts, labels = attribute.labels, list(dict.fromkeys(bins.labels))
    if set(texts) <= set(labels):
        return list(texts)
    numbers = list(map(as_number, texts))
    if None in numbers:
        raise DataError(
            f"{attribute.name!r} is cut into bins, but {texts[numbers.index(None)]!r} is not a "
            "number. Correct it, or write ? for a missing value.",
            source=data.source,
        )
    return [None if code == MISSING else labels[code] for code in bins.codes(np.array(numbers))]
