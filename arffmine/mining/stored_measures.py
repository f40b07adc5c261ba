"""The measures that need more than a rule's four counts. A run works them out once, and its
result keeps them as columns through every slice, file and filter."""

from collections.abc import Iterable, Sequence
from typing import Any

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.rules import BYTES_PER_RULE
from arffmine.mining.constraints import Constraints
from arffmine.model.arrays import Array
from arffmine.model.measures import RULE_MEASURES
from arffmine.model.rules import Rules

BYTES_PER_VALUE = 8
FREE = Constraints()


def stored(names: Iterable[str]) -> list[str]:
    return [name for name in names if name in RULE_MEASURES and not RULE_MEASURES[name].formula]


def corrected(names: Iterable[str]) -> list[str]:
    """Those that depend on the number of tests."""
    return [name for name in stored(names) if RULE_MEASURES[name].correction]


def stored_columns(
    names: Sequence[str], rules: Rules, counter: ItemCounter, tests: int, budget: Budget
) -> dict[str, Array]:
    """`rules` are all that the run found, and `tests` is the size of their family."""
    if not stored(names):
        return {}
    from arffmine.mining.subrules import improvement, productive_p

    budget.check(len(rules) * (BYTES_PER_RULE + len(stored(names)) * BYTES_PER_VALUE))
    columns = {}
    if "improvement" in names:
        columns["improvement"] = improvement(rules, counter, budget)
    if corrected(names):
        fisher_p = rules.measure("fisher_p")
    for name in corrected(names):
        p = productive_p(rules, fisher_p, tests, counter) if name == "productive_p" else fisher_p
        correction = RULE_MEASURES[name].correction
        assert correction
        columns[name] = correction(p, tests)
    return {name: columns[name] for name in stored(names)}


def rule_columns(
    names: Sequence[str],
    rules: Rules,
    counter: ItemCounter,
    min_count: int,
    budget: Budget,
    wanted: Constraints = FREE,
) -> tuple[dict[str, Array], dict[str, Any]]:
    """The stored columns of rules that one search found, and the details for their origin."""
    details = {}
    if corrected(names):
        from arffmine.mining.family import family_size

        details["tests"] = family_size(counter, max(min_count, 1), wanted, budget)
    return stored_columns(names, rules, counter, details.get("tests", 0), budget), details
