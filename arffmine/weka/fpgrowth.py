"""Weka's FPGrowth."""

from typing import Any

from arffmine.keywords import takes
from arffmine.model.rules import Rule
from arffmine.weka.associator import Associator
from arffmine.weka.miners import absence, advice
from arffmine.weka.miners.encoding import encode
from arffmine.weka.miners.fpgrowth import fpgrowth_tests, mine_fpgrowth
from arffmine.weka.miners.options import FPGrowthOptions
from arffmine.weka.miners.record import FAULTS, DescentRun
from arffmine.weka.report.fpgrowth import fpgrowth_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source

ASSOCIATOR: Associator[FPGrowthOptions, DescentRun] = Associator(
    name="fpgrowth",
    options=FPGrowthOptions,
    mine=lambda data, options, budget: mine_fpgrowth(encode(data, options), options, budget),
    report=fpgrowth_text,
    faults=FAULTS,
    advise=lambda data, run, budget: advice.hints(mine_fpgrowth, data, run, budget),
    warn=absence.warnings,
    test=fpgrowth_tests,
    rescue=advice.rescue,
    spreads=True,
    summary="Weka's FPGrowth, for attributes of one or two labels.",
    first=("num_rules", "min_metric", "min_support", "metric", "positive_index"),
    examples=(
        "baskets.csv --metric lift --min-metric 1.5",
        "baskets.arff --find-all --min-support 0.05 --format csv",
    ),
    class_examples=("-t baskets.arff -N 20 -T 1 -C 1.5", "-t baskets.arff -S -M 0.05"),
)


@takes(*ASSOCIATOR.groups)
def fpgrowth(data: Any, **options: Any) -> WekaResult[Rule]:
    """Weka's FPGrowth."""
    return mine_source(ASSOCIATOR, data, options)
