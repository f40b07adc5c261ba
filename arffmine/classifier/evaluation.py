"""How good predictions are, by the measures that Weka prints."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, run_starts


class Evaluation(NamedTuple):
    title: str
    classes: Sequence[str]
    confusion: Array  # a line for each actual class, a column for each predicted one
    summary: dict[str, float]  # under Weka's captions
    by_class: dict[str, Array]  # NaN where a measure is undefined

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())

    @property
    def averages(self) -> dict[str, float]:
        """Each measure over the classes that occur, weighted by their rows."""
        rows = self.confusion.sum(axis=1)
        return {
            name: float((column * rows)[rows > 0].sum() / rows.sum())
            for name, column in self.by_class.items()
        }


def stratified_folds(classes: Array, folds: int, seed: int) -> Array:
    """Each row's fold: the rows are shuffled, grouped by class, and dealt out in turn."""
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    fold = np.empty(len(classes), np.intp)
    fold[shuffled[classes[shuffled].argsort(kind="stable")]] = np.arange(len(classes)) % folds
    return fold


def priors(class_counts: Array) -> Array:
    """The guess that the relative errors are measured against."""
    shares: Array = (class_counts + 1) / (class_counts + 1).sum()
    return shares


def evaluate(
    title: str,
    classes: Sequence[str],
    actual: Array,
    weights: Array,
    probabilities: Array,
    baseline: Array,
) -> Evaluation | None:
    """`actual` is negative where unknown. `baseline` has priors beside `probabilities`."""
    known = actual >= 0
    if not weights[known].any():
        return None
    ignored = float(weights[~known].sum())
    actual, weights, probabilities = actual[known], weights[known], probabilities[known]
    cells = actual.astype(np.intp) * len(classes) + probabilities.argmax(axis=1)
    confusion = np.bincount(cells, weights, len(classes) ** 2).reshape(len(classes), -1)
    truth = actual[:, None] == np.arange(len(classes))
    with np.errstate(divide="ignore", invalid="ignore"):
        summary = _summary(confusion, weights, probabilities - truth, baseline[known] - truth)
        areas = [
            _areas(*columns, weights) for columns in zip(probabilities.T, truth.T, strict=True)
        ]
        roc, prc = np.array(areas).T
        by_class = _rates(confusion) | {"ROC Area": roc, "PRC Area": prc}
    if ignored:
        summary["Ignored Class Unknown Instances"] = ignored
    return Evaluation(title, classes, confusion.astype(np.int64), summary, by_class)


def _summary(confusion: Array, weights: Array, errors: Array, baseline: Array) -> dict[str, float]:
    def mean(values: Array) -> np.float64:
        return np.float64((values.mean(axis=1) * weights).sum() / total)

    total, right = confusion.sum(), confusion.trace()
    chance = (confusion.sum(axis=0) * confusion.sum(axis=1)).sum() / total**2
    absolute, squared = mean(abs(errors)), np.sqrt(mean(errors**2))
    summary = {
        "Correctly Classified Instances": right,
        "Incorrectly Classified Instances": total - right,
        "Kappa statistic": (right / total - chance) / (1 - chance) if chance < 1 else 1,
        "Mean absolute error": absolute,
        "Root mean squared error": squared,
        "Relative absolute error": 100 * absolute / mean(abs(baseline)),
        "Root relative squared error": 100 * squared / np.sqrt(mean(baseline**2)),
        "Total Number of Instances": total,
    }
    return {caption: float(value) for caption, value in summary.items()}


def _rates(confusion: Array) -> dict[str, Array]:
    hits, actual, predicted = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    total = confusion.sum()
    recall, precision = hits / actual, hits / predicted
    f_measure = np.where(precision + recall == 0, 0, 2 * precision * recall / (precision + recall))
    spread = np.sqrt(actual * predicted * (total - actual) * (total - predicted))
    return {
        "TP Rate": recall,
        "FP Rate": (predicted - hits) / (total - actual),
        "Precision": precision,
        "Recall": recall,
        "F-Measure": f_measure,
        "MCC": (hits * total - actual * predicted) / spread,
    }


def _areas(scores: Array, is_class: Array, weights: Array) -> tuple[float, float]:
    """Under the ROC curve and under the precision-recall curve, taking tied rows together."""
    order = (-scores).argsort()
    starts = run_starts(scores[order])
    hits, rows = (np.add.reduceat(w[order], starts) for w in (weights * is_class, weights))
    misses = rows - hits
    roc = (misses * (hits.cumsum() - hits / 2)).sum() / (hits.sum() * misses.sum())
    precision = np.nan_to_num(hits.cumsum() / rows.cumsum())
    return roc, (hits * precision).sum() / hits.sum()
