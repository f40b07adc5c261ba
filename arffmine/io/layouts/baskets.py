"""Baskets from rows of items, from (id, item) pairs, and from one-hot tables."""

from collections import Counter
from dataclasses import replace

import numpy as np

from arffmine.io.grids.grid import Grid
from arffmine.io.grids.grouping import flag_rows, grouped, in_label_order
from arffmine.io.grids.numbers import is_number
from arffmine.io.layouts.lines import Cells, read_lines
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.sample import flag_word
from arffmine.io.layouts.table import attribute_names, used_rows
from arffmine.io.options import ReadOptions
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute
from arffmine.model.items import ABSENT_WORDS, PRESENT_WORDS, every_item, present_label
from arffmine.model.transactions import Transactions

ABSENT, PRESENT, UNCLEAR = range(3)


def read_baskets(grid: Grid, plan: Plan) -> Transactions:
    """The baskets in order of appearance. Rows with one id make one basket."""
    lines = read_lines(grid, plan)
    columns, ids = list(map(sorted_items, lines.items)), lines.ids
    baskets = len(ids.labels) if ids else lines.rows
    if plan.by_column:
        owners = ids.whole().codes if ids else np.arange(lines.rows)
        rows = lines._replace(items=columns).united(owners, baskets)
        data = _answers(rows, attribute_names(grid, plan, plan.items), columns)
    else:
        blocks, labels = (
            ids.blocks if ids else lines.in_blocks(np.arange(baskets)),
            columns[0].labels,
        )
        data = Transactions(grouped(lines.pairs(blocks), baskets, len(labels)), list(labels))
    return replace(_without_unused(data), source=grid.source, ids=ids.labels if ids else None)


def _answers(rows: CSR, questions: list[str], columns: list[Cells]) -> Transactions:
    """Items named `question=answer`. As in a table, the no of a yes/no column is no item."""
    asked = [
        Attribute(q, "nominal", tuple(c.labels)) for q, c in zip(questions, columns, strict=True)
    ]
    items = every_item(asked)
    is_item = [present_label(asked[item.attribute]) in (None, item.label) for item in items]
    return Transactions(rows, [item.name for item in items]).keep_items(np.array(is_item, bool))


def sorted_items(items: Cells) -> Cells:
    return items.recoded(
        in_label_order(DictionaryColumn(np.arange(len(items.labels)), items.labels))
    )


def _without_unused(data: Transactions) -> Transactions:
    """An item may have been only in rows that were skipped."""
    if data.item_counts.all():
        return data
    items = DictionaryColumn(data.baskets.values, data.labels).keeping(
        data.item_counts.nonzero()[0]
    )
    return Transactions(CSR(data.baskets.indptr, items.codes), items.texts)


def read_onehot(grid: Grid, plan: Plan, options: ReadOptions) -> Transactions:
    """If the layout was asked for, a quantity above 0 means present too."""
    verdicts = _verdicts(plan, options.present)
    counts = options.layout == "onehot" and not options.present
    columns = _flag_columns(grid, plan, verdicts)
    names = attribute_names(grid, plan, columns)
    # A row of blanks is an empty basket only where blanks are how absence is shown.
    spells_absence = ABSENT in map(verdicts.get, map(flag_word, plan.sample.counts))
    parts = []
    for block, lines in grid.columns(plan.start, len(plan.names), columns):
        marks = np.array([_marks(grid, column, verdicts, counts) for column in block])
        if marks.max(initial=0) == UNCLEAR:
            row, index = np.argwhere(marks.T == UNCLEAR)[0]
            word = block[index].texts[block[index].codes[row]].strip()
            raise grid.error(
                f"{word!r:.60} under {names[index]!r} means neither present nor absent. "
                "Correct it, or use --present, --layout onehot for quantities, or --layout table.",
                int(lines[row]),
            )
        if spells_absence and grid.separator and not (used := used_rows(grid, block)).all():
            marks = marks[:, used]
        parts.append(flag_rows(marks.T == PRESENT))
    baskets = CSR.concatenate(parts)
    grid.row_count = baskets.rows
    return Transactions(baskets, names, source=grid.source)


def _verdicts(plan: Plan, present: str | None) -> dict[str, int]:
    """What each word, in lower case, means. Beside `present`, the commonest other is absent."""
    absent = dict.fromkeys(ABSENT_WORDS, ABSENT)
    if present is None:
        return absent | dict.fromkeys(PRESENT_WORDS, PRESENT)
    columns = (list(map(flag_word, plan.sample.column(index))) for index in plan.items)
    present = flag_word(present)
    words = Counter(word for column in columns if present in column for word in column)
    del words[present]
    return absent | {word: ABSENT for word, _ in words.most_common(1)} | {present: PRESENT}


def _flag_columns(grid: Grid, plan: Plan, verdicts: dict[str, int]) -> list[int]:
    """Those with any word for present or absent. The others are skipped."""
    words = {index: set(map(flag_word, set(plan.sample.column(index)))) for index in plan.items}
    others = {index for index in plan.items if words[index] and words[index].isdisjoint(verdicts)}
    if len(others) == len(plan.items):
        raise grid.error("No column marks items with 1, true or yes. Give the word with --present.")
    grid.skip_columns([plan.names[index] for index in sorted(others)])
    return [index for index in plan.items if index not in others]


def _marks(grid: Grid, column: DictionaryColumn, verdicts: dict[str, int], counts: bool) -> Array:
    def verdict(label: str) -> int:
        is_bought = counts and is_number(label) and float(label) > 0
        return verdicts.get(flag_word(label), PRESENT if is_bought else UNCLEAR)

    if column.indptr is not None:
        raise grid.error("A column holds lists. Use --layout baskets.")
    labels = grid.labels(list(column.texts))
    of_label = [*map(verdict, labels.texts), ABSENT]
    of_text: Array = np.array(of_label, np.int8)[np.hstack([labels.codes, -1])]
    return of_text.take(column.codes)
