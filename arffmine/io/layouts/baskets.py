"""Baskets from rows of items, from (id, item) pairs, and from one-hot tables."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from arffmine.io.coded import Coded, matches
from arffmine.io.layouts.cells import BLANK
from arffmine.io.layouts.grid import Grid
from arffmine.io.layouts.grouping import flag_rows, grouped, in_label_order
from arffmine.io.layouts.lines import Cells, Lines, read_lines
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.sample import flag_word
from arffmine.io.layouts.table import attribute_names
from arffmine.model.items import ABSENT_WORDS, PRESENT_WORDS
from arffmine.model.ragged import Array, Ragged
from arffmine.model.transactions import Transactions

ABSENT, PRESENT, UNCLEAR = range(3)


def read_baskets(grid: Grid, plan: Plan) -> Transactions:
    """Rows with the same id make one basket. Baskets come as their ids first appear."""
    lines = read_lines(grid, plan)
    grid.row_count = lines.rows
    items = sorted_items(lines.items[0])
    if lines.ids is None:
        owners, baskets = lines.in_blocks(np.arange(lines.rows)), lines.rows
    else:
        owners, baskets = lines.ids.blocks, len(lines.ids.labels)
        report_missing_ids(grid, lines)
        lines = lines._replace(ids=None)  # frees the ids' texts
    size = sum(map(len, items.blocks))
    rows = grouped(lines.pairs(owners), size, baskets, len(items.labels))
    return without_unused(Transactions(rows, list(items.labels), source=grid.source))


def sorted_items(items: Cells) -> Cells:
    return items.recoded(in_label_order(Coded(np.arange(len(items.labels)), items.labels)))


def report_missing_ids(grid: Grid, lines: Lines) -> None:
    missing = sum(int((codes < 0).sum()) for codes in lines.ids.blocks) if lines.ids else 0
    grid.skip(missing, "row", "with no id")


def without_unused(data: Transactions) -> Transactions:
    """An item may have been only in rows that were skipped."""
    if data.item_counts.all():
        return data
    items = Coded(data.baskets.values, data.labels).keeping(data.item_counts.nonzero()[0])
    return Transactions(Ragged(data.baskets.offsets, items.codes), items.texts, source=data.source)


def read_onehot(grid: Grid, plan: Plan, present: str | None) -> Transactions:
    verdicts = _verdicts(plan, present)
    columns = [index for index in plan.items if _holds_marks(plan.sample.column(index), verdicts)]
    if not columns:
        wanted = repr(present) if present else "0/1, true/false or yes/no"
        raise grid.error(f"No column holds {wanted}. Name the word for an item with --present.")
    kept = set(columns)
    grid.skip_columns([plan.names[index] for index in plan.items if index not in kept])
    # A row of blanks is an empty basket only where blanks are how absence is shown.
    blank_is_absent = not any(
        verdicts.get(flag_word(cell)) == ABSENT for cell in plan.sample.counts
    )
    parts = []
    for block, lines in grid.columns(plan.start, len(plan.names), columns):
        marks, used = np.empty((len(columns), len(lines)), np.int8), np.zeros(len(lines), bool)
        for index, column in enumerate(block):
            marks[index] = _marks(grid, column, verdicts)
            if not blank_is_absent and grid.separator and not used.all():
                used |= ~matches(column.texts, BLANK)[column.codes]
        if (marks == UNCLEAR).any():
            row, index = np.argwhere(marks.T == UNCLEAR)[0]
            word = block[index].texts[block[index].codes[row]]
            raise grid.error(
                f"{word!r:.60} under {plan.names[columns[index]]!r} means neither present nor "
                "absent. Correct it, or use --present or --layout table.",
                int(lines[row]),
            )
        if not blank_is_absent and grid.separator:
            grid.blank_rows += int((~used).sum())
            marks = marks[:, used]
        parts.append(flag_rows(marks.T == PRESENT))
    data = Transactions(
        Ragged.concatenate(parts), attribute_names(grid, plan, columns), None, grid.source
    )
    grid.row_count = len(data)
    return data


def _verdicts(plan: Plan, present: str | None) -> dict[str, int]:
    """What each word, in lower case, means. Beside `present`, the commonest other is absent."""
    absent = dict.fromkeys(ABSENT_WORDS, ABSENT)
    if present is None:
        return absent | dict.fromkeys(PRESENT_WORDS, PRESENT)
    columns = ([flag_word(cell) for cell in plan.sample.column(index)] for index in plan.items)
    words = Counter(word for column in columns if flag_word(present) in column for word in column)
    del words[flag_word(present)]
    return (
        absent | {word: ABSENT for word, _ in words.most_common(1)} | {flag_word(present): PRESENT}
    )


def _holds_marks(cells: Sequence[str], verdicts: dict[str, int]) -> bool:
    return not cells or any(flag_word(cell) in verdicts for cell in cells)


def _marks(grid: Grid, column: Coded, verdicts: dict[str, int]) -> Array:
    if column.offsets is not None:
        raise grid.error("A column holds lists. Use --layout baskets.")
    labels = grid.labels(list(column.texts))
    of_label = [*(verdicts.get(flag_word(label), UNCLEAR) for label in labels.texts), ABSENT]
    of_text: Array = np.array(of_label, np.int8)[np.append(labels.codes, -1)]
    return of_text.take(column.codes)
