"""Weka's Apriori and its car mode: their items, schedule, rounding and order."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import cast

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.parts import Parts
from arffmine.model.arrays import Array
from arffmine.model.dataset import Dataset
from arffmine.model.rules import Rules
from arffmine.weka.associator import Tested
from arffmine.weka.miners.candidates import Candidates, ClassPairs, Splits, rows_lacking_two
from arffmine.weka.miners.descent import SupportStep, check_delta, descend
from arffmine.weka.miners.encoding import Encoded, encode
from arffmine.weka.miners.options import METRICS, NO_TEST, AprioriOptions
from arffmine.weka.miners.order import class_pair_keys, consequence_keys, mask_keys
from arffmine.weka.miners.ranking import Policy
from arffmine.weka.miners.record import DescentRun

ALL_CLASS_RULES = 2**31 - 1  # this -N makes car mode start at the lower bound
TOLERANCE = 1e-6


def schedule(options: AprioriOptions, total: int) -> list[SupportStep]:
    """Every cycle that Weka would go through, if it never had enough rules."""
    check_delta(options.delta, "")
    lower = _lower_bound(options, total)
    all_at_once = options.car and options.num_rules == ALL_CLASS_RULES
    support = lower if all_at_once else max(1.0 - options.delta, lower)
    steps: list[SupportStep] = []
    while not steps or (lower - support < TOLERANCE and round(support * total) >= 1):
        rounding = _class_threshold if options.car else instances
        steps.append(SupportStep(support, rounding(support, total)))
        support = _lowered(support, options.delta, lower)
        if support == steps[-1].support:  # an -M so large that the step is lost in rounding
            break
    return steps


def header_support(options: AprioriOptions, total: int, support: float) -> float:
    """What the report shows after a cycle at `support`: Weka steps down, then adds the delta."""
    return _lowered(support, options.delta, _lower_bound(options, total)) + options.delta


def instances(support: float, total: int) -> int:
    return int(support * total + 0.5)


def _lower_bound(options: AprioriOptions, total: int) -> float:
    return 1 / total if options.min_support * total < 1 else options.min_support


def _lowered(support: float, delta: float, lower: float) -> float:
    return support - delta if support == lower or support - delta > lower else lower


def _class_threshold(support: float, total: int) -> int:
    rows = support * total
    return int(rows) if rows.is_integer() else math.floor(float(np.float32(rows + 0.5)) + 0.5)


def mine_apriori(job: Encoded, options: AprioriOptions, budget: Budget) -> DescentRun:
    counter = job.counter
    if options.max_support == 1:  # this drops no rule, but Weka echoes it
        options = replace(options, max_support=job.commonest)
    steps, policy = schedule(options, counter.total), _policy(options, counter.total)
    if options.car:
        run = _class_rules(job, steps, policy, options, budget)
    else:

        def count(min_count: int, budget: Budget) -> Candidates:
            return Splits(
                counter.frequent(min_count, budget), partial(rows_lacking_two, counter, min_count)
            )

        run = descend(counter, count, steps, policy, options, budget)
    shown = header_support(options, counter.total, run.cycles[-1].support)
    return replace(
        run, header=(shown, instances(shown, counter.total)), faults=(*job.faults, *run.faults)
    )


def apriori_tests(
    data: Parts[Dataset], run: DescentRun, names: Sequence[str], budget: Budget
) -> Tested:
    from arffmine.mining.stored_measures import FREE, rule_columns

    job, wanted = encode(data, run.options), FREE
    if (is_class := _class_mask(job, cast(AprioriOptions, run.options))).any():
        wanted = FREE._replace(lhs=~is_class, rhs=is_class, max_consequent=1)
    return rule_columns(names, run.rules, job.counter, run.cycles[-1].min_count, budget, wanted)


def _class_mask(job: Encoded, options: AprioriOptions) -> Array:
    target = options.class_position(job.attributes)
    return np.array([item.attribute == target for item in job.items], bool)


def _class_rules(
    job: Encoded,
    steps: Sequence[SupportStep],
    policy: Policy,
    options: AprioriOptions,
    budget: Budget,
) -> DescentRun:
    counter, is_class = job.counter, _class_mask(job, options)
    latest: list[ClassPairs] = []

    @cache
    def rows_of(label: int) -> ItemCounter:
        return counter.holding([label]).keep_items(~is_class)

    def count(min_count: int, budget: Budget) -> Candidates:
        latest.clear()
        labels = (is_class & (counter.item_counts >= min_count)).nonzero()[0].tolist()
        latest.append(ClassPairs(counter, {i: rows_of(i) for i in labels}, min_count, budget))
        return latest[0]

    run = descend(counter, count, steps, policy, options, budget)
    if options.show_itemsets:
        pairs = latest[0].pairs(latest[0].frequent(run.cycles[-1].min_count))
        run = replace(run, class_rules=pairs, first_class=int(is_class.argmax()))
    applies = {
        "car_zero": options.zero_as_missing,
        "class_first": options.class_index.lower() == "first",
        "car_one_item": len(run.rules) and run.itemsets.lengths.max() == 1,
    }
    return replace(run, faults=[fault for fault in applies if applies[fault]])


def _policy(options: AprioriOptions, total: int) -> Policy:
    most = instances(min(options.max_support, 1), total)
    tested = options.significance != NO_TEST and not options.car  # Weka's car mode ignores -S
    by_consequence = options.metric == "confidence" and not tested
    return Policy(
        METRICS[options.metric],
        options.least_metric,
        options.num_rules,
        admits=lambda itemsets: itemsets.count <= most,
        tie_keys=class_pair_keys
        if options.car
        else consequence_keys
        if by_consequence
        else mask_keys,
        frequent_first=True,
        shows_cycles=options.verbose,
        passes=_chi_square_test(options.significance) if tested else None,
    )


def _chi_square_test(level: float) -> Callable[[Rules], Array]:
    """With one degree of freedom, chi-square is the square of a normal variable."""
    from statistics import NormalDist

    smallest = 1e-308  # Weka's p-value is 0 from about here
    critical = NormalDist().inv_cdf(min(max(level, smallest), 1) / 2) ** 2
    return lambda rules: (np.nan_to_num(rules.measure("chi_square")) >= critical) & (level >= 0)
