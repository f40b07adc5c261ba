"""Baskets from rows of items, and from (id, item) pairs."""

from dataclasses import replace

import numpy as np

from arffmine.io.grids.grid import Grid
from arffmine.io.grids.grouping import grouped
from arffmine.io.grids.objects import Numbered
from arffmine.io.layouts.keeping import Chooser, Loaded
from arffmine.io.layouts.lines import Cells, read_lines
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.table import attribute_names
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute
from arffmine.model.items import every_item, present_label
from arffmine.model.transactions import Transactions


def read_baskets(grid: Grid, plan: Plan, chooser: Chooser) -> Loaded:
    """The baskets in order of appearance. Rows with one id make one basket."""
    lines = read_lines(grid, plan, chooser)
    ids = lines.ids or Cells(lines.in_blocks(np.arange(lines.rows)), Numbered(range(lines.rows)))
    segments = (
        None if chooser.by is None else chooser.segments(lines.aside, ids.whole().codes, ids.labels)
    )
    if plan.by_column:
        rows = lines.united(ids.whole().codes, len(ids.labels))
        data = _answers(rows, attribute_names(grid, plan, plan.items), lines.items)
    else:
        labels = list(lines.items[0].labels)
        data = Transactions(grouped(lines.pairs(ids.blocks), len(ids.labels), len(labels)), labels)
        if plan.padding:
            data = data.keep_items(np.array([label != plan.padding for label in labels], bool))
            grid.remarks.append(f"{plan.padding!r} fills short rows. --layout baskets counts it.")
    return Loaded(
        replace(_without_unused(data), source=grid.source, ids=ids.labels if lines.ids else None),
        segments,
    )


def _answers(rows: CSR, questions: list[str], columns: list[Cells]) -> Transactions:
    """Items named `question=answer`. As in a table, the no of a yes/no column is no item."""
    asked = [
        Attribute(q, "nominal", tuple(c.labels)) for q, c in zip(questions, columns, strict=True)
    ]
    items = every_item(asked)
    is_item = [present_label(asked[item.attribute]) in (None, item.label) for item in items]
    return Transactions(rows, [item.name for item in items]).keep_items(np.array(is_item, bool))


def _without_unused(data: Transactions) -> Transactions:
    """An item may have been only in rows that were skipped."""
    if data.item_counts.all():
        return data
    items = DictionaryColumn(data.baskets.values, data.labels).keeping(
        data.item_counts.nonzero()[0]
    )
    return Transactions(CSR(data.baskets.indptr, items.codes), items.texts)
