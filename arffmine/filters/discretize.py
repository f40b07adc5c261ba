"""Weka's filters that cut numbers into bins."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from arffmine.errors import DataError, OptionError
from arffmine.filters import cuts
from arffmine.filters.base import (
    ATTRIBUTE,
    Convert,
    Converted,
    Fitted,
    LearningFilter,
    fit_columns,
    ignore_class_option,
    invert_option,
    occurring,
    row_weights,
    spread_option,
    weighing,
)
from arffmine.filters.bins import Intervals
from arffmine.filters.cuts import ALL_DECIMALS, DECIMALS, DEFAULT_BINS, MAX_BINS
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.positions import in_range, range_option
from arffmine.options import option

BINARY = "Make an attribute of two labels for each cut point."
BIN_NUMBERS = "Label the bins B1of3, B2of3, ... and not by their ends."
PRECISION = "Decimals in the bins' labels."
IGNORED = "Ignored, as in Weka."


class Discretize(LearningFilter):
    """Bin numbers by equal width or frequency."""

    weka_name = ATTRIBUTE + "Discretize"
    example = "-B 3 -R 2-3"

    binary: bool = option("-D", False, BINARY)
    bin_numbers: bool = option("-Y", False, BIN_NUMBERS)
    equal_frequency: bool = option("-F", False, "Bins of equal frequency, not of equal width.")
    optimize: bool = option("-O", False, "Find the best number of bins, up to -B.")
    invert: bool = invert_option()
    bins: int = option("-B", DEFAULT_BINS, "How many bins.", at_least=1, at_most=MAX_BINS)
    bin_weight: float = option("-M", -1.0, "With -F: rows per bin, in place of -B, if above 0.")
    attributes: str = range_option("first-last", "The attributes to bin.")
    precision: int = option("-precision", DECIMALS, PRECISION, at_least=0, at_most=ALL_DECIMALS)
    spread_weight: bool = spread_option()
    ignore_class: bool = ignore_class_option()

    def check(self) -> None:
        if self.optimize and self.equal_frequency:
            raise OptionError("-O is for bins of equal width. Leave out -O or -F.")

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        weighted = weighing(row_weights(data))

        def find_cuts(column: Column) -> list[float]:
            if self.equal_frequency:
                return self._of_equal_frequency(*weighted(column))
            found = cuts.equal_width(occurring(column, len(data)), self.bins)
            if self.optimize:  # Weka keeps the width of -B bins, so its last bin is the widest
                del found[cuts.likeliest_bin_count(*weighted(column), self.bins) - 1 :]
            return found

        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        spared = None if self.ignore_class else class_index
        return _binned(self, data, set(chosen) - {spared}, find_cuts)

    def _of_equal_frequency(self, values: Array, weights: Array) -> list[float]:
        total = float(weights[~np.isnan(values)].sum())
        if self.bin_weight <= 0:
            return cuts.equal_frequency(values, weights, self._bins_for(total))
        bins = int(min(total / self.bin_weight, 2**31)) + 1
        return cuts.equal_frequency(values, weights, bins, first_share=self.bin_weight)

    def _bins_for(self, total: float) -> int:
        return self.bins


class PKIDiscretize(Discretize):
    """Bin n numbers by equal frequency, into the square root of n bins."""

    weka_name = ATTRIBUTE + "PKIDiscretize"
    example = "-R 2-3"

    equal_frequency: bool = option("-F", True, IGNORED, parse=lambda _: True)
    optimize: bool = option("-O", False, IGNORED, parse=lambda _: False)
    bins: int = option("-B", 0, IGNORED, parse=lambda _: 0)
    bin_weight: float = option("-M", -1.0, "Rows per bin, in place of the root, if above 0.")

    def _bins_for(self, total: float) -> int:
        return int(math.sqrt(max(total, 0)))


class SupervisedDiscretize(LearningFilter):
    """Bin numbers by the class (MDL)."""

    weka_name = "weka.filters.supervised.attribute.Discretize"
    example = "-c last"

    binary: bool = option("-D", False, BINARY)
    bin_numbers: bool = option("-Y", False, BIN_NUMBERS)
    better_encoding: bool = option(
        "-E", False, "Use Weka's better encoding of a cut point in the MDL test."
    )
    kononenko: bool = option("-K", False, "Use Kononenko's MDL test, not Fayyad and Irani's.")
    invert: bool = invert_option()
    attributes: str = range_option("first-last", "The attributes to bin.")
    precision: int = option("-precision", DECIMALS, PRECISION, at_least=0, at_most=ALL_DECIMALS)
    spread_weight: bool = spread_option()

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        if not any(data.attributes[index].is_number for index in chosen):
            return Fitted.by(lambda table: table, data)
        if class_index is None or data.attributes[class_index].kind != "nominal":
            raise OptionError(
                "Supervised Discretize needs a nominal class attribute. Name one with -c, "
                f"such as -c last, or use {Discretize.weka_name}."
            )
        classes = np.maximum(data.column(class_index), 0)  # missing counts as the first label
        weights = row_weights(data)
        test = cuts.kononenko if self.kononenko else cuts.fayyad_irani

        def find_cuts(column: Column) -> list[float]:
            values = column.dense(len(data))
            return cuts.by_class(values, classes, weights, test, self.better_encoding)

        return _binned(self, data, chosen, find_cuts)


def _binned(
    how: Discretize | SupervisedDiscretize,
    data: Dataset,
    chosen: Iterable[int],
    find_cuts: Callable[[Column], list[float]],
) -> Fitted:
    def intervals(name: str, points: list[float]) -> Intervals:
        labels = cuts.interval_labels(points, how.precision)
        if how.bin_numbers and points:
            labels = [f"B{place}of{len(labels)}" for place in range(1, len(labels) + 1)]
        if len(set(labels)) < len(labels):
            cure = "Raise -precision" if np.isfinite(points).all() else "Remove its infinite values"
            raise DataError(
                f"Two bins of {name!r} would have the same label. {cure}, or use -Y.",
                source=data.source,
            )
        return Intervals(tuple(points), tuple(f"'{label}'" for label in labels))

    def learn(attribute: Attribute, column: Column) -> Convert:
        name, found = attribute.name, find_cuts(column)
        if not (how.binary and found):
            return intervals(name, found).convert
        halves = {f"{name}_{n}": intervals(name, [cut]) for n, cut in enumerate(found, 1)}
        weight = attribute.weight / (len(found) if how.spread_weight else 1)

        def convert(attribute: Attribute, column: Column) -> Converted:
            for name, bins in halves.items():
                yield from bins.convert(attribute._replace(name=name, weight=weight), column)

        return convert

    return fit_columns(data, (i for i in chosen if data.attributes[i].is_number), learn)
