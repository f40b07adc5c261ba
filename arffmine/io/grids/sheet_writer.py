"""Writing a sheet of an .xlsx workbook."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from arffmine.errors import LimitError
from arffmine.io.grids.cells import protected
from arffmine.io.grids.numbers import EXACT_DIGITS, is_number
from arffmine.io.grids.objects import text_of
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.output import PathName, write_chunks

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767


def write_sheet(blocks: Iterable[DictionaryColumn], path: PathName) -> None:
    rows: list[list[str | float]] = []
    for block in blocks:
        cells = [*map(_sheet_cell, block.texts), "?"]
        rows += [[cells[code] for code in row] for row in block.csr.tolist()]
        longest = max(len(str(cell)) for cell in cells)
        check_sheet_size(len(rows), int(block.csr.lengths.max()), longest, str(path))
    packed = BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        add_sheet(book, rows)
    write_chunks([packed.getvalue()], path)


def check_sheet_size(rows: int, columns: int, longest: int, source: str | None) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or longest > MAX_CHARACTERS:
        raise LimitError(
            f"A sheet holds {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CHARACTERS:,} "
            "characters in a cell, and this has more. Write .csv.",
            source=source,
        )


def add_sheet(book: Any, rows: Iterable[Sequence[str | float | None]]) -> Any:
    """Text stays text, however it looks. None is an empty cell."""
    sheet = book.add_worksheet()
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write(number, column, cell)
            elif cell.startswith("<r>"):  # xlsxwriter would take it for its own markup
                sheet.write_rich_string(number, column, "<", "r", cell[2:])
            else:
                sheet.write_string(number, column, cell)
    return sheet


def _sheet_cell(label: str) -> str | float:
    """A number where it reads back the same. A text cell is never run, so needs no escape."""
    if len(label) <= EXACT_DIGITS and is_number(label) and text_of(float(label)) == label != "-0":
        return float(label)
    cell = protected(label)
    return label if cell == "'" + label and not label.startswith("'") else cell
