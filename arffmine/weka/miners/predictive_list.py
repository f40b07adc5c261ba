"""PredictiveApriori's list of rules. Weka's way of keeping it is greedy, and shapes the report."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, combinations, count
from math import nextafter
from typing import NamedTuple

from arffmine.weka.miners.predictive_prior import Accuracies

Consequence = tuple[int, ...]  # one item or two
Conclusion = tuple[Consequence, int]  # with the count of the whole rule


class ListedRule(NamedTuple):
    """These sort as the list does."""

    loss: float  # the accuracy, negated
    age: int
    batch: int
    premise: frozenset[int]
    consequence: Consequence
    a: int
    ab: int


class Shortlist:
    def __init__(self, size: int, accuracies: Accuracies, car: bool) -> None:
        self.rules: list[ListedRule] = []
        self._size, self.accuracies, self.car = size, accuracies, car
        # By a part of the consequence, then by premise: the rules that may cover one with it.
        self._concluding: dict[Consequence, dict[frozenset[int], list[ListedRule]]] = defaultdict(
            dict
        )
        self._own: list[ListedRule] = []  # those of the premise in hand: only they can be displaced
        self._clock = count()

    @property
    def bar(self) -> float:
        """The accuracy that a rule must beat as its premise's turn begins."""
        return -self.rules[-1].loss if len(self.rules) == self._size else 0.0

    def take(
        self,
        premise: frozenset[int],
        a: int,
        singles: Sequence[Conclusion],
        pairs_of: Callable[[Sequence[Conclusion]], list[Conclusion]],
    ) -> None:
        """Offer the rules of one premise, which is no shorter than any before it."""
        self._premise, self._a, self._bar = premise, a, self.bar
        self._own, self._displaced = [], True
        self._subsets: set[frozenset[int]] = set()
        while self._displaced:
            self._displaced, self._least = False, self._least_above(self._bar)
            first = self._offer(singles)
            if not self.car and (first := self._passing(first)):
                pairs = self._passing(pairs_of(first)) if len(first) > 1 else []
                self._offer(first + pairs)
                self._offer(pairs)

    def _least_above(self, bar: float, start: int = 1) -> int:
        """The least count whose accuracy is above `bar`; or one more than the premise's."""
        accuracies, a = self.accuracies, self._a
        return bisect_left(range(a + 1), True, start, key=lambda ab: accuracies[ab, a] > bar)

    def _passing(self, candidates: Iterable[Conclusion]) -> list[Conclusion]:
        least = self._least
        return [candidate for candidate in candidates if candidate[1] > least]

    def _offer(self, candidates: Iterable[Conclusion]) -> list[Conclusion]:
        """One batch. It is fixed before the first offer, and returned."""
        batch, number, rules = self._passing(candidates), next(self._clock), self.rules
        for consequence, ab in batch:
            accuracy, is_full = self.accuracies[ab, self._a], len(rules) == self._size
            if is_full:
                self._bar = self.bar if self.car else self._bar
                if accuracy <= self._bar:
                    continue
                self._remove(rules[-1])
            self._admit(consequence, ab, -accuracy, number)
            if is_full:
                self._bar = -rules[-1].loss
                if self._least <= self._a and self.accuracies[self._least, self._a] < self._bar:
                    self._least = self._least_above(nextafter(self._bar, 0), self._least)
        return batch

    def _admit(self, consequence: Consequence, ab: int, loss: float, batch: int) -> None:
        premise, self._displaced = self._premise, False
        by_premise = self._concluding[consequence]
        if any(by_premise[within][0].loss <= loss for within in self._within(by_premise)):
            return
        covered = _keys(consequence)
        for rule in [own for own in self._own if own.loss >= loss and own.consequence in covered]:
            self._remove(rule)
            self._displaced = True
        if self.car or not any(own.batch == batch and own.loss == loss for own in self._own):
            rule = ListedRule(loss, next(self._clock), batch, premise, consequence, self._a, ab)
            self._own.append(rule)
            insort(self.rules, rule)
            for key in _keys(consequence):
                insort(self._concluding[key].setdefault(premise, []), rule)

    def _within(self, premises: Mapping[frozenset[int], object]) -> Iterable[frozenset[int]]:
        """Those that lie within the premise in hand, found from whichever side has fewer."""
        premise = self._premise
        if len(premises) <= 4 << len(premise):
            return filter(premise.issuperset, premises)
        if not self._subsets:
            parts = (combinations(premise, size + 1) for size in range(len(premise)))
            self._subsets = set(map(frozenset, chain.from_iterable(parts)))
        return filter(premises.__contains__, self._subsets)

    def _remove(self, rule: ListedRule) -> None:
        del self.rules[bisect_left(self.rules, rule)]
        for by_premise in map(self._concluding.__getitem__, _keys(rule.consequence)):
            by_premise[rule.premise].remove(rule)
            if not by_premise[rule.premise]:
                del by_premise[rule.premise]
        if rule.premise is self._premise:
            self._own.remove(rule)


def _keys(consequence: Consequence) -> tuple[Consequence, ...]:
    """Its subsets that are not empty."""
    return (consequence, consequence[:1], consequence[1:]) if consequence[1:] else (consequence,)
