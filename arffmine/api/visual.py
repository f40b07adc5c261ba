"""A result as a page, or as a figure."""

import os
from collections import Counter
from typing import TYPE_CHECKING

from arffmine.api.classify import Classification
from arffmine.api.compare import ComparisonResult
from arffmine.api.gsp import GspResult
from arffmine.api.patterns import Patterns
from arffmine.api.result import Chunks, Result
from arffmine.api.weka import WekaResult
from arffmine.comparison.beside import side_by_side
from arffmine.errors import OptionError
from arffmine.io.output import PathName, write_chunks
from arffmine.report.charts.bars import shortened, tally_chart
from arffmine.report.charts.canvas import Chart, figure_of, image
from arffmine.report.charts.choice import (
    classifier_charts,
    confusion_chart,
    cycle_chart,
    pattern_charts,
)
from arffmine.report.html.pages import classifier_page, patterns_page
from arffmine.report.html.views import render

if TYPE_CHECKING:
    from matplotlib.figure import Figure

IMAGE_FORMATS = ("png", "svg")


def page(result: Patterns | Classification | ComparisonResult) -> Chunks:
    if isinstance(result, Classification):
        return classifier_page(result.rules.listing, result.model, result.evaluation)
    if isinstance(result, ComparisonResult):
        return render("comparison.html", comparisons=result.comparisons, side_by_side=side_by_side)
    if isinstance(result, WekaResult):
        return patterns_page(result.listing, result.text(), result.cycles)
    return patterns_page(result.listing, result.text() if isinstance(result, GspResult) else ())


def plot(result: Result, path: PathName | None) -> "Figure":
    format = os.path.splitext(path or "")[1][1:].lower()
    if path is not None and format not in IMAGE_FORMATS:
        raise OptionError("A plot is PNG or SVG. End its name in .png or .svg.", source=str(path))
    figure = figure_of(*_charts(result))
    if path is not None:
        write_chunks([image(figure, format)], path)
    return figure


def _charts(result: Result) -> tuple[list[Chart], str]:
    """With a title for them."""
    if isinstance(result, Classification):
        listing = result.rules.listing
        title = f"A classifier of {shortened(result.model.target, 40)}"
        confusion = [confusion_chart(result.evaluation)] if result.evaluation else []
        return confusion + classifier_charts(listing, result.model), title
    if isinstance(result, ComparisonResult):
        causes = Counter[str]()
        for finding in result.findings:
            causes[finding.cause.replace("_", " ")] += len(finding.differences) or 1
        return [tally_chart("Differences by cause", "", causes)], f"Verdict: {result.verdict}"
    if isinstance(result, Patterns):
        search = [cycle_chart(result.cycles)] if isinstance(result, WekaResult) else []
        return pattern_charts(result.listing) + search, result.listing.summary()
    raise OptionError("This result has no charts. Leave out --plot.")
