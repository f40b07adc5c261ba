"""Finding an itemset's subsets among the frequent itemsets.

Each item has a scrambled 64-bit code, and a set's key is the sum of its items' codes, so a subset's
key is a subtraction. Codes are redrawn until no two sets share a key. Every subset of a frequent
set is in the table, so looking one up is exact.
"""

from itertools import count

import numpy as np

from arffmine.engine.counter import Condensed
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets

EMPTY = -1
BLOCK = 1 << 13


class ItemsetIndex:
    """An index of itemsets that hold all their own subsets, as `ItemCounter.frequent` gives."""

    def __init__(self, itemsets: Itemsets) -> None:
        self.itemsets = itemsets
        self._bits = len(itemsets).bit_length() + 1
        for seed in count():
            self.codes = _scrambled(len(itemsets.labels), seed)
            self.keys = itemsets.tree.sums(self.codes).take(itemsets.node)
            if self._fill_table():
                break

    def row_of(self, keys: Array) -> Array:
        """The row in `itemsets` of each key, or -1."""
        slots = self._slots(keys)
        rows: Array = self._table.take(slots).astype(np.intp)
        if not len(self.keys):
            return rows
        probing = ((self.keys.take(rows) != keys) & (rows != EMPTY)).nonzero()[0]
        slots = slots.take(probing)
        while len(probing):
            slots += 1
            rows[probing] = found = self._table.take(slots, mode="wrap")
            going = ((self.keys.take(found) != keys.take(probing)) & (found != EMPTY)).nonzero()[0]
            probing, slots = probing.take(going), slots.take(going)
        return rows

    def subsets(self, rows: Array) -> tuple[Array, Array, Array]:
        """(row, item, the row without that item) for each item of these rows; -1 if empty."""
        members = self.itemsets.tree.paths(self.itemsets.node[rows])
        whole = rows.repeat(members.lengths)
        keys = self.keys.take(whole) - self.codes.take(members.values)
        return whole, members.values, self.row_of(keys)

    def find(self, members: CSR) -> Array:
        """The row of each of these sets, or -1."""
        sums = np.hstack([np.uint64(0), self.codes.take(members.values).cumsum()])
        return self.row_of(np.diff(sums[members.indptr]))

    def _slots(self, keys: Array) -> Array:
        return (keys >> np.uint64(64 - self._bits)).view(np.int64)

    def _fill_table(self) -> bool:
        """Open addressing, with every key that is still waiting probing at once."""
        self._table = table = np.full(1 << self._bits, EMPTY, np.int32)
        rows, slots = np.arange(len(self.keys)), self._slots(self.keys)
        while len(rows):
            free = (table.take(slots) == EMPTY).nonzero()[0]
            table[slots.take(free)] = rows.take(free)
            holders = table.take(slots)
            waiting = (holders != rows).nonzero()[0]
            rows, slots = rows.take(waiting), (slots.take(waiting) + 1) & (len(table) - 1)
            if (self.keys.take(rows) == self.keys.take(holders.take(waiting))).any():
                return False
        return True


def condensed(complete: Itemsets, only: Condensed, max_length: int | None) -> Itemsets:
    """The closed or maximal sets. `complete` must go one item past `max_length`."""
    index, wanted = ItemsetIndex(complete), complete.lengths <= (max_length or np.inf)
    longer = (complete.lengths > 1).nonzero()[0]
    for start in range(0, len(longer), BLOCK):
        whole, _, part = index.subsets(longer[start : start + BLOCK])
        if only == "closed":
            part = part[complete.count.take(whole) == complete.count.take(part)]
        wanted[part] = False
    return complete.take(wanted)


def _scrambled(length: int, seed: int) -> Array:
    """The SplitMix64 sequence. Importing numpy.random would take longer than a small job."""
    codes: Array = np.arange(seed * length + 1, (seed + 1) * length + 1, dtype=np.uint64)
    codes *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        codes = (codes ^ (codes >> np.uint64(shift))) * np.uint64(factor)
    return codes
