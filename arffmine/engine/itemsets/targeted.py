"""Rules that conclude one given item, found in that item's rows alone."""

from dataclasses import replace

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, ItemTree
from arffmine.model.rules import Rules


def rules_for(
    counter: ItemCounter, target: int, min_count: int, budget: Budget, max_length: int | None = None
) -> Rules:
    """A rule for each premise, of at most `max_length` items, that is frequent with `target`."""
    others = np.arange(len(counter.labels)) != target
    rows = counter.holding([target]).keep_items(others)
    found = rows.frequent(min_count, budget, max_length=max_length)
    premise = replace(found, count=counter.count(found), total=counter.total)
    tree, node = ItemTree.of_chains(CSR.from_lists([[target]]))
    count = counter.item_counts[[target]].repeat(len(found))
    consequence = Itemsets(tree, node.repeat(len(found)), count, counter.labels, counter.total)
    return Rules(premise, consequence, found.count)
