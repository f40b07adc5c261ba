"""Patterns as CSV: a header, and one line for each pattern."""

from collections.abc import Iterator

from arffmine.io.text.spreadsheet import escape_formula
from arffmine.results.listing import Listing
from arffmine.results.notation import BRACES, Notation, Speller, escape_controls, quote_name
from arffmine.results.rows import SAVED_VERSION, exact_cells, joined

VERSION_COLUMN = "format_version"
NOT_FINITE = {"nan": "", "inf": "inf", "-inf": "-inf"}
IN_QUOTES = Notation(
    BRACES.itemset._replace(opening='"{', closing='}"'),
    BRACES.sequence._replace(opening='"<{', closing='}>"'),
    lambda name: quote_name(name).replace('"', '""'),
)


def csv_chunks(listing: Listing) -> Iterator[str]:
    sides, figures, constants = listing.sides, listing.head(0).figures(), _constants(listing)
    yield ",".join([*sides, *figures, *constants]) + "\n"
    before = ["", *[","] * (len(sides) + len(figures) - 1)]
    end = ",".join(["", *constants.values()]) + "\n"
    spellers = [Speller(side, IN_QUOTES) for side in sides.values()]
    for block in listing.blocks():
        patterns = map(Speller.cells, spellers, block.sides.values())
        cells = (exact_cells(column, quoted, NOT_FINITE) for column in block.figures().values())
        yield joined([*patterns, *cells], before, end)


def is_constant(name: str) -> bool:
    """Whether a column of this name is about the run, and not about its row."""
    return name in ("total", VERSION_COLUMN) or name.startswith("min_")


def _constants(listing: Listing) -> dict[str, str]:
    """Each row repeats these, so that any choice of rows is a whole result."""
    total = {"total": listing.found.total} if listing.found.total else {}
    thresholds = {
        name: value
        for name, value in listing.origin.facts.items()
        if name.startswith("min_") and not isinstance(value, str)
    }
    constants = total | thresholds | {VERSION_COLUMN: SAVED_VERSION}
    return {name: str(value) for name, value in constants.items()}


def quoted(text: str) -> str:
    return '"' + escape_formula(escape_controls(text)).replace('"', '""') + '"' if text else ""
