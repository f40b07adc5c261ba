"""The rows of a CSV file or a sheet, block by block: labels, with MISSING for `?`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from arffmine.errors import ArffmineError, DataError
from arffmine.io.grids.cells import protected
from arffmine.io.grids.delimited import Dialect
from arffmine.io.grids.grid import SAMPLE_ROWS, TextGrid
from arffmine.io.grids.typed import number_texts
from arffmine.io.layouts.pasted import as_cells
from arffmine.io.layouts.read import is_plain_baskets
from arffmine.io.layouts.shapes import never_empty
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.strings import StringArray
from arffmine.model.arrays import indptr_of
from arffmine.model.dataset import MISSING, Dataset, SparseCells
from arffmine.model.transactions import Events, Transactions

BLOCK_CELLS = 1 << 19


def table_rows(data: Dataset) -> Iterator[DictionaryColumn]:
    yield DictionaryColumn.of_rows([data.names])
    labels = DictionaryColumn.of(
        chain.from_iterable(attribute.labels for attribute in data.attributes)
    )
    firsts = indptr_of(np.array([len(attribute.labels) for attribute in data.attributes]))[:-1]
    kinds = np.array([attribute.kind for attribute in data.attributes])
    are_labels = (kinds != "numeric") & (kinds != "date")
    step = max(_block_cells(labels.texts) // len(kinds), 1)
    for start in range(0, len(data), step):
        block = data.take(slice(start, start + step)).cells
        matrix = block.matrix() if isinstance(block, SparseCells) else np.array(block).T
        codes, texts = np.empty(matrix.shape, np.int64), list(labels.texts)
        own = matrix[:, are_labels].astype(np.int64)
        shared = np.hstack([labels.codes, MISSING])
        codes[:, are_labels] = shared[np.where(own < 0, -1, own + firsts[are_labels])]
        for kind in "numeric", "date":
            numbers = number_texts(matrix[:, kinds == kind].ravel(), dated=kind == "date")
            shifted = np.where(numbers.codes < 0, MISSING, numbers.codes + len(texts))
            codes[:, kinds == kind] = shifted.reshape(len(codes), -1)
            texts += numbers.texts
        yield DictionaryColumn(codes.ravel(), texts, np.arange(len(codes) + 1) * len(kinds))


def basket_rows(data: Transactions, extension: str) -> Iterator[DictionaryColumn]:
    """A basket a row; with a header and ids only where the bare rows would be misread."""
    labels, is_spaced = list(data.labels), extension in (".dat", ".txt")
    if is_spaced and not {"-1", "-2"}.isdisjoint(labels):
        raise DataError("Between spaces, -1 and -2 mark sequences and are no items. Write CSV.")
    is_plain = is_spaced or (extension != ".xlsx" and _reads_back(data))
    if not is_plain:
        slots = range(1, max(int(data.baskets.lengths.max(initial=0)), 2) + 1)
        yield DictionaryColumn.of_rows([["id", *(f"item{slot}" for slot in slots)]])
    for rows, block in data.baskets.blocks(_block_cells(labels)):
        if is_plain:
            indptr, codes = never_empty(block)
            yield DictionaryColumn(codes, labels, indptr)
        else:
            ids = np.arange(block.rows) + len(labels)
            codes = np.insert(block.values.astype(np.int64), block.indptr[:-1], ids)
            texts = [*labels, *map(str, range(rows.start + 1, rows.stop + 1))]
            yield DictionaryColumn(codes, texts, indptr_of(block.lengths + 1))


def _reads_back(data: Transactions) -> bool:
    indptr, codes = never_empty(data.baskets.take(slice(SAMPLE_ROWS)))
    rows = DictionaryColumn(codes, list(data.labels), indptr).compact()
    head, separator = as_cells(delimited_text([rows], ","))
    try:
        grid = TextGrid(head, data.source, ".csv", separator)
    except ArffmineError:
        return False
    return grid.text.dialect == Dialect(padded=True) and is_plain_baskets(grid)


def spmf_text(data: Events) -> Iterator[bytes]:
    """Items are numbers there, so other names are declared in `@ITEM` lines."""
    labels = list(data.elements.labels)
    numbers = labels
    if not all(re.fullmatch("0|[1-9][0-9]{0,8}", label) for label in labels):
        for label in filter(re.compile("[\r\n]").search, labels):
            raise DataError(f"SPMF cannot hold the line break in {label!r}. Write CSV instead.")
        numbers = list(map(str, range(1, len(labels) + 1)))
        names = (f"@ITEM={number}={label}\n" for number, label in zip(numbers, labels, strict=True))
        yield "".join(["@CONVERTED_FROM_TEXT\n", *names]).encode(errors="replace")
    strings = StringArray.of([*(number + " " for number in numbers), "-2\n", "-1 "])
    elements = data.elements.baskets
    is_filled = elements.lengths > 0
    codes = np.insert(elements.values, elements.indptr[1:][is_filled], -1)
    ends = indptr_of(elements.lengths + is_filled)[data.indptr[1:]]
    yield strings.take(np.insert(codes, ends, -2)).text()


def delimited_text(blocks: Iterable[DictionaryColumn], separator: str) -> Iterator[bytes]:
    # Any usual separator is quoted, because a spreadsheet may split at another than ours.
    needs_quotes = re.compile(rf"""[",;|\t\r\n{separator}]|^['#%\ufeff]""").search
    for block in blocks:
        cells = [*map(protected, block.texts), "?"]
        cells = ['"' + c.replace('"', '""') + '"' if needs_quotes(c) else c for c in cells]
        strings = StringArray.of(separator + cell for cell in cells).take(block.codes)
        strings.set_first_bytes(block.csr.indptr[:-1], "\n")
        yield strings.text()[1:] + b"\n"


def _block_cells(labels: Sequence[str]) -> int:
    """Each block quotes every label again, so it must be much larger than they are."""
    return max(BLOCK_CELLS, 16 * len(labels))
