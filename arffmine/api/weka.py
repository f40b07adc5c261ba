"""Weka's Apriori and FPGrowth."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from arffmine.api.patterns import Patterns
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.errors import LimitError, note
from arffmine.miners import advice
from arffmine.miners.descent import Stopped
from arffmine.miners.options import METRICS, AprioriOptions, FPGrowthOptions, MinerOptions
from arffmine.miners.record import FAULTS, Cycle, WekaRun
from arffmine.miners.run import encode
from arffmine.model.dataset import Dataset
from arffmine.model.measures import MEASURES, MeasureOptions
from arffmine.model.origin import Origin
from arffmine.options import Settings
from arffmine.report.weka_frames import ReportOptions, evaluation, run_information
from arffmine.report.weka_model import model_text, progress_text

RESULT_GROUPS = (ReportOptions, MeasureOptions, BudgetOptions)
USUAL_MEASURES = ("support", *METRICS.values())


class Frame(NamedTuple):
    before: str
    after: str


class WekaResult(Patterns):
    """Rules that print as Weka's report."""

    def __init__(self, run: WekaRun, origin: Origin, measures: Sequence[str], frame: Frame) -> None:
        super().__init__(run.rules, origin, measures=measures)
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


def apriori(data: Any, **options: Any) -> WekaResult:
    """Weka's Apriori. The keywords are the long flags of `arffmine apriori`, such as `car=True`."""
    return _load_and_mine("apriori", AprioriOptions, data, options)


def fpgrowth(data: Any, **options: Any) -> WekaResult:
    """Weka's FPGrowth. The keywords are the long flags of `arffmine fpgrowth`."""
    return _load_and_mine("fpgrowth", FPGrowthOptions, data, options)


def _load_and_mine(
    command: str, miner: type[MinerOptions], source: Any, keywords: Mapping[str, Any]
) -> WekaResult:
    from arffmine.filters.prepare import PrepareOptions, prepare
    from arffmine.io.load import ReadOptions, load_dataset

    settings = Settings(keywords, miner, ReadOptions, PrepareOptions, *RESULT_GROUPS)
    data = load_dataset(source, settings[ReadOptions])
    words = [command, data.source, *settings.words()]
    return mined(prepare(data, settings[PrepareOptions]), settings[miner], settings, words)


def mined(
    data: Dataset, options: MinerOptions, settings: Settings, command: Sequence[str]
) -> WekaResult:
    """`settings` has the RESULT_GROUPS, and `command` the words that repeat the run."""
    measures = _measures(settings[MeasureOptions])
    started = time.perf_counter()
    run = mine_and_advise(data, options, settings[BudgetOptions].max_memory)
    if settings[ReportOptions].explorer:
        frame = Frame(run_information(options.scheme(), data.relation, len(data), data.names), "\n")
    elif isinstance(options, FPGrowthOptions) and options.disk:
        frame = Frame("", "")
    else:
        frame = Frame("", evaluation(time.perf_counter() - started))
    last = run.cycles[-1]
    facts: dict[str, str | int | float] = {
        "scheme": options.scheme(),
        "min_support": round(last.support, 12),  # without the error of the repeated subtraction
        "min_count": last.min_count,
        f"min_{METRICS[options.metric]}": options.least_metric,
        "cycles": len(run.cycles),
    } | ({"advice": run.advice} if run.advice else {})
    origin = Origin(
        command, data.source, run.rules.total, facts, run.rules.premise.labels, run.item_counts
    )
    return WekaResult(run, origin, measures, frame)


def mine_and_advise(data: Dataset, options: MinerOptions, max_memory: int | None) -> WekaRun:
    """The run, with notes on Weka's faults and on what to change."""
    job = encode(data, options)
    with Budget(max_memory) as budget:
        try:
            run = job.mine(options, budget)
        except Stopped as failure:
            raise LimitError(advice.stopped(job, failure, options, budget)) from None
        hints = [
            None if len(run.rules) else advice.no_rules(job, run, options, budget),
            advice.absent_items(job, run, options),
        ]
    run = run._replace(advice=" ".join(filter(None, hints)))
    faults = (FAULTS[fault] for fault in run.faults)
    for text in filter(None, [*advice.ignored_options(job.attributes, options), *faults, *hints]):
        note(text)
    return run


def _measures(options: MeasureOptions) -> tuple[str, ...]:
    """Not the corrected p-values: they need every rule that was tested, not just the best."""
    asked = options.names(MEASURES)
    return tuple(dict.fromkeys([*USUAL_MEASURES, *asked]))
