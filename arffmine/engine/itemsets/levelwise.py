"""Frequent itemsets from counts alone, one size at a time (Agrawal and Srikant's Apriori).

Mining each partition and merging would explode on a tiny or skewed one, where everything is
frequent. Here only sets whose subsets are frequent over all the data are ever counted.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import Condensed, ItemCounter
from arffmine.engine.itemsets.frequent import BYTES_PER_ITEMSET, check_certain_itemsets
from arffmine.engine.itemsets.index import ItemsetIndex, condensed
from arffmine.engine.local import LocalCounter
from arffmine.engine.pairs import Mates
from arffmine.model.arrays import Array, indptr_of, run_starts
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, ItemTree
from arffmine.model.transactions import Transactions

BLOCK = 1 << 19
PairCounts = tuple[Array, Array]  # first item * number of items + second item, ascending; counts


class _Level(NamedTuple):
    parent: Array  # a row of the level before, ascending
    items: Array  # a line for each set
    support: Array


def frequent_by_levels(
    counter: ItemCounter,
    count_pairs: Callable[[Array], PairCounts],
    min_count: int,
    budget: Budget,
    max_length: int | None,
    only: Condensed | None,
) -> Itemsets:
    if max_length is None:
        check_certain_itemsets(counter.item_counts, counter.total, min_count, budget)
    is_frequent = counter.item_counts >= min_count
    items = is_frequent.nonzero()[0].astype(np.int32)
    levels = [_Level(np.zeros_like(items), items[:, None], counter.item_counts[items])]
    longest = max_length + bool(only) if max_length else len(items)
    while len(levels[-1].parent) > 1 and len(levels) < longest:
        if len(levels) == 1:
            levels.append(_pairs(items, count_pairs(is_frequent), len(is_frequent), min_count))
            continue
        found, parts = sum(len(level.parent) for level in levels), [levels[-1]]
        for parent, sets in _candidates(levels[-1], counter):
            support = counter.count(_itemsets(sets, counter))
            parts.append(
                _Level(*(column[support >= min_count] for column in (parent, sets, support)))
            )
            found += len(parts[-1].parent)
            budget.check(found * (BYTES_PER_ITEMSET + sets[:1].nbytes), found)
        if len(parts) == 1:
            break
        levels.append(_Level(*map(np.concatenate, zip(*parts[1:], strict=True))))
    complete = _joined(levels, counter)
    return condensed(complete, only, max_length) if only else complete


def pairs_in(part: Transactions, wanted: Array) -> PairCounts:
    """Every pair that occurs. Most of the pairs that could be listed as candidates never do."""
    found = LocalCounter(part.keep_items(wanted)).frequent(1, Budget(), max_length=2)
    found = found.take(found.lengths == 2)
    first, second = found.members().values.reshape(-1, 2).T.astype(np.int64)
    return merged_pairs([(first * len(wanted) + second, found.count.astype(np.int64))])


def merged_pairs(parts: list[PairCounts]) -> PairCounts:
    keys, counts = map(np.concatenate, zip(*parts, strict=True))
    order = keys.argsort(kind="stable")
    starts = run_starts(keys[order])
    return keys[order[starts]], np.add.reduceat(counts[order], starts)


def _pairs(items: Array, counted: PairCounts, labels: int, min_count: int) -> _Level:
    keys, support = (column[counted[1] >= min_count] for column in counted)
    sets = np.column_stack(np.divmod(keys, labels)).astype(np.int32)
    return _Level(items.searchsorted(sets[:, 0]), sets, support)


def _candidates(level: _Level, counter: ItemCounter) -> Iterator[tuple[Array, Array]]:
    """Joins of siblings whose other subsets are frequent too."""
    known = ItemsetIndex(_itemsets(level.items, counter))
    for head, mate in Mates.later_siblings(level.parent).blocks(BLOCK):
        for shared in level.items.T[:-1]:
            joined = known.keys[head] + known.codes[level.items[mate, -1]]
            stays = known.row_of(joined - known.codes[shared[head]]) >= 0
            head, mate = head[stays], mate[stays]
        yield head, np.column_stack([level.items[head], level.items[mate, -1]])


def _itemsets(sets: Array, counter: ItemCounter) -> Itemsets:
    members = CSR(np.arange(len(sets) + 1) * sets.shape[1], sets.ravel())
    return Itemsets.from_paths(members, members.lengths, counter.labels, counter.total)


def _joined(levels: list[_Level], counter: ItemCounter) -> Itemsets:
    sizes = np.array([1, *(len(level.parent) for level in levels)])
    starts = indptr_of(sizes)
    tree = ItemTree(
        np.concatenate([[0], *(level.parent + starts[i] for i, level in enumerate(levels))]),
        np.concatenate([[0], *(level.items[:, -1] for level in levels)]),
        np.arange(len(sizes), dtype=np.int16).repeat(sizes),
    )
    support = np.concatenate([level.support for level in levels])
    return Itemsets(tree, np.arange(1, starts[-1]), support, counter.labels, counter.total)
