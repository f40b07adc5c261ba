"""Compare a saved report with what its data gives."""

from collections.abc import Iterator
from contextlib import suppress

from arffmine.comparison.diff.verdict import Comparison, Finding
from arffmine.comparison.exercise import Exercise, LoadedTable
from arffmine.comparison.explain.causes import unread_lines
from arffmine.comparison.explain.explanation import Explanation, Fit, explain
from arffmine.comparison.explain.inference import best_attempt
from arffmine.comparison.explain.labels import respelled, shown_labels
from arffmine.comparison.explain.replay import Replayed, preamble_differences, replays
from arffmine.comparison.explain.rerun import Rerun
from arffmine.comparison.miners.registry import GUESSERS
from arffmine.comparison.parse.printed import Report
from arffmine.comparison.parse.schemes import short_scheme, stated_options
from arffmine.engine.budget import Budget
from arffmine.errors import DataError, OptionError
from arffmine.model.dataset import Dataset
from arffmine.weka.associator import AssociatorOptions
from arffmine.wording import counted

UNPROVED = (
    "Incomplete: what it shows is true, but without its header nothing says what it lacks. "
    "Give the flags of the run."
)
UNCHECKED = " That is not checked without --bins or --filter."
AS_A_TABLE = (
    "Other data: the report is of the file's columns, as Weka reads any CSV, but the file holds "
    "baskets. If the exercise asked for that, add --layout table."
)


def compare_with_data(report: Report, exercise: Exercise, budget: Budget) -> Comparison:
    if report.model.miner not in GUESSERS:
        problem = (
            "This is a result of arffmine's. Mine the data again, and compare the two results."
        )
        raise DataError(problem, source=report.source)
    given, objections = _given_options(report, exercise)
    stated = stated_options(report)
    asked = given or stated
    fit = best_fit(report, exercise, asked, budget, exercise.is_stated and not objections)
    explained = _explained(fit, asked)
    run = _true_run(fit, stated, explained)
    if objections:  # its rules are not those of the exercise, however right they are
        return Comparison(report.name, exercise.name, {}, objections, None, options=run)
    findings = unread_lines(report)
    own_filters = _own_filters(fit, exercise)
    if own_filters and exercise.is_stated and _loses_data(fit, exercise):
        findings.append(
            Finding("filter", f"Another filter: the report is of the data {own_filters}.")
        )
    if explained:
        differences = fit.mismatches + fit.attempt.rest.differences()
        findings.append(Finding(explained.cause, str(explained.sentence), differences))
    elif exercise.is_stated and exercise.is_misread(fit.raw, report.model.miner):
        findings.append(Finding("other_data", AS_A_TABLE))
    findings += [found for found in fit.attempt.harmless if not findings or found.cause != "layout"]
    facts = dict(_facts(fit, exercise, _origin(report, given, stated, fit.attempt.agrees)))
    compared = Comparison(
        report.name, exercise.name, facts, findings, fit.attempt.rest, options=run
    )
    unchecked = UNCHECKED * exercise.is_stated
    return compared._replace(remark=f"It was run {own_filters}.{unchecked}" * bool(own_filters))


def _own_filters(fit: Fit, exercise: Exercise) -> str:
    """Those that were replayed from the report, and that the exercise does not state."""
    filters = " and ".join(fit.rerun.filters)
    return f"after {filters}" * (filters not in ("", " ".join(exercise.preparing_words)))


def _loses_data(fit: Fit, exercise: Exercise) -> bool:
    """A miner may need bins that the exercise leaves open, but not fewer rows or attributes."""
    asked, mined = exercise.prepared(fit.raw, fit.rerun.model.miner), fit.rerun.data
    return len(mined) < len(asked) or len(mined.attributes) < len(asked.attributes)


def _facts(fit: Fit, exercise: Exercise, origin: str) -> Iterator[tuple[str, str]]:
    """How the comparison was made."""
    model, options = fit.rerun.model, fit.attempt.options
    if filters := "; ".join(fit.rerun.filters):
        yield "filters replayed" if _own_filters(fit, exercise) else "prepared", filters
    if options:
        yield "options", f"{short_scheme(options)} ({origin})"
    shown, rows = counted(len(model.patterns), model.unit), counted(len(fit.rerun.data), "rows")
    yield "checked", f"{shown}, {'against a rerun' if options else 'recounted'} on {rows}"


def _given_options(
    report: Report, exercise: Exercise
) -> tuple[AssociatorOptions | None, list[Finding]]:
    """Or, if they cannot be this report's, a finding that says so."""
    miner = report.model.miner
    problem = f"Another miner: this is a report of {miner}"
    if exercise.miner and exercise.miner != miner:
        return None, [Finding("option", f"{problem}, not of {exercise.miner}.")]
    try:
        return exercise.options(miner), []
    except OptionError as failure:
        return None, [Finding("option", f"{problem}, which refuses the flags. {failure.problem}")]


