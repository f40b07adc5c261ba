"""Sequences as the table that Weka's GSP takes."""

from dataclasses import dataclass

import numpy as np

from arffmine.errors import DataError, note
from arffmine.io.text.source import relation_name
from arffmine.model.arrays import indptr_of, narrowest
from arffmine.model.dataset import MISSING, Attribute, Dataset
from arffmine.model.transactions import Events


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TabledEvents(Events):
    """Events that remember their columns. The attributes' labels, end to end, are the items."""

    id_name: str
    attributes: tuple[Attribute, ...]


def to_gsp_form(events: Events) -> Dataset:
    """A row for each element, in order: its sequence's id, and an item for each attribute."""
    elements, source = events.elements, events.elements.source
    attributes: tuple[Attribute, ...] = (Attribute("item", "nominal", tuple(elements.labels)),)
    id_name = "id"
    if isinstance(events, TabledEvents):
        id_name, attributes = events.id_name, events.attributes
    firsts = indptr_of(np.array([len(attribute.labels) for attribute in attributes], int))
    items, row = elements.baskets.values, elements.baskets.row_of_each()
    column = firsts.searchsorted(items, "right") - 1
    sequence_of = np.arange(len(events), dtype=narrowest(len(events))).repeat(
        np.diff(events.indptr)
    )
    if (crowded := (np.diff(row) == 0) & (np.diff(column) == 0)).any():
        at = int(crowded.argmax())
        one, other = (elements.labels[item] for item in items[at : at + 2])
        raise DataError(
            "Weka's GSP form holds one item for each attribute at a time, but id "
            f"{events.ids[sequence_of[row[at]]]!r} has {one!r} and {other!r} together. Mine this "
            "with `arffmine sequences`, or convert it with --to table for (id, time, item) rows.",
            source=source,
        )
    cells = np.full((len(attributes), len(elements)), MISSING, np.int32)
    cells[column, row] = items - firsts[column]
    if (cells == MISSING).any():
        note(f"{source}: Weka's GSP refuses missing values, which this has. arffmine's takes them.")
    while id_name in (attribute.name for attribute in attributes):
        id_name += "_id"
    columns = (codes.astype(a.dtype) for a, codes in zip(attributes, cells, strict=True))
    ids = Attribute(id_name, "nominal", tuple(events.ids))
    return Dataset(
        relation_name(source), (ids, *attributes), (sequence_of, *columns), source=source
    )
