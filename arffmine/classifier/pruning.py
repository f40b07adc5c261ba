"""Pruning: a rule stays only if the data gives evidence for each of its conditions.

A condition is tested among the rows that meet the rest of the premise, as for a productive rule.
The evidence is the G statistic of that 2 x 2 table: the condition, against the rule's class.
"""

import math

import numpy as np

from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.model.arrays import Array, indptr_of
from arffmine.model.rules import Rules

BLOCK_RULES = 1 << 12


def evidence_needed(rows: int, conditions: int) -> float:
    """BIC charges ln(rows) for a parameter. Choosing it among the conditions adds the log of their
    number, so that a wide table of noise gets no more rules than a narrow one."""
    return math.log(rows * max(conditions, 1))


def least_evidence(rules: Rules, judged: Array) -> tuple[Array, Array]:
    """For the rules at `judged`: the lowest G of a condition, and the first condition that has it.

    `rules` are all the frequent ones of one class, so each one's subrules are among them.
    """
    index = ItemsetIndex(rules.premise)
    covered = np.hstack([rules.premise.count, rules.total])  # the last is for the empty premise
    correct = np.hstack([rules.count, rules.consequence.count[:1]])
    least, weakest = np.empty(len(judged)), np.empty(len(judged), np.int32)
    for start in range(0, len(judged), BLOCK_RULES):
        block = slice(start, start + BLOCK_RULES)
        rule, condition, subrule = index.subsets(judged[block])
        g = g_statistic(covered[rule], correct[rule], covered[subrule], correct[subrule])
        lengths = rules.premise.take(judged[block]).lengths
        starts = indptr_of(lengths)[:-1]
        least[block] = np.minimum.reduceat(g, starts)
        others = np.iinfo(condition.dtype).max
        tied = np.where(g == least[block].repeat(lengths), condition, others)
        weakest[block] = np.minimum.reduceat(tied, starts)
    return least, weakest


def g_statistic(covered: Array, correct: Array, rows: Array, in_class: Array) -> Array:
    """For a condition that picks `covered` of `rows`; or 0 if it does not raise the confidence.

    Picking 3 of 5 rows, which are just the 3 in the class, gives 6.73.
    """
    inside = _log_likelihood(covered, correct)
    outside = _log_likelihood(rows - covered, in_class - correct)
    g = 2 * (inside + outside - _log_likelihood(rows, in_class))
    return np.where(correct / covered > in_class / rows, g, 0)


def _log_likelihood(rows: Array, in_class: Array) -> Array:
    whole, part, rest = (n * np.log(np.maximum(n, 1.0)) for n in (rows, in_class, rows - in_class))
    return np.asarray(part + rest - whole)
