"""From any data to baskets: which columns and values give items."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.parts import Parts, Whole
from arffmine.errors import AmbiguityError, DataError, Reading, note
from arffmine.filters.prepare import PrepareOptions, prepare, without
from arffmine.io.options import ReadOptions
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.items import (
    ABSENT_WORDS,
    Item,
    every_item,
    label_counts,
    names_in,
    present_label,
    to_dataset,
    to_transactions,
)
from arffmine.model.transactions import Data, Transactions
from arffmine.options import Options, Settings, option
from arffmine.wording import some_of

BYTES_PER_CELL = 8
NO_PER_YES = 2  # with this many or more, yes is clearly the rarer
LONG_TEXT = 200  # letters; values that are longer on average are documents, not labels


class ItemOptions(Options):
    """Items"""

    absent_items: bool = option(
        None, False, "In basket data, make an item of each absence too, such as milk=no."
    )


class Baskets(NamedTuple):
    parts: Parts[Transactions]
    details: dict[str, Any]  # how a table's rows became items, for the origin of a result


def as_baskets(
    parts: Parts[Data], settings: Settings, budget: Budget, named: Collection[str] = ()
) -> Baskets:
    """`settings` has ReadOptions, PrepareOptions and ItemOptions. `named` has the items and
    attributes that the user mentions."""
    if isinstance(parts.header, Dataset):
        tables, details = as_labels(cast(Parts[Dataset], parts), settings)
    else:
        baskets = cast(Parts[Transactions], parts).map(
            partial(prepare, options=settings[PrepareOptions])
        )
        if not settings[ItemOptions].absent_items:
            return Baskets(baskets, {})
        tables, details = baskets.map(partial(to_dataset, relation="baskets", label="yes")), {}
    baskets, more = table_baskets(tables, settings[ItemOptions], budget, named)
    return Baskets(baskets, details | more)


def as_labels(parts: Parts[Dataset], settings: Settings) -> tuple[Parts[Dataset], dict[str, Any]]:
    """The columns that give items, with numbers in bins; and those bins."""
    from arffmine.filters.binning import item_binning, labelled

    preparing = settings[PrepareOptions]
    preparing = replace(preparing, drop=(*preparing.drop, *_unfit_columns(parts, settings)))
    binning = item_binning(without(parts.header, preparing.drop), preparing)
    tables = parts.map(partial(labelled, options=preparing, binning=binning))
    return tables, {"bins": binning.to_json()} if binning else {}


def table_baskets(
    tables: Parts[Dataset], options: ItemOptions, budget: Budget, named: Collection[str] = ()
) -> Baskets:
    attributes, presence_only = tables.header.attributes, False
    if options.absent_items:
        budget.check(max(tables.each(len), default=0) * len(attributes) * BYTES_PER_CELL)
        tables = tables.map(_with_absences)
        items = every_item(tables.header.attributes)
    else:
        items = _items(tables, named)
        left_out = _left_out(attributes, items)
        if presence_only := bool(left_out) and not _all_yes_no(attributes):
            note(
                f"Most columns are yes/no and yes is rare, so these are not items: "
                f"{some_of(left_out)}. --absent-items makes them items too."
            )
    baskets = tables.map(partial(to_transactions, items=items))
    return Baskets(baskets, {"presence_only": True} if presence_only else {})


def _unfit_columns(parts: Parts[Dataset], settings: Settings) -> list[str]:
    """Ids and documents, unless the options name them."""
    table, preparing = parts.header, settings[PrepareOptions]
    mentioned = names_in([*preparing.drop, *preparing.discretize])
    ids = id_columns(parts, spared=mentioned)
    if ids == table.names:
        raise DataError("This has only ids. Add the columns of items.", source=table.source)
    if not ids and not settings[ReadOptions].layout and ".arff" in table.source.lower():
        _ask_if_lines(table, mentioned)
    texts = [
        attribute.name
        for attribute in table.attributes
        if sum(map(len, attribute.labels)) > LONG_TEXT * len(attribute.labels)
        and attribute.name not in mentioned
    ]
    if texts:
        note(f"Long texts are not items: {some_of(texts)}. Put their words in baskets instead.")
    return ids + texts


def _ask_if_lines(table: Dataset, spared: Collection[str]) -> None:
    """No layout is detected in an ARFF file, but an id that repeats beside items suggests one."""
    keys, items = (_named_as(role, table, spared) for role in ("key", "item"))
    if keys and items:
        readings = [
            Reading(f"a basket for each {keys[0]!r}", "", {"id": keys[0], "item": items[0]}),
            Reading("a table, with a basket for each row", "", {"layout": "table"}),
        ]
        raise AmbiguityError("This can be read in several ways.", readings, source=table.source)


def id_columns(parts: Parts[Data], spared: Collection[str]) -> list[str]:
    """A column that is named as an id and differs in every row says nothing about the rows."""
    table = parts.header
    assert isinstance(table, Dataset)
    keys = _named_as("key", table, spared)
    if ids := [name for name in keys if _distinct(table, name) == sum(parts.each(len)) > 2]:
        note(f"Ids are not items: {some_of(ids)}.")
    return ids


def row_ids(table: Dataset) -> list[str] | None:
    """Each row's value in the first of `id_columns`, or its number in the source."""
    for name in _named_as("key", table, ()):
        if _distinct(table, name) == len(table) > 2:
            index = table.names.index(name)
            values, labels = table.column(index).tolist(), [*table.attributes[index].labels, "?"]
            is_number = table.attributes[index].is_number
            return [str(one).removesuffix(".0") if is_number else labels[one] for one in values]
    return None if table.row_numbers is None else list(map(str, table.row_numbers.tolist()))


