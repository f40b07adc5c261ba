"""Train, evaluate and apply a classifier made of class rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from arffmine.classifier.evaluation import ON_TEST_DATA, ON_TRAINING_DATA
from arffmine.classifier.model import Classifier
from arffmine.classifier.report import prediction_chunks
from arffmine.classifier.result import Classification
from arffmine.classifier.stored import read_model
from arffmine.classifier.tables import table_for, training_table
from arffmine.classifier.training import DEFAULT_SUPPORT, Training, TrainOptions
from arffmine.classifier.validation import Scored, cross_validate, score
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.errors import OptionError, note
from arffmine.io.options import ReadOptions
from arffmine.io.text.guard import reserve
from arffmine.io.text.output import write_chunks
from arffmine.io.text.source import is_file, source_name
from arffmine.keywords import takes
from arffmine.mining.steps.options import StepOptions
from arffmine.model.dataset import Dataset
from arffmine.model.origin import Origin
from arffmine.options import Options, Settings, option
from arffmine.wording import some_of

if TYPE_CHECKING:
    from arffmine.mining.steps.record import Steps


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


GROUPS = (ClassifyOptions, TrainOptions, StepOptions, ReadOptions, BudgetOptions)


class _Run(NamedTuple):
    model: Classifier
    scored: Scored | None
    facts: Mapping[str, str | int | float] = {}
    steps: "Steps | None" = None


@takes(*GROUPS)
def classify(data: Any = None, *, test: Any = None, **options: Any) -> Classification:
    """Train on `data`, or with `model=`, apply a saved model to it. `test` is data too."""
    settings = Settings(options, *GROUPS)
    chosen = settings[ClassifyOptions]
    reserve(chosen.save, chosen.predictions)
    model, scored, facts, steps = (_apply_saved if chosen.model else _train)(data, test, settings)
    command = ["classify", *settings.words()]
    command += [] if test is None else ["--test", source_name(test)]
    command[1:1] = [] if data is None else [source_name(data)]
    origin = Origin(command, source_name(chosen.model or data), model.rules.total, facts)
    result = Classification(model, scored, origin, steps)
    if chosen.save:
        result.save_model(chosen.save)
    if scored and chosen.predictions:
        write_chunks(prediction_chunks(scored), chosen.predictions)
    elif scored and not scored.evaluation and is_file(data if test is None else test):
        note(f"No row has a known {model.target!r}. --predictions FILE writes what is predicted.")
    result.origin = origin.without_folders()  # only now do the outputs show as files
    return result


def _apply_saved(data: Any, test: Any, settings: Settings) -> _Run:
    chosen, rows = settings[ClassifyOptions], data if test is None else test
    of_training = [*settings[TrainOptions].words(), *settings[StepOptions].words()]
    for flag in ["--folds"] if chosen.folds else of_training:
        raise OptionError(f"--model is already trained. Leave out {flag}.")
    if data is not None and test is not None:
        raise OptionError("--model is applied to one file. Leave out --test.")
    if rows is None and chosen.predictions:
        raise OptionError("--predictions needs rows to predict. Name a file.")
    model = read_model(chosen.model or "")
    if chosen.class_ not in (None, model.target):
        raise OptionError(f"This model predicts {model.target!r}. Leave out --class.")
    if rows is None:
        return _Run(model, None)
    return _Run(model, score(model, table_for(model, rows, settings[ReadOptions]), ON_TEST_DATA))


def _train(data: Any, test: Any, settings: Settings) -> _Run:
    chosen, options, asked = (
        settings[ClassifyOptions],
        settings[TrainOptions],
        settings[StepOptions],
    )
    if data is None:
        raise OptionError("Name the data to train on, or a saved model with --model.")
    if test is not None and chosen.folds:
        raise OptionError("--test and --folds are two ways to evaluate. Keep one.")
    table, index = training_table(data, settings[ReadOptions], chosen.class_, chosen.drop)
    with Budget(settings[BudgetOptions].max_memory) as budget:

        def fit(rows: Dataset) -> Classifier:
            return Training(rows, index, options, budget).model

        model, _, facts, steps = _fit_all_rows(table, index, options, asked, budget)
        if chosen.folds:
            scored = cross_validate(table, index, chosen.folds, chosen.seed, fit)
            facts = {"folds": chosen.folds, "seed": chosen.seed, **facts}
        elif test is None:
            scored = score(model, table, ON_TRAINING_DATA)
        else:
            scored = score(model, table_for(model, test, settings[ReadOptions]), ON_TEST_DATA)
    if facts["candidates"]:
        _note_neglected_classes(model, options)
    else:
        note("No rule reaches the support and confidence. Lower them, or add other attributes.")
    return _Run(model, scored, facts, steps)


def _fit_all_rows(
    table: Dataset, index: int, options: TrainOptions, asked: StepOptions, budget: Budget
) -> _Run:
    training = Training(table, index, options, budget, traced=asked.step_limit * asked.steps)
    support = DEFAULT_SUPPORT if options.min_support is None else options.min_support
    support_name = "min_support_in_each_class" if options.per_class else "min_support"
    facts: dict[str, str | int | float] = {
        "method": options.method,
        **({"min_count": options.min_count} if options.min_count else {support_name: support}),
        "min_confidence": options.min_confidence,
        "max_length": training.max_length,
        "candidates": training.candidates.premises.rows,
    }
    if not asked.steps:
        return _Run(training.model, None, facts)
    from arffmine.classifier.steps import steps_of

    return _Run(training.model, None, facts, steps_of(training, asked.step_limit))


def _note_neglected_classes(model: Classifier, options: TrainOptions) -> None:
    neglected = np.setdiff1d(model.class_counts.nonzero()[0], model.conclusions)
    cures = ["--per-class gives rare classes rules."] * (not options.per_class)
    cures += ["--method cba also keeps rules that may be chance."] * options.prunes
    if len(neglected) and cures:
        names = some_of([model.classes[label] for label in neglected])
        note(f"The classifier never predicts {names}. {' '.join(cures)}")
