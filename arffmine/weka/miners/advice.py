"""What to tell the user beside a report. An option is suggested only once it is seen to work."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.engine.parts import Parts
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.items import Item, every_item, present_label
from arffmine.weka.miners.descent import Stopped
from arffmine.weka.miners.encoding import Encoded, encode
from arffmine.weka.miners.options import DescentOptions
from arffmine.weka.miners.record import DescentRun

Mine = Callable[[Encoded, Any, Budget], DescentRun]

MOST_TRIAL_PATTERNS = 50_000
SMALL_DATA = 1_000_000  # items in all baskets; with more, a second search is a last resort


def hints(mine: Mine, data: Parts[Dataset], run: DescentRun, budget: Budget) -> Iterator[str]:
    if not len(run.rules):
        yield _no_rules(mine, encode(data, run.options), run, budget)
    if _is_about_absence(data.header.attributes, run):
        yield _cure(data.header.attributes, run.options)


def _no_rules(mine: Mine, job: Encoded, run: DescentRun, budget: Budget) -> str:
    """Thresholds that give some rules: a lower -C, a lower -M, or both."""
    options = run.options
    ways = [] if run.best_missed is None else [_lower_metric(run.best_missed)]
    is_large = job.counter.item_counts.sum() > SMALL_DATA
    trials = _runs_at_lower_supports(mine, job, options, TrialBudget(budget, MOST_TRIAL_PATTERNS))
    while not (ways and is_large) and (tried := next(trials, None)):
        support, trial = tried
        if len(trial.rules):
            ways.append(f"-M {support:g}")
            break
        if not ways and trial.best_missed is not None:
            ways.append(f"-M {support:g} {_lower_metric(trial.best_missed)}")
    cycle = run.cycles[-1]
    problem = (
        f"No rule reaches {options.metric} {options.least_metric:g} "
        f"in {cycle.min_count:,} or more of the {run.rules.total:,} rows."
    )
    if ways:
        return f"{problem} There are some with {', or with '.join(ways)}."
    return f"{problem} A quick search at lower thresholds found none either."


def _lower_metric(best: float) -> str:
    """Two significant digits, and never above the value itself."""
    decimals = 1 - math.floor(math.log10(abs(best) or 1))
    value = round(best, decimals)
    return f"-C {value if value <= best else round(value - 10**-decimals, decimals):g}"


def _runs_at_lower_supports(
    mine: Mine, job: Encoded, options: DescentOptions, budget: Budget
) -> Iterator[tuple[float, DescentRun]]:
    """Runs at 0.5, 0.2, 0.1, 0.05 and so on, below -M, while a rule still needs two rows."""
    total = job.counter.total
    given = options.lowest_share(total)
    for support in (float(f"{digit}e-{power}") for power in range(1, 16) for digit in (5, 2, 1)):
        if support < given and support * total >= 1.5:
            try:
                at_once = replace(options, min_support=support, delta=1.0, num_rules=1)
                yield support, mine(job, at_once, budget)
            except OverBudget:
                return


def _is_about_absence(attributes: Sequence[Attribute], run: DescentRun) -> bool:
    items = run.options.items(attributes)
    absent = _absent(attributes, items)
    if len(items) < len(every_item(attributes)):
        return bool(absent) and _mostly_yes_no(attributes)
    # Both labels are items, as they should be in a table. Only a flood of absences is a sign.
    first = list(run.rules.take(slice(100 if absent else 0)))
    return 2 * sum(absent.issuperset(rule.premise + rule.consequence) for rule in first) > len(
        first
    )


def rescue(data: Dataset, options: DescentOptions, failure: OverBudget) -> str:
    """The last support that fitted, and what to change."""
    last = failure.cycles[-1] if isinstance(failure, Stopped) and failure.cycles else None
    sentences = [
        f"The last support that fitted was {last.support:.6g}, with {last.rules:,} rules."
        if last
        else "No support fitted.",
        f"You can {', '.join(options.smaller_searches(last))}, or raise --max-memory.",
    ]
    if _absent(data.attributes, options.items(data.attributes)) and _mostly_yes_no(data.attributes):
        sentences.append(_cure(data.attributes, options))
    return " ".join(sentences)


def _absent(attributes: Sequence[Attribute], items: Sequence[Item]) -> set[str]:
    """The names of the items that say no, false or 0."""
    present = [present_label(attribute) for attribute in attributes]
    return {item.name for item in items if present[item.attribute] not in (None, item.label)}


def _mostly_yes_no(attributes: Sequence[Attribute]) -> bool:
    return 2 * sum(present_label(a) is not None for a in attributes) > len(attributes)


def _cure(attributes: Sequence[Attribute], options: DescentOptions) -> str:
    """The nearest options whose items are the present labels, all of them and no absent one."""
    wanted = {
        i for i in every_item(attributes) if present_label(attributes[i.attribute]) == i.label
    }
    is_binary = max(len(attribute.labels) for attribute in attributes) <= 2

    def works(cured: DescentOptions) -> bool:
        items = cured.items(attributes)
        suits = is_binary or not cured.is_binary
        return suits and not _absent(attributes, items) and wanted.issubset(items)

    cures = (words for words, cured in options.other_items().items() if works(cured))
    cure, items = next(cures, "Use arffmine rules"), options.items(attributes)
    absent = _absent(attributes, items)
    example = next(item.name for item in items if item.name in absent)
    return (
        f"Items such as {example!r} mean that something is absent. {cure} to mine what is present."
    )
