"""A trained classifier, and what it predicts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from arffmine.classifier.conditions import Condition
from arffmine.classifier.matching import condition_bitmaps, first_matches, matches, set_bits
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import item_name
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules

Decision = Literal["cba", "vote"]  # by the first matching rule, pruned or not; or by all
MAX_CLASSES = 1000


class Predictions(NamedTuple):
    probabilities: Array  # [row, class], highest at the predicted class
    rule: Array  # the rule that fired; the number of rules stands for the default

    @property
    def predicted(self) -> Array:
        classes: Array = self.probabilities.argmax(axis=1)
        return classes


class Classifier(NamedTuple):
    """Rules in order of precedence. `conclusions`, `covered` and `correct` end with one more
    entry, for the default class and the training rows that no rule matched."""

    decision: Decision
    target: str
    classes: Sequence[str]
    class_counts: Array
    conditions: Sequence[Condition]
    premises: CSR
    conclusions: Array
    covered: Array  # training rows that meet the premise
    correct: Array  # those of them that have the concluded class

    @property
    def default(self) -> int:
        return int(self.conclusions[-1])

    @property
    def rules(self) -> Rules:
        labels = [*map(str, self.conditions), *(item_name(self.target, c) for c in self.classes)]
        total, concluded = int(self.class_counts.sum()), self.conclusions[:-1]
        consequences = CSR(np.arange(len(concluded) + 1), concluded + len(self.conditions))
        return Rules(
            Itemsets.from_paths(self.premises, self.covered[:-1], labels, total),
            Itemsets.from_paths(consequences, self.class_counts[concluded], labels, total),
            self.correct[:-1],
        )

    def rule_texts(self) -> list[str]:
        """Each rule in words, and last the default."""
        names = list(map(str, self.conditions))
        return [
            rule_text([names[index] for index in premise], self.target, self.classes[label])
            for premise, label in zip([*self.premises.tolist(), []], self.conclusions, strict=True)
        ]

    def predict(self, data: Dataset) -> Predictions:
        """Columns are found by name. A missing value or an unseen label meets no condition."""
        bitmaps = condition_bitmaps(data, self.conditions)
        if self.decision == "vote":
            return self._vote(bitmaps, len(data))
        fired = first_matches(bitmaps, self.premises, len(data))
        return Predictions(self._beliefs(fired), fired)

    def _reliability(self) -> Array:
        """Laplace's estimate of each rule's confidence, which trusts few rows less."""
        estimate: Array = (self.correct + 1) / (self.covered + 2)
        return estimate

    def _beliefs(self, fired: Array) -> Array:
        """The rule's reliability for its class, and the rest shared among the others."""
        others = len(self.classes) - 1
        own = np.clip(self._reliability(), 1 / (others + 1) + 1e-6, 1)[fired]
        beliefs: Array = np.tile(((1 - own) / max(others, 1))[:, None], others + 1)
        beliefs[np.arange(len(fired)), self.conclusions[fired]] = own
        return beliefs

    def _vote(self, bitmaps: Array, rows: int) -> Predictions:
        """The rule that fired is the winning class's first."""
        votes = np.zeros((rows, len(self.classes)))
        first = np.full(votes.shape, self.premises.rows, np.int32)
        weight = self._reliability()
        for start, met in matches(bitmaps, self.premises):
            premise, row = set_bits(met)
            rule = (start + premise).astype(np.int32)
            cell = row * len(self.classes) + self.conclusions[rule]
            np.add.at(votes.ravel(), cell, weight[rule])
            np.minimum.at(first.ravel(), cell, rule)
        fired = first[np.arange(rows), votes.argmax(axis=1)]
        unmatched = fired == self.premises.rows
        votes[unmatched] = self._beliefs(fired[unmatched])
        return Predictions(votes / votes.sum(axis=1, keepdims=True), fired)


def rule_text(premise: Sequence[str], target: str, label: str) -> str:
    return f"{' and '.join(premise) or 'otherwise'} => {item_name(target, label)}"
