"""A saved CSV result, as arffmine wrote it or as a spreadsheet saved it again."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from arffmine.errors import DataError
from arffmine.io.grids.delimited import Delimited, Dialect
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.spreadsheet import unescape_formula
from arffmine.io.text.texts import whole_columns
from arffmine.model.arrays import Array
from arffmine.model.items import MAX_TOTAL_WEIGHT
from arffmine.model.origin import Origin
from arffmine.results.csv_rows import DETAILS_COLUMN, VERSION_COLUMN, is_constant
from arffmine.results.garbage import collector_paused
from arffmine.results.notation import read_itemset, read_sequence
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


def read_csv(blocks: Iterable[bytes], source: str, separator: str) -> Saved:
    text = Delimited(blocks, source)
    text.dialect = Dialect(separator)
    names = [column_name(title) for title in next(iter(text.head_rows()[0]), [])]
    derived = derived_columns(names, "total" in names)
    wanted = {name: at for at, name in enumerate(names) if name and name not in derived}
    if VERSION_COLUMN not in wanted or len(set(names) - {""}) < len(names) - names.count(""):
        raise DataError(f"The header must name each column once. {CURE}", source=source, line=1)
    parts = list(text.columns(2, len(names), list(wanted.values())))
    cells = dict(zip(wanted, whole_columns((p.columns for p in parts), len(wanted)), strict=True))

    def fault(row: int, problem: str) -> DataError:
        line = int(np.concatenate([part.lines for part in parts])[row])
        return DataError(f"{problem} {CURE}", source=source, line=line)

    for version in cells.pop(VERSION_COLUMN).texts:
        check_version(version, source)
    origin = _origin(cells, source, fault)
    patterns = {name: cells.pop(name) for name in SIDE_NAMES if name in cells}
    first = next((text for column in patterns.values() for text in column.texts), "")
    of_sequences = "sequence" in patterns or ("premise" in patterns and first.startswith("<"))
    sides = {name: _side(column, of_sequences, fault) for name, column in patterns.items()}
    figures = {
        n: _typed(cells[n]) if n in cells else None for n in names if n in {*cells, *derived}
    }
    return Saved(origin, of_sequences, sides, figures, fault)


def _origin(cells: dict[str, DictionaryColumn], source: str, fault: Fault) -> Origin:
    """Takes out the columns that are the same in every row."""
    details = _details(cells.pop(DETAILS_COLUMN), fault) if DETAILS_COLUMN in cells else {}
    facts: dict[str, float] = {}
    for name in list(filter(is_constant, cells)):
        values = _typed(cells.pop(name))
        if len(values) and (values.dtype.kind not in "if" or not np.isfinite(values[0])):
            raise DataError(f"{name} needs a number in every row. {CURE}", source=source)
        if (differs := values != values[:1]).any():
            raise fault(int(differs.argmax()), f"{name} changes: these are rows of two results.")
        if len(values):
            facts[name] = values[0].item()
    total = facts.pop("total", 0)
    if not 0 <= total <= MAX_TOTAL_WEIGHT or total % 1:
        raise fault(0, "total must be a whole number of baskets.")
    return Origin((), source, int(total), facts, details=details)


def _details(column: DictionaryColumn, fault: Fault) -> dict[str, Any]:
    """A row may lack some of them, but none may differ."""
    details: dict[str, Any] = {}
    for code, text in enumerate(column.texts):
        own = None
        with suppress(ValueError, RecursionError):
            own = json.loads(text)
        if not isinstance(own, dict) or any(details.setdefault(n, own[n]) != own[n] for n in own):
            problem = f"{DETAILS_COLUMN} is damaged, or these are rows of two results."
            raise fault(int((column.codes == code).argmax()), problem)
    return details


@collector_paused()
def _side(column: DictionaryColumn, of_sequences: bool, fault: Fault) -> SavedSide:
    patterns = []
    try:
        for text in column.texts:
            patterns.append(read_sequence(text) if of_sequences else (read_itemset(text),))
    except ValueError:
        row = int((column.codes == len(patterns)).argmax())
        example = "<{bread}{eggs,milk}>" if of_sequences else "{bread, milk}"
        raise fault(row, f"{text[:60]!r} is not a pattern such as {example}.") from None
    return SavedSide(patterns, column.codes)


def _typed(column: DictionaryColumn) -> Array:
    """Whole numbers, numbers, truth or text: the first that fits every cell."""
    texts = list(column.texts)
    if any(texts) or not texts:
        with suppress(ValueError, OverflowError):
            return np.fromiter(map(int, texts), np.int64)[column.codes]
        with suppress(ValueError):
            return np.array([float(t.replace(",", ".") or "nan") for t in texts])[column.codes]
        if set(map(str.lower, texts)) <= {"true", "false"}:
            return np.array([text.lower() == "true" for text in texts])[column.codes]
    return np.array(list(map(unescape_formula, texts)), object)[column.codes]
