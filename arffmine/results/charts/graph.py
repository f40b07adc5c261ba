"""The first rules as a graph: premise items, then rules, then consequence items."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from arffmine.model.csr import CSR
from arffmine.model.rules import Rules
from arffmine.results.charts.canvas import ACCENT, MUTED, PALE, Chart
from arffmine.results.charts.labels import distinct_labels
from arffmine.results.notation import display_width

MOST_RULES = 10
MOST_ITEMS = 13  # on one side
LEFT, MIDDLE, RIGHT = 0.34, 0.51, 0.66
LINE_COLUMNS = 19


def graph_chart(rules: Rules, title: str) -> Chart:
    """As many of the first rules as leave room for their items' names."""
    first = rules.take(slice(MOST_RULES))
    while len(first) > 1 and max(len(set(side.values)) for side in _sides(first)) > MOST_ITEMS:
        first = first.take(slice(-1))
    caption = "Each circle is a rule, by its number. It leads from its premise to its consequence."
    return Chart(title, caption, partial(_draw, first))


def _sides(rules: Rules) -> tuple[CSR, CSR]:
    return rules.premise.members(), rules.consequence.members()


def _spread(count: int) -> list[float]:
    """Heights at even steps about the middle."""
    return [0.5 + (place - (count - 1) / 2) / max(count, 7) for place in range(count)]


def _item_heights(side: CSR) -> dict[int, float]:
    """An item goes near the mean of its rules, which keeps crossings few."""
    rule = side.row_of_each()
    items = sorted(set(side.values.tolist()), key=lambda item: rule[side.values == item].mean())
    return dict(zip(items, _spread(len(items)), strict=True))


def _draw(rules: Rules, axes: Axes) -> None:
    heights = _spread(len(rules))
    used = sorted({item for side in _sides(rules) for item in side.values.tolist()})
    names = distinct_labels([rules.premise.labels[item] for item in used], 2 * LINE_COLUMNS - 1)
    for side, x in zip(_sides(rules), (LEFT, RIGHT), strict=True):
        height_of = _item_heights(side)
        for item, y in height_of.items():
            _item(axes, names[used.index(item)], x, y, f"item-{item}")
        for row, items in enumerate(side.tolist()):
            for item in items:
                _link(axes, (x, height_of[item]), (MIDDLE, heights[row]), f"rule-{row}")
    for row, y in enumerate(heights):
        axes.plot(MIDDLE, y, "o", markersize=15, color=ACCENT, gid=f"rule-{row}", clip_on=False)
        number = {"ha": "center", "va": "center_baseline", "color": "white", "fontsize": 7.5}
        axes.text(MIDDLE, y, str(row + 1), number, gid=f"rule-{row}")
    axes.set(xlim=(0, 1), ylim=(1, 0))
    axes.set_axis_off()


def _link(axes: Axes, start: tuple[float, float], end: tuple[float, float], part: str) -> None:
    halfway = (start[0] + end[0]) / 2
    corners = np.array([start, (halfway, start[1]), (halfway, end[1]), end])
    curve = Path(corners, [Path.MOVETO, *[Path.CURVE4] * 3])
    axes.add_patch(PathPatch(curve, fill=False, color=PALE, linewidth=1.1, gid=part))


def _item(axes: Axes, name: str, x: float, y: float, part: str) -> None:
    is_premise = x == LEFT
    axes.plot(x, y, "o" if is_premise else ">", markersize=4, color=MUTED, gid=part)
    lines = _two_lines(name)
    for number, line in enumerate(lines):  # one text each, or SVG loses their alignment
        axes.annotate(
            line,
            (x, y),
            (-5 if is_premise else 6, 8.5 * ((len(lines) - 1) / 2 - number)),
            textcoords="offset points",
            ha="right" if is_premise else "left",
            va="center_baseline",
            fontsize=8,
            gid=part,
            in_layout=False,
        )


def _two_lines(name: str) -> list[str]:
    """Parted after a space or a sign, if both lines then about fit."""
    if display_width(name) <= LINE_COLUMNS:
        return [name]

    def badness(cut: int) -> tuple[int, bool, int]:
        widest = max(display_width(name[:cut].rstrip()), display_width(name[cut:]))
        return max(widest, LINE_COLUMNS + 2), name[cut - 1].isalnum(), widest

    cut = min(range(1, len(name)), key=badness)
    return [name[:cut].rstrip(), name[cut:]]
