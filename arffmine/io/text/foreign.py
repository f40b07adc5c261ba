"""Telling other libraries' objects apart, without importing a library that is not in use."""

import sys
from typing import Protocol, runtime_checkable

import numpy as np

SINGLE_COLUMNS = (("pandas", "Series"), ("polars", "Series"), ("pyarrow", "ChunkedArray"))


@runtime_checkable
class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


def is_sparse_matrix(value: object) -> bool:
    return _is_from("scipy.sparse", "spmatrix", value) or _is_from("scipy.sparse", "sparray", value)


def is_pandas_frame(value: object) -> bool:
    return _is_from("pandas", "DataFrame", value)


def is_frame(value: object) -> bool:
    """Named columns: those of pandas, polars, DuckDB or Arrow, or a numpy array with fields."""
    if isinstance(value, np.ndarray):
        return value.dtype.names is not None
    is_column = any(_is_from(*kind, value) for kind in SINGLE_COLUMNS)
    return is_pandas_frame(value) or (isinstance(value, ArrowStream) and not is_column)


def _is_from(module: str, class_name: str, value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), class_name, ()))
