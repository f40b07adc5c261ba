"""Workbooks of Excel and LibreOffice. A sheet is read as the CSV that it would be saved as."""

import csv
import re
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from arffmine.errors import AmbiguityError, ArffmineError, DataError, OptionError, Reading, note
from arffmine.io.grids.objects import text_of
from arffmine.io.grids.xlsx import OddCells, check_size, odd_cells
from arffmine.io.text.source import Source, read_bytes
from arffmine.wording import some_of, suggestion

MAX_TOP_MARGIN = 10_000
BLOCK_CELLS = 1 << 19


def sheet_blocks(source: Source, name: str, asked: str | None) -> Iterator[bytes]:
    rows, top = _sheet_rows(read_bytes(source), name, asked)
    text = StringIO()
    text.write("\n" * min(top, MAX_TOP_MARGIN))  # so that lines are its rows
    step = max(BLOCK_CELLS // max(len(rows[0]), 1), 100) if rows else 1
    for start in range(0, len(rows), step):
        block = (map(text_of, row) for row in rows[start : start + step])
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(block)
        yield re.sub("\r\n?", "\n", text.getvalue()).replace("\0", "").encode()
        text = StringIO()


def _sheet_rows(packed: bytes, name: str, asked: str | None) -> tuple[list[list[Any]], int]:
    """The cells, and how many empty rows are above them."""
    try:
        archive = ZipFile(BytesIO(packed)) if packed.startswith(b"PK") else None
        if archive:
            check_size(archive, len(packed), name)
        sheet = _sheet(CalamineWorkbook.from_filelike(BytesIO(packed)), name, asked)
        odd = odd_cells(archive, sheet.name) if archive else OddCells([], {})
        rows = sheet.to_python(skip_empty_area=True, preserve_errors=True)
    except (KeyboardInterrupt, MemoryError, ArffmineError):
        raise
    except BaseException as failure:  # the reader is Rust, whose panics are no `Exception`
        problem = f"Cannot read as a workbook: {failure}. Unzip it, or save it again as .xlsx."
        raise DataError(problem, source=name) from None
    if odd.uncalculated:
        raise DataError(
            f"The formulas in {some_of(list(dict.fromkeys(odd.uncalculated)), 5)} have no stored "
            "value. Open the workbook in Excel or LibreOffice, and save it.",
            source=name,
        )
    top, left = sheet.start or (0, 0)
    _pad_with_zeros(rows, {(y - top, x - left): n for (y, x), n in odd.digits.items()})
    _blank_errors(rows, top, left, name)
    return rows, top


def _pad_with_zeros(rows: list[list[Any]], digits: dict[tuple[int, int], int]) -> None:
    """A postcode that the sheet shows as 00501 is stored as 501."""
    for (row, column), count in digits.items():
        if 0 <= row < len(rows) and 0 <= column < len(rows[row]):
            text = text_of(rows[row][column])
            if isinstance(rows[row][column], int | float) and text.isdecimal():
                rows[row][column] = text.zfill(count)


def _blank_errors(rows: list[list[Any]], top: int, left: int, name: str) -> None:
    failed = [
        (number, column)
        for number, row in enumerate(rows)
        if CellError in map(type, row)
        for column, cell in enumerate(row)
        if isinstance(cell, CellError)
    ]
    if failed:
        from xlsxwriter.utility import xl_rowcol_to_cell

        cells = some_of([xl_rowcol_to_cell(top + y, left + x) for y, x in failed], 5)
        example = rows[failed[0][0]][failed[0][1]].value
        note(f"{name}: An error such as {example} is read as missing, in {cells}.")
    for number, column in failed:
        rows[number][column] = "?"


def _sheet(book: Any, name: str, asked: str | None) -> Any:
    """The one that is asked for, or else the only visible one that has a table."""
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if asked is not None and asked not in names:
        problem = f"There is no sheet {asked!r}.{suggestion(asked, names)}"
        raise OptionError(f"{problem} The sheets are {some_of(names)}.", source=name)
    visible = {s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible}
    titles = [title for title in names if title in visible] if asked is None else [asked]
    sheets = [book.get_sheet_by_name(title, load_merged_cells=False) for title in titles or names]
    if len(tables := [sheet for sheet in sheets if sheet.height > 2]) > 1:
        readings = [
            Reading(f"{sheet.name!r}, with {sheet.height:,} rows", "", {"sheet": sheet.name})
            for sheet in tables
        ]
        raise AmbiguityError("Which sheet has the data?", readings, source=name)
    return max(sheets, key=lambda sheet: sheet.height)
