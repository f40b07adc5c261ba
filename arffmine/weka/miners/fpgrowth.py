"""Weka's FPGrowth: its items, schedule, rounding and order. No FP-tree is needed for those."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.weka.miners.candidates import Candidates, Splits
from arffmine.weka.miners.descent import Step, check_delta, descend
from arffmine.weka.miners.encoding import Encoded
from arffmine.weka.miners.options import METRICS, FPGrowthOptions, listed_names
from arffmine.weka.miners.order import mask_keys
from arffmine.weka.miners.ranking import Policy
from arffmine.weka.miners.record import DescentRun


def schedule(options: FPGrowthOptions, total: int) -> list[Step]:
    """Every cycle that Weka would go through, if it never had enough rules."""
    lower, delta = (
        value / total if value > 1 else value for value in (options.min_support, options.delta)
    )
    supports = [lower if options.find_all else 1.0]
    if not options.find_all:
        check_delta(delta, f" of the {total:,} rows")
        while (support := supports[-1] - delta) >= lower:
            supports.append(support)
        if support + delta > lower:
            supports.append(lower)
    # An -M that is more than the rows is cut to a whole number.
    return [Step(s, int(s * total) if s > 1 else max(math.ceil(s * total), 1)) for s in supports]


def mine_fpgrowth(job: Encoded, options: FPGrowthOptions, budget: Budget) -> DescentRun:
    """The result's item ids are in Weka's order."""
    counter, names = job.counter, [job.attributes[item.attribute].name for item in job.items]
    chosen = _chosen_rows(counter, names, options)
    order = _weka_order(names, chosen.item_counts.tolist())
    rank, labels = np.argsort(order).astype(np.int32), [counter.labels[item] for item in order]
    max_length = options.max_items if options.max_items > 0 else None

    def count(min_count: int, budget: Budget) -> Candidates:
        found = chosen.frequent(min_count, budget, max_length=max_length)
        tree = found.tree._replace(item=np.hstack([rank, np.int32(0)])[found.tree.item])
        return Splits(replace(found, tree=tree, labels=labels))

    policy = _policy(options, [names[item] for item in order], chosen.total)
    run = descend(chosen, count, schedule(options, chosen.total), policy, options, budget)
    faults = {
        "transactions": chosen.total < counter.total,
        "zero_support": not run.cycles[-1].support,
    }
    applying = [name for name, applies in faults.items() if applies]
    return replace(run, item_counts=chosen.item_counts[order], faults=(*job.faults, *applying))


def _weka_order(names: Sequence[str], counts: Sequence[int]) -> list[int]:
    """By count descending, then by name descending, as Java compares strings."""
    keys = [
        (count, name.encode("utf-16-be", "surrogatepass"))
        for count, name in zip(counts, names, strict=True)
    ]
    return sorted(range(len(names)), key=keys.__getitem__, reverse=True)


def _named_items(listed: str, names: Sequence[str]) -> list[int]:
    """Like Weka, this passes over a name that is no attribute's."""
    return [names.index(name) for name in listed_names(listed) if name in names]


def _chosen_rows(
    counter: ItemCounter, names: Sequence[str], options: FPGrowthOptions
) -> ItemCounter:
    items = _named_items(options.transactions_with, names)
    chosen = counter.holding(items, any_of=options.use_or) if items else counter
    if not chosen.total:
        raise DataError(
            f"No row holds {'any' if options.use_or else 'all'} of {options.transactions_with}. "
            "Name other items in -transactions, or add -use-or."
        )
    return chosen


def _policy(options: FPGrowthOptions, names: Sequence[str], total: int) -> Policy:
    fewest, most = (
        int(bound) if bound > 1 else math.ceil(bound * total)
        for bound in (options.min_support, options.max_support)
    )
    required = _named_items(options.rules_with, names)

    def admits(itemsets: Itemsets) -> Array:
        admitted: Array = (itemsets.count >= fewest) & (itemsets.count <= most)
        if required:
            members = itemsets.tree.paths(itemsets.node)
            held = members.keep(np.isin(members.values, required)).lengths
            admitted &= held >= (1 if options.use_or else len(required))
        return admitted

    wanted = None if options.find_all else options.num_rules
    measure = METRICS[options.metric]
    return Policy(measure, options.least_metric, wanted, admits, mask_keys, counts_all=True)
