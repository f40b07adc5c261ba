"""Weka's GeneralizedSequentialPatterns."""

from dataclasses import replace
from typing import Any

import numpy as np

from arffmine.engine.budget import Budget, BudgetOptions, Crowded, TrialBudget
from arffmine.engine.parts import Parts
from arffmine.errors import DataError, LimitError
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import load_dataset
from arffmine.io.options import Layout, ReadOptions
from arffmine.io.text.source import is_file, peekable
from arffmine.keywords import takes
from arffmine.model.arrays import run_starts
from arffmine.model.dataset import Dataset
from arffmine.model.sequences import SequencePattern
from arffmine.options import Settings
from arffmine.weka.associator import Associator
from arffmine.weka.miners.gsp import FAULTS, FIRST, GspOptions, GspRun, mine_gsp, nothing_shown
from arffmine.weka.report.frames import ReportOptions
from arffmine.weka.report.gsp import cycle_lines, gsp_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source
from arffmine.wording import counted

FEW_SEQUENCES, LONG_SEQUENCE, MANY_ROWS = 10, 8, 12
MANY_STEPS = 1000  # from one item to the next; so many never all rise by chance
MOST_DOUBTFUL_PATTERNS = 20_000
SMALLER_SEARCH = "Raise -S or --max-memory, or use `arffmine sequences` with --max-length or --top."


def _table(source: Any, settings: Settings) -> Dataset:
    """ARFF is in Weka's form already. Other data is read as events, unless an option names its
    columns as attributes."""
    from arffmine.io.layouts.opening import is_arff

    reading, preparing = settings[ReadOptions], settings[PrepareOptions]
    declares = isinstance(source, Dataset) or (isinstance(source, dict) and "attributes" in source)
    source = peekable(source)
    if declares or reading.layout or (is_file(source) and is_arff(source, reading.encoding)):
        return load_dataset(source, reading)
    is_table = settings[GspOptions].id_index not in (FIRST, "0") or preparing != PrepareOptions()
    layout: Layout = "table" if is_table and not reading.reshapes else "events"
    table = load_dataset(source, replace(reading, layout=layout))
    if layout == "events" and not reading.reshapes and _are_sorted_baskets(table):
        raise DataError(
            "This holds no sequences: each line has its items in rising order, as baskets do. "
            "Mine it with `arffmine fpgrowth`, or add --layout events if the order is real.",
            source=table.source,
        )
    return table


def _are_sorted_baskets(table: Dataset) -> bool:
    labels = table.attributes[-1].labels
    if len(table.attributes) != 2 or not all(map(str.isdecimal, labels)):
        return False
    ids, items = table.column(0), np.array(labels, float)[table.column(1)]
    steps = np.diff(items)[ids[1:] == ids[:-1]]
    return len(steps) >= MANY_STEPS and bool((steps > 0).all())


def _doubts(data: Parts[Dataset], options: GspOptions) -> list[str]:
    """In an ordinary table, the first attribute makes a few long or scattered sequences."""
    index = options.id_position(data.header)
    (name, kind, *_), ids = data.header.attributes[index], data.header.column(index)
    if kind != "nominal" or options.id_index != FIRST or name.lower().endswith("id"):
        return []
    sequences = int(np.count_nonzero(np.bincount(ids := ids[ids >= 0])))
    is_odd = len(ids) >= LONG_SEQUENCE * sequences or len(run_starts(ids)) >= 2 * sequences
    if not (is_odd and sequences <= FEW_SEQUENCES and len(ids) >= MANY_ROWS):
        return []
    return [
        f"This may hold no sequences. GSP takes the rows with the same {name!r} as events in "
        f"order, which makes {counted(sequences, 'sequences')} of {len(ids):,} rows. Name the "
        "id with -I, or use `arffmine apriori` for an ordinary table."
    ]


def _mine(data: Parts[Dataset], options: GspOptions, budget: Budget) -> GspRun:
    if not _doubts(data, options):
        return mine_gsp(data.header, options, budget)
    try:
        return mine_gsp(data.header, options, TrialBudget(budget, MOST_DOUBTFUL_PATTERNS))
    except Crowded:
        raise LimitError(
            "This seems to hold no sequences, and its search would be very long. If the first "
            "attribute is really the id, say so with -I 0."
        ) from None


ASSOCIATOR: Associator[GspOptions, GspRun] = Associator(
    name="gsp",
    options=GspOptions,
    mine=_mine,
    warn=_doubts,
    report=gsp_text,
    log=cycle_lines,
    faults=FAULTS,
    advise=lambda _, run, __: [] if len(run.shown) else [nothing_shown(run)],
    rescue=lambda *_: SMALLER_SEARCH,
    summary="Weka's GeneralizedSequentialPatterns.",
    first=("min_support", "id_index"),
    examples=(
        "data.arff --min-support 0.6 --id-index customer",
        "visits.csv --id customer --time day --min-support 0.4 --format csv",
    ),
    class_examples=("-t data.arff -S 0.6", "-t data.arff -F 0,2"),
    result_groups=(ReportOptions, BudgetOptions),
    read=_table,
)


@takes(*ASSOCIATOR.groups)
def gsp(data: Any, **options: Any) -> WekaResult[SequencePattern]:
    """Weka's GSP."""
    return mine_source(ASSOCIATOR, data, options)
