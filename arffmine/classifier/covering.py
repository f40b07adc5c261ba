"""Database coverage (Liu, Hsu and Ma, 1998): which of the ranked rules are worth keeping."""

from collections.abc import Iterator

import numpy as np

from arffmine.classifier.candidates import ClassRules
from arffmine.classifier.matching import bitmap_of, matches
from arffmine.model.arrays import Array


class TrainingRows:
    """The training rows as bitmaps."""

    def __init__(self, conditions: Array, classes: Array, labels: int, weights: Array) -> None:
        """`conditions` is what `condition_bitmaps` gave."""
        self.conditions, self.classes, self.weights = conditions, classes, weights
        self.of_class = np.array([bitmap_of(classes == label) for label in range(labels)])
        digits = range(int(weights.max()).bit_length())
        self._weight_slices = [bitmap_of(weights >> digit & 1 > 0) for digit in digits]

    def count(self, bitmaps: Array) -> Array:
        """How many rows each bitmap has, when a row counts as its weight."""
        counts = np.zeros(len(bitmaps), np.int64)
        for digit, rows in enumerate(self._weight_slices):
            counts += np.bitwise_count(bitmaps & rows).sum(axis=1, dtype=np.int64) << digit
        return counts


def covering(
    rules: ClassRules, rows: TrainingRows, coverage: int, min_confidence: float
) -> Iterator[tuple[int, Array]]:
    """Each rule to keep, and a bitmap of the rows that are still open after it.

    A row is open until `coverage` kept rules match it. A rule is kept if it is right about an open
    row, and about at least `min_confidence` of the open rows that it matches.
    """
    at_most = np.tile(rows.conditions[-1], (coverage, 1))  # i: the rows matched at most i times
    for start, met in matches(rows.conditions, rules.premises):
        right = met & rows.of_class[rules.conclusions[start : start + len(met)]]
        useful = np.arange(len(met))
        while len(useful := useful[(right[useful] & at_most[-1]).any(axis=1)]):
            if min_confidence:
                correct, covered = (rows.count(b[useful] & at_most[-1]) for b in (right, met))
                if not (is_confident := correct / covered >= min_confidence).any():
                    break
                useful = useful[is_confident.argmax() :]
            fewer = at_most[:-1].copy()
            at_most &= ~met[useful[0]]
            at_most[1:] |= fewer
            yield start + int(useful[0]), at_most[-1].copy()
            useful = useful[1:]
        if not at_most[-1].any():
            return
