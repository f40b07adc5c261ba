"""Weka's associators, by their class names and by their short names."""

import sys
from collections.abc import Callable
from typing import Any

from arffmine.cli.command import SEVERAL_FILES, Command
from arffmine.errors import OptionError
from arffmine.io.load import load_weka
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.options import Options, Settings, option
from arffmine.weka.associate import RESULT_GROUPS, WekaResult, apriori, fpgrowth, mined
from arffmine.weka.miners.options import AprioriOptions, FPGrowthOptions, MinerOptions


class TrainingOptions(Options):
    """Input"""

    train: str | None = option("-t", None, "The ARFF or CSV file to mine.", metavar="FILE")
    encoding: str | None = option(
        None, None, "The file's encoding. Default: UTF-8, UTF-16 or Windows-1252.", metavar="NAME"
    )

    def load(self) -> Dataset:
        if self.train is None:
            raise OptionError("No training file is given. Name one with -t FILE.")
        return load_weka(self.train, self.encoding)


def _by_class_name(miner: type[MinerOptions], summary: str, *examples: str) -> Command:
    groups = (TrainingOptions, miner, *RESULT_GROUPS)

    @takes(*groups)
    def call(**keywords: Any) -> WekaResult:
        settings = Settings(keywords, *groups)
        words = [miner.weka_class, *settings.words()]
        return mined(settings[TrainingOptions].load(), settings[miner], settings, words)

    return Command(call, summary, "-t FILE", range(1), examples)


def _by_short_name(call: Callable[..., WekaResult], summary: str, *examples: str) -> Command:
    return Command(call, summary, SEVERAL_FILES, range(1, sys.maxsize), examples)


def _gsp() -> Command:
    from arffmine.weka.gsp import gsp

    examples = (
        "data.arff --min-support 0.6 --id-index customer",
        "visits.csv --id customer --time day --min-support 0.4 --format csv",
    )
    return Command(gsp, "Weka's GeneralizedSequentialPatterns.", "FILE", range(1, 2), examples)


def _gsp_class() -> Command:
    from arffmine.weka import gsp
    from arffmine.weka.miners.gsp import WEKA_CLASS, GspOptions

    groups = (TrainingOptions, GspOptions, *gsp.RESULT_GROUPS)

    @takes(*groups)
    def call(**keywords: Any) -> gsp.GspResult:
        settings = Settings(keywords, *groups)
        words = [WEKA_CLASS, *settings.words()]
        return gsp.mined(settings[TrainingOptions].load(), settings, words)

    examples = ("-t data.arff -S 0.6", "-t data.arff -F 0,2")
    return Command(call, "Sequential patterns.", "-t FILE", range(1), examples)


def _filtered() -> Command:
    from arffmine.weka.filtered import FilteredOptions, FilteredResult, filtered_associator

    groups = (TrainingOptions, FilteredOptions, *RESULT_GROUPS)

    @takes(*groups)
    def call(*miner_words: str, **keywords: Any) -> FilteredResult:
        settings = Settings(keywords, *groups)
        return filtered_associator(settings[TrainingOptions].load(), settings, miner_words)

    examples = (
        '-t data.arff -F "weka.filters.unsupervised.attribute.Discretize -B 3" -- -N 5',
        "-t data.arff -c last -W weka.associations.Apriori -- -A",
    )
    usage = "-t FILE [-- MINER'S OPTIONS]"
    return Command(call, "Filter the data, then mine it.", usage, range(1000), examples)


_MAKERS: dict[str, Callable[[], Command]] = {
    "apriori": lambda: _by_short_name(
        apriori,
        "Weka's Apriori, with class rules under -A.",
        "data.arff --num-rules 20 --min-metric 0.8",
        "table.csv --discretize all --bins 3 --car -c play -o rules.html",
    ),
    "fpgrowth": lambda: _by_short_name(
        fpgrowth,
        "Weka's FPGrowth.",
        "baskets.csv --metric lift --min-metric 1.5",
        "baskets.arff --find-all --min-support 0.05 --format csv",
    ),
    "gsp": _gsp,
    AprioriOptions.weka_class: lambda: _by_class_name(
        AprioriOptions,
        "Apriori, with class rules under -A.",
        "-t data.arff -N 20 -C 0.8",
        "-t data.arff -A -c last",
    ),
    FPGrowthOptions.weka_class: lambda: _by_class_name(
        FPGrowthOptions,
        "Rules between attributes of one or two labels.",
        "-t baskets.arff -N 20 -T 1 -C 1.5",
        "-t baskets.arff -S -M 0.05",
    ),
    "weka.associations.GeneralizedSequentialPatterns": _gsp_class,
    "weka.associations.FilteredAssociator": _filtered,
}
names = _MAKERS.keys


def command(name: str) -> Command:
    return _MAKERS[name]()
