"""From ARFF text to a dataset."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from arffmine.errors import note
from arffmine.io.arff.declarations import Declaration
from arffmine.io.arff.flaws import Flaws
from arffmine.io.arff.header import read_header
from arffmine.io.arff.lines import HeaderLines
from arffmine.io.arff.rows import ParsedRow, RowReader, all_labels
from arffmine.io.arff.settle import settle_labels, settle_omitted
from arffmine.io.arff.store import Full, ListedCells, Store, listed_cells
from arffmine.io.text.source import Source, file_size, source_name, text_blocks
from arffmine.model.arrays import indptr_of
from arffmine.model.dataset import Attribute, Dataset
from arffmine.threads import in_threads

if TYPE_CHECKING:
    from arffmine.io.arff.blocks import Block, BlockReader

SMALL_BLOCK = 4096  # bytes that are read line by line before the block reader could be set up
SPARE_ROWS = 1.1  # times the rows that the first block foretells


def read_arff(source: Source, encoding: str | None = None) -> Dataset:
    flaws = Flaws(source_name(source))
    data = parse_arff(text_blocks(source, encoding), flaws, size=file_size(source))
    for flaw, outcome in (
        (flaws.first_repair, "Read as it was meant, which Weka would not do."),
        (flaws.first_doubt, "Read as Weka reads it. arffmine check lists every such line."),
    ):
        if flaw:
            note(
                f"{data.source}{f', line {flaw.line}' * bool(flaw.line)}: {flaw.problem} {outcome}"
            )
    return data


def parse_arff(
    blocks: Iterator[bytes], flaws: Flaws, small: float = SMALL_BLOCK, size: int = 0
) -> Dataset:
    """Blocks of under `small` bytes are read line by line, and so is any that is unusual.

    `size` is the bytes of the whole file, where that is known.
    """
    lines = HeaderLines(blocks)
    header = read_header(lines, flaws)
    table, number = _Table(header.declarations, flaws), lines.number + 1

    def try_whole(text: bytes) -> "tuple[bytes, Block | None]":
        is_plain = len(text) >= small and not table.inner
        return text, table.block_reader.read(text) if is_plain else None

    # Strings are numbered as they are met, so their blocks must be read in order.
    for text, block in (map if table.strings else in_threads)(try_whole, lines.rest()):
        if block is None:
            table.read_lines(enumerate(text.decode().split("\n"), number))
            number += text.count(b"\n")
        else:
            if isinstance(block.rows, Full) and not table.store.rows:
                table.store.expect(int(len(block.rows.numbers) * size / len(text) * SPARE_ROWS))
            if block.rows is not None:
                table.store.add(block.rows, block.weights)
            number += block.lines
    return table.dataset(header.relation)


class _Table:
    """The rows of a file, or those of all the values of one relational attribute."""

    def __init__(self, declarations: Sequence[Declaration], flaws: Flaws) -> None:
        self.declarations, self.flaws = declarations, flaws
        self.reader = RowReader(declarations, flaws)
        self.store = Store(self.reader.attributes)
        kinds = [attribute.kind for attribute in self.reader.attributes]
        self.strings = {
            index: {text: code for code, text in enumerate(declarations[index].attribute.labels)}
            for index, kind in enumerate(kinds)
            if kind == "string"
        }
        self.inner = {
            index: _Table(declarations[index].nested, flaws)
            for index, kind in enumerate(kinds)
            if kind == "relational"
        }
        self.bag_sizes: list[int] = []
        self._waiting: list[ParsedRow] = []

    @cached_property
    def block_reader(self) -> "BlockReader":
        from arffmine.io.arff.blocks import BlockReader

        return BlockReader(self.reader, self.store, self.strings)

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> None:
        self._collect(lines)
        self._flush()

    def _collect(self, lines: Iterable[tuple[int, str]]) -> None:
        for number, line in lines:
            if row := self.reader.read(line, number):
                if self.strings or self.inner:
                    self._number_texts(row, number)
                self._waiting.append(row)

    def _number_texts(self, row: ParsedRow, number: int) -> None:
        """Replace each string and relational value by its code."""
        for position, value in enumerate(row.values):
            if isinstance(value, str):
                index = position if row.indices is None else row.indices[position]
                if (codes := self.strings.get(index)) is not None:
                    row.values[position] = codes.setdefault(value, len(codes))
                else:
                    row.values[position] = self.inner[index]._add_bag(value, number)

    def _add_bag(self, text: str, number: int) -> int:
        before = len(self._waiting)
        self._collect((number, line) for line in text.replace("\r", "\n").split("\n"))
        self.bag_sizes.append(len(self._waiting) - before)
        return len(self.bag_sizes) - 1

    def _flush(self) -> None:
        for table in self.inner.values():
            table._flush()
        rows, self._waiting = self._waiting, []
        if rows:
            self.store.add(self._part(rows), np.array([row.weight for row in rows]))

    def _part(self, rows: list[ParsedRow]) -> Full | ListedCells:
        store = self.store
        values = np.array(list(chain.from_iterable(row.values for row in rows)), float)
        braces = np.array([row.indices is not None for row in rows])
        if braces.any():
            every = range(len(self.declarations))
            listed = [every if row.indices is None else row.indices for row in rows]
            attributes = np.fromiter(chain.from_iterable(listed), np.intp)
            return ListedCells(np.array(list(map(len, listed))), attributes, values, braces)
        matrix = values.reshape(len(rows), -1)
        kept = store.is_present(matrix)
        if store.is_thin(1 - kept.mean()):
            return listed_cells(matrix, kept)
        return Full(matrix[:, store.coded], matrix[:, store.numbered])

    def dataset(self, relation: str) -> Dataset:
        attributes = tuple(map(self._attribute, range(len(self.declarations))))
        weights, sparse_rows = self.store.weights(), self.store.sparse_rows()
        cells = self.store.cells(attributes)
        data = Dataset(relation, attributes, cells, weights, sparse_rows, self.flaws.source)
        data = settle_labels(data, self.declarations, self.flaws)
        return data if sparse_rows is None else settle_omitted(data, self.flaws)

    def _attribute(self, index: int) -> Attribute:
        declaration = self.declarations[index]
        attribute = declaration.attribute
        if index in self.inner:
            inner = self.inner[index]
            rows = inner.dataset(attribute.name)
            bounds = indptr_of(np.array(inner.bag_sizes, np.int64)).tolist()
            bags = tuple(map(rows.take, map(slice, bounds, bounds[1:])))
            return attribute._replace(nested=rows.attributes, bags=bags)
        if index in self.strings:
            return attribute._replace(labels=tuple(self.strings[index]))
        if declaration.comma_labels:
            return attribute._replace(labels=all_labels(declaration))
        return attribute
