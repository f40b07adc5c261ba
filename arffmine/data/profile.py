"""A summary of some data: attributes, missing values, commonest items, basket sizes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arffmine.filters.items import present_items
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.transactions import Data, Events

COMMONEST = 10


class Spread(NamedTuple):
    """Of dates, in milliseconds since 1970."""

    minimum: float
    maximum: float
    mean: float
    deviation: float  # the sample's, as in Weka: NaN for one value


class AttributeProfile(NamedTuple):
    name: str
    type: str
    missing: int
    distinct: int
    unique: int  # the values that only one row has
    labels: dict[str, int]  # of a nominal attribute: the rows that have each
    spread: Spread | None  # of numbers and dates


class Tally(NamedTuple):
    values: Array  # an attribute's distinct numbers, or the codes of all its labels
    counts: Array
    missing: int


class Sizes(NamedTuple):
    smallest: int
    median: float
    mean: float
    largest: int
    empty: int


class Profile(NamedTuple):
    rows: int
    sequences: int | None
    attributes: list[AttributeProfile]
    items: int  # those that occur
    commonest: list[tuple[str, int]]
    basket_sizes: Sizes | None


def profile_of(data: Data) -> Profile:
    """Rows count once each, whatever their weights."""
    attributes: list[AttributeProfile] = []
    if isinstance(data, Dataset):
        attributes, names, counts, sizes = _table(data)
    else:
        baskets = data.elements if isinstance(data, Events) else data
        names, sizes = baskets.labels, baskets.baskets.lengths
        counts = replace(baskets, weights=None).item_counts
    top = (-counts).argsort(kind="stable")[:COMMONEST].tolist()
    return Profile(
        len(sizes),
        len(data) if isinstance(data, Events) else None,
        attributes,
        int(np.count_nonzero(counts)),
        [(names[item], int(counts[item])) for item in top if counts[item]],
        _sizes(sizes) if counts.any() else None,
    )


def _table(data: Dataset) -> tuple[list[AttributeProfile], Sequence[str], Array, Array]:
    """A column at a time, so that sparse data stays sparse."""
    items = [i for i in present_items(data) if data.attributes[i.attribute].kind == "nominal"]
    labels_of: dict[int, list[int]] = {}
    for item in items:
        labels_of.setdefault(item.attribute, []).append(item.label)
    profiles, counts, sizes, in_every_row = [], [], np.zeros(len(data), np.int64), 0
    for index, (attribute, column) in enumerate(zip(data.attributes, data.columns(), strict=True)):
        found = tally(attribute, column, len(data))
        profiles.append(_attribute_profile(attribute, found))
        if labels := labels_of.get(index):
            counts += found.counts[labels].tolist()
            is_item = np.zeros(len(found.counts) + 1, np.int8)
            is_item[labels] = 1
            filled = 0 if column.rows is None else int(is_item[int(column.fill)])
            sizes[slice(None) if column.rows is None else column.rows] += (
                is_item[column.values] - filled
            )
            in_every_row += filled
    return profiles, [item.name for item in items], np.array(counts, int), sizes + in_every_row


def tally(attribute: Attribute, column: Column, rows: int, *, signed_zeros: bool = False) -> Tally:
    """How many rows hold each value. With `signed_zeros`, -0 is not 0."""
    omitted = rows - len(column.values)
    if not attribute.is_number:
        size = len(attribute.labels or attribute.bags)
        counts = np.bincount(column.values.astype(np.intp) + 1, minlength=size + 1)
        counts[int(column.fill) + 1 if omitted else 0] += omitted
        return Tally(np.arange(size), counts[1:], int(counts[0]))
    numbers = np.hstack([column.values, [column.fill] * bool(omitted)]).astype(float)
    numbers = numbers[~np.isnan(numbers)]
    numbers = numbers if signed_zeros else numbers + 0.0
    bits, counts = np.unique(numbers.view(np.int64), return_counts=True)
    counts[bits == np.float64(column.fill).view(np.int64)] += max(omitted - 1, 0)
    return Tally(bits.view(float), counts, rows - int(counts.sum()))


def _attribute_profile(attribute: Attribute, found: Tally) -> AttributeProfile:
    values, counts, missing = found
    is_nominal, has_numbers = attribute.kind == "nominal", attribute.is_number and len(values)
    return AttributeProfile(
        attribute.name,
        attribute.kind,
        missing,
        distinct=int(np.count_nonzero(counts)),
        unique=int(np.count_nonzero(counts == 1)),
        labels=dict(zip(attribute.labels, counts.tolist(), strict=True)) if is_nominal else {},
        spread=_spread(values, counts) if has_numbers else None,
    )


def _spread(values: Array, counts: Array) -> Spread:
    with np.errstate(all="ignore"):  # a value may be infinite
        mean = (values * counts).sum() / counts.sum()
        variance = ((values - mean) ** 2 * counts).sum() / (counts.sum() - 1)
    return Spread(float(values.min()), float(values.max()), float(mean), float(variance**0.5))


def _sizes(sizes: Array) -> Sizes:
    empty = int(np.count_nonzero(sizes == 0))
    return Sizes(
        int(sizes.min()), float(np.median(sizes)), float(sizes.mean()), int(sizes.max()), empty
    )
