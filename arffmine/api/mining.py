"""`itemsets` and `rules`: exact mining, from raw data or a saved result."""

from typing import Any

from arffmine.analysis.constraints import (
    MIN_CONFIDENCE,
    PatternOptions,
    RuleOptions,
    constraints_of,
)
from arffmine.analysis.guidance import advice, at_best_support
from arffmine.analysis.hierarchy import read_hierarchy
from arffmine.analysis.items import ItemOptions, as_baskets
from arffmine.analysis.job import RESTATES, Job, Kind
from arffmine.analysis.levels import LevelOptions, Levels
from arffmine.analysis.selection import TOP, SelectOptions
from arffmine.analysis.thresholds import SupportOptions, count_for
from arffmine.api.choosing import choice_of, result_of, sides_of
from arffmine.api.patterns import Patterns
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.engine.local import LocalCounter
from arffmine.errors import OptionError, note
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import ReadOptions, is_file, load
from arffmine.model.measures import MeasureOptions
from arffmine.model.origin import Origin
from arffmine.options import Options, Settings

DATA_GROUPS = (ReadOptions, PrepareOptions, ItemOptions, LevelOptions)
_SHARED = (PatternOptions, SelectOptions, MeasureOptions, *DATA_GROUPS, BudgetOptions)
GROUPS: dict[Kind, tuple[type[Options], ...]] = {
    "itemsets": (SupportOptions, *_SHARED),
    "rules": (SupportOptions, RuleOptions, *_SHARED),
}


def itemsets(data: Any, **options: Any) -> Patterns:
    """The itemsets that reach `min_support` or `min_count`; with neither, the most frequent.

    `data` is a path, a table, baskets, or an earlier result to filter. The keywords are the
    options of `arffmine itemsets`.
    """
    return _answer("itemsets", data, options)


def rules(data: Any, **options: Any) -> Patterns:
    """The rules that reach `min_confidence`, and `min_support` or `min_count`.

    `data` is a path, a table, baskets, or an earlier result to filter. The keywords are the
    options of `arffmine rules`.
    """
    return _answer("rules", data, options)


def _answer(kind: Kind, data: Any, options: dict[str, Any]) -> Patterns:
    settings = Settings(options, *GROUPS[kind])
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if isinstance(data, Patterns) or (is_file(data) and _is_saved(data)):
            from arffmine.api.refine import refine

            return refine(kind, data, settings, budget)
        return _mine(kind, data, settings, budget)


def _is_saved(source: Any) -> bool:
    from arffmine.api.saved import is_saved_result

    return is_saved_result(source)


def _mine(kind: Kind, data: Any, settings: Settings, budget: Budget) -> Patterns:
    job, source = _job(kind, data, settings)
    total, selection = job.counter.total, job.choice.selection
    min_counts, longest = _min_counts(settings, total), job.constraints.max_length
    if min_counts:
        findings, passed = job.contenders(min_counts, budget)
    else:
        selection = selection._replace(top=selection.top or TOP)
        findings, count, longest = at_best_support(job, selection.top or TOP, budget)
        min_counts, passed = [count], len(findings)
    cure = None if passed else advice(job, min_counts, budget)
    if cure:
        note(f"No {kind} were found. {cure}")

    asked = settings[SupportOptions].min_support
    facts = {
        "min_support": min(min_counts) / max(total, 1) if asked is None else asked,
        "min_count": min(min_counts),
        "level_counts": ", ".join(map(str, min_counts)) if len(min_counts) > 1 else None,
        "min_confidence": job.constraints.min_confidence,
        "max_length": longest,
        "advice": cure,
    }
    origin = Origin(
        [kind, source, *settings.words()],
        source,
        total,
        {name: fact for name, fact in facts.items() if fact is not None},
        job.counter.labels,
        job.counter.item_counts,
    )
    return result_of(kind, findings, passed, job.choice._replace(selection=selection), origin)


def _job(kind: Kind, data: Any, settings: Settings) -> tuple[Job, str]:
    patterns, sides, layers = (
        settings[PatternOptions],
        sides_of(kind, settings),
        settings[LevelOptions],
    )
    if layers.cross_level and (patterns.closed or patterns.maximal):
        raise OptionError("Closed and maximal sets are found level by level. Drop --cross-level.")
    columns = [] if layers.hierarchy is None else ["level", *[RESTATES] * (kind == "rules")]
    choice = choice_of(kind, settings, columns)

    named = [*patterns.include, *patterns.exclude, *sides.lhs, *sides.rhs]
    loaded = load(data, settings[ReadOptions])
    baskets = as_baskets(loaded, settings[ItemOptions], settings[PrepareOptions], named)
    hierarchy = levels = None
    if layers.hierarchy is not None:
        hierarchy = read_hierarchy(layers.hierarchy, baskets.labels)
        baskets = hierarchy.extend(baskets)
        levels = Levels(hierarchy, baskets.item_counts, layers.cross_level)

    constraints = constraints_of(patterns, sides, baskets.labels, hierarchy)
    if kind == "rules" and constraints.min_confidence is None:
        note(f"No --min-confidence was given, so it is {MIN_CONFIDENCE}.")
        constraints = constraints._replace(min_confidence=MIN_CONFIDENCE)
    return Job(kind, LocalCounter(baskets), constraints, choice, levels), baskets.source


def _min_counts(settings: Settings, total: int) -> list[int]:
    """One threshold, one for each level, or none."""
    count, by_level = settings[SupportOptions].count(total), settings[LevelOptions].level_support
    if count and by_level:
        raise OptionError("--level-support takes the place of --min-support and --min-count.")
    return [count] if count else [count_for(support, total) for support in by_level]
