"""One run of any associator: from its data to a result, with notes on the way."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from arffmine.data.sources import opened, source_words
from arffmine.engine.budget import Budget, BudgetOptions, OverBudget
from arffmine.engine.parts import Parts, Whole
from arffmine.errors import DataError, LimitError, note
from arffmine.io.load import as_dataset
from arffmine.model.dataset import Dataset
from arffmine.model.measures import MEASURES, RULE_MEASURES, MeasureOptions
from arffmine.model.origin import Origin
from arffmine.model.rules import Rules
from arffmine.options import Settings
from arffmine.weka.associator import Associator, Found, Given, Run
from arffmine.weka.report.frames import Frame, ReportOptions, evaluation, run_information
from arffmine.weka.result import WekaResult

HOPELESS_BYTES = 2 << 30  # the default budget of a search that was warned of


class Filtering(NamedTuple):
    """What FilteredAssociator changes in the report."""

    scheme: str  # the start of the Explorer's line
    data: Parts[Dataset]  # before the filter
    heading: str  # follows the name and options of the associator


def mine_source(
    associator: Associator[Given, Found], source: Any, keywords: Mapping[str, Any]
) -> WekaResult[Any]:
    """What the associator's function does."""
    settings = Settings(keywords, *associator.groups)
    with _tables(associator, source, settings) as read:
        if not read.header.attributes:
            raise DataError("There are no items to mine. Add some.", source=read.header.source)
        tables, details = associator.prepared(read, settings)
        words = [associator.name, *source_words(source, tables.header.source), *settings.words()]
        options = settings[associator.options]
        return associate(associator, tables, options, settings, words, details=details)


@contextmanager
def _tables(
    associator: Associator[Given, Found], source: Any, settings: Settings
) -> Iterator[Parts[Dataset]]:
    if associator.spreads:
        with opened(source, settings) as parts:
            yield parts.map(as_dataset)
    else:
        yield Whole(associator.read(source, settings))


def associate(
    associator: Associator[Given, Found],
    data: Parts[Dataset],
    options: Given,
    settings: Settings,
    command: Sequence[str],
    *,
    filtering: Filtering | None = None,
    details: Mapping[str, Any] = {},
) -> WekaResult[Any]:
    """`settings` has the associator's result groups, and `command` the words that repeat it."""
    asked = _measures_asked(associator, settings)
    with Budget(settings[BudgetOptions].max_memory) as budget:
        started = time.perf_counter()
        run, advice = _mine_and_advise(associator, data, options, budget)
        seconds, found = time.perf_counter() - started, run.patterns
        test = None if set(asked).issubset(MEASURES) else associator.test
        columns, tests = test(data, run, asked, budget) if test else ({}, {})
    marks = {"filtered": bool(filtering), "conditions": not run.has_plain_items}
    origin = Origin(
        command,
        data.header.source,
        found.total,
        {"scheme": options.scheme(), **run.facts(), **({"advice": advice} if advice else {})},
        (found.premise if isinstance(found, Rules) else found).labels,
        run.item_counts,
        {**details, **tests, **{mark: True for mark in marks if marks[mark]}},
        data.header if isinstance(data, Whole) else None,
    )
    measures = [name for name in dict.fromkeys([*run.measures, *asked]) if name in MEASURES]
    frame = _frame(run, data, filtering, seconds, settings[ReportOptions].explorer)
    return WekaResult(run, origin, measures, {**run.columns(), **columns}, frame)


def _measures_asked(associator: Associator[Given, Found], settings: Settings) -> Sequence[str]:
    if MeasureOptions not in associator.result_groups:
        return ()
    return settings[MeasureOptions].names(RULE_MEASURES if associator.test else MEASURES)


def _mine_and_advise(
    associator: Associator[Given, Found], data: Parts[Dataset], options: Given, budget: Budget
) -> tuple[Found, str]:
    """What may spare the user a long search is said before it."""
    warnings = list(associator.warn(data, options))
    for text in [*options.ignored(data.header.names), *warnings]:
        note(text)
    if warnings:
        budget.lower_default(HOPELESS_BYTES)
    try:
        run = associator.mine(data, options, budget)
    except OverBudget as failure:
        raise LimitError(
            f"The search needs more than its memory budget of {budget.limit / 2**20:,.0f} MB. "
            + associator.rescue(data.header, options, failure)
        ) from None
    hints = [text for text in associator.advise(data, run, budget) if text not in warnings]
    unsaid = [key for key in run.faults if key != "sparse_one_label"]  # the reader notes that one
    for text in [*(associator.faults[key] for key in unsaid), *run.corrections(), *hints]:
        note(text)
    return run, " ".join([*warnings, *hints])


def _frame(
    run: Run, data: Parts[Dataset], filtering: Filtering | None, seconds: float, explorer: bool
) -> Frame:
    scheme, heading = run.options.scheme(), ""
    if filtering:
        heading, data = f"FilteredAssociator using {scheme} {filtering.heading}", filtering.data
        scheme = f"{filtering.scheme} -W {scheme.replace(' ', ' -- ', 1)}"
    if explorer:
        header, rows = data.header, sum(data.each(len))
        information = run_information(scheme, header.relation, rows, header.names)
        return Frame(information + heading, "\n", shows_log=False)
    return Frame(heading, evaluation(seconds) if filtering or run.options.shows_evaluation else "")
