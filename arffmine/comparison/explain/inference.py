"""Find the options behind a report that does not state them.

Only round values are tried, and each is proved by a rerun. With any value allowed, some threshold
could be found to excuse nearly any edit. The search starts from rules that were recounted, so a
false count cannot lead it down to a support at which the data explodes.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.explain.guesses import ROUND_SUPPORTS, guesses
from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.comparison.parse.printed import GSP
from arffmine.comparison.parse.schemes import GROUPS, RunOptions
from arffmine.engine.budget import OverBudget, TrialBudget
from arffmine.weka.miners.options import AprioriOptions, FPGrowthOptions

MOST_RERUNS = 12
SPARE_SEQUENCES = 10_000


def best_attempt(bench: Rerun, asked: RunOptions | None) -> Attempt:
    """A rerun with the options asked for, or if there are none, with those inferred."""
    is_foreign = bench.recounter.unknown_items and not _is_mostly_true(bench)
    if is_foreign:  # the miner might well refuse such data
        return bench.recount()
    return inferred(bench) if asked is None else bench.rerun(asked)


def inferred(bench: Rerun, *, eager: bool = False) -> Attempt:
    """The first rerun that agrees with the report, or else the nearest.

    Options that merely hide rules are not called on to excuse a single one, unless `eager`.
    """
    model = bench.model
    if model.miner != GSP and not (model.is_whole and _is_mostly_true(bench)):
        return bench.recount()
    nearest = _nearest(bench, GROUPS[model.miner]())
    if (
        nearest.has_same_patterns
        or bench.is_refuted
        or not (eager or len(nearest.rest.only_other) != 1)
    ):
        return nearest
    for base in _narrowed(bench, nearest):
        if (attempt := _nearest(bench, base)).agrees:
            return attempt
    return nearest


def _is_mostly_true(bench: Rerun) -> bool:
    holds = bench.recounter.holds
    return 2 * int(holds.sum()) >= len(holds)


def _nearest(bench: Rerun, base: RunOptions) -> Attempt:
    attempts: list[Attempt] = []
    stated = int(bench.model.facts.get("sequences found", len(bench.model.patterns)))
    cap = TrialBudget(bench.budget, 4 * stated + SPARE_SEQUENCES) if bench.model.is_whole else None
    for options in islice(guesses(bench, base), MOST_RERUNS):
        try:
            attempts.append(bench.rerun(options, cap))
        except OverBudget:
            continue
        if attempts[-1].has_same_patterns or (bench.is_refuted and not attempts[-1].rest.facts):
            break
    if not attempts and bench.model.miner == GSP:
        return bench.rerun(base)
    return min(attempts, key=lambda attempt: attempt.rest.size, default=None) or bench.recount()


def _narrowed(bench: Rerun, nearest: Attempt) -> Iterator[RunOptions]:
    """Options that the report does not print, where what it lacks points to them."""
    model, recounter, options = bench.model, bench.recounter, nearest.options
    if not isinstance(options, AprioriOptions | FPGrowthOptions) or recounter.unknown_items:
        return
    base, lacking = type(options)(), [e for e in nearest.rest.only_other if e.kind == "rule"]
    premises = {name for rule in model.patterns for name in recounter.sides(rule)[0]}
    shown = [recounter.items[recounter.id_of[name]] for name in premises]
    if isinstance(base, AprioriOptions) and all(item.label for item in shown):
        yield replace(base, zero_as_missing=True)
    if isinstance(base, FPGrowthOptions) and "rules with" in model.facts:
        yield replace(base, use_or=True)
    if not model.patterns or not lacking:
        return
    lengths = [
        max(sum(map(len, recounter.sides(rule))) for rule in rules)
        for rules in (model.patterns, lacking)
    ]
    if isinstance(base, FPGrowthOptions) and lengths[0] < lengths[1]:
        yield replace(base, max_items=lengths[0])
    most = np.max(recounter.shown_counts.ab)
    if any(value_of(rule.figure("count")) > most for rule in lacking):
        enough = [s for s in ROUND_SUPPORTS if math.ceil(s * recounter.counter.total) >= most]
        yield from (replace(base, max_support=share) for share in sorted(enough)[:3])
