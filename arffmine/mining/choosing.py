"""From the options that filter and sort to a result, for fresh and saved patterns alike."""

from collections.abc import Sequence
from functools import partial

from arffmine.errors import note
from arffmine.mining.applying.mined import Mined
from arffmine.mining.constraints import RuleOptions
from arffmine.mining.job import Choice, Kind
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.model.itemset_measures import ITEMSET_MEASURES
from arffmine.model.measures import MEASURES, RULE_MEASURES, MeasureOptions
from arffmine.model.origin import Origin
from arffmine.options import Settings
from arffmine.results.listing import Listing

USUAL_MEASURES = {"itemsets": ("support",), "rules": ("support", "confidence", "lift")}


def sides_of(kind: Kind, settings: Settings) -> RuleOptions:
    return settings[RuleOptions] if kind == "rules" else RuleOptions()


def choice_of(kind: Kind, settings: Settings, columns: Sequence[str]) -> Choice:
    """`columns` names what the patterns will have besides their measures."""
    offered = RULE_MEASURES if kind == "rules" else ("support", *ITEMSET_MEASURES)
    usual = [*["level"] * ("level" in columns), "confidence" if kind == "rules" else "count"]
    selection = Selection.of(settings[SelectOptions], [*offered, *columns], usual)
    measures = [
        *USUAL_MEASURES[kind],
        *settings[MeasureOptions].names(offered),
        *selection.measures,
    ]
    return Choice(selection, list(dict.fromkeys(measures)), sides_of(kind, settings).non_redundant)


def result_of(unit: str, listing: Listing, passed: int, choice: Choice, origin: Origin) -> Mined:
    return selected(unit, listing, passed, choice.selection, choice.measures, origin)


def selected(
    unit: str,
    listing: Listing,
    passed: int,
    selection: Selection,
    measures: Sequence[str],
    origin: Origin,
) -> Mined:
    """Unless only the best of the `passed` are wanted, sorting waits until they are looked at."""
    if selection.top and passed > selection.top:
        listing = selection.best(listing)
        origin = origin._replace(facts={**origin.facts, "found": passed, "top": selection.top})
        note(f"These are the first {selection.top:,} of {passed:,} {unit}. --top changes that.")
    derived = [name for name in measures if name in MEASURES and name not in listing.extra]
    order = partial(selection.order, listing)
    return Mined(listing.found, origin, measures=derived, extra=listing.extra, order=order)
