"""The `correlate` command."""

import sys
from typing import Any

from arffmine.cli.command import Command, OutputOptions
from arffmine.correlation.correlate import GROUPS, correlate
from arffmine.results.result import Result


def run_correlate(*words: str, **options: Any) -> Result:
    """`--counts` takes every plain word, not only the one after it."""
    if "counts" in options:
        return correlate(**options | {"counts": " ".join([options["counts"], *words])})
    return correlate(*words, **options)


COMMANDS = {
    "correlate": Command(
        run_correlate,
        "[FILE [ITEMS ITEMS]]",
        range(sys.maxsize),
        (*GROUPS, OutputOptions),
        (
            "arffmine correlate baskets.csv milk coffee",
            "arffmine correlate weather.arff outlook play",
            "arffmine correlate --counts 2000 1750 1000 250",
            "arffmine correlate baskets.csv --all-pairs --sort kulczynski --top 10",
        ),
    )
}
