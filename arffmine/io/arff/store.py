"""Blocks of rows, kept small as they are read, and joined into a dataset's cells at the end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, indptr_of, narrowest
from arffmine.model.csr import CSR
from arffmine.model.dataset import MISSING, Attribute, SparseCells

WIDE = 64  # with this many attributes, dense rows that are mostly missing list only the rest
MOSTLY = 0.75


class Full(NamedTuple):
    """Every cell of some dense rows: as two matrices [row, attribute]."""

    codes: Array
    numbers: Array


class ListedCells(NamedTuple):
    """Some cells of each row."""

    lengths: Array
    attributes: Array
    values: Array
    braces: Array | None  # the sparse rows. Without any, a cell that is not listed is missing


class Store:
    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self.is_number = np.array([attribute.is_number for attribute in attributes], bool)
        self.coded, self.numbered = (~self.is_number).nonzero()[0], self.is_number.nonzero()[0]
        self.missing = np.where(self.is_number, np.nan, MISSING)
        self.rows = 0
        self._numbers, self._placed = np.empty((0, 0)), 0  # [attribute, row]; the rows in it
        self._parts: list[Full | ListedCells] = []
        self._weights: list[tuple[int, Array]] = []

    def expect(self, rows: int) -> None:
        """Make room for the numbers of this many dense rows, to spare a second copy of them all."""
        self._numbers = np.empty((len(self.numbered), rows))

    def add(self, part: Full | ListedCells, weights: Array | None) -> None:
        if weights is not None and (weights != 1).any():
            self._weights.append((self.rows, weights))
        start, self.rows = self.rows, self.rows + _row_count(part)
        if isinstance(part, Full):
            if start == self._placed and self.rows <= self._numbers.shape[1]:
                place, self._placed = self._numbers[:, start : self.rows].T, self.rows
                place[...] = part.numbers
                part = part._replace(numbers=place)
            self._parts.append(Full(_narrowed(part.codes), part.numbers))
        else:
            self._parts.append(_listed(*part))

    def is_thin(self, missing_share: float) -> bool:
        return len(self.is_number) >= WIDE and missing_share > MOSTLY

    def is_present(self, matrix: Array) -> Array:
        present: Array = ~np.isnan(matrix) & (matrix != self.missing)
        return present

    def weights(self) -> Array | None:
        if not self._weights:
            return None
        weights = np.ones(self.rows)
        for start, some in self._weights:
            weights[start : start + len(some)] = some
        return weights

    def sparse_rows(self) -> Array | None:
        if all(_braces(part) is None for part in self._parts):
            return None
        masks = [(_braces(part), _row_count(part)) for part in self._parts]
        return np.concatenate([np.zeros(n, bool) if mask is None else mask for mask, n in masks])

    def cells(self, attributes: Sequence[Attribute]) -> tuple[Array, ...] | SparseCells:
        """The cells, which empties the store. `attributes` now have all their labels."""
        if any(_braces(part) is not None for part in self._parts):
            empty = [a.kind == "nominal" and not a.labels for a in attributes]
            return self._sparse(attributes, np.array(empty) * MISSING, zero_filled=True)
        listed = sum(_row_count(part) for part in self._parts if isinstance(part, ListedCells))
        if 2 * listed > self.rows:
            return self._sparse(attributes, self.missing, zero_filled=False)
        return self._dense(attributes)

    def _dense(self, attributes: Sequence[Attribute]) -> tuple[Array, ...]:
        codes = np.empty((len(self.coded), self.rows), _code_type(attributes))
        is_placed = self._placed == self.rows > 0
        numbers = self._numbers if is_placed else np.empty((len(self.numbered), self.rows))
        stop = self.rows
        while self._parts:
            part = self._parts.pop()
            if isinstance(part, ListedCells):
                matrix = self._matrix(part)
                part = Full(matrix[:, self.coded], matrix[:, self.numbered])
            rows = slice(stop - len(part.codes), stop)
            codes[:, rows], stop = part.codes.T, rows.start
            if not is_placed:
                numbers[:, rows] = part.numbers.T
        columns = iter(codes), iter(numbers[:, : self.rows])
        return tuple(next(columns[a.is_number]).astype(a.dtype, copy=False) for a in attributes)

    def _sparse(
        self, attributes: Sequence[Attribute], fill: Array, zero_filled: bool
    ) -> SparseCells:
        parts = []
        for part in self._parts:
            if isinstance(part, Full) or (zero_filled and part.braces is None):
                matrix = self._matrix(part)
                kept = self.is_present(matrix) | zero_filled
                part = _listed(*listed_cells(matrix, kept))
            parts.append(part)
        self._parts = []
        lengths, listed, values, _ = zip(*parts, strict=True)
        kind = np.float64 if len(self.numbered) else _code_type(attributes)
        indices = np.concatenate(listed, dtype=narrowest(len(attributes)))
        cells = np.concatenate(values, dtype=kind, casting="unsafe")
        return SparseCells(
            CSR(indptr_of(np.concatenate(lengths)), indices), cells, fill.astype(kind)
        )

    def _matrix(self, part: Full | ListedCells) -> Array:
        """Every cell of some dense rows."""
        matrix = np.tile(self.missing, (_row_count(part), 1))
        if isinstance(part, Full):
            matrix[:, self.coded], matrix[:, self.numbered] = part
        else:
            matrix[np.arange(len(matrix)).repeat(part.lengths), part.attributes] = part.values
        return matrix


def listed_cells(matrix: Array, kept: Array) -> ListedCells:
    return ListedCells(kept.sum(1), kept.nonzero()[1], matrix[kept], None)


def _listed(lengths: Array, attributes: Array, values: Array, braces: Array | None) -> ListedCells:
    return ListedCells(_narrowed(lengths), _narrowed(attributes), _narrowed(values), braces)


def _row_count(part: Full | ListedCells) -> int:
    return len(part[0])


def _braces(part: Full | ListedCells) -> Array | None:
    return part.braces if isinstance(part, ListedCells) else None


def _code_type(attributes: Sequence[Attribute]) -> type[np.generic]:
    return narrowest(max((len(a.labels or a.bags) for a in attributes), default=0))


def _narrowed(values: Array) -> Array:
    """The same values as narrow integers, if they are whole and at least -1."""
    if values.dtype.kind == "f":
        small = (values == np.rint(values)) & (values < 2**31) & ~np.signbit(values)
        if not (small | (values == MISSING)).all():
            return values
    return values.astype(narrowest(int(values.max(initial=0))), copy=False)
