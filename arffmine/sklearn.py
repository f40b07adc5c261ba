"""The classifier as a scikit-learn estimator."""

import sys
from collections.abc import Iterator
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from arffmine.classifier.model import Predictions
from arffmine.classifier.training import DEFAULT_SUPPORT, TrainOptions, train
from arffmine.engine.budget import Budget
from arffmine.errors import needs_extra
from arffmine.io.grids.objects import coded_values
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.origin import Origin
from arffmine.results.patterns import Patterns

with needs_extra("sklearn"):
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data

ACCEPTED: dict[str, Any] = {"accept_sparse": "csc", "dtype": None, "ensure_all_finite": False}


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """CBA, or a vote of class rules. The parameters are those of `arffmine.classify`.

    Columns of numbers are binned by MDL in `fit`; text and categorical columns are labels; NaN
    and None match no rule. After `fit`, `rules_` holds the rules in order of precedence.
    """

    def __init__(
        self,
        *,
        method: str = "cba",
        min_support: float = DEFAULT_SUPPORT,
        min_confidence: float = TrainOptions.min_confidence,
        per_class: bool = False,
        max_length: int | None = None,
    ) -> None:
        self.method = method
        self.min_support = min_support
        self.min_confidence = min_confidence
        self.per_class = per_class
        self.max_length = max_length

    def fit(self, X: Any, y: Any) -> "RuleClassifier":
        options = TrainOptions(**self.get_params())
        values, y = validate_data(self, X, y, **ACCEPTED)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        target = Attribute("class", "nominal", tuple(map(str, self.classes_)))
        data = _dataset([*self._columns(X, values), (target, Column(codes))], len(y))
        with Budget() as budget:
            self.model_ = train(data, self.n_features_in_, options, budget).model
        return self

    @property
    def rules_(self) -> Patterns:
        rules = self.model_.rules
        return Patterns(rules, Origin(["classify"], "data", rules.total, {}))

    def predict(self, X: Any) -> Array:
        predicted = self._predictions(X).predicted
        labels: Array = self.classes_[predicted]
        return labels

    def predict_proba(self, X: Any) -> Array:
        return self._predictions(X).probabilities

    def _predictions(self, X: Any) -> Predictions:
        check_is_fitted(self)
        values = validate_data(self, X, reset=False, **ACCEPTED)
        return self.model_.predict(_dataset(list(self._columns(X, values)), values.shape[0]))

    def _columns(self, X: Any, values: Any) -> Iterator[tuple[Attribute, Column]]:
        """`values` is `X` as one array or sparse matrix, which has lost a DataFrame's types."""
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(values.shape[1])])
        if not isinstance(values, np.ndarray):
            values = values.astype(float)  # a copy, which the next line may change
            values.sum_duplicates()
            for name, (start, stop) in zip(names, pairwise(values.indptr), strict=True):
                listed = Column(values.data[start:stop], values.indices[start:stop])
                yield Attribute(name, "numeric"), listed
            return
        for name, column, dtype in zip(names, values.T, getattr(X, "dtypes", names), strict=True):
            yield _typed(name, column, is_categorical=hasattr(dtype, "categories"))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        return tags


def _typed(name: str, values: Array, *, is_categorical: bool) -> tuple[Attribute, Column]:
    kinds = {values.dtype.type}
    if kinds == {np.object_}:
        if pandas := sys.modules.get("pandas"):  # its NA is no number
            values = np.where(pandas.isna(values), np.nan, values)
        kinds = set(map(type, values)) - {type(None)}
    if not is_categorical and all(issubclass(kind, Real | np.bool_) for kind in kinds):
        return Attribute(name, "numeric"), Column(values.astype(float))
    codes, labels, _ = coded_values(values.tolist())
    return Attribute(name, "nominal", tuple(labels)), Column(codes)


def _dataset(pairs: list[tuple[Attribute, Column]], rows: int) -> Dataset:
    attributes, columns = zip(*pairs, strict=True)
    return Dataset("data", attributes[:1], (np.empty(rows),)).with_columns(attributes, columns)
