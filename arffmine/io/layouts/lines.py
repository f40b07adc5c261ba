"""The pass over the data that baskets, pairs and events share: each row's id, time and items."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.io.grids.cells import BLANK, split_cells, tidied
from arffmine.io.grids.delimited import CellBlock
from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.grids.grouping import grouped, in_label_order
from arffmine.io.grids.numbers import NO_NUMBER
from arffmine.io.grids.objects import Numbered
from arffmine.io.layouts.ids import check_restarts, joined_ids, spread_over
from arffmine.io.layouts.keeping import Chooser, Columns
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.quantities import Quantities
from arffmine.io.layouts.spelling import spellings
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.texts import Vocabulary, matches
from arffmine.model.arrays import Array, indptr_of, narrowest, occurrences_of
from arffmine.model.csr import CSR
from arffmine.model.dataset import MISSING

TOTAL = r"(?i:(.* |sub-?)?totals?:?)"


class Cells(NamedTuple):
    """One column in blocks, which are never joined, so that they can be freed one by one."""

    blocks: list[Array]
    labels: Sequence[str]

    def whole(self) -> DictionaryColumn:
        return DictionaryColumn(np.concatenate([np.zeros(0, np.int8), *self.blocks]), self.labels)

    def recoded(self, labels: DictionaryColumn) -> "Cells":
        new_codes = np.hstack([labels.codes, MISSING]).astype(narrowest(len(labels.texts)))
        for index, codes in enumerate(self.blocks):
            self.blocks[index] = new_codes.take(codes)
        return Cells(self.blocks, labels.texts)


class Lines(NamedTuple):
    ids: Cells | None
    times: list[Cells]  # none; a time; or a date and a time of day
    items: list[Cells]  # one, or one for each attribute
    places: list[list[tuple[int, Array | None]]]  # beside their blocks: the row block, indptr
    sizes: list[int]  # how many rows each row block has
    lines: Array  # of each row, if there are times
    aside: Columns  # the columns that only choose rows or divide baskets

    @property
    def rows(self) -> int:
        return sum(self.sizes)

    def pairs(self, owners: list[Array], attribute: int = 0) -> Iterator[tuple[Array, Array]]:
        """Each item beside its row's owner. Both are used up, to free their memory."""
        blocks = self.items[attribute].blocks
        for block, indptr in reversed(self.places[attribute]):
            del owners[block + 1 :]
            owner = owners[block]
            yield owner if indptr is None else owner.repeat(np.diff(indptr)), blocks.pop()

    def united(self, owners: Array, count: int) -> CSR:
        """The items of `count` owners, given each row's. Each attribute's follow the last one's."""
        firsts = indptr_of(np.array([len(column.labels) for column in self.items], int))
        pairs = (
            (owner, np.where(codes < 0, -1, codes + firsts[index]))
            for index in range(len(self.items))
            for owner, codes in self.pairs(self.in_blocks(owners), index)
        )
        return grouped(pairs, count, int(firsts[-1]))

    def in_blocks(self, values: Array) -> list[Array]:
        return np.split(values, np.cumsum(self.sizes[:-1], dtype=int))


def read_lines(grid: Grid, plan: Plan, chooser: Chooser) -> Lines:
    quantities = Quantities(plan, chooser)
    aside = [*chooser.columns, *quantities.columns]
    key_words = {index: Vocabulary() for index in (*plan.id, *plan.times, *aside)}
    item_words = [Vocabulary() for _ in range(len(plan.items) if plan.by_column else 1)]
    places: list[list[tuple[int, Array | None]]] = [[] for _ in item_words]
    sizes: list[int] = []
    were_split = False
    lines = [np.zeros(0, np.int64)]
    for columns, block_lines in _blocks(grid, plan, list(key_words)):
        for words, column in zip(key_words.values(), columns, strict=False):
            if column.indptr is not None:
                raise grid.error("The id or time column holds lists. Name another column.")
            words.add(column)
        for index, column in enumerate(columns[len(key_words) :]):
            if plan.item_separator and (grid.separator or column.indptr is None):
                column, were_split = split_cells(column, plan.item_separator), True
            item_words[index % len(item_words)].add(column)
            places[index % len(item_words)].append((len(sizes), column.indptr))
        sizes.append(len(block_lines))
        lines += [block_lines] * bool(plan.times)
    grid.row_count = sum(sizes)
    keys = {index: _labelled(grid, words) for index, words in key_words.items()}
    found = {index: keys[index].whole() for index in aside}
    ids = _ids(grid, plan, keys, sizes)
    if ids and plan.layout == "pairs" and len(plan.id) == 1 and not chooser.options.id:
        check_restarts(ids.blocks, len(ids.labels), plan, grid)
    if ids and chooser.conditions:
        found |= {c.column: spread_over(found[c.column], ids.whole()) for c in chooser.conditions}
    kept, bought = chooser.kept(found, grid.remarks), quantities.bought(found, grid)
    if kept is not None or bought is not None:
        ids = _in_blocks(_chosen(grid, ids, kept, bought), sizes)
    items = [_spelled(grid, _labelled(grid, w, trim=were_split), chooser) for w in item_words]
    times = [keys[index] for index in plan.times]
    return Lines(ids, times, items, places, sizes, np.concatenate(lines), found)


