"""Filtering and sorting a result that was mined before."""

from collections.abc import Mapping
from typing import Any

from arffmine.analysis.constraints import PatternOptions, constraints_of
from arffmine.analysis.items import ItemOptions
from arffmine.analysis.job import Kind
from arffmine.analysis.levels import LevelOptions
from arffmine.analysis.selection import Findings
from arffmine.analysis.thresholds import SupportOptions
from arffmine.api.choosing import choice_of, result_of, sides_of
from arffmine.api.patterns import Patterns
from arffmine.api.saved import read_result
from arffmine.engine.budget import Budget
from arffmine.errors import DataError, OptionError, note
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.source import source_name
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.options import Settings


def refine(kind: Kind, saved: Any, settings: Settings, budget: Budget) -> Patterns:
    source = source_name(saved)
    listing = (saved if isinstance(saved, Patterns) else read_result(saved)).listing
    found, origin = listing.found, listing.origin
    if listing.kind != kind or not isinstance(found, Itemsets | Rules):
        raise DataError(
            f"This is a result with {listing.kind}. Give {kind} the data, or saved {kind}.",
            source=source,
        )
    _refuse_mining(settings, source)
    numeric = [name for name, column in listing.extra.items() if column.dtype.kind in "biuf"]
    choice = choice_of(kind, settings, numeric)
    measures = dict.fromkeys([*(listing.measures or ()), *choice.measures])
    choice = choice._replace(measures=list(measures))

    findings, support = Findings(found, listing.extra), settings[SupportOptions]
    labels = findings.sides[0].labels
    wanted = constraints_of(settings[PatternOptions], sides_of(kind, settings), labels, None)
    min_count = support.count(found.total)
    facts = _tightened(origin.facts, min_count=min_count, min_confidence=wanted.min_confidence)
    if min_count:
        facts["min_support"] = support.min_support or min_count / max(found.total, 1)

    findings = findings.take(wanted.met_by(found) & (found.count >= (min_count or 0)))
    findings = choice.passing(findings, origin.item_counts, budget)
    if not len(findings):
        facts["advice"] = f"None of the {len(found):,} {kind} passes. Loosen the filters."
        note(facts["advice"])
    origin = origin._replace(command=[kind, source, *settings.words()], facts=facts)
    return result_of(kind, findings, len(findings), choice, origin)


def _refuse_mining(settings: Settings, source: str) -> None:
    patterns = settings[PatternOptions]
    flags = ["--closed"] * patterns.closed + ["--maximal"] * patterns.maximal
    for group in PrepareOptions, ItemOptions, LevelOptions:
        flags += settings[group].words()
    if flags:
        raise OptionError(
            f"{flags[0]} needs the data, but this is a saved result. Mine the data again.",
            source=source,
        )


def _tightened(facts: Mapping[str, Any], **thresholds: float | None) -> dict[str, Any]:
    """A threshold can be raised after mining, but not lowered."""
    given = {name: value for name, value in thresholds.items() if value is not None}
    for name, value in given.items():
        if value < facts.get(name, 0):
            raise OptionError(
                f"This result was mined with --{name.replace('_', '-')} {facts[name]}, "
                "and lacks what lies below. Mine the data again."
            )
    return {**facts, **given}
