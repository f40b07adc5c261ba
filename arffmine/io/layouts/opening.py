"""From a file or an object to a grid of cells, or to data that needs no layout."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from arffmine.errors import DataError, OptionError
from arffmine.io.direct import load_directly
from arffmine.io.grids.delimited import BLOCK_BYTES
from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.grids.objects import are_events, from_flags, from_lists, rows_of
from arffmine.io.grids.onehot_frames import from_flag_frame, is_crosstab, less_margins
from arffmine.io.grids.typed import dataset_grid, rows_grid, unnested
from arffmine.io.layouts.pasted import as_cells
from arffmine.io.options import DEFAULTS, NONE, ReadOptions
from arffmine.io.text.foreign import is_frame, is_pandas_frame
from arffmine.io.text.source import (
    Source,
    extension,
    file_type,
    is_file,
    peek,
    peekable,
    source_name,
    text_blocks,
)
from arffmine.model.dataset import Dataset
from arffmine.model.positions import attribute_index
from arffmine.model.transactions import Data

ARFF_START = re.compile(rb"(?i)\s*(?:%[^\n]*\n\s*)*@(?:relation|attribute)\s")
MARKUP_START = re.compile(rb"(?i)\s*<(?:!doctype|html|table|\?xml)\b")
Opened = tuple[Grid | Data, ReadOptions]  # the data itself, if it needs no layout


def open_source(source: Any, options: ReadOptions, *, by: bool = False) -> Opened:
    """With `by`, a column is to be set aside, so even a frame of flags comes as a grid."""
    data = load_directly(source, options.encoding)
    if isinstance(data, Dataset) and options.reshapes:
        return _opened_dataset(data, options)
    if data is not None:
        return data, options
    if is_file(source):
        return _opened_file(peekable(source), options)
    if is_frame(source):
        return _opened_frame(source, options, by=by)
    return _opened_rows(source, options)


def is_arff(source: Source, encoding: str | None) -> bool:
    """By its name or its text. `source` is what `peekable` gave."""
    return extension(source) == ".arff" or bool(ARFF_START.match(peek(source, encoding)))


def _opened_dataset(data: Dataset, options: ReadOptions) -> Opened:
    is_nested = any(attribute.kind == "relational" for attribute in data.attributes)
    if is_nested and (options.layout == "events" or options.time):
        id = attribute_index(options.id[0], data.names) if options.id else None
        data = unnested(data, id)
        options = replace(options, id=(data.names[0],))
    return dataset_grid(data), options


def _opened_file(source: Source, options: ReadOptions) -> Opened:
    name, kind = source_name(source), file_type(source)
    if options.sheet and kind != "workbook":
        raise OptionError("--sheet is for a workbook. Leave it out.")
    if kind == "parquet":
        from arffmine.io.grids.frames import frame_grid
        from arffmine.io.grids.parquet import read_parquet

        return frame_grid(read_parquet(source), options, name), options
    if kind == "workbook":
        return TextGrid(_blocks(source, options), name, ".xlsx", None), options
    start = peek(source, options.encoding)
    if ARFF_START.match(start):
        from arffmine.io.arff.reader import read_arff

        return open_source(read_arff(source, options.encoding), options)
    if MARKUP_START.match(start):
        problem = "This is a web page or XML. Download the data itself, or save it as CSV."
        raise DataError(problem, source=name)
    blocks, separator = _blocks(source, options), options.separator
    if not separator:
        blocks, separator = as_cells(blocks)
    return TextGrid(blocks, name, extension(source), separator), options


def _opened_frame(frame: Any, options: ReadOptions, *, by: bool) -> Opened:
    if is_pandas_frame(frame):
        if is_crosstab(frame) and options.layout in (None, "onehot"):
            frame = less_margins(frame)
            if not options.columns and not options.present:
                frame = frame.reset_index(drop=True)
                options = replace(options, layout="onehot", id=NONE)
        is_open = not by and replace(options, layout=None, id=tuple(options.columns)) == DEFAULTS
        if is_open and options.layout in (None, "onehot") and (found := from_flag_frame(frame)):
            return found, options
    from arffmine.io.grids.frames import frame_grid

    return frame_grid(frame, options), options


def _opened_rows(source: Any, options: ReadOptions) -> Opened:
    is_matrix = isinstance(source, np.ndarray) and source.ndim == 2 and source.dtype.kind in "biuf"
    if is_matrix and options.layout in (None, "onehot") and (found := from_flags(source)):
        return found, options
    rows = rows_of(source)
    names_columns = options.columns or options.present
    if not names_columns and options.layout in (None, "events") and are_events(rows):
        return rows_grid(rows), replace(options, id=("1",), time="2", item=("3",))
    if names_columns or options.layout in ("pairs", "onehot", "table"):
        return rows_grid(rows), options
    ids = list(map(str, source)) if isinstance(source, Mapping) else None
    return from_lists(rows, ids, as_sequences=options.layout == "events"), options


def _blocks(source: Source, options: ReadOptions) -> Iterator[bytes]:
    if file_type(source) == "workbook":
        from arffmine.io.grids.workbook import sheet_blocks

        return sheet_blocks(source, source_name(source), options.sheet)
    return text_blocks(source, options.encoding, BLOCK_BYTES)


def read_rows(source: Any, encoding: str | None = None) -> list[list[str]]:
    """A small file's rows, of any length, as labels. A blank cell is ""."""
    blocks = _blocks(peekable(source), ReadOptions(encoding=encoding))
    first = next(blocks, b"")
    separator = None if re.search(b"[;|\t]", first) else ","  # spaces never part these cells
    grid, rows = TextGrid(chain([first], blocks), source_name(source), ".csv", separator), []
    for (cells,), _ in grid.rows(1):
        labels = cells.recoded(grid.labels(cells.texts))
        texts = [*labels.texts, ""]
        rows += [[texts[code] for code in row] for row in labels.csr.tolist()]
    return [row for row in rows if any(row)]
