"""Item hierarchies: which categories each item belongs to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from os.path import basename
from typing import Any, NamedTuple

import numpy as np

from arffmine.errors import DataError, note
from arffmine.io.text.source import is_file, source_name
from arffmine.mining.hierarchy_paths import read_paths
from arffmine.model.arrays import Array, run_starts
from arffmine.model.csr import CSR
from arffmine.model.itemsets import ItemTree
from arffmine.model.transactions import Transactions
from arffmine.options import Options, option
from arffmine.wording import LONGEST_NAME, some_of

MAX_LEVELS = 100
SHORTEST_TYPO = 6  # shorter words often differ by one letter: `beer` and `beef`
PAIRS_SHOWN = 5


class HierarchyOptions(Options):
    """Item hierarchy"""

    hierarchy: Any = option(
        None,
        None,
        "The items' categories: child,parent rows, or a path a row.",
        metavar="FILE",
    )

    def details(self) -> dict[str, Any]:
        """For the origin of a result. A file is named without its folder."""
        return {} if self.hierarchy is None else {"hierarchy": basename(_name(self.hierarchy))}


class Link(NamedTuple):
    child: str
    parent: str


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy:
    """An item may have several parents. One with none is at level 1."""

    labels: Sequence[str]  # the data's items, with their ids, and then the other names
    parents: CSR
    ancestors: CSR
    level: Array  # one more than the deepest parent's

    @classmethod
    def of(cls, links: Iterable[Link], items: Sequence[str], source: str) -> "Hierarchy":
        links = list(dict.fromkeys(links))
        known = set(items)
        others = dict.fromkeys(name for link in links for name in link if name not in known)
        labels = [*items, *others]
        id_of = {label: index for index, label in enumerate(labels)}
        parents: list[list[int]] = [[] for _ in labels]
        for child, parent in links:
            parents[id_of[child]].append(id_of[parent])

        ancestors: list[set[int]] = [set() for _ in labels]
        level = [1] * len(labels)
        for item in _top_down(parents, labels, source):
            for above in parents[item]:
                ancestors[item] |= {above, *ancestors[above]}
                level[item] = max(level[item], level[above] + 1)
            if level[item] > MAX_LEVELS:
                raise DataError(
                    f"{labels[item]!r} is over {MAX_LEVELS} levels down. "
                    "Check that each row is child,parent or one path.",
                    source=source,
                )
        lineage = CSR.from_lists([sorted(above) for above in ancestors])
        return cls(labels, CSR.from_lists(parents), lineage, np.array(level, np.int64))

    def extend(self, data: Transactions, allowed: Array | None = None) -> Transactions:
        """The same baskets with their items' ancestors. An item that is not allowed brings none."""
        data, parts = data if allowed is None else data.keep_items(allowed), []
        for _, block in data.baskets.blocks():
            keys = np.concatenate([self._keys(block), self._keys(self._ancestors_in(block))])
            keys.sort()
            rows, items = np.divmod(keys[run_starts(keys)], len(self.labels))
            indptr = rows.searchsorted(np.arange(block.rows + 1))
            parts.append(CSR(indptr, items.astype(np.int32)))
        return replace(data, baskets=CSR.concatenate(parts), labels=self.labels)

    def holds_ancestor(self, tree: ItemTree) -> Array:
        """For each node, whether its set has an item beside one of that item's ancestors."""
        below, above = self.ancestors.row_of_each(), self.ancestors.values.astype(np.int64)
        width = np.int64(len(self.labels))
        related = np.concatenate([below * width + above, above * width + below])
        found = np.zeros(len(tree.size), bool)
        for size in range(2, int(tree.size.max()) + 1):
            nodes = (tree.size == size).nonzero()[0]
            found[nodes] = found[tree.parent[nodes]]
            nodes = nodes[~found[nodes]]
            items = tree.paths(nodes).values.reshape(len(nodes), size)
            found[nodes] = np.isin(items[:, -1:] * width + items[:, :-1], related).any(axis=1)
        return found

    def _ancestors_in(self, rows: CSR) -> CSR:
        of_each_item = self.ancestors.take(rows.values)
        return CSR(of_each_item.indptr[rows.indptr], of_each_item.values)

    def _keys(self, rows: CSR) -> Array:
        """A number for each (row, item) pair."""
        keys: Array = rows.row_of_each() * len(self.labels) + rows.values
        return keys


def _top_down(parents: Sequence[Sequence[int]], labels: Sequence[str], source: str) -> list[int]:
    graph = {item: above for item, above in enumerate(parents) if above}
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = " > ".join(labels[item] for item in error.args[1])
        raise DataError(
            f"The hierarchy has a cycle: {cycle}. Remove one of these links, or rename an item.",
            source=source,
        ) from None


def _name(source: Any) -> str:
    return source_name(source) if is_file(source) else "hierarchy"


def read_hierarchy(source: Any, items: Sequence[str]) -> Hierarchy:
    """From a file, its rows, or a dictionary of each child's parent or parents.

    Items that it does not name are reported, and stand alone at level 1. A header or title names
    no item, so it does no harm.
    """
    name = _name(source)
    paths = read_paths(source, items, name)
    links = [Link(child, parent) for path in paths for parent, child in pairwise(path)]
    hierarchy = Hierarchy.of(links, items, name)
    named = {label for link in links for label in link}
    outside = [item for item in items if item not in named]
    listed = some_of(outside)
    if outside and len(outside) == len(items):
        raise DataError(
            f"The hierarchy links none of the data's items ({listed}). Write child,parent rows "
            "or a path a row, and spell the items as the data does.",
            source=name,
        )
    if is_file(source) and paths:
        note(f"{name}: Read as paths from the top, such as {' > '.join(map(repr, paths[-1]))}.")
    if outside:
        note(
            f"{name}: The hierarchy lacks {len(outside):,} of the {len(items):,} items: {listed}. "
            "They stand alone at level 1."
        )
    if pairs := _near_matches([*outside, *hierarchy.labels[len(items) :]], items):
        listed = "; ".join(f"{one!r} and {other!r}" for one, other in pairs[:PAIRS_SHOWN])
        note(f"{name}: These names are nearly the same, but count as different: {listed}.")
    return hierarchy


def _near_matches(unlinked: Sequence[str], items: Sequence[str]) -> list[tuple[str, str]]:
    """Names that differ only in punctuation, or by one letter, unless both are the data's."""
    pairs, first_with, in_data = {}, dict[tuple[str, str], str](), set(items)
    for name in unlinked:
        letters, digits = (re.sub(others, "", name.casefold()) for others in (r"[\W\d_]", r"\D"))
        places = range(len(letters) if SHORTEST_TYPO <= len(letters) <= LONGEST_NAME else 0)
        for key in {letters, *(letters[:at] + letters[at + 1 :] for at in places)}:
            other = first_with.setdefault((key, digits), name)
            if key and other != name and name not in in_data:
                pairs[name] = other
    return [(other, name) for name, other in pairs.items()]
