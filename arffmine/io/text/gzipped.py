"""Unpacking gzip from a stream, within a limit."""

import gzip
import zlib
from collections.abc import Iterator
from typing import Any

from arffmine.errors import DataError, LimitError

MAX_EXPANSION = 500  # times its own size that a .gz file may grow, once past FREE_EXPANSION
FREE_EXPANSION = 256 << 20


class _PackedStream:
    """What `gzip` reads from. It counts the bytes, which a pipe cannot tell."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._waiting, self.taken = chunks, memoryview(b""), 0

    def read(self, size: int) -> bytes:
        if len(self._waiting) < size:
            self._waiting = memoryview(bytes(self._waiting) + next(self._chunks, b""))
        part, self._waiting = bytes(self._waiting[:size]), self._waiting[size:]
        self.taken += len(part)
        return part


def unpacked(chunks: Iterator[bytes], size: int, name: str) -> Iterator[bytes]:
    packed: Any = _PackedStream(chunks)
    held: list[bytes] = []  # while the file swells, so that no time goes into reading it
    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as file:
            while chunk := file.read(size):
                held.append(chunk)
                if file.tell() <= MAX_EXPANSION * packed.taken:
                    yield from held
                    held.clear()
                elif file.tell() > FREE_EXPANSION:
                    raise LimitError(
                        f"The file unpacks to over {MAX_EXPANSION} times its size. "
                        "If that is right, unpack it first.",
                        source=name,
                    )
        yield from held
    except (gzip.BadGzipFile, EOFError, zlib.error) as failure:
        raise DataError(
            f"The compressed file is damaged ({failure}). Copy or compress it again.", source=name
        ) from failure
