"""`arffmine convert`."""

from arffmine.api.data import CONVERT_GROUPS, convert
from arffmine.cli.command import Command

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
