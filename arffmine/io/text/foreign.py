"""Telling other libraries' objects apart, without importing a library that is not in use."""

import sys


def is_sparse_matrix(value: object) -> bool:
    return _is_from("scipy.sparse", "spmatrix", value) or _is_from("scipy.sparse", "sparray", value)


def is_pandas_frame(value: object) -> bool:
    return _is_from("pandas", "DataFrame", value)


def _is_from(module: str, class_name: str, value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), class_name, ()))
