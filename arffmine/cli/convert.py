"""`arffmine convert`."""

from arffmine.cli.command import Command
from arffmine.data.convert import CONVERT_GROUPS, convert

COMMANDS = {
    "convert": Command(
        convert,
        "IN [OUT]",
        range(1, 3),
        CONVERT_GROUPS,
        (
            "arffmine convert baskets.csv baskets.arff",
            "arffmine convert sales.csv sales.arff --id InvoiceNo --item Description --sparse",
            "arffmine convert baskets.arff pairs.csv --to pairs",
        ),
    )
}
