"""Python's own containers: lists of baskets, lists of sequences, and sparse matrices."""

from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from datetime import timedelta
from itertools import chain, count
from typing import Any

import numpy as np

from arffmine.errors import DataError
from arffmine.io.grids.grouping import baskets_of, flag_rows, in_label_order
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.foreign import is_frame
from arffmine.model.arrays import Array, indptr_of, lengths_of, narrowest
from arffmine.model.csr import CSR
from arffmine.model.transactions import Events, Transactions

BINARY = {"0", "1", "False", "True"}
BLOCK_CELLS = 1 << 22


class Numbered(Sequence[str]):
    """The names "0", "1"..., made only when they are shown."""

    def __init__(self, numbers: range) -> None:
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        picked = self._numbers[index]
        return Numbered(picked) if isinstance(picked, range) else str(picked)

    def __iter__(self) -> Iterator[str]:
        return map(str, self._numbers)


def from_sparse(matrix: Any) -> Transactions:
    """A row is a basket of the columns that are not zero. A canonical CSR matrix is not copied."""
    if matrix.ndim != 2:
        raise DataError("A sparse matrix needs a row for each basket and a column for each item.")
    rows = matrix.tocsr()
    if not (rows.has_canonical_format and _has_no_zeros(rows.data)):
        rows = rows.copy()
        rows.sum_duplicates()
        rows.data[rows.data != rows.data] = 0
        rows.eliminate_zeros()
    baskets = CSR(rows.indptr.astype(np.int64, copy=False), rows.indices[: rows.nnz])
    return Transactions(baskets, Numbered(range(rows.shape[1])))


def _has_no_zeros(values: Array) -> bool:
    return bool(values.all() if values.dtype == bool else values.min(initial=1) > 0)


