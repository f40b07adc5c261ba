"""PredictiveApriori's expected accuracy (Scheffer 2001), and the sampled prior that it rests on."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.engine.budget import Budget
from arffmine.io.arff.writer import row_chunks
from arffmine.java import JavaRandom, string_hash
from arffmine.model.arrays import Array, indptr_of
from arffmine.model.dataset import Dataset
from arffmine.weka.miners.counting import EVERY_ROW, counts_of

BINS = 100
CENTRES = 0.01 * np.arange(BINS) + 0.005
SAMPLES = 1000  # rules of each length
EMPTY_MASS = 0.01
BLOCK = 1 << 10

LogLikelihood = Callable[[Array, Array], Array]  # of ab in a rows, as columns, for each of CENTRES


def binomial(ab: Array, a: Array) -> Array:
    return np.asarray(ab * np.log(CENTRES) + (a - ab) * np.log(1 - CENTRES))


class Accuracies(dict[tuple[int, int], float]):
    """The expected accuracy of a rule that holds in `ab` of `a` rows, as `accuracies[ab, a]`."""

    def __init__(self, prior: Array, likelihood: LogLikelihood) -> None:
        self._log_prior, self._likelihood = np.log(prior), likelihood
        self._keys, self._values = np.array([2**63 - 1]), np.zeros(1)  # an end that none passes

    def __missing__(self, counts: tuple[int, int]) -> float:
        self[counts] = accuracy = float(self._posterior_means(np.array([counts]))[0])
        return accuracy

    def of(self, ab: Array, a: Array) -> Array:
        """Many at once. Most pairs of counts come up many times, so they are kept, in order."""
        keys = a.astype(np.int64) << 32 | ab
        places = self._keys.searchsorted(keys)
        if len(new := np.unique(keys[self._keys[places] != keys])):
            pairs = np.column_stack([new & 2**32 - 1, new >> 32])
            values = [
                self._posterior_means(pairs[at : at + BLOCK]) for at in range(0, len(new), BLOCK)
            ]
            at = self._keys.searchsorted(new)
            self._keys = np.insert(self._keys, at, new)
            self._values = np.insert(self._values, at, np.concatenate(values))
            places = self._keys.searchsorted(keys)
        return np.asarray(self._values[places])

    def _posterior_means(self, pairs: Array) -> Array:
        logs = self._log_prior + self._likelihood(pairs[:, :1], pairs[:, 1:])
        masses = np.exp(logs - logs.max(axis=1, keepdims=True))
        return np.asarray((masses * CENTRES).sum(axis=1) / masses.sum(axis=1))


def sampled_prior(
    data: Dataset, bitmaps: Bitmaps, longest: int, target: int | None, budget: Budget
) -> Array:
    """The chance of each bin of confidence. No row has more than `longest` items.

    A longer rule holds in no row, so its masses are equal, and need no sampling.
    """
    sizes = [len(attribute.labels) for attribute in data.attributes]
    sampler, m = _Sampler(JavaRandom(_seed(data)), sizes, target), len(sizes)
    prior, all_weights = np.zeros(BINS), 3**m - 1
    for length in range(1, longest + 1):
        budget.check(0, length * SAMPLES, "sampled rules")
        premises, rules = zip(*(sampler.rule(length) for _ in range(SAMPLES)), strict=True)
        a, ab = (counts_of(bitmaps, *np.array(side).T) for side in (premises, rules))
        weight = (2**length - 1) * math.comb(m, length) * (2 if length == m else 1)
        prior += weight / all_weights * _masses((ab[ab > 0] / a[ab > 0]).tolist())
    return prior + (longest < m) * max(1 - prior.sum(), 0) / BINS


def _seed(data: Dataset) -> int:
    """The hash of one row's text."""
    row = JavaRandom(0).draw(len(data))
    return string_hash(b"".join(row_chunks(data.take(slice(row, row + 1)), 6)).decode()[:-1])


class _Sampler:
    """Random rules, made with Weka's draws in Weka's order."""

    def __init__(self, random: JavaRandom, sizes: Sequence[int], target: int | None) -> None:
        self._draw, self._sizes, self._target = random.draw, sizes, target
        self._attributes = random.draws(len(sizes))
        self._first_item = indptr_of(np.array(sizes)).tolist()

    def rule(self, length: int) -> tuple[list[int], list[int]]:
        """The items of the premise, filled up with EVERY_ROW, and those of the whole rule."""
        free = set(range(len(self._sizes))) - {self._target}
        wanted = length - (self._target is not None)
        chosen = sorted(free) if length == len(self._sizes) else self._some(free, wanted)
        items = {attribute: self._item(attribute) for attribute in chosen}
        if self._target is None:
            premise = [items[at] for at in self._some(set(items), self._draw(length))]
        else:
            premise, items[self._target] = list(items.values()), self._item(self._target)
        return premise + [EVERY_ROW] * (length - len(premise)), list(items.values())

    def _item(self, attribute: int) -> int:
        return int(self._first_item[attribute] + self._draw(self._sizes[attribute]))

    def _some(self, free: set[int], wanted: int) -> Iterator[int]:
        """Lazily, since each one's label is drawn before the next attribute."""
        for attribute in islice(filter(free.__contains__, self._attributes), wanted):
            free.remove(attribute)
            yield attribute


def _masses(confidences: Sequence[float]) -> Array:
    bins = np.array([_bin_of(confidence) for confidence in confidences], np.intp)
    masses = np.bincount(bins, confidences, BINS).astype(float)
    masses[masses == 0] = EMPTY_MASS
    return np.asarray(masses / masses.sum())


@lru_cache(1 << 12)
def _bin_of(confidence: float) -> int:
    """Weka's bisection drops the middle bin, so this is not always the nearest."""
    low, high = 0, BINS - 1
    while high - low > 1:
        middle = (low + high) // 2
        if CENTRES[middle] == confidence:
            return middle
        low, high = (middle + 1, high) if confidence > CENTRES[middle] else (low, middle - 1)
    return low if abs(confidence - CENTRES[low]) <= abs(confidence - CENTRES[high]) else high
