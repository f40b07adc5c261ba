"""Every command. Its code is imported only to run it, since a small job is mostly start-up."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from arffmine.errors import OptionError
from arffmine.wording import suggestion

if TYPE_CHECKING:
    from arffmine.cli.command import Command

ONE, ONE_OR_MORE = range(1, 2), range(1, sys.maxsize)


class Row(NamedTuple):
    """A `Command` whose function is not imported yet."""

    home: str  # the module, under arffmine, with a function of the command's name
    summary: str
    arguments: str
    argument_counts: range
    examples: tuple[str, ...]
    first: tuple[str, ...] = ()
    passes_on: bool = False


ROWS = {
    "convert": Row(
        "comparison.convert",
        "Convert baskets, invoice lines, tables or events to and from ARFF.",
        "IN [OUT]",
        range(1, 3),
        (
            "baskets.csv baskets.arff",
            "sales.csv sales.arff --id InvoiceNo --item Description --sparse",
            "baskets.arff pairs.csv --to pairs",
        ),
        ("layout", "id", "item", "to"),
    ),
    "check": Row(
        "data.check",
        "Summarise a file, and list every error in it.",
        "FILE",
        ONE,
        ("data.arff", "baskets.csv --format json"),
    ),
    "compare": Row(
        "cli.compare",
        "Check Weka's reports against the data, or grade students' reports.",
        "REPORT... DATA [the miner's flags] | REPORT REPORT | --live -- WEKA COMMAND",
        ONE_OR_MORE,
        (
            "saved.txt data.arff",
            "saved.txt data.arff -N 20 -C 0.8",
            "submissions/ data.arff --bins 3 -N 20 -o marks.csv",
            "old.txt new.txt",
            "--live -- weka.associations.Apriori -t data.arff -N 20",
        ),
        ("miner", "bins", "drop", "output", "format"),
        passes_on=True,
    ),
    "itemsets": Row(
        "mining.associations",
        "Frequent, closed or maximal itemsets.",
        "FILE [FILE ...]",
        ONE_OR_MORE,
        ("baskets.csv --min-count 20 --closed --format csv", "baskets.csv --top 10 --min-length 2"),
        ("min_support", "min_count", "top", "steps", "output"),
    ),
    "rules": Row(
        "comparison.rules",
        "Association rules, with exact thresholds and any measure.",
        "FILE [FILE ...]",
        ONE_OR_MORE,
        (
            "baskets.csv --min-support 0.01 --min-confidence 0.3 -o rules.csv",
            "exercise.csv --min-count 2 --min-confidence 70% --steps",
            "baskets.csv --rhs milk --non-redundant --top 10",
            'rules.csv --where "lift > 2" --sort fisher_p',
            "sales.csv --hierarchy products.csv --level-support 0.05,0.03",
        ),
        ("min_support", "min_count", "min_confidence", "rhs", "sort", "top", "steps", "output"),
    ),
    "recommend": Row(
        "mining.applying.recommend",
        "The best items to offer a basket, each with its rule.",
        "SAVED_RULES_OR_DATA",
        ONE,
        ("rules.csv --basket tea,cake --top 5", "sales.csv --baskets today.csv -o offers.csv"),
        ("basket", "baskets", "top", "output"),
    ),
    "correlate": Row(
        "cli.correlate",
        "Chi-square and correlation measures, step by step.",
        "[FILE [ITEMS ITEMS]]",
        range(sys.maxsize),
        (
            "baskets.csv milk coffee",
            "weather.arff outlook play",
            "--counts 2000 1750 1000 250",
            "baskets.csv --all-pairs --sort kulczynski --top 10",
        ),
    ),
    "sequences": Row(
        "mining.sequential.sequences",
        "Sequential patterns and rules in baskets over time.",
        "FILE",
        ONE,
        (
            "visits.csv --id customer --time day --item product --min-count 2",
            "visits.csv --min-count 20 --max-gap 30d --window 2d --closed",
            "visits.csv --min-support 5% --min-confidence 0.6 -o rules.csv",
            "visits.csv --pattern '<{30}{40,70}>'",
        ),
        ("min_support", "min_count", "id", "time", "item", "output"),
    ),
    "classify": Row(
        "classifier.classify",
        "Train, evaluate and apply a classifier made of class rules.",
        "[FILE]",
        range(2),
        (
            "train.arff --class play --folds 10",
            "train.arff --test test.arff --save model.json",
            "new.csv --model model.json --predictions predicted.csv",
        ),
        ("class_", "test", "folds", "output"),
    ),
}
# Modules that make their commands from a registry, by how the names begin. Each has `names()`
# and `command(name)`. Weka's associators have short names too, so they take what is left.
FAMILIES = {"weka.core.": "converters", "weka.filters.": "filters", "": "weka"}


def names() -> list[str]:
    """The short names, and then Weka's classes."""
    associators, *others = (_family(start).names() for start in sorted(FAMILIES))
    every = [*associators, *ROWS, *(name for family in others for name in family)]
    return sorted(every, key=lambda name: name.startswith("weka."))


def find(name: str) -> "Command":
    from arffmine.cli.command import Command

    if name in ROWS:
        home, *details = ROWS[name]
        call = getattr(import_module(f"arffmine.{home}"), name)
        return Command._make([call, *details])
    if name in _family(name).names():
        command: Command = _family(name).command(name)
        return command
    if name.startswith("weka."):
        classes = [known for known in names() if known.startswith("weka.")]
        raise OptionError("\n  ".join([f"{name} is not available. These are:", *classes]))
    raise OptionError(
        f"There is no command {name!r}.{suggestion(name, names())} See arffmine --help."
    )


def commands_with(flag: str) -> list[str]:
    """Those of arffmine's own commands that have this long flag."""
    specs = ((name, spec) for name in ROWS for group in find(name).groups for spec in group.specs)
    return [name for name, spec in specs if spec.long_flag == flag]


def _family(name: str) -> Any:
    module = next(module for start, module in FAMILIES.items() if name.startswith(start))
    return import_module(f"arffmine.cli.{module}")
