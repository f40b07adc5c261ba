"""GSP's steps (Srikant and Agrawal 1996, section 3.1).

A sequence is a tuple of elements, and an element a tuple of ranks: places among the sorted items.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, product
from math import comb

from arffmine.engine.budget import Budget
from arffmine.mining.applying.holding import sequences_with
from arffmine.mining.constraints import Constraints
from arffmine.mining.sequential.job import SequenceCounter
from arffmine.mining.steps.record import Candidate, Names, ShownSearch, Step
from arffmine.model.csr import CSR
from arffmine.model.sequences import steps_of

Ranks = tuple[tuple[int, ...], ...]
MOST_JOINS_TRIED = 200_000  # past this, a step does not say how many were pruned


class Gsp:
    """A step that can be listed is counted here. For a larger one, the engine has the patterns."""

    def __init__(self, counter: SequenceCounter, search: ShownSearch, budget: Budget) -> None:
        self._counter, self._search, self._budget = counter, search, budget
        self._labels = [counter.events.elements.labels[item] for item in search.items]

    def steps(self) -> Iterator[Step]:
        singles: list[Ranks] = [((rank,),) for rank in range(len(self._labels))]
        step, frequent = self._step(1, len(singles), iter(singles), set())
        yield step
        while frequent and step.size != self._search.max_length:
            joined, candidates = (self._pairs if step.size == 1 else _join)(frequent)
            step, frequent = self._step(step.size + 1, joined, candidates, set(frequent))
            yield step

    def _step(
        self, size: int, joined: int, made: Iterator[Ranks], shorter: set[Ranks]
    ) -> tuple[Step, list[Ranks]]:
        _, min_count, _, limit = self._search
        is_tried = joined <= max(limit, MOST_JOINS_TRIED * (size > 2))
        pruner = {one: self._pruned_by(one, shorter) for one in made} if is_tried else {}
        pruned = sum(map(bool, pruner.values())) if is_tried or size <= 2 else None
        if joined > limit:
            frequent = self._mined.get(size, [])
            return Step(size, min_count, joined, pruned, len(frequent), []), frequent
        left = [one for one in pruner if not pruner[one]]
        counts = dict(zip(left, self._counts(left), strict=True))
        candidates = [
            Candidate(self._names(one), counts.get(one), self._names(pruner[one]) or None)
            for one in sorted(pruner, key=lambda one: (-len(one), one))
        ]
        frequent = [one for one in left if counts[one] >= min_count]
        return Step(size, min_count, joined, pruned, len(frequent), candidates), frequent

    def _pairs(self, singles: Sequence[Ranks]) -> tuple[int, Iterator[Ranks]]:
        """An item may follow another, or share its element, unless one is the other's category."""
        ranks = sorted(rank for ((rank,),) in singles)
        related = self._related(set(ranks))
        after = (((first,), (second,)) for first, second in product(ranks, repeat=2))
        beside = ((pair,) for pair in combinations(ranks, 2) if pair not in related)
        return len(ranks) ** 2 + comb(len(ranks), 2) - len(related), chain(after, beside)

    def _related(self, ranks: set[int]) -> set[tuple[int, ...]]:
        if not (hierarchy := self._counter.hierarchy):
            return set()
        rank_of = {self._search.items[rank]: rank for rank in ranks}
        lineage = enumerate(hierarchy.ancestors.tolist())
        pairs = ((item, above) for item, ancestors in lineage for above in ancestors)
        known = (pair for pair in pairs if rank_of.keys() >= set(pair))
        return {tuple(sorted(map(rank_of.__getitem__, pair))) for pair in known}

    def _pruned_by(self, candidate: Ranks, shorter: set[Ranks]) -> Ranks:
        """Under a maximum gap only contiguous subsequences must be frequent: to drop a whole
        element from the middle would widen a gap."""
        contiguous = self._counter.timing.max_gap is not None
        for at, element in enumerate(candidate):
            is_inner = 0 < at < len(candidate) - 1
            for place in range(
                0 if contiguous and is_inner and len(element) == 1 else len(element)
            ):
                if (rest := _without(candidate, at, place)) and rest not in shorter:
                    return rest
        return ()

    def _counts(self, candidates: Sequence[Ranks]) -> list[int]:
        items, (events, timing) = self._search.items, (self._counter.events, self._counter.timing)
        patterns = [[[items[rank] for rank in element] for element in one] for one in candidates]
        paths = CSR.from_lists(list(map(steps_of, patterns)))
        return list(sequences_with(paths, events, timing, self._budget).lengths.tolist())

    def _names(self, sequence: Ranks) -> tuple[Names, ...]:
        return tuple(tuple(self._labels[rank] for rank in element) for element in sequence)

    @cached_property
    def _mined(self) -> dict[int, list[Ranks]]:
        wanted = Constraints(max_length=self._search.max_length)
        found = self._counter.frequent(self._search.min_count, wanted, self._budget)[0]
        rank_of, by_size = {name: rank for rank, name in enumerate(self._labels)}, defaultdict(list)
        for size, elements in zip(found.lengths.tolist(), found.names(), strict=True):
            by_size[size].append(
                tuple(tuple(sorted(map(rank_of.__getitem__, e))) for e in elements)
            )
        return by_size


def _join(frequent: Sequence[Ranks]) -> tuple[int, Iterator[Ranks]]:
    """Two join if one without its first item is the other without its last. That last item is
    added as it stood: in an element of its own, or with the items before it."""
    by_start = defaultdict(list)
    for one in frequent:
        by_start[_without(one, len(one) - 1, len(one[-1]) - 1)].append(one[-1])
    partners = [(one, by_start.get(_without(one, 0, 0), [])) for one in frequent]
    candidates = (
        (*one, last) if len(last) == 1 else (*one[:-1], (*one[-1], last[-1]))
        for one, lasts in partners
        for last in lasts
    )
    return sum(len(lasts) for _, lasts in partners), candidates


def _without(sequence: Ranks, at: int, place: int) -> Ranks:
    """Less the item at this place of this element."""
    element = sequence[at][:place] + sequence[at][place + 1 :]
    return (*sequence[:at], *[element] * bool(element), *sequence[at + 1 :])
