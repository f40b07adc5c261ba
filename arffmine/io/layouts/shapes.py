"""Baskets and sequences as tables, in the layout that is to be written."""

from dataclasses import replace

import numpy as np

from arffmine.io.text.source import relation_name
from arffmine.model.arrays import indptr_of, ranges
from arffmine.model.csr import CSR
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset, SparseCells
from arffmine.model.items import absent_word, present_label
from arffmine.model.transactions import Events, Transactions


def flag_table(data: Transactions, label: str) -> Dataset:
    """An attribute such as `{f,t}` for each item. Absent comes first, so sparse rows omit it."""
    attributes = (Attribute(name, "nominal", (absent_word(label), label)) for name in data.labels)
    present = np.ones(len(data.baskets.values), np.int8)
    cells = SparseCells(data.baskets, present, np.zeros(len(data.labels), np.int8))
    weights = None if data.weights is None else data.weights.astype(float)
    return Dataset(relation_name(data.source), tuple(attributes), cells, weights, None, data.source)


def with_absent_first(data: Dataset) -> Dataset:
    """Each `{t}` becomes `{f,t}`, and each `{yes,no}` becomes `{no,yes}`."""
    turned = [index for index, a in enumerate(data.attributes) if present_label(a) == 0]
    if not turned:
        return data
    attributes, columns = list(data.attributes), list(data.columns())
    for index in turned:
        yes, *no = attributes[index].labels
        attributes[index] = attributes[index]._replace(labels=(*(no or [absent_word(yes)]), yes))
        new_codes = np.array([1, 0, MISSING if no else 0], np.int8)
        values, rows, fill = columns[index]
        columns[index] = Column(new_codes[values], rows, new_codes[int(fill)])
    return data.with_columns(attributes, columns)


def relabelled(data: Dataset, label: str) -> Dataset:
    """With another word in each attribute such as `{t}`."""
    attributes = (
        a._replace(labels=(label,)) if len(a.labels) == 1 and present_label(a) == 0 else a
        for a in data.attributes
    )
    return replace(data, attributes=tuple(attributes))


def pair_table(data: Transactions) -> Dataset:
    """(id, item) rows. An empty basket gets one row with no item."""
    rows = never_empty(data.baskets)
    attributes = Attribute("id", "numeric"), Attribute("item", "nominal", tuple(data.labels))
    cells = rows.row_of_each() + 1.0, rows.values
    return Dataset(relation_name(data.source), attributes, cells, source=data.source)


def event_table(data: Events) -> Dataset:
    """(id, time, item) rows. Where only the order is known, the times are 1, 2, 3..."""
    from arffmine.io.grids.typed import date_attribute

    rows, lengths = never_empty(data.elements.baskets), np.diff(data.indptr)
    times = ranges(np.ones(len(data), int), lengths) * 1.0 if data.times is None else data.times
    time = Attribute("time", "numeric")
    if data.dated:
        times = (times * 1000).round()
        time = date_attribute("time", times)
    attributes = (
        Attribute("id", "nominal", tuple(data.ids)),
        time,
        Attribute("item", "nominal", tuple(data.elements.labels)),
    )
    element, source = rows.row_of_each(), data.elements.source
    cells = np.arange(len(data)).repeat(lengths)[element], times[element], rows.values
    return Dataset(relation_name(source), attributes, cells, source=source)


def never_empty(rows: CSR) -> CSR:
    """With MISSING in each empty row."""
    values = np.insert(rows.values, rows.indptr[:-1][rows.lengths == 0], MISSING)
    return CSR(indptr_of(np.maximum(rows.lengths, 1)), values)
