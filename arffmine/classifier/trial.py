"""Trying a classifier: on a table, or fold by fold."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.classifier.conditions import as_number, spelled_as_in
from arffmine.classifier.evaluation import Evaluation, evaluate, priors, stratified_folds
from arffmine.classifier.model import MAX_CLASSES, Classifier
from arffmine.errors import DataError, OptionError, note
from arffmine.filters.base import Converted, convert_columns, nominal, recoded, row_weights
from arffmine.filters.retype import NumericToNominal, StringToNominal
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.items import absent_word, present_label, whole_weights


class Trial(NamedTuple):
    """A prediction for each row."""

    classes: Sequence[str]  # the model's, then any that only these rows have
    actual: Array  # MISSING where it is not known
    probabilities: Array
    fired: Array  # positions in `rule_texts`
    rule_texts: Sequence[str]
    evaluation: Evaluation | None  # None if no row's class is known

    def columns(self) -> dict[str, Array]:
        names = np.array([*self.classes, None], object)
        return {
            "row": np.arange(1, len(self.actual) + 1),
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


def try_on(model: Classifier, data: Dataset, title: str) -> Trial:
    classes, actual = _actual_classes(model, data)
    predictions = model.predict(data)
    _note_text_for_numbers(model, data)
    unseen = (0, len(classes) - len(model.classes))
    probabilities = np.pad(predictions.probabilities, [(0, 0), unseen])
    baseline = np.broadcast_to(priors(np.pad(model.class_counts, unseen)), probabilities.shape)
    whole_weights(data)  # refuses fractions, as training does
    evaluation = evaluate(title, classes, actual, row_weights(data), probabilities, baseline)
    return Trial(classes, actual, probabilities, predictions.rule, model.rule_texts(), evaluation)


def _actual_classes(model: Classifier, data: Dataset) -> tuple[list[str], Array]:
    if model.target not in data.names:
        return list(model.classes), np.full(len(data), MISSING)
    index = data.names.index(model.target)
    labelled = with_nominal_class(data, index, among=model.classes)
    labels, values = labelled.attributes[index].labels, labelled.column(index)
    if data.attributes[index].is_number:  # the model may spell 1 as 01 or 1.0
        spelling = {as_number(label): label for label in model.classes}
        labels = tuple(spelling.get(float(label), label) for label in labels)
    labels = tuple(spelled_as_in(model.classes, label) for label in labels)
    occurring = [labels[code] for code in np.unique(values[values != MISSING])]
    classes = list(dict.fromkeys([*model.classes, *occurring]))
    code_of = {label: code for code, label in enumerate(classes)}
    return classes, np.array([*(code_of.get(label, MISSING) for label in labels), MISSING])[values]


def cross_validate(
    data: Dataset, class_index: int, folds: int, seed: int, train: Callable[[Dataset], Classifier]
) -> Trial:
    """Each fold is predicted by a model, bins included, that has seen none of its rows."""
    classes, actual = data.attributes[class_index].labels, data.column(class_index)
    if folds > (labelled := np.count_nonzero(actual != MISSING)):
        raise OptionError(f"--folds cannot be more than the {labelled} rows that have a class.")
    fold_of = stratified_folds(actual, folds, seed)
    probabilities, baseline = np.empty((2, len(data), len(classes)))
    fired, texts = np.empty(len(data), np.intp), list[str]()
    for fold in range(folds):
        held_out = fold_of == fold
        model = train(data.take(~held_out))
        probabilities[held_out], rule = model.predict(data.take(held_out))
        baseline[held_out] = priors(model.class_counts)
        fired[held_out] = len(texts) + rule
        texts += model.rule_texts()
    title = "Stratified cross-validation"
    evaluation = evaluate(title, classes, actual, row_weights(data), probabilities, baseline)
    return Trial(classes, actual, probabilities, fired, texts, evaluation)


def _note_text_for_numbers(model: Classifier, data: Dataset) -> None:
    binned = {condition.attribute for condition in model.conditions if condition.label is None}
    for attribute in data.attributes:
        texts = (label for label in attribute.labels if math.isnan(as_number(label)))
        if attribute.name in binned and (text := next(texts, None)) is not None:
            note(
                f"{data.source}: {attribute.name!r} had numbers in training, but has text such as "
                f"{text!r} here, which counts as missing."
            )