def from_flags(matrix: Array) -> Transactions | None:
    """The baskets of a dense matrix, if it has nothing but 0, 1 and NaN."""
    parts = []
    width = matrix.shape[1]
    step = max(BLOCK_CELLS // max(width, 1), 1)
    for start in range(0, len(matrix), step):
        block = matrix[start : start + step]
        if block.dtype != bool:
            if ((block != 0) & (block != 1) & (block == block)).any():
                return None
            block = block == 1
        parts.append(flag_rows(block))
    return Transactions(CSR.concatenate(parts), Numbered(range(width)))


def from_lists(
    rows: Sequence[Any], ids: Sequence[str] | None = None, *, as_sequences: bool
) -> Transactions | Events:
    """Baskets; or sequences, whose elements are baskets or single items."""
    indptr, values = indptr_of(lengths_of(rows)), _flattened(rows)
    if not as_sequences and not (values and is_collection(values[0])):
        items = _items(values)
        if items.texts and {*items.texts[:3]} <= BINARY and np.diff(indptr).max() > 2:
            problem = 'These rows hold only 0 and 1. If each place is an item, use layout="onehot".'
            raise DataError(problem)
        return Transactions(baskets_of(CSR(indptr, items.codes)), items.texts, ids=ids)
    if any(issubclass(kind, set | frozenset) for kind in set(map(type, rows))):
        raise DataError("A set has no order. Give each sequence as a list.")
    return Events(_elements(values), indptr, ids or Numbered(range(1, len(rows) + 1)))


def are_events(rows: Sequence[Any]) -> bool:
    """Whether the rows are like (7, 3, ["a", "b"]) or (7, 3, "a"): an id, a time and items."""

    def is_event(row: Any) -> bool:
        if not isinstance(row, tuple | list) or len(row) != 3 or any(map(is_collection, row[:2])):
            return False
        _, time, items = row
        is_word = isinstance(items, str) and not isinstance(time, str)
        return is_word or is_collection(items)

    return bool(rows) and all(map(is_event, rows))


def _elements(values: list[Any]) -> Transactions:
    singles = _whole_numbers(values)
    nested = set(filter(_is_collection_type, set(map(type, values)))) if singles is None else ()
    if nested:
        elements = [value if type(value) in nested else [value] for value in values]
        items = _items(_flattened(elements))
        members = CSR(indptr_of(lengths_of(elements)), items.codes)
        return Transactions(baskets_of(members), items.texts)
    items = singles or _items(values)
    rows = items.csr if items.codes.min(initial=0) >= 0 else baskets_of(items.csr)
    return Transactions(rows, items.texts)


def _items(values: list[Any]) -> DictionaryColumn:
    return _whole_numbers(values) or in_label_order(coded_values(values))


def _whole_numbers(values: list[Any]) -> DictionaryColumn | None:
    """Small whole numbers are nearly their own codes, and need no dictionary."""
    try:
        numbers = np.frombuffer(array("I", values), np.uint32)
    except (TypeError, OverflowError):
        return None
    if not values or isinstance(values[0], bool) or numbers.max() > 16 * len(numbers):
        return None
    is_used = np.zeros(int(numbers.max()) + 1, bool)
    is_used[numbers] = True
    labels = list(map(str, is_used.nonzero()[0].tolist()))
    return DictionaryColumn(
        (is_used.cumsum() - 1).astype(narrowest(len(labels))).take(numbers), labels
    )


def _flattened(rows: Sequence[Any]) -> list[Any]:
    values: list[Any] = []
    deque(map(values.extend, rows), 0)  # twice as fast as chaining them
    return values


def coded_lists(rows: Sequence[Any]) -> DictionaryColumn:
    return coded_values(chain.from_iterable(rows))._replace(indptr=indptr_of(lengths_of(rows)))


def coded_values(values: Iterable[Any]) -> DictionaryColumn:
    """Values as text. None and NaN are padding."""
    code_of: dict[Any, int] = defaultdict(count().__next__)
    try:
        codes = np.fromiter(map(code_of.__getitem__, values), np.int32)
    except TypeError:
        raise DataError("An item is itself a list. Give items as text or numbers.") from None
    texts = DictionaryColumn.of(map(text_of, code_of))
    return DictionaryColumn(codes, ()).recoded(
        texts.keeping(np.flatnonzero(list(map(bool, texts.texts))))
    )


def text_of(value: Any) -> str:
    """A value as a person would type it: 3.0 is "3", and a missing one is blank."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bytes):  # as scipy's ARFF loader gives labels
        return "" if value == b"?" else value.decode(errors="backslashreplace")
    if isinstance(value, float | np.floating):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, timedelta):
        return clock_text(value.total_seconds())
    is_missing = value is None or type(value).__name__ in ("NAType", "NaTType")
    return "" if is_missing else str(value)


def clock_text(seconds: float) -> str:
    """A duration or a time of day, as 30:00:05."""
    minutes, milliseconds = divmod(round(abs(seconds) * 1000), 60_000)
    text = f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
    return "-" * (seconds < 0) + text.removesuffix(".000")


def is_collection(value: object) -> bool:
    return _is_collection_type(type(value))


def _is_collection_type(kind: type) -> bool:
    return issubclass(kind, Iterable) and not issubclass(kind, str | bytes)


def rows_of(source: Any) -> list[Any]:
    if not is_collection(source):
        raise DataError(
            f"Cannot read {type(source).__name__} as data. Give a path, a list of baskets, "
            "a DataFrame, a sparse matrix or liac-arff's dictionary."
        )
    rows = list(source.values() if isinstance(source, Mapping) else source)
    kinds = set(map(type, rows))
    if any(map(is_frame, rows[:1])):
        raise DataError("This is a list of frames. Join them first, as pandas.concat does.")
    if any(not _is_collection_type(kind) or issubclass(kind, Mapping) for kind in kinds):
        odd = next(row for row in rows if not is_collection(row) or isinstance(row, Mapping))
        raise DataError(
            f"Each basket must be a list or set of items, but one is {odd!r:.60}. "
            'For example: [["milk", "bread"], ["milk"]]'
        )
    return rows if all(issubclass(kind, Sized) for kind in kinds) else list(map(list, rows))
