"""How good predictions are, by the measures that Weka prints."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, run_starts

ON_TRAINING_DATA, ON_TEST_DATA = "Error on training data", "Error on test data"  # Weka's titles
IN_FOLDS = "Stratified cross-validation"
MEASURED_ON = {
    ON_TRAINING_DATA: "on training data",
    ON_TEST_DATA: "on test data",
    IN_FOLDS: "in cross-validation",
}


class Evaluation(NamedTuple):
    title: str
    classes: Sequence[str]
    confusion: Array  # [actual class, predicted class]
    summary: dict[str, float]  # under Weka's captions
    by_class: dict[str, Array]  # NaN where a measure is undefined
    baseline: float  # the accuracy of always naming the commonest class of the training rows

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())

    @property
    def measured_on(self) -> str:
        return MEASURED_ON[self.title]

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


def prior_shares(class_counts: Array) -> Array:
    """The guess that the relative errors are measured against."""
    shares: Array = (class_counts + 1) / (class_counts + 1).sum()
    return shares


def evaluate(
    title: str,
    classes: Sequence[str],
    actual: Array,
    weights: Array,
    probabilities: Array,
    priors: Array,
) -> Evaluation | None:
    """`actual` is negative where unknown. `priors` lies beside `probabilities`."""
    known = actual >= 0
    if not weights[known].any():
        return None
    ignored = float(weights[~known].sum())
    actual, weights, probabilities = actual[known], weights[known], probabilities[known]
    cells = actual.astype(np.intp) * len(classes) + probabilities.argmax(axis=1)
    confusion = np.bincount(cells, weights, len(classes) ** 2).reshape(len(classes), -1)
    truth = actual[:, None] == np.arange(len(classes))
    with np.errstate(divide="ignore", invalid="ignore"):
        summary = _summary(confusion, weights, probabilities - truth, priors[known] - truth)
        areas = [
            _areas(*columns, weights) for columns in zip(probabilities.T, truth.T, strict=True)
        ]
        roc, prc = np.array(areas).T
        by_class = _rates(confusion) | {"ROC Area": roc, "PRC Area": prc}
    if ignored:
        summary["Ignored Class Unknown Instances"] = ignored
    baseline = float(weights[priors.argmax(axis=1)[known] == actual].sum() / weights.sum())
    return Evaluation(title, classes, confusion.astype(np.int64), summary, by_class, baseline)


def _summary(confusion: Array, weights: Array, errors: Array, of_priors: Array) -> dict[str, float]:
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
        "Relative absolute error": 100 * absolute / mean(abs(of_priors)),
        "Root relative squared error": 100 * squared / np.sqrt(mean(of_priors**2)),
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
