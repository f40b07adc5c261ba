"""Frames of pandas, polars or any library that speaks Arrow, and Parquet's tables, as grids."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from arffmine.errors import DataError, needs_extra
from arffmine.io.grids.arrow_cells import arrow_attribute, arrow_texts
from arffmine.io.grids.cells import tidied
from arffmine.io.grids.grid import TypedGrid
from arffmine.io.grids.objects import text_of
from arffmine.io.grids.typed import values_column
from arffmine.io.options import ReadOptions
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.foreign import is_pandas_frame
from arffmine.io.text.source import relation_name
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Dataset

Values = Any  # an Arrow array; or a list, where Python's values are of no one Arrow type
# What `infer_dtype` calls the columns of Python objects that Arrow takes without a change.
ONE_TYPE = (
    "string",
    "integer",
    "floating",
    "mixed-integer-float",
    "boolean",
    "decimal",
    "timedelta",
)


class NamedColumns(NamedTuple):
    """A frame of any library. Its index, if it has one, is its first columns."""

    names: list[str]
    length: int
    values: Callable[[int, slice], Values]  # some rows of a column
    source: str = "data"
    index_levels: int = 0
    is_exact: bool = False  # its texts are labels already, and are not to be trimmed

    def texts(self, column: int, rows: slice) -> DictionaryColumn:
        return self._texts(self.values(column, rows))

    def _texts(self, values: Values) -> DictionaryColumn:
        cells = values_column(values) if isinstance(values, list) else arrow_texts(values)
        return cells if self.is_exact else cells.recoded(tidied(cells.texts))

    def dataset(self) -> Dataset:
        typed = [self._attribute(column) for column in range(len(self.names))]
        attributes, cells = zip(*typed, strict=True)
        return Dataset(relation_name(self.source), attributes, cells, source=self.source)

    def _attribute(self, column: int) -> tuple[Attribute, Array]:
        name, values = self.names[column], self.values(column, slice(None))
        if isinstance(values, pa.Array) and (typed := arrow_attribute(name, values)):
            return typed
        is_declared = isinstance(values, pa.DictionaryArray)
        codes, labels, indptr = arrow_texts(values) if is_declared else self._texts(values)
        if indptr is not None:
            problem = f"The column {name!r} holds lists, which a table cannot."
            raise DataError(f"{problem} For baskets, name it as the item.", source=self.source)
        attribute = Attribute(name, "nominal", tuple(labels))
        return attribute, codes.astype(attribute.dtype, copy=False)


def frame_grid(frame: Any, options: ReadOptions, source: str = "data") -> TypedGrid:
    columns = _less_row_labels(_named_columns(frame, source), options)
    names = columns.names if columns.is_exact else [name.strip() for name in columns.names]
    columns = columns._replace(names=names)
    return TypedGrid(names, columns.length, columns.texts, columns.dataset, source)


def whole_table(frame: Any) -> Dataset:
    """Every row, column, value, type and category order, with nothing guessed."""
    known = frame.attrs if is_pandas_frame(frame) else {}
    if is_pandas_frame(frame) and len(frame) and frame.index.dtype.kind not in "iu":
        names = enumerate(frame.index.names)  # it holds more than row numbers, so is kept
        frame = frame.rename_axis([name or f"index{level or ''}" for level, name in names])
    columns = _named_columns(frame, "data")._replace(is_exact=True)
    if len(set(columns.names)) < len(columns.names) or not columns.names:
        raise DataError("A table needs columns, each with a name of its own. Rename them.")
    return replace(columns.dataset(), relation=str(known.get("relation", "data")))


def _less_row_labels(columns: NamedColumns, options: ReadOptions) -> NamedColumns:
    """An index that names each row once is no column, unless it is asked for."""
    if columns.index_levels != 1 or columns.names[0] in options.columns:
        return columns
    labels = columns.texts(0, slice(None)).compact()
    is_needed = options.layout == "events" or (options.layout, len(columns.names)) == ("pairs", 2)
    if is_needed or len(labels.texts) < columns.length:
        return columns
    return columns._replace(
        names=columns.names[1:], values=lambda column, rows: columns.values(column + 1, rows)
    )


def _named_columns(frame: Any, source: str) -> NamedColumns:
    if is_pandas_frame(frame):
        return _from_pandas(frame)
    if isinstance(frame, np.ndarray):  # with named fields, as scipy's ARFF loader gives
        names = list(frame.dtype.names or ())
        return NamedColumns(names, len(frame), lambda at, rows: _array(frame[names[at]][rows]))
    try:
        table = pa.RecordBatchReader.from_stream(frame).read_all()
    except pa.ArrowException as failure:
        raise DataError(
            f"Cannot read as a table: {failure}. Give columns of plain types."
        ) from None
    return _from_arrow(table, source)


def _from_arrow(table: Any, source: str) -> NamedColumns:
    from arffmine.io.grids.parquet import EXACT_LABELS

    names: list[str] = table.column_names
    stored = (table.schema.pandas_metadata or {}).get("index_columns", ())
    index = [at for at, name in enumerate(names) if name in stored]
    named = [at for at in index if not names[at].startswith("__index_level_")]
    order = [*named, *(at for at in range(len(names)) if at not in index)]

    @cache
    def whole(column: int) -> Any:
        return table.column(order[column]).combine_chunks()

    is_exact = EXACT_LABELS in (table.schema.metadata or {})
    return NamedColumns(
        [names[at] for at in order],
        len(table),
        lambda column, rows: whole(column)[rows],
        source,
        len(named),
        is_exact,
    )


def _from_pandas(frame: Any) -> NamedColumns:
    """Only the levels of its index that have a name of their own count."""
    names = list(map(text_of, frame.columns))
    levels = {
        text_of(name): frame.index.get_level_values(level)
        for level, name in enumerate(frame.index.names)
        if name is not None and text_of(name) not in names
    }
    columns: Sequence[Any] = [*levels.values(), *(column for _, column in frame.items())]
    return NamedColumns(
        [*levels, *names],
        len(frame),
        lambda column, rows: _array(columns[column].array[rows]),
        index_levels=len(levels),
    )


def _array(values: Any) -> Values:
    """From an array of numpy's or pandas'."""
    with needs_extra("pandas"):
        import pandas as pd

    if isinstance(values, pd.Categorical):
        labels = DictionaryColumn.of(map(text_of, values.categories.tolist()))
        codes = DictionaryColumn(values.codes, ()).recoded(labels).codes
        return pa.DictionaryArray.from_arrays(codes, pa.array(labels.texts, "str"), mask=codes < 0)
    if isinstance(values, pd.arrays.SparseArray | pd.arrays.NumpyExtensionArray):
        values = np.asarray(values)
    is_python = isinstance(values, np.ndarray) and values.dtype.kind in "OS"
    kind = pd.api.types.infer_dtype(values) if is_python else None
    with suppress(pa.ArrowException, ValueError, TypeError, OverflowError):
        if kind in ("date", "datetime"):
            return pa.array(pd.to_datetime(values))
        if kind is None or kind in ONE_TYPE:
            array = pa.array(values, from_pandas=True)
            array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
            if not isinstance(array, pa.ExtensionArray):  # a period, say, would show as a number
                return array
    return list(values)
