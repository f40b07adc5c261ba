"""Baskets of integer item ids, and sequences of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from arffmine.errors import needs_extra
from arffmine.model.arrays import Array, mask_of, occurrences_of, ranges
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset


@dataclass(frozen=True, eq=False, repr=False)
class Transactions:
    baskets: CSR  # each row's item ids: distinct, ascending
    labels: Sequence[str]  # the name of each item id
    weights: Array | None = None  # whole numbers: how many baskets each row stands for
    source: str = "data"
    ids: Sequence[str] | None = None  # beside the rows, if the source gave them any

    def __len__(self) -> int:
        return self.baskets.rows

    def __repr__(self) -> str:
        return f"<Transactions: {self.total} baskets, {len(self.labels)} items>"

    @property
    def total(self) -> int:
        return len(self) if self.weights is None else int(self.weights.sum())

    @cached_property
    def item_counts(self) -> Array:
        if self.weights is None:
            return occurrences_of(self.baskets.values, len(self.labels))
        counts = np.zeros(len(self.labels), np.int64)
        for rows, block in self.baskets.blocks():
            np.add.at(counts, block.values, self.weights[rows].repeat(block.lengths))
        return counts

    def take(self, rows: Array | slice) -> "Transactions":
        """These rows, without their ids."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, baskets=self.baskets.take(rows), weights=weights, ids=None)

    def keep_items(self, wanted: Array) -> "Transactions":
        """The same rows and item ids, without the items where the mask `wanted` is false."""
        kept = self.baskets.by_blocks(
            lambda _, block: block.keep(wanted.take(block.values)), self.baskets.values.dtype
        )
        return replace(self, baskets=kept)

    def holds(self, items: Sequence[int], *, any_of: bool = False) -> Array:
        """For each row, whether it has all of these items, or any."""
        asked = mask_of(items, len(self.labels))
        held = self.keep_items(asked).baskets.lengths
        found: Array = held > 0 if any_of else held == asked.sum()
        return found

    def to_pandas(self) -> Any:
        """A row for each basket: its `items` as a tuple, and any `id` and `weight`."""
        with needs_extra("pandas"):
            import pandas as pd

        names = np.array(list(self.labels), object)[self.baskets.values]
        ids = None if self.ids is None else list(self.ids)
        columns = {
            "id": ids,
            "items": list(map(tuple, CSR(self.baskets.indptr, names).tolist())),
            "weight": self.weights,
        }
        return pd.DataFrame({name: cells for name, cells in columns.items() if cells is not None})


@dataclass(frozen=True, eq=False, repr=False)
class Events:
    """Sequences of baskets. Sequence i is the rows `indptr[i]:indptr[i + 1]` of `elements`."""

    elements: Transactions
    indptr: Array
    ids: Sequence[str]
    times: Array | None = None  # float64, rising within a sequence; None if only order is known
    dated: bool = False  # the times are seconds since 1970

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def __repr__(self) -> str:
        return f"<Events: {len(self)} sequences, {len(self.elements)} elements>"

    def to_pandas(self) -> Any:
        """A row for each element: `id`, `time` and `items`. Unknown times are 1, 2, 3..."""
        frame, lengths = self.elements.to_pandas(), np.diff(self.indptr)
        times = ranges(np.ones(len(self), int), lengths) if self.times is None else self.times
        frame.insert(0, "time", (times * 1000).round().astype("M8[ms]") if self.dated else times)
        frame.insert(0, "id", np.array(list(self.ids), object).repeat(lengths))
        return frame


Data = Dataset | Transactions | Events
