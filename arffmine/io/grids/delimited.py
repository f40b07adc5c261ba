"""The one CSV reader: RFC 4180, block by block, into coded columns.

The standard library reads small files and untidy blocks. pyarrow reads the rest, five times as
fast, but takes too long to import for a small file and cannot read rows of different lengths.
"""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from io import StringIO
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from arffmine.errors import DataError, LimitError
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.source import source_name, text_blocks
from arffmine.io.text.texts import whole_columns
from arffmine.model.arrays import Array
from arffmine.threads import in_threads

BLOCK_BYTES = 1 << 22
LARGE_BYTES = 1 << 21  # past this, pyarrow repays its import
WIDE, MAX_JOINED = 500, 32  # so many columns get one more block at a time, up to a limit
HEAD_BYTES = 1 << 16
HEAD_LINES = 30  # at least, however long they are

_Split = tuple[bytes, int, list[DictionaryColumn] | None]  # text, lines, and cells if pyarrow could


class Dialect(NamedTuple):
    separator: str = ","
    single_quotes: bool = False  # they enclose too, with ARFF's escapes, as Weka writes them
    padded: bool = False  # spaces may come between a separator and a quote


class CellBlock(NamedTuple):
    columns: list[DictionaryColumn]
    lines: Array  # where each row begins


