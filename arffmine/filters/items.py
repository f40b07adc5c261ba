"""From any data to baskets, and from the names that users type to item ids."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.parts import Parts
from arffmine.errors import DataError, OptionError, note
from arffmine.filters.prepare import PrepareOptions, prepare
from arffmine.io.options import ReadOptions
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.items import (
    ABSENT_WORDS,
    PRESENT_WORDS,
    Item,
    every_item,
    present_label,
    to_dataset,
    to_transactions,
)
from arffmine.model.transactions import Data, Events, Transactions
from arffmine.options import Options, option, positions_of
from arffmine.wording import some_of

BYTES_PER_CELL = 8


class ItemOptions(Options):
    """Items"""

    absent_items: bool = option(
        None, False, "Make items of both values of a yes/no column, not only of the yes."
    )


def as_baskets(
    data: Data, options: ItemOptions, preparing: PrepareOptions, named: Collection[str] = ()
) -> Transactions:
    """`named` has the items that the user mentions."""
    if isinstance(data, Dataset):
        from arffmine.filters.binning import labelled

        table = labelled(data, preparing)
    else:
        baskets = prepare(data.elements if isinstance(data, Events) else data, preparing)
        if not options.absent_items:
            return baskets
        table = to_dataset(baskets, "baskets", "yes")
    if options.absent_items:
        table = with_absences(table)
        return to_transactions(table, every_item(table.attributes))
    items = present_items(table, named)
    _note_absences(table, items)
    return to_transactions(table, items)


def dropping_ids(
    parts: Parts[Data], preparing: PrepareOptions, reading: ReadOptions
) -> PrepareOptions:
    """An id that repeats, beside a column of items, suggests that the rows are (id, item) pairs."""
    table = parts.header
    if not isinstance(table, Dataset):
        return preparing
    mentioned = _names_in([*preparing.drop, *preparing.discretize])
    ids = id_columns(parts, spared=mentioned)
    keys, items = (_named_as(role, table, mentioned) for role in ("key", "item"))
    if keys and items and not ids and not reading.layout:
        raise DataError(
            f"This can be read in several ways. Use --id {keys[0]!r} --item {items[0]!r} if the "
            "rows of an id make a basket; or --layout table.",
            source=table.source,
        )
    if ids == table.names:
        raise DataError("This has only ids. Add the columns of items.", source=table.source)
    return replace(preparing, drop=(*preparing.drop, *ids))


def id_columns(parts: Parts[Data], spared: Collection[str]) -> list[str]:
    """A column that is named as an id and differs in every row says nothing about the rows."""
    table = parts.header
    assert isinstance(table, Dataset)

    def all_differ(index: int) -> bool:
        attribute = table.attributes[index]
        values = np.unique(table.column(index)) if attribute.is_number else attribute.labels
        return len(values) == sum(parts.each(len)) > 2

    ids = [name for name in _named_as("key", table, spared) if all_differ(table.names.index(name))]
    if ids:
        note(f"Ids are not items: {some_of(ids)}.")
    return ids


def _named_as(role: str, table: Dataset, spared: Collection[str]) -> list[str]:
    from arffmine.io.layouts.sample import has_role

    return [name for name in table.names if has_role(name, role) and name not in spared]


def with_absences(data: Dataset) -> Dataset:
    """Each attribute such as `{t}` gets a second label, for the rows that lack it."""
    Budget().check(len(data) * len(data.attributes) * BYTES_PER_CELL)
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


def _all_yes_no(data: Dataset) -> bool:
    return all(is_yes_no(attribute) for attribute in data.attributes if attribute.labels)


def present_items(data: Dataset, named: Iterable[str] = ()) -> list[Item]:
    """Among baskets, `milk=yes` is just `milk`; in a table of other things it keeps its label.

    An absence that is `named`, such as `play=no`, is an item too.
    """
    asked, are_baskets = set(_names_in(named)), _all_yes_no(data)
    items = []
    for item in every_item(data.attributes):
        attribute = data.attributes[item.attribute]
        if item.label == present_label(attribute) and (are_baskets or len(attribute.labels) == 1):
            items.append(item._replace(name=attribute.name))
        elif (
            item.label == present_label(attribute) or item.name in asked or not is_yes_no(attribute)
        ):
            items.append(item)
    return items


def _note_absences(data: Dataset, items: Sequence[Item]) -> None:
    kept = {item[:2] for item in items}
    left_out = [item.name for item in every_item(data.attributes) if item[:2] not in kept]
    if left_out and not _all_yes_no(data):
        note(f"Absences are not items: {some_of(left_out)}. --absent-items makes them items too.")


def items_named(
    words: Sequence[str], labels: Sequence[str], *, together: bool = False
) -> list[int]:
    """Weka's `milk=t` stands for `milk`. An attribute's name stands for all its items, unless
    the items are wanted `together` in one basket."""
    meanings: dict[str, list[int]] = {}
    for item, label in enumerate(labels):
        if "=" in label:
            meanings.setdefault(label.partition("=")[0], []).append(item)
    meanings |= {label: [item] for item, label in enumerate(labels)}
    for name in _names_in(words):
        bare, _, label = name.rpartition("=")
        if label.lower() in PRESENT_WORDS and bare in labels:
            meanings.setdefault(name, meanings[bare])
    names = list(meanings)
    asked = [names[position] for position in positions_of(words, names, "item")]
    for name in asked:
        if together and len(meanings[name]) > 1:
            choices = some_of([labels[item] for item in meanings[name]])
            raise OptionError(f"{name!r} is an attribute. Name one of its items: {choices}.")
    return sorted({item for name in asked for item in meanings[name]})


def _names_in(words: Iterable[str]) -> list[str]:
    """A word may be one name with commas in it, or several."""
    return [name.strip() for word in words for name in (word, *word.split(","))]
