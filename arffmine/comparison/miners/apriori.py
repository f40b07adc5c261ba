"""The options and the mistakes of Weka's that could have given a report of Apriori."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.diff.rounding import HALF_A_DIGIT
from arffmine.comparison.explain.faults import misread
from arffmine.comparison.explain.rerun import Attempt, Emulation, Guesser, Rerun
from arffmine.comparison.explain.thresholds import (
    ROUND_DELTAS,
    ROUND_SIZES,
    lowest_count,
    other_class,
    predicted_class,
    round_below,
    upper_supports,
    without_header,
)
from arffmine.comparison.miners.apriori_parser import AprioriParser
from arffmine.comparison.parse.printed import Entry, Model
from arffmine.model.arrays import Array
from arffmine.model.dataset import Dataset, SparseCells
from arffmine.model.itemsets import Itemsets
from arffmine.weka.miners import apriori
from arffmine.weka.miners.options import NO_TEST, AprioriOptions
from arffmine.weka.miners.record import FAULTS, DescentRun

SUREST_WIDTH = 4  # wider padding of rule numbers may be a paste's indentation
SCHEDULE_FACTS = ("cycles", "minimum support", "minimum count")
START_AT_UPPER = "Weka 3.6's Apriori starts its cycles at -U. Later versions start at 1."


class AprioriGuesser(Guesser[AprioriOptions]):
    parser = AprioriParser()

    def guesses(self, rerun: Rerun, base: AprioriOptions) -> Iterator[AprioriOptions]:
        model, least = rerun.model, rerun.model.facts.get("minimum metric")
        base = replace(
            base,
            metric=model.metric,
            min_metric=value_of(least) + 0.0 if least else None,
            significance=value_of(model.facts.get("significance level", str(NO_TEST))),
            show_itemsets=bool(model.itemsets),
            verbose=len(rerun.report.models) > 1,
            delimiters=model.delimiter and model.delimiter + model.separators[0],
        )
        if "outcome" in model.facts:
            yield base
            return
        if not model.is_whole:
            for mode in _class_modes(rerun, base):
                yield from without_header(rerun, mode)
            return
        modes, sizes = _class_modes(rerun, base), _sizes(model)
        tried = (replace(mode, num_rules=size) for size, mode in product(sizes, modes))
        found = False
        for options in _schedules(rerun, list(tried)):
            found = True
            yield options
        if not found:  # the header contradicts itself or the data, and the rerun will show where
            lowest = lowest_count(rerun) / rerun.recounter.counter.total
            stated = value_of(model.facts["minimum support"])
            for support, mode in product((stated, round_below(lowest)), modes):
                if lowest / 2 <= support <= 1:
                    yield replace(mode, num_rules=sizes[0], min_support=support)

    def narrowed(self, rerun: Rerun, lacking: Sequence[Entry]) -> Iterator[AprioriOptions]:
        recounter = rerun.recounter
        premises = {name for rule in rerun.model.patterns for name in recounter.sides(rule)[0]}
        if all(recounter.items[recounter.id_of[name]].label for name in premises):
            yield AprioriOptions(zero_as_missing=True)
        yield from (AprioriOptions(max_support=share) for share in upper_supports(rerun, lacking))

    def removable(self, rerun: Rerun, attempt: Attempt, names: list[str]) -> list[str]:
        """At one support, the header lacks just the itemsets of the removed attributes."""
        saved, run = attempt.rest.saved, attempt.run
        count = attempt.rest.other.facts.get("minimum count", "")
        if not isinstance(run, DescentRun) or saved.facts.get("minimum count") != count:
            return names
        found = run.itemsets.take(run.itemsets.count >= run.cycles[-1].min_count)
        ours, sizes = np.bincount(found.lengths, minlength=1), _sizes_by_attribute(rerun, found)
        spare = ours - [int(saved.facts.get(f"size of L({size})", 0)) for size in range(len(ours))]
        fitting = np.flatnonzero(sizes.any(1) & (sizes <= spare).all(1))
        ranked = [rerun.data.names[at] for at in sorted(fitting, key=lambda at: -sizes[at].sum())]
        return [name for name in ranked if name in names]

    def meaning(self, data: Dataset, found: AprioriOptions, asked: AprioriOptions) -> str:
        said = other_class(data, found, asked)
        if found.zero_as_missing != asked.zero_as_missing:
            does = "leaves out" if found.zero_as_missing else "mines"
            said += f" So it {does} absent items, which have each attribute's first label."
        return said

    def emulations(
        self, rerun: Rerun, attempt: Attempt, asked: AprioriOptions | None
    ) -> Iterator[Emulation]:
        data, cells, run = rerun.data, rerun.data.cells, attempt.run
        if isinstance(cells, SparseCells) and data.sparse_rows is not None:
            everywhere = replace(data, cells=cells._replace(fill=np.zeros_like(cells.fill)))
            yield misread(FAULTS["sparse_one_label"], rerun.on(everywhere), asked)
        if run is None or not isinstance(run.options, AprioriOptions):
            return
        if "car_one_item" in run.faults and "outcome" in rerun.model.facts:
            # The run meets the fault's condition, and the report has no more to check.
            yield Emulation("weka_fault", FAULTS["car_one_item"], rerun, rerun.recount())
        if "car_zero" in run.faults:
            without = rerun.attempt(replace(attempt.options, zero_as_missing=False))
            yield Emulation("weka_fault", FAULTS["car_zero"], rerun, without)
        if run.options.max_support < 1:  # -R lowers it too
            yield from _from_upper(
                rerun, replace(attempt.options, max_support=run.options.max_support)
            )


def _sizes_by_attribute(rerun: Rerun, found: Itemsets) -> Array:
    """[attribute, size]: how many of the itemsets have one of its items."""
    recounter, members = rerun.recounter, found.members()
    owner = np.array([recounter.items[recounter.id_of[name]].attribute for name in found.labels])
    sizes = np.zeros((len(rerun.data.attributes), found.lengths.max(initial=0) + 1), int)
    np.add.at(sizes, (owner[members.values], found.lengths[members.row_of_each()]), 1)
    return sizes


def _class_modes(rerun: Rerun, base: AprioriOptions) -> list[AprioriOptions]:
    """Class rules print their confidence alone, but so does every rule in Weka 3.6."""
    is_bare = not any(rule.figure("lift") for rule in rerun.model.patterns)
    target = predicted_class(rerun) if is_bare and base.metric == "confidence" else None
    return [replace(base, car=True, class_index=target), base] if target else [base]


def _sizes(model: Model) -> list[int]:
    """The values of -N to try. Rule numbers are padded to its width."""
    shown, width = model.last_number, model.number_width or 0
    more = next(size for size in ROUND_SIZES if size > shown)
    if width <= len(str(shown)):
        return [shown, more] if shown else [more]
    padded = (
        apriori.ALL_CLASS_RULES if width >= 10 else 10 ** (width - 1) * (5 if width == 4 else 1)
    )
    return [padded, shown, more] if shown == 10 or width > SUREST_WIDTH else [padded]


def _schedules(rerun: Rerun, bases: list[AprioriOptions]) -> Iterator[AprioriOptions]:
    """With each -D and -M that gives the header's support and cycles. Nothing is mined for this."""
    facts, total = rerun.model.facts, rerun.recounter.counter.total
    support, count = value_of(facts["minimum support"]), int(facts["minimum count"])
    cycles = int(facts["cycles"])
    even = round((1 - support) / max(cycles, 1), 9)
    deltas = [
        delta
        for delta in dict.fromkeys([*ROUND_DELTAS, *[even] * (0 < even == round(even, 2))])
        if cycles == 1 or abs(1 - cycles * delta - support) < 2 * delta + 0.01
    ]
    shares = [support, *(float(f"{count / total:.{digits}g}") for digits in (1, 2))]
    for delta, base in product(deltas, bases):
        bounds = [0.1, *shares, *(round(share - delta, 6) for share in shares), 0.0]
        for bound in dict.fromkeys(bound for bound in bounds if 0 <= bound <= 1):
            options = replace(base, delta=delta, min_support=bound)
            steps = apriori.schedule(options, total)
            has_enough = len(rerun.model.patterns) == options.num_rules
            if cycles and (cycles == len(steps) or (cycles < len(steps) and has_enough)):
                shown = apriori.header_support(options, total, steps[cycles - 1].support)
                if abs(shown - support) < HALF_A_DIGIT and apriori.instances(shown, total) == count:
                    yield options


def _from_upper(rerun: Rerun, options: AprioriOptions) -> Iterator[Emulation]:
    """Mine at the support that the report's last cycle has on 3.6's schedule."""
    total, steps = rerun.recounter.counter.total, int(rerun.model.facts.get("cycles", 0))
    support, lower = options.max_support, max(options.min_support, 1 / total)
    for _ in range(min(steps, math.ceil(1 / options.delta) + 1)):
        support = max(support - options.delta, lower)
    shown = apriori.header_support(options, total, support)
    share, count = (value_of(rerun.model.facts.get(name)) for name in SCHEDULE_FACTS[1:])
    is_on_schedule = (steps - 1) * options.delta < options.max_support - lower + 1e-9 or steps == 1
    if (
        is_on_schedule
        and abs(shown - share) < HALF_A_DIGIT
        and count == apriori.instances(shown, total)
    ):
        attempt = rerun.attempt(replace(options, delta=1.0, min_support=support, verbose=False))
        others = [fact for fact in attempt.rest.facts if fact.subject not in SCHEDULE_FACTS]
        attempt = attempt._replace(rest=attempt.rest._replace(facts=others))
        yield Emulation("weka_version", START_AT_UPPER, rerun, attempt)
