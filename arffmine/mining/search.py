"""Mining itemsets, rules or sequences at the support that was given, or at the best one."""

from arffmine.engine.budget import Budget
from arffmine.errors import note
from arffmine.mining.choosing import result_of
from arffmine.mining.guidance import AnyJob, advice, at_best_support
from arffmine.mining.selection import TOP
from arffmine.mining.thresholds import SupportOptions
from arffmine.model.origin import Origin
from arffmine.options import Settings
from arffmine.results.patterns import Patterns


def mine(
    job: AnyJob, min_counts: list[int], origin: Origin, settings: Settings, budget: Budget
) -> Patterns:
    """`min_counts` has one threshold, one for each level of a hierarchy, or none."""
    kind, total, selection = job.kind, job.counter.total, job.choice.selection
    longest = job.constraints.max_length
    if min_counts:
        listing, passed = job.contenders(min_counts, budget)
    else:
        selection = selection._replace(top=selection.top or TOP)
        listing, count, longest = at_best_support(job, selection.top or TOP, budget)
        min_counts, passed = [count], len(listing)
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
        **origin.facts,
        "advice": cure,
    }
    origin = origin._replace(facts={name: f for name, f in facts.items() if f is not None})
    return result_of(kind, listing, passed, job.choice._replace(selection=selection), origin)
