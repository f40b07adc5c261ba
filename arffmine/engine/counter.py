"""All that a miner asks of baskets, wherever they are kept."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Protocol

from arffmine.engine.budget import Budget
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets

Condensed = Literal["closed", "maximal"]


class ItemCounter(Protocol):
    @property
    def total(self) -> int:
        """The number of baskets."""

    @property
    def labels(self) -> Sequence[str]: ...

    @property
    def item_counts(self) -> Array: ...

    def frequent(
        self,
        min_count: int,
        budget: Budget,
        *,
        max_length: int | None = None,
        only: Condensed | None = None,
    ) -> Itemsets:
        """The non-empty itemsets in at least `min_count` baskets, in no particular order.

        Closed and maximal are judged against supersets of any length.
        """

    def count(self, itemsets: Itemsets) -> Array:
        """How many baskets hold each of these sets, whatever their own counts say."""

    def keep_items(self, wanted: Array) -> "ItemCounter":
        """The same baskets and item ids, without the items where the mask is false."""

    def holding(self, items: Sequence[int], *, any_of: bool = False) -> "ItemCounter":
        """Only the baskets that have all of these items, or any."""


def with_counts(counter: ItemCounter, members: CSR) -> Itemsets:
    """The sets that have these items, each with its count in the baskets."""
    uncounted = Itemsets.from_paths(members, members.lengths, counter.labels, counter.total)
    return replace(uncounted, count=counter.count(uncounted))
