"""Redundant rules, after Bayardo, Agrawal and Gunopulos (2000)."""

from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.model.arrays import Array
from arffmine.model.ordering import packed, ranks, set_key
from arffmine.model.rules import Rules

BYTES_PER_CELL = 16


class _Step(NamedTuple):
    """The distinct (consequence, premise) pairs of one premise length."""

    rules: Array  # the rules of this length
    pair_of_rule: Array
    parts_of_longer: Array  # for each place, the pair that each longer one becomes without it
    pairs: int


def redundant(rules: Rules, budget: Budget) -> Array:
    """For each rule, whether another with the same consequence and a part of its premise is at
    least as confident."""
    confidence = rules.measure("confidence")
    is_redundant = np.zeros(len(rules), bool)
    best_in_part: Array | None = None
    for step in reversed(_steps(rules, budget)):
        best = np.full(step.pairs, -1.0) if best_in_part is None else best_in_part
        is_redundant[step.rules] = best[step.pair_of_rule] >= confidence[step.rules]
        np.maximum.at(best, step.pair_of_rule, confidence[step.rules])
        best_in_part = best[step.parts_of_longer].max(axis=0)
    return is_redundant


def _steps(rules: Rules, budget: Budget) -> list[_Step]:
    """From the longest premises down. A part that is no rule stays, as its own parts may be."""
    lengths, consequence = rules.premise.lengths, ranks(set_key(rules.consequence)).astype(np.int32)
    longest = int(lengths.max(initial=0))
    longer = np.zeros((longest + 2, 0), np.int32)  # a row of consequences, then of each place
    steps = []
    for length in range(longest, 0, -1):
        rows = (lengths == length).nonzero()[0]
        budget.check(BYTES_PER_CELL * (length + 1) * (len(rows) + longer.size))
        items = rules.premise.take(rows).members().values.reshape(len(rows), length).T
        parts = [np.delete(longer, place, axis=0) for place in range(1, length + 2)]
        columns = np.hstack([np.vstack([consequence[rows], items]), *parts])
        pair = ranks(packed(columns))
        example = np.zeros(pair.max() + 1, np.intp)
        example[pair] = np.arange(len(pair))
        of_parts = pair[len(rows) :].reshape(length + 1, longer.shape[1])
        steps.append(_Step(rows, pair[: len(rows)], of_parts, len(example)))
        longer = columns[:, example]
    return steps
