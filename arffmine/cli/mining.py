"""The `itemsets` and `rules` commands."""

import sys

from arffmine.cli.command import Command, OutputOptions
from arffmine.data.sources import one_or_many
from arffmine.mining.associations import GROUPS, itemsets, rules

COMMANDS = {
    "itemsets": Command(
        lambda *files, **options: itemsets(one_or_many(files), **options),
        "FILE [FILE ...]",
        range(1, sys.maxsize),
        (*GROUPS["itemsets"], OutputOptions),
        (
            "arffmine itemsets baskets.csv --min-count 20 --closed --format csv",
            "arffmine itemsets baskets.csv --top 10 --min-length 2",
        ),
    ),
    "rules": Command(
        lambda *files, **options: rules(one_or_many(files), **options),
        "FILE [FILE ...]",
        range(1, sys.maxsize),
        (*GROUPS["rules"], OutputOptions),
        (
            "arffmine rules baskets.csv --min-support 0.01 --min-confidence 0.3 -o rules.csv",
            "arffmine rules baskets.csv --rhs milk --non-redundant --top 10",
            'arffmine rules rules.csv --where "lift > 2" --sort fisher_p',
            "arffmine rules sales.csv --hierarchy products.csv --level-support 0.05,0.03",
        ),
    ),
}
