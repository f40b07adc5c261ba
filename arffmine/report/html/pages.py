"""The page for each kind of result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from markupsafe import Markup

from arffmine.analysis.classifier.evaluation import Evaluation
from arffmine.analysis.classifier.model import Classifier
from arffmine.io.output import as_text
from arffmine.miners.record import Cycle
from arffmine.report.charts.canvas import inline_svg
from arffmine.report.charts.choice import (
    classifier_charts,
    commonest_classes,
    cycle_chart,
    pattern_charts,
)
from arffmine.report.classifier import HEADINGS
from arffmine.report.html.explorer import MOST_PATTERNS, explorer_data
from arffmine.report.html.views import render, table_of
from arffmine.report.listing import Listing

PLAIN_ROWS = 50  # for a mail program's preview, which runs no script
MOST_TEXT = 1 << 18  # characters of Weka's report
MOST_CYCLES = 500
MOST_CLASSES = 60


def patterns_page(
    listing: Listing, weka_text: Iterable[str | bytes] = (), cycles: Sequence[Cycle] = ()
) -> Iterator[str]:
    lines, is_cut = _first_lines(weka_text)
    return render(
        "patterns.html",
        **_explorer(listing),
        charts=pattern_charts(listing.head(MOST_PATTERNS)),
        unit=listing.unit,
        weka_lines=lines,
        weka_is_cut=is_cut,
        cycles=list(enumerate(cycles, 1))[-MOST_CYCLES:],
        cycle_chart=cycle_chart(cycles) if cycles else None,
    )


def classifier_page(
    listing: Listing, model: Classifier, evaluation: Evaluation | None
) -> Iterator[str]:
    return render(
        "classifier.html",
        **_explorer(listing),
        charts=classifier_charts(listing.head(MOST_PATTERNS), model),
        unit="training rows",
        model=model,
        method=HEADINGS[model.method],
        evaluation=evaluation,
        classes=commonest_classes(evaluation, MOST_CLASSES) if evaluation else [],
    )


def _explorer(listing: Listing) -> dict[str, Any]:
    shown = listing.head(MOST_PATTERNS)
    return {
        "listing": listing,
        "origin": listing.origin,
        "svg": lambda chart: Markup(inline_svg(chart)),  # matplotlib has escaped its text
        "data": explorer_data(shown) if len(shown.found) else None,
        "plain_table": table_of(listing.head(PLAIN_ROWS)),
    }


def _first_lines(chunks: Iterable[str | bytes]) -> tuple[list[str], bool]:
    text = ""
    for chunk in chunks:
        text += as_text([chunk])
        if len(text) > MOST_TEXT:
            return text[:MOST_TEXT].split("\n")[:-1], True
    return text.strip("\n").split("\n") if text else [], False
