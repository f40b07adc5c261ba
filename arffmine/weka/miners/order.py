"""The orders in which Weka lists itemsets and breaks ties between rules.

Each is a list of sort keys, the most significant first.
"""

from collections.abc import Sequence

import numpy as np

from arffmine.model.arrays import Array, narrowest
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules

Keys = list[Array]
NO_ITEM = -1


def sorted_rows(keys: Sequence[Array]) -> Array:
    return np.lexsort(keys[::-1])


def listing_keys(itemsets: Itemsets) -> Keys:
    """By size, then lexicographically."""
    return [itemsets.lengths, *_matrix(itemsets).T]


def class_pair_keys(rules: Rules) -> Keys:
    """By size, then by the premise's first item, the class label, and the remaining items."""
    size, *items = listing_keys(rules.premise)
    return [size, *items[:1], *_matrix(rules.consequence).T, *items[1:]]


def consequence_keys(rules: Rules) -> Keys:
    """Among rules of one size: the itemset lexicographically, then the consequence's listing."""
    return [
        *_whole(_matrix(rules.premise), _matrix(rules.consequence)),
        *listing_keys(rules.consequence),
    ]


def mask_keys(rules: Rules) -> Keys:
    """Among rules of one size: the itemset lexicographically, then the premise as a bit mask.

    Of two masks the smaller is the one that lacks the highest item in which they differ.
    """
    premise = _matrix(rules.premise)
    return [*_whole(premise, _matrix(rules.consequence)), *np.sort(premise).T[::-1]]


def _matrix(itemsets: Itemsets) -> Array:
    """Narrow integers sort by radix, which is several times faster."""
    return itemsets.members().padded(NO_ITEM).astype(narrowest(len(itemsets.labels)))


def _whole(premise: Array, consequence: Array) -> Keys:
    """Both sides together. The filler sorts to the left, where sets of one size agree."""
    columns = np.sort(np.hstack([premise, consequence])).T
    return [column for column in columns if column.max() != NO_ITEM]
