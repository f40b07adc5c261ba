"""Weka's GeneralizedSequentialPatterns."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from arffmine.engine.budget import Budget, BudgetOptions, OverBudget
from arffmine.errors import LimitError, note
from arffmine.filters.prepare import PrepareOptions, prepare, without
from arffmine.io.load import load_dataset
from arffmine.io.options import Layout, ReadOptions
from arffmine.io.text.source import extension, is_file
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.model.origin import Origin
from arffmine.options import Settings
from arffmine.results.patterns import Patterns
from arffmine.results.result import Chunks
from arffmine.weka.miners.gsp import GspOptions, GspRun, mine_gsp, nothing_shown
from arffmine.weka.report.frames import ReportOptions, evaluation, run_information
from arffmine.weka.report.gsp import cycle_lines, gsp_text

RESULT_GROUPS = (ReportOptions, BudgetOptions)
GROUPS = (GspOptions, ReadOptions, PrepareOptions, *RESULT_GROUPS)


class GspResult(Patterns):
    """Sequential patterns that print as Weka's report."""

    def __init__(self, run: GspRun, origin: Origin, before: str, after: str) -> None:
        super().__init__(run.found.take(run.shown), origin)
        self.run, self.min_count, self._before, self._after = run, run.min_count, before, after

    def text(self) -> Iterator[str]:
        yield self._before
        yield from gsp_text(self.run)
        yield self._after

    def page(self) -> Chunks:
        from arffmine.weka.page import weka_page

        return weka_page(self.listing, self.text())


@takes(*GROUPS)
def gsp(data: Any, **options: Any) -> GspResult:
    """Weka's GSP."""
    settings = Settings(options, *GROUPS)
    table = _prepared(_table(data, settings), settings)
    return mined(table, settings, ["gsp", table.source, *settings.words()])


def _table(source: Any, settings: Settings) -> Dataset:
    """ARFF is in Weka's form already. Other data is read as events, unless an option names its
    columns as attributes."""
    reading, preparing = settings[ReadOptions], settings[PrepareOptions]
    declares = isinstance(source, Dataset) or (isinstance(source, dict) and "attributes" in source)
    if not (declares or (is_file(source) and extension(source) in (".arff", ""))):
        is_table = settings[GspOptions].id_index != "0" or preparing != PrepareOptions()
        usual: Layout = "table" if is_table and not reading.reshapes else "events"
        reading = replace(reading, layout=reading.layout or usual)
    return load_dataset(source, reading)


def _prepared(data: Dataset, settings: Settings) -> Dataset:
    """Binning all numbers spares the id."""
    options = settings[PrepareOptions]
    data = without(data, options.drop) if options.drop else data
    names = options.discretize
    if names == ("all",) or (options.bins and not names):
        id_index = settings[GspOptions].id_position(data)
        names = tuple(
            a.name for at, a in enumerate(data.attributes) if a.is_number and at != id_index
        )
    return prepare(data, replace(options, drop=(), discretize=names)) if names else data


def mined(data: Dataset, settings: Settings, command: Sequence[str]) -> GspResult:
    """`settings` has GspOptions and the RESULT_GROUPS, and `command` the words that repeat it."""
    started = time.time()
    run = _mine_and_advise(data, settings[GspOptions], settings[BudgetOptions].max_memory)
    seconds, scheme = time.time() - started, run.options.scheme()
    if settings[ReportOptions].explorer:
        before, after = run_information(scheme, data.relation, len(data), data.names), "\n"
    else:
        before = cycle_lines(run, started, seconds) if run.options.debug else ""
        after = evaluation(seconds)
    facts: dict[str, str | int | float] = {
        "scheme": scheme,
        "min_support": run.options.min_support,
        "min_count": run.min_count,
        "cycles": run.cycles,
    }
    if len(run.shown) == 0:
        facts["advice"] = nothing_shown(run)
    origin = Origin(command, data.source, run.found.total, facts, run.found.labels, run.item_counts)
    return GspResult(run, origin, before, after)


def _mine_and_advise(data: Dataset, options: GspOptions, max_memory: int | None) -> GspRun:
    with Budget(max_memory) as budget:
        try:
            run = mine_gsp(data, options, budget)
        except OverBudget as failure:
            raise LimitError(
                f"{failure.problem.partition('. ')[0]}. Raise -S or --max-memory, or use "
                "`arffmine sequences` with --max-length or --top."
            ) from None
    for fault in run.faults.values():
        note(fault)
    if len(run.shown) == 0:
        note(nothing_shown(run))
    return run
