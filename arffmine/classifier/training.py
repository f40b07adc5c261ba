"""CBA (Liu, Hsu and Ma, 1998): keep the rules that cover the training rows."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from arffmine.classifier.candidates import (
    MAX_CANDIDATES,
    ClassRules,
    affordable_length,
    itemized,
    ranked_rules,
)
from arffmine.classifier.conditions import (
    Condition,
    condition_bits,
    first_matches,
    matches,
    packed,
)
from arffmine.classifier.model import Classifier, Method
from arffmine.engine.budget import Budget
from arffmine.errors import DataError
from arffmine.filters.base import row_weights
from arffmine.mining.thresholds import SupportOptions, count_for, fraction
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.options import option

DEFAULT_SUPPORT = 0.01
COVERAGE = {"cba": 1, "vote": 4}  # how many rules match a training row before it is set aside


class TrainOptions(SupportOptions):
    """Training (the support is 1% unless given)"""

    method: Method = option(
        None, "cba", "Whether the first matching rule decides, or all of them vote."
    )
    per_class: bool = option(
        None, False, "Take --min-support as a share of each class, so that a rare class gets rules."
    )
    min_confidence: float = option(None, 0.5, "The least confidence of a rule.", parse=fraction)
    max_length: int | None = option(
        None,
        None,
        f"Most conditions in a rule. Default: what gives at most {MAX_CANDIDATES:,} candidates.",
        at_least=1,
    )


class Trained(NamedTuple):
    model: Classifier
    candidates: int
    max_length: int


def train(data: Dataset, class_index: int, options: TrainOptions, budget: Budget) -> Trained:
    """The class attribute must be nominal. Rows whose class is missing are left out."""
    data = data.take((data.column(class_index) >= 0) & (row_weights(data) != 0))
    target = data.attributes[class_index]
    if not len(data):
        raise DataError(f"No row has a value of {target.name!r} to learn from.", source=data.source)
    counter, conditions = itemized(data, class_index)
    class_counts = counter.item_counts[len(conditions) :]
    min_counts = {
        len(conditions) + label: options.count(base) or count_for(DEFAULT_SUPPORT, base)
        for label, count in enumerate(class_counts.tolist())
        for base in [count if options.per_class else counter.total]
    }
    length = options.max_length or affordable_length(counter, min_counts, budget)
    found = ranked_rules(counter, min_counts, options.min_confidence, length, budget)
    found = found._replace(conclusions=found.conclusions - len(conditions))
    found, conditions = _with_used_conditions(found, conditions)
    kept, unmatched = _select(found, conditions, data, class_index, options.method)
    kept, conditions = _with_used_conditions(kept, conditions)
    default = _majority(unmatched, class_counts)
    model = Classifier(
        options.method,
        target.name,
        target.labels,
        class_counts,
        conditions,
        kept.premises,
        np.hstack([kept.conclusions, default]),
        np.hstack([kept.covered, unmatched.sum()]),
        np.hstack([kept.correct, unmatched[default]]),
    )
    return Trained(model, len(found.conclusions), length)


def _select(
    found: ClassRules, conditions: list[Condition], data: Dataset, class_index: int, method: Method
) -> tuple[ClassRules, Array]:
    """The rules to keep, and how many rows of each class they leave unmatched."""
    bits = condition_bits(data, conditions)
    classes, labels = data.column(class_index), len(data.attributes[class_index].labels)
    class_bits = np.array([packed(classes == label) for label in range(labels)])
    kept = found.take(_covering(found, bits, class_bits, COVERAGE[method]))
    rules = len(kept.conclusions)
    cells = first_matches(bits, kept.premises, len(data)) * labels + classes
    decided = np.bincount(cells, data.weights, (rules + 1) * labels).reshape(-1, labels)
    left = decided[::-1].cumsum(axis=0)[::-1].astype(np.int64)  # left[i]: by the first i rules
    if method == "cba":  # stop where the rules so far and a default class are right most often
        right = np.hstack([0, decided[np.arange(rules), kept.conclusions].cumsum()])
        rules = int((right + left.max(axis=1)).argmax())
    return kept.take(slice(rules)), left[rules]


def _covering(found: ClassRules, bits: Array, class_bits: Array, coverage: int) -> Array:
    """In turn, each rule that is right about a row that under `coverage` kept rules match."""
    at_most = np.tile(bits[-1], (coverage, 1))  # line i: the rows matched at most i times
    kept: list[int] = []
    for start, met in matches(bits, found.premises):
        right = met & class_bits[found.conclusions[start : start + len(met)]]
        useful = np.arange(len(met))
        while len(useful := useful[(right[useful] & at_most[-1]).any(axis=1)]):
            kept.append(start + useful[0])
            fewer = at_most[:-1].copy()
            at_most &= ~met[useful[0]]
            at_most[1:] |= fewer
            useful = useful[1:]
        if not at_most[-1].any():
            break
    return np.array(kept, np.intp)


def _majority(unmatched: Array, class_counts: Array) -> int:
    """The commonest class of the unmatched rows; on a tie, of all rows; then the first."""
    return int(np.lexsort((-class_counts, -unmatched))[0])


def _with_used_conditions(
    rules: ClassRules, conditions: list[Condition]
) -> tuple[ClassRules, list[Condition]]:
    is_used = np.bincount(rules.premises.values, minlength=len(conditions)) > 0
    premises = CSR(rules.premises.indptr, (is_used.cumsum() - 1)[rules.premises.values])
    return rules._replace(premises=premises), list(compress(conditions, is_used))
