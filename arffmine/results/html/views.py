"""Templates, and the words and figures that they share."""

import math
import re
import shlex
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from arffmine import __version__
from arffmine.results.listing import Listing
from arffmine.results.notation import Speller, escape_controls
from arffmine.results.table import PREVIEW_ROWS, ColumnFormat, conversions
from arffmine.wording import counted


class Table(NamedTuple):
    titles: list[str]
    rows: list[tuple[str, ...]]
    is_text: list[bool]


def render(template: str, **values: Any) -> Iterator[str]:
    """Whatever a template is given is escaped, and its control characters are spelled out.

    A feature's own template is named by its path in the package: `classifier/page.html`.
    """
    return _environment().get_template(template).generate(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(__package__), PackageLoader("arffmine", "")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: escape_controls(value) if type(value) is str else value,
    )
    environment.globals.update(version=__version__, counted=counted, zip=zip)
    environment.filters.update(number=number, caption=caption, command=_command, file=_file_name)
    return environment


def caption(name: str) -> str:
    """`min_confidence` gives `Minimum confidence`."""
    return re.sub("^(min|max)_", r"\1imum ", name).replace("_", " ").capitalize()


def number(value: object, decimals: int | None = None) -> str:
    if not isinstance(value, int | float):
        return str(value)
    if math.isnan(value):
        return "?"
    if decimals is not None:
        return f"{value:,.{decimals}f}"
    return f"{value:,.0f}" if value % 1 == 0 else f"{value:,.4g}"


def _command(words: Sequence[str]) -> str:
    return shlex.join(["arffmine", *words])


def _file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def table_of(listing: Listing) -> Table:
    """Every row, as the terminal's table spells it."""
    kinds, figures = conversions(listing), listing.figures()
    columns = [Speller(side).cells(side) for side in listing.sides.values()]
    columns += [
        ColumnFormat(conversion, 1).cells(figures[name]) for name, conversion in kinds.items()
    ]
    rows = zip(*([texts[code] for code in codes] for codes, texts, _ in columns), strict=True)
    is_text = [True] * len(listing.sides) + [conversion == "s" for conversion in kinds.values()]
    return Table([*listing.sides, *kinds], list(rows), is_text)


def notebook_table(listing: Listing) -> str:
    table = table_of(listing.head(2 * PREVIEW_ROWS))
    return "".join(render("notebook.html", listing=listing, table=table))
