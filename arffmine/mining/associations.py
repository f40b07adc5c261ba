"""`itemsets` and `rules`: exact mining, from raw data or a saved result."""

from functools import partial
from typing import Any

from arffmine.data.sources import ClusterOptions, opened, source_words
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.engine.parts import Parts
from arffmine.errors import OptionError, note
from arffmine.filters.items import ItemOptions, as_baskets, dropping_ids
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.options import ReadOptions
from arffmine.keywords import takes
from arffmine.mining.choosing import choice_of, sides_of
from arffmine.mining.constraints import (
    MIN_CONFIDENCE,
    PatternOptions,
    RuleOptions,
    constraints_of,
)
from arffmine.mining.hierarchy import read_hierarchy
from arffmine.mining.job import RESTATES, AssociationJob, Choice, PatternKind
from arffmine.mining.levels import LevelOptions, Levels
from arffmine.mining.search import mine
from arffmine.mining.selection import SelectOptions
from arffmine.mining.thresholds import SupportOptions, count_for
from arffmine.model.measures import MeasureOptions
from arffmine.model.origin import Origin
from arffmine.model.transactions import Data
from arffmine.options import Options, Settings
from arffmine.results.patterns import Patterns
from arffmine.results.saved.read import is_result

_DATA = (LevelOptions, ItemOptions, ReadOptions, PrepareOptions, ClusterOptions)
_SHARED = (PatternOptions, SelectOptions, MeasureOptions, *_DATA, BudgetOptions)
GROUPS: dict[PatternKind, tuple[type[Options], ...]] = {
    "itemsets": (SupportOptions, *_SHARED),
    "rules": (SupportOptions, RuleOptions, *_SHARED),
}


@takes(*GROUPS["itemsets"])
def itemsets(data: Any, **options: Any) -> Patterns:
    """The itemsets that reach `min_support` or `min_count`; with neither, the most frequent.

    `data` is a path or several, a table, baskets, or an earlier result to filter.
    """
    return _answer("itemsets", data, options)


@takes(*GROUPS["rules"])
def rules(data: Any, **options: Any) -> Patterns:
    """The rules that reach `min_confidence`, and `min_support` or `min_count`.

    `data` is a path or several, a table, baskets, or an earlier result to filter.
    """
    return _answer("rules", data, options)


def _answer(kind: PatternKind, data: Any, options: dict[str, Any]) -> Patterns:
    settings = Settings(options, *GROUPS[kind])
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if is_result(data):
            from arffmine.mining.refine import refine

            return refine(kind, data, settings, budget)
        choice = _choice(kind, settings)
        with opened(data, settings) as parts:
            job, source = _job(kind, parts, settings, choice)
            command = [kind, *source_words(data, source), *settings.words()]
            counter = job.counter
            origin = Origin(command, source, counter.total, {}, counter.labels, counter.item_counts)
            return mine(job, _min_counts(settings, counter.total), origin, settings, budget)


def _job(
    kind: PatternKind, parts: Parts[Data], settings: Settings, choice: Choice
) -> tuple[AssociationJob, str]:
    patterns, sides = settings[PatternOptions], sides_of(kind, settings)
    baskets = parts.map(
        partial(
            as_baskets,
            options=settings[ItemOptions],
            preparing=dropping_ids(parts, settings[PrepareOptions], settings[ReadOptions]),
            named=[*patterns.include, *patterns.exclude, *sides.lhs, *sides.rhs],
        )
    )
    layers, labels = settings[LevelOptions], baskets.header.labels
    hierarchy = None if layers.hierarchy is None else read_hierarchy(layers.hierarchy, labels)
    constraints = constraints_of(
        patterns, sides, hierarchy.labels if hierarchy else labels, hierarchy
    )
    if hierarchy:
        baskets = baskets.map(partial(hierarchy.extend, allowed=constraints.allowed))
    if kind == "rules" and constraints.min_confidence is None:
        note(f"No --min-confidence was given, so it is {MIN_CONFIDENCE}.")
        constraints = constraints._replace(min_confidence=MIN_CONFIDENCE)
    counter = baskets.counter()
    levels = Levels(hierarchy, counter.item_counts, layers.cross_level) if hierarchy else None
    return AssociationJob(kind, counter, constraints, choice, levels), baskets.header.source


def _choice(kind: PatternKind, settings: Settings) -> Choice:
    """The options are checked before the data is read."""
    patterns, layers = settings[PatternOptions], settings[LevelOptions]
    if layers.cross_level and (patterns.closed or patterns.maximal):
        raise OptionError("Closed and maximal sets are found level by level. Drop --cross-level.")
    columns = [] if layers.hierarchy is None else ["level", *[RESTATES] * (kind == "rules")]
    return choice_of(kind, settings, columns)


def _min_counts(settings: Settings, total: int) -> list[int]:
    """One threshold, one for each level, or none."""
    count, by_level = settings[SupportOptions].count(total), settings[LevelOptions].level_support
    if count and by_level:
        raise OptionError("--level-support takes the place of --min-support and --min-count.")
    return [count] if count else [count_for(support, total) for support in by_level]
