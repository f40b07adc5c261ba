"""The conditions that a table offers: its labels, and bins that follow the class."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from arffmine.classifier.conditions import Condition
from arffmine.filters import cuts
from arffmine.filters.base import row_weights
from arffmine.filters.bins import Intervals
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset, SparseCells

HUGE = 1e307  # stands in for infinity, so that every cut is a finite number
FLAGS = Intervals((0.5,), ("0", "1"))


def itemized(data: Dataset, class_index: int) -> tuple[Dataset, list[Condition]]:
    """A table of labels whose last attribute is the class, and a condition for each other label."""
    classes, weights = data.column(class_index), row_weights(data)
    conditions: list[Condition] = []
    pairs: list[tuple[Attribute, Column]] = []
    for index, (attribute, column) in enumerate(zip(data.attributes, data.columns(), strict=True)):
        name, is_date = attribute.name, attribute.kind == "date"
        if index == class_index or attribute.kind == "relational":
            continue
        if attribute.kind == "numeric" and _holds_flags(column):
            conditions += [Condition(name, label) for label in FLAGS.labels]
            pairs += FLAGS.convert(attribute, column)
        elif not attribute.is_number:
            conditions += [Condition(name, label) for label in attribute.labels]
            pairs.append((attribute, column))
        elif found := cuts.by_class(
            column.dense(len(data)).clip(-HUGE, HUGE), classes, weights, _pays
        ):
            bins = [
                Condition(name, None, *ends, is_date) for ends in pairwise([None, *found, None])
            ]
            conditions += bins
            pairs += Intervals(tuple(found), tuple(map(str, bins))).convert(attribute, column)
    # Sparse rows become baskets quickly only if no cell that they leave out is an item.
    listed = np.arange(len(data)) if isinstance(data.cells, SparseCells) else None
    pairs.append((data.attributes[class_index], Column(classes, listed, MISSING)))
    return data.with_columns(*zip(*pairs, strict=True)), conditions


def _holds_flags(column: Column) -> bool:
    """Whether its numbers are all 0 or 1, which are labels and need no bins."""
    values = np.hstack([column.values, column.fill])
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


def _pays(whole: Array, sides: Sequence[Array], choices: int) -> bool:
    """Weka costs a cut by the number of rows as written. Here a weight counts as that many."""
    return cuts.fayyad_irani(whole, sides, int(whole.sum()) - 1)
