"""Compare reports with their data, with another report, or with a run of Weka."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from arffmine.comparison.diff.verdict import Comparison, Finding
from arffmine.comparison.exercise import Exercise
from arffmine.comparison.parse.printed import Report
from arffmine.comparison.result import ComparisonResult
from arffmine.comparison.submissions import (
    UnreadableReport,
    is_folder,
    is_report,
    one_report,
    submissions,
)
from arffmine.comparison.with_data import compare_with_data
from arffmine.comparison.with_report import compare_reports
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.errors import ArffmineError, OptionError
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.options import ReadOptions
from arffmine.io.text.source import rereadable
from arffmine.keywords import takes
from arffmine.options import Options, Settings, option, words_of
from arffmine.weka.registry import CLASSES


def _miner_class(word: object) -> str:
    names = {key.lower(): title for name, title in CLASSES.items() for key in (name, title)}
    if (title := names.get(str(word).rpartition(".")[2].lower())) is None:
        raise ValueError("one of " + ", ".join(CLASSES))
    return title


class CompareOptions(Options):
    """Comparing"""

    miner: str | None = option(
        None,
        None,
        "The miner that the exercise asked for, such as apriori. Default: any.",
        metavar="NAME",
        parse=_miner_class,
    )
    filter: tuple[str, ...] = option(
        None,
        (),
        'A filter that the exercise asked for: "Discretize -B 3 -F". May be repeated.',
        metavar="FILTER",
    )
    live: bool = option(None, False, "Run the Weka command after -- in Weka and in arffmine.")
    weka_jar: str | None = option(
        None,
        None,
        "Weka's jar, folder or class path. Default: WEKA_JAR, CLASSPATH or the usual folders.",
        metavar="PATH",
    )
    time_limit: float = option(
        None,
        600.0,
        "Stop either live run after this long.",
        metavar="SECONDS",
        above=0,
        at_most=1e6,
    )


WHAT_TO_NAME = "Name the saved reports, and then their data or another report."
GROUPS = (CompareOptions, ReadOptions, PrepareOptions, BudgetOptions)


@takes(*GROUPS, passes_on=True)
def compare(
    saved: Any, against: Any = None, flags: str | Sequence[str] = (), **options: Any
) -> ComparisonResult:
    """Compare a report, a list of them or a folder, with data or with another report.

    A report is a path, an open file, its text, or any result, saved or not. The options that the
    run should have had are Weka's `flags`, or keywords. With `live=True`, `saved` is a Weka
    command, which both programs run.
    """
    own = {spec.name for group in GROUPS for spec in group.specs} & options.keys()
    settings = Settings({name: options.pop(name) for name in own}, *GROUPS)
    how, reading = settings[CompareOptions], settings[ReadOptions]
    if is_folder(against):
        raise OptionError(WHAT_TO_NAME)
    asked = settings[PrepareOptions], how.miner, words_of(flags), options, how.filter
    exercise = Exercise(rereadable(against), reading, *asked)
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if how.live:
            from arffmine.comparison.live import compare_live

            if against is not None or exercise.is_stated:
                raise OptionError("With live, the Weka command alone gives the data and options.")
            return ComparisonResult(
                [compare_live(words_of(saved), how.weka_jar, how.time_limit, budget)]
            )
        sources = saved if isinstance(saved, list | tuple) else [saved]
        if against is None or not sources:
            raise OptionError(WHAT_TO_NAME)
        found = list(submissions(sources, against, reading.encoding))
        folders = [os.fspath(source) for source in sources if is_folder(source)]
        is_alone = len(found) == 1 and not folders
        if is_alone and isinstance(found[0], UnreadableReport):
            raise found[0].failure
        name, judge = _judge(found, exercise, reading.encoding, budget)
        comparisons = [_marked(one, name, judge, is_alone) for one in found]
        return ComparisonResult(comparisons, exercise.words, folders)


def _judge(
    found: Sequence[Report | UnreadableReport],
    exercise: Exercise,
    encoding: str | None,
    budget: Budget,
) -> tuple[str, Callable[[Report], Comparison]]:
    """What the reports are compared with, and how. A fault in that stops them all."""
    if is_report(exercise.source, encoding):
        if exercise.is_stated:
            raise OptionError("Two reports are compared as they are. Leave out the options.")
        other = one_report(exercise.source, encoding)
        return other.name, partial(compare_reports, second=other)
    exercise.check([one.model.miner for one in found if isinstance(one, Report)])
    return exercise.name, partial(compare_with_data, exercise=exercise, budget=budget)


def _marked(
    one: Report | UnreadableReport,
    against: str,
    judge: Callable[[Report], Comparison],
    is_alone: bool,
) -> Comparison:
    """Among several, a report that cannot be read or checked is a row like the others."""
    try:
        if isinstance(one, UnreadableReport):
            raise one.failure
        return judge(one)
    except ArffmineError as failure:
        if is_alone:
            raise
        problem = f"Line {failure.line}: " * bool(failure.line) + failure.problem.partition("\n")[0]
        return Comparison(one.name, against, {}, [Finding("unreadable", problem)], None)
