"""The fast path for large delimited files, on pyarrow.

Arrays cross to and from numpy as buffers, because pyarrow's own conversions import pandas.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array, indptr_of, lengths_of, run_starts

FEW = 128  # texts that Python has worked on before Arrow has compiled a pattern
GROUP_FROM = 1 << 19


class ArrowTexts(Sequence[str]):
    """Texts that stay packed: ten million ids as Python strings would take a gigabyte."""

    def __init__(self, array: Any) -> None:
        self.array = array

    @classmethod
    def of(cls, texts: Sequence[str]) -> "ArrowTexts":
        if isinstance(texts, ArrowTexts):
            return texts
        encoded = list(map(str.encode, texts))
        indptr = indptr_of(lengths_of(encoded))
        buffers = pa.py_buffer(indptr.astype(np.int32)), pa.py_buffer(b"".join(encoded))
        return cls(pa.StringArray.from_buffers(len(encoded), *buffers))

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index] if isinstance(index, slice) else self.array[index].as_py()

    def __iter__(self) -> Iterator[str]:
        texts: list[str] = self.array.to_pylist()
        return iter(texts)

    def buffers(self) -> tuple[Array, Array]:
        """Where each text begins, and all their bytes."""
        _, indptr, text = self.array.buffers()
        starts = np.frombuffer(indptr, np.int32, len(self) + 1, 4 * self.array.offset)
        return starts, np.frombuffer(text, np.uint8) if text else np.zeros(1, np.uint8)

    def take(self, positions: Array) -> "ArrowTexts":
        return ArrowTexts(self.array.take(to_arrow(positions)))

    def matches(self, pattern: str) -> Array:
        return to_numpy(pc.match_substring_regex(self.array, pattern))

    def floats(self) -> Array:
        return to_numpy(self.array.cast(pa.float64()))

    def numbers(self, missing: Sequence[str]) -> Array | None:
        """Their values, with NaN for `missing`; or None if any is not a finite number."""
        is_known = pc.invert(pc.is_in(self.array, ArrowTexts.of(missing).array))
        try:
            known = to_numpy(self.array.filter(is_known).cast(pa.float64()))
        except pa.ArrowInvalid:
            return None
        values = np.full(len(self), np.nan)
        values[to_numpy(is_known)] = known
        return values if len(known) and np.isfinite(known).all() else None

    def unusual(self, values: Array, longest: int) -> Array:
        """Which of these numbers are long, tiny or begin oddly, and are not as pyarrow prints."""
        indptr, text = self.buffers()
        starts = indptr[:-1] + (values < 0)
        lengths, first = indptr[1:] - starts, text.take(starts, mode="clip")
        is_odd = (
            (first == ord("0")) & (lengths > 1) & (text.take(starts + 1, mode="clip") != ord("."))
        )
        is_odd |= (
            (first < ord(".")) | (lengths > longest) | ((abs(values) < 1e-300) & (lengths > 5))
        )
        odd = (is_odd & ~np.isnan(values)).nonzero()[0]
        texts = self.array.take(to_arrow(odd))
        differing: Array = odd[to_numpy(pc.not_equal(texts.cast("f8").cast(pa.string()), texts))]
        return differing

    def stripped(self, characters: str) -> DictionaryColumn:
        return _encoded(pc.utf8_trim(self.array, characters))


def unite_packed(parts: Sequence[Sequence[str]]) -> DictionaryColumn:
    """Texts are hashed in groups, by how they end: one table for millions is slow and large."""
    texts = joined(parts)
    if len(texts) <= GROUP_FROM:
        return _encoded(texts.array)
    indptr, text = texts.buffers()
    ends = [text.take(np.maximum(indptr[1:] - back, indptr[:-1]), mode="clip") for back in (1, 2)]
    group = (ends[0] + ends[1] * np.uint8(10)) * (indptr[1:] > indptr[:-1])
    first = np.empty(len(texts), np.int32)  # where each text first appears
    for members in np.split(group.argsort(kind="stable"), np.bincount(group).cumsum()[:-1]):
        if len(members):
            codes = _encoded(texts.take(members).array).codes
            first[members] = members[run_starts(np.maximum.accumulate(codes))][codes]
    is_first = first == np.arange(len(first), dtype=np.int32)
    return DictionaryColumn(
        (is_first.cumsum(dtype=np.int32) - 1)[first], texts.take(is_first.nonzero()[0])
    )


def joined(parts: Sequence[Sequence[str]]) -> ArrowTexts:
    return ArrowTexts(pa.concat_arrays([ArrowTexts.of(part).array for part in parts]))


def parse_columns(
    text: bytes,
    lines: int,
    separator: str,
    width: int,
    wanted: Sequence[int],
    loose: Collection[int],
) -> list[DictionaryColumn] | None:
    """Some columns of a block; None unless each line is one row of `width` cells."""
    names = list(map(str, range(width)))
    kept = [names[index] for index in wanted]
    text += separator.encode() * (width - 1) + b"\n"  # an open quote would swallow this row
    try:
        table = csv.read_csv(
            pa.py_buffer(text),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
            csv.ParseOptions(delimiter=separator),
            csv.ConvertOptions(
                column_types=dict.fromkeys(kept, pa.string()),
                include_columns=kept,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != lines + 1:
        return None
    arrays = zip(wanted, (column.chunk(0)[:lines] for column in table.columns), strict=True)
    every = np.arange(lines, dtype=np.int32)
    return [
        DictionaryColumn(every, ArrowTexts(a)) if index in loose else _encoded(a)
        for index, a in arrays
    ]


def parse_rows(text: bytes, separator: str) -> DictionaryColumn:
    """Every cell of a block that has no quotes."""
    ends = (np.frombuffer(text, np.uint8) == ord("\n")).nonzero()[0]
    indptr = np.hstack([0, ends - np.arange(len(ends))]).astype(np.int32)
    joined = pa.py_buffer(text.replace(b"\n", b""))
    lines = pa.StringArray.from_buffers(len(ends), pa.py_buffer(indptr), joined)
    rows = pc.split_pattern(lines, separator)
    return _encoded(rows.values)._replace(indptr=to_numpy(rows.offsets).astype(np.int64))


def _encoded(array: Any) -> DictionaryColumn:
    encoded = array.dictionary_encode()
    return DictionaryColumn(to_numpy(encoded.indices), arrow_strings(encoded.dictionary))


def arrow_strings(array: Any) -> Sequence[str]:
    return ArrowTexts(array) if len(array) >= FEW else array.to_pylist()


def to_arrow(values: Array, missing: Array | None = None) -> Any:
    """Numbers or booleans as an Arrow array of their type, with a null where `missing` is true."""
    if values.dtype == bool:
        return to_arrow(values.view(np.uint8), missing).cast(pa.bool_())
    valid = None if missing is None else pa.py_buffer(np.packbits(~missing, bitorder="little"))
    buffers = [valid, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(array: Any) -> Array:
    """Numbers or booleans. What stands in the place of a null means nothing."""
    if array.type == pa.bool_():
        return to_numpy(array.cast(pa.uint8())).view(bool)
    if not array.null_count:
        return np.from_dlpack(array)
    known = pa.Array.from_buffers(
        array.type, len(array), [None, array.buffers()[1]], 0, array.offset
    )
    return np.from_dlpack(known)
