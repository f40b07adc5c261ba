"""The page of a list of patterns, which other pages extend."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from arffmine.results.charts.canvas import inline_svg
from arffmine.results.charts.choice import pattern_charts
from arffmine.results.html.explorer import MOST_PATTERNS, explorer_data
from arffmine.results.html.views import render
from arffmine.results.listing import Listing
from arffmine.results.table import table_of

PLAIN_ROWS = 50  # for a mail program's preview, which runs no script


def patterns_page(listing: Listing, template: str = "patterns.html", **more: Any) -> Iterator[str]:
    """`more` has the further values of a `template` that includes the explorer."""
    shown = listing.head(MOST_PATTERNS)
    values = {
        "listing": listing,
        "origin": listing.origin,
        "steps": None,
        "unit": listing.unit,
        "svg": lambda chart: Markup(inline_svg(chart)),  # matplotlib has escaped its text
        "charts": pattern_charts(shown),
        "data": explorer_data(shown) if len(shown.found) else None,
        "plain_table": table_of(listing.head(PLAIN_ROWS)),
    }
    return render(template, **values | more)
