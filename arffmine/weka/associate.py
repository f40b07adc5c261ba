"""Weka's Apriori and FPGrowth."""

import time
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from arffmine.data.sources import ClusterOptions, opened, source_words
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.engine.parts import Parts, Whole
from arffmine.errors import DataError, LimitError, note
from arffmine.filters.prepare import PrepareOptions, prepare
from arffmine.io.load import as_dataset
from arffmine.io.options import ReadOptions
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.model.measures import CORRECTIONS, MeasureOptions
from arffmine.model.origin import Origin
from arffmine.options import Settings
from arffmine.results.patterns import Patterns
from arffmine.results.result import Chunks
from arffmine.weka.miners import advice
from arffmine.weka.miners.descent import Stopped
from arffmine.weka.miners.options import METRICS, AprioriOptions, FPGrowthOptions, MinerOptions
from arffmine.weka.miners.record import FAULTS, Cycle, WekaRun
from arffmine.weka.miners.run import Encoded, encode
from arffmine.weka.report.frames import ReportOptions, evaluation, run_information
from arffmine.weka.report.model import model_text, progress_text

if TYPE_CHECKING:
    from arffmine.results.charts.canvas import Chart

DATA_GROUPS = (ReadOptions, PrepareOptions, ClusterOptions)
RESULT_GROUPS = (ReportOptions, MeasureOptions, BudgetOptions)
USUAL_MEASURES = ("support", *METRICS.values())


class Frame(NamedTuple):
    before: str
    after: str


class WekaResult(Patterns):
    """Rules that print as Weka's report."""

    def __init__(self, run: WekaRun, origin: Origin, measures: Sequence[str], frame: Frame) -> None:
        extra = {name: run.rules.measure(name) for name in measures if name in CORRECTIONS}
        super().__init__(run.rules, origin, measures=measures, extra=extra)
        self.run, self._frame = run, frame

    @property
    def cycles(self) -> Sequence[Cycle]:
        """The support, count, number of itemsets and number of rules of each cycle."""
        return self.run.cycles

    @property
    def min_support(self) -> float:
        """The support that was really used, which Apriori's header does not always show."""
        return float(self.origin.facts["min_support"])

    @property
    def min_count(self) -> int:
        return self.cycles[-1].min_count

    def text(self) -> Iterator[str | bytes]:
        if not self._frame.before:  # the Explorer does not show what -V prints
            yield from progress_text(self.run)
        yield self._frame.before
        yield from model_text(self.run)
        yield self._frame.after

    def page(self) -> Chunks:
        from arffmine.weka.page import weka_page

        return weka_page(self.listing, self.text(), self.cycles)

    def charts(self) -> tuple[str, list["Chart"]]:
        from arffmine.weka.page import cycle_chart

        title, charts = super().charts()
        return title, [*charts, cycle_chart(self.cycles)]


@takes(AprioriOptions, *DATA_GROUPS, *RESULT_GROUPS)
def apriori(data: Any, **options: Any) -> WekaResult:
    """Weka's Apriori."""
    return _load_and_mine("apriori", AprioriOptions, data, options)


@takes(FPGrowthOptions, *DATA_GROUPS, *RESULT_GROUPS)
def fpgrowth(data: Any, **options: Any) -> WekaResult:
    """Weka's FPGrowth."""
    return _load_and_mine("fpgrowth", FPGrowthOptions, data, options)


def _load_and_mine(
    command: str, miner: type[MinerOptions], source: Any, keywords: Mapping[str, Any]
) -> WekaResult:
    settings = Settings(keywords, miner, *DATA_GROUPS, *RESULT_GROUPS)
    with opened(source, settings) as parts:
        tables = parts.map(as_dataset)
        if not tables.header.attributes:
            raise DataError("There are no items to mine. Add some.", source=tables.header.source)
        tables = tables.map(partial(prepare, options=settings[PrepareOptions]))
        words = [command, *source_words(source, tables.header.source), *settings.words()]
        return mined(tables, settings[miner], settings, words)


def mined(
    data: Dataset | Parts[Dataset],
    options: MinerOptions,
    settings: Settings,
    command: Sequence[str],
) -> WekaResult:
    """`settings` has the RESULT_GROUPS, and `command` the words that repeat the run."""
    parts: Parts[Dataset] = Whole(data) if isinstance(data, Dataset) else data
    header, measures = parts.header, [*USUAL_MEASURES, *settings[MeasureOptions].names()]
    started = time.perf_counter()
    run = _mine_and_advise(encode(parts, options), options, settings[BudgetOptions].max_memory)
    if settings[ReportOptions].explorer:
        rows = sum(parts.each(len))
        frame = Frame(run_information(options.scheme(), header.relation, rows, header.names), "\n")
    elif isinstance(options, FPGrowthOptions) and options.disk:
        frame = Frame("", "")
    else:
        frame = Frame("", evaluation(time.perf_counter() - started))
    total, labels = run.itemsets.total, run.itemsets.labels
    origin = Origin(command, header.source, total, _facts(run, options), labels, run.item_counts)
    return WekaResult(run, origin, list(dict.fromkeys(measures)), frame)


def _mine_and_advise(job: Encoded, options: MinerOptions, max_memory: int | None) -> WekaRun:
    """The run, with notes on Weka's faults and on what to change."""
    with Budget(max_memory) as budget:
        try:
            run = job.mine(options, budget)
        except Stopped as failure:
            raise LimitError(advice.stopped(job, failure, options, budget)) from None
        hints = [
            None if len(run.rules) else advice.no_rules(job, run, options, budget),
            advice.absent_items(job, run, options),
        ]
    faults = (FAULTS[name] for name in run.faults if name != "sparse_one_label")  # the reader's
    for text in filter(None, [*advice.ignored_options(job.attributes, options), *faults, *hints]):
        note(text)
    return run._replace(advice=" ".join(filter(None, hints)))


def _facts(run: WekaRun, options: MinerOptions) -> dict[str, str | int | float]:
    last = run.cycles[-1]
    return {
        "scheme": options.scheme(),
        "min_support": round(last.support, 12),  # without the error of the repeated subtraction
        "min_count": last.min_count,
        f"min_{METRICS[options.metric]}": options.least_metric,
        "cycles": len(run.cycles),
        **({"advice": run.advice} if run.advice else {}),
    }
