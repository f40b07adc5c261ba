"""Measures of an itemset, from its count `c`, its items' counts `each`, and all baskets `n`.

For two items they are the rule measures of the same names.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from arffmine.errors import OptionError
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.measures import BLOCK

ITEMSET_MEASURES: dict[str, Callable[[Array, Array, int], Any]] = {
    "lift": lambda c, each, n: c / n / (each / n).prod(axis=1),
    "all_confidence": lambda c, each, n: c / each.max(axis=1),
    "max_confidence": lambda c, each, n: c / each.min(axis=1),
    "cosine": lambda c, each, n: (c[:, None] / each).prod(axis=1) ** (1 / each.shape[1]),
    "kulczynski": lambda c, each, n: (c[:, None] / each).mean(axis=1),
    "cross_support": lambda c, each, n: each.min(axis=1) / each.max(axis=1),
}


def itemset_measure(name: str, sets: Itemsets, item_counts: Array | None) -> Array:
    if item_counts is None:
        raise OptionError(
            f"{name} needs each item's count, which this saved result lacks. "
            f"Mine the data again with --measures {name}."
        )
    values = np.empty(len(sets))
    for start in range(0, len(sets), BLOCK):
        block = sets.take(slice(start, start + BLOCK))
        for rows, items in block.by_size():
            with np.errstate(divide="ignore"):
                count, each = block.count[rows].astype(float), item_counts[items.T]
                values[start + rows] = ITEMSET_MEASURES[name](count, each, sets.total)
    return values
