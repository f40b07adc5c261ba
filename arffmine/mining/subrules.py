"""Judging a rule against its subrules: those with its consequence and a part of its premise.

Redundancy and improvement follow Bayardo, Agrawal and Gunopulos (2000), and productive rules
Webb (2007).
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.mining.recounting import GAP, counted_sets, distinct_columns
from arffmine.model.arrays import Array, batches, indptr_of, stable_order
from arffmine.model.measures import Counts
from arffmine.model.ordering import packed, set_key
from arffmine.model.rules import Rules

BLOCK_RULES = 1 << 15
BYTES_PER_CELL = 24
BYTES_HELD_PER_RULE = 64  # the rules themselves, their order and their columns


class _Level(NamedTuple):
    """The distinct subrules, and rules, of one premise length."""

    cells: Array  # [1 + length, subrule]: a rule with that consequence, and then the premise
    rules: Array  # the rules of this length
    of_rule: Array  # beside `rules`: the column of each in `cells`
    of_longer: Array  # [place, longer subrule]: what it becomes without the item in that place


def redundant(rules: Rules, budget: Budget) -> Array:
    """For each rule, whether a subrule among these rules is at least as confident."""
    is_redundant = np.zeros(len(rules), bool)
    for rows, block, same in _by_consequence(rules):
        scores = packed(_digits(block.count, block.premise.count))
        levels = _levels(block, same, len(rules), budget)
        best = _best_subrule(levels, scores, lambda cells: np.full(cells.shape[1], -1))
        is_redundant[rows] = best >= scores
    return is_redundant


def improvement(rules: Rules, counter: ItemCounter, budget: Budget) -> Array:
    """Each rule's confidence less that of its best subrule, the empty premise included."""
    gains = np.empty(len(rules))
    for rows, block, same in _by_consequence(rules):

        def confidences(cells: Array, block: Rules = block) -> Array:
            a, ab = _rule_counts(counter, cells[1:].T, block.take(cells[0]))
            return np.asarray(ab / a)

        own = block.measure("confidence")
        best = _best_subrule(_levels(block, same, len(rules), budget), own, confidences)
        gains[rows] = own - np.maximum(best, block.consequence.support)
    return gains


def productive_p(rules: Rules, fisher_p: Array, tests: int, counter: ItemCounter) -> Array:
    """The highest p-value among a rule's own, and those against each subrule of one item fewer.

    Each is Fisher's test, within the baskets that hold the subrule's premise, of that item against
    the consequence. A value that any correction for `tests` takes to 1 is not raised further.
    """
    highest, lengths = fisher_p.copy(), rules.premise.lengths
    is_open = (fisher_p * tests < 1) & (lengths > 1)
    for length in np.unique(lengths[is_open]).tolist():
        alike = (is_open & (lengths == length)).nonzero()[0]
        others = np.array([np.delete(np.arange(length), place) for place in range(length)])
        for rows in np.array_split(alike, len(alike) * length // BLOCK_RULES + 1):
            parts = rules.premise.take(rows).members().values.reshape(-1, length)[:, others]
            own = rules.take(rows.repeat(length))
            n, b = _rule_counts(counter, parts.reshape(-1, length - 1), own)
            p = Counts.of(own.premise.count, b, own.count, n).measure("fisher_p")
            highest[rows] = np.maximum(highest[rows], p.reshape(-1, length).max(axis=1))
    return highest


def _rule_counts(counter: ItemCounter, premises: Array, like: Rules) -> list[Array]:
    """The counts of these premises: alone, and with the consequences of `like`."""
    consequences = like.consequence.members().padded(GAP)
    sets = [np.hstack([premises, rest]) for rest in (np.full_like(consequences, GAP), consequences)]
    return np.split(counted_sets(counter, np.vstack(sets)).count, 2)


def _digits(numerators: Array, denominators: Array) -> Iterator[Array]:
    """Fractions by long division, far enough to part any two. Floats tie for counts over 2^26."""
    bits, rest = int(denominators.max(initial=1)).bit_length(), numerators.astype(np.int64)
    step = min(62 - bits, 2 * bits)
    for _ in range(0, 2 * bits, step):
        digit, rest = np.divmod(rest << step, np.maximum(denominators, 1))
        yield digit


def _by_consequence(rules: Rules) -> Iterator[tuple[Array, Rules, Array]]:
    """Blocks that part no consequence: their rows, their rules, and for each rule the block's
    first with the same consequence."""
    consequence = set_key(rules.consequence)
    order, starts = stable_order(consequence), indptr_of(np.bincount(consequence))
    for some in batches(starts, BLOCK_RULES):
        rows = order[starts[some.start] : starts[some.stop]]
        first = starts[consequence[rows]] - starts[some.start]
        yield rows, rules.take(rows), first.astype(np.int32)


def _levels(rules: Rules, same: Array, held: int, budget: Budget) -> list[_Level]:
    """From the shortest premises up. A subrule that is no rule stays, as its own may be."""
    lengths, needed = rules.premise.lengths, held * BYTES_HELD_PER_RULE
    longest = int(lengths.max(initial=0))
    longer, levels = np.zeros((longest + 2, 0), np.int32), []
    for length in range(longest, 0, -1):
        rows = (lengths == length).nonzero()[0]
        budget.check(needed + BYTES_PER_CELL * (length + 1) * (len(rows) + longer.size))
        items = rules.premise.take(rows).members().values.reshape(len(rows), length).T
        parts = [np.delete(longer, place, axis=0) for place in range(1, length + 2)]
        cells = np.hstack([np.vstack([same[rows], items]), *parts])
        examples, which = distinct_columns(cells)
        of_longer = which[len(rows) :].reshape(length + 1, longer.shape[1])
        levels.append(_Level(longer := cells[:, examples], rows, which[: len(rows)], of_longer))
        needed += longer.nbytes + which.nbytes
    return levels[::-1]


def _best_subrule(levels: list[_Level], scores: Array, others: Callable[[Array], Array]) -> Array:
    """For each rule, the highest score of a subrule, or -1. `others` scores those that are not
    among the rules, from their cells."""
    best_of_rule = np.full_like(scores, -1)
    below: Array | None = None  # for each of a level, the best of its subrules
    for cells, rules, of_rule, of_longer in levels:
        best, is_other = np.empty(cells.shape[1], scores.dtype), np.ones(cells.shape[1], bool)
        best[of_rule], is_other[of_rule] = scores[rules], False
        if is_other.any():
            best[is_other] = others(cells[:, is_other])
        if below is not None:
            best_of_rule[rules], best = below[of_rule], np.maximum(best, below)
        below = best[of_longer].max(axis=0)
    return best_of_rule
