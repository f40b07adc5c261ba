"""The pass over the data that baskets, pairs and events share: each row's id, time and items."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.io.grids.cells import BLANK, split_cells, tidied
from arffmine.io.grids.delimited import CellBlock
from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.grids.grouping import grouped
from arffmine.io.grids.numbers import NO_NUMBER
from arffmine.io.layouts.plan import Plan
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.texts import Vocabulary, matches
from arffmine.model.arrays import Array, indptr_of, narrowest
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


def read_lines(grid: Grid, plan: Plan) -> Lines:
    keys = [index for index in (plan.id, plan.time, plan.clock) if index is not None]
    key_words = [Vocabulary() for _ in keys]
    item_words = [Vocabulary() for _ in range(len(plan.items) if plan.by_column else 1)]
    places: list[list[tuple[int, Array | None]]] = [[] for _ in item_words]
    sizes: list[int] = []
    were_split = False
    lines = [np.zeros(0, np.int64)]
    for columns, block_lines in _blocks(grid, plan, keys):
        for words, column in zip(key_words, columns, strict=False):
            if column.indptr is not None:
                raise grid.error("The id or time column holds lists. Name another column.")
            words.add(column)
        for index, column in enumerate(columns[len(keys) :]):
            if plan.item_separator and (grid.separator or column.indptr is None):
                column, were_split = split_cells(column, plan.item_separator), True
            item_words[index % len(item_words)].add(column)
            places[index % len(item_words)].append((len(sizes), column.indptr))
        sizes.append(len(block_lines))
        lines += [block_lines] * (plan.time is not None)
    found = dict(zip(keys, (_labelled(grid, words) for words in key_words), strict=True))
    ids = None if plan.id is None else found.pop(plan.id)
    times = list(found.values())
    if ids and plan.layout in ("pairs", "events") and plan.sample.is_merged(plan.id or 0):
        grid.remarks.append("A blank id is that of the row above.")
        ids = _filled_down(ids)
    grid.row_count = sum(sizes)
    if ids := ids and _less_missing(ids):
        grid.skip(sum(int((codes < 0).sum()) for codes in ids.blocks), "rows", "with no id")
    items = [_labelled(grid, words, trim=were_split) for words in item_words]
    return Lines(ids, times, items, places, sizes, np.concatenate(lines))


def _filled_down(ids: Cells) -> Cells:
    codes = ids.whole().codes
    codes = codes[np.maximum.accumulate(np.arange(len(codes)) * (codes >= 0))]
    return Cells(np.split(codes, np.cumsum(list(map(len, ids.blocks)))[:-1]), ids.labels)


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
        if isinstance(grid, TextGrid) and plan.id is not None:
            ids = plan.sample.column(plan.id)
            grid.text.loose = [plan.id] if len(set(ids)) > len(ids) / 2 else []
        yield from grid.columns(plan.start, len(plan.names), [*keys, *plan.items])
        return
    for (cells,), lines in grid.rows(plan.start):
        is_filled = ~matches(cells.texts, BLANK)
        used = cells.ragged.keep(is_filled[cells.codes]).lengths > 0
        if not used.all():
            grid.blank_rows += int((~used).sum())
            cells, lines = cells.take(used), lines[used]
        apart = [*keys, *(plan.items if plan.by_column else [])]
        pooled = [] if plan.by_column else [_item_cells(cells, plan)]
        yield CellBlock([*(_cell_at(cells, index) for index in apart), *pooled], lines)


def _cell_at(cells: DictionaryColumn, index: int) -> DictionaryColumn:
    rows = cells.ragged
    codes = np.full(rows.rows, MISSING, np.int32)
    has_it = rows.lengths > index
    codes[has_it] = cells.codes[rows.indptr[:-1][has_it] + index]
    return DictionaryColumn(codes, cells.texts).compact()


def _item_cells(cells: DictionaryColumn, plan: Plan) -> DictionaryColumn:
    if len(plan.items) == len(plan.names):
        return cells
    rows = cells.ragged
    is_item = np.zeros(len(plan.names) + 1, bool)
    is_item[plan.items], is_item[-1] = True, plan.open_ended
    position = np.arange(len(rows.values)) - rows.indptr[:-1].repeat(rows.lengths)
    indptr, codes = rows.keep(is_item.take(position, mode="clip"))
    return DictionaryColumn(codes, cells.texts, indptr).compact()
