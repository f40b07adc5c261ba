"""Many rows of text from one template, with no Python code run for each row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from arffmine.model.ragged import Array

SAVED_VERSION = 1  # of the CSV and JSON forms


def filled(template: str, columns: Sequence[Sequence[Any]]) -> str:
    """`template % row` for each row, end to end."""
    cells: list[Any] = [None] * (len(columns) * len(columns[0]))
    for position, column in enumerate(columns):
        cells[position :: len(columns)] = column
    return template * len(columns[0]) % tuple(cells)


def exact_cells(
    column: Array, quote: Callable[[str], str], not_finite: Mapping[str, str]
) -> list[Any]:
    """Cells for a file. A number has the fewest digits that read back as itself.

    `not_finite` spells `nan`, `inf` and `-inf`.
    """
    if column.dtype.kind not in "biuf":
        return texts_of(column, quote)
    import orjson

    listed = orjson.dumps(np.ascontiguousarray(column), option=orjson.OPT_SERIALIZE_NUMPY)
    cells = listed.decode()[1:-1].split(",")
    if np.isfinite(column).all():
        return cells
    patched = np.array(cells, object)
    for name, text in not_finite.items():
        patched[np.isnan(column) if name == "nan" else column == float(name)] = text
    return list(patched.tolist())


def texts_of(column: Array, spell: Callable[[Any], str]) -> list[str]:
    values = column.tolist()
    spelling = {value: spell(value) for value in set(values)}
    return list(map(spelling.__getitem__, values))
