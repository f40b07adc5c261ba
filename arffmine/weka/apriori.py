"""Weka's Apriori."""

from typing import Any

from arffmine.keywords import takes
from arffmine.model.rules import Rule
from arffmine.weka.associator import Associator
from arffmine.weka.miners import absence, advice
from arffmine.weka.miners.apriori import apriori_tests, mine_apriori
from arffmine.weka.miners.encoding import encode
from arffmine.weka.miners.options import AprioriOptions
from arffmine.weka.miners.record import FAULTS, DescentRun
from arffmine.weka.report.apriori import apriori_text, cycles_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source

ASSOCIATOR: Associator[AprioriOptions, DescentRun] = Associator(
    name="apriori",
    options=AprioriOptions,
    mine=lambda data, options, budget: mine_apriori(encode(data, options), options, budget),
    report=apriori_text,
    log=cycles_text,
    faults=FAULTS,
    advise=lambda data, run, budget: advice.hints(mine_apriori, data, run, budget),
    warn=absence.warnings,
    test=apriori_tests,
    rescue=advice.rescue,
    spreads=True,
    summary="Weka's Apriori, with class rules under -A.",
    first=("num_rules", "min_metric", "min_support", "metric", "car", "class_index"),
    examples=(
        "data.arff --num-rules 20 --min-metric 0.8",
        "table.csv --discretize all --bins 3 --car -c play -o rules.html",
    ),
    class_examples=("-t data.arff -N 20 -C 0.8", "-t data.arff -A -c last"),
)


@takes(*ASSOCIATOR.groups)
def apriori(data: Any, **options: Any) -> WekaResult[Rule]:
    """Weka's Apriori."""
    return mine_source(ASSOCIATOR, data, options)
