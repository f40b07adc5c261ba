"""Filtering and sorting a result that was mined before."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from arffmine.engine.budget import Budget
from arffmine.errors import DataError, OptionError, note
from arffmine.filters.items import ItemOptions
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.text.source import source_name
from arffmine.mining.choosing import choice_of, result_of, sides_of
from arffmine.mining.constraints import Constraints, PatternOptions, ShapeOptions, constraints_of
from arffmine.mining.job import Choice, PatternKind
from arffmine.mining.levels import LevelOptions
from arffmine.mining.thresholds import SupportOptions
from arffmine.options import Options, Settings
from arffmine.results.listing import Listing
from arffmine.results.patterns import Patterns
from arffmine.results.saved.read import read_result
from arffmine.wording import counted


def refine(kind: PatternKind, saved: Any, settings: Settings, budget: Budget) -> Patterns:
    listing = saved_listing(saved, kind, [kind])
    mining = (PrepareOptions, ItemOptions, LevelOptions)
    refuse_mining(saved, settings[PatternOptions], *(settings[group] for group in mining))
    numeric = [name for name, column in listing.extra.items() if column.dtype.kind in "biuf"]
    labels = next(iter(listing.sides.values())).labels
    wanted = constraints_of(settings[PatternOptions], sides_of(kind, settings), labels, None)
    return refined(listing, choice_of(kind, settings, numeric), wanted, settings, budget)


def saved_listing(saved: Any, command: str, kinds: Sequence[str]) -> Listing:
    """Its origin's command is now this one, with the saved result as its data."""
    source = source_name(saved)
    listing = (saved if isinstance(saved, Patterns) else read_result(saved)).listing
    if listing.kind not in kinds:
        raise DataError(
            f"This is a result with {listing.kind}. Give {command} the data, or saved {kinds[0]}.",
            source=source,
        )
    return replace(listing, origin=listing.origin._replace(command=[command, source]))


def refuse_mining(saved: Any, shape: ShapeOptions, *groups: Options) -> None:
    flags = [f"--{shape.only}"] if shape.only else []
    for flag in chain(flags, *(group.words() for group in groups)):
        raise OptionError(
            f"{flag} needs the data, but this is a saved result. Mine the data again.",
            source=source_name(saved),
        )


def refined(
    listing: Listing, choice: Choice, wanted: Constraints, settings: Settings, budget: Budget
) -> Patterns:
    found, origin, support = listing.found, listing.origin, settings[SupportOptions]
    measures = dict.fromkeys([*(listing.measures or ()), *choice.measures])
    choice, min_count = choice._replace(measures=list(measures)), support.count(found.total)
    facts = _tightened(origin.facts, min_count=min_count, min_confidence=wanted.min_confidence)
    if min_count:
        facts["min_support"] = support.min_support or min_count / max(found.total, 1)
    is_wanted = wanted.met_by(found) & (found.count >= (min_count or 0))
    listing = Listing(found, listing.extra).take(is_wanted)
    listing = choice.passing(listing, origin.item_counts, budget)
    if not len(listing):
        facts["advice"] = (
            f"None of the {counted(len(found), listing.noun)} that were saved passes. "
            "Loosen the filters, or mine the data again."
        )
        note(facts["advice"])
    origin = origin._replace(command=[*origin.command, *settings.words()], facts=facts)
    return result_of(listing.noun, listing, len(listing), choice, origin)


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
