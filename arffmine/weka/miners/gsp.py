"""Weka's GeneralizedSequentialPatterns: its form of data, its threshold, its order and filter."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.growth import BYTES_PER_SLOT
from arffmine.engine.sequences.search import frequent_sequences, item_supports
from arffmine.engine.sequences.trie import Trie
from arffmine.errors import DataError
from arffmine.model.arrays import Array, run_starts
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import Item, every_item, to_transactions
from arffmine.model.positions import attribute_index
from arffmine.model.sequences import Sequences
from arffmine.model.transactions import Events
from arffmine.options import comma_list, option
from arffmine.weka.associator import AssociatorOptions, Facts, Run
from arffmine.wording import counted

NO_FILTER = "-1"
FIRST = "first"  # Weka's -I 0, where the user has not said so

# Where Weka is wrong and we are not: what Weka does, and what we do.
FAULTS = {
    "rows_apart": "Weka's GSP mines only part of a file in which a sequence's rows are not "
    "adjacent. Here rows are grouped by id, in file order.",
    "id_position": "Weka's GSP prints other attributes' labels for those before the id. "
    "Here each item has its own.",
    "id_type": "Weka's GSP refuses an id that is not nominal. Here each value is a sequence.",
    "unused_id": "Weka's GSP fails on an id label that no row uses. Here only the ids that occur "
    "are counted.",
    "missing_id": "Weka's GSP refuses rows with a missing id. Here they are left out.",
    "missing_values": "Weka's GSP refuses missing values. Here a missing value gives no item.",
    "zero_threshold": "Weka's GSP never ends when the threshold rounds to 0. Here it is 1.",
    "row_weights": "Weka's GSP ignores row weights. Here a row counts as many times as its weight.",
}


class GspOptions(AssociatorOptions):
    """GeneralizedSequentialPatterns"""

    weka_class = "weka.associations.GeneralizedSequentialPatterns"
    echo_order = "-D -S -I -F"

    min_support: float = option(
        "-S", 0.9, "Minimum support, as a fraction of the sequences.", at_least=0
    )
    id_index: str = option(
        "-I", FIRST, "The sequence id: a position from 0, or a name.", metavar="ATTRIBUTE"
    )
    filter_attributes: str = option(
        "-F",
        NO_FILTER,
        "Show only patterns with these attributes in every element: names, or positions from 0 "
        "that skip the id.",
        metavar="A,B",
        parse=comma_list,
    )
    debug: bool = option("-D", False, "Print a line for each cycle.")

    def id_position(self, data: Dataset) -> int:
        return attribute_index(self.id_index, data.names, weka=True, start=0, source="-I")

    def echoed(self) -> Mapping[str | None, object]:
        return {"-I": "0" if self.id_index == FIRST else self.id_index}

    def unbinned(self, data: Dataset) -> list[int]:
        return [self.id_position(data)]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GspRun(Run):
    options: GspOptions  # with positions for names
    found: Sequences  # in Weka's order, labelled attribute=label
    shown: Array  # the rows that pass -F
    bare_labels: Sequence[str]  # what Weka prints, beside found.labels
    item_counts: Array
    min_count: int
    times: tuple[float, float]  # when the search began and ended

    @property
    def patterns(self) -> Sequences:
        return self.found.take(self.shown)

    @property
    def longest(self) -> int:
        return int(self.found.lengths.max(initial=0))

    def explanation(self) -> Iterator[str]:
        share, total = self.options.min_support, self.found.total
        yield (
            f"A support of {share:g} of {counted(total, 'sequences')} is {share * total:.9g}. Weka "
            f"takes the nearest count, so a pattern must be in {self.min_count:,}."
        )

    def facts(self) -> Facts:
        support = self.options.min_support
        return {"min_support": support, "min_count": self.min_count, "cycles": self.longest}


def mine_gsp(data: Dataset, options: GspOptions, budget: Budget) -> GspRun:
    started, id_index = time.time(), options.id_position(data)
    _refuse_unfit(data, id_index)
    others = [index for index in range(len(data.attributes)) if index != id_index]
    required = _required(options.filter_attributes, [data.names[index] for index in others])
    items = [item for item in every_item(data.attributes) if item.attribute != id_index]
    events, faults = _events(data, id_index, items, budget)
    threshold = math.floor(min(options.min_support, 2) * len(events) + 0.5)
    counts = item_supports(events)
    found = _in_weka_order(frequent_sequences(events, max(threshold, 1), budget, supports=counts))

    attribute_of = np.array([item.attribute for item in items], np.intp)
    shown = _passing(found, attribute_of, [others[position] for position in required])
    labels = [data.attributes[item.attribute].labels[item.label] for item in items]
    faults["zero_threshold"] = threshold == 0
    faults["id_position"] = bool((attribute_of[counts >= threshold] < id_index).any())
    filter_ = comma_list(required) or NO_FILTER
    return GspRun(
        options=replace(options, id_index=str(id_index), filter_attributes=filter_),
        found=found,
        shown=shown,
        bare_labels=labels,
        item_counts=counts,
        min_count=max(threshold, 1),
        times=(started, time.time()),
        faults=tuple(name for name in FAULTS if faults[name]),
    )


def _required(listed: str, names: Sequence[str]) -> list[int]:
    """As in Weka, a list that starts with -1 is no filter."""
    words = [word.strip() for word in listed.split(",") if word.strip()]
    if words[:1] == [NO_FILTER]:
        return []
    return [attribute_index(word, names, weka=True, start=0, source="-F") for word in words]


def _refuse_unfit(data: Dataset, id_index: int) -> None:
    """An id may be a number or a text, if all else is nominal."""
    unfit = {at: a for at, a in enumerate(data.attributes) if a.kind != "nominal"}
    for at, (name, kind, *_) in unfit.items():
        if at != id_index or kind == "relational":
            named = ", ".join(f"{a.name!r} is {a.kind}" for a in list(unfit.values())[:5])
            binned = "all" if len(unfit) > 1 else repr(name)
            bins = f"Bin with --discretize {binned}, or leave" if kind == "numeric" else "Leave"
            raise DataError(
                f"GSP needs nominal attributes, but {named}. {bins} one out with --drop {name!r}, "
                "in `arffmine gsp`. For times and nested sequences, use `arffmine sequences`.",
                source=data.source,
            )


def _events(
    data: Dataset, id_index: int, items: Sequence[Item], budget: Budget
) -> tuple[Events, dict[str, bool]]:
    """Each row as an element of its id's sequence, and which faults Weka meets on the way."""
    rows, attribute, ids = (
        to_transactions(data, items),
        data.attributes[id_index],
        data.column(id_index),
    )
    has_id = ~np.isnan(ids) if attribute.is_number else ids >= 0
    repeats = has_id if rows.weights is None else has_id * rows.weights
    budget.check(float(repeats.sum() - has_id.sum()) * len(data.attributes) * BYTES_PER_SLOT)
    order = ids.argsort(kind="stable")
    order = order.repeat(repeats[order])
    if len(order) == 0:
        raise DataError("GSP needs at least one row with an id.", source=data.source)
    indptr = np.hstack([run_starts(ids[order]), len(order)])
    sequences = len(indptr) - 1
    faults = {
        "rows_apart": len(run_starts(ids[repeats > 0])) > sequences,
        "id_type": attribute.kind != "nominal",
        "unused_id": attribute.kind == "nominal" and sequences < len(attribute.labels),
        "missing_id": not has_id.all(),
        "missing_values": len(rows.baskets.values) < len(data) * (len(data.attributes) - 1),
        "row_weights": rows.weights is not None,
    }
    return Events(replace(rows, weights=None).take(order), indptr, ids=()), faults


