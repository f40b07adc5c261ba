"""Weka's GeneralizedSequentialPatterns."""

from dataclasses import replace
from typing import Any

from arffmine.engine.budget import BudgetOptions
from arffmine.filters.prepare import PrepareOptions, prepare, without
from arffmine.io.load import load_dataset
from arffmine.io.options import Layout, ReadOptions
from arffmine.io.text.source import extension, is_file
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.options import Settings
from arffmine.weka.associator import Associator
from arffmine.weka.miners.gsp import FAULTS, GspOptions, GspRun, mine_gsp, nothing_shown
from arffmine.weka.report.frames import ReportOptions
from arffmine.weka.report.gsp import cycle_lines, gsp_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source


def _load(source: Any, settings: Settings) -> Dataset:
    return _prepared(_table(source, settings), settings)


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


def _prepared(data: Dataset, settings: Settings) -> Dataset:
    """Binning all numbers spares the id."""
    options = settings[PrepareOptions]
    data = without(data, options.drop) if options.drop else data
    names = options.discretize
    if names == ("all",) or (options.bins and not names):
        id_index = settings[GspOptions].id_position(data)
        names = tuple(
            a.name for at, a in enumerate(data.attributes) if a.is_number and at != id_index
        )
    return prepare(data, replace(options, drop=(), discretize=names)) if names else data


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
    load=_load,
)


@takes(*ASSOCIATOR.groups)
def gsp(data: Any, **options: Any) -> WekaResult:
    """Weka's GSP."""
    return mine_source(ASSOCIATOR, data, options)


GspResult = WekaResult
