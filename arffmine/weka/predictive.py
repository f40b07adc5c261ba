"""Weka's PredictiveApriori."""

from typing import Any

from arffmine.keywords import takes
from arffmine.model.rules import Rule
from arffmine.weka.associator import Associator
from arffmine.weka.miners.predictive import (
    FAULTS,
    PredictiveOptions,
    PredictiveRun,
    mine_predictive,
)
from arffmine.weka.report.predictive import predictive_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source

NO_RULES = "No rule holds in two rows or more. Use more rows, or fewer labels or bins."

ASSOCIATOR: Associator[PredictiveOptions, PredictiveRun] = Associator(
    name="predictive",
    options=PredictiveOptions,
    mine=lambda data, options, budget: mine_predictive(data.header, options, budget),
    report=predictive_text,
    faults=FAULTS,
    advise=lambda _, run, __: [] if len(run.rules) else [NO_RULES],
    rescue=lambda *_: (
        "Ask for fewer rules with -N, mine class rules with -A, leave out attributes, "
        "or raise --max-memory."
    ),
    summary="Weka's PredictiveApriori, which ranks rules by their expected accuracy.",
    first=("num_rules", "car", "class_index"),
    examples=("data.arff -N 100", "table.csv --bins 3 -N 20 --car -c play -o rules.html"),
    class_examples=("-t data.arff -N 100", "-t data.arff -N 20 -A -c last"),
)


@takes(*ASSOCIATOR.groups)
def predictive(data: Any, **options: Any) -> WekaResult[Rule]:
    """Weka's PredictiveApriori."""
    return mine_source(ASSOCIATOR, data, options)
