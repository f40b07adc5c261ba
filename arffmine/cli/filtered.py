"""FilteredAssociator."""

from typing import Any

from arffmine.cli.command import Command, OutputOptions
from arffmine.cli.weka import TrainingOptions
from arffmine.filters.discretize import Discretize
from arffmine.options import Settings
from arffmine.weka.associate import RESULT_GROUPS
from arffmine.weka.filtered import WEKA_CLASS, FilteredOptions, FilteredResult, filtered_associator

GROUPS = (TrainingOptions, FilteredOptions, *RESULT_GROUPS)


def _run(*miner_words: str, **keywords: Any) -> FilteredResult:
    settings = Settings(keywords, *GROUPS)
    return filtered_associator(settings[TrainingOptions].load(), settings, miner_words)


COMMANDS = {
    WEKA_CLASS: Command(
        _run,
        "-t FILE [-- MINER'S OPTIONS]",
        range(1000),
        (*GROUPS, OutputOptions),
        (
            f'arffmine {WEKA_CLASS} -t data.arff -F "{Discretize.weka_name} -B 3" -- -N 5',
            f"arffmine {WEKA_CLASS} -t data.arff -c last -W weka.associations.Apriori -- -A",
        ),
    )
}