def _ids(grid: Grid, plan: Plan, keys: dict[int, Cells], sizes: list[int]) -> Cells | None:
    parts = [keys[index] for index in plan.id]
    if plan.layout != "baskets" and parts and plan.sample.fields[plan.id[0]].is_merged:
        grid.remarks.append("A blank id is that of the row above.")
        parts = list(map(_filled_down, parts))
    parts = list(map(_less_missing, parts))
    if len(parts) > 1:
        parts = [_in_blocks(joined_ids([part.whole() for part in parts]), sizes)]
    for ids in parts:
        grid.skip(sum(int((codes < 0).sum()) for codes in ids.blocks), "rows", "with no id")
    return parts[0] if parts else None


def _chosen(
    grid: Grid, ids: Cells | None, kept: Array | None, bought: Array | None
) -> DictionaryColumn:
    """A row that is left out has no id. So where rows had none, they are numbered."""
    numbers = Numbered(range(1, grid.row_count + 1))
    column = ids.whole() if ids else DictionaryColumn(np.arange(len(numbers)), numbers)
    if kept is not None:
        column = _only(column, kept)
    if bought is not None:
        before, column = len(column.texts), _only(column, bought)
        grid.skip(before - len(column.texts), "ids", "with only such lines")
    return column


def _only(ids: DictionaryColumn, rows: Array) -> DictionaryColumn:
    codes = np.where(rows, ids.codes, MISSING)
    is_used = np.zeros(len(ids.texts) + 1, bool)
    is_used[codes] = True
    texts = list(ids.texts) if isinstance(ids.texts, Numbered) else ids.texts
    return DictionaryColumn(codes, texts).keeping(is_used[:-1].nonzero()[0])


def _in_blocks(column: DictionaryColumn, sizes: list[int]) -> Cells:
    return Cells(np.split(column.codes, np.cumsum(sizes[:-1], dtype=int)), column.texts)


def _spelled(grid: Grid, items: Cells, chooser: Chooser) -> Cells:
    """In label order, and under their right names."""

    def counts() -> Array:
        codes = items.whole().codes
        return occurrences_of(codes[codes >= 0], len(items.labels))

    if isinstance(grid, TextGrid) and grid.item_names:  # SPMF's @ITEM lines
        items = items.recoded(DictionaryColumn.of(grid.item_names.get(n, n) for n in items.labels))
    items = items.recoded(
        in_label_order(DictionaryColumn(np.arange(len(items.labels)), items.labels))
    )
    labels = spellings(items.labels, counts, chooser.options, grid.remarks, folds=not grid.nominal)
    return items if labels is None else items.recoded(labels)


def _filled_down(ids: Cells) -> Cells:
    codes = ids.whole().codes
    codes = codes[np.maximum.accumulate(np.arange(len(codes)) * (codes >= 0))]
    return _in_blocks(DictionaryColumn(codes, ids.labels), list(map(len, ids.blocks)))


def _less_missing(ids: Cells) -> Cells:
    """Among numbered ids, NA, NULL or Subtotal is no id: its rows must not become one basket."""
    is_missing = matches(ids.labels, f"{NO_NUMBER}|{TOTAL}")
    if not is_missing.any() or not (matches(ids.labels, r".*\d.*") | is_missing).all():
        return ids
    if len(ids.labels) <= 2 * matches(ids.labels, NO_NUMBER).sum():
        return ids
    every = DictionaryColumn(np.arange(len(is_missing)), ids.labels)
    return ids.recoded(every.keeping((~is_missing).nonzero()[0]))


def _labelled(grid: Grid, words: Vocabulary, *, trim: bool = False) -> Cells:
    cells = Cells(*words.finish())
    labels = tidied(cells.labels) if trim else grid.labels(cells.labels)
    return cells if labels.texts is cells.labels else cells.recoded(labels)


def _blocks(grid: Grid, plan: Plan, keys: list[int]) -> Iterator[CellBlock]:
    """The key columns, then the item columns."""
    if not isinstance(grid, TextGrid) or not (plan.open_ended or grid.separator == " "):
        if isinstance(grid, TextGrid):
            ids = (plan.sample.fields[index] for index in plan.id)
            grid.text.loose = [id.index for id in ids if id.distinct > id.size / 2]
        wanted = list(dict.fromkeys([*keys, *plan.items]))
        for columns, lines in grid.columns(plan.start, len(plan.names), wanted):
            yield CellBlock([columns[wanted.index(i)] for i in (*keys, *plan.items)], lines)
        return
    for (cells,), lines in grid.rows(plan.start):
        is_filled = ~matches(cells.texts, BLANK)
        used = cells.csr.keep(is_filled[cells.codes]).lengths > 0
        if not used.all():
            grid.blank_rows += int((~used).sum())
            cells, lines = cells.take(used), lines[used]
        apart = [*keys, *(plan.items if plan.by_column else [])]
        pooled = [] if plan.by_column else [_item_cells(cells, plan)]
        yield CellBlock([*(_cell_at(cells, index) for index in apart), *pooled], lines)


def _cell_at(cells: DictionaryColumn, index: int) -> DictionaryColumn:
    rows = cells.csr
    codes = np.full(rows.rows, MISSING, np.int32)
    has_it = rows.lengths > index
    codes[has_it] = cells.codes[rows.indptr[:-1][has_it] + index]
    return DictionaryColumn(codes, cells.texts).compact()


def _item_cells(cells: DictionaryColumn, plan: Plan) -> DictionaryColumn:
    if len(plan.items) == len(plan.names):
        return cells
    rows = cells.csr
    is_item = np.zeros(len(plan.names) + 1, bool)
    is_item[plan.items], is_item[-1] = True, plan.open_ended
    position = np.arange(len(rows.values)) - rows.indptr[:-1].repeat(rows.lengths)
    indptr, codes = rows.keep(is_item.take(position, mode="clip"))
    return DictionaryColumn(codes, cells.texts, indptr).compact()
