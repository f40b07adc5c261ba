"""Columns that already have types, as a grid: an ARFF file's, or rows from Python."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from arffmine.errors import DataError
from arffmine.io.grids.grid import TypedGrid
from arffmine.io.grids.objects import coded_lists, coded_values, is_collection
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.numerals import number_text
from arffmine.model.arrays import Array
from arffmine.model.dataset import DEFAULT_DATE_FORMAT, MISSING, Attribute, Dataset


def dataset_grid(data: Dataset) -> TypedGrid:
    def column(index: int, rows: slice) -> DictionaryColumn:
        return texts_of(data.take(rows), index)

    if data.weights is not None and (data.weights != 1).any():
        problem = "Rows with weights can be read only as a table. Remove the weights."
        raise DataError(problem, source=data.source)
    grid = TypedGrid(data.names, len(data), column, lambda: data, data.source)
    grid.nominal = frozenset(i for i, a in enumerate(data.attributes) if not a.is_number)
    return grid


def texts_of(data: Dataset, index: int) -> DictionaryColumn:
    """An attribute's values as text. Dates are in ISO form."""
    attribute, values = data.attributes[index], data.column(index)
    if attribute.kind == "relational":
        raise DataError(
            f"{attribute.name!r} is relational, which only ARFF can hold. Use --layout events "
            f"if it holds sequences, or --drop {attribute.name}.",
            source=data.source,
        )
    if not attribute.is_number:
        return DictionaryColumn(values, attribute.labels).compact()
    return number_texts(values, dated=attribute.kind == "date").compact()


def number_texts(values: Array, *, dated: bool) -> DictionaryColumn:
    """Dates have no more detail than some of them need."""
    numbers, codes = np.unique(values.astype(float), return_inverse=True)
    known = numbers[~np.isnan(numbers)]
    if dated:
        unit: Any = "ms" if any_part(known, 1000) else "s" if any_part(known, 864e5) else "D"
        dates = known.round().astype(np.int64).astype("datetime64[ms]")
        texts = np.datetime_as_string(dates, unit).tolist()
    else:
        texts = [number_text(number, None) for number in known.tolist()]
    return DictionaryColumn(np.where(np.isnan(values), MISSING, codes), texts)


def unnested(data: Dataset, id: int | None) -> Dataset:
    """Sequences in a relational attribute, as a table with a row for each element, id first."""
    holder = next(i for i, a in enumerate(data.attributes) if a.kind == "relational")
    attribute = data.attributes[holder]
    codes = data.column(holder)
    bags = [attribute.bags[code] for code in codes[codes >= 0].tolist()]
    numbers = DictionaryColumn(np.arange(len(data)), [str(row + 1) for row in range(len(data))])
    ids = numbers if id is None else texts_of(data, id)
    owners = ids.codes[codes >= 0].repeat([len(bag) for bag in bags])
    columns = (
        np.concatenate([np.zeros(0, nested.dtype), *(bag.column(index) for bag in bags)])
        for index, nested in enumerate(attribute.nested)
    )
    name = "sequence id" if id is None else data.names[id]
    attributes = (Attribute(name, "nominal", tuple(ids.texts)), *attribute.nested)
    return replace(data, attributes=attributes, cells=(owners, *columns), sparse_rows=None)


def values_column(values: Sequence[Any]) -> DictionaryColumn:
    """Python's values as text. If any is a list, each is taken as one."""
    if any(map(is_collection, dict(zip(map(type, values), values, strict=True)).values())):
        return coded_lists([value if is_collection(value) else [value] for value in values])
    return coded_values(values)


def rows_grid(rows: Sequence[Sequence[Any]]) -> TypedGrid:
    """Rows such as (id, item), whose columns are named by position."""
    columns = [values_column(values) for values in zip_longest(*rows)]
    names = [str(index + 1) for index in range(len(columns))]

    def as_table() -> Dataset:
        raise DataError("Give a table as a DataFrame, a file or liac-arff's dictionary.")

    return TypedGrid(names, len(rows), lambda index, rows: columns[index].take(rows), as_table)


def date_attribute(name: str, milliseconds: Array, *, zoned: bool = False) -> Attribute:
    pattern = DEFAULT_DATE_FORMAT + ".SSS" * any_part(milliseconds, 1000) + "XXX" * zoned
    return Attribute(name, "date", date_format=pattern)


def any_part(values: Array, unit: float) -> bool:
    """Whether some value is not a whole number of units."""
    return bool((values % unit > 0).any())
