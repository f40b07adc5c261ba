"""The page of a list of patterns, which other pages extend."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from arffmine.results.charts.canvas import inline_svg
from arffmine.results.charts.choice import pattern_charts
from arffmine.results.html import held
from arffmine.results.html.explorer import explorer_data
from arffmine.results.html.views import render
from arffmine.results.listing import Listing
from arffmine.results.table import table_of

PLAIN_ROWS = 50  # for a mail program's preview, which runs no script


def patterns_page(listing: Listing, template: str = "patterns.html", **more: Any) -> Iterator[str]:
    """`more` has the further values of a `template` that includes the explorer. It may replace
    the `unit`, and the `charts`, which are drawn from the whole listing."""
    unit = more.get("unit", listing.unit)
    values = {
        "listing": listing,
        "origin": listing.origin,
        "steps": None,
        "unit": unit,
        "svg": lambda chart: Markup(inline_svg(chart)),  # matplotlib has escaped its text
        "charts": pattern_charts(listing),
        "data": explorer_data(listing, unit) if len(listing) else None,
        "held": held,
        "plain_table": table_of(listing.head(PLAIN_ROWS)),
    }
    return render(template, **values | more)
