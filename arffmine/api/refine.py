"""Filtering and sorting a result that was mined before."""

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
    findings = Findings(found, listing.extra)
    numeric = [name for name, column in listing.extra.items() if column.dtype.kind in "biuf"]
    choice = choice_of(kind, settings, numeric)
    choice = choice._replace(
        measures=[*dict.fromkeys([*(listing.measures or ()), *choice.measures])]
    )
    _refuse_mining(settings, source)

    labels = findings.sides[0].labels
    wanted = constraints_of(settings[PatternOptions], sides_of(kind, settings), labels, None)
    min_count = settings[SupportOptions].count(found.total)
    facts = _tightened(
        dict(origin.facts),
        min_count=min_count,
        min_support=min_count
        and (settings[SupportOptions].min_support or min_count / max(found.total, 1)),
        min_confidence=wanted.min_confidence,
    )
    findings = findings.take(wanted.met_by(found) & (found.count >= (min_count or 0)))
    findings = choice.passing(findings, origin.item_counts, budget)
    if not len(findings):
        note(f"None of the {len(found):,} {kind} in {source} passes. Loosen the filters.")
    origin = origin._replace(command=[kind, source, *settings.words()], facts=facts)
    return result_of(kind, findings, len(findings), choice, origin)


def _refuse_mining(settings: Settings, source: str) -> None:
    patterns = settings[PatternOptions]
    flags = [
        *["--closed"] * patterns.closed,
        *["--maximal"] * patterns.maximal,
        *(
            word
            for group in (PrepareOptions, ItemOptions, LevelOptions)
            for word in settings[group].words()
        ),
    ]
    for wanted in flags:
        raise OptionError(
            f"{wanted} needs the data, but this is a saved result. Mine the data again.",
            source=source,
        )


def _tightened(facts: dict[str, Any], **thresholds: float | None) -> dict[str, Any]:
    """A threshold can be raised after mining, but not lowered."""
    for name, value in thresholds.items():
        if value is not None and value >= facts.get(name, 0):
            facts[name] = value
        elif value is not None and name != "min_support":
            raise OptionError(
                f"This result was mined with a {name.replace('_', ' ')} of {facts[name]}, "
                "and lacks what lies below. Mine the data again."
            )
    return facts
