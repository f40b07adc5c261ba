"""The attributes and labels that a report names, and the data with yes and no spelled its way."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from arffmine.comparison.parse.printed import Entry, Report
from arffmine.filters.base import Converted, convert_columns, nominal, recoded
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.items import ABSENT_WORDS, PRESENT_WORDS

BIN = re.compile(r"='(?:\(.*-.*[\])]|B\d+of\d+|All)'$")  # the end of an item
AFTER_A_NAME = r"(?:_binarized)? ?(?:= ?('[^']*'|[^\s,;|]*)|[<>])"


def labels_in(entries: Sequence[Entry], names: Iterable[str]) -> dict[str, set[str]]:
    """The attributes that are named, each with the first word of every label shown for it."""
    text = "\n".join({side for entry in entries for side in entry.sides})
    found = {
        name: re.findall(r"(?<![\w-])" + re.escape(name) + AFTER_A_NAME, text)
        for name in names
        if name in text
    }
    return {name: set(filter(None, labels)) for name, labels in found.items() if labels}


def shown_labels(report: Report, names: Iterable[str]) -> dict[str, set[str]]:
    return labels_in(report.model.patterns + report.model.itemsets, names)


def respelled(report: Report, data: Dataset, is_typed: bool) -> Iterator[Dataset]:
    """Baskets may mark their items with any word. A DataFrame's booleans, where the data
    `is_typed`, have neither a spelling nor an order of their own."""
    items, present, absent = _yes_and_no(report, data, _items(data))
    if present and not absent and data.attributes[items[0]].labels != (present,):
        yield _relabelled(data, items, present, None, "present")
    booleans, true, false = _yes_and_no(report, data, _booleans(data) if is_typed else [])
    for first in ("absent", "present", "met") if true or false else ():
        yield _relabelled(data, booleans, true or "True", false or "False", first)


def with_absent_items(report: Report, data: Dataset) -> Iterator[tuple[str, Dataset]]:
    """Baskets as a table in which what was not bought has a label too. With that label."""
    items, present, absent = _yes_and_no(report, data, _items(data))
    for first in ("absent", "present", "met") if absent else ():
        yield absent, _relabelled(data, items, present or "t", absent, first, MISSING)


def _items(data: Dataset) -> list[int]:
    labels = (attribute.labels for attribute in data.attributes)
    return [
        at for at, own in enumerate(labels) if len(own) == 1 and own[0].lower() in PRESENT_WORDS
    ]


def _booleans(data: Dataset) -> list[int]:
    labels = ({label.lower() for label in attribute.labels} for attribute in data.attributes)
    return [at for at, own in enumerate(labels) if own and own <= {"true", "false"}]


def _yes_and_no(report: Report, data: Dataset, chosen: list[int]) -> tuple[list[int], str, str]:
    """The report's two words for these attributes; empty for one that it does not show."""
    names = (data.attributes[index].name for index in chosen)
    shown = sorted(set().union(*shown_labels(report, names).values()))
    yes, no = (
        next((word for word in shown if word.lower() in words), "")
        for words in (PRESENT_WORDS, ABSENT_WORDS)
    )
    return chosen, yes, no


def _relabelled(
    data: Dataset, chosen: list[int], yes: str, no: str | None, first: str, as_no: int | None = None
) -> Dataset:
    """`first` says which label is declared first: the present, the absent, or the one that is met
    first, as Weka has it in a CSV file. `as_no` is a code that means no, besides the labels."""

    def convert(attribute: Attribute, column: Column) -> Converted:
        is_yes = [label.lower() in PRESENT_WORDS for label in attribute.labels]
        top = int(column.dense(len(data))[0]) if first == "met" and len(data) else MISSING
        yes_first = first == "present" or (top != MISSING and is_yes[top])
        labels = [label for label in ((yes, no) if yes_first else (no, yes)) if label]
        missing = MISSING if as_no is None else int(yes_first)
        codes = np.array([*(int(one != yes_first) for one in is_yes), missing])
        return recoded(nominal(attribute, labels), column, lambda old: codes[old.astype(np.intp)])

    return convert_columns(data, chosen, convert)
