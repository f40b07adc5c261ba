"""The numpy idioms that the kernels share."""

from collections.abc import Iterator, Sequence, Sized
from typing import Any

import numpy as np

# Integer widths follow the data, so the element type is left open.
Array = np.ndarray[Any, np.dtype[Any]]
FEW_RUNS = 1000


def narrowest(limit: int) -> type[np.signedinteger[Any]]:
    """The smallest signed integer type that holds -1 up to `limit`."""
    if limit < 2**15:
        return np.int8 if limit < 2**7 else np.int16
    return np.int32 if limit < 2**31 else np.int64


def lengths_of(rows: Sequence[Sized]) -> Array:
    return np.fromiter(map(len, rows), np.int64, len(rows))


def indptr_of(lengths: Array) -> Array:
    """[2, 0, 3] gives [0, 2, 2, 5]."""
    indptr = np.empty(len(lengths) + 1, np.int64)
    indptr[0] = 0
    lengths.cumsum(out=indptr[1:])
    return indptr


def mask_of(places: Sequence[int] | Array, length: int) -> Array:
    mask = np.zeros(length, bool)
    mask[np.asarray(places, np.intp)] = True
    return mask


def ranges(starts: Array, lengths: Array) -> Array:
    """Many ranges end to end: starts [5, 20] and lengths [2, 3] give [5, 6, 20, 21, 22]."""
    if len(starts) < FEW_RUNS:
        positions: Array = (starts - lengths.cumsum() + lengths).repeat(lengths)
        return positions + np.arange(len(positions))
    indptr = indptr_of(lengths)
    return spread(starts - indptr[:-1], indptr, step=1)


def spread(values: Array, indptr: Array, step: int = 0) -> Array:
    """Each row's value at each of its positions, plus `step` times the position.

    For short rows, summing the differences is faster than `repeat`.
    """
    changes = np.full(indptr[-1] + 1, step, np.intp)
    changes[0] = values[:1].sum()
    np.add.at(changes, indptr[1:-1], values[1:] - values[:-1])
    return changes[:-1].cumsum(out=changes[:-1])


def run_starts(values: Array) -> Array:
    """Where each run of equal values begins."""
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first.nonzero()[0]


def stable_order(values: Array) -> Array:
    """A stable argsort of small non-negative integers. numpy sorts keys faster than it argsorts."""
    bits = len(values).bit_length()
    keys: Array = values.astype(key_type(int(values.max(initial=0)) + 1 << bits))
    keys <<= bits
    keys |= np.arange(len(values), dtype=keys.dtype)
    keys.sort()
    keys &= (1 << bits) - 1
    return keys


def occurrences_of(values: Array, kinds: int) -> Array:
    """`bincount` by blocks, since it would first copy all the values as 64-bit integers."""
    counts = np.zeros(kinds, np.int64)
    for block in counting_blocks(len(values), kinds):
        counts += np.bincount(values[block], minlength=kinds)
    return counts


def counting_blocks(length: int, kinds: int) -> Iterator[slice]:
    step = max(1 << 17, 8 * kinds)
    return (slice(start, start + step) for start in range(0, length, step))


def key_type(limit: int) -> type[np.signedinteger[Any]]:
    return np.int32 if limit < 2**31 else np.int64


def batches(indptr: Array, size: float) -> Iterator[slice]:
    """Cut rows, given their `indptr`, into runs of about `size` values and at least one row."""
    start, rows = 0, len(indptr) - 1
    while start < rows:
        stop = int(indptr.searchsorted(indptr[start] + int(size), "right")) - 1
        yield slice(start, stop := max(stop, start + 1))
        start = stop
