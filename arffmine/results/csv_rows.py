"""Patterns as CSV: a header, and one line for each pattern."""

from collections.abc import Iterator, Mapping
from functools import partial

from arffmine.io.text.spreadsheet import escape_formula
from arffmine.results.json_rows import compact
from arffmine.results.listing import Listing
from arffmine.results.notation import BRACES, Notation, escape_controls, quote_name
from arffmine.results.rows import SAVED_VERSION, cell_blocks, exact_cells, joined

VERSION_COLUMN = "format_version"
DETAILS_COLUMN = "mined_with"
LONG_DETAILS = ("bins",)
NOT_FINITE = {"nan": "", "inf": "inf", "-inf": "-inf"}
IN_QUOTES = Notation(
    BRACES.itemset._replace(opening='"{', closing='}"'),
    BRACES.sequence._replace(opening='"<{', closing='}>"'),
    lambda name: quote_name(name).replace('"', '""'),
)


def csv_chunks(listing: Listing) -> Iterator[str]:
    names = listing.header
    yield ",".join([*names, *constant_columns(listing)]) + "\n"
    before = ["", *[","] * (len(names) - 1)]
    first_end, end = (row_end(constant_columns(listing, first=first)) for first in (True, False))
    spell = partial(exact_cells, quote=quoted, not_finite=NOT_FINITE)
    for number, columns in enumerate(cell_blocks(listing, IN_QUOTES, spell)):
        text = joined(columns, before, end)
        yield text if number else text.replace(end, first_end, 1)


def row_end(constants: Mapping[str, str | float]) -> str:
    cells = (quoted(value) if isinstance(value, str) else value for value in constants.values())
    return "".join(f",{cell}" for cell in cells) + "\n"


def is_constant(name: str) -> bool:
    """Whether a column of this name is about the run, and not about its row."""
    return name in ("total", DETAILS_COLUMN, VERSION_COLUMN) or name.startswith("min_")


def constant_columns(listing: Listing, *, first: bool = True) -> dict[str, str | float]:
    """Each row repeats these, so that any choice of rows is a whole result.

    Only the `first` row has the details that grow with the data.
    """
    origin, total = listing.origin, listing.found.total
    columns: dict[str, str | float] = {"total": total} if total else {}
    for name, value in origin.facts.items():
        if name.startswith("min_") and not isinstance(value, str):
            columns[name] = value
    if details := origin.details.items():
        kept = {name: value for name, value in details if first or name not in LONG_DETAILS}
        columns[DETAILS_COLUMN] = compact(kept)
    return columns | {VERSION_COLUMN: SAVED_VERSION}


def quoted(text: str) -> str:
    return '"' + escape_formula(escape_controls(text)).replace('"', '""') + '"' if text else ""
