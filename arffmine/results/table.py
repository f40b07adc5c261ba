"""Patterns as an aligned table for a terminal."""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array
from arffmine.results.listing import SIDE_COUNTS, Listing, Side
from arffmine.results.notation import Speller, display_width, escape_controls
from arffmine.results.rows import each_cell, formatted_cells, joined

Figure = TypeVar("Figure", float, Array)

GAP = "  "
WIDEST = 200  # a pattern wider than this moves its own row, and not the whole column
DECIMALS = 3
SHARES = ("support", "coverage", "leverage")  # as small as the support, so they need its decimals


class ColumnFormat(NamedTuple):
    """How one column is printed."""

    conversion: str  # for the % operator
    width: int

    def title(self, name: str) -> str:
        return name.ljust(self.width) if self.conversion == "s" else name.rjust(self.width)

    def cells(self, column: Array) -> DictionaryColumn:
        if self.conversion == "s":
            return formatted_cells(column, self._padded)
        column = half_up(column) if column.dtype.kind == "f" else column
        return formatted_cells(column, f"%{self.width}{self.conversion}".__mod__)

    def _padded(self, value: str | bool) -> str:
        text = readable(value)
        return text + " " * (self.width - display_width(text))


def half_up(values: Figure) -> Figure:
    """A hair further from zero, so that printing rounds a half up, as people do: 1/16 is 0.063."""
    return values * (1 + 2**-48)


def conversions(listing: Listing) -> dict[str, str]:
    """The figures that people are shown, each with its conversion for the % operator."""
    found = listing.found
    least = max(int(found.count.min()), 1) / found.total if len(found) and found.total else 1
    share_decimals = max(DECIMALS, 2 - math.floor(math.log10(least)))

    def conversion(name: str, column: Array) -> str:
        if column.dtype.kind != "f":
            return "d" if column.dtype.kind in "iu" else "s"
        if "p" in name.split("_"):
            return f".{DECIMALS}g"
        return f".{share_decimals if name.removeprefix('test_') in SHARES else DECIMALS}f"

    figures = listing.head(0).figures().items()
    return {name: conversion(name, column) for name, column in figures if name not in SIDE_COUNTS}


def readable(value: str | bool) -> str:
    return "yes" if value is True else escape_controls(value or "")


def table_chunks(listing: Listing) -> Iterator[str]:
    if not len(listing.found):
        yield f"No {listing.kind}.\n"
        return
    formats = _formats(listing)
    yield GAP.join(form.title(name) for name, form in formats.items()) + "\n"
    before = ["", *[GAP] * (len(formats) - 1)]
    yield from (joined(columns, before, "\n") for columns in _cells(listing, formats))


def _cells(listing: Listing, formats: dict[str, ColumnFormat]) -> Iterator[list[DictionaryColumn]]:
    spellers = {name: Speller(side) for name, side in listing.sides.items()}
    for block in listing.blocks():
        yield [
            spellers[name].cells(column, formats[name].width)
            if isinstance(column, Side)
            else formats[name].cells(column)
            for name, column in block.columns().items()
            if name in formats
        ]


def _shown(listing: Listing) -> dict[str, str]:
    """The conversion of each column that is shown, in their order."""
    kinds = dict.fromkeys(listing.sides, "s") | conversions(listing)
    return {name: kinds[name] for name in listing.header if name in kinds}


class Table(NamedTuple):
    """Cells as the terminal's table spells them, without the spaces that align them."""

    header: list[str]
    rows: Iterator[tuple[str, ...]]
    right: set[int]  # the columns of numbers


def table_of(listing: Listing) -> Table:
    kinds = _shown(listing)
    blocks = _cells(listing, {name: ColumnFormat(kind, 0) for name, kind in kinds.items()})
    rows = (row for columns in blocks for row in zip(*map(each_cell, columns), strict=True))
    return Table(list(kinds), rows, {at for at, kind in enumerate(kinds.values()) if kind != "s"})


def preview(first: Listing, whole: Listing) -> str:
    """The summary of the whole, and its first rows."""
    more = len(whole) - len(first)
    rows = "".join(table_chunks(first)) if len(first) else ""
    return f"{whole.summary()}\n{rows}{f'... and {more:,} more' if more else ''}".rstrip()


def _formats(listing: Listing) -> dict[str, ColumnFormat]:
    """A first pass over the rows finds each column's widest cell."""
    kinds = _shown(listing)
    spellers = {name: Speller(side) for name, side in listing.sides.items()}
    widths = {name: len(name) for name in kinds}
    for block in listing.blocks():
        columns = block.figures()
        for name, conversion in kinds.items():
            if name in spellers:
                needed = spellers[name].widths(block.sides[name])
                widest = int(needed.max(initial=0, where=needed <= WIDEST))
            else:
                widest = _widest(columns[name], conversion)
            widths[name] = max(widths[name], widest)
    if kinds[last := list(kinds)[-1]] == "s":
        widths[last] = 0
    return {name: ColumnFormat(conversion, widths[name]) for name, conversion in kinds.items()}


def _widest(column: Array, conversion: str) -> int:
    if conversion == "s":
        return min(max(display_width(readable(value)) for value in set(column.tolist())), WIDEST)
    if conversion.endswith("g"):
        return len("1.23e-100")
    finite = half_up(column[np.isfinite(column)])
    return max(
        len(f"%{conversion}" % end) for end in (finite.min(initial=0), finite.max(initial=0))
    )
