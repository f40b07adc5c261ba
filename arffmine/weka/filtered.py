"""Weka's FilteredAssociator: a filter, then one of the miners."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

from arffmine.engine.budget import BudgetOptions
from arffmine.errors import OptionError
from arffmine.filters.base import Filter, is_missing, quoted_word
from arffmine.filters.discretize import SupervisedDiscretize
from arffmine.filters.registry import parse_filter
from arffmine.io.arff.writer import header_text
from arffmine.model.dataset import Dataset
from arffmine.model.positions import position
from arffmine.options import Options, Settings, option, parse_words
from arffmine.results.patterns import Patterns
from arffmine.results.result import Chunks
from arffmine.weka import associate, gsp
from arffmine.weka.miners.gsp import WEKA_CLASS as GSP_CLASS, GspOptions
from arffmine.weka.miners.options import AprioriOptions, FPGrowthOptions
from arffmine.weka.miners.record import WekaRun
from arffmine.weka.report.frames import ReportOptions, evaluation, run_information
from arffmine.weka.report.gsp import gsp_text
from arffmine.weka.report.model import model_text, progress_text

WEKA_CLASS = "weka.associations.FilteredAssociator"
NO_CLASS = "-1"
MINERS: dict[str, type[AprioriOptions | FPGrowthOptions | GspOptions]] = {
    AprioriOptions.weka_class: AprioriOptions,
    FPGrowthOptions.weka_class: FPGrowthOptions,
    GSP_CLASS: GspOptions,
}


class FilteredOptions(Options):
    """FilteredAssociator (the miner's own options go after --)"""

    lacks = ("-g",)

    filter: str = option(
        "-F", SupervisedDiscretize.weka_name, "The filter's class and options.", metavar="FILTER"
    )
    class_: str = option(
        "-c",
        NO_CLASS,
        "The filter's class: first, last, a position, or -1 for none. Rows without it go.",
        metavar="POSITION",
    )
    miner: str = option("-W", AprioriOptions.weka_class, "The miner's class.", metavar="CLASS")

    @cached_property
    def parsed_filter(self) -> Filter:
        return parse_filter(self.filter or FilteredOptions.filter)

    def miner_options(self, words: Sequence[str]) -> AprioriOptions | FPGrowthOptions | GspOptions:
        if self.miner not in MINERS:
            raise OptionError(
                "\n  ".join([f"-W {self.miner} is not available. These are:", *MINERS])
            )
        plain, keywords = parse_words(words, MINERS[self.miner])
        if plain:
            raise OptionError(f"{self.miner} takes only options, but got {plain[0]!r}.")
        return MINERS[self.miner](**keywords)

    def filtered(self, data: Dataset) -> Dataset:
        if self.class_ == NO_CLASS:
            return self.parsed_filter.apply(data)
        index = position("last" if self.class_ == "0" else self.class_, len(data.attributes))
        return self.parsed_filter.apply(data.take(~is_missing(data.column(index))), index)


class FilteredResult(Patterns):
    """The miner's patterns. `data` is the filtered Dataset that they were mined from."""

    def __init__(self, mined: Patterns, data: Dataset, text: Callable[[], Chunks]) -> None:
        super().__init__(mined.listing.found, mined.origin, measures=mined.measures)
        self.data, self._text = data, text

    def text(self) -> Chunks:
        return self._text()


def filtered_associator(
    data: Dataset, settings: Settings, miner_words: Sequence[str]
) -> FilteredResult:
    """`settings` has FilteredOptions and the miners' RESULT_GROUPS."""
    options, started = settings[FilteredOptions], time.perf_counter()
    miner, filtered = options.miner_options(miner_words), options.filtered(data)
    command = [WEKA_CLASS, *settings.words(), "--", *miner_words]
    mined: gsp.GspResult | associate.WekaResult
    if isinstance(miner, GspOptions):
        keywords = vars(miner) | vars(settings[BudgetOptions])
        mined = gsp.mined(filtered, Settings(keywords, GspOptions, *gsp.RESULT_GROUPS), command)
    else:
        mined = associate.mined(filtered, miner, settings, command)
    seconds, run = time.perf_counter() - started, mined.run
    specification = options.parsed_filter.specification()

    def model() -> Chunks:
        yield f"FilteredAssociator using {run.options.scheme()} "
        yield f"on data filtered through {specification}\n\n"
        yield f"Filtered Header\n{header_text(filtered)}\n\nAssociator Model\n"
        yield from model_text(run) if isinstance(run, WekaRun) else gsp_text(run)

    def text() -> Chunks:
        if settings[ReportOptions].explorer:
            class_number = {"last": "0", "first": "1"}.get(options.class_, options.class_)
            own = f"-F {quoted_word(specification)} -c {class_number}"
            scheme = f"{WEKA_CLASS} {own} -W {miner.scheme().replace(' ', ' -- ', 1)}"
            return chain(
                [run_information(scheme, data.relation, len(data), data.names)], model(), "\n"
            )
        progress = progress_text(run) if isinstance(run, WekaRun) else []
        return chain(progress, model(), [evaluation(seconds)])

    return FilteredResult(mined, filtered, text)
