"""Charts of a few named amounts."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from arffmine.model.arrays import Array
from arffmine.results.charts.canvas import ACCENT, MUTED, Chart
from arffmine.results.charts.labels import distinct_labels
from arffmine.results.listing import Listing
from arffmine.results.notation import Speller
from arffmine.results.rows import each_cell
from arffmine.results.table import half_up

BARS = 10
LONGEST_NAME = 44  # columns


class Bar(NamedTuple):
    name: str
    length: float
    words: str  # the length, for people
    part: str | None = None  # what the page calls it


def pattern_texts(listing: Listing) -> list[str]:
    """`{tea, jam}`, or for rules `{tea} => {jam}`."""
    sides = (each_cell(Speller(side).cells(side)) for side in listing.sides.values())
    return list(map(" => ".join, zip(*sides, strict=True)))


def percent(share: float) -> str:
    """Three significant digits: `25.6%`, `0.0412%`."""
    return np.format_float_positional(half_up(100 * share), 3, fractional=False, trim="-") + "%"


def bar_chart(title: str, caption: str, bars: Sequence[Bar]) -> Chart:
    def draw(axes: Axes) -> None:
        longest = max((bar.length for bar in bars), default=0) or 1
        names = distinct_labels([bar.name for bar in bars[:BARS]], LONGEST_NAME)
        for row, (_, length, words, part) in enumerate(bars[:BARS]):
            # A name stands above its bar, where it has the whole width.
            axes.text(0, row + 0.46, names[row], gid=part, in_layout=False)
            axes.text(1, row + 0.46, words, ha="right", color=MUTED, gid=part)
            axes.barh(row + 0.72, length / longest, 0.24, color=ACCENT, gid=part)
        axes.set(xlim=(0, 1), ylim=(BARS, 0))
        axes.set_axis_off()

    return Chart(title, caption, draw)


def tally_chart(title: str, caption: str, tally: Counter[str]) -> Chart:
    return bar_chart(
        title, caption, [Bar(name, n, f"{n:,}") for name, n in tally.most_common(BARS)]
    )


def size_chart(noun: str, lengths: Array) -> Chart:
    def draw(axes: Axes) -> None:
        sizes, counts = np.unique(lengths, return_counts=True)
        columns = axes.bar(sizes, counts, 0.7, color=ACCENT)
        if len(sizes) <= 8:
            axes.bar_label(columns, [f"{count:,}" for count in counts], padding=2, color=MUTED)
        middle, reach = (sizes[0] + sizes[-1]) / 2, max(sizes[-1] - sizes[0], 2) / 2 + 0.6
        axes.set(xlabel="items", ylabel=noun, xlim=(max(middle - reach, 0.4), middle + reach))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        axes.margins(y=0.1)
        axes.grid(axis="y")

    return Chart(f"{noun.capitalize()} by size", "How many there are of each size.", draw)
