"""From a dataset to ARFF text, a block of rows at a time.

With `decimals`, the text is Weka's to the byte. With None it is exact: it keeps every digit and
character, in spellings that Weka and liac-arff both read.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import chain

import numpy as np

from arffmine.io.arff.syntax import exact_label, exact_name, exact_quote, quote
from arffmine.io.text.numerals import number_strings, number_text
from arffmine.io.text.strings import StringArray, beside, merged
from arffmine.java import java_double
from arffmine.model.arrays import Array, batches, indptr_of
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute, Dataset, SparseCells
from arffmine.threads import in_threads

BLOCK_CELLS = 1 << 17


def arff_chunks(data: Dataset, decimals: int | None, *, blank_line: bool = True) -> Iterator[bytes]:
    """The whole file. `blank_line` follows `@data`, as it does in a filter's output."""
    yield (header_text(data, exact=decimals is None) + "\n" * blank_line).encode(errors="replace")
    yield from row_chunks(data, decimals)


def header_text(data: Dataset, *, exact: bool = False) -> str:
    """Everything up to and including the line `@data`."""
    relation = (exact_name if exact else quote)(data.relation)
    lines = [line for attribute in data.attributes for line in _declaration(attribute, exact)]
    return "\n".join([f"@relation {relation}", "", *lines, "", "@data", ""])


def _declaration(attribute: Attribute, exact: bool) -> Iterator[str]:
    named, quoted = (exact_name, exact_label) if exact else (quote, quote)
    name, kind = named(attribute.name), str(attribute.kind)
    if kind == "nominal":
        kind = "{" + ",".join(map(quoted, attribute.labels)) + "}"
    elif kind == "numeric" and exact and attribute.integer:
        kind = "integer"
    elif kind == "date":
        kind += " " + quoted(attribute.date_format)
    weight = "" if attribute.weight == 1 else f" {{{java_double(attribute.weight)}}}"
    yield f"@attribute {name} {kind}{weight}"
    if attribute.kind == "relational":
        for inner in attribute.nested:
            yield from _declaration(inner, exact)
        yield f"@end {name}"


def row_chunks(data: Dataset, decimals: int | None) -> Iterator[bytes]:
    """The rows, each in braces if `data.sparse_rows` says so."""
    return _RowWriter(data.attributes, decimals).chunks(data)


