"""Find the options behind a report that does not state them.

Only round values are tried, and each is proved by a rerun. With any value allowed, some threshold
could be found to excuse nearly any edit. The search starts from rules that were recounted, so a
false count cannot lead it down to a support at which the data explodes.
"""

from itertools import islice

from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.engine.budget import OverBudget
from arffmine.weka.associator import AssociatorOptions

MOST_RERUNS = 12


def best_attempt(rerun: Rerun, asked: AssociatorOptions | None) -> Attempt:
    """A rerun with the options asked for, or if there are none, with those inferred."""
    is_foreign = rerun.recounter.unknown_items and not _is_mostly_true(rerun)
    if is_foreign:  # the miner might well refuse such data
        return rerun.recount()
    return inferred(rerun) if asked is None else rerun.attempt(asked)


def inferred(rerun: Rerun, *, eager: bool = False) -> Attempt:
    """The first rerun that agrees with the report, or else the nearest.

    Options that merely hide rules are not called on to excuse a single one, unless `eager`.
    """
    model = rerun.model
    if model.kind.can_recount and not (model.is_whole and _is_mostly_true(rerun)):
        return rerun.recount()
    nearest = _nearest(rerun, rerun.associator.options())
    if (
        nearest.has_same_patterns
        or rerun.is_refuted
        or nearest.options is None
        or rerun.recounter.unknown_items
        or not (eager or len(nearest.rest.only_other) != 1)
    ):
        return nearest
    lacking = [entry for entry in nearest.rest.only_other if entry.kind is model.kind]
    for base in rerun.guesser.narrowed(rerun, lacking):
        if (attempt := _nearest(rerun, base)).agrees:
            return attempt
    return nearest


def _is_mostly_true(rerun: Rerun) -> bool:
    holds = rerun.recounter.holds
    return 2 * int(holds.sum()) >= len(holds)


def _nearest(rerun: Rerun, base: AssociatorOptions) -> Attempt:
    attempts: list[Attempt] = []
    cap = rerun.guesser.trial_budget(rerun)
    for options in islice(rerun.guesser.guesses(rerun, base), MOST_RERUNS):
        try:
            attempts.append(rerun.attempt(options, cap))
        except OverBudget:
            continue
        if attempts[-1].has_same_patterns or (rerun.is_refuted and not attempts[-1].rest.facts):
            break
    if not attempts and not rerun.model.kind.can_recount:
        return rerun.attempt(base)
    return min(attempts, key=lambda attempt: attempt.rest.size, default=None) or rerun.recount()
