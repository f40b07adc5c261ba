"""The counter for baskets in this process's memory."""

from collections.abc import Sequence

from arffmine.engine.budget import Budget
from arffmine.engine.counter import Condensed
from arffmine.engine.itemsets.frequent import frequent_itemsets
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.transactions import Transactions


class LocalCounter:
    def __init__(self, transactions: Transactions) -> None:
        self.transactions = transactions
        self.total, self.labels = transactions.total, transactions.labels

    @property
    def item_counts(self) -> Array:
        return self.transactions.item_counts

    def frequent(
        self,
        min_count: int,
        budget: Budget,
        *,
        max_length: int | None = None,
        only: Condensed | None = None,
    ) -> Itemsets:
        if only:
            from arffmine.engine.itemsets.condensed import condensed_itemsets

            return condensed_itemsets(
                self.transactions, max(min_count, 1), budget, max_length, only
            )
        return frequent_itemsets(self.transactions, max(min_count, 1), budget, max_length)

    def count(self, itemsets: Itemsets) -> Array:
        from arffmine.engine.itemsets.recount import count_itemsets

        return count_itemsets(self.transactions, itemsets)

    def keep_items(self, wanted: Array) -> "LocalCounter":
        return LocalCounter(self.transactions.keep_items(wanted))

    def holding(self, items: Sequence[int], *, any_of: bool = False) -> "LocalCounter":
        return LocalCounter(self.transactions.take(self.transactions.holds(items, any_of=any_of)))
