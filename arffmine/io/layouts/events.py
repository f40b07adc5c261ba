"""Sequences from (id, time, items) rows, and from files with a sequence on each line."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from arffmine.errors import OptionError
from arffmine.io.grids.grid import Grid
from arffmine.io.grids.grouping import baskets_of, in_label_order
from arffmine.io.grids.objects import Numbered
from arffmine.io.grids.times import TimeError, Times, parse_times
from arffmine.io.layouts.gsp_form import TabledEvents
from arffmine.io.layouts.keeping import Chooser, Loaded, time_problem
from arffmine.io.layouts.lines import Cells, Lines, read_lines
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.table import attribute_names
from arffmine.io.text.dictionary import DictionaryColumn, pick
from arffmine.io.text.texts import matches
from arffmine.model.arrays import Array, indptr_of
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute
from arffmine.model.items import item_name
from arffmine.model.transactions import Events, Transactions

SPMF_END, STAMP = "-[12]", r"<\d{1,15}>"  # SPMF's marks


def read_events(grid: Grid, plan: Plan, chooser: Chooser) -> Loaded:
    if plan.by_line and chooser.columns:
        raise OptionError("--keep and --by need a row for each item or basket, not each sequence.")
    lines, date_order = read_lines(grid, plan, chooser), chooser.options.date_order
    if plan.by_line or lines.ids is None:
        return Loaded(_from_lines(grid, plan, lines))
    ids = in_label_order(lines.ids.whole())
    parts = [_row_times(grid, part.whole(), lines.lines, ids, date_order) for part in lines.times]
    times = (
        Times(np.sum([part.values for part in parts], axis=0), parts[0].dated) if parts else None
    )
    order = np.lexsort((times.values, ids.codes)) if times else ids.codes.argsort(kind="stable")
    order = order[ids.codes[order] >= 0]
    opens = np.ones(len(order), bool)  # without times, each row is an element
    if times:
        opens[1:] = (np.diff(ids.codes[order]) != 0) | (np.diff(times.values[order]) != 0)
    element_of = np.full(lines.rows, -1)
    element_of[order] = opens.cumsum() - 1
    first_rows = order[opens]

    owners = pick(ids.texts, ids.codes[first_rows]) if chooser.by is not None else []
    segments = chooser.segments(lines.aside, element_of, owners)
    names = attribute_names(grid, plan, plan.items) if plan.by_column else ["item"]
    attributes = tuple(
        Attribute(name, "nominal", tuple(column.labels))
        for name, column in zip(names, lines.items, strict=True)
    )
    elements = lines.united(element_of, len(first_rows))
    events = TabledEvents(
        Transactions(elements, item_names(attributes), source=grid.source),
        indptr_of(np.bincount(ids.codes[first_rows], minlength=len(ids.texts))),
        ids.texts,
        times.values[first_rows] if times else None,
        bool(times and times.dated),
        id_name=plan.names[plan.id[0]] or "id",
        attributes=attributes,
    )
    return Loaded(events, segments)


def item_names(attributes: tuple[Attribute, ...]) -> list[str]:
    """Each label as it is; but `attribute=label` for attributes that share one with another."""
    uses = Counter(label for attribute in attributes for label in attribute.labels)
    return [
        item_name(attribute.name, label) if shares else label
        for attribute in attributes
        for shares in [any(uses[label] > 1 for label in attribute.labels)]
        for label in attribute.labels
    ]


def _row_times(
    grid: Grid, column: DictionaryColumn, lines: Array, ids: DictionaryColumn, order: str | None
) -> Times:
    if (untimed := (column.codes < 0) & (ids.codes >= 0)).any():
        problem = "This row has no time. Fill it in, or remove the row."
        raise grid.error(problem, int(lines[untimed.argmax()]))
    column = DictionaryColumn(np.where(ids.codes < 0, -1, column.codes), column.texts).compact()
    try:
        values, dated = parse_times(column.texts, order)
    except TimeError as odd:
        code = next(code for code, text in enumerate(column.texts) if odd.text in text)
        row = (column.codes == code).argmax()
        raise time_problem(odd, grid.error("", int(lines[row]))) from None
    return Times(np.hstack([values, 0]).take(column.codes), dated)


def _from_lines(grid: Grid, plan: Plan, lines: Lines) -> Events:
    """Each cell is an element; or, in SPMF's format, each run of items up to a -1."""
    items = lines.items[0]
    blocks = [
        DictionaryColumn(codes, (), indptr).csr
        for codes, (_, indptr) in zip(items.blocks, lines.places[0], strict=True)
    ]
    rows = CSR.concatenate(blocks)
    rows = rows.keep(rows.values >= 0)
    is_spmf = grid.separator == " " and not plan.item_separator
    is_end = matches(items.labels, SPMF_END if is_spmf else r"\x00")
    is_stamp = matches(items.labels, STAMP) & is_end.any()
    labels = DictionaryColumn(rows.values, items.labels).keeping((~is_end & ~is_stamp).nonzero()[0])
    opens = np.ones(len(rows.values) + 1, bool)
    if is_end.any():
        ends = is_end[rows.values]
        opens[1:] = ends
        opens[rows.indptr] = True
        opens[:-1] &= ~ends
    starts = opens[:-1].nonzero()[0]
    elements = baskets_of(CSR(np.hstack([starts, len(rows.values)]), labels.codes))
    indptr = starts.searchsorted(rows.indptr)
    times = (
        _stamps(grid, DictionaryColumn(rows.values[starts], items.labels), indptr)
        if is_stamp.any()
        else None
    )
    ids = _line_ids(grid, lines.ids, rows.rows)
    return Events(
        Transactions(elements, list(labels.texts), source=grid.source), indptr, ids, times
    )


def _stamps(grid: Grid, firsts: DictionaryColumn, indptr: Array) -> Array:
    firsts = firsts.compact()
    if matches(firsts.texts, STAMP).all():
        times = np.array([text[1:-1] for text in firsts.texts], float)[firsts.codes]
        if np.isin((np.diff(times) <= 0).nonzero()[0] + 1, indptr).all():
            return times
    raise grid.error("Begin every element with a time such as <3>, rising along its line; or none.")


def _line_ids(grid: Grid, ids: Cells | None, count: int) -> Sequence[str]:
    if ids is None:
        return Numbered(range(1, count + 1))
    if not np.array_equal(ids.whole().codes, np.arange(count)):
        raise grid.error("Each row is a sequence here, so needs an id of its own. Or use --time.")
    return ids.labels
