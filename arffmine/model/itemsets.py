"""Itemsets as columns: a shared tree of items, and a node and a count for each set."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np

from arffmine.model.arrays import Array, indptr_of, ranges
from arffmine.model.csr import CSR

ROOT = 0
BLOCK_ROWS = 1 << 14


class ItemTree(NamedTuple):
    """Each node stands for its parent's set and one more item. Node 0 is the empty set.

    A parent comes before its children. The items along a path are in no particular order.
    """

    parent: Array
    item: Array
    size: Array

    @classmethod
    def of_chains(cls, members: CSR) -> tuple["ItemTree", Array]:
        """A path for each row, and the node at which each ends."""
        lengths = members.lengths
        size = ranges(np.ones_like(lengths), lengths)
        parent = np.where(size > 1, np.arange(len(size)), ROOT)
        tree = cls(*(np.hstack([0, column]) for column in (parent, members.values, size)))
        return tree, np.where(lengths > 0, members.indptr[1:], ROOT)

    def paths(self, nodes: Array) -> CSR:
        """The items of each node, from the root down."""
        indptr = indptr_of(self.size[nodes])
        items = np.empty(indptr[-1], np.int32)
        slots = indptr[1:]
        while len(alive := (nodes != ROOT).nonzero()[0]):
            nodes, slots = nodes.take(alive), slots.take(alive) - 1
            items[slots] = self.item.take(nodes)
            nodes = self.parent.take(nodes)
        return CSR(indptr, items)

    def sums(self, value_of_item: Array) -> Array:
        """For each node, the sum of its items' values."""
        sums = np.zeros(len(self.size), value_of_item.dtype)
        by_size, bounds = self.size.argsort(kind="stable"), indptr_of(np.bincount(self.size))
        for nodes in np.split(by_size, bounds[1:-1])[1:]:
            own = value_of_item.take(self.item.take(nodes))
            sums[nodes] = sums.take(self.parent.take(nodes)) + own
        return sums


class _Itemset(NamedTuple):
    items: tuple[str, ...]
    count: int  # type: ignore[assignment]  # hides tuple.count
    support: float


class Itemset(_Itemset):
    """One itemset. Every other column of its result is an attribute too."""

    lift: float
    all_confidence: float
    max_confidence: float
    cosine: float
    kulczynski: float
    cross_support: float
    level: int
    test_count: int
    test_support: float


class HasRows(Protocol):
    def __len__(self) -> int: ...
    def take(self, rows: slice) -> Self: ...
    def rows(self, extra: Mapping[str, Array]) -> list[Any]: ...


def in_blocks(patterns: HasRows, extra: Mapping[str, Array]) -> Iterator[Any]:
    """The `rows` of the patterns, made a block at a time."""

    def block(start: int) -> list[Any]:
        rows = slice(start, start + BLOCK_ROWS)
        return patterns.take(rows).rows({name: column[rows] for name, column in extra.items()})

    return chain.from_iterable(map(block, range(0, len(patterns), BLOCK_ROWS)))


@dataclass(frozen=True, eq=False, repr=False)
class TreePatterns(ABC):
    """Patterns that are nodes of a tree: itemsets, or sequences."""

    tree: ItemTree
    node: Array
    count: Array  # as narrow as the data allows: widen before multiplying
    labels: Sequence[str]
    total: int  # the number of baskets, or of data sequences

    row_type: ClassVar[type[Any]]  # one pattern: names, count and support

    @classmethod
    def from_paths(cls, paths: CSR, count: Array, labels: Sequence[str], total: int) -> Self:
        return cls(*ItemTree.of_chains(paths), count, labels, total)

    def __len__(self) -> int:
        return len(self.node)

    def __iter__(self) -> Iterator[Any]:
        return in_blocks(self, {})

    def rows(self, extra: Mapping[str, Array]) -> list[Any]:
        """An object for each pattern, with the `extra` columns among its attributes."""
        fields = zip(self.names(), self.count.tolist(), self.support.tolist(), strict=True)
        rows = list(map(tuple.__new__, repeat(self.row_type), fields))  # as `_make`, but in C
        for name, column in extra.items():
            for row, value in zip(rows, column.tolist(), strict=True):
                vars(row)[name] = value
        return rows

    @property
    def lengths(self) -> Array:
        """The number of items in each pattern."""
        lengths: Array = self.tree.size[self.node]
        return lengths

    @property
    def support(self) -> Array:
        return self.count / max(self.total, 1)

    def take(self, rows: Array | slice) -> Self:
        return replace(self, node=self.node[rows], count=self.count[rows])

    @abstractmethod
    def names(self) -> list[Any]: ...


class Itemsets(TreePatterns):
    row_type = Itemset

    def members(self) -> CSR:
        """Each set's item ids, ascending."""
        return self.tree.paths(self.node).sorted()

    def names(self) -> list[tuple[str, ...]]:
        indptr, items = self.members()
        if len(items) < len(self.labels):
            names = np.array([self.labels[item] for item in items.tolist()], object)
        else:
            names = np.array(list(self.labels), object).take(items)
        return CSR(indptr, names).tuples()


def join_itemsets(parts: list[Itemsets]) -> Itemsets:
    """One or more lists of itemsets over the same items, end to end, whatever their trees."""
    trees = {id(part.tree): part.tree for part in parts}
    count = np.concatenate([part.count for part in parts])
    if len(trees) == 1:
        return replace(parts[0], node=np.concatenate([part.node for part in parts]), count=count)
    starts = indptr_of(np.array([len(tree.size) for tree in trees.values()]))
    start = dict(zip(trees, starts, strict=False))

    def moved(nodes: Array, tree_id: int) -> Array:
        return np.where(nodes == ROOT, ROOT, nodes + start[tree_id])

    tree = ItemTree(
        np.concatenate([moved(tree.parent, tree_id) for tree_id, tree in trees.items()]),
        np.concatenate([tree.item for tree in trees.values()]),
        np.concatenate([tree.size for tree in trees.values()]),
    )
    node = np.concatenate([moved(part.node, id(part.tree)) for part in parts])
    return replace(parts[0], tree=tree, node=node, count=count)