def _distinct(table: Dataset, name: str) -> int:
    attribute = table.attributes[index := table.names.index(name)]
    return len(np.unique(table.column(index)) if attribute.is_number else attribute.labels)


def _named_as(role: str, table: Dataset, spared: Collection[str]) -> list[str]:
    from arffmine.io.layouts.names import has_role

    return [name for name in table.names if has_role(name, role) and name not in spared]


def _with_absences(data: Dataset) -> Dataset:
    """Each attribute such as `{t}` gets a second label, for the rows that lack it."""
    attributes, columns = list(data.attributes), list(data.columns())
    for index, attribute in enumerate(attributes):
        if len(attribute.labels) == 1 and present_label(attribute) is not None:
            attributes[index] = attribute._replace(labels=(*attribute.labels, "no"))
            values, rows, fill = columns[index]
            absent = np.where(values == MISSING, 1, values)
            columns[index] = Column(absent, rows, 1 if fill == MISSING else fill)
    return data.with_columns(attributes, columns)


def is_yes_no(attribute: Attribute) -> bool:
    only_no = len(attribute.labels) == 1 and attribute.labels[0].lower() in ABSENT_WORDS
    return only_no or present_label(attribute) is not None


def _all_yes_no(attributes: Sequence[Attribute]) -> bool:
    return all(is_yes_no(attribute) for attribute in attributes if attribute.labels)


def _is_basket_data(tables: Parts[Dataset]) -> bool:
    """Whether all columns are yes/no, or most are and yes is clearly the rarer."""
    labelled = [attribute for attribute in tables.header.attributes if attribute.labels]
    yes_no = list(filter(is_yes_no, labelled))
    if len(yes_no) == len(labelled):
        return True
    if 2 * len(yes_no) <= len(labelled) or all(len(one.labels) == 1 for one in yes_no):
        return False
    yes, no = np.sum(tables.each(_yes_and_no), axis=0)
    return bool(no >= NO_PER_YES * yes)


def _yes_and_no(data: Dataset) -> Array:
    """How many cells say each, in the columns that have both labels."""
    cells = np.zeros(2)
    for attribute, counts in zip(data.attributes, label_counts(data), strict=True):
        if len(attribute.labels) == 2 and (yes := present_label(attribute)) is not None:
            cells += counts[[yes, 1 - yes]]
    return cells


def present_items(data: Dataset, named: Iterable[str] = ()) -> list[Item]:
    """The items of a table whose attributes have labels."""
    return _items(Whole(data), named)


def _items(tables: Parts[Dataset], named: Iterable[str]) -> list[Item]:
    """In a table every attribute=label is an item. In basket data a "no" is none, unless it or
    its attribute is `named`. Where nothing but yes/no columns is, `milk=yes` is just `milk`, and
    to name that is to name the item."""
    attributes, asked = tables.header.attributes, set(names_in(named))
    all_yes_no, presence_only, items = _all_yes_no(attributes), _is_basket_data(tables), []
    for item in every_item(attributes):
        attribute = attributes[item.attribute]
        if item.label == present_label(attribute):
            is_bare = all_yes_no or len(attribute.labels) == 1
            items.append(item._replace(name=attribute.name) if is_bare else item)
        elif (
            not (presence_only and is_yes_no(attribute))
            or item.name in asked
            or (attribute.name in asked and not all_yes_no)
        ):
            items.append(item)
    return items


def _left_out(attributes: Sequence[Attribute], items: Sequence[Item]) -> list[str]:
    kept = {item[:2] for item in items}
    return [item.name for item in every_item(attributes) if item[:2] not in kept]
