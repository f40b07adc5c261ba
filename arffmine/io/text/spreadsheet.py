"""Text that a spreadsheet must not run as a formula."""

import re

# Leading apostrophes count too, so that `unescape_formula` is an exact inverse.
_FORMULA = re.compile(r"'*(?![+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\Z)(\s*[=+\-@]|[\t\r])")


def escape_formula(text: str) -> str:
    """The text, behind an apostrophe if it starts like a formula. Numbers such as -5 are left."""
    return "'" + text if _FORMULA.match(text) else text


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
