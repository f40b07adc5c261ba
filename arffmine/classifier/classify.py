"""Train, evaluate and apply a classifier made of class rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from arffmine.classifier.model import Classifier
from arffmine.classifier.report import evaluation_text, model_text, prediction_chunks
from arffmine.classifier.stored import json_bytes, model_document, read_model
from arffmine.classifier.training import TrainOptions, train
from arffmine.classifier.trial import Trial, cross_validate, try_on, with_nominal_class
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.engine.parts import Whole
from arffmine.errors import DataError, OptionError, needs_extra, note
from arffmine.filters.items import id_columns
from arffmine.filters.prepare import without
from arffmine.io.grids.objects import text_of
from arffmine.io.load import load_dataset
from arffmine.io.options import ReadOptions
from arffmine.io.text.guard import reserve
from arffmine.io.text.output import PathName, write_chunks
from arffmine.io.text.source import is_file, source_name
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.model.origin import Origin
from arffmine.model.positions import SPAN, position
from arffmine.options import Options, Settings, option
from arffmine.results.patterns import Patterns
from arffmine.results.result import Chunks, Result
from arffmine.wording import some_of, suggestion

if TYPE_CHECKING:
    from pandas import DataFrame

    from arffmine.results.charts.canvas import Chart


class ClassifyOptions(Options):
    """Classifying"""

    class_: str | None = option(
        None,
        None,
        "The attribute to predict, by name or position. Default: the last.",
        metavar="NAME",
    )
    drop: tuple[str, ...] = option(None, (), "Leave out these attributes.", metavar="NAMES")
    test: str | None = option(None, None, "Evaluate on this file.", metavar="FILE")
    folds: int | None = option(None, None, "Evaluate by stratified cross-validation.", at_least=2)
    seed: int = option(None, 1, "Decides which rows go in which fold.", at_least=0)
    model: str | None = option(None, None, "Use this saved model, and train none.", metavar="FILE")
    save: str | None = option(None, None, "Save the model as JSON.", metavar="FILE")
    predictions: str | None = option(
        None, None, "Write each row's prediction, with the rule that fired, as CSV.", metavar="FILE"
    )


GROUPS = (ClassifyOptions, TrainOptions, ReadOptions, BudgetOptions)
ON_TEST_DATA = "Error on test data"


class Classification(Result):
    """A classifier, and how it did. It prints as the rule list and the evaluation."""

    formats = ("text", "csv", "json", "html")

    def __init__(self, model: Classifier, trial: Trial | None, origin: Origin) -> None:
        self.model, self._trial, self.origin = model, trial, origin
        self.evaluation = trial and trial.evaluation

    def __repr__(self) -> str:
        score = f", {self.evaluation.accuracy:.1%} correct" if self.evaluation else ""
        return f"<Classification of {self.model.target!r}: {len(self.rules)} rules{score}>"

    @property
    def rules(self) -> Patterns:
        """In order of precedence, without the default."""
        return Patterns(self.model.rules, self.origin)

    @property
    def default(self) -> str:
        """The class of a row that no rule matches."""
        return self.model.classes[self.model.default]

    @property
    def accuracy(self) -> float | None:
        return self.evaluation.accuracy if self.evaluation else None

    def predict(self, data: Any, **options: Any) -> list[str]:
        """The class of each row. `options` are those of `read`."""
        table = _table(data, Settings(options, ReadOptions)[ReadOptions])
        return list(np.array(self.model.classes, object)[self.model.predict(table).predicted])

    def to_pandas(self) -> "DataFrame":
        """The predictions for the rows that were tried, each with the rule that fired."""
        with needs_extra("pandas"):
            from pandas import DataFrame

        return DataFrame(self._trial.columns() if self._trial else None)

    def save_model(self, path: PathName) -> None:
        write_chunks([json_bytes(model_document(self.model))], path)

    def render(self, format: str) -> Chunks:
        if format == "csv":
            return self.rules.render(format)
        if format == "json":
            return [json_bytes(model_document(self.model) | self._evaluation_document())]
        if format == "html":
            return self.page()
        evaluation = ["\n\n", *evaluation_text(self.evaluation)] if self.evaluation else []
        return [*model_text(self.model, self.origin.facts), *evaluation]

    def page(self) -> Chunks:
        from arffmine.classifier.charts import classifier_page

        return classifier_page(self.rules.listing, self.model, self.evaluation)

    def charts(self) -> tuple[str, list["Chart"]]:
        from arffmine.classifier.charts import classifier_charts, confusion_chart
        from arffmine.results.charts.bars import shortened

        confusion = [confusion_chart(self.evaluation)] if self.evaluation else []
        charts = confusion + classifier_charts(self.rules.listing, self.model)
        return f"A classifier of {shortened(self.model.target, 40)}", charts

    def _evaluation_document(self) -> dict[str, Any]:
        if not self.evaluation:
            return {}
        return {"evaluation": {**self.evaluation._asdict(), "accuracy": self.accuracy}}


@takes(*GROUPS)
def classify(data: Any = None, *, test: Any = None, **options: Any) -> Classification:
    """Train on `data`, or with `model=`, apply a saved model to it. `test` is data too."""
    settings = Settings(options, *GROUPS)
    chosen = settings[ClassifyOptions]
    reserve(chosen.save, chosen.predictions)
    model, trial, facts = (_apply_saved if chosen.model else _train_new)(data, test, settings)
    command = ["classify", *settings.words()]
    command += [] if test is None else ["--test", source_name(test)]
    command[1:1] = [] if data is None else [source_name(data)]
    origin = Origin(command, source_name(chosen.model or data), model.rules.total, facts)
    result = Classification(model, trial, origin)
    if chosen.save:
        result.save_model(chosen.save)
    if trial and chosen.predictions:
        write_chunks(prediction_chunks(trial), chosen.predictions)
    elif trial and not trial.evaluation and is_file(data if test is None else test):
        note(f"No row has a known {model.target!r}. --predictions FILE writes what is predicted.")
    return result


Outcome = tuple[Classifier, Trial | None, Mapping[str, str | int | float]]


def _apply_saved(data: Any, test: Any, settings: Settings) -> Outcome:
    chosen, rows = settings[ClassifyOptions], data if test is None else test
    if flag := "--folds" if chosen.folds else next(settings[TrainOptions].words(), None):
        raise OptionError(f"--model is already trained. Leave out {flag}.")
    if data is not None and test is not None:
        raise OptionError("--model is applied to one file. Leave out --test.")
    if rows is None and chosen.predictions:
        raise OptionError("--predictions needs rows to predict. Name a file.")
    model = read_model(chosen.model or "")
    if chosen.class_ not in (None, model.target):
        raise OptionError(f"This model predicts {model.target!r}. Leave out --class.")
    if rows is None:
        return model, None, {}
    return model, try_on(model, _table(rows, settings[ReadOptions]), ON_TEST_DATA), {}


def _train_new(data: Any, test: Any, settings: Settings) -> Outcome:
    chosen, training = settings[ClassifyOptions], settings[TrainOptions]
    if data is None:
        raise OptionError("Name the data to train on, or a saved model with --model.")
    if test is not None and chosen.folds:
        raise OptionError("--test and --folds are two ways to evaluate. Keep one.")
    table, index = _with_class(_table(data, settings[ReadOptions]), chosen)
    tried = table if test is None else _table(test, settings[ReadOptions])
    with Budget(settings[BudgetOptions].max_memory) as budget:

        def fit(rows: Dataset) -> Classifier:
            return train(rows, index, training, budget).model

        model, candidates, length = train(table, index, training, budget)
        if chosen.folds:
            trial = cross_validate(table, index, chosen.folds, chosen.seed, fit)
        else:
            trial = try_on(model, tried, "Error on training data" if test is None else ON_TEST_DATA)
    if not training.per_class:
        _note_neglected_classes(model)
    facts = {"max_length": length, "candidates": candidates}
    return model, trial, {"min_confidence": training.min_confidence, **facts}


def _note_neglected_classes(model: Classifier) -> None:
    neglected = np.setdiff1d(model.class_counts.nonzero()[0], model.conclusions)
    if len(neglected):
        names = some_of([model.classes[label] for label in neglected])
        note(f"The classifier never predicts {names}. --per-class gives rare classes rules.")


def _table(source: Any, options: ReadOptions) -> Dataset:
    source = _from_records(source) or source
    if options.reshapes:
        return load_dataset(source, options)
    try:
        return load_dataset(source, replace(options, layout="table"))
    except DataError as fault:
        if not fault.problem.startswith("Expected "):
            raise
        problem = f"{fault.problem} If the rows are baskets, use --layout baskets."
        raise DataError(problem, source=fault.source, line=fault.line) from None


def _from_records(source: Any) -> dict[str, Any] | None:
    """liac-arff's form of rows that are dictionaries, or of one such row or pandas Series."""
    rows = source if isinstance(source, list) else [source]
    is_row = [hasattr(row, "keys") and getattr(row, "ndim", 1) == 1 for row in rows]
    if not rows or not all(is_row) or "attributes" in rows[0]:
        return None
    names = list(dict.fromkeys(name for row in rows for name in dict(row)))
    cells = [[text_of(row.get(name)) or None for name in names] for row in rows]
    return {"attributes": [(str(name), "string") for name in names], "data": cells}


def _with_class(table: Dataset, chosen: ClassifyOptions) -> tuple[Dataset, int]:
    """The table less what is dropped, with a nominal class; and where the class is."""
    kept, word = without(table, chosen.drop) if chosen.drop else table, chosen.class_
    if word is None or word in table.names:
        name = kept.names[-1] if word is None else word
    elif SPAN.fullmatch(word):
        name = table.names[position(word, len(table.names))]
    else:
        raise OptionError(f"There is no attribute {word!r}.{suggestion(word, table.names)}")
    if name not in kept.names:
        raise OptionError(f"{name!r} is the class. Take it out of --drop.")
    if ids := id_columns(Whole(kept), spared=[name]):
        kept = without(kept, ids)
    return with_nominal_class(kept, index := kept.names.index(name)), index
