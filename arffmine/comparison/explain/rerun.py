"""One report and one dataset: rerun the miner with any options, and see what differs."""

from collections.abc import Sequence
from typing import NamedTuple

from arffmine.comparison.diff.alignment import Alignment, Pair
from arffmine.comparison.diff.presentation import sift
from arffmine.comparison.diff.verdict import Finding
from arffmine.comparison.explain.recount import recounter_for
from arffmine.comparison.parse.printed import GSP, Report
from arffmine.comparison.parse.reader import parse_report
from arffmine.comparison.parse.schemes import RunOptions
from arffmine.engine.budget import Budget
from arffmine.io.text.output import as_text
from arffmine.model.dataset import Dataset
from arffmine.model.measures import Counts
from arffmine.weka.miners.gsp import GspOptions, GspRun, mine_gsp
from arffmine.weka.miners.options import AprioriOptions, FPGrowthOptions, MinerOptions
from arffmine.weka.miners.record import WekaRun
from arffmine.weka.miners.run import Encoded, encode, items_of
from arffmine.weka.report.gsp import gsp_text
from arffmine.weka.report.model import model_text, progress_text


class Attempt(NamedTuple):
    options: RunOptions | None  # None if the report's rules were only recounted
    harmless: list[Finding]
    rest: Alignment  # the differences that matter
    run: WekaRun | GspRun | None = None

    @property
    def agrees(self) -> bool:
        return not self.rest.size

    @property
    def has_same_patterns(self) -> bool:
        """And the same header, so that other options could not do better."""
        return self.rest.size == len(self.rest.changes)


class Rerun:
    def __init__(self, report: Report, data: Dataset, budget: Budget) -> None:
        self.report, self.model, self.data, self.budget = report, report.model, data, budget
        self.recounter = recounter_for(report, data)
        self._attempts: dict[RunOptions, Attempt] = {}
        self._jobs: dict[object, Encoded] = {}
        self._latest: tuple[MinerOptions, WekaRun] | None = None

    @property
    def is_refuted(self) -> bool:
        """Whether the report shows a count that the data has not, whatever the options."""
        return self.model.miner != GSP and not self.recounter.holds.all()

    def mine(self, options: AprioriOptions | FPGrowthOptions) -> WekaRun:
        if self._latest is None or self._latest[0] != options:
            items = tuple(items_of(self.data.attributes, options))
            key = items, getattr(options, "remove_missing", None), getattr(options, "car", None)
            if key not in self._jobs:
                self._jobs[key] = encode(self.data, options)
            self._latest = options, self._jobs[key].mine(options, self.budget)
        return self._latest[1]

    def rerun(self, options: RunOptions, budget: Budget | None = None) -> Attempt:
        if options not in self._attempts:
            run: WekaRun | GspRun
            if isinstance(options, GspOptions):
                run = mine_gsp(self.data, options, budget or self.budget)
                text = as_text(gsp_text(run))
            else:
                run = self.mine(options)
                text = as_text(progress_text(run)) + as_text(model_text(run))
            ours = (
                self.report if text.strip() == self.report.body.strip() else parse_report(text, "")
            )
            self._attempts[options] = Attempt(options, *self._sifted(ours), run)
        return self._attempts[options]

    def recount(self) -> Attempt:
        recounted = self.report._replace(models=[self.recounter.recounted()])
        return Attempt(None, *self._sifted(recounted))

    def _sifted(self, ours: Report) -> tuple[list[Finding], Alignment]:
        return sift(self.report, ours, self.recounter.splitter, self._counts_of)

    def _counts_of(self, pairs: Sequence[Pair]) -> Counts:
        return self.recounter.counts([pair.saved for pair in pairs])
