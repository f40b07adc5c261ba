"""Weka's FPGrowth: its items, schedule, rounding and order. No FP-tree is needed for those."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.parts import Parts
from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.dataset import Dataset
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.weka.associator import Tested
from arffmine.weka.miners.candidates import Candidates, Splits, rows_lacking_two
from arffmine.weka.miners.descent import SupportStep, check_delta, descend
from arffmine.weka.miners.encoding import Encoded, encode
from arffmine.weka.miners.options import METRICS, FPGrowthOptions, listed_names
from arffmine.weka.miners.order import mask_keys
from arffmine.weka.miners.ranking import Policy
from arffmine.weka.miners.record import DescentRun


def schedule(options: FPGrowthOptions, total: int) -> list[SupportStep]:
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
    return [
        SupportStep(s, int(s * total) if s > 1 else max(math.ceil(s * total), 1)) for s in supports
    ]


def mine_fpgrowth(job: Encoded, options: FPGrowthOptions, budget: Budget) -> DescentRun:
    """The result's item ids are in Weka's order."""
    counter, (chosen, names, order) = job.counter, _chosen_and_ordered(job, options)
    rank, labels = np.argsort(order), [counter.labels[item] for item in order]

    def count(min_count: int, budget: Budget) -> Candidates:
        found = _renumbered(
            chosen.frequent(min_count, budget, max_length=options.longest), rank, labels
        )
        return Splits(found, partial(rows_lacking_two, chosen, min_count))

    policy = _policy(options, [names[item] for item in order], chosen.total)
    run = descend(chosen, count, schedule(options, chosen.total), policy, options, budget)
    faults = {
        "transactions": chosen.total < counter.total,
        "zero_support": not run.cycles[-1].support,
    }
    applying = [name for name, applies in faults.items() if applies]
    return replace(run, item_counts=chosen.item_counts[order], faults=(*job.faults, *applying))


def fpgrowth_tests(
    data: Parts[Dataset], run: DescentRun, names: Sequence[str], budget: Budget
) -> Tested:
    from arffmine.mining.stored_measures import FREE, rule_columns

    options = cast(FPGrowthOptions, run.options)
    chosen, _, order = _chosen_and_ordered(encode(data, options), options)
    premise, consequence = (
        _renumbered(side, np.array(order), chosen.labels)
        for side in (run.rules.premise, run.rules.consequence)
    )
    rules, wanted = (
        Rules(premise, consequence, run.rules.count),
        FREE._replace(max_length=options.longest),
    )
    return rule_columns(names, rules, chosen, run.cycles[-1].min_count, budget, wanted)


def _chosen_and_ordered(
    job: Encoded, options: FPGrowthOptions
) -> tuple[ItemCounter, list[str], list[int]]:
    """The rows to mine, each item's attribute, and the items in Weka's order."""
    names = [job.attributes[item.attribute].name for item in job.items]
    chosen = _chosen_rows(job.counter, names, options)
    return chosen, names, _weka_order(names, chosen.item_counts.tolist())


def _renumbered(sets: Itemsets, new_ids: Array, labels: Sequence[str]) -> Itemsets:
    tree = sets.tree._replace(item=np.hstack([new_ids, 0]).astype(np.int32)[sets.tree.item])
    return replace(sets, tree=tree, labels=labels)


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

    measure = METRICS[options.metric]
    return Policy(measure, options.least_metric, options.wanted, admits, mask_keys, counts_all=True)
