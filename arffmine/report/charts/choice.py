"""Which charts suit which result."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from arffmine.analysis.classifier.evaluation import Evaluation
from arffmine.analysis.classifier.model import Classifier
from arffmine.miners.record import Cycle
from arffmine.model.rules import Rules
from arffmine.model.sequences import SequenceRules
from arffmine.report.charts.bars import (
    BARS,
    Bar,
    bar_chart,
    percent,
    shortened,
    size_chart,
    tally_chart,
)
from arffmine.report.charts.canvas import ACCENT, INK, Chart
from arffmine.report.charts.graph import graph_chart
from arffmine.report.charts.scatter import scatter_chart
from arffmine.report.listing import Listing, Side
from arffmine.report.notation import Speller

MOST_CLASSES = 20  # in the picture of a confusion matrix


def pattern_charts(listing: Listing) -> list[Chart]:
    found = listing.found
    if not len(found):
        return _item_charts(listing)
    if isinstance(found, Side):
        charts = [_commonest(listing, found), size_chart(listing.noun, found.lengths)]
    else:
        charts = [scatter_chart(found)] if listing.has_counts else []
        charts.append(graph_chart(found) if isinstance(found, Rules) else _surest(found))
    return charts + _item_charts(listing)


def _item_charts(listing: Listing) -> list[Chart]:
    """None for a result that was read from CSV, which lacks the items' counts."""
    labels, counts, total = listing.origin.labels, listing.origin.item_counts, listing.found.total
    if counts is None or not counts.any() or not total:
        return []
    bars = [
        Bar(labels[item], counts[item], percent(counts[item] / total), f"item-{item}")
        for item in (-counts).argsort(kind="stable")[:BARS].tolist()
        if counts[item]
    ]
    return [bar_chart("The commonest items", f"The share of {listing.unit} with each.", bars)]


def _texts(side: Side) -> list[str]:
    which, texts, _ = Speller(side).cells(side)
    return [texts[position] for position in which]


def _commonest(listing: Listing, found: Side) -> Chart:
    """Single items have a chart of their own."""
    rows = (found.lengths >= min(found.lengths.max(), 2)).nonzero()[0]
    rows = rows[(-found.count[rows]).argsort(kind="stable")[:BARS]]
    best = found.take(rows)
    bars = [
        Bar(
            text,
            count,
            percent(count / found.total) if found.total else f"{count:,}",
            f"rule-{row}",
        )
        for text, count, row in zip(_texts(best), best.count.tolist(), rows, strict=True)
    ]
    which = "of two items or more" if best.lengths.min() > 1 else "that were found"
    return bar_chart(f"The commonest {listing.noun}", f"Among those {which}.", bars)


def _surest(rules: SequenceRules) -> Chart:
    first = rules.take(slice(BARS))
    sides = zip(_texts(first.premise), _texts(first.consequence), strict=True)
    bars = [
        Bar(" => ".join(texts), confidence, percent(confidence), f"rule-{row}")
        for row, (texts, confidence) in enumerate(
            zip(sides, first.measure("confidence"), strict=True)
        )
    ]
    return bar_chart("The strongest rules", "The confidence of each.", bars)


def cycle_chart(cycles: Sequence[Cycle]) -> Chart:
    def draw(axes: Axes) -> None:
        support, _, itemsets, rules = zip(*cycles, strict=True)
        every = len(cycles) // 40 + 1
        axes.plot(support, itemsets, "o-", color=ACCENT, label="itemsets", ms=4, markevery=every)
        axes.plot(support, rules, "s--", color="#b35c00", label="rules", ms=3.5, markevery=every)
        axes.set(xlabel="minimum support", yscale="symlog")
        axes.set_ylim(-0.1, 1.5 * max(*itemsets, *rules, 1))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.invert_xaxis()
        axes.legend(frameon=False, loc="upper left")
        axes.grid()

    return Chart("The search", "What each cycle found as the support came down.", draw)


def commonest_classes(evaluation: Evaluation, most: int) -> list[int]:
    """In their declared order."""
    return sorted((-evaluation.confusion.sum(axis=1)).argsort(kind="stable")[:most].tolist())


def confusion_chart(evaluation: Evaluation) -> Chart:
    def draw(axes: Axes) -> None:
        shown = commonest_classes(evaluation, MOST_CLASSES)
        counts = evaluation.confusion[np.ix_(shown, shown)]
        shares = counts / np.maximum(evaluation.confusion[shown].sum(axis=1, keepdims=True), 1)
        axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
        size = min(9, 100 / len(shown))
        for row, column in np.argwhere((counts > 0) | (len(shown) < 6)):
            colour = "white" if shares[row, column] > 0.55 else INK
            place = {"ha": "center", "va": "center", "color": colour, "size": size}
            axes.text(column + 0.5, row + 0.5, f"{counts[row, column]:,}", place)
        names = [shortened(evaluation.classes[index], 16) for index in shown]
        middles = np.arange(len(shown)) + 0.5
        axes.set_xticks(middles, names, rotation=90 * (len(shown) > 3), size=size)
        axes.set_yticks(middles, names, size=size)
        axes.set(xlabel="predicted", ylabel="actual", ylim=(len(shown), 0))

    return Chart("Confusion matrix", "Shaded by the share of each actual class.", draw)


def classifier_charts(listing: Listing, model: Classifier) -> list[Chart]:
    concluded = Counter(model.classes[index] for index in model.conclusions[:-1])
    by_class = tally_chart("Rules by class", "How many rules predict each class.", concluded)
    return [*pattern_charts(listing), by_class] if concluded else []