class _RowWriter:
    def __init__(self, attributes: Sequence[Attribute], decimals: int | None) -> None:
        self._attributes, self._decimals = attributes, decimals
        self._quoted = exact_quote if decimals is None else quote
        kinds = np.array([attribute.kind for attribute in attributes], str)
        self._is_numeric, self._is_date = kinds == "numeric", kinds == "date"
        self._is_text = (kinds == "string") | (kinds == "relational")
        self._is_coded = ~(self._is_numeric | self._is_date)
        self._is_empty = (kinds == "nominal") & np.array([not a.labels for a in attributes], bool)
        # One table has every attribute's texts, each run led by the text for a missing value.
        runs: dict[tuple[str, ...], int] = {}
        run_of = [runs.setdefault(self._texts(attribute), len(runs)) for attribute in attributes]
        self._first = indptr_of(np.array([len(run) + 1 for run in runs], np.int64))[run_of] + 1
        texts = chain.from_iterable(["?", *map(self._quoted, run)] for run in runs)
        self._labels = StringArray.of("," + text for text in texts)

    @cached_property
    def _narrow_labels(self) -> StringArray:
        return self._labels.narrowed()

    @cached_property
    def _indices(self) -> StringArray:
        return number_strings(np.arange(len(self._attributes)), before=",")

    def _texts(self, attribute: Attribute) -> tuple[str, ...]:
        if not attribute.bags:
            return attribute.labels
        inner = _RowWriter(attribute.nested, self._decimals)
        return tuple(b"".join(inner.chunks(bag)).decode()[:-1] for bag in attribute.bags)

    def chunks(self, data: Dataset) -> Iterator[bytes]:
        return in_threads(partial(self._lines, data), self._blocks(data))

    def _lines(self, data: Dataset, rows: slice) -> bytes:
        braces = None if data.sparse_rows is None else data.sparse_rows[rows]
        if braces is None and data.weights is None and self._is_coded.all():
            lines = self._labelled(self._matrix(data, rows))
        elif braces is None or not braces.any():
            lines = self._dense(self._matrix(data, rows))
        elif braces.all():
            lines = self._sparse(*self._listed(data, rows))
        else:
            both = (
                self._dense(self._matrix(data, rows)),
                self._sparse(*self._listed(data, rows)),
            )
            listed = braces.nonzero()[0]
            parts = [(np.arange(len(braces)), both[0]), (listed, both[1].take(listed))]
            lines = merged(parts, len(braces))
        if data.weights is not None:
            lines = beside(lines, self._weights(data.weights[rows]))
        return lines.text()[1:] + b"\n"

    def _stays_listed(self, data: Dataset) -> bool:
        """Whether the cells that the data omits are those that a sparse row may omit."""
        cells = data.cells
        return isinstance(cells, SparseCells) and bool(
            (((cells.fill == 0) | self._is_empty) & ~self._is_text).all()
        )

    def _blocks(self, data: Dataset) -> Iterator[slice]:
        all_sparse = data.sparse_rows is not None and data.sparse_rows.all()
        if all_sparse and isinstance(data.cells, SparseCells) and self._stays_listed(data):
            return batches(data.cells.attributes.indptr + np.arange(len(data) + 1), BLOCK_CELLS)
        step = max(BLOCK_CELLS // max(len(self._attributes), 1), 1)
        return (slice(start, start + step) for start in range(0, len(data), step))

    def _matrix(self, data: Dataset, rows: slice) -> Array:
        if isinstance(data.cells, SparseCells):
            return data.cells.take(rows).matrix()
        return np.array([column[rows] for column in data.cells]).T

    def _listed(self, data: Dataset, rows: slice) -> tuple[CSR, Array]:
        if isinstance(data.cells, SparseCells) and self._stays_listed(data):
            listed, values, _ = data.cells.take(rows)
            kept = values != 0
            return listed.keep(kept), values[kept]
        matrix = self._matrix(data, rows)
        kept = (matrix != 0) | self._is_text
        return CSR(indptr_of(kept.sum(1)), kept.nonzero()[1]), matrix[kept]

    def _labelled(self, matrix: Array) -> StringArray:
        """The quickest way, for labels alone: a string for each cell, in the narrowest words."""
        codes = np.add(matrix, self._first, order="C", dtype=np.intp, casting="unsafe")
        cells = self._narrow_labels.take(codes.ravel())
        cells.set_first_bytes(slice(None, None, len(self._first)), "\n")
        return cells

    def _dense(self, matrix: Array) -> StringArray:
        """A string for each row. Like every row's, it starts with the newline before it."""
        rows, width = matrix.shape
        cells = self._cells(np.tile(np.arange(width), rows), matrix.ravel())
        lines = cells.grouped(np.arange(rows + 1) * width)
        lines.set_first_bytes(slice(None), "\n")
        return lines

    def _sparse(self, listed: CSR, values: Array) -> StringArray:
        cells = self._cells(listed.values, values)
        cells.set_first_bytes(slice(None), " ")
        pairs = beside(self._indices.take(listed.values), cells).grouped(listed.indptr)
        filled = listed.lengths > 0
        pairs.set_first_bytes(filled, "{")
        return beside(StringArray.of(["\n{", "\n"]).take(filled.view(np.int8)), pairs, "}")

    def _cells(self, attributes: Array, values: Array) -> StringArray:
        """A comma and a value for each cell."""
        kinds = [
            (self._is_coded, self._label_strings),
            (self._is_numeric, self._number_strings),
            (self._is_date, self._date_strings),
        ]
        parts = []
        for is_kind, strings in kinds:
            if is_kind.all():
                return strings(attributes, values)
            if is_kind.any():
                where = is_kind.take(attributes).nonzero()[0]
                parts.append((where, strings(attributes[where], values[where])))
        return merged(parts, len(values))

    def _label_strings(self, attributes: Array, values: Array) -> StringArray:
        return self._labels.take(self._first.take(attributes) + values.astype(np.intp))

    def _number_strings(self, _: Array, values: Array) -> StringArray:
        return number_strings(values, self._decimals, before=",", nan="?")

    def _date_strings(self, attributes: Array, values: Array) -> StringArray:
        from arffmine.io.arff.dates import date_pattern

        texts = np.full(len(values), "?", object)
        for index in np.unique(attributes).tolist():
            where = (attributes == index) & ~np.isnan(values)
            dates = date_pattern(self._attributes[index].date_format).write_all(values[where])
            texts[where] = list(map(self._quoted, dates))
        return StringArray.of("," + text for text in texts.tolist())

    def _weights(self, weights: Array) -> StringArray:
        distinct, codes = np.unique(weights, return_inverse=True)
        numbers = distinct.tolist()
        texts = ("" if w == 1 else f",{{{number_text(w, self._decimals)}}}" for w in numbers)
        return StringArray.of(texts).take(codes)
