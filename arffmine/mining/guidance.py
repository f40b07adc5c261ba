"""Help with thresholds: choosing one when none is given, and advice when nothing is found."""

import math
from typing import TYPE_CHECKING, Any, TypeAlias

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.errors import note
from arffmine.mining.choice import UNFILTERED
from arffmine.mining.job import AssociationJob
from arffmine.mining.top import CROWD, MineAt, Reached, SupportSearch
from arffmine.results.listing import Listing
from arffmine.wording import counted

if TYPE_CHECKING:
    from arffmine.mining.sequential.job import SequenceJob

AnyJob: TypeAlias = "AssociationJob | SequenceJob"
LOOSEN = "Loosen the thresholds, filters or constraints."
SHORTER = (6, 3, 2)  # lengths to try where near-identical baskets make too many patterns


def at_best_support(job: AnyJob, wanted: int, budget: Budget) -> tuple[Listing, int, int | None]:
    """The patterns at the highest count that gives `wanted`, that count, and the length limit."""
    asked, total = job.constraints, job.counter.total
    if job.choice.tests_significance:  # each support that is tried gives chance another turn
        job = job._replace(choice=job.choice._replace(tries=max(total.bit_length(), 1)))
    limits = [n for n in SHORTER if asked.min_length <= n < (asked.max_length or math.inf)]
    attempts = {}
    for longest in [asked.max_length, *limits]:
        attempts[longest] = _search(_with(job, max_length=longest), wanted, budget)
        if not attempts[longest].crowded:
            break
    longest, reached = max(attempts.items(), key=lambda attempt: len(attempt[1].listing))
    if len(reached.listing):
        note(f"No support was given. {_outcome(job, reached, wanted)}")
    if longest != asked.max_length:
        note(f"There are too many long patterns, so only those of up to {longest} items count.")
    if reached.crowded:
        note("A lower support gives millions of patterns. Set --min-count to look through them.")
    return reached.listing, reached.min_count, longest


def _outcome(job: AnyJob, reached: Reached, wanted: int) -> str:
    took, found = _as_support(reached.min_count, job.counter.total), len(reached.listing)
    if found >= wanted:
        which = "The highest" if reached.is_extreme and not job.choice.tests_significance else "One"
        return f"{which} that gives {counted(wanted, job.kind)} is {took}."
    if reached.is_extreme:
        return f"Even {took} gives only {counted(found, job.kind)}."
    return f"Of those that were tried, {took} gives the most: {counted(found, job.kind)}."


def _search(job: AnyJob, wanted: int, budget: Budget) -> Reached:
    """No pattern is more frequent than the items that it must have."""
    counts, asked = job.counter.item_counts, job.constraints
    sides = [side for side in (asked.allowed, asked.lhs, asked.rhs) if side is not None]
    ceilings = [counts, *(counts[side] for side in sides), *counts[list(asked.include)]]
    highest = min(int(ceiling.max(initial=0)) for ceiling in ceilings)
    search = SupportSearch(highest, job.counter.total, budget)
    if asked.only != "maximal":
        return search.enough(_miner(job), wanted)
    closed = _with(job, only="closed")
    if job.choice.compares_rules:  # a rule that passes among the maximal may fail among these
        closed = closed._replace(choice=UNFILTERED)
    return search.enough_maximal(_miner(job), _miner(closed), wanted)


def _miner(job: AnyJob) -> MineAt:
    return lambda count, budget: job.passing([count], budget)


def _with(job: AnyJob, **constraints: Any) -> AnyJob:
    return job._replace(constraints=job.constraints._replace(**constraints))


def advice(job: AnyJob, min_counts: list[int], budget: Budget) -> str:
    """Why nothing was found: each demand is lifted in turn until something is."""
    if not job.counter.item_counts.any():
        return "The data has no items. Check its layout with: arffmine check FILE"
    try:
        return _blame(job, min_counts, TrialBudget(budget, CROWD))
    except OverBudget:
        return LOOSEN


def _blame(job: AnyJob, min_counts: list[int], budget: Budget) -> str:
    unfiltered = job._replace(choice=UNFILTERED)
    if job.choice.selection.tests and (found := len(unfiltered.passing(min_counts, budget))):
        is_productive = any(test.measure == "productive_p" for test in job.choice.selection.tests)
        filters = "--productive and the other filters" if is_productive else "--where or --min-lift"
        return f"None of the {found:,} that reach the thresholds passes {filters}."

    # A rule's best chance is with one item on the right.
    unfiltered = _with(unfiltered, min_confidence=0, max_consequent=1)
    if job.kind == "rules" and len(listing := unfiltered.passing(min_counts, budget)):
        best = math.floor(listing.column("confidence").max() * 1000) / 1000
        cure = "Lower --min-confidence" + (", or the support." if max(min_counts) > 1 else ".")
        return f"The highest confidence at this support is {best:g}. {cure}"

    reached = _search(unfiltered, 1, budget)
    if len(reached.listing):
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
