"""Rows and columns of cells, from a text or from typed columns, before their layout is known."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from arffmine.errors import DataError
from arffmine.io.grids.cells import SPACES, tidied
from arffmine.io.grids.delimited import HEAD_BYTES, CellBlock, Delimited, Dialect
from arffmine.io.grids.dialect import find_dialect
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.texts import matches
from arffmine.model.dataset import Dataset
from arffmine.wording import counted, some_of

SAMPLE_ROWS, SAMPLE_CELLS = 1000, 50_000
SPMF_LINES = re.compile(rb"(?:@(?:ITEM=|CONVERTED_FROM).*\n)+")
TOTALS_ROW = re.compile(rb'(?i)"?(?:grand )?totals?:?"? *[,;|\t][-.,;|\t" ]*\d[-\d.,;|\t" ]*')


class Grid(ABC):
    source: str
    sample: list[list[str]]  # the first rows that are not blank, trimmed
    lines: list[int]  # beside `sample`
    has_more: bool  # rows may follow the sample
    separator: str = ""  # none for typed columns, whose first row is always their names
    nominal: frozenset[int] = frozenset()  # the columns that an ARFF header declares so
    # For the note, filled in as the grid is read:
    skipped: list[str]
    remarks: list[str]
    row_count = blank_rows = 0

    def skip(self, count: int, things: str, why: str = "") -> None:
        if count:
            self.skipped.append(f"{counted(count, things)} {why}".strip())

    def skip_columns(self, names: Sequence[str]) -> None:
        if names:
            self.skipped.append(f"the column{'s' * (len(names) > 1)} {some_of(names)}")

    @abstractmethod
    def columns(self, start: int, width: int, wanted: Sequence[int]) -> Iterator[CellBlock]: ...

    @abstractmethod
    def labels(self, texts: Sequence[str]) -> DictionaryColumn:
        """The label that each text stands for, or MISSING."""

    @abstractmethod
    def error(self, problem: str, line: int | None = None) -> DataError: ...


class TextGrid(Grid):
    def __init__(
        self, blocks: Iterable[bytes], source: str, extension: str, separator: str | None
    ) -> None:
        self.source, self.skipped, self.remarks = source, [], []
        self.item_names: dict[str, str] = {}
        self.text = Delimited(self._less_totals(self._less_spmf_names(blocks)), source)
        self.text.dialect = (
            Dialect()
            if extension == ".xlsx"
            else find_dialect(self.text.head.decode(), extension, separator, source)
        )
        self.separator = self.text.dialect.separator
        self.sample, self.lines = [], []
        rows, lines = self.text.head_rows()
        for row, line in zip(rows, lines.tolist(), strict=True):
            if len(self.lines) == SAMPLE_ROWS:
                break
            if any(cells := [cell.strip(SPACES) for cell in row]):
                self.sample.append(list(filter(None, cells)) if self.separator == " " else cells)
                self.lines.append(line)
        self.has_more = len(self.lines) == SAMPLE_ROWS or len(self.text.head) >= HEAD_BYTES
        if not self.sample:
            list(self.text.rows())  # raises if an open quote is the cause
            raise self.error("There is no data here. Check that this is the right file.")

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> Iterator[CellBlock]:
        return self.text.columns(start, width, wanted)

    def skip_repeats_of(self, header_line: int) -> None:
        """Files that were joined have their header again further down."""
        self.text.unwanted_line = self.text.head.split(b"\n", header_line)[header_line - 1]

    def rows(self, start: int) -> Iterator[CellBlock]:
        """Every cell, as one column whose rows may be of any length."""
        for (cells,), lines in self.text.rows(start):
            if self.separator == " ":  # a run of spaces is one separator
                is_cell = ~matches(cells.texts, "")
                indptr, codes = cells.csr.keep(is_cell[cells.codes])
                cells = DictionaryColumn(codes, cells.texts, indptr)
            yield CellBlock([cells], lines)

    def labels(self, texts: Sequence[str]) -> DictionaryColumn:
        return tidied(texts)

    def error(self, problem: str, line: int | None = None) -> DataError:
        return DataError(problem, source=self.source, line=line)

    def _less_spmf_names(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """SPMF's files may begin with a line `@ITEM=1=apple` for each item."""
        blocks = iter(blocks)
        for block in blocks:
            top = found[0] if (found := SPMF_LINES.match(block)) else b""
            self.item_names |= dict(re.findall(r"(?m)^@ITEM=(\d+)=(.+)", top.decode()))
            if len(top) < len(block):
                yield block[len(top) :]
                yield from blocks

    def _less_totals(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        last = b""
        for block in blocks:
            yield last
            last = block
        if last.rstrip().endswith(b"\n```"):  # pasted from a chat or a README
            last = last.rstrip()[:-3]
        above, _, final = last.rstrip(b"\n,;\t ").rpartition(b"\n")
        if above and TOTALS_ROW.fullmatch(final) and _sums_up(final, above[-HEAD_BYTES:]):
            self.skipped.append("a row of totals")
            last = above + b"\n"
        yield last


class TypedGrid(Grid):
    """`column(index, rows)` gives some rows of a column as text; a cell may be a list."""

    def __init__(
        self,
        names: Sequence[str],
        length: int,
        column: Callable[[int, slice], DictionaryColumn],
        as_table: Callable[[], Dataset],
        source: str = "data",
    ) -> None:
        self.source, self.skipped, self.remarks = source, [], []
        self.as_table = as_table
        self._length, self._column = length, column
        if not names:
            raise self.error("There are no columns. Give a table with at least one.")
        head = slice(min(length, SAMPLE_ROWS, max(SAMPLE_CELLS // len(names), 10)))
        shown = [_shown(column(index, head)) for index in range(len(names))]
        self.sample = [list(names), *map(list, zip(*shown, strict=True))]
        self.lines, self.has_more = list(range(len(self.sample))), length > head.stop

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> Iterator[CellBlock]:
        columns = [self._column(index, slice(self._length)) for index in wanted]
        yield CellBlock(columns, np.arange(1, self._length + 1))

    def labels(self, texts: Sequence[str]) -> DictionaryColumn:
        return DictionaryColumn(np.arange(len(texts)), texts)

    def error(self, problem: str, line: int | None = None) -> DataError:
        return DataError(f"Row {line}: {problem}" if line else problem, source=self.source)


def _sums_up(final: bytes, above: bytes) -> bool:
    """`total` may be a label too: then other rows have it, or have larger numbers."""
    separator = re.findall(rb"[,;|\t]", final)[0]
    word, *figures = final.replace(b'"', b"").split(separator)
    rows = [line.split(separator) for line in above.replace(b'"', b"").split(b"\n")]
    exceeded = [
        any(row[at].isdigit() and float(row[at]) > float(figure) for row in rows if len(row) > at)
        for at, figure in enumerate(figures, 1)
        if figure.isdigit()
    ]
    return all(row[0] != word for row in rows) and not (exceeded and all(exceeded))


def _shown(column: DictionaryColumn) -> list[str]:
    texts = list(chain(column.texts, [""]))
    if column.indptr is None:
        return [texts[code] for code in column.codes.tolist()]
    return [str([texts[code] for code in row]) for row in column.csr.tolist()]