class Delimited:
    """A text that can be looked at through `head`, and then read once."""

    def __init__(self, blocks: Iterable[bytes], source: str) -> None:
        self.source, self.dialect = source, Dialect()
        self.unwanted_line = b""  # it is read as blank wherever it stands
        self.loose: Collection[int] = ()  # columns whose texts need not be distinct, for speed
        blocks = filter(None, blocks)
        first = next(blocks, b"")
        if len(first) < HEAD_BYTES:  # a last line with no line feed comes by itself
            first += next(blocks, b"")
        self._blocks = chain([first], blocks)
        self.is_large = len(first) > LARGE_BYTES
        enough = len(first) - len(first.split(b"\n", HEAD_LINES)[-1])
        self.head = first[: first.find(b"\n", max(HEAD_BYTES, enough)) + 1 or None]

    def head_rows(self) -> tuple[list[list[str]], Array]:
        """The first rows, blank ones too, and their lines."""
        rows, lines, _ = self._parse(self._requoted(_ended(self.head)), 1)
        return rows, lines

    def rows(self, start: int = 1) -> Iterator[CellBlock]:
        """From line `start` on, as one column whose rows have any number of cells."""
        return self._read(start, None, ())

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> Iterator[CellBlock]:
        """From line `start` on. Every row that is not blank must have `width` cells."""
        return self._read(start, width, wanted)

    def loosen_numbers(self, sample: Sequence[Sequence[str]], width: int) -> None:
        """In a large file, spare columns of mostly different numbers the search for repeats."""
        is_number = re.compile(r"-?[\d.]+").match
        columns = zip(*(row for row in sample if len(row) == width), strict=True)
        self.loose = {
            index
            for index, cells in enumerate(columns if self.is_large else ())
            if len(set(filter(is_number, cells))) > len(cells) / 2
        }

    def whole_columns(
        self, start: int, width: int, wanted: Sequence[int]
    ) -> list[DictionaryColumn]:
        blocks = (block.columns for block in self.columns(start, width, wanted))
        return whole_columns(blocks, len(wanted), [index in self.loose for index in wanted])

    def _read(self, start: int, width: int | None, wanted: Sequence[int]) -> Iterator[CellBlock]:
        def split(text: bytes) -> _Split:
            if self.unwanted_line and self.unwanted_line in text:
                text = re.sub(b"(?m)^%s$" % re.escape(self.unwanted_line), b"", text)
            count = int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))
            return (
                text,
                count,
                self._parse_fast(text, count, width, wanted) if self.is_large else None,
            )

        def ahead(numbered: tuple[int, bytes]) -> tuple[bytes, _Split | None]:
            """A later block nearly always begins with a whole row, so it need not wait its turn."""
            number, block = numbered
            return block, split(self._requoted(_ended(block))) if number else None

        line, unfinished = 1, b""
        blocks = _joined(self._blocks, min(len(wanted) // WIDE + 1, MAX_JOINED))
        for block, done in in_threads(ahead, enumerate(blocks)):
            if done is None or unfinished or line < start:
                *skipped, text = self._requoted(unfinished + _ended(block)).split(
                    b"\n", max(start - line, 0)
                )
                line, done = line + len(skipped), split(text)
            text, count, columns = done
            if columns:
                unfinished = b""
                yield CellBlock(columns, np.arange(line, line + count))
            else:
                rows, lines, unfinished = self._parse(text, line)
                cells = CellBlock([DictionaryColumn.of_rows(rows)], lines)
                yield cells if width is None else self._aligned(cells, width, wanted)
            line += count - unfinished.count(b"\n")
        if unfinished:
            raise self._open_quote(line)

    def _parse_fast(
        self, text: bytes, count: int, width: int | None, wanted: Sequence[int]
    ) -> list[DictionaryColumn] | None:
        from arffmine.io.text.arrow import parse_columns, parse_rows

        separator = self.dialect.separator
        if width is None:
            return None if b'"' in text else [parse_rows(text, separator)]
        padded_quote = self.dialect.padded and b'"' in text and _has_padded_quote(text, separator)
        if width == 1 or separator == " " or not separator.isascii() or padded_quote:
            return None
        return parse_columns(text, count, separator, width, wanted, self.loose)

    def _parse(self, text: bytes, line: int) -> tuple[list[list[str]], Array, bytes]:
        """The rows, their lines, and the text of a last row whose quote is still open."""
        texts = [*StringIO(text.decode(), newline="\n"), "\n"]  # an open quote swallows the last
        reader = self._reader(texts)
        try:
            rows = list(reader)
        except csv.Error:
            raise LimitError(
                f"A cell is longer than {csv.field_size_limit():,} characters. "
                "Look for a quote that is never closed, here or above.",
                source=self.source,
                line=line + reader.line_num - 1,
            ) from None
        starts = np.arange(len(rows))
        if len(rows) < len(texts):
            starts[1:] += np.cumsum(["".join(row).count("\n") for row in rows[:-1]], dtype=int)
            for row in (np.diff(starts) > 1).nonzero()[0]:
                self._check_quotes(texts[starts[row] : starts[row + 1]], line + int(starts[row]))
        return rows[:-1], line + starts[:-1], "".join(texts[starts[-1] : -1]).encode()

    def _reader(self, lines: list[str], strict: bool = False) -> Any:
        separator, _, padded = self.dialect
        return csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=strict)

    def _check_quotes(self, lines: list[str], line: int) -> None:
        """A row may span lines only if it is well quoted: a stray quote would swallow others."""
        try:
            list(self._reader(lines, strict=True))
        except csv.Error:
            raise self._open_quote(line) from None

    def _open_quote(self, line: int) -> DataError:
        problem = 'A quote is never closed. Close it, or write a quote inside quotes as "".'
        return DataError(problem, source=self.source, line=line)

    def _aligned(self, block: CellBlock, width: int, wanted: Sequence[int]) -> CellBlock:
        cells = block.columns[0]
        rows = cells.csr
        is_filled = np.array([bool(text.strip()) for text in cells.texts], bool)[cells.codes]
        filled = is_filled.nonzero()[0]
        row_of = rows.row_of_each()[filled]
        used = np.zeros(rows.rows, np.int64)  # how many cells there are, less blank ones at the end
        np.maximum.at(used, row_of, filled - rows.indptr[row_of] + 1)
        unfit = (used > width) | ((used > 0) & (rows.lengths < width))
        if unfit.any():
            row = int(unfit.argmax())
            raise DataError(
                f"Expected {width} cells in this row, but found {rows.lengths[row]}. Put quotes "
                f"around a value that holds {self.dialect.separator!r}, and ? for a missing one.",
                source=self.source,
                line=int(block.lines[row]),
            )
        kept = (used > 0) | (rows.lengths >= max(width, 2))
        starts = rows.indptr[:-1][kept]
        columns = [
            DictionaryColumn(cells.codes[starts + index], cells.texts).compact() for index in wanted
        ]
        return CellBlock(columns, block.lines[kept])

    def _requoted(self, text: bytes) -> bytes:
        """With Weka's single-quoted cells in double quotes."""
        if not self.dialect.single_quotes or b"'" not in text:
            return text
        edge = b"[^%s\\n]" % re.escape(self.dialect.separator.encode())
        enclosed = rb"""("(?<!%s")(?:[^"]|"")*"|'(?<!%s')(?:[^'\\\n]|\\.)*'(?= *(?! |%s)))"""
        parts = re.split(enclosed % (edge, edge, edge), text)
        parts[1::2] = map(_double_quoted, parts[1::2])
        return b"".join(parts)


def read_columns(
    source: Any,
    dialect: Dialect,
    encoding: str | None = None,
    *,
    header: bool = True,
    loose_numbers: bool = False,
) -> tuple[list[str], list[DictionaryColumn]]:
    """The first row, and every column with its texts untrimmed and in order of appearance."""
    text = Delimited(text_blocks(source, encoding, size=BLOCK_BYTES), source_name(source))
    text.dialect = dialect
    rows, lines = text.head_rows()
    first = next((index for index, row in enumerate(rows) if row), None)
    if first is None:
        list(text.rows())  # raises if an open quote is the cause
        raise DataError("The file is empty.", source=text.source)
    names = rows[first]
    start = int(lines[first]) + (1 + "".join(names).count("\n") if header else 0)
    if loose_numbers:
        text.loosen_numbers(rows[first + 1 :], len(names))
    return names, text.whole_columns(start, len(names), range(len(names)))


def _joined(blocks: Iterator[bytes], count: int) -> Iterator[bytes]:
    """Each column of each block has a fixed cost, so wide rows need larger blocks."""
    while some := list(islice(blocks, count)):
        yield b"".join(some)


def _ended(text: bytes) -> bytes:
    return text if text.endswith(b"\n") or not text else text + b"\n"


def _has_padded_quote(text: bytes, separator: str) -> bool:
    gap = re.escape(separator.encode())
    return bool(re.search(rb'"(?:(?<=[%s\n ] ")|(?<=^ "))' % gap, text))


@lru_cache(1 << 16)
def _double_quoted(cell: bytes) -> bytes:
    if cell.startswith(b'"'):
        return cell
    escapes = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}
    inner = re.sub(rb"\\(.)", lambda match: escapes.get(match[1], match[1]), cell[1:-1])
    return b'"%s"' % inner.replace(b'"', b'""')
