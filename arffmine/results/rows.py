"""Rows of text from columns. A value is spelled once in a block, however many rows hold it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn, pick
from arffmine.model.arrays import Array
from arffmine.results.listing import Listing, Side
from arffmine.results.notation import Notation, Speller

SAVED_VERSION = 1  # a field that may be left out can be added without changing it


def cell_blocks(
    listing: Listing, notation: Notation, spell: Callable[[Array], DictionaryColumn]
) -> Iterator[list[DictionaryColumn]]:
    """Every column as text, a block of rows at a time. `spell` is for the figures."""
    spellers = {name: Speller(side, notation) for name, side in listing.sides.items()}
    for block in listing.blocks():
        yield [
            spellers[name].cells(column) if isinstance(column, Side) else spell(column)
            for name, column in block.columns().items()
        ]


def each_cell(column: DictionaryColumn) -> Sequence[str]:
    return pick(column.texts, column.codes)


def joined(columns: Sequence[DictionaryColumn], before: Sequence[str], end: str) -> str:
    """Each row's cells, with a fixed text before each cell and at the row's end."""
    parts: list[Array | str] = []
    after = [*[""] * (len(columns) - 1), end]
    for column, opening, closing in zip(columns, before, after, strict=True):
        texts = column.texts
        if 4 * len(texts) < len(column.codes):  # fewer pieces to join, for little work
            texts, opening, closing = [f"{opening}{text}{closing}" for text in texts], "", ""
        cells = np.fromiter(texts, object, len(texts)).take(column.codes)
        parts += [*[opening] * bool(opening), cells, *[closing] * bool(closing)]
    pieces = np.empty((len(columns[0].codes), len(parts)), object)
    for position, part in enumerate(parts):
        pieces[:, position] = part
    return "".join(pieces.ravel().tolist())


def formatted_cells(column: Array, spell: Callable[[Any], str]) -> DictionaryColumn:
    if column.dtype.kind in "OU":
        codes, values = DictionaryColumn.of(column.tolist())[:2]
        return DictionaryColumn(codes, list(map(spell, values)))
    numbers, codes = np.unique(column, return_inverse=True)
    return DictionaryColumn(codes, list(map(spell, numbers.tolist())))


def exact_cells(
    column: Array, quote: Callable[[str], str], not_finite: Mapping[str, str]
) -> DictionaryColumn:
    """Cells for a file. A number has the fewest digits that read back as itself.

    `not_finite` spells `nan`, `inf` and `-inf`.
    """
    if column.dtype.kind in "OU":
        return formatted_cells(column, quote)
    import orjson

    numbers, codes = np.unique(column, return_inverse=True)
    texts = orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY).decode()[1:-1].split(",")
    for position in (~np.isfinite(numbers)).nonzero()[0]:
        texts[position] = not_finite[str(numbers[position])]
    return DictionaryColumn(codes, texts)
