"""A classifier's charts, and the page that shows them."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes

from arffmine.classifier.evaluation import Evaluation
from arffmine.classifier.model import Classifier
from arffmine.classifier.report import HEADINGS
from arffmine.mining.steps.record import Steps
from arffmine.results.charts.bars import tally_chart
from arffmine.results.charts.canvas import INK, Chart
from arffmine.results.charts.choice import pattern_charts
from arffmine.results.charts.labels import distinct_labels
from arffmine.results.html.pages import patterns_page
from arffmine.results.listing import Listing
from arffmine.results.result import Chunks

MOST_CLASSES = 20  # in the picture of a confusion matrix
MOST_CLASSES_LISTED = 60


def classifier_page(
    listing: Listing, model: Classifier, evaluation: Evaluation | None, steps: Steps | None
) -> Chunks:
    return patterns_page(
        listing,
        "classifier/page.html",
        charts=classifier_charts(listing, model),
        unit="training rows",
        steps=steps,
        model=model,
        method=HEADINGS[model.decision],
        evaluation=evaluation,
        classes=commonest_classes(evaluation, MOST_CLASSES_LISTED) if evaluation else [],
    )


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
        names = distinct_labels([evaluation.classes[index] for index in shown], 16)
        middles = np.arange(len(shown)) + 0.5
        axes.set_xticks(middles, names, rotation=90 * (len(shown) > 3), size=size)
        axes.set_yticks(middles, names, size=size)
        axes.set(xlabel="predicted", ylabel="actual", ylim=(len(shown), 0))

    return Chart("Confusion matrix", "Shaded by the share of each actual class.", draw)


def classifier_charts(listing: Listing, model: Classifier) -> list[Chart]:
    concluded = Counter(model.classes[index] for index in model.conclusions[:-1])
    by_class = tally_chart("Rules by class", "How many rules predict each class.", concluded)
    return [*pattern_charts(listing), by_class] if concluded else []
