"""The options that could have given a report, the likeliest first."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.diff.rounding import HALF_A_DIGIT, printed
from arffmine.comparison.explain.rerun import Rerun
from arffmine.comparison.parse.printed import Model
from arffmine.comparison.parse.schemes import RunOptions
from arffmine.weka.miners import apriori
from arffmine.weka.miners.gsp import GspOptions
from arffmine.weka.miners.options import METRICS, NO_TEST, AprioriOptions, FPGrowthOptions


def _descending(*groups: Iterable[float]) -> list[float]:
    return sorted({value for group in groups for value in group}, reverse=True)


ROUND_SUPPORTS = _descending(
    (step / 20 for step in range(1, 21)),
    (step / 100 for step in range(1, 10)),
    [0.025, 0.005, 0.002, 0.001, 0.0005, 0.0001],
)
ROUND_METRICS = _descending(
    (step / 20 for step in range(41)),
    [100, 50, 20, 10, 5, 4, 3, 2.5, 0.99, 0.98, 0.02, 0.01, 0.001, -0.05, -1],
)
ROUND_DELTAS = (0.05, 0.1, 0.01, 0.02, 0.025, 0.005, 0.001, 0.2, 0.25)
ROUND_SIZES = (10, 20, 50, 99, 100, 200, 500, 1000, 5000, *(10**power for power in range(4, 10)))
SUREST_WIDTH = 4  # wider padding of rule numbers may be a paste's indentation
MOST_PROBES = 60


def guesses(bench: Rerun, base: RunOptions) -> Iterator[RunOptions]:
    if isinstance(base, GspOptions):
        return _gsp(bench, base)
    if isinstance(base, FPGrowthOptions):
        return _fpgrowth(bench, base)
    return _apriori(bench, base)


def _apriori(bench: Rerun, base: AprioriOptions) -> Iterator[AprioriOptions]:
    model = bench.model
    base = replace(
        base,
        metric=model.metric,
        min_metric=value_of(model.facts.get("minimum metric", "0.9")) + 0.0,
        significance=value_of(model.facts.get("significance level", str(NO_TEST))),
        show_itemsets=bool(model.itemsets),
        verbose=len(bench.report.models) > 1,
        delimiters=model.delimiter and model.delimiter + model.separator,
    )
    if "outcome" in model.facts:
        yield base
        return
    modes, sizes = _class_modes(bench, base), _sizes(model)
    tried = (replace(mode, num_rules=size) for size, mode in product(sizes, modes))
    found = False
    for options in _schedules(bench, list(tried)):
        found = True
        yield options
    if not found:  # the header contradicts itself or the data, and the rerun will show where
        lowest = _lowest_count(bench) / bench.recounter.counter.total
        stated = value_of(model.facts["minimum support"])
        for support, mode in product((stated, _round_below(lowest)), modes):
            if lowest / 2 <= support <= 1:
                yield replace(mode, num_rules=sizes[0], min_support=support)


def _class_modes(bench: Rerun, base: AprioriOptions) -> list[AprioriOptions]:
    """Class rules print their confidence alone, but so does every rule in Weka 3.6."""
    rules, recounter = bench.model.patterns, bench.recounter
    if base.metric != "confidence" or any(rule.figure("lift") for rule in rules):
        return [base]
    names = {name for rule in rules for name in recounter.sides(rule)[1]} & recounter.id_of.keys()
    classes = {recounter.items[recounter.id_of[name]].attribute + 1 for name in names}
    if len(classes) > 1:
        return [base]
    class_index = "".join(map(str, classes - {len(bench.data.attributes)})) or "last"
    return [replace(base, car=True, class_index=class_index), base]


def _sizes(model: Model) -> list[int]:
    """The values of -N to try. Rule numbers are padded to its width."""
    shown, width = len(model.patterns), model.number_width or 0
    more = next(size for size in ROUND_SIZES if size > shown)
    if width <= len(str(shown)):
        return [shown, more] if shown else [more]
    padded = (
        apriori.ALL_CLASS_RULES if width >= 10 else 10 ** (width - 1) * (5 if width == 4 else 1)
    )
    return [padded, shown, more] if shown == 10 or width > SUREST_WIDTH else [padded]


def _schedules(bench: Rerun, bases: list[AprioriOptions]) -> Iterator[AprioriOptions]:
    """With each -D and -M that gives the header's support and cycles. Nothing is mined for this."""
    facts, total = bench.model.facts, bench.recounter.counter.total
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
            has_enough = len(bench.model.patterns) == options.num_rules
            if cycles and (cycles == len(steps) or (cycles < len(steps) and has_enough)):
                shown = apriori.header_support(options, total, steps[cycles - 1].support)
                if abs(shown - support) < HALF_A_DIGIT and apriori.instances(shown, total) == count:
                    yield options


