"""Patterns as an aligned table for a terminal."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn, pick
from arffmine.model.arrays import Array
from arffmine.results.listing import SIDE_COUNTS, Listing
from arffmine.results.notation import Speller, display_width, escape_controls
from arffmine.results.rows import formatted_cells, joined

Figure = TypeVar("Figure", float, Array)

GAP = "  "
WIDEST = 200  # a pattern wider than this moves its own row, and not the whole column
PREVIEW_ROWS = 10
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
    least = max(int(found.count.min(initial=found.total)), 1) / max(found.total, 1)
    share_decimals = max(DECIMALS, 2 - math.floor(math.log10(least)))

    def conversion(name: str, column: Array) -> str:
        if column.dtype.kind != "f":
            return "d" if column.dtype.kind in "iu" else "s"
        if "p" in name.split("_"):
            return f".{DECIMALS}g"
        return f".{share_decimals if name in SHARES else DECIMALS}f"

    figures = listing.head(0).figures().items()
    return {name: conversion(name, column) for name, column in figures if name not in SIDE_COUNTS}


def readable(value: str | bool) -> str:
    return "yes" if value is True else escape_controls(value or "")


def table_chunks(listing: Listing) -> Iterator[str]:
    if not len(listing.found):
        yield f"No {listing.kind}.\n"
        return
    spellers = {name: Speller(side) for name, side in listing.sides.items()}
    formats = _formats(listing, spellers)
    yield GAP.join(form.title(name) for name, form in formats.items()) + "\n"
    before = ["", *[GAP] * (len(formats) - 1)]
    for block in listing.blocks():
        sides, figures = block.sides, block.figures()
        columns = [
            spellers[name].cells(sides[name], form.width)
            if name in sides
            else form.cells(figures[name])
            for name, form in formats.items()
        ]
        yield joined(columns, before, "\n")


class Table(NamedTuple):
    """Cells as the terminal's table spells them, without the spaces that align them."""

    header: list[str]
    rows: Iterator[tuple[str, ...]]
    right: set[int]  # the columns of numbers


def table_of(listing: Listing) -> Table:
    kinds = conversions(listing)
    spellers = [Speller(side) for side in listing.sides.values()]

    def rows(block: Listing) -> Iterator[tuple[str, ...]]:
        figures = block.figures()
        columns = list(map(Speller.cells, spellers, block.sides.values()))
        columns += [ColumnFormat(kind, 1).cells(figures[name]) for name, kind in kinds.items()]
        return zip(*(pick(column.texts, column.codes) for column in columns), strict=True)

    right = {at for at, kind in enumerate(kinds.values(), len(spellers)) if kind != "s"}
    return Table([*listing.sides, *kinds], chain.from_iterable(map(rows, listing.blocks())), right)


def preview(listing: Listing) -> str:
    """The summary and the first rows."""
    more = len(listing.found) - PREVIEW_ROWS
    rows = "".join(table_chunks(listing.head(PREVIEW_ROWS))) if len(listing.found) else ""
    return f"{listing.summary()}\n{rows}{f'... and {more:,} more' if more > 0 else ''}".rstrip()


def _formats(listing: Listing, spellers: dict[str, Speller]) -> dict[str, ColumnFormat]:
    """A first pass over the rows finds each column's widest cell."""
    kinds = dict.fromkeys(spellers, "s") | conversions(listing)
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
