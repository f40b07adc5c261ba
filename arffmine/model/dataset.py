"""A table with typed attributes, as ARFF describes one.

Numbers and dates (epoch milliseconds) are float64, with NaN for missing. Every other value is a
code into its attribute's `labels` or `bags`, with `MISSING` for missing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from arffmine.errors import needs_extra
from arffmine.model.arrays import Array, indptr_of, narrowest, occurrences_of, stable_order
from arffmine.model.csr import CSR, places_by_value

if TYPE_CHECKING:
    import pandas

MISSING = -1
BOOLEAN_LABELS = ("False", "True")
DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"
Kind = Literal["nominal", "numeric", "string", "date", "relational"]


class Attribute(NamedTuple):
    name: str
    kind: Kind
    labels: tuple[str, ...] = ()  # nominal: as declared; string: the texts in order of appearance
    date_format: str = ""
    nested: tuple["Attribute", ...] = ()  # relational: the attributes of its values
    bags: tuple["Dataset", ...] = ()  # relational: its values
    weight: float = 1.0
    integer: bool = False  # numeric: declared so. As in Weka, nothing holds its values to that

    @property
    def is_number(self) -> bool:
        return self.kind in ("numeric", "date")

    def holds_integers(self, values: Array) -> bool:
        """Whether it is declared as integer, and these values bear that out."""
        known = values[~np.isnan(values)] if self.integer and self.kind == "numeric" else None
        return known is not None and bool(((known == known.round()) & (abs(known) < 2**53)).all())

    @property
    def dtype(self) -> type[np.generic]:
        return np.float64 if self.is_number else narrowest(len(self.labels or self.bags))


class Column(NamedTuple):
    """One attribute's values: for every row, or only for `rows`, with `fill` in the others."""

    values: Array
    rows: Array | None = None
    fill: float = 0

    def dense(self, length: int) -> Array:
        if self.rows is None:
            return self.values
        values = np.full(length, self.fill, self.values.dtype)
        values[self.rows] = self.values
        return values


