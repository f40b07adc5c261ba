"""Weka's faults, and the ways of Weka 3.6, as causes of a difference.

Each is checked by making the same mistake on purpose. Only if that gives the saved report is it
named as the cause.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from arffmine.comparison.alignment import value_of
from arffmine.comparison.bench import Attempt, Bench
from arffmine.comparison.inference import best_attempt
from arffmine.comparison.rounding import HALF_A_DIGIT, is_halfway, old_rounding, printed
from arffmine.comparison.schemes import RunOptions
from arffmine.comparison.verdict import Cause
from arffmine.miners import apriori, gsp
from arffmine.miners.fpgrowth import fpgrowth_items
from arffmine.miners.options import METRICS, AprioriOptions, FPGrowthOptions
from arffmine.miners.record import FAULTS, WekaRun
from arffmine.model.dataset import MISSING, Dataset, SparseCells
from arffmine.model.ragged import run_starts

Mistake = tuple[Cause, str, Attempt]

SCHEDULE_FACTS = ("cycles", "minimum support", "minimum count")
STRICT_METRIC = (
    "Weka 3.6's FPGrowth leaves out a rule whose metric is exactly -C. Later versions keep it."
)
START_AT_UPPER = "Weka 3.6's Apriori starts its cycles at -U. Later versions start at 1."
WEIGHTS_IGNORED = (
    "Weka 3.6 ignores row weights, and later versions refuse them. "
    "Here a row counts as many times as its weight."
)


def mistakes(bench: Bench, attempt: Attempt, asked: RunOptions | None) -> Iterator[Mistake]:
    """Each mistake that Weka could have made here, with what it leads to."""
    for explanation, data in _misread(bench, attempt.options):
        yield (
            "weka_fault",
            explanation,
            best_attempt(Bench(bench.report, data, bench.budget), asked),
        )
    options, run = attempt.options, attempt.run
    if isinstance(options, AprioriOptions) and isinstance(run, WekaRun):
        if "car_one_item" in run.faults and "outcome" in bench.model.facts:
            yield "weka_fault", FAULTS["car_one_item"], _excused(attempt)
        if "car_zero" in run.faults:
            yield (
                "weka_fault",
                FAULTS["car_zero"],
                bench.rerun(replace(options, zero_as_missing=False)),
            )
        if run.options.max_support < 1:
            yield from _from_upper_bound(
                bench, replace(options, max_support=run.options.max_support)
            )
    elif isinstance(options, FPGrowthOptions):
        if options.transactions_with:
            unfiltered = asked and replace(options, transactions_with="")
            yield (
                "weka_fault",
                FAULTS["transactions"],
                best_attempt(_with_all_rows(bench), unfiltered),
            )
        above = replace(options, min_metric=math.nextafter(options.least_metric, math.inf))
        if _may_be_old(bench):
            yield "weka_version", STRICT_METRIC, bench.rerun(above)
    elif isinstance(run, gsp.GspRun) and "id_position" in run.faults:
        counts = [pattern.figure("count") for pattern in bench.model.patterns]
        if counts == list(map(str, run.found.count[run.shown].tolist())) and not attempt.rest.facts:
            yield "weka_fault", gsp.FAULTS["id_position"], _excused(attempt)


def _excused(attempt: Attempt) -> Attempt:
    nothing = attempt.rest._replace(
        changes=[], only_saved=[], only_other=[], facts=[], misplaced=[]
    )
    return attempt._replace(rest=nothing, harmless=[])


def _misread(bench: Bench, options: RunOptions | None) -> Iterator[tuple[str, Dataset]]:
    """The data as Weka takes it, where that is not as it is."""
    data, miner = bench.data, bench.model.miner
    if data.weights is not None and (data.weights != 1).any():
        yield WEIGHTS_IGNORED, replace(data, weights=None)
    if isinstance(options, gsp.GspOptions):
        index = int(options.id_index) if options.id_index.isdecimal() else 0
        starts, sequences = run_starts(data.column(index)), len(data.attributes[index].labels)
        if 0 < sequences < len(starts):  # Weka takes a run of rows for each id, and stops
            first = data.take(slice(int(starts[sequences])))
            ids = starts.searchsorted(np.arange(len(first)), "right") - 1
            columns = [ids if at == index else first.column(at) for at in range(len(data.names))]
            yield gsp.FAULTS["rows_apart"], replace(first, cells=tuple(columns))
    elif isinstance(cells := data.cells, SparseCells) and data.sparse_rows is not None:
        if miner == "Apriori":
            everywhere = cells._replace(fill=np.zeros_like(cells.fill))
            yield FAULTS["sparse_one_label"], replace(data, cells=everywhere)
        else:
            fpgrowth = options if isinstance(options, FPGrowthOptions) else FPGrowthOptions()
            yield (
                FAULTS["sparse_entries"],
                replace(data, cells=_listed_as_present(data, cells, fpgrowth)),
            )


def _listed_as_present(data: Dataset, cells: SparseCells, options: FPGrowthOptions) -> SparseCells:
    label = np.zeros(len(data.attributes), cells.values.dtype)
    for item in fpgrowth_items(data.attributes, options):
        label[item.attribute] = item.label
    return SparseCells(
        cells.attributes, label[cells.attributes.values], np.full_like(cells.fill, MISSING)
    )


def _with_all_rows(bench: Bench) -> Bench:
    """The report without its claim to have filtered the rows."""
    facts = {name: fact for name, fact in bench.model.facts.items() if name != "transactions with"}
    report = bench.report._replace(models=[bench.model._replace(facts=facts)])
    return Bench(report, bench.data, bench.budget)


def _may_be_old(bench: Bench) -> bool:
    """Unless a figure is rounded as only the later versions do."""
    counts, rules = bench.recounter.shown_counts, bench.model.patterns
    for name, measure in METRICS.items():
        exact = counts.measure(measure)
        halfway = is_halfway(exact).nonzero()[0].tolist()
        if (printed([rules[row] for row in halfway], name) != old_rounding(exact[halfway])).any():
            return False
    return True


def _from_upper_bound(bench: Bench, options: AprioriOptions) -> Iterator[Mistake]:
    """Mine at the support that the report's last cycle has on 3.6's schedule."""
    facts, total = bench.model.facts, bench.recounter.counter.total
    cycles, support = int(facts.get("cycles", 0)), options.max_support - options.delta
    lower = apriori.schedule(options, total)[-1].support
    for _ in range(min(cycles - 1, len(apriori.schedule(options, total)))):
        support = support - options.delta if support - options.delta > lower else lower
    support = max(support, lower)
    shown = apriori.header_support(options, total, support)
    if abs(shown - value_of(facts.get("minimum support"))) < HALF_A_DIGIT and facts[
        "minimum count"
    ] == str(apriori.instances(shown, total)):
        attempt = bench.rerun(replace(options, delta=1.0, min_support=support, verbose=False))
        others = [d for d in attempt.rest.facts if d.subject not in SCHEDULE_FACTS]
        yield (
            "weka_version",
            START_AT_UPPER,
            attempt._replace(rest=attempt.rest._replace(facts=others)),
        )
