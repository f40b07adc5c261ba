"""liac-arff's dictionaries, in and out."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from arffmine.errors import DataError
from arffmine.io.arff.declarations import NUMBER_TYPES
from arffmine.io.text.foreign import is_sparse_matrix
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset


def from_liac(dictionary: Mapping[str, Any]) -> Dataset:
    """What `arff.load` returns: dense rows, a dictionary for each row, or COO lists.

    Nominal values may be labels or, as under `encode_nominal`, their positions.
    """
    try:
        attributes = [_attribute(name, kind) for name, kind in dictionary["attributes"]]
        rows, cells = _cells(dictionary.get("data", []), len(attributes))
    except (KeyError, TypeError, ValueError, IndexError) as problem:
        raise DataError(
            f"This is not a liac-arff dictionary ({problem}). It needs 'attributes', a list of "
            "(name, type), and 'data', with a value in each row for each attribute."
        ) from problem
    if len({attribute.name for attribute in attributes}) < len(attributes) or not attributes:
        raise DataError("The dictionary needs attributes, each with a name of its own.")
    typed = [
        _column(a, values, where) for a, (values, where) in zip(attributes, cells, strict=True)
    ]
    is_sparse = cells[0][1] is not None
    frame = Dataset(
        str(dictionary.get("relation", "data")),
        (),
        (np.zeros(rows, np.int8),),
        sparse_rows=np.ones(rows, bool) if is_sparse else None,
    )
    return frame.with_columns([pair[0] for pair in typed], [pair[1] for pair in typed])


def to_liac(data: Dataset) -> dict[str, Any]:
    """A dictionary for `arff.dump`, with dense rows. It has no place for weights or relations."""
    if data.weights is not None and (data.weights != 1).any():
        raise DataError("liac-arff has no row weights. Write ARFF instead.", source=data.source)
    columns = [
        _values(attribute, column.dense(len(data)))
        for attribute, column in zip(data.attributes, data.columns(), strict=True)
    ]
    types = {"numeric": "NUMERIC", "string": "STRING", "date": "STRING"}
    return {
        "description": "",
        "relation": data.relation,
        "attributes": [(a.name, types.get(a.kind) or list(a.labels)) for a in data.attributes],
        "data": list(map(list, zip(*columns, strict=True))),
    }


def _attribute(name: object, kind: Any) -> Attribute:
    if not isinstance(kind, str):
        return Attribute(str(name), "nominal", tuple(dict.fromkeys(map(str, kind))))
    if kind.lower() not in (*NUMBER_TYPES, "string"):
        raise ValueError(f"{name!r} has the type {kind!r}")
    return Attribute(str(name), "numeric" if kind.lower() in NUMBER_TYPES else "string")


def _cells(data: Any, width: int) -> tuple[int, list[tuple[Any, list[int] | None]]]:
    """The number of rows, and each attribute's values with their rows if it is sparse."""
    if is_sparse_matrix(data):
        matrix = data.tocoo()
        count, cells = matrix.shape[0], zip(matrix.data, matrix.row, matrix.col, strict=True)
    elif isinstance(data, tuple) and len(data) == 3 and _is_coo(*data):
        count, cells = max(data[1], default=-1) + 1, zip(*data, strict=True)
    elif (rows := list(data)) and isinstance(rows[0], Mapping):
        count = len(rows)
        cells = ((v, r, c) for r, row in enumerate(rows) for c, v in row.items())  # type: ignore[assignment]
    else:
        if any(len(row) != width for row in rows):
            raise ValueError(f"not every row has {width} values")
        return len(rows), [(c, None) for c in (zip(*rows, strict=True) if rows else [()] * width)]
    columns: list[tuple[Any, Any]] = [([], []) for _ in range(width)]
    for value, row, column in cells:
        columns[column][0].append(value)
        columns[column][1].append(row)
    return count, columns


def _is_coo(values: Any, rows: Any, columns: Any) -> bool:
    return len(values) == len(rows) and all(isinstance(n, int) for n in [*rows, *columns])


def _column(attribute: Attribute, values: Any, rows: list[int] | None) -> tuple[Attribute, Column]:
    where = None if rows is None else np.array(rows, np.intp)
    if attribute.kind == "numeric":
        try:
            return attribute, Column(np.array(values, float), where)
        except (TypeError, ValueError) as problem:
            raise DataError(f"{attribute.name!r} is numeric, but: {problem}.") from None
    distinct = [value for value in dict.fromkeys(values) if value is not None and value == value]
    if attribute.kind == "string":
        attribute = attribute._replace(labels=tuple(dict.fromkeys(map(str, distinct))))
    codes = _codes(attribute, distinct)
    column = np.array([codes.get(value, MISSING) for value in values], attribute.dtype)
    return attribute, Column(column, where, MISSING if attribute.kind == "string" else 0)


def _codes(attribute: Attribute, distinct: list[Any]) -> dict[Any, int]:
    position = {label: code for code, label in enumerate(attribute.labels)}
    by_label = {value: position[str(value)] for value in distinct if str(value) in position}
    by_position = {
        v: int(v) for v in distinct if not isinstance(v, str) and v in range(len(position))
    }
    fitting = [codes for codes in (by_label, by_position) if len(codes) == len(distinct)]
    if not fitting:
        undeclared = next(value for value in distinct if value not in by_label)
        raise DataError(f"{undeclared!r} is not a label of {attribute.name!r}. Add it to them.")
    if fitting[0] != fitting[-1] and attribute.kind == "nominal":
        raise DataError(
            f"The numbers of {attribute.name!r} could be its labels or their positions. "
            "Give them as text, or load without encode_nominal."
        )
    return fitting[0]


def _values(attribute: Attribute, column: Any) -> list[Any]:
    if attribute.kind == "relational":
        raise DataError(f"liac-arff has no relational type. Drop {attribute.name!r}.")
    if not attribute.is_number:
        return list(np.array([*attribute.labels, None], object)[column])
    values, present = np.full(len(column), None, object), ~np.isnan(column)
    if attribute.kind == "date":
        from arffmine.io.arff.dates import date_pattern

        values[present] = date_pattern(attribute.date_format).write_all(column[present])
    else:
        values[present] = column[present]
    return list(values)
