"""A header is read by lines, and the rows after it by blocks."""

from collections.abc import Iterator


class HeaderLines:
    """Blocks of text read a line at a time, until the rest is wanted in blocks again."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block, self._start = blocks, b"", 0
        self.number = 0  # of the line last read

    def next(self) -> str | None:
        if self._start == len(self._block):
            self._block, self._start = next(self._blocks, b""), 0
            if not self._block:
                return None
        start, self._start = self._start, self._block.index(b"\n", self._start) + 1
        self.number += 1
        return self._block[start : self._start - 1].decode()

    def put_back(self, text: str) -> None:
        """Give back the line last read, or the end of it."""
        self._start -= len(text.encode()) + 1
        self.number -= 1

    def rest(self) -> Iterator[bytes]:
        yield self._block[self._start :]
        yield from self._blocks
