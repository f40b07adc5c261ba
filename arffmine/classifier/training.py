"""CBA (Liu, Hsu and Ma, 1998): rank the rules, keep those that cover the rows, and cut the list."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from arffmine.classifier.candidates import MAX_CANDIDATES, ClassRules, RuleMiner
from arffmine.classifier.conditions import Condition
from arffmine.classifier.covering import TrainingRows, covering
from arffmine.classifier.itemizing import itemized
from arffmine.classifier.matching import condition_bitmaps, first_matches
from arffmine.classifier.model import Classifier
from arffmine.classifier.pruning import evidence_needed
from arffmine.engine.budget import Budget
from arffmine.errors import DataError
from arffmine.filters.base import row_weights
from arffmine.mining.thresholds import SupportOptions, count_for, fraction
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import whole_weights
from arffmine.options import option

DEFAULT_SUPPORT = 0.01
VOTERS = 4  # in a vote, how many rules match a training row before it is set aside


class TrainOptions(SupportOptions):
    """Training (the support is 1% unless given)"""

    method: Literal["pruned", "cba", "vote"] = option(
        None, "pruned", "CBA without the rules that may be chance, plain CBA, or a vote of rules."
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

    @property
    def prunes(self) -> bool:
        return self.method == "pruned"

    def min_counts(self, class_counts: Sequence[int]) -> list[int]:
        """The threshold of each class."""
        bases = class_counts if self.per_class else [sum(class_counts)] * len(class_counts)
        return [self.count(base) or count_for(DEFAULT_SUPPORT, base) for base in bases]


class Training:
    """Learns `model`, and keeps what each stage found, for the steps to show.

    The class attribute must be nominal. Rows whose class is missing are left out. If no more than
    `traced` rules are tried, `open_rows` has a bitmap for the start and one after each kept rule.
    """

    def __init__(
        self,
        data: Dataset,
        class_index: int,
        options: TrainOptions,
        budget: Budget,
        traced: int = 0,
    ) -> None:
        self.options, self._target = options, data.attributes[class_index]
        whole_weights(data)  # refuses fractions
        self.is_used = (data.column(class_index) >= 0) & (row_weights(data) != 0)
        if not self.is_used.any():
            problem = f"No row has a value of {self._target.name!r} to learn from."
            raise DataError(problem, source=data.source)
        data = data if self.is_used.all() else data.take(self.is_used)
        classes, labels = data.column(class_index), len(self._target.labels)
        self._class_counts = np.bincount(classes, data.weights, labels).astype(np.int64)
        self._mine(data, class_index, budget)
        self.tried = self.candidates.take(self.is_sound(self.candidates).nonzero()[0]).ranked()
        self.tried, self.tried_conditions = _with_used_conditions(self.tried, self.conditions)
        bitmaps = condition_bitmaps(data, self.tried_conditions)
        self.rows = TrainingRows(bitmaps, classes, labels, row_weights(data).astype(np.int64))
        self._cover(is_traced=self.tried.premises.rows <= traced)
        self.cuts = _cuts(self.tried.take(self.kept), self.rows, self._class_counts)
        self.cut = len(self.kept) if options.method == "vote" else int(self.cuts.errors.argmin())
        self.model = self._model()

    def is_sound(self, rules: ClassRules) -> Array:
        return rules.evidence > self.evidence_needed

    def _mine(self, data: Dataset, class_index: int, budget: Budget) -> None:
        options = self.options
        table, self.conditions = itemized(data, class_index)
        self.min_counts = options.min_counts(self._class_counts.tolist())
        miner = RuleMiner(table, self.min_counts, budget)
        self.max_length = options.max_length or miner.affordable_length()
        self.candidates = miner.candidates(
            options.min_confidence, self.max_length, judged=options.prunes
        )
        self.frequent_conditions = miner.frequent_conditions
        total = int(self._class_counts.sum())
        self.evidence_needed = evidence_needed(total, self.frequent_conditions)

    def _cover(self, *, is_traced: bool) -> None:
        coverage = VOTERS if self.options.method == "vote" else 1
        min_confidence = self.options.min_confidence if self.options.prunes else 0
        kept, self.open_rows = [], [self.rows.conditions[-1]] * is_traced
        for rule, open_rows in covering(self.tried, self.rows, coverage, min_confidence):
            kept.append(rule)
            self.open_rows += [open_rows] * is_traced
        self.kept = np.array(kept, np.intp)  # positions in `tried`

    def _model(self) -> Classifier:
        listed = self.tried.take(self.kept[: self.cut])
        rules, conditions = _with_used_conditions(listed, self.tried_conditions)
        default, unmatched = self.cuts.defaults[self.cut], self.cuts.unmatched[self.cut]
        return Classifier(
            "vote" if self.options.method == "vote" else "cba",
            self._target.name,
            self._target.labels,
            self._class_counts,
            conditions,
            rules.premises,
            np.hstack([rules.conclusions, default]),
            np.hstack([rules.covered, unmatched.sum()]),
            np.hstack([rules.correct, unmatched[default]]),
        )


class Cuts(NamedTuple):
    """Entry i is for the list that ends after its first i rules."""

    unmatched: Array  # [cut, class]: the training rows that are left to the default
    defaults: Array  # their commonest class; on a tie, that of all rows; then the first
    errors: Array  # by the rules and by the default


def _cuts(kept: ClassRules, rows: TrainingRows, class_counts: Array) -> Cuts:
    rules, labels = kept.premises.rows, len(class_counts)
    cells = first_matches(rows.conditions, kept.premises, len(rows.classes)) * labels + rows.classes
    decided = np.bincount(cells, rows.weights, (rules + 1) * labels).astype(np.int64)
    decided = decided.reshape(-1, labels)
    unmatched = decided[::-1].cumsum(axis=0)[::-1]
    right = np.hstack([0, decided[np.arange(rules), kept.conclusions].cumsum()])
    commonest_first = (-class_counts).argsort(kind="stable")
    defaults = commonest_first[unmatched[:, commonest_first].argmax(axis=1)]
    return Cuts(unmatched, defaults, class_counts.sum() - right - unmatched.max(axis=1))


def _with_used_conditions(
    rules: ClassRules, conditions: list[Condition]
) -> tuple[ClassRules, list[Condition]]:
    is_used = np.bincount(rules.premises.values, minlength=len(conditions)) > 0
    premises = CSR(rules.premises.indptr, (is_used.cumsum() - 1)[rules.premises.values])
    return rules._replace(premises=premises), list(compress(conditions, is_used))
