"""Charts of a few named amounts."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from arffmine.model.ragged import Array
from arffmine.report.charts.canvas import ACCENT, MUTED, RULE, Chart
from arffmine.report.notation import display_width, harmless

BARS = 10
LONGEST_NAME = 44  # columns


def shortened(name: str, columns: int) -> str:
    text = harmless(name[: columns + 1])
    if display_width(text) <= columns:
        return text
    while display_width(text) >= columns:
        text = text[:-1]
    return text + "…"


def percent(share: float) -> str:
    """Three significant digits: `25.6%`, `0.0412%`."""
    return np.format_float_positional(100 * share, 3, fractional=False, trim="-") + "%"


def bar_chart(
    title: str,
    caption: str,
    bars: Sequence[tuple[str, float, str, str | None]],
) -> Chart:
    """Each bar has a name, a length, that length in words, and its `gid`."""
    return Chart(title, caption, partial(_draw_bars, bars[:BARS]))


def _draw_bars(bars: Sequence[tuple[str, float, str, str | None]], axes: Axes) -> None:
    """A name stands above its bar, where it has the whole width."""
    longest = max(length for _, length, _, _ in bars) or 1
    for row, (name, length, words, part) in enumerate(bars):
        axes.barh(row + 0.72, 1, 0.24, color=RULE, alpha=0.45, linewidth=0, gid=part)
        axes.barh(row + 0.72, length / longest, 0.24, color=ACCENT, gid=part)
        axes.text(0, row + 0.46, shortened(name, LONGEST_NAME), gid=part, in_layout=False)
        axes.text(1, row + 0.46, words, ha="right", color=MUTED, gid=part)
    axes.set(xlim=(0, 1), ylim=(BARS, 0))
    axes.set_axis_off()


def size_chart(kind: str, lengths: Array) -> Chart:
    def draw(axes: Axes) -> None:
        sizes, counts = np.unique(lengths, return_counts=True)
        columns = axes.bar(sizes, counts, 0.7, color=ACCENT)
        if len(sizes) <= 8:
            axes.bar_label(columns, [f"{count:,}" for count in counts], padding=2, color=MUTED)
        middle, reach = (sizes[0] + sizes[-1]) / 2, max(sizes[-1] - sizes[0], 2) / 2 + 0.6
        axes.set(xlabel="items", ylabel=kind, xlim=(max(middle - reach, 0.4), middle + reach))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(axis="y")

    return Chart(f"{kind.capitalize()} by size", "How many there are of each size.", draw)
