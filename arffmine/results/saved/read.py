"""Reading back a result that was saved as CSV, JSON, a workbook or Parquet."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

from arffmine.errors import ArffmineError, DataError
from arffmine.io.text.source import (
    Pipe,
    Source,
    file_type,
    peek,
    peekable,
    source_name,
    text_blocks,
)
from arffmine.results.patterns import Patterns
from arffmine.results.result import SAVED_MARK

if TYPE_CHECKING:
    from arffmine.results.saved.columns import Saved

BLOCK_BYTES = 1 << 22
JSON_OPENING = re.compile(rb'[^\w{]*\{\s*"\w+"\s*:')
NOT_A_RESULT = (
    "This is not a result that arffmine saved: {}. Save one with -o FILE.csv or FILE.json."
)


def read_result(source: Source) -> Patterns:
    """The itemsets, sequences or rules in a file that arffmine wrote."""
    from arffmine.results.saved.columns import to_listing

    source = peekable(source)
    name, kind = source_name(source), file_type(source)
    if kind == "parquet":
        saved = _from_parquet(source, name)
    elif kind == "workbook":
        from arffmine.io.grids.workbook import sheet_blocks

        saved = _from_text(sheet_blocks(source, name, None), name)
    else:
        saved = _from_text(text_blocks(source, size=BLOCK_BYTES), name)
    return Patterns.of(to_listing(saved))


def _from_text(blocks: Iterator[bytes], name: str) -> "Saved":
    from arffmine.results.saved.from_csv import read_csv
    from arffmine.results.saved.from_json import read_json

    first = next(blocks, b"")
    if JSON_OPENING.match(first):
        return read_json(b"".join([first, *blocks]), name)
    if separator := _separator(first):
        return read_csv(chain([first], blocks), name, separator)
    reason = "it is not JSON, and its first line lacks the columns count and format_version"
    raise DataError(NOT_A_RESULT.format(reason), source=name)


def _from_parquet(source: Source, name: str) -> "Saved":
    from arffmine.io.grids.parquet import read_parquet
    from arffmine.results.saved.from_json import read_json

    table = read_parquet(source)
    if head := (table.schema.metadata or {}).get(SAVED_MARK.encode()):
        return read_json(head, name, table)
    raise DataError(NOT_A_RESULT.format("it is a table of something else"), source=name)


def is_result(source: object) -> bool:
    """Whether this is a result, or a file that looks like one. Make a pipe `peekable` first."""
    if isinstance(source, Patterns):
        return True
    path = source if isinstance(source, str | os.PathLike) and os.path.isfile(source) else None
    if path is None and not isinstance(source, Pipe):
        return False
    if first := peek(source, "latin_1", size=1 << 12):  # any bytes will do
        return bool(JSON_OPENING.match(first) or _separator(first))
    return path is not None and _is_marked(path)


def _is_marked(path: str | os.PathLike[str]) -> bool:
    """Whether a workbook or Parquet file says that it is a result. Its rows are left unread."""
    from zipfile import BadZipFile, ZipFile

    with suppress(ArffmineError, OSError, ValueError, KeyError, BadZipFile):  # its reader says why
        if file_type(path) == "parquet":
            from pyarrow.parquet import read_schema

            return SAVED_MARK.encode() in (read_schema(path).metadata or ())
        with ZipFile(path) as book, book.open("docProps/core.xml") as properties:
            return SAVED_MARK.encode() in properties.read(1 << 16)
    return False


def _separator(text: bytes) -> str | None:
    """Of a saved CSV's header, which a spreadsheet may have changed."""
    header = text.partition(b"\n")[0]
    after_name = re.search(rb'\b(?:count|consequence)"?([,;\t])', header)
    return after_name[1].decode() if after_name and b"format_version" in header else None
