"""The rules that Tertius keeps: the best confirmed, less those that another makes needless."""

import math
from collections import defaultdict
from itertools import chain, count
from typing import NamedTuple

from arffmine.weka.miners.tertius_literals import Literal, TertiusOptions


class Hypothesis(NamedTuple):
    """These sort as the report does."""

    loss: float  # the confirmation, negated
    c: int  # the rows that break it
    age: int
    a: int  # the rows where the body is true
    h: int  # and those where the head is false
    literals: tuple[Literal, ...]
    codes: frozenset[int]
    clause: frozenset[int]  # the same for a literal, and for its opposite on the other side


class Confirmed:
    def __init__(self, options: TertiusOptions) -> None:
        self.bar = -math.inf  # the lowest confirmation, once there are enough
        self._options, self._wanted, self._clock = options, options.wanted or math.inf, count()
        self._by_loss: dict[float, set[Hypothesis]] = defaultdict(set)
        self._holding: dict[int, dict[int, Hypothesis]] = defaultdict(dict)  # by a part, then age

    def __len__(self) -> int:
        return sum(map(len, self._by_loss.values()))

    def in_order(self) -> list[Hypothesis]:
        return sorted(chain.from_iterable(self._by_loss.values()))

    def offer(
        self, literals: tuple[Literal, ...], confirmation: float, a: int, h: int, c: int
    ) -> None:
        codes = frozenset(literal.code for literal in literals)
        clause = frozenset(min(code, code ^ 3) for code in codes)
        new = Hypothesis(-confirmation, c, next(self._clock), a, h, literals, codes, clause)
        for part in clause:
            for old in self._holding[part].values():
                if old.clause <= clause and old[:2] <= new[:2] and self._turns_away(old, new):
                    return
        for old in list(self._holding[min(clause)].values()):
            if clause <= old.clause and new[:2] <= old[:2] and self._beats(new, old):
                self._remove(old)
        self._by_loss[new.loss].add(new)
        for part in clause:
            self._holding[part][new.age] = new
        if len(self._by_loss) > self._wanted:
            for old in list(self._by_loss[max(self._by_loss)]):
                self._remove(old)
        self.bar = -max(self._by_loss) if len(self._by_loss) == self._wanted else -math.inf

    def _turns_away(self, old: Hypothesis, new: Hypothesis) -> bool:
        return self._beats(old, new) or (_mirrors(old, new) and not self._options.keep_equivalent)

    def _beats(self, inner: Hypothesis, outer: Hypothesis) -> bool:
        """The clause of `inner` is within that of `outer`."""
        if len(inner.codes) < len(outer.codes):
            return inner.c <= outer.c and not self._options.keep_subsumed
        is_better = inner.loss < outer.loss and not _mirrors(inner, outer)
        return is_better and not self._options.keep_same_clauses

    def _remove(self, rule: Hypothesis) -> None:
        self._by_loss[rule.loss].remove(rule)
        if not self._by_loss[rule.loss]:
            del self._by_loss[rule.loss]
        for part in rule.clause:
            del self._holding[part][rule.age]


def _mirrors(one: Hypothesis, other: Hypothesis) -> bool:
    return one.clause == other.clause and one.codes.isdisjoint(other.codes)
