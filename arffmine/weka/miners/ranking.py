"""The best N rules, picked without building or sorting them all."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.rules import join_rules
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.weka.miners.candidates import Candidates
from arffmine.weka.miners.order import Keys, sorted_rows

FIRST_CHUNK, CHUNK_GROWTH, LARGEST_CHUNK = 512, 4, 1 << 19
SMALLEST_TRIM = 512  # rules; fewer are cheaper to sort once, at the end
FEW_SPLITS = 1 << 16  # so few are all made, and so the number of rules is known
BYTES_PER_RULE = 160  # while the rules are put in order


class Policy(NamedTuple):
    """Which rules a miner accepts, and how it ranks them."""

    measure: str
    least: float
    wanted: int | None  # None for all
    admits: Callable[[Itemsets], Array]  # a mask of the itemsets that may give rules
    tie_keys: Callable[[Rules], Keys]
    frequent_first: bool = False  # of two rules with the same measure, the more frequent wins
    counts_all: bool = False  # the report tells how many rules pass, so none may be skipped
    shows_cycles: bool = False  # the report has the rules of earlier cycles too
    passes: Callable[[Rules], Array] | None = None  # a further test of each rule

    def best(self, parts: Sequence[Rules]) -> Rules:
        """The wanted number of these rules, in order."""
        rules = join_rules(parts)
        order = sorted_rows([*self.leading_keys(rules), *self.tie_keys(rules)])
        return rules.take(order[: self.wanted])

    def leading_keys(self, rules: Rules) -> Keys:
        """The sort keys that cost little, as they need no rule's items."""
        frequency = [-rules.count] if self.frequent_first else []
        size = rules.premise.lengths + rules.consequence.lengths
        return [-rules.measure(self.measure), *frequency, size]


class Ranking:
    """The rules that may yet be among the best."""

    def __init__(self, policy: Policy, budget: Budget) -> None:
        self._policy, self._budget = policy, budget
        self.held: tuple[Rules, ...] = ()
        self.found = 0  # rules that passed
        self.is_exact = True  # none was skipped, as happens only once there are enough
        self._held_count = 0
        self._floor = policy.least  # rises to the measure of the Nth best so far

    @property
    def is_full(self) -> bool:
        return self._policy.wanted is not None and self.found >= self._policy.wanted

    def offer(self, candidates: Candidates, rows: Array) -> None:
        """Take in the rules of these rows, which are in the order of `Candidates.frequent`."""
        policy, itemsets = self._policy, candidates.itemsets
        rows = rows[policy.admits(itemsets.take(rows))]
        lengths = itemsets.take(rows[:FEW_SPLITS]).lengths
        counts_all = policy.counts_all or (2.0**lengths).sum() <= FEW_SPLITS

        def floor() -> float:
            self.is_exact &= counts_all or self._floor == policy.least
            return policy.least if counts_all else self._floor

        for chunk in _growing_chunks(itemsets, rows):
            if policy.wanted and self.is_full and not counts_all:
                self._trim(policy.wanted)
                if policy.measure == "confidence" and self._floor == 1:
                    self.is_exact = False
                    return  # none is above 1, and whatever comes later loses a tie
            for batch in candidates.rules(chunk, policy.measure, floor, self._budget):
                self._add(batch)

    def _add(self, batch: Rules) -> None:
        policy = self._policy
        value = batch.measure(policy.measure)
        passing = value >= policy.least
        if policy.passes:
            passing &= policy.passes(batch)
        self.found += int(passing.sum())
        rows = (passing & (value >= self._floor)).nonzero()[0]
        if not len(rows):
            return
        self.held += (batch.take(rows),)
        self._held_count += len(rows)
        if policy.wanted and self._held_count >= 2 * policy.wanted + SMALLEST_TRIM:
            self._trim(policy.wanted)
        self._budget.check(self._held_count * BYTES_PER_RULE, self.found, "rules")

    def _trim(self, wanted: int) -> None:
        policy = self._policy
        shortlists = [p.take(_contenders(policy.leading_keys(p), wanted)) for p in self.held]
        best = policy.best([_detached(part) for part in shortlists])
        self.held, self._held_count = (best,), wanted
        self._floor = float(best.measure(policy.measure)[-1])


def _growing_chunks(itemsets: Itemsets, rows: Array) -> Iterator[Array]:
    """Runs of rows. Sets of the same count and size stay together, since their rules may tie."""
    chosen = itemsets.take(rows)
    lengths = chosen.lengths
    cuts = ((chosen.count[1:] != chosen.count[:-1]) | (lengths[1:] != lengths[:-1])).nonzero()[0]
    ends = np.hstack([cuts + 1, len(rows)])
    start, size = 0, FIRST_CHUNK
    while start < len(rows):
        stop = ends[ends.searchsorted(min(start + size, len(rows)))]
        yield rows[start:stop]
        start, size = stop, min(size * CHUNK_GROWTH, LARGEST_CHUNK)


def _contenders(keys: Keys, wanted: int) -> Array:
    """The first `wanted` rows by these keys, and all that tie with the last; in no order."""
    sure: list[Array] = []
    rows = np.arange(len(keys[0]))
    for key in keys:
        if len(rows) <= wanted:
            break
        values = key[rows]
        last = np.partition(values, wanted - 1)[wanted - 1]
        sure.append(rows[values < last])
        rows, wanted = rows[values == last], wanted - len(sure[-1])
    return np.concatenate([*sure, rows])


def _detached(rules: Rules) -> Rules:
    """The same rules in small trees of their own, so that joining them copies no large one."""
    premise, consequence = (
        Itemsets.from_paths(side.tree.paths(side.node), side.count, side.labels, side.total)
        for side in (rules.premise, rules.consequence)
    )
    return Rules(premise, consequence, rules.count)
