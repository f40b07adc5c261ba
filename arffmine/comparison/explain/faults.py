"""Weka's faults, and the ways of Weka 3.6, as causes of a difference.

Each is checked by making the same mistake on purpose. Only if that gives the saved report is it
named as the cause.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.diff.rounding import HALF_A_DIGIT, is_halfway, old_rounding, printed
from arffmine.comparison.diff.verdict import Cause
from arffmine.comparison.explain.inference import best_attempt
from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.comparison.parse.printed import GSP
from arffmine.comparison.parse.schemes import RunOptions
from arffmine.model.arrays import Array, run_starts
from arffmine.model.dataset import MISSING, Dataset, SparseCells
from arffmine.weka.miners import apriori, gsp
from arffmine.weka.miners.fpgrowth import fpgrowth_items
from arffmine.weka.miners.options import METRICS, AprioriOptions, FPGrowthOptions
from arffmine.weka.miners.record import FAULTS, WekaRun

SCHEDULE_FACTS = ("cycles", "minimum support", "minimum count")
STRICT_METRIC = (
    "Weka 3.6's FPGrowth leaves out a rule whose metric is exactly -C. Later ones keep it."
)
START_AT_UPPER = "Weka 3.6's Apriori starts its cycles at -U. Later versions start at 1."
WEIGHTS_IGNORED = "Weka ignored the row weights. Here a row counts as many times as its weight."


class Imitation(NamedTuple):
    cause: Cause
    explanation: str
    bench: Rerun
    attempt: Attempt


def imitations(bench: Rerun, attempt: Attempt, asked: RunOptions | None) -> Iterator[Imitation]:
    """Each mistake that Weka could have made here, with what it leads to."""
    options, run = attempt.options, attempt.run
    for explanation, data, its_options in _misread(bench, asked):
        misled = Rerun(bench.report, data, bench.budget)
        yield Imitation("weka_fault", explanation, misled, best_attempt(misled, its_options))
    if "transactions with" in bench.model.facts:
        yield _with_all_rows(bench, asked)
    if isinstance(options, FPGrowthOptions) and _may_be_old(bench, attempt):
        above = replace(options, min_metric=math.nextafter(options.least_metric, math.inf))
        yield Imitation("weka_version", STRICT_METRIC, bench, bench.rerun(above))
    elif isinstance(options, AprioriOptions) and isinstance(run, WekaRun):
        if "car_one_item" in run.faults and "outcome" in bench.model.facts:
            # The run meets the fault's condition, and the report has no more to check.
            yield Imitation("weka_fault", FAULTS["car_one_item"], bench, bench.recount())
        if "car_zero" in run.faults:
            without = bench.rerun(replace(options, zero_as_missing=False))
            yield Imitation("weka_fault", FAULTS["car_zero"], bench, without)
        if run.options.max_support < 1:  # -R lowers it too
            yield from _from_upper(bench, replace(options, max_support=run.options.max_support))


def _with_all_rows(bench: Rerun, asked: RunOptions | None) -> Imitation:
    facts = {name: fact for name, fact in bench.model.facts.items() if name != "transactions with"}
    report = bench.report._replace(models=[bench.model._replace(facts=facts)])
    all_rows = Rerun(report, bench.data, bench.budget)
    if isinstance(asked, FPGrowthOptions):
        asked = replace(asked, transactions_with="")
    return Imitation("weka_fault", FAULTS["transactions"], all_rows, best_attempt(all_rows, asked))


def _may_be_old(bench: Rerun, attempt: Attempt) -> bool:
    """Whether rules are lacking, and no figure is rounded as only the later versions do."""
    if bench.is_refuted or attempt.has_same_patterns:
        return False
    counts, rules = bench.recounter.shown_counts, bench.model.patterns
    for name, measure in METRICS.items():
        exact = counts.measure(measure)
        halfway = is_halfway(exact).nonzero()[0].tolist()
        if (printed([rules[row] for row in halfway], name) != old_rounding(exact[halfway])).any():
            return False
    return True


def _from_upper(bench: Rerun, options: AprioriOptions) -> Iterator[Imitation]:
    """Mine at the support that the report's last cycle has on 3.6's schedule."""
    total, steps = bench.recounter.counter.total, int(bench.model.facts.get("cycles", 0))
    support, lower = options.max_support, max(options.min_support, 1 / total)
    for _ in range(min(steps, math.ceil(1 / options.delta) + 1)):
        support = max(support - options.delta, lower)
    shown = apriori.header_support(options, total, support)
    share, count = (value_of(bench.model.facts.get(name)) for name in SCHEDULE_FACTS[1:])
    is_on_schedule = (steps - 1) * options.delta < options.max_support - lower + 1e-9 or steps == 1
    if (
        is_on_schedule
        and abs(shown - share) < HALF_A_DIGIT
        and count == apriori.instances(shown, total)
    ):
        attempt = bench.rerun(replace(options, delta=1.0, min_support=support, verbose=False))
        others = [fact for fact in attempt.rest.facts if fact.subject not in SCHEDULE_FACTS]
        attempt = attempt._replace(rest=attempt.rest._replace(facts=others))
        yield Imitation("weka_version", START_AT_UPPER, bench, attempt)


def _misread(
    bench: Rerun, asked: RunOptions | None
) -> Iterator[tuple[str, Dataset, RunOptions | None]]:
    """The data as Weka takes it, where that is not as it is."""
    data, cells = bench.data, bench.data.cells
    if data.weights is not None and (data.weights != 1).any():
        yield WEIGHTS_IGNORED, replace(data, weights=None), asked
    if bench.model.miner == GSP:
        named = asked.id_index if isinstance(asked, gsp.GspOptions) else "0"
        index = int(named) if named.isdecimal() else data.names.index(named)
        if 0 < len(data.attributes[index].labels) < len(run_starts(data.column(index))):
            yield gsp.FAULTS["rows_apart"], _first_runs(data, index), asked
        if index and isinstance(asked, gsp.GspOptions):
            yield gsp.FAULTS["id_position"], _mislabelled(data, index), replace(asked, id_index="0")
    elif isinstance(cells, SparseCells) and data.sparse_rows is not None:
        if bench.model.miner == "Apriori":
            everywhere = cells._replace(fill=np.zeros_like(cells.fill))
            yield FAULTS["sparse_one_label"], replace(data, cells=everywhere), asked
        else:
            options = asked if isinstance(asked, FPGrowthOptions) else FPGrowthOptions()
            listed = _listed_as_present(data, cells, data.sparse_rows, options)
            yield FAULTS["sparse_entries"], replace(data, cells=listed), asked


def _first_runs(data: Dataset, index: int) -> Dataset:
    """GSP takes one run of adjacent rows for each declared id, and stops."""
    starts = run_starts(data.column(index))
    read = data.take(slice(int(starts[len(data.attributes[index].labels)])))
    columns = [read.column(at) for at in range(len(data.attributes))]
    columns[index] = starts.searchsorted(np.arange(len(read)), "right") - 1
    return replace(read, cells=tuple(columns))


def _mislabelled(data: Dataset, index: int) -> Dataset:
    """GSP takes the id out of the rows, but the first attribute out of the header."""
    order = [index, *(at for at in range(len(data.attributes)) if at != index)]
    attributes = (data.attributes[index], *data.attributes[1:])
    columns = [
        np.where(values < len(attribute.labels), values, MISSING)
        for attribute, values in zip(attributes, map(data.column, order), strict=True)
    ]
    return replace(data, attributes=attributes, cells=tuple(columns))


def _listed_as_present(
    data: Dataset, cells: SparseCells, is_sparse: Array, options: FPGrowthOptions
) -> SparseCells:
    """A sparse row drops first labels as it is read, and FPGrowth takes all that is left."""
    label = np.zeros(len(data.attributes), cells.values.dtype)
    for item in fpgrowth_items(data.attributes, options):
        label[item.attribute] = item.label
    taken = np.where(cells.values == 0, MISSING, label[cells.attributes.values])
    values = np.where(is_sparse[cells.attributes.row_of_each()], taken, cells.values)
    return SparseCells(cells.attributes, values, np.full_like(cells.fill, MISSING))
