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
from arffmine.engine.pairs import Extensions
from arffmine.model.arrays import Array, indptr_of, run_starts
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets, ItemTree
from arffmine.model.transactions import Transactions

BLOCK = 1 << 19
UNPRUNED = -1
PairCounts = tuple[Array, Array]  # first item * number of items + second item, ascending; counts


class _Level(NamedTuple):
    parent: Array  # a row of the level before, ascending
    items: Array  # a row for each set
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
        for parent, sets, lacking in joins(levels[-1].items):
            parent, sets = parent[lacking == UNPRUNED], sets[lacking == UNPRUNED]
            support = counter.count(itemsets_of(sets, counter))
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


def joins(frequent: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Apriori's candidate generation, in blocks of (parent row, candidates, lacking).

    frequent: [set, place], each row and the rows in ascending order. `lacking` is the first place
    without whose item a candidate is infrequent, or UNPRUNED. {1,2} {1,3} {2,4} join to {1,2,3}
    alone, which lacks {2,3}: place 0.
    """
    labels = [""] * (int(frequent.max(initial=0)) + 1)
    members = _members(frequent)
    known = ItemsetIndex(Itemsets.from_paths(members, members.lengths, labels, 0))
    for prefix, extension in _siblings(frequent).blocks(BLOCK):
        joined = known.keys[prefix] + known.codes[frequent[extension, -1]]
        lacking, alive = np.full(len(prefix), UNPRUNED), np.arange(len(prefix))
        for place, shared in enumerate(frequent.T[:-1]):
            stays = known.row_of(joined[alive] - known.codes[shared[prefix[alive]]]) >= 0
            lacking[alive[~stays]], alive = place, alive[stays]
        yield prefix, np.column_stack([frequent[prefix], frequent[extension, -1]]), lacking


def join_count(frequent: Array) -> int:
    return int(_siblings(frequent).number.sum())


def _siblings(frequent: Array) -> Extensions:
    opens_class = (frequent[1:, :-1] != frequent[:-1, :-1]).any(axis=1)
    return Extensions.later_siblings(indptr_of(opens_class))


def itemsets_of(sets: Array, counter: ItemCounter) -> Itemsets:
    members = _members(sets)
    return Itemsets.from_paths(members, members.lengths, counter.labels, counter.total)


def _members(sets: Array) -> CSR:
    return CSR(np.arange(len(sets) + 1) * sets.shape[1], sets.ravel())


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
