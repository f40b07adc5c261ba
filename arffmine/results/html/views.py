"""Templates, and the words and figures that they share."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from arffmine import __version__
from arffmine.results.listing import Listing
from arffmine.results.notation import escape_controls
from arffmine.results.table import half_up, table_of
from arffmine.wording import counted, shell_line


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
        return f"{half_up(value):,.{decimals}f}"
    return f"{value:,.0f}" if value % 1 == 0 or abs(value) >= 1000 else f"{half_up(value):,.4g}"


def _command(words: Sequence[str]) -> str:
    return shell_line(["arffmine", *words])


def _file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def notebook_html(first: Listing, whole: Listing) -> str:
    return "".join(render("notebook.html", whole=whole, shown=len(first), table=table_of(first)))
