"""Weka's GeneralizedSequentialPatterns."""

from dataclasses import replace
from typing import Any

from arffmine.engine.budget import BudgetOptions
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import load_dataset
from arffmine.io.options import Layout, ReadOptions
from arffmine.io.text.source import extension, is_file
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.model.sequences import SequencePattern
from arffmine.options import Settings
from arffmine.weka.associator import Associator
from arffmine.weka.miners.gsp import FAULTS, GspOptions, GspRun, mine_gsp, nothing_shown
from arffmine.weka.report.frames import ReportOptions
from arffmine.weka.report.gsp import cycle_lines, gsp_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source


def _table(source: Any, settings: Settings) -> Dataset:
    """ARFF is in Weka's form already. Other data is read as events, unless an option names its
    columns as attributes."""
    reading, preparing = settings[ReadOptions], settings[PrepareOptions]
    declares = isinstance(source, Dataset) or (isinstance(source, dict) and "attributes" in source)
    if not (declares or (is_file(source) and extension(source) in (".arff", ""))):
        is_table = settings[GspOptions].id_index != "0" or preparing != PrepareOptions()
        usual: Layout = "table" if is_table and not reading.reshapes else "events"
        reading = replace(reading, layout=reading.layout or usual)
    return load_dataset(source, reading)


ASSOCIATOR: Associator[GspOptions, GspRun] = Associator(
    name="gsp",
    options=GspOptions,
    mine=lambda data, options, budget: mine_gsp(data.header, options, budget),
    report=gsp_text,
    log=cycle_lines,
    faults=FAULTS,
    advise=lambda _, run, __: [] if len(run.shown) else [nothing_shown(run)],
    rescue=lambda *_: (
        "Raise -S or --max-memory, or use `arffmine sequences` with --max-length or --top."
    ),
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
