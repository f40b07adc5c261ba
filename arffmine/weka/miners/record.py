"""What a run of Apriori or FPGrowth found, and how it got there."""

from dataclasses import dataclass

from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.weka.associator import Facts, Run
from arffmine.weka.miners.encoding import TABLE_FAULTS
from arffmine.weka.miners.options import METRICS, DescentOptions

# Where Weka is wrong and we are not: what Weka does, and what we do.
FAULTS = {
    "car_one_item": "Weka reports no class rules when only one-item premises are frequent, "
    "though it has some. They are shown here.",
    "car_zero": "Weka ignores -Z with -A. Here it drops the first label of all but the class.",
    "class_first": "Weka refuses -c first. Here it is the first attribute.",
    "transactions": "Weka mines all rows despite -transactions. Here only those named are mined.",
    "sparse_entries": "In a sparse row, Weka's FPGrowth takes anything but the first label as "
    "present, even ?. Here a sparse row means the same as the same row written in full.",
    **TABLE_FAULTS,
    "zero_support": "At a support of 0 Weka's FPGrowth miscounts. Here a rule needs one row.",
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DescentRun(Run):
    """The last of its cycles has the threshold that was really used."""

    options: DescentOptions
    rules: Rules  # those that the report shows, in its order, with items in its order
    itemsets: Itemsets  # the last cycle's, unordered; with -A, premises counted with a class
    earlier: Rules  # with -V: the rules of the cycle before the last, and so of all before it
    best_missed: float | None = None  # with no rules: a lower -C that gives one
    header_support: float = 0.0  # what Apriori prints as its minimum support
    class_rules: Rules | None = None  # with -A and -I: the rule of each itemset
    first_class: int = 0  # with -A and -I: the item id of the class's first label

    measures = ("support", *METRICS.values())

    @property
    def patterns(self) -> Rules:
        return self.rules

    def facts(self) -> Facts:
        last = self.cycles[-1]
        return {
            "min_support": round(last.support, 12),  # without the error of repeated subtraction
            "min_count": last.min_count,
            f"min_{METRICS[self.options.metric]}": self.options.least_metric,
            "cycles": len(self.cycles),
        }