class SparseCells(NamedTuple):
    """The cells that each row lists. One that is not listed holds its attribute's `fill`."""

    attributes: CSR  # ascending in each row
    values: Array  # beside attributes.values; float64 if any attribute is a number
    fill: Array  # 0 in a sparse ARFF file, MISSING for baskets

    def take(self, rows: Array | slice) -> "SparseCells":
        values = CSR(self.attributes.indptr, self.values).take(rows).values
        return SparseCells(self.attributes.take(rows), values, self.fill)

    def matrix(self) -> Array:
        """Every cell, as [row, attribute]. Meant for a block of rows."""
        cells = np.tile(self.fill.astype(self.values.dtype), (self.attributes.rows, 1))
        cells[self.attributes.row_of_each(), self.attributes.values] = self.values
        return cells


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    relation: str
    attributes: tuple[Attribute, ...]
    cells: tuple[Array, ...] | SparseCells  # an array for each attribute, or the listed cells
    weights: Array | None = None
    sparse_rows: Array | None = None  # true for the rows that ARFF shows in braces
    source: str = "data"  # the file's name, for messages
    row_numbers: Array | None = None  # in the source, from 1, if some were left out in reading

    def __len__(self) -> int:
        if isinstance(self.cells, SparseCells):
            return self.cells.attributes.rows
        return len(self.cells[0]) if self.cells else 0

    def __repr__(self) -> str:
        return f"<Dataset {self.relation!r}: {len(self)} rows, {len(self.attributes)} attributes>"

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    def column(self, index: int) -> Array:
        """One attribute's value in every row."""
        if not isinstance(self.cells, SparseCells):
            return self.cells[index]
        listed, values, fill = self.cells
        at = (listed.values == index).nonzero()[0]
        rows = listed.indptr.searchsorted(at, "right") - 1
        typed = values[at].astype(self.attributes[index].dtype)
        return Column(typed, rows, fill[index]).dense(len(self))

    def columns(self) -> Iterator[Column]:
        """Every attribute's column, sparse if the data is."""
        if not isinstance(self.cells, SparseCells):
            yield from map(Column, self.cells)
            return
        listed, values, fill = self.cells
        indptr, places = places_by_value(listed.values, occurrences_of(listed.values, len(fill)))
        row_of = np.arange(len(self), dtype=narrowest(len(self))).repeat(listed.lengths)
        for index, (start, stop) in enumerate(pairwise(indptr.tolist())):
            own = places[start:stop]
            typed = values.take(own).astype(self.attributes[index].dtype, copy=False)
            yield Column(typed, row_of.take(own).astype(np.intp), fill[index])

    def with_columns(self, attributes: Sequence[Attribute], columns: Sequence[Column]) -> "Dataset":
        """The same rows with other attributes, sparse if any column is."""
        if columns and all(column.rows is None for column in columns):
            dense = tuple(column.values for column in columns)
            return replace(self, attributes=tuple(attributes), cells=dense)
        return replace(self, attributes=tuple(attributes), cells=_by_row(columns, len(self)))

    def take(self, rows: Array | slice) -> "Dataset":
        """Some of the rows: a run of them, their numbers, or a mask."""
        cells = self.cells
        return replace(
            self,
            cells=cells.take(rows)
            if isinstance(cells, SparseCells)
            else tuple(column[rows] for column in cells),
            weights=None if self.weights is None else self.weights[rows],
            sparse_rows=None if self.sparse_rows is None else self.sparse_rows[rows],
            row_numbers=None if self.row_numbers is None else self.row_numbers[rows],
        )

    def to_pandas(self) -> "pandas.DataFrame":
        """Nominal attributes are categoricals, and `{False,True}` is bool. Row weights, if there
        are any, are a last column `weight`. The relation's name is in `attrs["relation"]`."""
        with needs_extra("pandas"):
            import pandas as pd

        pairs = zip(self.attributes, self.columns(), strict=True)
        columns = {a.name: _pandas_array(a, column.dense(len(self))) for a, column in pairs}
        if self.weights is not None and (self.weights != 1).any():
            name = "weight"
            while name in columns:
                name += "_"
            columns[name] = self.weights
        frame = pd.DataFrame(columns)
        frame.attrs["relation"] = self.relation
        return frame


def _pandas_array(attribute: Attribute, values: Array) -> Any:
    import pandas as pd

    if attribute.holds_integers(values):
        return pd.array(values, "Int64") if np.isnan(values).any() else values.astype(np.int64)
    if attribute.kind == "numeric":
        return values
    if attribute.kind == "date":
        dates = pd.DatetimeIndex(values.round().astype("datetime64[ms]"))
        has_zone = not set("".join(attribute.date_format.split("'")[::2])).isdisjoint("zZX")
        return dates.tz_localize("UTC") if has_zone else dates
    if attribute.kind != "nominal":
        texts = [*attribute.labels, *(bag.to_pandas() for bag in attribute.bags), None]
        return np.fromiter(texts, object)[values]
    if attribute.labels != BOOLEAN_LABELS:
        return pd.Categorical.from_codes(values, pd.Index(attribute.labels))
    return pd.arrays.BooleanArray(values == 1, values < 0) if MISSING in values else values == 1


def _by_row(columns: Sequence[Column], length: int) -> SparseCells:
    nothing = np.zeros(0, np.int8)
    every_row = np.arange(length)
    rows = np.concatenate([nothing, *(every_row if c.rows is None else c.rows for c in columns)])
    values = np.concatenate([nothing, *(column.values for column in columns)])
    sizes = np.array([len(column.values) for column in columns], np.int64)
    attribute = np.arange(len(columns), dtype=narrowest(len(columns))).repeat(sizes)
    order = stable_order(rows)
    listed = CSR(indptr_of(np.bincount(rows, minlength=length)), attribute[order])
    return SparseCells(listed, values[order], np.array([c.fill for c in columns], values.dtype))
