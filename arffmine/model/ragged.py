"""Rows of different lengths in two flat arrays, and the array idioms that go with them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from arffmine.threads import in_threads

# Integer widths follow the data, so the element type is left open.
Array = np.ndarray[Any, np.dtype[Any]]
FEW_RUNS = 1000

# Until it has freed one large array, glibc hands each block's memory back to the system, and a
# third of a kernel's time goes on getting it again. This one is never touched, so it costs nothing.
np.empty(30 << 20, np.uint8)


def narrowest(limit: int) -> type[np.signedinteger[Any]]:
    """The smallest signed integer type that holds -1 up to `limit`."""
    if limit < 2**15:
        return np.int8 if limit < 2**7 else np.int16
    return np.int32 if limit < 2**31 else np.int64


def offsets_of(lengths: Array) -> Array:
    """[2, 0, 3] gives [0, 2, 2, 5]."""
    offsets = np.empty(len(lengths) + 1, np.int64)
    offsets[0] = 0
    lengths.cumsum(out=offsets[1:])
    return offsets


def ranges(starts: Array, lengths: Array) -> Array:
    """Many ranges end to end: starts [5, 20] and lengths [2, 3] give [5, 6, 20, 21, 22]."""
    if len(starts) < FEW_RUNS:
        positions: Array = (starts - lengths.cumsum() + lengths).repeat(lengths)
        return positions + np.arange(len(positions))
    offsets = offsets_of(lengths)
    return spread(starts - offsets[:-1], offsets, step=1)


def spread(values: Array, offsets: Array, step: int = 0) -> Array:
    """Each row's value at each of its positions, plus `step` times the position.

    For short rows, summing the differences is faster than `repeat`.
    """
    changes = np.full(offsets[-1] + 1, step, np.intp)
    changes[0] = values[:1].sum()
    np.add.at(changes, offsets[1:-1], values[1:] - values[:-1])
    return changes[:-1].cumsum()


def run_starts(values: Array) -> Array:
    """Where each run of equal values begins."""
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first.nonzero()[0]


def stable_order(values: Array) -> Array:
    """A stable argsort of small non-negative integers. numpy sorts keys faster than it argsorts."""
    bits = len(values).bit_length()
    keys: Array = values.astype(_key_type(int(values.max(initial=0)) + 1 << bits))
    keys <<= bits
    keys |= np.arange(len(values), dtype=keys.dtype)
    keys.sort()
    keys &= (1 << bits) - 1
    return keys


def places_by_value(values: Array, occurrences: Array) -> "Ragged":
    """Where each value is. A counting sort by blocks needs a fraction of an argsort's memory."""
    offsets = offsets_of(occurrences)
    places = np.empty(len(values), narrowest(len(values)))
    filled = offsets[:-1].copy()

    def sort(block: slice) -> tuple[Array, Array]:
        order = stable_order(values[block]).astype(places.dtype, copy=False) + block.start
        return order, np.bincount(values[block], minlength=len(occurrences))

    for order, found in in_threads(sort, _slices(len(values), len(occurrences))):
        places[ranges(filled, found)] = order
        filled += found
    return Ragged(offsets, places)


def occurrences_of(values: Array, kinds: int) -> Array:
    """`bincount` by blocks, since it would first copy all the values as 64-bit integers."""
    counts = np.zeros(kinds, np.int64)
    for block in _slices(len(values), kinds):
        counts += np.bincount(values[block], minlength=kinds)
    return counts


def _slices(length: int, kinds: int) -> Iterator[slice]:
    step = max(1 << 17, 8 * kinds)
    return (slice(start, start + step) for start in range(0, length, step))


def _key_type(limit: int) -> type[np.signedinteger[Any]]:
    return np.int32 if limit < 2**31 else np.int64


def batches(offsets: Array, size: float) -> Iterator[slice]:
    """Cut rows, given their offsets, into runs of about `size` values and at least one row."""
    start, rows = 0, len(offsets) - 1
    while start < rows:
        stop = int(offsets.searchsorted(offsets[start] + int(size), "right")) - 1
        yield slice(start, stop := max(stop, start + 1))
        start = stop


