"""pandas DataFrames, and Parquet files through them."""

from io import BytesIO
from typing import Any

import numpy as np

from arffmine.errors import DataError, needs_extra
from arffmine.io.grids.grid import TypedGrid
from arffmine.io.grids.objects import coded_values, from_flags, from_sparse, text_of
from arffmine.io.grids.typed import date_attribute, values_column
from arffmine.io.options import ReadOptions
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.output import PathName, open_output
from arffmine.io.text.source import read_bytes, relation_name
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.transactions import Transactions


def read_parquet(source: Any, name: str) -> Any:
    with needs_extra("parquet"):
        import pandas as pd
    import pyarrow as pa

    packed = read_bytes(source)
    try:
        return pd.read_parquet(BytesIO(packed), dtype_backend="numpy_nullable")
    except (OSError, ValueError, pa.ArrowException) as failure:
        reason = getattr(failure, "strerror", None) or failure
        problem = f"Cannot read as Parquet: {reason}. Check the file's name and format."
        raise DataError(problem, source=name) from failure


def write_parquet(data: Dataset | Transactions, path: PathName) -> None:
    """Baskets become one column of lists."""
    import pyarrow as pa
    from pyarrow import parquet

    def column(attribute: Attribute, values: Array) -> Any:
        if attribute.kind == "date":
            return pa.array(values.round(), from_pandas=True).cast(pa.int64()).cast("timestamp[ms]")
        if attribute.kind == "numeric":
            return pa.array(values, from_pandas=True)
        codes = pa.array(values.astype(np.int32), mask=values < 0)
        return pa.DictionaryArray.from_arrays(codes, pa.array(attribute.labels, pa.string()))

    if isinstance(data, Dataset):
        pairs = zip(data.attributes, data.columns(), strict=True)
        table = pa.table({a.name: column(a, cells.dense(len(data))) for a, cells in pairs})
    else:
        items = pa.array(list(data.labels), pa.large_string()).take(data.baskets.values)
        table = pa.table({"items": pa.LargeListArray.from_arrays(data.baskets.indptr, items)})
    with open_output(path) as file:
        parquet.write_table(table, file)


def opened_frame(frame: Any, options: ReadOptions, source: str) -> Transactions | TypedGrid:
    may_be_flags = options in (ReadOptions(), ReadOptions(layout="onehot"))
    found = _flag_frame(frame, source) if may_be_flags else None
    return _frame_grid(frame, options, source) if found is None else found


def _flag_frame(frame: Any, source: str) -> Transactions | None:
    """A frame of nothing but booleans, or 0 and 1, as one-hot encoders make it."""
    names = list(map(text_of, frame.columns))
    dtypes = set(frame.dtypes)
    if not len(frame) or not names or len(set(names)) < len(names):
        return None
    if all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes):
        found = from_flags(frame.to_numpy())
    elif all(getattr(dtype, "fill_value", 1) == 0 for dtype in dtypes):
        matrix = frame.sparse.to_coo()
        found = from_sparse(matrix) if np.isin(matrix.data, (0, 1)).all() else None
    else:
        return None
    return None if found is None else Transactions(found.baskets, names, source=source)


def _frame_grid(frame: Any, options: ReadOptions, source: str) -> TypedGrid:
    in_index = {*options.columns} & {*filter(None, frame.index.names)}
    if in_index - {*frame.columns}:
        frame = frame.reset_index()
    names = list(map(text_of, frame.columns))

    def column(index: int, rows: slice) -> DictionaryColumn:
        return _texts(frame.iloc[rows, index])

    def as_table() -> Dataset:
        typed = [_typed(name, frame.iloc[:, index]) for index, name in enumerate(names)]
        attributes, cells = zip(*typed, strict=True)
        return Dataset(relation_name(source), attributes, cells, source=source)

    return TypedGrid(names, len(frame), column, as_table, source)


def _texts(series: Any) -> DictionaryColumn:
    try:
        codes, distinct = series.factorize()
    except (TypeError, NotImplementedError):  # lists cannot be hashed
        return values_column(series.tolist())
    values = distinct.tolist()
    if any(isinstance(value, tuple | frozenset) for value in values[:1]):
        return values_column(series.tolist())
    return DictionaryColumn(codes, ()).recoded(coded_values(values))


def _typed(name: str, series: Any) -> tuple[Attribute, Array]:
    if series.dtype.name == "category":
        labels = DictionaryColumn.of(map(text_of, series.cat.categories.tolist()))
        codes = DictionaryColumn(series.cat.codes.to_numpy(), ()).recoded(labels).codes
        return Attribute(name, "nominal", tuple(labels.texts)), codes
    series = series.infer_objects()
    if series.dtype.kind == "M":
        dates = series.to_numpy("datetime64[ms]")
        values = np.where(np.isnat(dates), np.nan, dates.astype(np.int64))
        return date_attribute(name, values), values
    if series.dtype.kind in "iuf":
        values = series.to_numpy(float, na_value=np.nan)
        if series.dtype.kind == "f" or not (abs(values) >= 2**53).any():
            return Attribute(name, "numeric"), values
    column = _texts(series)
    if column.indptr is not None:
        raise DataError(f"The column {name!r} holds lists. If they are baskets, use --item {name}.")
    return Attribute(name, "nominal", tuple(column.texts)), column.codes
