"""What every associator returns."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from arffmine.mining.applying.mined import Mined
from arffmine.model.arrays import Array
from arffmine.model.dataset import Dataset
from arffmine.model.origin import Origin
from arffmine.results.patterns import Pattern
from arffmine.results.result import Chunks
from arffmine.weka.associator import Cycle, Run
from arffmine.weka.registry import associator
from arffmine.weka.report.frames import Frame

if TYPE_CHECKING:
    from arffmine.results.charts.canvas import Chart


class WekaResult(Mined[Pattern]):
    """Patterns that print as Weka's report."""

    data: Dataset  # of FilteredAssociator alone: the filtered rows that were mined

    def __init__(
        self,
        run: Run,
        origin: Origin,
        measures: Sequence[str],
        extra: Mapping[str, Array],
        frame: Frame,
    ) -> None:
        super().__init__(run.patterns, origin, measures=measures, extra=extra)
        self.run, self._frame = run, frame

    @property
    def cycles(self) -> Sequence[Cycle]:
        """The support, count, number of itemsets and number of rules of each cycle."""
        return self.run.cycles

    @property
    def min_support(self) -> float:
        """The support that was really used, which Apriori's header does not always show."""
        return float(self.run.facts().get("min_support", 0))

    @property
    def min_count(self) -> int:
        return int(self.run.facts().get("min_count", 0))

    def text(self) -> Iterator[str | bytes]:
        miner = associator(self.run.options.weka_class)
        if self._frame.shows_log:
            yield from miner.log(self.run)
        yield self._frame.before
        yield from miner.report(self.run)
        yield self._frame.after

    def page(self) -> Chunks:
        from arffmine.weka.page import weka_page

        return weka_page(self.listing, self.text(), self.run)

    def charts(self) -> tuple[str, list["Chart"]]:
        from arffmine.weka.page import cycle_chart, run_charts

        loop = [cycle_chart(self.cycles)] if self.cycles else []
        return self.listing.summary(), [*run_charts(self.listing), *loop]
