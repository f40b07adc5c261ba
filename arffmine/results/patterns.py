"""What every miner returns: a list of patterns that prints, saves and turns into a DataFrame."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar, overload

import numpy as np

from arffmine.errors import needs_extra
from arffmine.model.arrays import Array
from arffmine.model.origin import Origin
from arffmine.results.result import FORMATS, Chunks, Result

if TYPE_CHECKING:
    import typing_extensions
    from pandas import DataFrame, Series

    from arffmine.results.charts.canvas import Chart
    from arffmine.results.listing import Found, Listing

    Rows = slice | Sequence[int] | Array | Series[Any]  # positions, or a mask
    Pattern = typing_extensions.TypeVar("Pattern", default=Any)
else:
    Pattern = TypeVar("Pattern")  # it takes a default only from Python 3.13

PREVIEW_ROWS, NOTEBOOK_ROWS = 10, 20
FIRST_ROWS = 200  # up to here, a look does not sort the rest


class Patterns(Result, Generic[Pattern]):
    """Itemsets, sequences or rules. Index it for one pattern; slice or mask it for several."""

    formats = FORMATS

    def __init__(
        self,
        found: "Found",
        origin: Origin,
        *,
        measures: Sequence[str] | None = None,
        extra: Mapping[str, Array] | None = None,
        order: Callable[[int], Array] | None = None,
    ) -> None:
        """`extra` has further columns, beside `found`. `order(n)` gives the first n rows to show,
        and is not called until they are looked at."""
        self.origin, self.measures = origin.without_folders(), measures
        self._found, self._extra, self._order = found, extra or {}, order

    @classmethod
    def of(cls, listing: "Listing") -> Self:
        return cls(listing.found, listing.origin, measures=listing.measures, extra=listing.extra)

    def part(self, listing: "Listing") -> "Patterns[Pattern]":
        """What a slice or a mask gives. A subclass whose methods suit any rows overrides this."""
        part: Patterns[Pattern] = Patterns.of(listing)
        part.files = self.files
        return part

    @cached_property
    def listing(self) -> "Listing":
        """The patterns and their columns, in order. They take the place of the unsorted ones."""
        if self._order:
            ordered = self._stored.take(self._order(len(self)))
            self._found, self._extra, self._order = ordered.found, ordered.extra, None
        return self._stored

    @cached_property
    def _first(self) -> "Listing":
        return self._stored.take(self._order(FIRST_ROWS)) if self._order else self._stored

    def _head(self, rows: int) -> "Listing":
        is_few = self._order and rows <= FIRST_ROWS < len(self)
        return (self._first if is_few else self.listing).head(rows)

    @property
    def _stored(self) -> "Listing":
        from arffmine.results.listing import Listing

        return Listing(self._found, self._extra, self.origin, self.measures)

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[Pattern]:
        return iter(self.listing)

    @overload
    def __getitem__(self, rows: "int | np.integer[Any]") -> Pattern: ...
    @overload
    def __getitem__(self, rows: "Rows") -> "Patterns[Pattern]": ...
    def __getitem__(self, rows: Any) -> Any:
        if isinstance(rows, str):
            raise TypeError(f"A result is indexed by rows. For a column: to_pandas()[{rows!r}]")
        if isinstance(rows, int | np.integer):
            if not -len(self) <= rows < len(self):
                raise IndexError(f"There are {len(self)} patterns, so no index {rows}.")
            row = int(rows) % len(self)
            return self._head(row + 1).take(slice(row, None)).rows()[0]
        if isinstance(rows, slice) and (rows.step or 1) > 0:
            rows = slice(*rows.indices(len(self)))
            chosen = self._head(rows.stop).take(rows)
        else:
            chosen = self.listing.take(_row_numbers(rows))
        origin = self.origin._replace(command=())  # which would give every row
        return self.part(replace(chosen, origin=origin))

    def __repr__(self) -> str:
        from arffmine.results.table import preview

        return preview(self._head(PREVIEW_ROWS), self._stored)

    def _repr_html_(self) -> str:
        from arffmine.results.html.views import notebook_html

        return notebook_html(self._head(NOTEBOOK_ROWS), self._stored)

    def to_pandas(self, style: Literal["mlxtend"] | None = None) -> "DataFrame":
        """A row for each pattern. Its items are a tuple of names.

        `style="mlxtend"` gives the columns and frozensets of mlxtend's frames.
        """
        with needs_extra("pandas"):
            from arffmine.results.frame import data_frame

        return data_frame(self.listing, style)

    def to_arrow(self) -> Any:
        """A `pyarrow.Table` with a row for each pattern. Items are a list of dictionary codes."""
        from arffmine.results.arrow import arrow_table

        return arrow_table(self.listing)

    def text(self) -> Chunks:
        """The "text" format, which a result with a report of its own overrides."""
        from arffmine.results.table import table_chunks

        return table_chunks(self.listing)

    def render(self, format: str) -> Chunks:
        if format == "csv":
            from arffmine.results.csv_rows import csv_chunks

            return csv_chunks(self.listing)
        if format == "json":
            from arffmine.results.json_rows import json_chunks

            return json_chunks(self.listing)
        if format == "xlsx":
            from arffmine.results.workbook import xlsx_chunks

            return xlsx_chunks(self.listing)
        if format == "parquet":
            from arffmine.results.arrow import parquet_chunks

            return parquet_chunks(self.listing)
        if format in ("markdown", "latex"):
            from arffmine.results.markup import MARKUPS
            from arffmine.results.table import table_of

            return MARKUPS[format].table(*table_of(self.listing))
        return self.page() if format == "html" else self.text()

    def page(self) -> Chunks:
        from arffmine.results.html.pages import patterns_page

        return patterns_page(self.listing)

    def charts(self) -> tuple[str, list["Chart"]]:
        from arffmine.results.charts.choice import pattern_charts

        return self.listing.summary(), pattern_charts(self.listing)


def _row_numbers(rows: Any) -> Array | slice:
    """Numbers or a mask, from a list, an array or a pandas column."""
    if isinstance(rows, slice):
        return rows
    return np.asarray(rows) if len(rows) else np.zeros(0, np.intp)
