"""What to tell the user beside a report. An option is suggested only once it is seen to work."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.engine.parts import Parts
from arffmine.errors import DataError
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.items import Item, present_label
from arffmine.weka.miners import absence
from arffmine.weka.miners.descent import Stopped
from arffmine.weka.miners.encoding import Encoded, encode
from arffmine.weka.miners.options import DescentOptions
from arffmine.weka.miners.record import DescentRun
from arffmine.wording import counted

Mine = Callable[[Encoded, Any, Budget], DescentRun]

MOST_TRIAL_PATTERNS = 50_000
SMALL_DATA = 1_000_000  # items in all baskets; with more, a second search is a last resort


def hints(mine: Mine, data: Parts[Dataset], run: DescentRun, budget: Budget) -> Iterator[str]:
    attributes, options = data.header.attributes, run.options
    is_spoilt = absence.spoil(attributes, options, run.rules)
    if not len(run.rules):
        other_label = None if is_spoilt else _other_label(mine, data, options, budget)
        yield other_label or _no_rules(mine, encode(data, options), run, budget)
    if is_spoilt:
        yield absence.cure(attributes, options)


def _other_label(
    mine: Mine, data: Parts[Dataset], options: DescentOptions, budget: Budget
) -> str | None:
    """Where one of two labels is the item, the rules may be about the other one."""
    attributes = data.header.attributes
    if not options.is_binary or all(present_label(a) is not None for a in attributes):
        return None
    items = options.items(attributes)
    for words, other in options.other_items().items():
        if changed := sorted(set(items).difference(other.items(attributes))):
            with suppress(OverBudget, DataError):
                trial = mine(encode(data, other), other, TrialBudget(budget, MOST_TRIAL_PATTERNS))
                if len(trial.rules):
                    return _about_other_label(
                        attributes[changed[0].attribute], changed[0], words, trial
                    )
    return None


def _about_other_label(attribute: Attribute, item: Item, words: str, trial: DescentRun) -> str:
    return (
        "No rule is found. Only one label of an attribute counts as present, such as "
        f"{attribute.labels[item.label]!r} for {attribute.name!r}. {words} for the other one, "
        f"which gives {counted(trial.cycles[-1].rules, 'rules')}."
    )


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


def rescue(data: Dataset, options: DescentOptions, failure: OverBudget) -> str:
    """The last support that fitted, and what to change."""
    last = failure.cycles[-1] if isinstance(failure, Stopped) and failure.cycles else None
    sentences = [
        f"The last support that fitted was {last.support:.6g}, with {last.rules:,} rules."
        if last
        else "No support fitted.",
        f"You can {', '.join(options.smaller_searches(last))}, or raise --max-memory.",
    ]
    if absence.are_baskets_with_absences(data.attributes, options):
        sentences.append(absence.cure(data.attributes, options))
    return " ".join(sentences)
