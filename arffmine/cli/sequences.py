"""The `sequences` command."""

from arffmine.cli.command import Command, OutputOptions
from arffmine.mining.sequential.sequences import GROUPS, sequences

COMMANDS = {
    "sequences": Command(
        sequences,
        "FILE",
        range(1, 2),
        (*GROUPS, OutputOptions),
        (
            "arffmine sequences visits.csv --id customer --time day --item product --min-count 2",
            "arffmine sequences visits.csv --min-count 20 --max-gap 30d --window 2d --closed",
            "arffmine sequences visits.csv --min-support 5% --min-confidence 0.6 -o rules.csv",
            "arffmine sequences visits.csv --pattern '<{30}{40,70}>'",
        ),
    )
}
