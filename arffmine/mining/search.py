"""Mining itemsets, rules or sequences at the support that was given, or at the best one."""

from arffmine.engine.budget import Budget
from arffmine.errors import note
from arffmine.mining.applying.mined import Mined
from arffmine.mining.guidance import AnyJob, advice, at_best_support
from arffmine.mining.job import AssociationJob
from arffmine.mining.narrowing import Narrowing, finished, narrowed
from arffmine.mining.selection import TOP
from arffmine.mining.steps.options import StepOptions
from arffmine.mining.thresholds import SupportOptions
from arffmine.model.origin import Origin
from arffmine.options import Settings
from arffmine.wording import counted


def mine(
    job: AnyJob, min_counts: list[int], origin: Origin, settings: Settings, budget: Budget
) -> Mined:
    """`min_counts` has one threshold, one for each level of a hierarchy, or none."""
    kind, total, selection = job.kind, job.counter.total, job.choice.selection
    longest = job.constraints.max_length
    if min_counts:
        listing, passed = job.contenders(min_counts, budget)
    else:
        selection = selection._replace(top=selection.top or TOP)
        listing, count, longest = at_best_support(job, selection.top or TOP, budget)
        min_counts, passed = [count], len(listing)
    if tests := listing.origin.details.get("tests"):
        note(f"P-values are corrected for {counted(tests, 'tests')}.")
    cure = None if passed else advice(job, min_counts, budget)
    if cure:
        note(f"No {kind} were found. {cure}")

    facts = {
        **settings[SupportOptions].facts(min(min_counts), total),
        "level_counts": ", ".join(map(str, min_counts)) if len(min_counts) > 1 else None,
        "min_confidence": job.constraints.min_confidence,
        "max_length": longest,
        **origin.facts,
        "advice": cure,
    }
    origin = narrowed(origin, Narrowing(max_length=longest))
    origin = origin._replace(
        facts={name: fact for name, fact in facts.items() if fact is not None},
        details={**origin.details, **listing.origin.details},
    )
    if isinstance(job, AssociationJob) and kind == "rules" and origin.data is not None:
        job = job._replace(constraints=job.constraints._replace(max_length=longest))
        origin = origin._replace(mine_again=job.mine_again(min_counts))
    result = finished(kind, listing, passed, job.choice._replace(selection=selection), origin)
    if settings[StepOptions].wanted:
        from arffmine.mining.steps.working import working_of

        result.working = working_of(job, min_counts, result, settings, budget)
    return result
