"""Apriori and FPGrowth, by Weka's class names and by their short names."""

import sys
from collections.abc import Callable
from typing import Any

from arffmine.cli.command import Command, OutputOptions
from arffmine.data.sources import one_or_many
from arffmine.errors import OptionError
from arffmine.io.load import load_weka
from arffmine.model.dataset import Dataset
from arffmine.options import Options, Settings, option
from arffmine.weka.associate import DATA_GROUPS, RESULT_GROUPS, WekaResult, apriori, fpgrowth, mined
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


def _by_class_name(miner: type[MinerOptions], *examples: str) -> Command:
    groups = (TrainingOptions, miner, *RESULT_GROUPS)

    def call(**keywords: Any) -> WekaResult:
        settings = Settings(keywords, *groups)
        words = [miner.weka_class, *settings.words()]
        return mined(settings[TrainingOptions].load(), settings[miner], settings, words)

    lines = tuple(f"arffmine {miner.weka_class} {example}" for example in examples)
    return Command(call, "-t FILE", range(1), (*groups, OutputOptions), lines)


def _by_short_name(
    call: Callable[..., WekaResult], miner: type[MinerOptions], *examples: str
) -> Command:
    groups = (miner, *DATA_GROUPS, *RESULT_GROUPS, OutputOptions)
    lines = tuple(f"arffmine {call.__name__} {example}" for example in examples)
    return Command(
        lambda *files, **keywords: call(one_or_many(files), **keywords),
        "FILE [FILE ...]",
        range(1, sys.maxsize),
        groups,
        lines,
    )


COMMANDS = {
    AprioriOptions.weka_class: _by_class_name(
        AprioriOptions, "-t data.arff -N 20 -C 0.8", "-t data.arff -A -c last"
    ),
    FPGrowthOptions.weka_class: _by_class_name(
        FPGrowthOptions, "-t baskets.arff -N 20 -T 1 -C 1.5", "-t baskets.arff -S -M 0.05"
    ),
    "apriori": _by_short_name(
        apriori,
        AprioriOptions,
        "data.arff --num-rules 20 --min-metric 0.8",
        "table.csv --discretize all --bins 3 --car -c play -o rules.html",
    ),
    "fpgrowth": _by_short_name(
        fpgrowth,
        FPGrowthOptions,
        "baskets.csv --metric lift --min-metric 1.5",
        "baskets.arff --find-all --min-support 0.05 --format csv",
    ),
}
