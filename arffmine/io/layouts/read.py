"""From a file or an object to the model, through its layout."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from arffmine.errors import DataError, OptionError, note
from arffmine.io.delimited import BLOCK_BYTES
from arffmine.io.layouts.baskets import read_baskets, read_onehot
from arffmine.io.layouts.grid import Grid, TextGrid
from arffmine.io.layouts.objects import from_flags, from_lists, is_collection, rows_of
from arffmine.io.layouts.plan import plan_for
from arffmine.io.layouts.summary import summary
from arffmine.io.layouts.survey import Survey
from arffmine.io.layouts.table import read_table
from arffmine.io.layouts.typed import dataset_grid, rows_grid, unnested
from arffmine.io.load import Data, ReadOptions, extension
from arffmine.io.source import source_name, text_blocks
from arffmine.model.dataset import Dataset

ARFF_START = re.compile(rb"(?i)\s*(?:%[^\n]*\n\s*)*@(?:relation|attribute)\s")


def read_file(source: Any, options: ReadOptions) -> Data:
    name, kind = source_name(source), extension(source)
    if kind == ".parquet":
        from arffmine.io.layouts.frames import read_parquet

        return _read_frame(read_parquet(source, name), options, name)
    if kind == ".xls":
        raise DataError("This is Excel's old format. Save it as .xlsx or CSV.", source=name)
    blocks = _blocks(source, options)
    first = next(blocks, b"")
    if ARFF_START.match(first):
        from arffmine.io.arff.reader import read_arff

        stream: Any = _Stream(chain([first], blocks), name)
        return reshape(read_arff(stream), options)
    return _read_grid(TextGrid(chain([first], blocks), name, kind, options.separator), options)


def read_rows(source: Any, encoding: str | None = None) -> list[list[str]]:
    """A small file's rows, of any length, as labels. A blank cell is ""."""
    blocks = _blocks(source, ReadOptions(encoding=encoding))
    first = next(blocks, b"")
    separator = None if re.search(b"[;|\t]", first) else ","  # spaces never part these cells
    grid, rows = TextGrid(chain([first], blocks), source_name(source), ".csv", separator), []
    for (cells,), _ in grid.rows(1):
        labels = cells.recoded(grid.labels(cells.texts))
        texts = [*labels.texts, ""]
        rows += [[texts[code] for code in row] for row in labels.ragged.tolist()]
    return [row for row in rows if any(row)]


def read_object(source: Any, options: ReadOptions) -> Data:
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        return _read_frame(source, options, "data")
    is_matrix = isinstance(source, np.ndarray) and source.ndim == 2 and source.dtype.kind in "biuf"
    if is_matrix and options.layout in (None, "onehot") and (found := from_flags(source)):
        return found
    rows = rows_of(source)
    if not options.reshapes or options.layout == "events":
        options = _with_event_columns(rows, options)
    if (
        options.id
        or options.item
        or options.time
        or options.present
        or options.layout
        in (
            "pairs",
            "onehot",
            "table",
        )
    ):
        return _read_grid(rows_grid(rows), options)
    ids = list(map(str, source)) if isinstance(source, Mapping) else None
    return from_lists(rows, ids, as_sequences=options.layout == "events")


def reshape(data: Dataset, options: ReadOptions) -> Data:
    """A table with declared attributes, in the layout that the options ask for."""
    if not options.reshapes:
        return data
    are_events = options.layout == "events" or options.time
    if are_events and any(attribute.kind == "relational" for attribute in data.attributes):
        data = unnested(data, data.names.index(options.id) if options.id in data.names else None)
        options = replace(options, id=options.id or data.names[0])
    return _read_grid(dataset_grid(data), options)


def _read_frame(frame: Any, options: ReadOptions, name: str) -> Data:
    from arffmine.io.layouts.frames import flag_frame, frame_grid

    may_be_flags = options in (ReadOptions(), ReadOptions(layout="onehot"))
    if may_be_flags and (found := flag_frame(frame, name)):
        return found
    return _read_grid(frame_grid(frame, options, name), options)


def _read_grid(grid: Grid, options: ReadOptions) -> Data:
    survey = Survey(grid, options)
    plan = plan_for(survey)
    data: Data
    if plan.layout == "table":
        data = read_table(grid, plan)
    elif plan.layout == "onehot":
        data = read_onehot(grid, plan, options.present)
    elif plan.layout == "events":
        from arffmine.io.layouts.events import read_events

        data = read_events(grid, plan, options.date_order)
    else:
        data = read_baskets(grid, plan)
    note(summary(grid, plan, data, has_header=survey.has_header))
    return data


def _blocks(source: Any, options: ReadOptions) -> Iterator[bytes]:
    if extension(source) == ".xlsx":
        from arffmine.io.layouts.workbook import sheet_blocks

        return sheet_blocks(source, source_name(source), options.sheet)
    if options.sheet:
        raise OptionError("--sheet is for an .xlsx workbook. Leave it out.")
    return text_blocks(source, options.encoding, BLOCK_BYTES)


def _with_event_columns(rows: Sequence[Any], options: ReadOptions) -> ReadOptions:
    """For rows like (7, 3, ["a", "b"]) or (7, 3, "a"): an id, a time, and what happened."""

    def is_event(row: Any) -> bool:
        if not isinstance(row, tuple | list) or len(row) != 3 or any(map(is_collection, row[:2])):
            return False
        is_timed = not isinstance(row[1], str) or row[1][:1].isdigit()
        return is_timed and (
            is_collection(row[2]) or (isinstance(row[2], str) and not row[2].isdigit())
        )

    if rows and not (options.id or options.time) and all(map(is_event, rows)):
        return replace(options, id="1", time="2", item=("3",))
    return options


class _Stream:
    """Blocks that were already begun, as a file: a pipe cannot be opened again."""

    def __init__(self, blocks: Iterator[bytes], name: str) -> None:
        self._blocks, self.name = blocks, name

    def read(self, size: int = -1) -> bytes:
        return next(self._blocks, b"")
