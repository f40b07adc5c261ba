"""Every command's name, summary and home. A command's module is imported only to run it."""

from importlib import import_module
from typing import TYPE_CHECKING

from arffmine.errors import OptionError
from arffmine.wording import suggestion

if TYPE_CHECKING:
    from arffmine.cli.command import Command

# name: (module under arffmine.cli, whose COMMANDS has the name; summary)
COMMANDS = {
    "apriori": ("weka", "Weka's Apriori, with class rules under -A."),
    "fpgrowth": ("weka", "Weka's FPGrowth."),
    "gsp": ("gsp", "Weka's GeneralizedSequentialPatterns."),
    "convert": ("convert", "Convert baskets, invoice lines, tables or events to and from ARFF."),
    "check": ("check", "Summarise a file, and list every fault in it."),
    "compare": ("compare", "Compare a result with Weka's, and explain the differences."),
    "itemsets": ("mining", "Frequent, closed or maximal itemsets."),
    "rules": ("mining", "Association rules, with exact thresholds and any measure."),
    "correlate": ("correlate", "Chi-square and correlation measures, with the working."),
    "sequences": ("sequences", "Sequential patterns and rules in baskets over time."),
    "classify": ("classify", "Train, evaluate and apply a classifier made of class rules."),
}

_ATTRIBUTE = "weka.filters.unsupervised.attribute."
_INSTANCE = "weka.filters.unsupervised.instance."
WEKA_CLASSES = {
    "weka.associations.Apriori": ("weka", "Apriori, with class rules under -A."),
    "weka.associations.FPGrowth": ("weka", "Rules between attributes of one or two labels."),
    "weka.associations.GeneralizedSequentialPatterns": ("gsp", "Sequential patterns."),
    "weka.associations.FilteredAssociator": ("filtered", "Filter the data, then mine it."),
    "weka.core.converters.ArffSaver": ("converters", "Write ARFF."),
    "weka.core.converters.CSVLoader": ("converters", "Read CSV as a table, and print ARFF."),
    "weka.core.converters.CSVSaver": ("converters", "Write CSV."),
    "weka.filters.AllFilter": ("filters", "Read, then write."),
    "weka.filters.MultiFilter": ("filters", "Apply several filters in turn."),
    "weka.filters.supervised.attribute.Discretize": ("filters", "Bin numbers by the class (MDL)."),
    _ATTRIBUTE + "Discretize": ("filters", "Bin numbers by equal width or frequency."),
    _ATTRIBUTE + "NominalToBinary": ("filters", "Make an attribute of each label."),
    _ATTRIBUTE + "NumericToBinary": ("filters", "Turn numbers into zero or not zero."),
    _ATTRIBUTE + "NumericToNominal": ("filters", "Make a label of each number."),
    _ATTRIBUTE + "Remove": ("filters", "Drop or keep attributes."),
    _ATTRIBUTE + "ReplaceMissingValues": ("filters", "Fill in the mean or the mode."),
    _ATTRIBUTE + "StringToNominal": ("filters", "Make a label of each string."),
    _INSTANCE + "NonSparseToSparse": ("filters", "Write rows in the sparse form."),
    _INSTANCE + "SparseToNonSparse": ("filters", "Write rows in full."),
}
CATALOG = COMMANDS | WEKA_CLASSES


def find(name: str) -> "Command":
    if name in CATALOG:
        command: Command = import_module(f"arffmine.cli.{CATALOG[name][0]}").COMMANDS[name]
        return command
    if name.startswith("weka."):
        raise OptionError("\n  ".join([f"{name} is not available. These are:", *WEKA_CLASSES]))
    raise OptionError(
        f"There is no command {name!r}.{suggestion(name, CATALOG)} See arffmine --help."
    )
