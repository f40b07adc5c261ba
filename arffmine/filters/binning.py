"""Giving every attribute of a table labels, so that it can be mined."""

import math
from dataclasses import replace

import numpy as np

from arffmine.errors import note
from arffmine.filters.base import occurring
from arffmine.filters.discretize import Discretize
from arffmine.filters.prepare import PrepareOptions, as_range, prepare
from arffmine.filters.retype import NumericToNominal
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Dataset
from arffmine.wording import some_of

BINS = 3  # low, middle and high: finer bins are too rare to make rules
FEW_VALUES = 5
DECIMALS = 6
COLUMNS_DESCRIBED = 10


def labelled(data: Dataset, options: PrepareOptions) -> Dataset:
    """Numbers that the options do not mention get bins of equal frequency, unless they are few."""
    numbers = {attribute.name for attribute in data.attributes if attribute.is_number}
    data = prepare(data, options if options.discretize else replace(options, bins=None))
    _note_bins(data, _now_labelled(data, numbers), "equal width")

    if any(attribute.kind == "numeric" for attribute in data.attributes):
        bins = None if options.discretize else options.bins
        data = _with_bins(_with_few_values_as_labels(data, bins or FEW_VALUES), bins)
    unfit = [a.name for a in data.attributes if a.kind in ("date", "relational")]
    if unfit:
        note(f"Dates and nested tables give no items: {some_of(unfit)}.")
    attributes = (_unquoted(a) if a.name in numbers else a for a in data.attributes)
    return replace(data, attributes=tuple(attributes))


def _with_few_values_as_labels(data: Dataset, most: int) -> Dataset:
    def has_few(values: Array) -> bool:
        return all(len(np.unique(v[~np.isnan(v)])) <= most for v in (values[:1000], values))

    few = [
        index
        for index, column in enumerate(data.columns())
        if data.attributes[index].kind == "numeric" and has_few(occurring(column, len(data)))
    ]
    return NumericToNominal(attributes=as_range(few)).transform(data, None) if few else data


def _with_bins(data: Dataset, bins: int | None) -> Dataset:
    decimals = {
        index: _decimals(column.values)
        for index, column in enumerate(data.columns())
        if data.attributes[index].kind == "numeric"
    }
    for precision in set(decimals.values()):
        chosen = as_range(index for index in decimals if decimals[index] == precision)
        cut = Discretize(
            attributes=chosen, bins=bins or BINS, equal_frequency=not bins, precision=precision
        )
        data = cut.transform(data, None)
    _note_bins(data, list(decimals), "equal width" if bins else "equal frequency")
    return data


def _decimals(values: Array) -> int:
    """Enough to tell the ends of the bins apart, however small the values are."""
    gaps = np.diff(np.unique(values[np.isfinite(values)]))
    span = gaps[: len(gaps) // 4 + 1].sum()  # of the lowest quarter
    return max(DECIMALS, 2 - math.floor(math.log10(span))) if 0 < span < 1 else DECIMALS


def _now_labelled(data: Dataset, numbers: set[str]) -> list[int]:
    return [index for index, a in enumerate(data.attributes) if a.name in numbers and a.labels]


def _note_bins(data: Dataset, binned: list[int], how: str) -> None:
    attributes = [_unquoted(data.attributes[index]) for index in binned[:COLUMNS_DESCRIBED]]
    lines = [f"{a.name!r}: {some_of(a.labels)}" for a in attributes]
    if len(binned) > len(lines):
        lines.append(f"and {len(binned) - len(lines):,} more")
    if lines:
        heading = f"Numbers were cut into bins of {how}. --bins and --drop change that."
        note("\n  ".join([heading, *lines]))


def _unquoted(attribute: Attribute) -> Attribute:
    """Weka puts quotes inside each bin's label."""
    return attribute._replace(labels=tuple(label.strip("'") for label in attribute.labels))
