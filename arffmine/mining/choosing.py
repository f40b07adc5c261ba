"""From patterns that have passed every test to a result, for fresh and saved ones alike."""

from collections.abc import Sequence
from functools import partial

from arffmine.errors import note
from arffmine.mining.applying.mined import Mined
from arffmine.mining.selection import Selection
from arffmine.model.measures import MEASURES
from arffmine.model.origin import Origin
from arffmine.results.listing import Listing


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
