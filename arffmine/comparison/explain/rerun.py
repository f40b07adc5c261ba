"""One report and one dataset: rerun the miner with any options, and see what differs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Generic, NamedTuple

from arffmine.comparison.diff.alignment import Alignment, Pair
from arffmine.comparison.diff.presentation import sift
from arffmine.comparison.diff.verdict import Cause, Finding
from arffmine.comparison.explain.recount import recounter_for
from arffmine.comparison.parse.parser import Parser
from arffmine.comparison.parse.printed import RULE, Entry, Report
from arffmine.comparison.parse.reader import parse_reports
from arffmine.engine.budget import Budget
from arffmine.engine.parts import Whole
from arffmine.io.text.output import as_text
from arffmine.model.arrays import Array
from arffmine.model.dataset import Dataset
from arffmine.weka.associator import AssociatorOptions, Given, Run
from arffmine.weka.registry import associator


class Attempt(NamedTuple):
    options: Any  # the associator's; None if the report's rules were only recounted
    harmless: list[Finding]
    rest: Alignment  # the differences that matter
    run: Run | None = None

    @property
    def agrees(self) -> bool:
        return not self.rest.size

    @property
    def has_same_patterns(self) -> bool:
        """And the same header. What differs follows from counts, so no option could do better."""
        return self.rest.size == sum(change.name in RULE.figures for change in self.rest.changes)


class Emulation(NamedTuple):
    """A mistake of Weka's, made on purpose."""

    cause: Cause
    explanation: str
    rerun: "Rerun"
    attempt: Attempt


class Guesser(ABC, Generic[Given]):
    """What could have given a report of one associator. A rerun proves or refutes each guess."""

    parser: Parser
    unproved: Sequence[str] = ()  # Weka's faults that lose patterns, and that cannot be emulated

    @abstractmethod
    def guesses(self, rerun: "Rerun", base: Given) -> Iterable[Given]:
        """`base` with the options that the report shows or hints at, the likeliest first."""

    def narrowed(self, rerun: "Rerun", lacking: Sequence[Entry]) -> Iterable[Given]:
        """Bases with an option that the report does not print, if what it lacks points to one."""
        return ()

    def emulations(
        self, rerun: "Rerun", attempt: Attempt, asked: Given | None
    ) -> Iterable[Emulation]:
        return ()

    def removable(self, rerun: "Rerun", attempt: Attempt, names: list[str]) -> list[str]:
        """Those of the attributes that the run may have lacked, as far as its header tells."""
        return names

    def meaning(self, data: Dataset, found: Given, asked: Given) -> str:
        """Sentences, each after a space, on the usual mistakes among the options that differ."""
        return ""

    def trial_budget(self, rerun: "Rerun") -> Budget:
        """For a guess, which may be given up."""
        return rerun.budget


class Rerun:
    def __init__(
        self, report: Report, guesser: Guesser[Any], data: Dataset, budget: Budget
    ) -> None:
        self.report, self.model, self.data, self.budget = report, report.model, data, budget
        self.guesser, self.associator = guesser, associator(report.model.miner)
        self.recounter = recounter_for(report, data)
        self.filters: Sequence[str] = ()  # that brought the data to this state
        self._attempts: dict[AssociatorOptions, Attempt] = {}
        self._latest: tuple[AssociatorOptions, Run] | None = None

    def on(self, data: Dataset, filters: Sequence[str] = ()) -> "Rerun":
        other = Rerun(self.report, self.guesser, data, self.budget)
        other.filters, other.associator = filters, self.associator
        return other

    @property
    def is_refuted(self) -> bool:
        """Whether the report shows a count that the data has not, whatever the options."""
        return not self.recounter.holds.all()

    def mine(self, options: AssociatorOptions, budget: Budget | None = None) -> Run:
        if self._latest is None or self._latest[0] != options:
            run = self.associator.mine(Whole(self.data), options, budget or self.budget)
            self._latest = options, run
        return self._latest[1]

    def attempt(self, options: AssociatorOptions, budget: Budget | None = None) -> Attempt:
        if options not in self._attempts:
            self._attempts[options] = self._against(self.mine(options, budget), options)
        return self._attempts[options]

    def _against(self, run: Run, options: AssociatorOptions) -> Attempt:
        text = as_text(chain(self.associator.log(run), self.associator.report(run)))
        is_verbatim = text.strip() == self.report.body.strip()
        ours = self.report if is_verbatim else parse_reports(text, "", [self.guesser.parser])[-1]
        return Attempt(options, *self._sifted(ours), run)

    def recount(self) -> Attempt:
        recounted = self.report._replace(models=[self.recounter.recounted()])
        return Attempt(None, *self._sifted(recounted))

    def _sifted(self, ours: Report) -> tuple[list[Finding], Alignment]:
        return sift(self.report, ours, self.recounter.splitter, self._exact)

    def _exact(self, pairs: Sequence[Pair], name: str) -> Array:
        return self.recounter.measure([pair.saved for pair in pairs], name)
