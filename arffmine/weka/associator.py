"""What every associator has: its options, what a run found, and the record that joins them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from arffmine.data.sources import ClusterOptions
from arffmine.engine.budget import Budget, BudgetOptions, OverBudget
from arffmine.engine.parts import Parts, Whole
from arffmine.filters.prepare import PrepareOptions, without
from arffmine.io.load import load_dataset
from arffmine.io.options import ReadOptions
from arffmine.java import java_double
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.itemsets import Itemsets
from arffmine.model.measures import MeasureOptions
from arffmine.model.positions import attribute_index
from arffmine.model.rules import Rules
from arffmine.model.sequences import Sequences
from arffmine.options import Options, Settings, option
from arffmine.results.result import Chunks
from arffmine.weka.report.frames import ReportOptions

RESULT_GROUPS = (ReportOptions, MeasureOptions, BudgetOptions)
Facts = dict[str, str | int | float]
Tested = tuple[dict[str, Array], dict[str, Any]]  # columns, and details for the result's origin


class AssociatorOptions(Options):
    """The base of each associator's options."""

    weka_class: ClassVar[str]
    echo_order: ClassVar[str]

    @property
    def title(self) -> str:
        return self.weka_class.rpartition(".")[2]

    @property
    def shows_evaluation(self) -> bool:
        return True

    def scheme(self) -> str:
        """The class and all its options, as Weka echoes them."""
        values = {spec.flag: getattr(self, spec.name) for spec in self.specs}
        values |= self.echoed()
        words = [self.weka_class]
        for flag in self.echo_order.split():
            value = values[flag]
            if value is True:
                words.append(flag)
            elif value is not False and value != "":
                words += [flag, java_double(value) if isinstance(value, float) else str(value)]
        return " ".join(words)

    def echoed(self) -> Mapping[str | None, object]:
        """The values that Weka echoes in another form than they are held. False leaves one out."""
        return {}

    def unbinned(self, data: Dataset) -> Sequence[int]:
        """The attributes that `--discretize all` leaves as they are."""
        return ()

    def ignored(self, names: Sequence[str]) -> Iterable[str]:
        """What is asked for but has no effect on these attributes, in Weka and so here."""
        return ()


class ClassOptions(AssociatorOptions):
    """Those of an associator that can mine class rules."""

    car: bool = option("-A", False, "Mine only rules that predict the class.")
    class_index: str = option(
        "-c", "last", "The class for -A: a position from 1, first, last or a name.", metavar="CLASS"
    )

    def class_position(self, attributes: Sequence[Attribute]) -> int | None:
        word = "last" if self.class_index == "-1" else self.class_index
        return attribute_index(word, [a.name for a in attributes], weka=True) if self.car else None

    def echoed(self) -> Mapping[str | None, object]:
        positions = {"last": -1, "first": int(self.car)}  # Weka's 0 for first is no class
        return {**super().echoed(), "-c": positions.get(self.class_index.lower(), self.class_index)}


class Cycle(NamedTuple):
    support: float
    min_count: int
    itemsets: int  # how many are frequent
    rules: int  # how many pass; Apriori may stop counting them in its last cycle


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(ABC):
    """What an associator found."""

    options: AssociatorOptions  # as Weka would echo them after the run
    item_counts: Array | None = None  # beside the labels of the patterns
    faults: Sequence[str] = ()  # the keys of the known faults that make Weka's report differ
    cycles: Sequence[Cycle] = ()  # of a search that lowers its support

    measures: ClassVar[tuple[str, ...]] = ("support", "confidence", "lift")
    has_plain_items: ClassVar[bool] = True  # each is attribute=label, and none a test or clause

    @property
    @abstractmethod
    def patterns(self) -> Rules | Itemsets | Sequences:
        """Those that the report shows, in its order."""

    @abstractmethod
    def facts(self) -> Facts:
        """The thresholds that were really used."""

    @abstractmethod
    def explanation(self) -> Iterable[str]:
        """Paragraphs for the page, on how this search went and what its figures mean."""

    def corrections(self) -> Iterable[str]:
        """Where the report is Weka's, and so is not true."""
        return ()

    def columns(self) -> Mapping[str, Array]:
        """The associator's own figures, beside the patterns."""
        return {}


def _table(source: Any, settings: Settings) -> Dataset:
    return load_dataset(source, settings[ReadOptions])


Given = TypeVar("Given", bound=AssociatorOptions)
Found = TypeVar("Found", bound=Run)


class Associator(NamedTuple, Generic[Given, Found]):
    name: str  # of the short command and of the function
    options: type[Given]
    mine: Callable[[Parts[Dataset], Given, Budget], Found]  # it writes no notes
    report: Callable[[Found], Chunks]
    faults: Mapping[str, str]  # where Weka is wrong: what it does, and what is done here
    advise: Callable[[Parts[Dataset], Found, Budget], Iterable[str]]  # after the search
    rescue: Callable[[Dataset, Given, OverBudget], str]  # what to change when memory runs out
    summary: str
    first: tuple[str, ...]  # the keywords that a beginner needs
    examples: tuple[str, ...]  # of the short command
    class_examples: tuple[str, ...]
    log: Callable[[Found], Chunks] = lambda _: ()  # what Weka prints as it goes, before the report
    warn: Callable[[Parts[Dataset], Given], Iterable[str]] = lambda *_: ()  # before the search
    # The measures that need the data again, such as corrected p-values, if it offers those.
    test: Callable[[Parts[Dataset], Found, Sequence[str], Budget], Tested] | None = None
    result_groups: tuple[type[Options], ...] = RESULT_GROUPS
    read: Callable[[Any, Settings], Dataset] = _table
    spreads: bool = False  # it can count rows that lie in many parts

    @property
    def groups(self) -> tuple[type[Options], ...]:
        """What its function takes."""
        cluster = [ClusterOptions] * self.spreads
        return (self.options, ReadOptions, PrepareOptions, *cluster, *self.result_groups)

    def load(self, source: Any, settings: Settings) -> Dataset:
        """`settings` has its options, ReadOptions and PrepareOptions."""
        return self.prepared(Whole(self.read(source, settings)), settings)[0].header

    def prepared(
        self, tables: Parts[Dataset], settings: Settings
    ) -> tuple[Parts[Dataset], dict[str, Any]]:
        """After --drop and binning; and the bins, as a result's details hold them."""
        preparing = settings[PrepareOptions]
        tables = tables.map(partial(without, names=preparing.drop))
        if not preparing.asks_for_bins:
            return tables, {}
        from arffmine.filters.bin_policy import choose_bins

        spared = settings[self.options].unbinned(tables.header)
        binning = choose_bins(tables.header, preparing, spared=spared)
        return tables.map(binning.apply), {"bins": binning.to_json()}
