"""Help with thresholds: choosing one when none is given, and advice when nothing is found."""

import math
from typing import TYPE_CHECKING, TypeAlias

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.errors import note
from arffmine.mining.job import AssociationJob, Choice
from arffmine.mining.selection import Selection
from arffmine.mining.top import CROWD, Reached, highest_support
from arffmine.results.listing import Listing
from arffmine.wording import counted

if TYPE_CHECKING:
    from arffmine.mining.sequential.job import SequenceJob

AnyJob: TypeAlias = "AssociationJob | SequenceJob"
LOOSEN = "Loosen the thresholds, filters or constraints."
SHORTER = (6, 3, 2)  # lengths to try where near-identical baskets make too many patterns


def at_best_support(job: AnyJob, wanted: int, budget: Budget) -> tuple[Listing, int, int | None]:
    """The patterns at the highest count that gives `wanted`, that count, and the length limit."""
    asked = job.constraints
    limits = [n for n in SHORTER if asked.min_length <= n < (asked.max_length or math.inf)]
    attempts = []
    for longest in [asked.max_length, *limits]:
        shorter = job._replace(constraints=asked._replace(max_length=longest))
        listing, reached = _search(shorter, wanted, budget)
        attempts.append((listing, reached, longest))
        if not reached.crowded:
            break
    listing, reached, longest = max(attempts, key=lambda attempt: len(attempt[0]))
    if len(listing):
        took = _as_support(reached.min_count, job.counter.total)
        if len(listing) < wanted:
            outcome = f"Even {took} gives only {counted(len(listing), job.kind)}."
        else:  # a higher support can give more maximal patterns
            which = "One" if asked.only == "maximal" else "The highest"
            outcome = f"{which} that gives {counted(wanted, job.kind)} is {took}."
        note(f"No support was given. {outcome}")
    if longest != asked.max_length:
        note(f"There are too many long patterns, so only those of up to {longest} items count.")
    if reached.crowded:
        note("A lower support gives millions of patterns. Set --min-count to look through them.")
    return listing, reached.min_count, longest


def _search(job: AnyJob, wanted: int, budget: Budget) -> tuple[Listing, Reached]:
    """No pattern is more frequent than the items that it must have."""
    counts, asked = job.counter.item_counts, job.constraints
    sides = [side for side in (asked.allowed, asked.lhs, asked.rhs) if side is not None]
    ceilings = [counts, *(counts[side] for side in sides), *counts[list(asked.include)]]
    highest = min(int(ceiling.max(initial=0)) for ceiling in ceilings)
    return highest_support(
        lambda count, trial: job.passing([count], trial), highest, job.counter.total, wanted, budget
    )


def advice(job: AnyJob, min_counts: list[int], budget: Budget) -> str:
    """Why nothing was found: each demand is lifted in turn until something is."""
    if not job.counter.item_counts.any():
        return "The data has no items. Check its layout with: arffmine check FILE"
    try:
        return _blame(job, min_counts, TrialBudget(budget, CROWD))
    except OverBudget:
        return LOOSEN


def _blame(job: AnyJob, min_counts: list[int], budget: Budget) -> str:
    unfiltered = job._replace(choice=Choice(Selection((), ["count"]), (), non_redundant=False))
    if job.choice.selection.tests and (found := len(unfiltered.passing(min_counts, budget))):
        return f"None of the {found:,} that reach the thresholds passes --where or --min-lift."

    # A rule's best chance is with one item on the right.
    lenient = job.constraints._replace(min_confidence=0, max_consequent=1)
    unfiltered = unfiltered._replace(constraints=lenient)
    if job.kind == "rules" and len(listing := unfiltered.passing(min_counts, budget)):
        best = math.floor(listing.column("confidence").max() * 1000) / 1000
        cure = "Lower --min-confidence" + (", or the support." if max(min_counts) > 1 else ".")
        return f"The highest confidence at this support is {best:g}. {cure}"

    listing, reached = _search(unfiltered, 1, budget)
    if len(listing):
        return (
            f"The most frequent has {_as_support(reached.min_count, job.counter.total)}. "
            "Lower the support, or leave it out and one will be chosen."
        )
    if reached.crowded:
        return LOOSEN
    asked = job.constraints
    is_free = asked.min_length <= 2 and asked.max_length != 1 and not asked.include
    if is_free and all(mask is None for mask in (asked.allowed, asked.lhs, asked.rhs)):
        return "No two items are together at any support. Check the data's --layout."
    return "There is no such pattern at any support. Loosen the limits on length and items."


def _as_support(count: int, total: int) -> str:
    return f"a count of {count:,} in {total:,} ({count / total * 100:.3g}%)"
