"""A saved JSON result."""

import json
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from itertools import chain, count
from types import NoneType
from typing import Any

import numpy as np

from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.items import MAX_TOTAL_WEIGHT
from arffmine.model.origin import Origin
from arffmine.results.csv_rows import is_constant
from arffmine.results.garbage import collector_paused
from arffmine.results.json_rows import list_name
from arffmine.results.listing import KINDS
from arffmine.results.result import SAVED_MARK
from arffmine.results.saved.columns import (
    CURE,
    SIDE_NAMES,
    Fault,
    Saved,
    SavedSide,
    check_version,
    column_name,
    derived_columns,
)


@collector_paused()
def read_json(text: bytes, source: str, table: Any = None) -> Saved:
    """`table` is an Arrow table of the patterns, if they are kept apart from the text."""
    document = _parsed(text, source)
    if not isinstance(document, dict) or document.get("format") != SAVED_MARK:
        problem = "This JSON is not a result that arffmine saved. Save one with -o FILE.json."
        raise DataError(problem, source=source)
    check_version(document.get("version"), source)

    def field(name: str, fits: Callable[[Any], bool]) -> Any:
        if name not in document or not fits(document[name]):
            raise DataError(f"The field {name!r} is missing or damaged. {CURE}", source=source)
        return document[name]

    def fault(row: int, problem: str) -> DataError:
        return DataError(f"Pattern {row + 1}: {problem} {CURE}", source=source)

    document.setdefault("details", {})
    origin = _origin(field)
    kind = field("kind", lambda kind: kind in KINDS.values())
    of_sequences = kind.startswith("sequence")
    names = field("columns", lambda names: _is_list_of(names, str) and all(map(_is_column, names)))
    rows = field(list_name(kind), lambda rows: _is_list_of(rows, dict)) if table is None else []

    if table is not None:  # another program may have dropped or added some
        names = [
            n for n in table.schema.names if _is_column(n) and table.schema.names.count(n) == 1
        ]

    def column(name: str, convert: Callable[[list[Any]], Any]) -> Any:
        cells = [row.get(name, {}) for row in rows] if table is None else table[name].to_pylist()
        return _converted(cells, name, convert, fault)

    derived = derived_columns(names, bool(origin.total))
    sides, figures = {}, dict[str, Array | None]()
    for name in names:
        if name in SIDE_NAMES:
            sides[name] = column(name, _sequences if of_sequences else _itemsets)
        else:
            figures[name] = None if name in derived else column(name, _typed)
    return Saved(origin, of_sequences, sides, figures, fault)


def _parsed(text: bytes, source: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as failure:
        problem = f"The JSON is damaged ({getattr(failure, 'msg', 'too large or deep')}). {CURE}"
        raise DataError(problem, source=source, line=getattr(failure, "lineno", None)) from None


def _origin(field: Callable[[str, Callable[[Any], bool]], Any]) -> Origin:
    counts = field("item_counts", lambda c: type(c) is dict and all(map(_is_count, c.values())))
    return Origin(
        field("command", lambda words: _is_list_of(words, str)),
        field("source", lambda name: type(name) is str),
        field("total", lambda total: total is None or _is_count(total)) or 0,
        field("facts", lambda f: type(f) is dict and all(map(_is_fact, f.keys(), f.values()))),
        list(counts),
        np.array(list(counts.values()), np.int64) if counts else None,
        field("details", lambda details: type(details) is dict),
    )


def _is_list_of(values: Any, kind: type) -> bool:
    return type(values) is list and set(map(type, values)) <= {kind}


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value <= MAX_TOTAL_WEIGHT


def _is_name(name: str) -> bool:
    return bool(name) and name == column_name(name)


def _is_column(name: str) -> bool:
    return _is_name(name) and not is_constant(name)


def _is_fact(name: str, value: Any) -> bool:
    is_number = type(value) in (int, float) and abs(value) <= sys.float_info.max
    return _is_name(name) and (is_number or isinstance(value, str))


def _converted(
    cells: list[Any], name: str, convert: Callable[[list[Any]], Any], fault: Fault
) -> Any:
    """The converted column. A fault is found by halving, so a sound file is checked in bulk."""

    def attempt(length: int) -> Any:
        try:
            return convert(cells[:length])
        except (TypeError, ValueError, OverflowError):
            return None

    if (column := attempt(len(cells))) is None:
        row = bisect_left(range(1, len(cells) + 1), True, key=lambda size: attempt(size) is None)
        raise fault(row, f"{name!r} is missing or damaged.")
    return column


def _itemsets(sets: list[Any]) -> SavedSide:
    if not _is_list_of(sets, list):
        raise TypeError
    code_of: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    which = np.fromiter(map(code_of.__getitem__, map(tuple, sets)), np.intp)
    if not _is_list_of(list(chain.from_iterable(code_of)), str):
        raise TypeError
    return SavedSide(list(zip(code_of)), which)


def _sequences(sequences: list[Any]) -> SavedSide:
    elements = list(chain.from_iterable(sequences))
    if not (_is_list_of(sequences, list) and all(sequences) and all(elements)):
        raise TypeError
    _itemsets(elements)
    return SavedSide(sequences, np.arange(len(sequences)))


def _typed(values: list[Any]) -> Array:
    """Whole numbers, truth, numbers with their three words, or text."""
    kinds = set(map(type, values))
    if kinds <= {int} or kinds == {bool}:
        return np.array(values, bool if bool in kinds else np.int64)
    if kinds == {str} and not set(values) <= {"Infinity", "-Infinity"}:
        return np.array(values, object)
    if not kinds <= {int, float, str, NoneType}:
        raise TypeError
    return np.array(values, object).astype(np.float64)
