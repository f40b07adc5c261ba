"""Rules by support and confidence, coloured by lift."""

from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from arffmine.model.arrays import Array
from arffmine.model.rules import Rules
from arffmine.model.sequences import SequenceRules
from arffmine.results.charts.canvas import Chart

GRID = 64  # marks across and down: rules that would hide each other share one
WIDE_RANGE = 20  # supports that differ by more than this get a logarithmic axis
# Viridis runs from light to dark, so it also reads in grey and with any colour blindness.
LIFT_COLOURS = ListedColormap(colormaps["viridis"](np.linspace(0.92, 0.05, 12)))


class Marks(NamedTuple):
    """Ordered by lift, so that the highest is drawn on top."""

    support: Array
    confidence: Array
    lift: Array
    rule: Array  # the one that each mark shows
    of_rule: Array  # the mark that stands for each rule

    @classmethod
    def of(cls, rules: Rules | SequenceRules) -> "Marks":
        support, confidence, lift = (
            np.nan_to_num(rules.measure(name), posinf=0)
            for name in ("support", "confidence", "lift")
        )
        cell = _binned(np.log(support) if _is_wide(support) else support) * GRID
        cell += _binned(confidence)
        highest = np.full(GRID * GRID, -1.0)
        np.maximum.at(highest, cell, lift)
        leaders = (lift == highest[cell]).nonzero()[0]
        shown = leaders[np.unique(cell[leaders], return_index=True)[1]]
        shown = shown[lift[shown].argsort(kind="stable")]
        mark_in = np.zeros(GRID * GRID, np.int16)
        mark_in[cell[shown]] = np.arange(len(shown))
        return cls(support[shown], confidence[shown], lift[shown], shown, mark_in[cell])


def _is_wide(support: Array) -> bool:
    return bool(0 < WIDE_RANGE * support.min() < support.max())


def _binned(values: Array) -> Array:
    scaled: Array = (values - values.min()) / (np.ptp(values) or 1) * (GRID - 1)
    return scaled.round().astype(np.intp)


def scatter_chart(rules: Rules | SequenceRules) -> Chart:
    marks = Marks.of(rules)
    shared = " Where rules overlap, the highest lift is shown." * (len(marks.lift) < len(rules))
    return Chart("Support and confidence", f"Darker is higher lift.{shared}", partial(_draw, marks))


def _draw(marks: Marks, axes: Axes) -> None:
    top = np.quantile(marks.lift, 0.99, method="higher")  # a few rare rules would take the scale
    points = axes.scatter(
        marks.support,
        marks.confidence,
        np.clip(420 / len(marks.lift) ** 0.5, 12, 56),
        marks.lift,
        cmap=LIFT_COLOURS,
        vmax=top,
        edgecolors="white",
        linewidths=0.4,
        clip_on=False,
        in_layout=False,
        gid="marks",
    )
    if _is_wide(marks.support):
        axes.set_xscale("log")
        is_narrow = marks.support.max() < 1000 * marks.support.min()
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3) if is_narrow else (1,)))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter("{x:g}")
    else:
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.set(xlabel="support", ylabel="confidence", ylim=(None, min(axes.get_ylim()[1], 1.004)))
    axes.locator_params("y", nbins=6, steps=[1, 2, 5, 10])
    axes.grid()
    beyond = "max" if marks.lift[-1] > top else "neither"
    scale = axes.figure.colorbar(points, ax=axes, aspect=36, pad=0.04, extend=beyond)
    scale.ax.set_title("lift", fontsize="medium", color=axes.xaxis.label.get_color())
    scale.ax.spines[:].set_visible(False)
