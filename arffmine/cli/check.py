"""The `check` command."""

from arffmine.api.check import check
from arffmine.cli.command import Command, OutputOptions
from arffmine.io.load import ReadOptions

COMMANDS = {
    "check": Command(
        check,
        "FILE",
        range(1, 2),
        (ReadOptions, OutputOptions),
        ("arffmine check data.arff", "arffmine check baskets.csv --format json"),
    )
}
