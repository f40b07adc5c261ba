"""From the columns of a saved result, in either format, to its patterns."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from typing import NamedTuple

import numpy as np

from arffmine.errors import DataError
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array, indptr_of, lengths_of
from arffmine.model.csr import CSR
from arffmine.model.items import MAX_TOTAL_WEIGHT
from arffmine.model.itemsets import Itemsets, ItemTree
from arffmine.model.measures import MEASURES
from arffmine.model.origin import Origin
from arffmine.model.rules import Rules
from arffmine.model.sequences import Elements, SequenceRules, Sequences
from arffmine.results.listing import SIDE_COUNTS, Found, Listing
from arffmine.results.printed import UNKNOWN, PrintedRules
from arffmine.results.rows import SAVED_VERSION

SIDE_NAMES = ("items", "sequence", "premise", "consequence")
CURE = "Mend it, or save the result again."
Fault = Callable[[int, str], DataError]  # the error for a row


class SavedSide(NamedTuple):
    patterns: Sequence[Elements]  # an itemset is one element
    which: Array  # each row's pattern


class Saved(NamedTuple):
    origin: Origin
    of_sequences: bool
    sides: Mapping[str, SavedSide]
    figures: Mapping[str, Array | None]  # None for a measure that follows from the counts
    fault: Fault


def check_version(version: object, source: str) -> None:
    if str(version) != str(SAVED_VERSION):
        raise DataError(
            f"This result is in version {str(version)[:20]!r} of the format, and this arffmine "
            f"reads version {SAVED_VERSION}. Upgrade arffmine, or mine the data again.",
            source=source,
        )


def column_name(title: str) -> str:
    """A column that someone has added gets a name that needs no quoting."""
    return re.sub(r"\W+", "_", title.strip())


def derived_columns(names: Sequence[str], has_total: bool) -> set[str]:
    """The measures that are worked out afresh, so that rounding in a spreadsheet does no harm."""
    if "premise" in names:
        return set(MEASURES) if "consequence_count" in names else set()
    return {"support"} if has_total else set()


def to_listing(saved: Saved) -> Listing:
    if saved.sides.keys() in ({"items"}, {"sequence"}):
        counts = {"count": _counts(saved, "count")}
    elif saved.sides.keys() == {"premise", "consequence"}:
        counts = _rule_counts(saved)
    else:
        problem = f"It needs the column items or sequence, or premise and consequence. {CURE}"
        raise DataError(problem, source=saved.origin.source)
    measures = [name for name, column in saved.figures.items() if column is None]
    extra = {n: c for n, c in saved.figures.items() if c is not None and n not in counts}
    found = _found(saved, counts)
    if isinstance(found, Rules) and "consequence_count" not in counts:
        printed = {n: c for n, c in extra.items() if n in MEASURES and c.dtype.kind in "if"}
        found = PrintedRules(found.premise, found.consequence, found.count, printed, bool(counts))
    listing = Listing(found, extra, measures=measures)
    return replace(listing, origin=_beside(saved.origin, listing.labels))


def _beside(origin: Origin, labels: Sequence[str]) -> Origin:
    """With its items in the patterns' order, or without them if the patterns have others."""
    if origin.item_counts is None or len(labels) > len(origin.labels):
        return origin._replace(labels=(), item_counts=None)
    place = {label: at for at, label in enumerate(origin.labels)}
    counts = origin.item_counts.take([place[label] for label in labels])
    return origin._replace(labels=labels, item_counts=counts)


def _rule_counts(saved: Saved) -> dict[str, Array]:
    """The rules of a report that Weka printed lack the last of them, or all three."""
    names = ("count", *SIDE_COUNTS)
    if saved.figures.keys().isdisjoint(names) and not saved.of_sequences:
        return {}
    wanted = names if "consequence_count" in saved.figures else names[:2]
    counts = {name: _counts(saved, name) for name in wanted}
    _check_rule_counts(saved, *counts.values())
    return counts


def _counts(saved: Saved, name: str) -> Array:
    column, total = saved.figures.get(name), saved.origin.total
    if column is None or (len(column) and column.dtype.kind not in "if"):
        problem = f"It needs the column {name}, with a whole number in every row. {CURE}"
        raise DataError(problem, source=saved.origin.source)
    limit = total or MAX_TOTAL_WEIGHT
    fits = (column >= 0) & (column <= limit) & (column == np.floor(column))
    if not fits.all():
        raise saved.fault(int(fits.argmin()), f"{name} must be a whole number from 0 to {limit}.")
    return column.astype(np.int64)


def _check_rule_counts(saved: Saved, ab: Array, a: Array, b: Array | None = None) -> None:
    fits = ab <= a
    if b is not None and len(b) and not saved.origin.total:
        raise DataError(f"The total is missing. {CURE}", source=saved.origin.source)
    if b is not None and not saved.of_sequences:
        fits &= (ab <= b) & (a + b - ab <= saved.origin.total)
    if not fits.all():
        raise saved.fault(int(fits.argmin()), "The counts of this rule contradict each other.")


def _found(saved: Saved, counts: Mapping[str, Array]) -> Found:
    patterns = [pattern for side in saved.sides.values() for pattern in side.patterns]
    labels, steps = as_steps(patterns, saved.origin.labels)
    tree, nodes = ItemTree.of_chains(
        steps if saved.of_sequences else CSR(steps.indptr, steps.values >> 1)
    )
    kind = Sequences if saved.of_sequences else Itemsets
    unknown = np.full(len(next(iter(saved.sides.values())).which), UNKNOWN)
    sides, both = {}, counts.get("count", unknown)
    for name, (own, which) in saved.sides.items():
        held_by = counts.get(f"{name}_count", both if len(saved.sides) == 1 else unknown)
        sides[name] = kind(tree, nodes[which], held_by, labels, saved.origin.total)
        nodes = nodes[len(own) :]
    if len(sides) == 1:
        return sides.popitem()[1]
    rules: Callable[..., Found] = SequenceRules if saved.of_sequences else Rules
    return rules(**sides, count=both)


def as_steps(patterns: Sequence[Elements], known: Sequence[str]) -> tuple[Sequence[str], CSR]:
    """The items' names, and the patterns as a sequence's steps."""
    elements = list(chain.from_iterable(patterns))
    names = DictionaryColumn.of(chain(known, chain.from_iterable(elements)))
    items = CSR(indptr_of(lengths_of(elements)), names.codes[len(known) :])
    joins = np.ones(len(items.values), bool)
    joins[items.indptr[:-1][items.lengths > 0]] = False
    order = _item_order(items.values, joins, len(names.texts))
    ids = CSR(items.indptr, order.argsort()[items.values]).sorted().values
    steps = CSR(items.indptr[indptr_of(lengths_of(patterns))], 2 * ids + joins)
    return [names.texts[code] for code in order.tolist()], steps


def _item_order(items: Array, joins: Array, size: int) -> Array:
    """An order of the items in which every set is listed as it was saved."""
    pairs = np.unique((items[:-1].astype(np.int64) * size + items[1:])[joins[1:]])
    earlier, later = np.divmod(pairs, max(size, 1))
    if (earlier <= later).all():
        return np.arange(size)
    sorter = TopologicalSorter[int](dict.fromkeys(range(size), ()))
    for before, after in zip(earlier.tolist(), later.tolist(), strict=True):
        sorter.add(after, before)
    try:
        return np.array(list(sorter.static_order()))
    except CycleError:  # someone has typed a set in another order
        return np.arange(size)
