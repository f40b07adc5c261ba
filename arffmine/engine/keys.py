"""Zobrist hashing of sets, and a hash table that answers many look-ups at once.

Each item has a random 64-bit code, and a set's key is the sum of its items' codes, so the key of a
subset is a subtraction.
"""

from collections.abc import Iterable

import numpy as np

from arffmine.model.arrays import Array

ABSENT = -1
SLOTS_PER_KEY = 3  # at least; a fuller table takes many more rounds of probing


def random_codes(length: int, seed: int = 0) -> Array:
    """The SplitMix64 sequence. Importing numpy.random would take longer than a small job."""
    codes: Array = np.arange(seed * length + 1, (seed + 1) * length + 1, dtype=np.uint64)
    codes *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        codes = (codes ^ (codes >> np.uint64(shift))) * np.uint64(factor)
    return codes


def is_among(keys: Array, others: Iterable[Array]) -> Array:
    """Which keys are in any of the other arrays. Sifting both ways leaves few to compare."""
    bits = len(keys).bit_length() + 3
    taken = np.zeros(1 << bits, bool)
    taken[_slots(keys, bits)] = True
    sifted = np.concatenate([keys[:0], *(o.compress(taken.take(_slots(o, bits))) for o in others)])
    taken[:] = False
    taken[_slots(sifted << 32, bits)] = True
    found: Array = taken.take(_slots(keys << 32, bits))
    sifted.sort()
    rows = found.nonzero()[0]
    rows = rows.take(keys.take(rows).argsort())  # searching in order stays in the cache
    likely = keys.take(rows)
    found[rows] = sifted.take(sifted.searchsorted(likely), mode="clip") == likely
    return found


def _slots(keys: Array, bits: int) -> Array:
    return (keys >> np.uint64(64 - bits)).view(np.int64)


class KeyTable:
    """Open addressing with linear probing. All the keys that are still waiting probe at once."""

    def __init__(self, keys: Array) -> None:
        self._keys, self._bits = keys, (SLOTS_PER_KEY * len(keys) + 1).bit_length()
        self._table = table = np.full(1 << self._bits, ABSENT, np.int32)
        self.has_repeats = False
        rows, slots = np.arange(len(keys)), _slots(keys, self._bits)
        while len(rows):
            free = (table.take(slots) == ABSENT).nonzero()[0]
            table[slots.take(free)] = rows.take(free)
            holders = table.take(slots)
            waiting = (holders != rows).nonzero()[0]
            rows, slots = rows.take(waiting), (slots.take(waiting) + 1) & (len(table) - 1)
            self.has_repeats |= bool((keys.take(rows) == keys.take(holders.take(waiting))).any())

    def row_of(self, keys: Array) -> Array:
        """Where each of these is among the table's keys, or ABSENT."""
        slots = _slots(keys, self._bits)
        rows: Array = self._table.take(slots).astype(np.intp)
        if not len(self._keys):
            return rows
        probing = ((self._keys.take(rows) != keys) & (rows != ABSENT)).nonzero()[0]
        slots = slots.take(probing)
        while len(probing):
            slots += 1
            rows[probing] = found = self._table.take(slots, mode="wrap")
            going = ((self._keys.take(found) != keys.take(probing)) & (found != ABSENT)).nonzero()[
                0
            ]
            probing, slots = probing.take(going), slots.take(going)
        return rows
