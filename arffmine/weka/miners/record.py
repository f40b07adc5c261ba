"""What a run of Apriori or FPGrowth found, and how it got there."""

from collections.abc import Sequence
from typing import NamedTuple

from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.weka.miners.options import MinerOptions

# Where Weka is wrong and we are not: what Weka does, and what we do.
FAULTS = {
    "car_one_item": "Weka reports no class rules when only one-item premises are frequent, "
    "though it has some. They are shown here.",
    "car_zero": "Weka ignores -Z with -A. Here it drops the first label of all but the class.",
    "class_first": "Weka refuses -c first. Here it is the first attribute.",
    "transactions": "Weka mines all rows despite -transactions. Here only those named are mined.",
    "sparse_entries": "In a sparse row, Weka's FPGrowth takes anything but the first label as "
    "present, even ?. Here a sparse row means the same as its dense twin.",
    "sparse_one_label": "Weka cannot tell a sparse row that lists a one-label attribute from one "
    "that omits it. Here an omitted one is absent.",
    "row_weights": "Weka refuses row weights. Here a row counts as many times as its weight.",
    "zero_support": "At a support of 0 Weka's FPGrowth miscounts. Here a rule needs one row.",
}


class Cycle(NamedTuple):
    support: float
    min_count: int
    itemsets: int  # how many are frequent
    rules: int  # how many are kept; for FPGrowth, found


class WekaRun(NamedTuple):
    options: MinerOptions  # as Weka would echo them after the run
    rules: Rules  # those that the report shows, in its order, with items in its order
    cycles: Sequence[Cycle]  # the last has the threshold that was really used
    itemsets: Itemsets  # the last cycle's, unordered; with -A, premises counted with a class
    item_counts: Array  # beside the labels of `itemsets`
    earlier: Rules  # with -V: the rules of the cycle before the last, and so of all before it
    best_missed: float | None = None  # with no rules: a lower -C that gives one
    header_support: float = 0.0  # what Apriori prints as its minimum support
    class_rules: Rules | None = None  # with -A and -I: the rule of each itemset
    first_class: int = 0  # with -A and -I: the item id of the class's first label
    faults: Sequence[str] = ()  # the keys of FAULTS that make Weka's report differ
    advice: str = ""  # what to change, if there are no rules or they are about absent items
