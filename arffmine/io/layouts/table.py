"""A table of attributes, each typed by its whole column."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from arffmine.io.grids.cells import BLANK
from arffmine.io.grids.grid import Grid, TextGrid, TypedGrid
from arffmine.io.grids.numbers import DECIMAL_COMMA, numbers_in, quick_numbers
from arffmine.io.grids.times import TimeError, whole_dates
from arffmine.io.grids.typed import date_attribute
from arffmine.io.layouts.plan import Plan
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.source import relation_name
from arffmine.io.text.texts import matches, unite
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Dataset

BATCH_TEXTS = 1 << 16
FIGURE = r"[-+]?[$€£]? ?[\d.,]*\d ?[%€]?"  # a number, or what people take for one


def read_table(grid: Grid, plan: Plan, date_order: str | None) -> Dataset:
    if not plan.items:
        raise grid.error("No column is left beside the id. Leave out --id.")
    names = attribute_names(grid, plan, plan.items)
    if isinstance(grid, TypedGrid):
        whole = grid.as_table()
        attributes = [whole.attributes[index] for index in plan.items]
        columns = list(whole.columns())
        data = whole.with_columns(attributes, [columns[index] for index in plan.items])
    else:
        assert isinstance(grid, TextGrid)
        commas = grid.separator != "," and bool(matches([*plan.sample.counts], DECIMAL_COMMA).any())
        cells_of = _columns(grid, plan)
        numbers = [None] * len(names) if commas else _quick_columns(cells_of)
        typed = [
            _typed(grid, name, column, date_order, decimal_comma=commas)
            if values is None
            else (Attribute(name, "numeric"), values)
            for name, column, values in zip(names, cells_of, numbers, strict=True)
        ]
        kinds, cells = zip(*typed, strict=True)
        data = Dataset(relation_name(grid.source), kinds, cells, source=grid.source)
    grid.row_count = len(data)
    return data


def attribute_names(grid: Grid, plan: Plan, columns: Sequence[int]) -> list[str]:
    names = [plan.names[index] or f"att{index + 1}" for index in columns]
    for name, count in Counter(names).most_common(1):
        if count > 1:
            raise grid.error(
                f"{count} columns are named {name!r}. Rename them, "
                "or use --header no if the first row is data."
            )
    return names


def used_rows(grid: Grid, columns: Sequence[DictionaryColumn]) -> Array:
    """Which rows are not all blank. The others are counted for the note."""
    used = np.zeros(len(columns[0].codes), bool)
    for column in columns:
        if used.all():
            break
        used |= ~matches(column.texts, BLANK)[column.codes]
    grid.blank_rows += int((~used).sum())
    return used


def _columns(grid: TextGrid, plan: Plan) -> list[DictionaryColumn]:
    grid.text.loosen_numbers(plan.sample.rows, len(plan.names))
    columns = grid.text.whole_columns(plan.start, len(plan.names), plan.items)
    used = used_rows(grid, columns)
    return columns if used.all() else [column.take(used) for column in columns]


def _quick_columns(columns: Sequence[DictionaryColumn]) -> list[Array | None]:
    """The values of those that are plainly numbers. Short columns are tried many at a time."""
    if all(isinstance(column.texts, list) for column in columns):
        return [None] * len(columns)
    from arffmine.io.text.arrow import joined

    sizes = [len(column.texts) for column in columns]
    is_batch = len(columns) == 1 or sum(sizes) <= BATCH_TEXTS
    if is_batch and (values := quick_numbers(joined([c.texts for c in columns]))) is not None:
        parts = np.split(values, np.cumsum(sizes)[:-1])
        return [part.take(column.codes) for part, column in zip(parts, columns, strict=True)]
    if (half := len(columns) // 2) == 0:
        return [None]
    return _quick_columns(columns[:half]) + _quick_columns(columns[half:])


def _typed(
    grid: Grid, name: str, column: DictionaryColumn, date_order: str | None, *, decimal_comma: bool
) -> tuple[Attribute, Array]:
    """Numeric if it is all numbers that a float holds exactly as they are typed; or dates."""
    distinct = column.recoded(unite([column.texts]))
    codes, labels, _ = distinct.recoded(grid.labels(distinct.texts))
    if len(labels) and not matches(labels, r".*\d.*").any():
        return Attribute(name, "nominal", tuple(labels)), codes
    try:
        if (moments := whole_dates(labels, date_order)) is not None:
            return date_attribute(name, moments), np.hstack([moments, np.nan]).take(codes)
    except TimeError as odd:  # as labels they are read rightly too, so this is no question
        cure = " For dates, use --date-order." * bool(odd.readings)
        grid.remarks.append(f"{name!r} is nominal, as {odd.text!r:.40} {odd.problem}{cure}")
    numbers = numbers_in(labels, decimal_comma=decimal_comma)
    _, values, others = numbers
    has_numbers = not np.isnan(values).all()
    if not len(labels) or (has_numbers and not len(others) and not numbers.lose_digits):
        return Attribute(name, "numeric"), np.hstack([values, np.nan]).take(codes)
    is_figure = np.hstack([matches(labels, FIGURE), False])
    if len(others) and is_figure.take(codes).sum() > (codes >= 0).sum() / 2:
        grid.remarks.append(f"{name!r} is nominal, as {labels[others[0]]!r:.40} is no number.")
    return Attribute(name, "nominal", tuple(labels)), codes
