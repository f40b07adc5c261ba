"""What `correlate` counts: typed counts, or two things named in the data."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from arffmine.correlation.contingency import Axis, Contingency, Variable
from arffmine.errors import OptionError
from arffmine.filters.items import is_yes_no, present_items
from arffmine.model.dataset import MISSING, Dataset
from arffmine.model.items import (
    MAX_TOTAL_WEIGHT,
    item_name,
    items_named,
    present_label,
    to_transactions,
)
from arffmine.model.transactions import Transactions


def typed_table(counts: Any) -> Contingency:
    """From four counts in row order, from rows of counts, or from text with `/` between rows."""
    try:
        rows = _rows_in(counts) if isinstance(counts, str) else counts
        cells = np.array(rows, float)
    except (ValueError, TypeError):
        cells = np.zeros(0)
    cells = cells.reshape(2, 2) if cells.size == 4 else cells
    if cells.ndim != 2 or min(cells.shape) < 2:
        raise OptionError(
            "--counts needs four numbers in row order, such as 2000 1750 1000 250, with no "
            "thousands marks; or rows of one length with / between them: 10 20 30 / 5 15 25."
        )
    if not ((cells >= 0) & (cells == cells.round())).all():
        raise OptionError("--counts needs whole numbers of 0 or more, not shares.")
    if not 0 < cells.sum() <= MAX_TOTAL_WEIGHT:
        raise OptionError("The counts must add up to more than 0 and at most 2^48.")
    axes = [
        Axis.yes_no(name)
        if cells.size == 4
        else Axis(name, [f"{name}{i + 1}" for i in range(size)])
        for name, size in zip("AB", cells.shape, strict=True)
    ]
    return Contingency(axes[0], axes[1], cells.astype(np.int64))


def _rows_in(text: str) -> list[list[str]]:
    """Commas part the numbers only where spaces do not: `2,000 1,750` is not four counts."""
    separator = r",?\s+" if re.search(r"\d\s+\d", text) else r"\s*,\s*"
    return [re.split(separator, row.strip(", ")) for row in re.split("[/;]", text)]


def attribute_variable(data: Dataset, index: int) -> Variable:
    """The label that means "present" comes first, so that the measures are about it."""
    attribute, codes = data.attributes[index], data.column(index)
    labels = [item_name(attribute.name, label) for label in attribute.labels]
    if len(labels) == 1 and is_yes_no(attribute):
        return Variable(Axis.yes_no(attribute.name), codes != present_label(attribute))
    if present_label(attribute) == 1:
        labels, codes = labels[::-1], np.where(codes == MISSING, MISSING, 1 - codes)
    return Variable(Axis(attribute.name, labels), codes)


def itemset_variable(baskets: Transactions, names: Sequence[str]) -> Variable:
    items = items_named(names, baskets.labels, together=True)
    name = ", ".join(baskets.labels[item] for item in items)
    return Variable(Axis.yes_no(name if len(items) == 1 else f"{{{name}}}"), ~baskets.holds(items))


def table_variable(data: Dataset, names: Sequence[str]) -> Variable:
    """An attribute, or else an itemset."""
    for index, attribute in enumerate(data.attributes):
        if [attribute.name] == names and attribute.labels:
            return attribute_variable(data, index)
    return itemset_variable(to_transactions(data, present_items(data, names)), names)
