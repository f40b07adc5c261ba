"""All the frequent itemsets of transactions in memory."""

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.itemsets.eclat import Goal, Search
from arffmine.engine.itemsets.miner import Miner
from arffmine.engine.itemsets.subtrie import Nodes, Subtrie, SubtrieBuilder
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets, ItemTree
from arffmine.model.transactions import Transactions

MANY_ITEMS = 16  # fewer cannot make a search explode
BYTES_PER_ITEMSET = 64  # with room to index and sort the result


def frequent_itemsets(
    data: Transactions, min_count: int, budget: Budget, max_length: int | None
) -> Itemsets:
    # Perfect extensions and folded items are multiplied back in, which would pass a length limit.
    if unlimited := max_length is None:
        check_certain_itemsets(data.item_counts, data.total, min_count, budget)
    goal = Goal(min_count, max_length, prunes_perfect=unlimited, folds=unlimited, budget=budget)
    items = (data.item_counts >= min_count).nonzero()[0]
    return _FrequentMiner(data, items, goal).itemsets()


def check_certain_itemsets(item_counts: Array, total: int, min_count: int, budget: Budget) -> None:
    """Stop at once if the items' counts alone show that the itemsets cannot fit.

    A set is frequent if the rows that lack each of its items, added up, still leave enough.
    """
    spare = total - min_count
    lacking = np.sort(total - item_counts)[:512]
    lacking = lacking[2 * lacking <= spare]
    if len(lacking) < MANY_ITEMS:
        return
    unit = spare // 1024 + 1
    sets = np.zeros(spare // unit + 1)  # by the rows that they lose at most, in units
    sets[0] = 1
    for lost in (-(-lacking // unit)).tolist():
        sets[lost:] += sets[: len(sets) - lost]
    budget.check((sets.sum() - 1) * BYTES_PER_ITEMSET)


class _FrequentMiner(Miner[SubtrieBuilder, Subtrie]):
    def itemsets(self) -> Itemsets:
        data, subtries = self._data, self._parts()
        nodes = Nodes.zeros(int(self._itemsets) + 1, len(data.labels), data.total)
        stop = 1
        while subtries:
            stop = subtries.pop().write(nodes, stop)
        tree, every_node = ItemTree(*nodes[:3]), np.arange(1, stop, dtype=nodes.parent.dtype)
        return Itemsets(tree, every_node, nodes.support[1:], data.labels, data.total)

    def _new_search(self) -> Search[SubtrieBuilder]:
        found = SubtrieBuilder(len(self._item_of_rank), self._data.total)
        return Search(self._goal, found, self._check)

    def _finish(self, found: SubtrieBuilder) -> Subtrie:
        subtrie = found.finish(self._item_of_rank)
        self._hold(itemsets := subtrie.itemsets, itemsets * BYTES_PER_ITEMSET)
        return subtrie
