"""Branch and bound over an itemset's splits, for lift, leverage and conviction.

Each falls as a, the count of the premise, or b, that of the consequence, rises. A node has given
some items a side. Its largest premise and consequence have all the open items, and so the least a
and b. Giving an open item to the consequence raises a, and to the premise b; and such gains add up
to at most the true rise, since a row that lacks two items is in neither gain. So a * b is at least
its least value plus, for each open item, the smaller of its two effects.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import BIT
from arffmine.engine.budget import Budget
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.model.arrays import Array, run_starts
from arffmine.model.measures import Counts
from arffmine.model.rules import Rules

SLACK = 1e-9  # a bound is loosened by this, so that rounding never costs a rule
BLOCK = 1 << 12  # nodes
LEAST_SHARE_WITHIN = 0.2


def may_reach(measure: str, floor: float, a: Array, product: Array, ab: Array, n: int) -> Array:
    """Whether a rule can, if its premise's count is at least `a`, and a * b at least `product`."""
    bound = Counts.of(a, product / a, ab, n).measure(measure)
    if measure == "weka_conviction":  # below 1, it rises with a
        bound = np.maximum(bound, 1)
    return np.asarray(bound >= floor - SLACK * (1 + abs(floor)))


class _Nodes(NamedTuple):
    whole: Array  # rows of the index; -1 is the empty set
    premise: Array
    consequence: Array
    open: Array  # uint64 [node, place]: the codes of the open items, filled up with 0

    def take(self, rows: Array | slice) -> "_Nodes":
        return _Nodes(*(column[rows] for column in self))


class SplitSearch:
    def __init__(self, index: ItemsetIndex) -> None:
        self._index, self._itemsets = index, index.itemsets
        self._count = np.hstack([index.itemsets.count, index.itemsets.total]).astype(float)

    def rules(
        self, rows: Array, measure: str, floor: Callable[[], float], budget: Budget
    ) -> Iterator[Rules]:
        """The rules of these rows that reach the floor, and some others. The floor may rise.

        The rows are in the order of `Candidates.frequent`.
        """
        rows = self._under_hopeful_supersets(rows, measure, floor())
        rows = rows[self._itemsets.take(rows).lengths.argsort(kind="stable")]
        for start in range(0, len(rows), BLOCK):
            stack = [self._roots(rows[start : start + BLOCK])]
            while stack:
                budget.check(0, start, "itemsets split")
                nodes = self._children(stack.pop(), measure, floor())
                is_open = nodes.open.max(axis=1, initial=0) > 0
                if not is_open.all():
                    yield self._rules(nodes.take(~is_open))
                    nodes = nodes.take(is_open)
                stack += [
                    nodes.take(slice(at, at + BLOCK)) for at in range(0, len(nodes.whole), BLOCK)
                ]

    def _under_hopeful_supersets(self, rows: Array, measure: str, floor: float) -> Array:
        """In dense data, most sets lie within a longer one of the same count, whose best rule is
        no worse than theirs. So the longest set of each count is judged for all that it holds."""
        kept = []
        while len(rows) > BLOCK and self._bits is not None:
            starts = run_starts(self._itemsets.count[rows])
            sizes, bits = np.diff(starts, append=len(rows)), self._bits[rows]
            longest = starts + sizes - 1
            is_within = bits & ~bits[longest].repeat(sizes) == 0
            if is_within.mean() < LEAST_SHARE_WITHIN:
                break
            hopeful = self._bounded(self._roots(rows[longest]), measure, floor)[0]
            kept.append(rows[is_within & hopeful.repeat(sizes)])
            rows = rows[~is_within]
        return np.concatenate([*kept, rows])

    @cached_property
    def _bits(self) -> Array | None:
        """Each set as a word with a bit for each item, if the items are so few."""
        tree = self._itemsets.tree
        items = self._itemsets.take(self._itemsets.lengths == 1).members().values
        if len(items) > len(BIT):
            return None
        bit_of = np.zeros(len(self._itemsets.labels), np.uint64)
        bit_of[items] = BIT[: len(items)]
        return tree.sums(bit_of)[self._itemsets.node]

    def _roots(self, rows: Array) -> _Nodes:
        items = self._itemsets.tree.paths(self._itemsets.node[rows]).padded(-1)
        return _Nodes(rows, rows, rows, np.where(items < 0, np.uint64(0), self._index.codes[items]))

    def _bounded(self, nodes: _Nodes, measure: str, floor: float) -> tuple[Array, Array, Array]:
        """Which nodes may reach the floor; and their sides, less each open item."""
        count, premises = self._count, self._without(nodes.premise, nodes.open)
        is_root = nodes.premise is nodes.consequence
        consequences = premises if is_root else self._without(nodes.consequence, nodes.open)
        a, b = count[nodes.premise], count[nodes.consequence]
        effects = np.minimum(count[premises] * b[:, None], count[consequences] * a[:, None])
        product = effects.sum(axis=1) - (effects.shape[1] - 1) * a * b
        kept = may_reach(measure, floor, a, product, count[nodes.whole], self._itemsets.total)
        return kept, premises, consequences

    def _children(self, nodes: _Nodes, measure: str, floor: float) -> _Nodes:
        """Those that may reach the floor give their first open item to each side in turn."""
        kept, premises, consequences = self._bounded(nodes, measure, floor)
        whole, premise, consequence, codes = nodes.take(kept)
        return _Nodes(
            np.hstack([whole, whole]),
            np.hstack([premises[kept, 0], premise]),
            np.hstack([consequence, consequences[kept, 0]]),
            np.vstack([codes[:, 1:], codes[:, 1:]]),
        )

    def _without(self, rows: Array, codes: Array) -> Array:
        keys = self._index.keys[rows, None] - codes
        return self._index.row_of(keys.ravel()).reshape(keys.shape)

    def _rules(self, leaves: _Nodes) -> Rules:
        whole, premise, consequence, _ = leaves.take(
            (leaves.premise >= 0) & (leaves.consequence >= 0)
        )
        itemsets = self._itemsets
        return Rules(itemsets.take(premise), itemsets.take(consequence), itemsets.count[whole])
