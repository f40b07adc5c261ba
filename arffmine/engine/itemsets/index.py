"""Finding an itemset's subsets among the frequent itemsets, by hashed keys.

Codes are redrawn until no two sets share a key. Every subset of a frequent set is in the table, so
looking one up is exact.
"""

from itertools import count

import numpy as np

from arffmine.engine.counter import Condensed
from arffmine.engine.keys import KeyTable, random_codes
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets

BYTES_PER_INDEXED = 48  # an itemset, its key and its slots
BLOCK = 1 << 13


class ItemsetIndex:
    """An index of itemsets that hold all their own subsets, as `ItemCounter.frequent` gives."""

    def __init__(self, itemsets: Itemsets) -> None:
        self.itemsets = itemsets
        for seed in count():
            self.codes = random_codes(len(itemsets.labels), seed)
            self.keys = itemsets.tree.sums(self.codes).take(itemsets.node)
            self._table = KeyTable(self.keys)
            if not self._table.has_repeats:
                break

    def row_of(self, keys: Array) -> Array:
        """The row in `itemsets` of each key, or -1."""
        return self._table.row_of(keys)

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
