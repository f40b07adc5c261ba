"""The classifier as a scikit-learn estimator."""

import sys
from collections.abc import Iterator
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from arffmine.classifier.model import Predictions
from arffmine.classifier.training import DEFAULT_SUPPORT, Training, TrainOptions
from arffmine.classifier.validation import predict
from arffmine.engine.budget import Budget
from arffmine.errors import needs_extra
from arffmine.io.grids.frames import whole_table
from arffmine.io.grids.objects import coded_values
from arffmine.io.text.foreign import is_frame, is_pandas_frame
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.origin import Origin
from arffmine.results.patterns import Patterns

with needs_extra("sklearn"):
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

ACCEPTED: dict[str, Any] = {"accept_sparse": "csc", "dtype": None, "ensure_all_finite": False}
NUMERIC = Attribute("", "numeric")
Columns = list[tuple[Attribute, Column]]


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier made of class rules. The parameters are those of `arffmine.classify`.

    Columns of numbers or dates are binned in `fit`; text and categorical columns are labels;
    NaN and None match no rule. After `fit`, `rules_` holds the rules in order of precedence.
    """

    def __init__(
        self,
        *,
        method: str = TrainOptions.method,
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
        y = validate_data(self, y=y)
        columns, rows = self._columns(X, reset=True)
        check_consistent_length(range(rows), y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        target = Attribute("class", "nominal", tuple(map(str, self.classes_)))
        data = _dataset([*columns, (target, Column(codes))], rows)
        with Budget() as budget:
            self.model_ = Training(data, self.n_features_in_, options, budget).model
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
        return predict(self.model_, _dataset(*self._columns(X, reset=False)))

    def _columns(self, X: Any, *, reset: bool) -> tuple[Columns, int]:
        """The typed columns under the names that `fit` saw, and the number of rows."""
        if is_frame(X):  # as one array, its columns would lose their types
            validate_data(self, X, reset=reset, skip_check_array=True)
            table = whole_table(X.reset_index(drop=True) if is_pandas_frame(X) else X)
            columns, rows = list(zip(table.attributes, table.columns(), strict=True)), len(table)
        else:
            cells = np.array(X, object) if isinstance(X, list | tuple) else X  # or 3.0 becomes text
            values = validate_data(self, cells, reset=reset, **ACCEPTED)
            columns, rows = list(_matrix_columns(values)), values.shape[0]
        names = vars(self).get("feature_names_in_", [f"x{i}" for i in range(len(columns))])
        named = zip(names, columns, strict=True)
        return [(one._replace(name=name), column) for name, (one, column) in named], rows

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        return tags


def _matrix_columns(matrix: Any) -> Iterator[tuple[Attribute, Column]]:
    if isinstance(matrix, np.ndarray):
        yield from map(_typed, matrix.T)
        return
    matrix = matrix.astype(float)  # a copy, which the next line may change
    matrix.sum_duplicates()
    for start, stop in pairwise(matrix.indptr):
        yield NUMERIC, Column(matrix.data[start:stop], matrix.indices[start:stop])


def _typed(values: Array) -> tuple[Attribute, Column]:
    kinds = {values.dtype.type}
    if kinds == {np.object_}:
        if pandas := sys.modules.get("pandas"):  # its NA is no number
            values = np.where(pandas.isna(values), np.nan, values)
        kinds = set(map(type, values)) - {type(None)}
    if all(issubclass(kind, Real | np.bool_) for kind in kinds):
        return NUMERIC, Column(values.astype(float))
    codes, labels, _ = coded_values(values.tolist())
    return Attribute("", "nominal", tuple(labels)), Column(codes)


def _dataset(pairs: Columns, rows: int) -> Dataset:
    attributes, columns = zip(*pairs, strict=True)
    return Dataset("data", attributes[:1], (np.empty(rows),)).with_columns(attributes, columns)
