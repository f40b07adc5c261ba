"""A classifier's predictions and their score: on a table, or fold by fold."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from arffmine.classifier.conditions import numbers_of, spelled_as_in
from arffmine.classifier.evaluation import (
    IN_FOLDS,
    Evaluation,
    evaluate,
    prior_shares,
    stratified_folds,
)
from arffmine.classifier.model import MAX_CLASSES, Classifier, Predictions
from arffmine.errors import DataError, OptionError, note
from arffmine.filters.base import Converted, convert_columns, nominal, recoded, row_weights
from arffmine.filters.retype import NumericToNominal, StringToNominal
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.items import absent_word, present_label, whole_weights
from arffmine.wording import some_of


class Scored(NamedTuple):
    """A prediction for each row."""

    classes: Sequence[str]  # the model's, then any that only these rows have
    actual: Array  # MISSING where it is not known
    probabilities: Array
    fired: Array  # positions in `rule_texts`
    rule_texts: Sequence[str]
    evaluation: Evaluation | None  # None if no row's class is known
    row_numbers: Array | None  # in the file, if some rows were left out in reading

    def columns(self) -> dict[str, Array]:
        names = np.array([*self.classes, None], object)
        rows = np.arange(1, len(self.actual) + 1) if self.row_numbers is None else self.row_numbers
        return {
            "row": rows,
            "actual": names[self.actual],
            "predicted": names[self.probabilities.argmax(axis=1)],
            "probability": self.probabilities.max(axis=1).round(4),
            "rule": np.array(self.rule_texts, object)[self.fired],
        }


def with_nominal_class(data: Dataset, index: int, among: Sequence[str] = ()) -> Dataset:
    """Texts and whole numbers become labels. `among` has a trained model's classes."""
    target, values = data.attributes[index], data.column(index)
    if target.kind in ("date", "relational") or (target.is_number and (values % 1 > 0).any()):
        raise DataError(
            f"The class {target.name!r} is {target.kind}, but a class must be labels or whole "
            "numbers. Name another with --class, or bin it first with convert --discretize.",
            source=data.source,
        )
    if (count := len(target.labels) or len(np.unique(values))) > MAX_CLASSES:
        raise DataError(
            f"The class {target.name!r} has {count:,} values, and the limit is {MAX_CLASSES:,}. "
            "Name another with --class.",
            source=data.source,
        )
    retype = NumericToNominal if target.is_number else StringToNominal
    data = retype(attributes=str(index + 1)).transform(data, None)
    is_item = not among or tuple(among[1:]) == (absent_word(among[0]),)
    return _with_absent_class(data, index) if is_item else data


def _with_absent_class(data: Dataset, index: int) -> Dataset:
    """In baskets, the rows that lack the item `{t}` are the other class."""
    target = data.attributes[index]
    if len(target.labels) != 1 or present_label(target) is None or not data.column(index).any():
        return data

    def convert(attribute: Attribute, column: Column) -> Converted:
        both = nominal(attribute, [*attribute.labels, absent_word(attribute.labels[0])])
        return recoded(both, column, lambda codes: codes == MISSING)

    return convert_columns(data, [index], convert)


def predict(model: Classifier, data: Dataset) -> Predictions:
    """For rows that come from elsewhere, whose columns may be of other types."""
    is_date = {one.attribute: one.date for one in model.conditions if one.label is None}
    for attribute in data.attributes:
        if attribute.name in is_date:
            _check_binned(attribute, data, dated=is_date[attribute.name])
    return model.predict(data)


def _check_binned(attribute: Attribute, data: Dataset, *, dated: bool) -> None:
    """A word such as "unknown" among numbers is a missing value. Dates must all be dates."""
    had = f"{attribute.name!r} had {'dates' if dated else 'numbers'} in training"
    cure = "Write them as 2024-03-25, or use --date-order." if dated else "Write them as 12.5."
    is_mistyped = attribute.kind == ("numeric" if dated else "date")
    if is_mistyped and not np.isnan(data.column(data.names.index(attribute.name))).all():
        raise DataError(f"{had}, but is {attribute.kind} here. {cure}", source=data.source)
    texts = list(compress(attribute.labels, np.isnan(numbers_of(attribute.labels, dated=dated))))
    if misspelled := [text for text in texts if any(map(str.isdigit, text))]:
        raise DataError(f"{had}, but has {some_of(misspelled, 3)} here. {cure}", source=data.source)
    if texts:
        note(f"{data.source}: {had}, so its text {some_of(texts, 3)} counts as missing.")


def score(model: Classifier, data: Dataset, title: str) -> Scored:
    classes, actual = _actual_classes(model, data)
    predictions = predict(model, data)
    unseen = (0, len(classes) - len(model.classes))
    probabilities = np.pad(predictions.probabilities, [(0, 0), unseen])
    priors = np.broadcast_to(prior_shares(np.pad(model.class_counts, unseen)), probabilities.shape)
    whole_weights(data)  # refuses fractions, as training does
    evaluation = evaluate(title, classes, actual, row_weights(data), probabilities, priors)
    return Scored(
        classes,
        actual,
        probabilities,
        predictions.rule,
        model.rule_texts(),
        evaluation,
        data.row_numbers,
    )


def _actual_classes(model: Classifier, data: Dataset) -> tuple[list[str], Array]:
    if model.target not in data.names:
        return list(model.classes), np.full(len(data), MISSING)
    index = data.names.index(model.target)
    labelled = with_nominal_class(data, index, among=model.classes)
    labels, values = labelled.attributes[index].labels, labelled.column(index)
    if data.attributes[index].is_number:  # the model may spell 1 as 01 or 1.0
        spelling = dict(zip(numbers_of(model.classes).tolist(), model.classes, strict=True))
        labels = tuple(spelling.get(float(label), label) for label in labels)
    labels = tuple(spelled_as_in(model.classes, label) for label in labels)
    occurring = [labels[code] for code in np.unique(values[values != MISSING])]
    classes = list(dict.fromkeys([*model.classes, *occurring]))
    code_of = {label: code for code, label in enumerate(classes)}
    return classes, np.array([*(code_of.get(label, MISSING) for label in labels), MISSING])[values]


def cross_validate(
    data: Dataset, class_index: int, folds: int, seed: int, train: Callable[[Dataset], Classifier]
) -> Scored:
    """Each fold is predicted by a model, bins included, that has seen none of its rows."""
    classes, actual = data.attributes[class_index].labels, data.column(class_index)
    if folds > (labelled := np.count_nonzero(actual != MISSING)):
        raise OptionError(f"--folds cannot be more than the {labelled} rows that have a class.")
    fold_of = stratified_folds(actual, folds, seed)
    probabilities, priors = np.empty((2, len(data), len(classes)))
    fired, texts = np.empty(len(data), np.intp), list[str]()
    for fold in range(folds):
        held_out = fold_of == fold
        model = train(data.take(~held_out))
        probabilities[held_out], rule = model.predict(data.take(held_out))
        priors[held_out] = prior_shares(model.class_counts)
        fired[held_out] = len(texts) + rule
        texts += model.rule_texts()
    evaluation = evaluate(IN_FOLDS, classes, actual, row_weights(data), probabilities, priors)
    return Scored(classes, actual, probabilities, fired, texts, evaluation, data.row_numbers)
