"""Weka's Tertius."""

from collections.abc import Iterator
from typing import Any

from arffmine.engine.parts import Parts
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.model.rules import Rule
from arffmine.weka.associator import Associator
from arffmine.weka.miners.tertius import FAULTS, TertiusRun, mine_tertius
from arffmine.weka.miners.tertius_literals import TertiusOptions
from arffmine.weka.report.tertius import tertius_text
from arffmine.weka.result import WekaResult
from arffmine.weka.running import mine_source

NO_RULES = "No rule is confirmed. Lower -C or -F, or raise -N or -L."


def _warnings(data: Parts[Dataset], options: TertiusOptions) -> Iterator[str]:
    attributes = data.header.attributes
    if options.classification and options.class_index == "0":
        first = attributes[0].name
        yield f"As in Weka, the class is the first attribute, {first!r}. Name another with -c."
    if not options.missing and all(len(attribute.labels) == 1 for attribute in attributes):
        yield "An item that a basket lacks is neither true nor false. To make it false, add -I 1."


ASSOCIATOR: Associator[TertiusOptions, TertiusRun] = Associator(
    name="tertius",
    options=TertiusOptions,
    mine=lambda data, options, budget: mine_tertius(data.header, options, budget),
    report=tertius_text,
    faults=FAULTS,
    warn=_warnings,
    advise=lambda _, run, __: [] if run.hypotheses else [NO_RULES],
    rescue=lambda *_: "Lower -L, raise -F or -C, leave out attributes, or raise --max-memory.",
    summary="Weka's Tertius, whose rules may have `or` and `not`.",
    first=("num_values", "max_literals", "classification", "class_index"),
    examples=("data.arff -K 5 -L 3", "table.csv --classification -c play -o rules.html"),
    class_examples=("-t data.arff -K 5 -L 3", "-t data.arff -S -c -1"),
)


@takes(*ASSOCIATOR.groups)
def tertius(data: Any, **options: Any) -> WekaResult[Rule]:
    """Weka's Tertius."""
    return mine_source(ASSOCIATOR, data, options)
