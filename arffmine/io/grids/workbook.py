"""Excel workbooks. A sheet is read as the CSV that it would be saved as."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import reduce
from io import BytesIO, StringIO
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from python_calamine import CalamineWorkbook

from arffmine.errors import DataError, LimitError, OptionError
from arffmine.io.grids.cells import protected
from arffmine.io.grids.numbers import EXACT_DIGITS, is_number
from arffmine.io.grids.objects import text_of
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.output import PathName, open_output
from arffmine.io.text.source import read_bytes
from arffmine.wording import some_of, suggestion

MAX_UNPACKED_BYTES = 2 << 30
MAX_EXPANSION, FREE_EXPANSION = 200, 64 << 20
MAX_CELLS = 50_000_000  # the reader holds the whole rectangle, filled or not
SHEET_LIMITS = (1_048_576, 16_384, 32_767)
MAX_TOP_MARGIN = 10_000
BLOCK_CELLS = 1 << 19


def sheet_blocks(source: Any, name: str, asked: str | None) -> Iterator[bytes]:
    packed = read_bytes(source)
    try:
        _check_size(packed, name)
        sheet = _sheet(CalamineWorkbook.from_filelike(BytesIO(packed)), name, asked)
        rows = iter(sheet.to_python(skip_empty_area=True))
    except (KeyboardInterrupt, MemoryError, LimitError, OptionError):
        raise
    except BaseException as failure:  # the reader is Rust, whose panics are no `Exception`
        reason = getattr(failure, "strerror", None) or failure
        problem = f"Cannot read as a workbook: {reason}. Check the name, or save it again as .xlsx."
        raise DataError(problem, source=name) from failure
    text = StringIO()
    text.write("\n" * min((sheet.start or [0])[0], MAX_TOP_MARGIN))  # so that lines are its rows
    while block := list(islice(rows, max(BLOCK_CELLS // max(sheet.width, 1), 100))):
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
            [text_of(cell) for cell in row] for row in block
        )
        yield re.sub("\r\n?", "\n", text.getvalue()).replace("\0", "").encode()
        text = StringIO()


def write_sheet(blocks: Iterable[DictionaryColumn], path: PathName) -> None:
    from xlsxwriter import Workbook

    rows: list[list[str | float]] = []
    for block in blocks:
        cells = [*map(_sheet_cell, block.texts), "?"]
        rows += [[cells[code] for code in row] for row in block.csr.tolist()]
        longest = max(len(str(cell)) for cell in cells)
        if (np.array([len(rows), block.csr.lengths.max(), longest]) > SHEET_LIMITS).any():
            raise LimitError(
                "A sheet holds {:,} rows, {:,} columns and {:,} characters in a cell, and this "
                "has more. Write .csv.".format(*SHEET_LIMITS),
                source=str(path),
            )
    with open_output(path) as file:
        packed = BytesIO()
        with Workbook(packed, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(line, column, cell)
        file.write(packed.getbuffer())


def _sheet_cell(label: str) -> str | float:
    """A number where it reads back the same. A text cell is never run, so needs no escape."""
    if len(label) <= EXACT_DIGITS and is_number(label) and text_of(float(label)) == label != "-0":
        return float(label)
    cell = protected(label)
    return label if cell == "'" + label and not label.startswith("'") else cell


def _sheet(book: Any, name: str, asked: str | None) -> Any:
    def sheet(title: str) -> Any:
        return book.get_sheet_by_name(title, load_merged_cells=False)

    names = list(book.sheet_names)
    if asked is not None:
        if asked not in names:
            problem = f"There is no sheet {asked!r}.{suggestion(asked, names)}"
            raise OptionError(f"{problem} The sheets are {some_of(names)}.", source=name)
        return sheet(asked)
    heights = {title: sheet(title).height for title in names} if names[1:] else {names[0]: 0}
    tables = [title for title, height in heights.items() if height > 2]
    if len(tables) > 1:
        problem = f"Which sheet has the data? Use --sheet with one of {some_of(tables)}."
        raise OptionError(problem, source=name)
    return sheet(max(heights, key=heights.__getitem__))


def _check_size(packed: bytes, name: str) -> None:
    with ZipFile(BytesIO(packed)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limit = min(max(FREE_EXPANSION, MAX_EXPANSION * len(packed)), MAX_UNPACKED_BYTES)
        if unpacked > limit:
            problem = f"The workbook unpacks to over {limit >> 20:,} MB. Save its sheet as CSV."
            raise LimitError(problem, source=name)
        for member in archive.infolist():
            with archive.open(member) as part:  # it fails on a part that is larger than it claims
                if _cells_spanned(part) > MAX_CELLS:
                    raise LimitError(
                        f"A sheet spans over {MAX_CELLS:,} cells. Delete stray cells far from "
                        "the data, or save it as CSV.",
                        source=name,
                    )


def _cells_spanned(part: IO[bytes]) -> int:
    """An upper bound, from cell addresses such as r="AB1234"."""
    columns, rows, tail = 26, 1000, b""
    while chunk := part.read(1 << 22):
        text, tail = tail + chunk, chunk[-40:]
        for letters in set(re.findall(rb"""\sr\s*=\s*["']([A-Za-z]{2,9})\d""", text)):
            number = reduce(lambda n, letter: n * 26 + letter % 32, letters, 0)
            columns = max(columns, number)
        digits = re.findall(rb"""\sr\s*=\s*["'][A-Za-z]*(\d{4,15})""", text)
        rows = max(rows, max(map(int, digits), default=0))
    return columns * rows
