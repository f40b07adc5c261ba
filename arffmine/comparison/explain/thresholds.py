"""The round values that people give as thresholds, and the bounds that a report's rules set."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from arffmine.comparison.diff.rounding import printed
from arffmine.comparison.explain.rerun import Rerun
from arffmine.comparison.parse.printed import Entry
from arffmine.model.dataset import Dataset
from arffmine.weka.associator import ClassOptions
from arffmine.weka.miners.options import DescentOptions

Descent = TypeVar("Descent", bound=DescentOptions)


def _descending(*groups: Iterable[float]) -> list[float]:
    return sorted({value for group in groups for value in group}, reverse=True)


ROUND_SUPPORTS = _descending(
    (step / 20 for step in range(1, 21)),
    (step / 100 for step in range(1, 10)),
    [0.025, 0.005, 0.002, 0.001, 0.0005, 0.0001],
)
ROUND_METRICS = _descending(
    (step / 20 for step in range(41)),
    [100, 50, 20, 10, 5, 4, 3, 2.5, 0.99, 0.98, 0.02, 0.01, 0.001, -0.05, -1],
)
ROUND_DELTAS = (0.05, 0.1, 0.01, 0.02, 0.025, 0.005, 0.001, 0.2, 0.25)
ROUND_SIZES = (10, 20, 50, 99, 100, 200, 500, 1000, 5000, *(10**power for power in range(4, 10)))


def lowest_count(rerun: Rerun) -> int:
    """Among the rules that the data bears out."""
    counts = rerun.recounter.shown_counts.ab[rerun.recounter.holds]
    return int(counts.min(initial=rerun.recounter.counter.total))


def lowest_metric(rerun: Rerun) -> float:
    model, recounter = rerun.model, rerun.recounter
    exact = recounter.measure(model.patterns, model.metric)[recounter.holds]
    return float(exact[np.isfinite(exact)].min(initial=ROUND_METRICS[0]))


def round_below(share: float) -> float:
    return next((support for support in ROUND_SUPPORTS if support <= share), share)


def without_header(rerun: Rerun, base: Descent) -> Iterator[Descent]:
    """The usual run that would have a fragment's rules. Its -N is round, and at least the default,
    since any list that is cut short is the whole list of a smaller -N."""
    size = next(size for size in ROUND_SIZES if size >= rerun.model.last_number)
    least, share = lowest_metric(rerun), lowest_count(rerun) / rerun.recounter.counter.total
    base = replace(base, num_rules=size, min_support=min(base.min_support, round_below(share)))
    if base.least_metric <= least:
        yield base
    lower = [metric for metric in ROUND_METRICS if metric <= least][:4]
    yield from (replace(base, min_metric=metric) for metric in lower if metric < base.least_metric)


def predicted_class(rerun: Rerun) -> str | None:
    """The value of -c, if all rules could be those of one class."""
    recounter = rerun.recounter
    names = {name for rule in rerun.model.patterns for name in recounter.sides(rule)[1]}
    known = names & recounter.id_of.keys()
    classes = {recounter.items[recounter.id_of[name]].attribute + 1 for name in known}
    if len(classes) > 1:
        return None
    return "".join(map(str, classes - {len(rerun.data.attributes)})) or "last"


def other_class(data: Dataset, found: ClassOptions, asked: ClassOptions) -> str:
    theirs, ours = (options.class_position(data.attributes) for options in (found, asked))
    if theirs is None or ours is None or theirs == ours:
        return ""
    return f" Its class is {data.names[theirs]!r}, not {data.names[ours]!r}."


def upper_supports(rerun: Rerun, lacking: Sequence[Entry]) -> list[float]:
    """The values of -U that would hide some of the lacking rules, and none of those shown."""
    most, total = rerun.recounter.shown_counts.ab.max(initial=0), rerun.recounter.counter.total
    if not most or not (printed(lacking, "count") > most).any():
        return []
    return sorted(share for share in ROUND_SUPPORTS if math.ceil(share * total) >= most)[:3]
