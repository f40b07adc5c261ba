"""The fast path for large delimited files, on pyarrow.

Arrays cross to and from numpy as buffers, because pyarrow's own conversions import pandas.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from arffmine.io.coded import Coded
from arffmine.model.ragged import Array, offsets_of


class ArrowTexts(Sequence[str]):
    """Texts that stay packed: ten million ids as Python strings would take a gigabyte."""

    def __init__(self, array: Any) -> None:
        self.array = array

    @classmethod
    def of(cls, texts: Sequence[str]) -> "ArrowTexts":
        if isinstance(texts, ArrowTexts):
            return texts
        encoded = list(map(str.encode, texts))
        offsets = offsets_of(np.fromiter(map(len, encoded), np.int64, len(encoded)))
        buffers = pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(b"".join(encoded))
        return cls(pa.StringArray.from_buffers(len(encoded), *buffers))

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index] if isinstance(index, slice) else self.array[index].as_py()

    def __iter__(self) -> Iterator[str]:
        texts: list[str] = self.array.to_pylist()
        return iter(texts)

    def take(self, positions: Array) -> "ArrowTexts":
        buffer = pa.py_buffer(np.ascontiguousarray(positions, np.int64))
        indices = pa.Array.from_buffers(pa.int64(), len(positions), [None, buffer])
        return ArrowTexts(self.array.take(indices))

    def matches(self, pattern: str) -> Array:
        return _numpy(pc.match_substring_regex(self.array, pattern).cast(pa.uint8())).view(bool)

    def floats(self) -> Array:
        return _numpy(self.array.cast(pa.float64()))

    def stripped(self, characters: str) -> Coded:
        return _coded(pc.utf8_trim(self.array, characters))


def unite_packed(parts: Sequence[Sequence[str]]) -> Coded:
    return _coded(pa.concat_arrays([ArrowTexts.of(part).array for part in parts]))


def parse_columns(
    text: bytes, lines: int, separator: str, width: int, wanted: Sequence[int]
) -> list[Coded] | None:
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
    return [_coded(column.chunk(0)[:lines]) for column in table.columns]


def parse_rows(text: bytes, separator: str) -> Coded:
    """Every cell of a block that has no quotes."""
    ends = (np.frombuffer(text, np.uint8) == ord("\n")).nonzero()[0]
    offsets = np.append(0, ends - np.arange(len(ends))).astype(np.int32)
    joined = pa.py_buffer(text.replace(b"\n", b""))
    lines = pa.StringArray.from_buffers(len(ends), pa.py_buffer(offsets), joined)
    rows = pc.split_pattern(lines, separator)
    return _coded(rows.values)._replace(offsets=_numpy(rows.offsets).astype(np.int64))


def _coded(array: Any) -> Coded:
    encoded = array.dictionary_encode()
    return Coded(_numpy(encoded.indices), ArrowTexts(encoded.dictionary))


def _numpy(array: Any) -> Array:
    return np.from_dlpack(array)