def _in_weka_order(found: Sequences) -> Sequences:
    """Each level by the places, in the level below, of the pattern less its last item and less its
    first. But `<{j,i}>` comes right after `<{i}{j}>`."""
    trie = Trie(found.tree)
    parent, step, _ = found.tree
    place = np.zeros(len(parent), np.intp)
    ordered = [np.zeros(0, np.intp)]
    for length, nodes in enumerate(trie.levels, 1):
        head, tail = place[parent[nodes]], place[trie.without_first[nodes]]
        if length == 2:
            head, tail = np.where(step[nodes] & 1, [tail, head], [head, tail])
        ordered.append(
            nodes[np.lexsort((step[nodes] & 1 if length > 1 else step[nodes], tail, head))]
        )
        place[ordered[-1]] = np.arange(len(nodes))
    return found.take(np.concatenate(ordered) - 1)


def _passing(found: Sequences, attribute_of: Array, required: Sequence[int]) -> Array:
    """The rows with each required attribute in every element."""
    if not required:
        return np.arange(len(found))
    indptr, elements = found.elements()
    held = elements.keep(np.isin(attribute_of, required)[elements.values]).lengths
    lacking = CSR(indptr, held).keep(held < len(set(required)))
    return np.flatnonzero(lacking.lengths == 0)


def nothing_shown(run: GspRun) -> str:
    """Why the report has no pattern, and what would give some."""
    total, best = run.found.total, int(run.item_counts.max(initial=0))
    if len(run.found):
        return (
            f"None of the {len(run.found):,} patterns has the -F attributes in every element. "
            "Name fewer, or lower -S."
        )
    if best == 0:
        return "There are no items: the data needs a value in some attribute beside the id."
    scale = 10 ** len(str(2 * total))  # fine enough for the rounded support to give the same count
    return (
        f"No item is in {run.min_count:,} of the {total:,} sequences. The commonest is in "
        f"{best:,}, so there are patterns with -S {best * scale // total / scale:g} or less."
    )
