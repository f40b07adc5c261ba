"""Itemsets as columns: a shared tree of items, and a node and a count for each set."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from arffmine.model.arrays import Array, indptr_of, ranges, stable_order
from arffmine.model.csr import CSR

ROOT = 0
CACHED_ROWS = 1 << 11
SHORT_SET = 64  # above this, insertion sort takes longer than numpy's own
Groups = Iterator[tuple[Array, Array]]  # rows of one size, and their items as [place, row]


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

    def by_size(self, nodes: Array) -> Groups:
        """For each size: the places in `nodes` that have it, and their items from the root down.

        All the nodes climb together, the deepest listed last, so those that reach the root leave
        from the front. Each step appends to `climbed` the items of the nodes that are left, and
        `ends` says where. Paths a and b-c give [a, c] and then [b].
        """
        sizes = self.size.take(nodes)
        rows, alike = stable_order(sizes), np.bincount(sizes)
        ends = (len(rows) - alike.cumsum()).cumsum()
        nodes, climbed = nodes.take(rows), np.empty(ends.max(initial=len(rows)), self.item.dtype)
        for size, done in enumerate(alike.tolist()):
            if done:
                yield rows[:done], _windows(climbed, done)[ends[:size][::-1] - len(rows)]
            rows, nodes = rows[done:], nodes[done:].astype(np.intp)
            climbed[ends[size] - len(rows) : ends[size]] = self.item.take(nodes)
            nodes = self.parent.take(nodes)

    def paths(self, nodes: Array) -> CSR:
        """The items of each node, from the root down."""
        return _as_rows(self.by_size(nodes), self.size.take(nodes), np.int32)

    def sums(self, value_of_item: Array) -> Array:
        """For each node, the sum of its items' values."""
        sums = np.zeros(len(self.size), value_of_item.dtype)
        by_size, bounds = stable_order(self.size), indptr_of(np.bincount(self.size))
        for nodes in np.split(by_size, bounds[1:-1])[1:]:
            own = value_of_item.take(self.item.take(nodes))
            sums[nodes] = sums.take(self.parent.take(nodes)) + own
        return sums


def _windows(values: Array, width: int) -> Array:
    """Row i is `values[i : i + width]`, as a view."""
    shape = len(values) - width + 1, width
    return np.ndarray(shape, values.dtype, values, strides=values.strides * 2)


def _as_rows(groups: Groups, sizes: Array, dtype: Any) -> CSR:
    indptr = indptr_of(sizes)
    values = np.empty(indptr[-1], dtype)
    for rows, matrix in groups:
        if size := len(matrix):  # a whole row counts as one element, so that it is one copy
            row = np.dtype((np.void, size * values.itemsize))
            whole = np.ascontiguousarray(matrix.T, dtype).view(row)
            _windows(values, size).view(row)[:, 0][indptr.take(rows)] = whole[:, 0]
    return CSR(indptr, values)


def _sort_columns(matrix: Array) -> None:
    """Insertion sort in every column at once. Adding 5 to [2, 7] gives
    [min(2, 5), min(7, max(2, 5)), max(7, 5)], which needs no branch."""
    if len(matrix) > SHORT_SET:
        matrix.sort(axis=0)
        return
    for place in range(1, len(matrix)):
        higher = np.maximum(matrix[:place], matrix[place])
        np.minimum(matrix[0], matrix[place], out=matrix[0])
        np.minimum(matrix[1:place], higher[:-1], out=matrix[1:place])
        matrix[place] = higher[-1]


def tuples_of(groups: Groups, length: int, look_up: Callable[[Array], Array]) -> Array:
    """A tuple for each row, of what `look_up` gives for its items."""
    tuples = np.empty(length, object)
    tuples.fill(())
    for rows, matrix in groups:
        for start in range(0, len(rows) if len(matrix) else 0, CACHED_ROWS):
            run = slice(start, start + CACHED_ROWS)
            made = zip(*look_up(matrix[:, run]).tolist(), strict=True)
            tuples[rows[run]] = np.fromiter(made, object, len(rows[run]))
    return tuples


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
    segment: str
    supporting: str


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
        return iter(self.rows({}))

    def rows(self, extra: Mapping[str, Array]) -> list[Any]:
        """An object for each pattern, with the `extra` columns among its attributes."""
        fields = zip(
            *(one.tolist() for one in (self.names(), self.count, self.support)), strict=True
        )
        rows = list(map(tuple.__new__, repeat(self.row_type), fields))  # as `_make`, but in C
        for name, column in extra.items():
            for row, value in zip(rows, column.tolist(), strict=True):
                vars(row)[name] = value
        return rows

    @property
    def lengths(self) -> Array:
        """The number of items in each pattern."""
        return self.tree.size.take(self.node)

    @property
    def support(self) -> Array:
        return self.count / max(self.total, 1)

    def take(self, rows: Array | slice) -> Self:
        return replace(self, node=self.node[rows], count=self.count[rows])

    def distinct(self) -> tuple[Self, Array | slice]:
        """Each node once, and which of them each row is. Rules share their sides many times."""
        if 8 * len(self) < len(self.tree.size):  # too few to repay a pass over the tree
            nodes, which = np.unique(self.node, return_inverse=True)
        else:
            is_used = np.zeros(len(self.tree.size), bool)
            is_used[self.node] = True
            if np.count_nonzero(is_used) == len(self):
                return self, slice(None)
            nodes, which = is_used.nonzero()[0], indptr_of(is_used).take(self.node)
        count = np.empty(len(nodes), self.count.dtype)
        count[which] = self.count
        return replace(self, node=nodes, count=count), which

    def by_size(self) -> Groups:
        """The patterns of each length, with their items in the order in which they are written."""
        return self.tree.by_size(self.node)

    def item_keys(self, matrix: Array) -> Array:
        """What puts the columns of such a matrix in order."""
        return matrix

    def shared_names(self) -> Array:
        """As `names`, with one tuple for all the rows that have the same node."""
        once, which = self.distinct()
        return once.names()[which]

    @abstractmethod
    def names(self) -> Array:
        """A tuple for each pattern."""


class Itemsets(TreePatterns):
    row_type = Itemset

    def by_size(self) -> Groups:
        for rows, matrix in super().by_size():
            _sort_columns(matrix)
            yield rows, matrix

    def members(self, dtype: Any = np.int32) -> CSR:
        """Each set's item ids, ascending."""
        return _as_rows(self.by_size(), self.lengths, dtype)

    def names(self) -> Array:
        labels = self.labels
        if self.lengths.sum() < len(labels):
            return tuples_of(self.by_size(), len(self), np.frompyfunc(labels.__getitem__, 1, 1))
        return tuples_of(self.by_size(), len(self), np.array(list(labels), object).take)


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
