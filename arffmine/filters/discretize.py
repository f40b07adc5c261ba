"""Weka's two Discretize filters."""

from collections.abc import Callable, Iterable

import numpy as np

from arffmine.errors import DataError, OptionError
from arffmine.filters import cuts
from arffmine.filters.base import (
    ATTRIBUTE,
    Converted,
    Filter,
    convert_columns,
    ignore_class_option,
    invert_option,
    nominal,
    occurring,
    recoded,
    row_weights,
    weighted,
)
from arffmine.filters.cuts import DEFAULT_BINS, MAX_BINS
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.positions import in_range, range_option
from arffmine.options import number, option

BIN_NUMBERS = "Label the bins B1of3, B2of3, ... and not by their ends."
PRECISION = "Decimals in the bins' labels."


def _unset(value: object) -> float:
    if number(value, float) != -1:
        raise ValueError("-1, as bins of a given weight are not available")
    return -1.0


class Discretize(Filter):
    """Bin numbers by equal width or frequency."""

    weka_name = ATTRIBUTE + "Discretize"
    example = "-B 3 -R 2-3"
    lacks = (*Filter.lacks, "-O", "-D")

    bin_numbers: bool = option("-Y", False, BIN_NUMBERS)
    equal_frequency: bool = option("-F", False, "Bins of equal frequency, not of equal width.")
    invert: bool = invert_option()
    bins: int = option("-B", DEFAULT_BINS, "How many bins.", at_least=1, at_most=MAX_BINS)
    bin_weight: float = option("-M", -1.0, "Only Weka's default is accepted.", parse=_unset)
    attributes: str = range_option("first-last", "The attributes to bin.")
    precision: int = option("-precision", 6, PRECISION, at_least=0, at_most=340)
    ignore_class: bool = ignore_class_option()

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        weights = row_weights(data)

        def find_cuts(column: Column) -> list[float]:
            if self.equal_frequency:
                return cuts.equal_frequency(*weighted(column, weights), self.bins)
            return cuts.equal_width(occurring(column, len(data)), self.bins)

        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        spared = None if self.ignore_class else class_index
        return _binned(data, set(chosen) - {spared}, find_cuts, self.bin_numbers, self.precision)


class SupervisedDiscretize(Filter):
    """Bin numbers by the class (MDL)."""

    weka_name = "weka.filters.supervised.attribute.Discretize"
    example = "-c last"
    lacks = (*Filter.lacks, "-D", "-E", "-K")

    bin_numbers: bool = option("-Y", False, BIN_NUMBERS)
    invert: bool = invert_option()
    attributes: str = range_option("first-last", "The attributes to bin.")
    precision: int = option("-precision", 6, PRECISION, at_least=0, at_most=340)

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        if not any(data.attributes[index].is_number for index in chosen):
            return data
        if class_index is None or data.attributes[class_index].kind != "nominal":
            raise OptionError(
                "Supervised Discretize needs a nominal class attribute. Name one with -c, "
                f"such as -c last, or use {Discretize.weka_name}."
            )
        classes = np.maximum(data.column(class_index), 0)  # missing counts as the first label
        weights = row_weights(data)

        def find_cuts(column: Column) -> list[float]:
            return cuts.by_class(column.dense(len(data)), classes, weights)

        return _binned(data, chosen, find_cuts, self.bin_numbers, self.precision)


def _binned(
    data: Dataset,
    chosen: Iterable[int],
    find_cuts: Callable[[Column], list[float]],
    bin_numbers: bool,
    precision: int,
) -> Dataset:
    def convert(attribute: Attribute, column: Column) -> Converted:
        found = find_cuts(column)
        labels = cuts.interval_labels(found, precision)
        if bin_numbers and found:
            labels = [f"B{place}of{len(labels)}" for place in range(1, len(labels) + 1)]
        if len(set(labels)) < len(labels):
            cure = "Raise -precision" if np.isfinite(found).all() else "Remove its infinite values"
            raise DataError(
                f"Two bins of {attribute.name!r} would have the same label. {cure}, or use -Y.",
                source=data.source,
            )
        binned = nominal(attribute, (f"'{label}'" for label in labels))
        return recoded(binned, column, lambda values: cuts.bin_of(values, found))

    return convert_columns(data, (i for i in chosen if data.attributes[i].is_number), convert)
