"""Filters that fill in missing values, or change how rows are written."""

from dataclasses import replace
from functools import partial

import numpy as np

from arffmine.errors import note
from arffmine.filters.base import (
    ATTRIBUTE,
    INSTANCE,
    Convert,
    Converted,
    Filter,
    Fitted,
    LearningFilter,
    convert_columns,
    fit_columns,
    ignore_class_option,
    is_missing,
    occurring,
    recoded,
    row_weights,
    weighing,
)
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.options import option


class ReplaceMissingValues(LearningFilter):
    """Fill in the mean or the mode."""

    weka_name = ATTRIBUTE + "ReplaceMissingValues"

    ignore_class: bool = ignore_class_option()

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        weighted = weighing(row_weights(data))
        ruined: list[str] = []

        def learn(attribute: Attribute, column: Column) -> Convert:
            if len(attribute.labels) == 1 and is_missing(occurring(column, len(data))).any():
                ruined.append(attribute.name)
            return partial(_filled, value=_typical(attribute, *weighted(column)))

        spared = None if self.ignore_class else class_index
        chosen = (i for i, a in enumerate(data.attributes) if _can_fill(a) and i != spared)
        fitted = fit_columns(data, chosen, learn)
        if ruined:
            others = f" and {len(ruined) - 1} more" if ruined[1:] else ""
            note(
                f"ReplaceMissingValues filled {ruined[0]!r}{others}, where there is only one "
                "label. In basket data ? means absent, so those items are now in every row."
            )
        return fitted


class NonSparseToSparse(Filter):
    """Write rows in the sparse form."""

    weka_name = INSTANCE + "NonSparseToSparse"

    missing_as_zero: bool = option("-M", False, "Turn missing values into 0 or the first label.")

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        if self.missing_as_zero:
            chosen = (i for i, a in enumerate(data.attributes) if _can_fill(a))
            data = convert_columns(data, chosen, partial(_filled, value=0))
        return replace(data, sparse_rows=np.ones(len(data), bool))


class SparseToNonSparse(Filter):
    """Write rows in full."""

    weka_name = INSTANCE + "SparseToNonSparse"

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        return replace(data, sparse_rows=None)


def _can_fill(attribute: Attribute) -> bool:
    return attribute.is_number or (attribute.kind == "nominal" and bool(attribute.labels))


def _filled(attribute: Attribute, column: Column, value: float) -> Converted:
    return recoded(attribute, column, lambda values: np.where(is_missing(values), value, values))


def _typical(attribute: Attribute, values: Array, weights: Array) -> float:
    """The weighted mode, or the weighted mean."""
    known = ~is_missing(values)
    values, weights = values[known], weights[known]
    if not attribute.is_number:
        return int(np.bincount(values, weights, minlength=1).argmax())
    if weights.sum() <= 0:
        return 0
    with np.errstate(all="ignore"):  # cumsum adds in Weka's order, which can move the last digit
        return float((values * weights).cumsum()[-1] / weights.sum())
