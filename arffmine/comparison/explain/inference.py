"""Find the options behind a report that does not state them.

Only round values are tried, and each is proved by a rerun. With any value allowed, some threshold
could be found to excuse nearly any edit. The search starts from rules that were recounted, so a
false count cannot lead it down to a support at which the data explodes.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.comparison.parse.schemes import stated_options
from arffmine.engine.budget import TrialBudget
from arffmine.errors import LimitError, OptionError
from arffmine.weka.associator import AssociatorOptions

MOST_RERUNS = 12
MOST_TRIED_PATTERNS = 1_000_000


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
    if model.kind.can_recount and not _is_mostly_true(rerun):
        return rerun.recount()
    nearest = _nearest(rerun, rerun.associator.options())
    if model.kind.can_recount and not model.is_whole and nearest.rest.only_saved:
        return rerun.recount()  # a fragment says too little of its options
    if (
        nearest.has_same_patterns
        or rerun.is_refuted
        or nearest.options is None
        or rerun.recounter.unknown_items
        or (len(nearest.rest.only_other) == 1 and not (eager or nearest.rest.only_saved))
    ):
        return nearest
    lacking = [entry for entry in nearest.rest.only_other if entry.kind is model.kind]
    for base in rerun.guesser.narrowed(rerun, lacking):
        if (attempt := _nearest(rerun, base)).agrees:
            return attempt
    return nearest


def true_attempt(rerun: Rerun, asked: AssociatorOptions | None) -> Attempt:
    """With the options that the report was really run with, as far as they can be found."""
    if stated := stated_options(rerun.report):
        return rerun.attempt(stated)
    if asked and rerun.attempt(asked).agrees:
        return rerun.attempt(asked)
    found = inferred(rerun, eager=True)
    if asked is None:
        return found
    if found.options is None or not found.agrees:
        return min(rerun.attempt(asked), found, key=lambda one: (not one.options, one.rest.size))
    for spec in asked.specs:  # an option that would change nothing is taken to be as asked
        with suppress(OptionError, LimitError):
            nearer = replace(found.options, **{spec.name: getattr(asked, spec.name)})
            attempt = rerun.attempt(nearer, TrialBudget(rerun.budget, MOST_TRIED_PATTERNS))
            if attempt.agrees and len(attempt.harmless) <= len(found.harmless):
                found = attempt
    return found


def _is_mostly_true(rerun: Rerun) -> bool:
    holds = rerun.recounter.holds
    return 2 * int(holds.sum()) >= len(holds)


def _distance(attempt: Attempt) -> tuple[bool, int]:
    """A run that has all that the report shows is nearer than any that has not."""
    return len(attempt.rest.only_other) < attempt.rest.size, attempt.rest.size


def _nearest(rerun: Rerun, base: AssociatorOptions) -> Attempt:
    attempts: list[Attempt] = []
    cap = rerun.guesser.trial_budget(rerun)
    for options in islice(rerun.guesser.guesses(rerun, base), MOST_RERUNS):
        try:
            attempts.append(rerun.attempt(options, cap))
        except LimitError:
            continue
        if attempts[-1].has_same_patterns or (rerun.is_refuted and not attempts[-1].rest.facts):
            break
    if not attempts and not rerun.model.kind.can_recount:
        return rerun.attempt(base)
    return min(attempts, key=_distance, default=None) or rerun.recount()
