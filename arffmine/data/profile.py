"""A summary of some data: attributes, missing values, commonest items, basket sizes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arffmine.filters.items import present_items
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.transactions import Data, Events

COMMONEST = 10


class AttributeProfile(NamedTuple):
    name: str
    type: str
    missing: int
    distinct: int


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
        tally = _tally(attribute, column, len(data))
        distinct = int(np.count_nonzero(tally[:MISSING]))
        profiles.append(
            AttributeProfile(attribute.name, attribute.kind, int(tally[MISSING]), distinct)
        )
        if labels := labels_of.get(index):
            counts += tally[labels].tolist()
            is_item = np.zeros(len(tally), np.int8)
            is_item[labels] = 1
            filled = 0 if column.rows is None else int(is_item[int(column.fill)])
            sizes[slice(None) if column.rows is None else column.rows] += (
                is_item[column.values] - filled
            )
            in_every_row += filled
    return profiles, [item.name for item in items], np.array(counts, int), sizes + in_every_row


def _tally(attribute: Attribute, column: Column, rows: int) -> Array:
    """How many rows hold each value, and last how many hold none."""
    values = np.hstack([column.values, column.fill])
    if attribute.is_number:
        distinct, codes = np.unique(np.hstack([values, np.nan]), return_inverse=True)
        size, codes = len(distinct), codes[:-1]
    else:
        size = len(attribute.labels or attribute.bags) + 1
        codes = values.astype(np.intp) % size
    tally = np.bincount(codes[:-1], minlength=size)
    tally[codes[-1]] += rows - len(column.values)
    return tally


def _sizes(sizes: Array) -> Sizes:
    empty = int(np.count_nonzero(sizes == 0))
    return Sizes(
        int(sizes.min()), float(np.median(sizes)), float(sizes.mean()), int(sizes.max()), empty
    )
