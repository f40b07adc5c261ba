"""The options of Weka's Apriori and FPGrowth, and the items that they make of a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from arffmine.errors import OptionError
from arffmine.model.dataset import Attribute
from arffmine.model.items import MAX_TOTAL_WEIGHT, Item, every_item
from arffmine.options import comma_list, option
from arffmine.weka.associator import AssociatorOptions, ClassOptions, Cycle
from arffmine.wording import suggestion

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


def listed_names(names: str) -> list[str]:
    """The attributes in -rules or -transactions."""
    return [name.strip() for name in names.split(",") if name.strip()]


class DescentOptions(AssociatorOptions):
    """What the two miners share. Each subclass says what its supports mean."""

    is_binary: ClassVar[bool] = False  # an attribute has one or two labels, and gives one item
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
        "Minimum value of the metric. Default: 0.9; but in Apriori 1.1 for lift and conviction, "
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

    @property
    def drops_unused(self) -> bool:
        """Whether an attribute that is missing in every row is left out."""
        return False

    def echoed(self) -> Mapping[str | None, object]:
        return {"-T": list(METRICS).index(self.metric), "-C": self.least_metric}

    def items(self, attributes: Sequence[Attribute]) -> list[Item]:
        return every_item(attributes)

    @property
    def wanted(self) -> int | None:
        """The number of rules at which the loop stops."""
        return self.num_rules

    def lowest_share(self, total: int) -> float:
        """-M as a share of the rows."""
        return self.min_support

    def other_items(self) -> dict[str, "DescentOptions"]:
        """Options that make other items of the attributes, the nearest first, by their advice."""
        return {f"Use FPGrowth with -P {i}": FPGrowthOptions(positive_index=i) for i in (1, 2)}

    def smaller_searches(self, fitted: Cycle | None) -> list[str]:
        """Ways to need less memory, given the last cycle that fitted."""
        if fitted is None:
            return ["raise -M"]
        ways = [
            f"stop there with -M {self._stop_at(fitted)}",
            "try those between with a smaller -D",
        ]
        return ways + ["end sooner with a lower -C or -N"] * bool(fitted.itemsets)

    def _stop_at(self, cycle: Cycle) -> str:
        return f"{cycle.support:.6g}"


class AprioriOptions(ClassOptions, DescentOptions):
    """Apriori"""

    weka_class = "weka.associations.Apriori"
    echo_order = "-I -R -N -T -C -D -U -M -S -A -V -Z -c -B"

    significance: float = option(
        "-S", NO_TEST, "Keep rules whose chi-square test has a p-value up to this; -1 for no test."
    )
    show_itemsets: bool = option("-I", False, "List the frequent itemsets too.")
    remove_missing: bool = option("-R", False, "Drop attributes that are missing in every row.")
    verbose: bool = option("-V", False, "Print the report of every cycle.")
    zero_as_missing: bool = option("-Z", False, "Make no item of each attribute's first label.")
    delimiters: str = option(
        "-B", "", "Print rules as rows: x between fields, y between items.", metavar="xy"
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

    def echoed(self) -> Mapping[str | None, object]:
        return {**super().echoed(), "-B": self.is_delimited and self.delimiters}

    @property
    def drops_unused(self) -> bool:
        return self.remove_missing

    def items(self, attributes: Sequence[Attribute]) -> list[Item]:
        items, target = every_item(attributes), self.class_position(attributes)
        if self.zero_as_missing:
            return [item for item in items if item.label > 0 or item.attribute == target]
        return items

    def other_items(self) -> dict[str, DescentOptions]:
        return {"Add -Z": replace(self, zero_as_missing=True), **super().other_items()}

    def ignored(self, names: Sequence[str]) -> Iterator[str]:
        if self.delimiters and not self.is_delimited:
            yield "-B is ignored: it needs two characters, such as -B ',;'."
        if self.car and self.significance != NO_TEST:
            yield "-S is ignored with -A, as in Weka."


class FPGrowthOptions(DescentOptions):
    """FPGrowth (-D, -U and -M above 1 are row counts)"""

    weka_class = "weka.associations.FPGrowth"
    echo_order = "-P -I -N -T -C -D -U -M -S -transactions -rules -use-or"
    is_binary = True

    positive_index: int = option(
        "-P", 2, "Which of an attribute's two labels is the item.", at_least=1, at_most=2
    )
    max_items: int = option("-I", -1, "Maximum number of items in a rule; -1 for any number.")
    find_all: bool = option("-S", False, "Report every rule at the support -M, not the top N.")
    transactions_with: str = option(
        "-transactions", "", "Mine only the rows with these items.", metavar="A,B", parse=comma_list
    )
    rules_with: str = option(
        "-rules", "", "Keep only the rules with these items.", metavar="A,B", parse=comma_list
    )
    use_or: bool = option("-use-or", False, "In -transactions and -rules, one item is enough.")
    disk: bool = option("-disk", False, "Leave out the Evaluation frame, as Weka's -disk does.")

    @property
    def wanted(self) -> int | None:
        return None if self.find_all else self.num_rules

    @property
    def longest(self) -> int | None:
        return self.max_items if self.max_items > 0 else None

    @property
    def shows_evaluation(self) -> bool:
        return not self.disk

    def items(self, attributes: Sequence[Attribute]) -> list[Item]:
        """An item for each attribute: its only label, or the -P-th."""
        return [
            item
            for item in every_item(attributes)
            if item.label + 1 == min(self.positive_index, len(attributes[item.attribute].labels))
        ]

    def lowest_share(self, total: int) -> float:
        return self.min_support / total if self.min_support > 1 else self.min_support

    def other_items(self) -> dict[str, DescentOptions]:
        return {f"Use -P {i}": replace(self, positive_index=i) for i in (1, 2)}

    def smaller_searches(self, fitted: Cycle | None) -> list[str]:
        return [*super().smaller_searches(fitted), "limit the length of rules with -I"]

    def _stop_at(self, cycle: Cycle) -> str:
        """Supports are rounded up, so one in few digits may stand for another count."""
        return str(cycle.min_count) if cycle.min_count > 1 else super()._stop_at(cycle)

    def ignored(self, names: Sequence[str]) -> Iterator[str]:
        for name in listed_names(f"{self.transactions_with},{self.rules_with}"):
            if name not in names:
                yield f"There is no attribute {name!r}, so it is ignored.{suggestion(name, names)}"