def _fpgrowth(bench: Rerun, base: FPGrowthOptions) -> Iterator[FPGrowthOptions]:
    model, recounter = bench.model, bench.recounter
    base = replace(
        base,
        metric=model.metric,
        positive_index=recounter.positive_index,
        use_or=base.use_or or recounter.use_or,
        num_rules=max(int(model.facts.get("rules displayed", base.num_rules)), 1),
        find_all="rules found" in model.facts and "rules displayed" not in model.facts,
        rules_with=model.facts.get("rules with", ""),
        transactions_with=model.facts.get("transactions with", ""),
    )
    if not model.patterns:
        yield base
        return
    found = int(model.facts.get("rules found", 0))
    misses = {}
    for options, count in _probes(bench, base, found):
        if count == found:
            yield options
        misses[options] = abs(count - found)
    yield from sorted(misses, key=misses.__getitem__)[:2]


def _probes(
    bench: Rerun, base: FPGrowthOptions, found: int
) -> Iterator[tuple[FPGrowthOptions, int]]:
    """Thresholds that admit every rule shown, and how many rules each finds.

    Lower ones only find more, so each descent ends once there are enough.
    """
    fewest, total = _lowest_count(bench), bench.recounter.counter.total
    least = _lowest_metric(bench)
    metrics = [metric for metric in ROUND_METRICS if metric <= least]
    supports = [s for s in ROUND_SUPPORTS if math.ceil(s * total - 1e-9) <= fewest]
    probes = 0

    def probe(**thresholds: float) -> tuple[FPGrowthOptions, int, float]:
        options = replace(base, **thresholds)  # type: ignore[arg-type]
        last = bench.mine(options).cycles[-1]
        return options, last.rules, last.support

    if base.min_support in supports and base.least_metric in metrics:
        yield probe()[:2]
    for delta in (0.05, 0.1):
        for metric in metrics:
            counts = []
            for support in supports[: MOST_PROBES - probes]:
                options, count, reached = probe(min_metric=metric, min_support=support, delta=delta)
                probes += 1
                counts.append(count)
                yield options, count
                if count >= found or reached > support + 1e-9:
                    break
            if not counts or counts[0] > found or (reached - 1e-9) * total > fewest:
                break
    if found == len(bench.model.patterns):  # no rule is hidden, so any thresholds are a fair test
        rows = fewest if fewest > 1 else 0.5 / total
        yield probe(min_metric=math.floor(least * 1000) / 1000, min_support=rows)[:2]


def _lowest_count(bench: Rerun) -> int:
    """Among the rules that the data bears out."""
    counts = bench.recounter.shown_counts.ab[bench.recounter.holds]
    return int(counts.min(initial=bench.recounter.counter.total))


def _lowest_metric(bench: Rerun) -> float:
    model, recounter = bench.model, bench.recounter
    exact = recounter.shown_counts.measure(METRICS[model.metric])[recounter.holds]
    return float(exact[np.isfinite(exact)].min(initial=ROUND_METRICS[0]))


def _round_below(share: float) -> float:
    return next((support for support in ROUND_SUPPORTS if support <= share), share)


def _gsp(bench: Rerun, base: GspOptions) -> Iterator[GspOptions]:
    """The lowest count shown is the threshold, unless it is false or -F has hidden lower ones."""
    model, total = bench.model, max(len(np.unique(bench.data.column(0))), 1)
    counts = np.unique(printed(model.patterns, "count")).tolist()
    supports = [_gsp_support(count, total) for count in counts[:2]] or [base.min_support, 1.0]
    if int(model.facts.get("sequences found", 0)) > len(model.patterns):
        below = {math.floor(s * total + 0.5): s for s in ROUND_SUPPORTS if s < supports[0]}
        for support, required in product([supports[0], *below.values()][:4], _gsp_filters(bench)):
            yield replace(base, min_support=support, filter_attributes=required)
    yield from (replace(base, min_support=support) for support in supports)


def _gsp_support(count: float, total: int) -> float:
    shares = [0.9, *(round(count / total, digits) for digits in range(1, 16))]
    return next((share for share in shares if math.floor(share * total + 0.5) == count), 1.0)


def _gsp_filters(bench: Rerun) -> list[str]:
    """The attributes that have a label in every element shown: all of them, then each."""
    elements = {side for pattern in bench.model.patterns for side in bench.recounter.sides(pattern)}
    always = [
        str(position)
        for position, attribute in enumerate(bench.data.attributes[1:])
        if not any(map(set(attribute.labels).isdisjoint, elements))
    ]
    return list(dict.fromkeys([",".join(always), *always[:1]])) if always else []