class Ragged(NamedTuple):
    """Row i is `values[offsets[i]:offsets[i + 1]]`."""

    offsets: Array
    values: Array

    @classmethod
    def from_lists(cls, rows: Sequence[Iterable[int]]) -> "Ragged":
        lists = [list(row) for row in rows]
        lengths = np.fromiter(map(len, lists), np.int64, len(lists))
        return cls(offsets_of(lengths), np.fromiter(chain.from_iterable(lists), np.int32))

    @classmethod
    def concatenate(cls, parts: Sequence["Ragged"]) -> "Ragged":
        if len(parts) < 2:
            return parts[0] if parts else cls.from_lists([])
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(offsets_of(lengths), np.concatenate([part.values for part in parts]))

    @property
    def rows(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Array:
        lengths: Array = self.offsets[1:] - self.offsets[:-1]
        return lengths

    def row_of_each(self) -> Array:
        return spread(np.arange(self.rows), self.offsets)

    def after_each(self) -> Array:
        """How many values follow each one in its row."""
        return spread(self.offsets[1:] - 1, self.offsets, step=-1)

    def take(self, rows: Array | slice) -> "Ragged":
        if isinstance(rows, slice):
            start, stop, _ = rows.indices(self.rows)
            offsets = self.offsets[start : stop + 1]
            return Ragged(offsets - offsets[0], self.values[offsets[0] : offsets[-1]])
        lengths = self.lengths[rows]
        return Ragged(offsets_of(lengths), self.values[ranges(self.offsets[:-1][rows], lengths)])

    def keep(self, wanted: Array) -> "Ragged":
        """The same rows with only the values where `wanted` is true."""
        kept = wanted.nonzero()[0]
        if 16 * self.rows < len(wanted):
            return Ragged(kept.searchsorted(self.offsets), self.values.take(kept))
        return Ragged(offsets_of(wanted).take(self.offsets), self.values.take(kept))

    def sorted(self) -> "Ragged":
        """Each row in ascending order. Values must not be negative."""
        bits = int(self.values.max(initial=0)).bit_length()
        keys = np.arange(0, self.rows << bits, 1 << bits, dtype=_key_type(self.rows + 1 << bits))
        keys = keys.repeat(self.lengths)
        keys |= self.values
        keys.sort()
        keys &= (1 << bits) - 1
        return Ragged(self.offsets, keys.astype(self.values.dtype, copy=False))

    def distinct(self) -> "Ragged":
        """Rows that are sorted, without their repeats."""
        is_new = np.ones(len(self.values) + 1, bool)
        np.not_equal(self.values[1:], self.values[:-1], out=is_new[1:-1])
        is_new[self.offsets] = True
        return self.keep(is_new[:-1])

    def blocks(self, size: int = 1 << 18) -> Iterator[tuple[slice, "Ragged"]]:
        """Runs of rows with about `size` values each, to keep temporary arrays small."""
        return ((rows, self.take(rows)) for rows in batches(self.offsets, size))

    def by_blocks(self, shorten: Callable[[slice, "Ragged"], "Ragged"], dtype: Any) -> "Ragged":
        """Each block as `shorten` returns it, written straight into the result."""
        offsets, values = np.zeros(len(self.offsets), np.int64), np.empty(len(self.values), dtype)
        runs = list(batches(self.offsets, 1 << 17))
        shortened = in_threads(lambda rows: shorten(rows, self.take(rows)), runs)
        for rows, own in zip(runs, shortened, strict=True):
            start = offsets[rows.start]
            values[start : start + len(own.values)] = own.values
            offsets[rows.start : rows.stop + 1] = own.offsets + start
        values.resize(offsets[-1], refcheck=False)
        return Ragged(offsets, values)

    def padded(self, filler: int = -1) -> Array:
        """A matrix with a line for each row, filled up on the right."""
        lengths = self.lengths
        matrix = np.full((self.rows, int(lengths.max(initial=0))), filler, self.values.dtype)
        matrix[np.arange(matrix.shape[1]) < lengths[:, None]] = self.values
        return matrix

    def tuples(self) -> list[tuple[Any, ...]]:
        """Rows of one length are cut from one list by `zip`, which beats slicing each."""
        rows, lengths = np.empty(self.rows, object), self.lengths
        rows.fill(())
        for length in (np.bincount(lengths)[1:].nonzero()[0] + 1).tolist():
            alike = (lengths == length).nonzero()[0]
            values = iter(self.take(alike).values.tolist())
            rows[alike] = np.fromiter(zip(*[values] * length, strict=True), object, len(alike))
        return list(rows)

    def tolist(self) -> list[list[Any]]:
        values = self.values.tolist()
        return [values[start:stop] for start, stop in pairwise(self.offsets.tolist())]
