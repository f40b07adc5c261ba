"""Weka's Tertius (Flach and Lachiche 2001): a best-first search for well-confirmed rules.

A rule's children do not depend on the course of the search. So they are counted ahead, for many
rules at once, and then looked at in Weka's order.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.budget import Budget
from arffmine.errors import LimitError
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import item_name
from arffmine.model.rules import Rules
from arffmine.weka.associator import Facts, Run
from arffmine.weka.miners.counting import EVERY_ROW, joined_counts, table_bitmaps
from arffmine.weka.miners.encoding import (
    TABLE_FAULTS,
    named_itemsets,
    nominal_baskets,
    table_faults,
)
from arffmine.weka.miners.tertius_literals import Literal, TertiusOptions, allowed_literals
from arffmine.weka.miners.tertius_results import Confirmed, Hypothesis

OVERFLOW_ROWS = 23_170
BLOCK_CHILDREN = 1 << 16
BYTES_PER_RULE = 300
# With no -L, the search stops past this much work, in joins of one word.
MOST_WORK, WORK_OF_A_CHILD, WORK_OF_A_STEP = 6e8, 30, 1500

FAULTS = {
    "overflow": f"Weka's arithmetic overflows past {OVERFLOW_ROWS:,} rows, so it can lose rules. "
    "Here it does not.",
    **TABLE_FAULTS,
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TertiusRun(Run):
    options: TertiusOptions
    hypotheses: Sequence[Hypothesis]
    total: int
    considered: int
    explored: int

    has_plain_items = False

    @cached_property
    def patterns(self) -> Rules:
        """A head is one item, as its literals are joined by `or`. It holds unless it is false."""
        rules = self.hypotheses
        a, h, c = np.array([(rule.a, rule.h, rule.c) for rule in rules], int).reshape(-1, 3).T
        bodies = [_names(rule, in_head=False) or ["TRUE"] for rule in rules]
        heads = [[" or ".join(_names(rule, in_head=True)) or "FALSE"] for rule in rules]
        sides = named_itemsets([*bodies, *heads], np.hstack([a, self.total - h]), self.total)
        return Rules(sides.take(slice(len(a))), sides.take(slice(len(a), None)), a - c)

    def facts(self) -> Facts:
        return {"hypotheses_considered": self.considered, "hypotheses_explored": self.explored}

    def explanation(self) -> Iterator[str]:
        yield (
            "Tertius ranks rules by confirmation: how far the number of counter-instances falls "
            "below what chance would give. A counter-instance is a row where the premise is true "
            "and all of the consequence is false."
        )
        yield (
            "A consequence with “or” needs only one of its parts. Its count includes the rows "
            "where a missing value leaves it undecided."
        )

    def columns(self) -> Mapping[str, Array]:
        return {
            "confirmation": np.array([-rule.loss for rule in self.hypotheses], float),
            "counter_instances": np.array([rule.c for rule in self.hypotheses], np.int64),
        }


def _names(rule: Hypothesis, in_head: bool) -> list[str]:
    side = (literal for literal in rule.literals if literal.in_head == in_head)
    return ["not " * one.is_negated + item_name(one.name, one.label) for one in side]


def mine_tertius(data: Dataset, options: TertiusOptions, budget: Budget) -> TertiusRun:
    baskets, items = nominal_baskets(data, options.title, "tertius")
    literals, bitmaps = allowed_literals(data, table_bitmaps(baskets, budget, copies=7), options)
    search = _Search(_Refiner(literals, bitmaps, baskets.total, options), options, budget)
    search.run()
    return TertiusRun(
        options=options,
        hypotheses=search.confirmed.in_order(),
        total=baskets.total,
        considered=search.considered,
        explored=search.explored,
        faults=(*table_faults(data, items), *["overflow"] * (baskets.total > OVERFLOW_ROWS)),
    )


LiteralPlaces = tuple[int, ...]  # places in the list of literals


class _Children(NamedTuple):
    """Those that pass the tests which do not depend on the bar, parent by parent."""

    literal: Array
    hope: Array
    confirmation: Array  # NaN if it may not be offered
    a: Array
    h: Array
    c: Array


class _Refined(NamedTuple):
    rule: LiteralPlaces
    considered: int
    best: float  # the highest confirmation of a child that may be offered
    block: _Children
    rows: slice


class _Refiner:
    def __init__(
        self, literals: Sequence[Literal], bitmaps: Bitmaps, total: int, options: TertiusOptions
    ) -> None:
        self.literals, self.bitmaps, self._total, self._options = literals, bitmaps, total, options
        # Each ends in an entry for EVERY_ROW, which fills up a side.
        codes = np.array([*(literal.code for literal in literals), -4])
        self._slot, self._side = codes >> 2, codes & 1
        self._attribute = np.array([*(literal.attribute for literal in literals), -1])

    def refined(self, rules: Sequence[LiteralPlaces]) -> list[_Refined]:
        members = CSR.from_lists([(EVERY_ROW, *rule) for rule in rules]).padded(EVERY_ROW)
        sides = np.array([np.where(self._side[members] == s, members, EVERY_ROW) for s in (0, 1)])
        allowed = self._allowed(sides)
        parent, literal = allowed.nonzero()
        kept, block = self._measured(sides, parent, literal)
        bounds = parent[kept].searchsorted(np.arange(len(rules) + 1)).tolist()
        best = np.full(len(rules), -np.inf)
        np.fmax.at(best, parent[kept], block.confirmation)
        figures = allowed.sum(axis=1).tolist(), best.tolist()
        return list(map(_Refined, rules, *figures, repeat(block), map(slice, bounds, bounds[1:])))

    def _allowed(self, sides: Array) -> Array:
        """[rule, literal]: whether it may be added. `sides` is [body or head, rule, place]."""
        slot, side, attribute = self._slot[:-1], self._side[:-1], self._attribute[:-1]
        last, sizes = sides.max(axis=2).T, (sides != EVERY_ROW).sum(axis=2).T  # [rule, side]
        end = self._slot[last]
        own_end, own_size = end[:, side], sizes[:, side]
        other_end, other_size = end[:, 1 - side], sizes[:, 1 - side]
        after_both = (slot > other_end) & ((other_size > 0) | (own_size == 0))
        between = (slot < other_end) & (other_size == 1) & (own_size > 0)
        allowed: Array = (slot > own_end) & (after_both | between)
        if not self._options.repeat_attributes:
            at_ends = self._attribute[last]
            allowed &= (attribute != at_ends[:, :1]) & (attribute != at_ends[:, 1:])
        if self._options.horn or self._options.classification:
            allowed &= (side == 0) | (own_size == 0)
        return allowed

    def _measured(self, sides: Array, parent: Array, literal: Array) -> tuple[Array, _Children]:
        options, n, side = self._options, self._total, self._side[literal]
        body, head = (self.bitmaps.join(*(own % len(self._slot)).T) for own in sides)
        parents = np.vstack([body[0].words, head[0].words, body[0].words & head[0].words])
        counts, rules = np.hstack([body[1][:, 0], head[1][:, 0]]).astype(float), sides.shape[1]
        grown = joined_counts(self.bitmaps, literal, parents, parent + side * rules)
        c = joined_counts(self.bitmaps, literal, parents, parent + 2 * rules)
        other = counts[parent + (1 - side) * rules]
        a, h = np.where(side, other, grown), np.where(side, grown, other)
        has_other = (sides != EVERY_ROW).any(axis=2)[1 - side, parent]
        hope = _hope(a, h, c, n)
        is_trivial = (grown == n) | (has_other & (other == n))
        is_rare = np.minimum(a, h) / n < options.min_frequency
        kept = np.flatnonzero(~(is_trivial | is_rare | (hope < options.min_confirmation)))
        literal, hope, a, h, c = (column[kept] for column in (literal, hope, a, h, c))
        confirmation = _confirmation(a * h / n / n, c / n)
        confirmation[(c / n > options.max_noise) | (confirmation < options.min_confirmation)] = (
            np.nan
        )
        return kept, _Children(literal, hope, confirmation, a, h, c)


def _confirmation(expected: Array, observed: Array | float) -> Array:
    """Of shares of counter-instances. Values that differ in the last bit are different ones."""
    is_open = (expected != 0) & (expected != 1)
    room = np.sqrt(expected) - expected
    return np.asarray(np.divide(expected - observed, room, np.zeros(len(room)), where=is_open))


def _hope(a: Array, h: Array, c: Array, n: int) -> Array:
    """The highest confirmation that a rule's descendants can have."""
    product = np.where(
        c <= a - h, h * (a - c), np.where(c <= h - a, a * (h - c), (a + h - c) ** 2 / 4)
    )
    return _confirmation(product / (float(n) * n), 0)


