"""Which rows of a table meet which premises.

A bitmap is uint64 [word], with a bit for each row of the table, in order. The rows that meet a
premise are the `&` of its conditions' bitmaps.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from arffmine.classifier.conditions import Condition
from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.wording import suggestion

BLOCK_WORDS = 1 << 15


def bitmap_of(mask: Array) -> Array:
    return np.packbits(np.hstack([mask, np.zeros(-len(mask) % 64, bool)])).view(np.uint64)


def condition_bitmaps(data: Dataset, conditions: Sequence[Condition]) -> Array:
    """A bitmap for each condition, and a last one of every row. Columns are found by name."""
    asked: dict[str, list[int]] = {}
    for index, condition in enumerate(conditions):
        asked.setdefault(condition.attribute, []).append(index)
    bitmaps = np.tile(bitmap_of(np.ones(len(data), bool)), (len(conditions) + 1, 1))
    for attribute, column in zip(data.attributes, data.columns(), strict=True):
        if attribute.name in asked:
            values = column.dense(len(data))
            for index in asked.pop(attribute.name):
                bitmaps[index] = bitmap_of(conditions[index].holds(attribute, values))
    for name in asked:
        raise DataError(
            f"The rules ask about {name!r}, but no column has that name."
            f"{suggestion(name, data.names) or ' Add it, with ? where it is unknown.'}",
            source=data.source,
        )
    return bitmaps


def matches(bitmaps: Array, premises: CSR) -> Iterator[tuple[int, Array]]:
    """For a block of premises at a time: the number of its first, and a bitmap for each."""
    step = max(BLOCK_WORDS // max(bitmaps.shape[1], 1), 8)
    for start in range(0, premises.rows, step):
        first, *others = premises.take(slice(start, start + step)).padded(-1).T
        met = bitmaps[first]
        for conditions in others:
            met &= bitmaps[conditions]
        yield start, met


def set_bits(bitmaps: Array) -> tuple[Array, Array]:
    """The bitmap and the row of every bit that is set."""
    which, word = bitmaps.nonzero()
    at = np.unpackbits(bitmaps[which, word].view(np.uint8)).view(bool).nonzero()[0]
    return which[at >> 6], word[at >> 6] << 6 | at & 63


def first_matches(bitmaps: Array, premises: CSR, rows: int) -> Array:
    """For each row, the first premise that it meets; or the number of premises, if none."""
    first = np.full(rows, premises.rows)
    waiting = bitmaps[-1]
    for start, met in matches(bitmaps, premises):
        so_far = np.bitwise_or.accumulate(met & waiting)
        waiting = waiting & ~so_far[-1]
        so_far[1:] ^= so_far[:-1].copy()
        premise, row = set_bits(so_far)
        first[row] = start + premise
    return first
