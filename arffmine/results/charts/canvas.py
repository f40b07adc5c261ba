"""What a chart is, and the two places where charts are drawn: a figure, and SVG in a page."""

import io
import logging
import math
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from arffmine.results.charts.fonts import OWN_FONT, fit_fonts, note_lacking_letters

INK, MUTED, RULE, ACCENT, PALE = "#1b2430", "#566270", "#dde2e8", "#17628f", "#9cc2da"
WIDTH, HEIGHT = 3.9, 3.7  # inches: at this size, text is still legible across a phone
CHARTS_ACROSS = 3
STYLE = {
    "font.family": OWN_FONT,
    "font.size": 8.5,
    "text.color": INK,
    "text.parse_math": False,  # an item may be named $x$
    "axes.edgecolor": RULE,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "arffmine",  # the same result gives the same bytes
}


class Chart(NamedTuple):
    title: str
    caption: str  # how to read it
    draw: Callable[[Axes], None]


class NotebookFigure(Figure):
    """A notebook shows a plain Figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        return image(self, "png")


@contextmanager
def _styled() -> Iterator[None]:
    """It also hushes matplotlib about letters and weights that a font lacks: one note says more."""
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
            yield
    finally:
        log.setLevel(level)


def figure_of(charts: Sequence[Chart], title: str) -> Figure:
    across = 2 if len(charts) == 4 else min(max(len(charts), 1), CHARTS_ACROSS)
    down = max(math.ceil(len(charts) / across), 1)
    with _styled():
        size = (across * (WIDTH + 0.3), down * (HEIGHT + 0.5) + 0.4)
        figure = NotebookFigure(size, layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.1))
        figure.suptitle(title, fontsize=12, fontweight="bold")
        panels = figure.subfigures(down, across, squeeze=False).flat  # each has its own margins
        for chart, panel in zip(charts, panels, strict=False):
            axes = panel.add_subplot()
            axes.set_title(chart.title, loc="left", fontsize=10, fontweight="bold", pad=10)
            chart.draw(axes)
        fit_fonts(figure)
    return figure


def image(figure: Figure, format: str, **details: Any) -> bytes:
    file = io.BytesIO()
    with _styled():
        if format != "svg":  # whatever shows an SVG brings its own fonts
            note_lacking_letters(figure)
        undated = dict.fromkeys(["Date", "Creator", "Format", "Type"]) if format == "svg" else None
        figure.savefig(file, format=format, dpi=150, metadata=undated, **details)
    return file.getvalue()


def inline_svg(chart: Chart) -> str:
    """An `<svg>` element. What the chart gave a `gid` has it as `data-part`."""
    with _styled():
        figure = Figure((WIDTH, HEIGHT), layout="constrained")
        chart.draw(figure.add_subplot())
    drawing = image(figure, "svg", transparent=True).decode()
    content = re.split(r"<svg [^>]*>", drawing, maxsplit=1)[1].replace("<g id=", "<g data-part=")
    return f'<svg viewBox="0 0 {WIDTH * 72:g} {HEIGHT * 72:g}" aria-hidden="true">{content}'
