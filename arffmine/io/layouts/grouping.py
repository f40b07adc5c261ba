"""From cells to baskets: items in order, each once."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from arffmine.io.coded import Coded
from arffmine.model.ragged import Array, Ragged, narrowest, offsets_of, run_starts

BLOCK = 1 << 20


def label_order(texts: Sequence[str]) -> Array:
    """Alphabetical, with numbers by value: item2 comes before item10."""
    texts = list(texts)
    if "".join(texts).isdecimal():
        keys: list[tuple[int | str, str]] = [(len(text), text) for text in texts]
    else:
        digits = re.compile("[0-9]+")
        keys = [(digits.sub(lambda run: run[0].zfill(24), t.casefold()), t) for t in texts]
    return np.array(sorted(range(len(texts)), key=keys.__getitem__), np.intp)


def in_label_order(column: Coded) -> Coded:
    return column.keeping(label_order(column.texts))


def baskets_of(rows: Ragged) -> Ragged:
    """Each row's codes ascending, without repeats or MISSING."""
    blocks = (block.keep(block.values >= 0) for _, block in rows.blocks())
    return Ragged.concatenate([block.sorted().distinct() for block in blocks])


def flag_rows(flags: Array) -> Ragged:
    """The columns that are true in each row of a matrix."""
    rows, width = flags.shape
    row, item = np.divmod(np.flatnonzero(flags), max(width, 1))
    return Ragged(row.searchsorted(np.arange(rows + 1)), item.astype(narrowest(width)))


def grouped(pairs: Iterable[tuple[Array, Array]], size: int, baskets: int, items: int) -> Ragged:
    """Baskets from blocks of at most `size` (basket, item) codes in all, in any order.

    One array of keys, sorted in place, is all the memory that this takes beside its result.
    """
    bits = items.bit_length()
    keys: Array = np.empty(size, np.int32 if baskets << bits < 2**31 else np.int64)
    used = 0
    for basket, item in pairs:
        block = (basket.astype(keys.dtype) << bits | item)[(basket >= 0) & (item >= 0)]
        keys[used : (used := used + len(block))] = block
    keys[:used].sort()
    values, lengths = np.empty(used, narrowest(items)), np.zeros(baskets, np.int64)
    kept = 0
    for start in range(0, used, BLOCK):
        block = keys[start : min(start + BLOCK, used)]
        block = block[run_starts(block)][int(start > 0 and keys[start - 1] == block[0]) :]
        values[kept : (kept := kept + len(block))] = block & ((1 << bits) - 1)
        np.add.at(lengths, block >> bits, 1)
    return Ragged(offsets_of(lengths), values[:kept])
