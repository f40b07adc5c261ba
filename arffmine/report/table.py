"""Patterns as an aligned table for a terminal."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffmine.model.ragged import Array
from arffmine.report.listing import SIDE_COUNTS, Listing
from arffmine.report.notation import Speller, display_width, harmless
from arffmine.report.rows import filled, texts_of

GAP = "  "
WIDEST = 200  # a pattern wider than this moves its own row, and not the whole column
PREVIEW_ROWS = 10
DECIMALS = 3
SHARES = ("support", "coverage", "leverage")  # as small as the support, so they need its decimals


class Layout(NamedTuple):
    """How one column is printed."""

    conversion: str  # for the % operator
    width: int

    @property
    def is_text(self) -> bool:
        return self.conversion == "s"

    def padded(self, value: str | bool) -> str:
        text = readable(value)
        return text + " " * (self.width - display_width(text))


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
    return "yes" if value is True else harmless(value or "")


def table_chunks(listing: Listing) -> Iterator[str]:
    if not len(listing.found):
        yield f"No {listing.kind}.\n"
        return
    spellers = {name: Speller(side) for name, side in listing.sides.items()}
    layouts = _layouts(listing, spellers)
    titles = (
        name.ljust(layout.width) if layout.is_text else name.rjust(layout.width)
        for name, layout in layouts.items()
    )
    yield GAP.join(titles).rstrip() + "\n"
    for block in listing.blocks():
        yield _lines(block, spellers, layouts)


def preview(listing: Listing) -> str:
    """The summary and the first rows."""
    more = len(listing.found) - PREVIEW_ROWS
    rows = "".join(table_chunks(listing.head(PREVIEW_ROWS))) if len(listing.found) else ""
    return f"{listing.summary()}\n{rows}{f'... and {more:,} more' if more > 0 else ''}".rstrip()


def _layouts(listing: Listing, spellers: dict[str, Speller]) -> dict[str, Layout]:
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
    return {name: Layout(conversion, widths[name]) for name, conversion in kinds.items()}


def _widest(column: Array, conversion: str) -> int:
    if conversion == "s":
        return min(max(display_width(readable(value)) for value in set(column.tolist())), WIDEST)
    if conversion.endswith("g"):
        return len("1.23e-100")
    finite = column[np.isfinite(column)]
    return max(
        len(f"%{conversion}" % end) for end in (finite.min(initial=0), finite.max(initial=0))
    )


def _lines(block: Listing, spellers: dict[str, Speller], layouts: dict[str, Layout]) -> str:
    fields, columns = [], []
    for name, side in block.sides.items():
        texts, width = spellers[name].texts(side), layouts[name].width
        if all(map(str.isascii, texts)):
            fields.append(f"%-{width}s")
        else:  # the % operator counts characters, not columns
            padding = np.maximum(width - spellers[name].widths(side), 0)
            fields.append("%-*s")
            columns.append((padding + np.fromiter(map(len, texts), int)).tolist())
        columns.append(texts)
    for name, column in block.figures().items():
        if layout := layouts.get(name):
            fields.append("%s" if layout.is_text else f"%{layout.width}{layout.conversion}")
            columns.append(texts_of(column, layout.padded) if layout.is_text else column.tolist())
    text = filled(GAP.join(fields) + "\n", columns)
    return "\n".join(map(str.rstrip, text.split("\n"))) if fields[-1] == "%s" else text
