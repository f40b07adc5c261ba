"""Finding a result's items in any data, by their names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from arffmine.errors import DataError, OptionError, holding_notes, note
from arffmine.filters.binning import labelled
from arffmine.filters.bins import Binning
from arffmine.filters.prepare import PrepareOptions
from arffmine.mining.hierarchy import read_hierarchy
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import (
    ABSENT_WORDS,
    PRESENT_WORDS,
    every_item,
    item_name,
    present_label,
    to_transactions,
)
from arffmine.model.transactions import Data, Events, Transactions
from arffmine.results.listing import Listing, Side
from arffmine.wording import some_of

FLAGS = PRESENT_WORDS | ABSENT_WORDS
SHORTEST_FOLDED = 3  # as in reading: shorter names that differ in case, such as `a` and `A`, differ


class Matched(NamedTuple):
    """Baskets, and which of their items each of the result's is. One that the data lacks has an
    id of its own that no basket holds."""

    baskets: Transactions
    item_of: Array  # [the result's item]
    used: Array  # the result's items that its patterns hold; only these are looked for
    categories: Sequence[int]  # the data's items that lie above others in a hierarchy
    among_flags: bool  # the patterns are about baskets, and not about the values of a table

    def members(self, side: Side) -> CSR:
        """Each itemset in the data's item ids, ascending and distinct."""
        indptr, items = side.tree.paths(side.node)
        return CSR(indptr, self.item_of[items]).sorted().distinct()


def matched(listing: Listing, data: Data, hierarchy: Any = None) -> Matched:
    """A table gets the bins of the data that was mined."""
    if listing.origin.details.get("conditions"):
        raise OptionError("These rules hold conditions, not items. Use those of another miner.")
    labels, used = _items_used(listing)
    names = [labels[item] for item in used.tolist()]
    finder = _table_finder(data, listing, names) if isinstance(data, Dataset) else _finder(data)
    if hierarchy is not None:
        finder.add_categories(hierarchy)
    elif listing.origin.details.get("hierarchy") or "level" in listing.extra:
        raise OptionError("These patterns hold categories. Name their --hierarchy too.")
    are_flags = all(name.rpartition("=")[2].lower() in FLAGS for name in names if "=" in name)
    found = {name: finder.find(name, among_flags=are_flags) for name in names}
    baskets, lacking = finder.baskets, [name for name in found if found[name] is None]
    if lacking:
        note(
            f"{baskets.source}: It lacks {len(lacking):,} of the {len(names):,} items, "
            f"which count zero: {some_of(lacking)}."
        )
    found |= {name: item for item, name in enumerate(lacking, len(baskets.labels))}
    item_of = np.zeros(len(labels), np.int32)
    item_of[used] = np.array([found[name] for name in names])
    return Matched(
        replace(baskets, labels=[*baskets.labels, *lacking]),
        item_of,
        used,
        finder.categories,
        are_flags,
    )


class _Finder:
    """One item may be `milk`, `Milk` or `milk=t`, and `milk=no` may be its absence."""

    def __init__(self, baskets: Transactions, aliases: dict[str, int], valued: set[str]) -> None:
        """`valued` names the attributes whose every value is an item already."""
        self.baskets, self._aliases, self._valued = baskets, aliases, valued
        self.categories: list[int] = []
        self._index()

    def _index(self) -> None:
        self._ids = self._aliases | {name: item for item, name in enumerate(self.baskets.labels)}
        spellings = Counter(map(str.casefold, self._ids))
        self._folded = {
            n.casefold(): i for n, i in self._ids.items() if spellings[n.casefold()] < 2
        }

    def add_categories(self, hierarchy: Any) -> None:
        names = list(self.baskets.labels)
        for alias, item in self._aliases.items():
            names[item] = alias
        self._aliases = {name: item for item, name in enumerate(self.baskets.labels)}
        with holding_notes():
            tree = read_hierarchy(hierarchy, names)
        self.baskets, self.categories = tree.extend(self.baskets), tree.parents.values.tolist()
        self._index()

    def find(self, name: str, *, among_flags: bool) -> int | None:
        """`among_flags` says that the patterns are about baskets, where what is not listed is
        absent. In a table it is unknown, but for an attribute such as `{t}`."""
        attribute, _, value = name.rpartition("=")
        if (item := self._named(name)) is not None or not attribute:
            return item
        present = self._named(attribute)
        if value.lower() in PRESENT_WORDS:
            return present
        if value.lower() not in ABSENT_WORDS or attribute in self._valued:
            return None
        is_listed_only = any(item_name(attribute, label) in self._ids for label in "t1")
        if not (is_listed_only or (among_flags and (present is not None or not self._valued))):
            return None
        lacks = ~self.baskets.holds([] if present is None else [present], any_of=True)
        self.baskets = _with_item(self.baskets, lacks, name)
        return len(self.baskets.labels) - 1

    def _named(self, name: str) -> int | None:
        folded = self._folded.get(name.casefold()) if len(name) >= SHORTEST_FOLDED else None
        return self._ids.get(name, folded)


def _finder(data: Transactions | Events) -> _Finder:
    baskets = data.elements if isinstance(data, Events) else data
    return _Finder(baskets, {}, {name.partition("=")[0] for name in baskets.labels if "=" in name})


def _table_finder(data: Dataset, listing: Listing, names: Sequence[str]) -> _Finder:
    binning = Binning.from_json(listing.origin.details.get("bins", {}), listing.origin.source)
    with holding_notes():
        table = labelled(data, PrepareOptions(), binning)
    items = every_item(table.attributes)
    unbinned = {a.name for a in data.attributes if a.kind == "numeric" and a.name not in binning}
    for name in set(names).difference(item.name for item in items):
        attribute, _, value = name.partition("=")
        if attribute in unbinned and value and value.lower() not in FLAGS:
            raise DataError(
                f"{attribute!r} holds numbers, but the result does not know the bins behind "
                f"{name!r}. Mine with --discretize or --cut, or give data that is binned alike.",
                source=data.source,
            )
    present = list(map(present_label, table.attributes))
    bare = {
        table.attributes[at].name: i
        for i, (at, label, _) in enumerate(items)
        if label == present[at]
    }
    valued = {a.name for a in table.attributes if len(a.labels) > 1 or a.name not in bare}
    return _Finder(to_transactions(table, items), bare, valued)


def _items_used(listing: Listing) -> tuple[Sequence[str], Array]:
    sides, is_sequential = list(listing.sides.values()), listing.unit == "sequences"
    is_used = np.zeros(len(sides[0].labels), bool)
    for side in sides:
        is_used[side.tree.paths(np.unique(side.node)).values >> is_sequential] = True
    return sides[0].labels, is_used.nonzero()[0]


def _with_item(baskets: Transactions, holders: Array, name: str) -> Transactions:
    indptr, items = baskets.baskets
    values = np.insert(items.astype(np.int32), indptr[1:][holders], len(baskets.labels))
    rows = CSR(indptr + np.hstack([0, holders.cumsum()]), values)
    return replace(baskets, baskets=rows, labels=[*baskets.labels, name])
