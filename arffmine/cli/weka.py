"""Weka's associators, by their class names and by their short names."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from arffmine.cli.command import SEVERAL_FILES, Command
from arffmine.engine.parts import Whole
from arffmine.errors import OptionError
from arffmine.io.load import load_weka
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.options import Options, Settings, option
from arffmine.weka import registry
from arffmine.weka.associator import RESULT_GROUPS, Associator
from arffmine.weka.result import WekaResult
from arffmine.weka.running import associate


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


def names() -> Sequence[str]:
    return [*registry.CLASSES, *registry.SHORT_NAMES, registry.FILTERED]


def command(name: str) -> Command:
    if name == registry.FILTERED:
        return _filtered()
    associator = registry.associator(name)
    if name in registry.SHORT_NAMES:
        return _by_class_name(associator)
    return _by_short_name(associator, getattr(registry.home(name), name))


def _by_short_name(
    associator: Associator[Any, Any], call: Callable[..., WekaResult[Any]]
) -> Command:
    usage, counts = (
        (SEVERAL_FILES, range(1, sys.maxsize)) if associator.spreads else ("FILE", range(1, 2))
    )
    first = (*associator.first, "output")
    return Command(call, associator.summary, usage, counts, associator.examples, first)


def _by_class_name(associator: Associator[Any, Any]) -> Command:
    groups: list[type[Options]] = [TrainingOptions, associator.options, *associator.result_groups]

    @takes(*groups)
    def call(**keywords: Any) -> WekaResult[Any]:
        settings = Settings(keywords, *groups)
        data, options = Whole(settings[TrainingOptions].load()), settings[associator.options]
        words = [options.weka_class, *settings.words()]
        return associate(associator, data, options, settings, words)

    first = ("train", *associator.first)
    return Command(call, associator.summary, "-t FILE", range(1), associator.class_examples, first)


def _filtered() -> Command:
    from arffmine.weka.filtered import FilteredOptions, filtered_associator

    groups = (TrainingOptions, FilteredOptions, *RESULT_GROUPS)

    @takes(*groups)
    def call(*miner_words: str, **keywords: Any) -> WekaResult[Any]:
        settings = Settings(keywords, *groups)
        return filtered_associator(settings[TrainingOptions].load(), settings, miner_words)

    examples = (
        '-t data.arff -F "weka.filters.unsupervised.attribute.Discretize -B 3" -- -N 5',
        "-t data.arff -c last -W weka.associations.Apriori -- -A",
    )
    usage, first = "-t FILE [-- MINER'S OPTIONS]", ("train", "filter", "miner")
    return Command(call, "Filter the data, then mine it.", usage, range(1000), examples, first)
