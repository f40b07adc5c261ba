"""Baskets from a table with a column for each item."""

from collections import Counter
from dataclasses import replace

import numpy as np

from arffmine.io.grids.grid import Grid
from arffmine.io.grids.grouping import flag_rows
from arffmine.io.grids.numbers import is_number
from arffmine.io.layouts import words
from arffmine.io.layouts.keeping import Chooser, Loaded
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.spelling import spellings, with_labels
from arffmine.io.layouts.table import attribute_names, used_rows
from arffmine.io.text.dictionary import DictionaryColumn, pick
from arffmine.io.text.texts import Vocabulary
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.transactions import Transactions

ABSENT, PRESENT, UNCLEAR = range(3)


def read_onehot(grid: Grid, plan: Plan, chooser: Chooser) -> Loaded:
    verdicts, names = _verdicts(plan), attribute_names(grid, plan, plan.items)
    aside = {index: Vocabulary() for index in (*plan.id[:1], *chooser.columns)}
    wanted = list(dict.fromkeys([*plan.items, *aside]))
    # A row of blanks is an empty basket only where blanks are how absence is shown.
    seen = {words.flag_word(cell) for i in plan.items for cell in plan.sample.fields[i].counts}
    skips_blanks = grid.separator and (
        ABSENT in map(verdicts.get, seen) or len(plan.names) > len(names)
    )
    parts = []
    for block, lines in grid.columns(plan.start, len(plan.names), wanted):
        found = np.array(
            [_marks(grid, *one, verdicts, plan.counts) for one in zip(block, names, strict=False)]
        )
        if found.max(initial=0) == UNCLEAR:
            row, index = np.argwhere(found.T == UNCLEAR)[0]
            word = block[index].texts[block[index].codes[row]].strip()
            raise grid.error(
                f"{word!r:.60} under {names[index]!r} means neither present nor absent. "
                "Correct it, or use --present, --layout onehot for quantities, or --layout table.",
                int(lines[row]),
            )
        rows = used_rows(grid, block).nonzero()[0] if skips_blanks else slice(None)
        parts.append(flag_rows(found[:, rows].T == PRESENT))
        for index, cells in aside.items():
            cells.add(block[wanted.index(index)].take(rows))
    data = Transactions(CSR.concatenate(parts), names, source=grid.source)
    grid.row_count = len(data)
    columns = {i: (c := cells.column()).recoded(grid.labels(c.texts)) for i, cells in aside.items()}
    if (kept := chooser.kept(columns, grid.remarks)) is not None:
        rows = kept.nonzero()[0]
        data = replace(data.take(rows), ids=list(map(str, (rows + 1).tolist())))
        columns = {index: column.take(rows) for index, column in columns.items()}
    if plan.id and (ids := columns[plan.id[0]]).codes.min(initial=0) >= 0:
        data = replace(data, ids=pick(ids.texts, ids.codes))
    labels = spellings(names, lambda: data.item_counts, chooser.options, grid.remarks, folds=False)
    return Loaded(
        with_labels(data, labels), chooser.segments(columns, np.arange(len(data)), [""] * len(data))
    )


def _verdicts(plan: Plan) -> dict[str, int]:
    """What each word, in lower case, means. Beside `present`, the commonest other is absent."""
    absent = dict.fromkeys(words.ABSENT, ABSENT)
    if plan.present is None:
        return absent | dict.fromkeys(words.PRESENT, PRESENT)
    present = words.flag_word(plan.present)
    fields = (plan.sample.fields[index] for index in plan.items)
    uses = Counter(
        words.mark_in(cell, field.name) for field in fields for cell in field.counts.elements()
    )
    del uses[present]
    return absent | {word: ABSENT for word, _ in uses.most_common(1)} | {present: PRESENT}


def _marks(
    grid: Grid, column: DictionaryColumn, name: str, verdicts: dict[str, int], counts: bool
) -> Array:
    def verdict(label: str) -> int:
        if counts and is_number(label):
            return PRESENT if float(label) > 0 else ABSENT
        return verdicts.get(words.mark_in(label, name), UNCLEAR)

    if column.indptr is not None:
        raise grid.error("A column holds lists. Use --layout baskets.")
    labels = grid.labels(list(column.texts))
    of_label = [*map(verdict, labels.texts), ABSENT]
    of_text: Array = np.array(of_label, np.int8)[np.hstack([labels.codes, -1])]
    return of_text.take(column.codes)
