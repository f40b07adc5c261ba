"""Weka's HotSpot."""

from typing import Any

from arffmine.keywords import takes
from arffmine.weka.associator import Associator
from arffmine.weka.miners.hotspot import FAULTS, HotSpotRun, mine_hotspot
from arffmine.weka.miners.hotspot_splits import HotSpotOptions
from arffmine.weka.report.hotspot import hotspot_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source

NO_SEGMENT = (
    "No segment improves on the whole data. Lower -S or -I, or name another target with -c."
)

ASSOCIATOR: Associator[HotSpotOptions, HotSpotRun] = Associator(
    name="hotspot",
    options=HotSpotOptions,
    mine=lambda data, options, budget: mine_hotspot(data.header, options, budget),
    report=hotspot_text,
    faults=FAULTS,
    advise=lambda _, run, __: [] if run.segments else [NO_SEGMENT],
    rescue=lambda *_: "Lower -M or -length, raise -S or -I, or raise --max-memory.",
    summary="Weka's HotSpot, which finds the rows where a target is highest or lowest.",
    first=("target", "target_value", "min_support", "minimize"),
    examples=("data.arff -c play -V no", "table.csv --target price --minimize -o segments.html"),
    class_examples=("-t data.arff -V last -M 3", "-t data.arff -c 2 -L -R"),
)


@takes(*ASSOCIATOR.groups)
def hotspot(data: Any, **options: Any) -> WekaResult[Any]:
    """Weka's HotSpot."""
    return mine_source(ASSOCIATOR, data, options)
