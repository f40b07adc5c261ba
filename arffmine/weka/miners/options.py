"""The options of Weka's Apriori and FPGrowth, and the line in which Weka echoes them."""

from collections.abc import Mapping
from typing import ClassVar

from arffmine.errors import OptionError
from arffmine.java import java_double
from arffmine.model.items import MAX_TOTAL_WEIGHT
from arffmine.options import Options, comma_list, option

# In the order of -T, each with the measure that it stands for.
METRICS = {
    "confidence": "confidence",
    "lift": "lift",
    "leverage": "leverage",
    "conviction": "weka_conviction",
}
NO_TEST = -1.0


def _metric_name(word: object) -> str:
    name = {str(number): name for number, name in enumerate(METRICS)}.get(str(word), str(word))
    if name.lower() not in METRICS:
        raise ValueError("0 to 3, or one of " + ", ".join(METRICS))
    return name.lower()


class MinerOptions(Options):
    """What the two miners share. Each subclass says what its supports mean."""

    weka_class: ClassVar[str]
    echo_order: ClassVar[str]
    instead: ClassVar = {
        "min_confidence": "min_metric",
        "confidence": "min_metric",
        "top": "num_rules",
    }

    num_rules: int = option("-N", 10, "How many rules to report.", at_least=1)
    metric: str = option(
        "-T",
        "confidence",
        "Rank by 0 confidence, 1 lift, 2 leverage or 3 conviction; the number or the name.",
        metavar="METRIC",
        parse=_metric_name,
    )
    min_metric: float | None = option(
        "-C",
        None,
        "The least value of the metric. Default: 0.9; but in Apriori 1.1 for lift and conviction, "
        "and 0.1 for leverage.",
    )
    delta: float = option("-D", 0.05, "How far the support falls in each cycle.", above=0)
    max_support: float = option("-U", 1.0, "Leave out rules with more support.", at_least=0)
    min_support: float = option(
        "-M", 0.1, "The lowest support to try.", at_least=0, at_most=MAX_TOTAL_WEIGHT
    )

    @property
    def least_metric(self) -> float:
        """`min_metric`, or its default."""
        return 0.9 if self.min_metric is None else self.min_metric

    def scheme(self) -> str:
        """The class and all its options, as Weka echoes them."""
        values = {spec.flag: getattr(self, spec.name) for spec in self.specs}
        values |= self._echoed()
        words = [self.weka_class]
        for flag in self.echo_order.split():
            value = values[flag]
            if value is True:
                words.append(flag)
            elif value is not False and value != "":
                words += [flag, java_double(value) if isinstance(value, float) else str(value)]
        return " ".join(words)

    def _echoed(self) -> Mapping[str | None, object]:
        """The values that Weka echoes in another form than they are held."""
        return {"-T": list(METRICS).index(self.metric), "-C": self.least_metric}


class AprioriOptions(MinerOptions):
    """Apriori"""

    weka_class = "weka.associations.Apriori"
    echo_order = "-I -R -N -T -C -D -U -M -S -A -V -Z -c -B"

    significance: float = option(
        "-S", NO_TEST, "Keep rules whose chi-square test has a p-value up to this; -1 for no test."
    )
    show_itemsets: bool = option("-I", False, "List the frequent itemsets too.")
    remove_missing: bool = option("-R", False, "Drop attributes that are missing in every row.")
    verbose: bool = option("-V", False, "Print the report of every cycle.")
    car: bool = option("-A", False, "Mine only rules that predict the class.")
    zero_as_missing: bool = option("-Z", False, "Make no item of each attribute's first label.")
    delimiters: str = option(
        "-B", "", "Print rules as rows: x between fields, y between items.", metavar="xy"
    )
    class_index: str = option(
        "-c", "last", "The class for -A: a position from 1, first, last or a name.", metavar="CLASS"
    )

    def check(self) -> None:
        if self.car and self.metric != "confidence":
            raise OptionError("Class rules (-A) are ranked by confidence alone. Leave out -T.")

    @property
    def least_metric(self) -> float:
        defaults = {"confidence": 0.9, "lift": 1.1, "leverage": 0.1, "conviction": 1.1}
        return defaults[self.metric] if self.min_metric is None else self.min_metric

    @property
    def is_delimited(self) -> bool:
        """Weka ignores a -B that is not two characters."""
        return len(self.delimiters) == 2

    def _echoed(self) -> Mapping[str | None, object]:
        positions = {"last": -1, "first": int(self.car)}  # Weka's 0 for first is no class
        return {
            **super()._echoed(),
            "-c": positions.get(self.class_index.lower(), self.class_index),
            "-B": self.is_delimited and self.delimiters,
        }


class FPGrowthOptions(MinerOptions):
    """FPGrowth (-D, -U and -M above 1 are row counts)"""

    weka_class = "weka.associations.FPGrowth"
    echo_order = "-P -I -N -T -C -D -U -M -S -transactions -rules -use-or"

    positive_index: int = option(
        "-P", 2, "Which of an attribute's two labels is the item.", at_least=1, at_most=2
    )
    max_items: int = option("-I", -1, "The most items in a rule; -1 for any number.")
    find_all: bool = option("-S", False, "Report every rule at the support -M, not the top N.")
    transactions_with: str = option(
        "-transactions", "", "Mine only the rows with these items.", metavar="A,B", parse=comma_list
    )
    rules_with: str = option(
        "-rules", "", "Keep only the rules with these items.", metavar="A,B", parse=comma_list
    )
    use_or: bool = option("-use-or", False, "In -transactions and -rules, one item is enough.")
    disk: bool = option("-disk", False, "Leave out the Evaluation frame, as Weka's -disk does.")
