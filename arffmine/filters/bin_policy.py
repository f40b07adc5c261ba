"""Which attributes get which bins: the one policy behind `--cut`, `--discretize` and `--bins`."""

import csv
import math
from collections.abc import Callable, Collection, Sequence
from itertools import count

import numpy as np

from arffmine.errors import OptionError
from arffmine.filters import cuts
from arffmine.filters.base import occurring, row_weights, weighing
from arffmine.filters.bins import Binning, Bins, Intervals, Values, are_rising, as_number
from arffmine.filters.cuts import ALL_DECIMALS, DECIMALS, DEFAULT_BINS, ITEM_BINS
from arffmine.filters.options import CUT_EXAMPLES, BinOptions
from arffmine.java import rounded
from arffmine.model.arrays import Array
from arffmine.model.dataset import Dataset
from arffmine.model.positions import attribute_index, attributes_named

FEW_VALUES = 5


def choose_bins(
    data: Dataset, options: BinOptions, *, for_items: bool = False, spared: Collection[int] = ()
) -> Binning:
    """The first of these that names an attribute decides:

    1. `--cut` gives its own cut points.
    2. `--discretize` gives equal widths, as Weka does. `all` leaves out the `spared` attributes.
    3. `for_items`, every other number gets a label: its value if there are few, or else a bin of
       equal frequency. Otherwise labels are in Weka's quotes, and `--bins` alone means `all`.
    """
    mark = "" if for_items else "'"
    chosen: dict[int, Bins] = {}
    for word in options.cut:
        index, bins = _as_cut(word, data, mark)
        if chosen.setdefault(index, bins) != bins:
            raise OptionError(f"--cut names {data.names[index]!r} twice. Keep one.")
    by_width = _of_equal_width(data, options, for_items, spared)
    weighted = weighing(row_weights(data))
    columns = data.columns() if any(a.is_number for a in data.attributes) else ()
    for index, (attribute, column) in enumerate(zip(data.attributes, columns, strict=False)):
        if index in by_width and index not in chosen:
            values = _finite(occurring(column, len(data)))
            found = cuts.equal_width(values, options.bins or DEFAULT_BINS)
            chosen[index] = _intervals(found, _decimals(values) if for_items else DECIMALS, mark)
        elif for_items and attribute.kind == "numeric" and index not in chosen:
            chosen[index] = _item_bins(*weighted(column), options.bins or ITEM_BINS)
    return Binning({data.attributes[index].name: chosen[index] for index in sorted(chosen)})


def _of_equal_width(
    data: Dataset, options: BinOptions, for_items: bool, spared: Collection[int]
) -> set[int]:
    names = options.discretize
    is_all = names == ("all",) and "all" not in data.names
    if is_all or (options.bins and not names and not for_items):
        return {i for i, a in enumerate(data.attributes) if a.is_number and i not in spared}
    named = attributes_named(names, data.names, source=data.source)
    for name, kind, *_ in (data.attributes[i] for i in named if not data.attributes[i].is_number):
        raise OptionError(
            f"{name!r} is {kind}, and only numbers can be binned. Take it out of --discretize.",
            source=data.source,
        )
    return set(named)


def _item_bins(values: Array, weights: Array, bins: int) -> Bins:
    if np.isinf(values).any():  # a cut must be finite, so these join the end bins
        finite = _finite(values)
        values = values.clip(finite.min(initial=0) - 1, finite.max(initial=0) + 1)
    elif all(len(np.unique(_finite(v))) <= max(bins, FEW_VALUES) for v in (values[:1000], values)):
        few = (np.unique(_finite(values)) + 0.0).tolist()
        apart = len({f"{value:.12g}" for value in few})  # 0.1 + 0.2 and 0.3 are one value
        labels = _distinct(lambda decimals: [rounded(v, decimals) for v in few], DECIMALS, apart)
        return Values(tuple(few), labels)
    return _intervals(cuts.equal_frequency(values, weights, bins), _decimals(values), "")


def _as_cut(word: str, data: Dataset, mark: str) -> tuple[int, Intervals]:
    """`age=34,51` or `age=young,34,middle,51,old`. Any of these names may hold an `=`."""
    fitting = (name for name in data.names if word.startswith(f"{name}="))
    name = max(fitting, key=len, default=word.partition("=")[0])
    index = attribute_index(name.strip(), data.names, start=None, source=data.source)
    if (kind := data.attributes[index].kind) in ("date", "relational"):
        raise OptionError(f"{name!r} is {kind}, and --cut is for numbers.", source=data.source)
    (listed,) = csv.reader([" ".join(word[len(name) + 1 :].splitlines())], skipinitialspace=True)
    entries = [entry.strip() for entry in listed]
    numbers = list(map(as_number, entries))
    labels, places = (entries[::2], numbers[1::2]) if None in numbers else ([], numbers)
    points = tuple(place for place in places if place is not None)
    if not points or None in places or "" in labels or len(labels) == len(points):
        raise OptionError(
            f"--cut needs cut points, or names with a cut point between each two, not {word!r}. "
            f"For example: {CUT_EXAMPLES}."
        )
    if not are_rising(points):
        raise OptionError(f"The cut points in --cut {word!r} must be finite, and rise. Mend them.")
    if len(set(labels)) < len(labels):
        raise OptionError(f"Two bins have the same name in --cut {word!r}. Rename one.")
    bins = Intervals(points, tuple(labels)) if labels else _intervals(points, ALL_DECIMALS, mark)
    return index, bins


def _intervals(found: Sequence[float], decimals: int, mark: str) -> Intervals:
    points = sorted(set(filter(math.isfinite, found)))
    labels = _distinct(lambda d: cuts.interval_labels(points, d), decimals, len(points) + 1)
    return Intervals(tuple(points), tuple(mark + label + mark for label in labels))


def _distinct(write: Callable[[int], list[str]], decimals: int, wanted: int) -> tuple[str, ...]:
    """The labels with these decimals, or with as many more as make `wanted` different ones."""
    return next(tuple(texts) for texts in map(write, count(decimals)) if len(set(texts)) >= wanted)


def _decimals(values: Array) -> int:
    """Enough to tell the ends of the bins apart, however small the values are."""
    distinct = np.unique(_finite(values))
    span = distinct[(len(distinct) + 3) // 4] - distinct[0] if len(distinct) > 1 else 0
    return max(DECIMALS, 2 - math.floor(math.log10(span))) if 0 < span < 1 else DECIMALS


def _finite(values: Array) -> Array:
    finite: Array = values[np.isfinite(values)]
    return finite
