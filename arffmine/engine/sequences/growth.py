"""What the ways of growing patterns share: the tree they add to, and counting by key."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.model.arrays import Array, batches, indptr_of, stable_order
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ROOT, ItemTree

BATCH = 1 << 16  # values in one numpy call: enough to hide its overhead, and they stay in cache
BYTES_PER_SLOT = 96  # the columns and temporaries for one place where a pattern may go on
BYTES_PER_ITEM = 24  # for one item of the data, in the form that is searched
BYTES_PER_PATTERN = 96  # its node, room for the tree to grow, and putting it in order later


class ResultTrie:
    """The patterns found so far, as a trie of steps.

    An even step is an s-extension, which opens an element, and an odd one an i-extension.

    `anti_monotone` says that every subsequence of a frequent pattern is frequent. `ancestors` has,
    for each item, those that may not share an element with it.
    """

    def __init__(
        self,
        min_count: int,
        max_length: int | None,
        budget: Budget,
        *,
        anti_monotone: bool,
        ancestors: CSR | None,
    ) -> None:
        self.min_count, self._max_length, self.budget = min_count, max_length, budget
        self._slots = 0
        self._reserved = 0.0  # bytes
        self._anti_monotone = anti_monotone
        self._relatives = (
            None if ancestors is None else np.sort(_pair(ancestors.row_of_each(), ancestors.values))
        )
        self._columns = np.zeros((4, 1 << 10), np.int32)
        self._nodes = 1
        self._longest = 0
        self._foreseen = 0

    @property
    def tree(self) -> ItemTree:
        return ItemTree(*self._columns[:3, : self._nodes])

    @property
    def counts(self) -> Array:
        return self._columns[3, : self._nodes]

    def reserve(self, size: int) -> None:
        """Count a copy or table of the data, which is kept until the search ends."""
        self._reserved += self.budget.working(size)
        self._check()

    def hold(self, slots: int) -> None:
        """Say how many slots the batches hold that are about to grow, or waiting to."""
        self._slots = slots
        self._check()

    def _check(self) -> None:
        patterns = max(self._nodes, self._foreseen) * BYTES_PER_PATTERN
        needed = self._reserved + self._slots * BYTES_PER_SLOT + patterns
        self.budget.check(needed, self._nodes - 1, "sequences")

    def allows(self, parents: Array, steps: Array) -> Array:
        """False where a step would put an item beside its own ancestor or descendant."""
        allowed = np.ones(len(steps), bool)
        if self._relatives is None or len(self._relatives) == 0:
            return allowed
        parent, step, _ = self.tree
        rows = (steps & 1).nonzero()[0]
        earlier = parents[rows]
        while len(rows):
            pairs = _pair(steps[rows] >> 1, step[earlier] >> 1)
            allowed[rows] &= (
                self._relatives.take(self._relatives.searchsorted(pairs), mode="clip") != pairs
            )
            goes_back = step[earlier] & 1 == 1
            rows, earlier = rows[goes_back], parent[earlier[goes_back]]
        return allowed

    def add(self, parents: Array, steps: Array, counts: Array) -> Array:
        """Record patterns, all of one length. Returns their nodes, or none if they may not grow."""
        if len(parents) == 0:
            return parents
        start, stop = self._nodes, self._nodes + len(parents)
        if stop > self._columns.shape[1]:
            self._columns = np.pad(self._columns, [(0, 0), (0, stop)])
        length = int(self._columns[2, parents[0]]) + 1
        self._columns[:, start:stop] = parents, steps, np.full_like(steps, length), counts
        self._nodes = stop
        if self._anti_monotone and length > self._longest:
            self._longest, self._foreseen = length, self._subsequences(start)
        self._check()
        return np.arange(start, start if length == self._max_length else stop)

    def _subsequences(self, node: int) -> int:
        """How many patterns this one implies. A long one shows at once that a search is doomed."""
        parent, step, _ = self.tree
        count, count_before = 1, dict[int, int]()
        while node != ROOT:  # each item doubles them, less those that it made last time
            item, node = int(step[node]) >> 1, parent[node]
            count, count_before[item] = 2 * count - count_before.get(item, 0), count
        return count


def _pair(one: Array, other: Array) -> Array:
    """A number for each pair of items, whichever comes first."""
    keys: Array = np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other)
    return keys


class NodeBatch(Protocol):
    """A batch of patterns of one length, with the places where they occur."""

    @property
    def slots(self) -> int:
        """How many places it reads to grow, which its memory follows."""

    def grow(self, result: ResultTrie) -> Iterator["NodeBatch"]:
        """Add their frequent children to the result, and yield those in batches."""


class KeyTally(NamedTuple):
    keys: Array  # those that came often enough, ascending
    counts: Array
    is_kept: Array  # where they came, as a mask
    kept: Array  # and as places
    codes: Array  # beside `kept`: which of `keys` it was


def tally(keys: Array, span: int, min_count: int, counted: Array | None = None) -> KeyTally:
    """Find the keys, all below `span`, that come at least `min_count` times where `counted`."""
    if span > 16 * len(keys) + BATCH:  # most bins would stay empty
        used, renumbered = np.unique(keys, return_inverse=True)
        found = tally(renumbered, len(used), min_count, counted)
        return found._replace(keys=used[found.keys])
    bins = np.bincount(keys if counted is None else keys.compress(counted), minlength=span)
    is_frequent = bins >= min_count
    is_kept = is_frequent.take(keys)
    frequent, kept = is_frequent.nonzero()[0], is_kept.nonzero()[0]
    counts = bins.take(frequent)
    bins[frequent] = np.arange(len(frequent))
    return KeyTally(frequent, counts, is_kept, kept, bins.take(keys.take(kept)))


def group_by(codes: Array, groups: int, places: Array) -> CSR:
    """A row for each code below `groups`, with its share of `places` in their order."""
    indptr = indptr_of(np.bincount(codes, minlength=groups))
    return CSR(indptr, places.take(stable_order(codes)))


def longest_first(rows: Array, work: Array, counts: Array) -> Iterator[Array]:
    """These patterns in batches, given how many slots follow each and in how many sequences.

    Long suffixes go first: they lead to the long patterns that stop a doomed search early.
    """
    rows = rows[(-work[rows] / counts[rows]).argsort()]
    return (rows[batch] for batch in batches(indptr_of(work[rows]), BATCH))