def _origin(report: Report, given: object, stated: object, agrees: bool) -> str:
    if given:
        return "as given"
    if stated:
        return f"from the {'FilteredAssociator' if report.preamble.miner_scheme else 'Scheme'} line"
    return "inferred from the report" + ", as near as it allows" * (not agrees)


def _true_run(fit: Fit, stated: AssociatorOptions | None, explained: Explanation | None) -> str:
    """The miner, with the options and filters that the report states or that a rerun proves."""
    options = stated or (explained.options if explained else fit.attempt.options)
    filters = fit.rerun.filters if options else ()
    if explained and explained.filters is not None:
        filters = explained.filters
    run = short_scheme(options) if options else f"{fit.rerun.model.miner}, options not known"
    return f"{run}, after {' and '.join(filters)}" if filters else run


def _explained(fit: Fit, asked: AssociatorOptions | None) -> Explanation | None:
    rest, report = fit.attempt.rest, fit.rerun.report
    unread = sum(len(model.unread) for model in report.models)
    if not (fit.mismatches or fit.refusal) and len(rest.only_other) == rest.size <= unread:
        # Those that are lacking may be the lines that were not read.
        is_proved = report.model.is_whole or fit.attempt.options
        return None if is_proved else Explanation("cut_short", UNPROVED)
    explained = explain(fit, asked)
    if asked is None and "outcome" in report.model.facts and explained.cause == "unknown":
        raise OptionError(
            "A report with no rules does not show its options, and the defaults give some rules. "
            "Give Weka's flags, such as -M 0.5.",
            source=report.source,
        )
    return explained


def best_fit(
    report: Report,
    exercise: Exercise,
    asked: AssociatorOptions | None,
    budget: Budget,
    is_strict: bool,
) -> Fit:
    """Among the readings of the data and their states. If `is_strict`, the only state is the one
    that the exercise asks for, unless the miner cannot take that."""
    fits: list[tuple[Fit, LoadedTable]] = []
    failures = []
    for loaded, raw in spellings(report, exercise):
        rerun = Rerun(report, GUESSERS[report.model.miner], raw, budget)
        try:
            strict = _strict_fit(rerun, exercise, asked) if is_strict else None
            for fit in [strict] if strict else _replayed_fits(rerun, asked):
                if fit.attempt.agrees and not (fit.mismatches or fit.refusal):
                    exercise.show_notes(loaded)
                    return fit
                fits.append((fit, loaded))
        except (DataError, OptionError) as failure:  # another reading may serve
            failures.append(failure)
    if not fits:
        raise failures[0]
    fit, loaded = min(fits, key=lambda one: _distance(one[0]))
    exercise.show_notes(loaded)
    return fit


def spellings(report: Report, exercise: Exercise) -> Iterator[tuple[LoadedTable, Dataset]]:
    for loaded in exercise.readings(report.model.miner):
        yield loaded, loaded.data
        yield from ((loaded, data) for data in respelled(report, loaded.data, exercise.is_typed))


def _strict_fit(rerun: Rerun, exercise: Exercise, asked: AssociatorOptions | None) -> Fit | None:
    raw, words = rerun.data, exercise.preparing_words
    if words:
        rerun = rerun.on(exercise.prepared(raw, rerun.model.miner), [" ".join(words)])
    with suppress(DataError):
        attempt = rerun.attempt(asked) if asked else best_attempt(rerun, None)
        state = Replayed(raw if rerun.report.preamble.filter_scheme else rerun.data, rerun.data)
        return Fit(raw, rerun, attempt, preamble_differences(rerun.report.preamble, state))
    return None


def _replayed_fits(base: Rerun, asked: AssociatorOptions | None) -> Iterator[Fit]:
    for state in replays(base.report, base.data):
        rerun = base if state.mined is base.data else base.on(state.mined, state.filters)
        mismatches = preamble_differences(base.report.preamble, state)
        try:
            attempt, refusal = best_attempt(rerun, asked), None
        except DataError as failure:
            attempt, refusal = rerun.recount(), failure
        yield Fit(base.data, rerun, attempt, mismatches, refusal)


def _distance(fit: Fit) -> tuple[int, ...]:
    rerun, differences = fit.rerun, fit.attempt.rest.size + len(fit.mismatches)
    named = len(shown_labels(rerun.report, rerun.data.names))
    return (
        len(rerun.recounter.unknown_items),
        -named,
        bool(fit.refusal),
        differences,
        -len(rerun.filters),
    )
