"""Rows of different lengths in two flat arrays, and the array idioms that go with them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from arffmine.model.arrays import (
    Array,
    batches,
    counting_blocks,
    indptr_of,
    key_type,
    lengths_of,
    narrowest,
    ranges,
    spread,
    stable_order,
)
from arffmine.threads import in_threads


def places_by_value(values: Array, occurrences: Array) -> "CSR":
    """Where each value is. A counting sort by blocks needs a fraction of an argsort's memory."""
    indptr = indptr_of(occurrences)
    places = np.empty(len(values), narrowest(len(values)))
    filled = indptr[:-1].copy()

    def sort(block: slice) -> tuple[Array, Array]:
        order = stable_order(values[block]).astype(places.dtype, copy=False) + block.start
        return order, np.bincount(values[block], minlength=len(occurrences))

    for order, found in in_threads(sort, counting_blocks(len(values), len(occurrences))):
        places[ranges(filled, found)] = order
        filled += found
    return CSR(indptr, places)


class CSR(NamedTuple):
    """Row i is `values[indptr[i]:indptr[i + 1]]`."""

    indptr: Array
    values: Array

    @classmethod
    def from_lists(cls, rows: Sequence[Iterable[int]]) -> "CSR":
        lists = [list(row) for row in rows]
        values = np.fromiter(chain.from_iterable(lists), np.int32)
        return cls(indptr_of(lengths_of(lists)), values)

    @classmethod
    def concatenate(cls, parts: Sequence["CSR"]) -> "CSR":
        if len(parts) < 2:
            return parts[0] if parts else cls.from_lists([])
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(indptr_of(lengths), np.concatenate([part.values for part in parts]))

    @property
    def rows(self) -> int:
        return len(self.indptr) - 1

    @property
    def lengths(self) -> Array:
        lengths: Array = self.indptr[1:] - self.indptr[:-1]
        return lengths

    def row_of_each(self) -> Array:
        return spread(np.arange(self.rows), self.indptr)

    def after_each(self) -> Array:
        """How many values follow each one in its row."""
        return spread(self.indptr[1:] - 1, self.indptr, step=-1)

    def take(self, rows: Array | slice) -> "CSR":
        if isinstance(rows, slice):
            start, stop, _ = rows.indices(self.rows)
            indptr = self.indptr[start : stop + 1]
            return CSR(indptr - indptr[0], self.values[indptr[0] : indptr[-1]])
        lengths = self.lengths[rows]
        return CSR(indptr_of(lengths), self.values[ranges(self.indptr[:-1][rows], lengths)])

    def keep(self, wanted: Array) -> "CSR":
        """The same rows with only the values where `wanted` is true."""
        kept = wanted.nonzero()[0]
        if 16 * self.rows < len(wanted):
            return CSR(kept.searchsorted(self.indptr), self.values.take(kept))
        return CSR(indptr_of(wanted).take(self.indptr), self.values.take(kept))

    def rows_with(self, values: Array, kinds: int) -> Array:
        """The rows that hold any of these values. All values are below `kinds`."""
        is_wanted, found = np.zeros(kinds, bool), np.zeros(self.rows, bool)
        is_wanted[values] = True
        for rows, block in self.blocks():
            places = is_wanted.take(block.values).nonzero()[0]
            found[rows][block.indptr.searchsorted(places, "right") - 1] = True
        return found.nonzero()[0]

    def sorted(self) -> "CSR":
        """Each row in ascending order. Values must not be negative."""
        bits = int(self.values.max(initial=0)).bit_length()
        keys = np.arange(0, self.rows << bits, 1 << bits, dtype=key_type(self.rows + 1 << bits))
        keys = keys.repeat(self.lengths)
        keys |= self.values
        keys.sort()
        keys &= (1 << bits) - 1
        return CSR(self.indptr, keys.astype(self.values.dtype, copy=False))

    def distinct(self) -> "CSR":
        """Rows that are sorted, without their repeats."""
        is_new = np.ones(len(self.values) + 1, bool)
        np.not_equal(self.values[1:], self.values[:-1], out=is_new[1:-1])
        is_new[self.indptr] = True
        return self.keep(is_new[:-1])

    def blocks(self, size: int = 1 << 18) -> Iterator[tuple[slice, "CSR"]]:
        """Runs of rows with about `size` values each, to keep temporary arrays small."""
        return ((rows, self.take(rows)) for rows in batches(self.indptr, size))

    def by_blocks(self, shorten: Callable[[slice, "CSR"], "CSR"], dtype: Any) -> "CSR":
        """Each block as `shorten` returns it, written straight into the result."""
        indptr, values = np.zeros(len(self.indptr), np.int64), np.empty(len(self.values), dtype)
        runs = list(batches(self.indptr, 1 << 17))
        shortened = in_threads(lambda rows: shorten(rows, self.take(rows)), runs)
        for rows, own in zip(runs, shortened, strict=True):
            start = indptr[rows.start]
            values[start : start + len(own.values)] = own.values
            indptr[rows.start : rows.stop + 1] = own.indptr + start
        values.resize(indptr[-1], refcheck=False)
        return CSR(indptr, values)

    def padded(self, filler: int = -1) -> Array:
        """A matrix with the same rows, filled up on the right."""
        lengths = self.lengths
        matrix = np.full((self.rows, int(lengths.max(initial=0))), filler, self.values.dtype)
        matrix[np.arange(matrix.shape[1]) < lengths[:, None]] = self.values
        return matrix

    def tolist(self) -> list[list[Any]]:
        values = self.values.tolist()
        return [values[start:stop] for start, stop in pairwise(self.indptr.tolist())]
