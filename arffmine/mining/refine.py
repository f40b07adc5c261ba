"""Filtering and sorting a result that was mined before. It gives what mining would, or refuses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, cast

from arffmine.engine.budget import Budget
from arffmine.engine.rules import join_rules
from arffmine.errors import DataError, OptionError, note
from arffmine.filters.items import ItemOptions
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.options import ReadOptions
from arffmine.io.text.guard import protect
from arffmine.io.text.source import source_name
from arffmine.mining.applying.mined import Mined
from arffmine.mining.choice import USUAL_MEASURES, Choice, PatternKind, choice_of, rule_options
from arffmine.mining.constraints import PatternOptions, constraints_of
from arffmine.mining.levels import LevelOptions
from arffmine.mining.narrowing import Narrowing, check_cut, check_filter, finished, narrowed
from arffmine.mining.stored_measures import corrected, stored
from arffmine.mining.thresholds import SupportOptions
from arffmine.model.measures import MEASURES, RULE_MEASURES
from arffmine.model.ordering import packed, set_key
from arffmine.model.rules import Rules
from arffmine.options import Options, Settings
from arffmine.results.listing import Listing
from arffmine.results.patterns import Patterns
from arffmine.results.saved.read import read_result
from arffmine.wording import counted

NEEDS_TOTAL = "{} depends on the number of baskets, which the frame does not hold. Give total=."


def refine(kind: PatternKind, saved: Any, settings: Settings, budget: Budget) -> Mined:
    listing = saved_listing(saved, kind, list(dict.fromkeys([kind, "itemsets"])))
    refuse_mining(saved, settings, PrepareOptions, ItemOptions, LevelOptions)
    asked = Narrowing.of(settings[PatternOptions], rule_options(kind, settings))
    if listing.kind != kind:
        from arffmine.mining.from_itemsets import rules_from

        listing = rules_from(listing, asked, budget)
    numeric = [name for name, column in listing.extra.items() if column.dtype.kind in "biuf"]
    choice = choice_of(kind, settings, numeric, list(_lacking(listing)))
    if listing.origin.mine_again:
        listing = _with_stored(listing, stored(choice.measures), budget)
    return refined(listing, choice, asked, settings, budget)


def _with_stored(listing: Listing, names: Sequence[str], budget: Budget) -> Listing:
    """A fresh result gets the measures that it lacks from its whole run, not from its own rows."""
    if not (names := [name for name in names if name not in listing.extra]):
        return listing
    run = listing.origin.mine_again(names, budget)
    both = join_rules([run.found, cast(Rules, listing.found)], budget)
    rule = packed([set_key(both.premise), set_key(both.consequence)])
    rows = rule[: len(run)].argsort()[rule[len(run) :]]
    origin = listing.origin._replace(details={**run.origin.details, **listing.origin.details})
    return replace(listing, origin=origin).with_columns(run.take(rows).extra)


def saved_listing(saved: Any, command: str, kinds: Sequence[str]) -> Listing:
    """Its origin's command is now this one, with the saved result as its data."""
    source = source_name(saved)
    result = saved if isinstance(saved, Patterns) else read_result(saved)
    for path, role in result.files.items():
        protect(path, role)
    listing = result.listing
    if listing.kind not in kinds:
        raise DataError(
            f"This is a result with {listing.kind}. Give {command} the data, or saved {kinds[0]}.",
            source=source,
        )
    origin = narrowed(listing.origin, Narrowing.recorded_in(listing.origin))
    return replace(listing, origin=origin._replace(command=[command, source]))


def refuse_mining(saved: Any, settings: Settings, *groups: type[Options]) -> None:
    reading = replace(settings[ReadOptions], encoding=None)
    for flag in chain(reading.words(), *(settings[group].words() for group in groups)):
        raise OptionError(_needs_data(flag), source=source_name(saved))


def _needs_data(what: str) -> str:
    return f"{what} needs the data, which this result no longer has. Mine the data again with it."


def refined(
    saved: Listing, choice: Choice, asked: Narrowing, settings: Settings, budget: Budget
) -> Mined:
    found, origin, support = saved.found, saved.origin, settings[SupportOptions]
    _check_needs(saved, lacking := _lacking(saved), choice, asked, support)
    min_count = support.count(found.total)
    facts = _tightened(origin.facts, min_count=min_count, min_confidence=asked.min_confidence)
    raised = [name for name in facts if facts[name] != origin.facts.get(name)]
    check_filter(saved, asked, choice, raised)

    wanted = constraints_of(asked, asked, saved.labels, None)
    is_wanted = wanted.met_by(found) & (found.count >= (min_count or 0))
    listing = choice.passing(saved.take(is_wanted), origin.item_counts, budget)
    check_cut(saved, len(listing), choice.selection)
    if min_count:
        facts.pop("min_support", None)
        facts |= support.facts(min_count, found.total)
    if not len(listing):
        facts["advice"] = (
            f"None of the {counted(len(found), saved.noun)} that were saved passes. "
            "Loosen the filters, or mine the data again."
        )
        note(facts["advice"])
    origin = origin._replace(command=[*origin.command, *settings.words()], facts=facts)
    measures = dict.fromkeys(
        [*(saved.measures or ()), *(n for n in choice.measures if n not in lacking)]
    )
    choice = choice._replace(measures=list(measures))
    return finished(saved.noun, listing, len(listing), choice, narrowed(origin, asked))


def _check_needs(
    saved: Listing,
    lacking: Mapping[str, str],
    choice: Choice,
    asked: Narrowing,
    support: SupportOptions,
) -> None:
    origin = saved.origin
    if asked.only not in (None, Narrowing.recorded_in(origin).only):
        raise OptionError(_needs_data(f"--{asked.only}"), source=origin.source)
    unasked = set(USUAL_MEASURES["rules"]).difference(choice.selection.measures)
    names = [name for name in choice.measures if name not in unasked]
    flags = {
        "support": "--min-support" * (support.min_support is not None),
        "count": "--min-count" * bool(support.min_count),
        "productive_p": "--productive" * asked.productive,
    }
    for name in filter(lacking.get, [*filter(flags.get, flags), *names]):
        if flags.get(name) or name != "count":  # any result may go by count
            raise OptionError(lacking[name].format(flags.get(name) or name), source=origin.source)


def _lacking(saved: Listing) -> dict[str, str]:
    """The measures that a result cannot give, each with its message. The first version of the
    formats has no number of tests, and its corrections counted too few."""
    if saved.origin.mine_again:
        return {}
    details = saved.origin.details
    untrue = [] if "tests" in details else corrected(saved.extra)
    absent = [name for name in stored(RULE_MEASURES) if name not in saved.extra or name in untrue]
    lacking = dict.fromkeys(absent, _needs_data("{}"))
    if details.get("least_total"):
        sized = [name for name, measure in MEASURES.items() if measure.needs_total]
        lacking |= dict.fromkeys([*sized, "count"], NEEDS_TOTAL)
    if len(saved) and not saved.has_counts:
        shown = {*saved.head(0).figures(), "confidence", *["support"] * bool(saved.found.total)}
        unknown = (name for name in [*MEASURES, "count"] if name not in shown)
        lacking |= dict.fromkeys(
            unknown, "{} needs counts that Weka's report lacks. Give the data."
        )
    return lacking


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