class _Search:
    """The agenda is two heaps of (-hope, c, age, rule): before and after the rule is refined."""

    def __init__(self, refiner: _Refiner, options: TertiusOptions, budget: Budget) -> None:
        self.confirmed, self.considered, self.explored = Confirmed(options), 0, 0
        self._refiner, self._options, self._budget = refiner, options, budget
        self._clock = count(1)
        self._waiting: list[tuple[float, int, int, LiteralPlaces]] = [(-math.inf, 0, 0, ())]
        self._ready: list[tuple[float, int, int, _Refined]] = []
        self._horizon, self._work = -math.inf, 0.0

    def run(self) -> None:
        waiting, ready = self._waiting, self._ready
        while waiting or ready:
            is_ready = bool(ready) and not (waiting and waiting[0][:3] < ready[0][:3])
            if -(ready if is_ready else waiting)[0][0] < self.confirmed.bar:
                break
            if is_ready:
                self._explore(heappop(ready)[-1])
            else:
                self._refine()

    def _refine(self) -> None:
        """Take a block when none is in hand. Until it is used up, take only the rules that will be
        needed before its end, so that little is counted in vain."""
        refiner, waiting = self._refiner, self._waiting
        lowest = max(self.confirmed.bar, self._horizon if self._ready else -math.inf)
        most = BLOCK_CHILDREN // (len(refiner.literals) + 1) // (refiner.bitmaps.width // 64 + 1)
        entries = [heappop(waiting)]
        while waiting and len(entries) < most and -waiting[0][0] >= lowest:
            entries.append(heappop(waiting))
        if not self._ready:
            self._horizon = -entries[-1][0]
        for entry, refined in zip(entries, refiner.refined([e[-1] for e in entries]), strict=True):
            heappush(self._ready, (*entry[:-1], refined))
            self._work += WORK_OF_A_STEP + refined.considered * (
                WORK_OF_A_CHILD + refiner.bitmaps.width
            )
        self._check()

    def _check(self) -> None:
        held = len(self._waiting) + len(self._ready) * len(self._refiner.literals) // 10
        self._budget.check(
            (held + len(self.confirmed) * 4) * BYTES_PER_RULE, self.considered, "hypotheses"
        )
        if self._options.max_literals is None and self._work > MOST_WORK:
            raise LimitError(
                "Tertius's search is very long on this data. Shorten it with -L 2 or -L 3, with "
                "-F 0.2, or with fewer attributes. To go on however long it takes, add -L 4."
            )

    def _explore(self, refined: _Refined) -> None:
        rule, considered, best, block, rows = refined
        confirmed, grows = self.confirmed, len(rule) + 1 < self._options.longest
        self.considered += considered
        if best < confirmed.bar and not grows:
            self.explored += int(np.count_nonzero(block.hope[rows] >= confirmed.bar))
            return
        children = zip(*(column[rows].tolist() for column in block), strict=True)
        for literal, hope, confirmation, a, h, c in children:
            if hope < confirmed.bar:
                continue
            self.explored += 1
            if c and grows:
                heappush(self._waiting, (-hope, c, next(self._clock), (*rule, literal)))
            if confirmation >= confirmed.bar:
                literals = tuple(self._refiner.literals[at] for at in (*rule, literal))
                confirmed.offer(literals, confirmation, int(a), int(h), int(c))
                self._work += WORK_OF_A_STEP
