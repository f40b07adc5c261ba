"""Results as Excel workbooks, with the columns that CSV has."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, islice

import numpy as np
from xlsxwriter import Workbook

from arffmine.io.grids.sheet_writer import add_sheet, check_sheet_size
from arffmine.model.arrays import Array
from arffmine.results.csv_rows import constant_columns
from arffmine.results.listing import Listing, Side
from arffmine.results.notation import Speller, display_width, escape_controls
from arffmine.results.result import SAVED_MARK
from arffmine.results.rows import each_cell

SheetValue = str | float | None
MEASURED_ROWS = 1000  # these decide the columns' widths
WIDTHS = (8, 60)


def xlsx_bytes(
    header: Sequence[str], rows: Iterable[Sequence[SheetValue]], subject: str = ""
) -> bytes:
    """One sheet, whose header stays in view and has filters. Text is never a formula."""
    rows, packed = iter(rows), BytesIO()
    first = [header, *islice(rows, MEASURED_ROWS)]
    with Workbook(packed, {"constant_memory": True}) as book:
        book.set_properties({"subject": subject})
        sheet = add_sheet(book, chain(first, rows))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, sheet.dim_rowmax, len(header) - 1)
        for at, cells in enumerate(zip(*first, strict=True)):
            widest = max(display_width(cell) for cell in cells if isinstance(cell, str))
            sheet.set_column(at, at, int(np.clip(widest + 3, *WIDTHS)))
    return packed.getvalue()


def xlsx_chunks(listing: Listing) -> list[bytes]:
    header = [*listing.header, *constant_columns(listing)]
    check_sheet_size(len(listing) + 1, len(header), 0, None)
    return [xlsx_bytes(header, _rows(listing), SAVED_MARK)]


def _rows(listing: Listing) -> Iterator[list[SheetValue]]:
    spellers = {name: Speller(side) for name, side in listing.sides.items()}
    ending, later = (constant_columns(listing, first=first).values() for first in (True, False))
    for block in listing.blocks():
        columns = (
            each_cell(spellers[name].cells(column)) if isinstance(column, Side) else _cells(column)
            for name, column in block.columns().items()
        )
        for row in zip(*columns, strict=True):
            yield [*row, *ending]
            ending = later


def _cells(column: Array) -> Sequence[SheetValue]:
    """A sheet has no infinite or undefined number."""
    if column.dtype.kind in "OU":
        return list(map(escape_controls, column.tolist()))
    cells = column.astype(object)
    cells[np.isnan(column)], cells[column == np.inf], cells[column == -np.inf] = None, "inf", "-inf"
    return list(cells)
