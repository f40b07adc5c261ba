"""`itemsets` and `rules`: exact mining, from raw data or a saved result."""

from functools import partial
from typing import Any

from arffmine.data.sources import ClusterOptions, opened, source_words
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.engine.parts import Parts, Whole
from arffmine.errors import DataError, OptionError
from arffmine.filters.items import ItemOptions, as_baskets
from arffmine.filters.prepare import LabelOptions
from arffmine.io.options import ReadOptions
from arffmine.io.text.foreign import is_pandas_frame
from arffmine.io.text.source import peekable
from arffmine.keywords import takes
from arffmine.mining.applying.asked import answered
from arffmine.mining.applying.mined import Mined
from arffmine.mining.applying.options import SegmentOptions, SupportingOptions
from arffmine.mining.choice import LEVEL, RESTATES, Choice, PatternKind, choice_of, rule_options
from arffmine.mining.constraints import (
    PatternOptions,
    RuleOptions,
    confidence_or_default,
    constraints_of,
)
from arffmine.mining.hierarchy import read_hierarchy
from arffmine.mining.job import AssociationJob
from arffmine.mining.levels import LevelOptions, Levels
from arffmine.mining.narrowing import Narrowing, narrowed
from arffmine.mining.search import mine
from arffmine.mining.selection import SelectOptions
from arffmine.mining.steps.options import TreeOptions
from arffmine.mining.thresholds import SupportOptions, count_for
from arffmine.model.itemsets import Itemset
from arffmine.model.measures import MeasureOptions
from arffmine.model.origin import Origin
from arffmine.model.rules import Rule
from arffmine.model.transactions import Transactions
from arffmine.options import Options, Settings
from arffmine.results.saved.read import is_result

_DATA = (LevelOptions, ItemOptions, ReadOptions, LabelOptions, ClusterOptions, BudgetOptions)
_SHARED = (PatternOptions, SelectOptions, MeasureOptions, TreeOptions, SupportingOptions, *_DATA)
GROUPS: dict[PatternKind, tuple[type[Options], ...]] = {
    "itemsets": (SupportOptions, *_SHARED),
    "rules": (SupportOptions, RuleOptions, *_SHARED, SegmentOptions),
}
MLXTEND_ITEMSETS = {"support", "itemsets"}
OTHER_RESULTS = (
    {"support", "antecedents", "consequents"},
    {"support", "count", "premise", "consequence"},
    {"support", "count", "items"},
)


@takes(*GROUPS["itemsets"])
def itemsets(data: Any, **options: Any) -> Mined[Itemset]:
    """The itemsets that reach `min_support` or `min_count`; with neither, the most frequent.

    `data` is a path or several, a table, baskets, or an earlier result to filter.
    """
    return answered(
        partial(_answer, "itemsets"), _as_source(data, None), options, *GROUPS["itemsets"]
    )


@takes(*GROUPS["rules"])
def rules(data: Any, *, total: int | None = None, **options: Any) -> Mined[Rule]:
    """The rules that reach `min_confidence`, and `min_support` or `min_count`.

    `data` is a path or several, a table, baskets, earlier rules to filter, or frequent itemsets.
    With mlxtend's frame of itemsets, `total` is the number of baskets behind it.
    """
    return answered(partial(_answer, "rules"), _as_source(data, total), options, *GROUPS["rules"])


def _as_source(data: Any, total: int | None) -> Any:
    """A frame of patterns is never mined as if it held baskets."""
    columns = set(data.columns) if is_pandas_frame(data) else set()
    if columns >= MLXTEND_ITEMSETS:
        from arffmine.mining.from_itemsets import mlxtend_itemsets

        return mlxtend_itemsets(data, total)
    if total is not None:
        raise OptionError("total= is for mlxtend's frame of itemsets. Leave it out.")
    if any(columns >= names for names in OTHER_RESULTS):
        raise DataError("This frame holds patterns. Give the baskets, or the result itself.")
    return peekable(data)


def _answer(kind: PatternKind, data: Any, options: dict[str, Any]) -> Mined:
    settings = Settings(options, *GROUPS[kind])
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if is_result(data):
            from arffmine.mining.refine import refine

            return refine(kind, data, settings, budget)
        choice = _choice(kind, settings)
        asked = Narrowing.of(settings[PatternOptions], rule_options(kind, settings))
        with opened(data, settings) as parts:
            named = [*asked.include, *asked.exclude, *asked.lhs, *asked.rhs]
            baskets, details = as_baskets(parts, settings, budget, named)
            layers, source = settings[LevelOptions], baskets.header.source
            job = _job(kind, baskets, asked, layers, choice)
            origin = Origin(
                [kind, *source_words(data, source), *settings.words()],
                source,
                job.counter.total,
                facts={},
                labels=job.counter.labels,
                item_counts=job.counter.item_counts,
                details=details | layers.details(),
                data=parts.header if isinstance(parts, Whole) else None,
            )
            min_counts = _min_counts(settings, job.counter.total)
            return mine(job, min_counts, narrowed(origin, asked), settings, budget)


def _job(
    kind: PatternKind,
    baskets: Parts[Transactions],
    asked: Narrowing,
    layers: LevelOptions,
    choice: Choice,
) -> AssociationJob:
    labels = baskets.header.labels
    hierarchy = None if layers.hierarchy is None else read_hierarchy(layers.hierarchy, labels)
    constraints = constraints_of(asked, asked, hierarchy.labels if hierarchy else labels, hierarchy)
    if hierarchy:
        baskets = baskets.map(partial(hierarchy.extend, allowed=constraints.allowed))
    if kind == "rules":
        confidence = confidence_or_default(asked.min_confidence)
        constraints = constraints._replace(min_confidence=confidence)
    counter = baskets.counter()
    levels = Levels(hierarchy, counter.item_counts, layers.cross_level) if hierarchy else None
    return AssociationJob(kind, counter, constraints, choice, levels)


def _choice(kind: PatternKind, settings: Settings) -> Choice:
    """The options are checked before the data is read."""
    patterns, layers = settings[PatternOptions], settings[LevelOptions]
    if layers.cross_level and (patterns.closed or patterns.maximal):
        raise OptionError("Closed and maximal sets are found level by level. Drop --cross-level.")
    columns = [] if layers.hierarchy is None else [LEVEL, *[RESTATES] * (kind == "rules")]
    return choice_of(kind, settings, columns)


def _min_counts(settings: Settings, total: int) -> list[int]:
    """One threshold, one for each level, or none."""
    count, by_level = settings[SupportOptions].count(total), settings[LevelOptions].level_support
    if count and by_level:
        raise OptionError("--level-support takes the place of --min-support and --min-count.")
    return [count] if count else [count_for(support, total) for support in by_level]
