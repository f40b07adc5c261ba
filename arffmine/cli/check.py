"""The `check` command."""

from arffmine.cli.command import Command, OutputOptions
from arffmine.data.check import check
from arffmine.io.options import ReadOptions

COMMANDS = {
    "check": Command(
        check,
        "FILE",
        range(1, 2),
        (ReadOptions, OutputOptions),
        ("arffmine check data.arff", "arffmine check baskets.csv --format json"),
    )
}
