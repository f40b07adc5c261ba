"""A path, standard input, a pipe or an open file: its name, its type and its bytes."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from typing import IO, Any, Literal, TypeGuard

from arffmine.errors import ArffmineError, DataError, holding_notes
from arffmine.io.text.decoding import LineBlocks
from arffmine.io.text.guard import protect

BLOCK_BYTES = 1 << 19
PIPE_BYTES = 1 << 22  # no reader asks for larger blocks
LONGEST_PATH = 300  # in a message
UNNAMED = "data"
GZIP_MARK = b"\x1f\x8b"

RawChunks = Iterator[Any]  # of bytes, or of text from a file that was opened as text
FileType = Literal["text", "workbook", "parquet"]
MARKS: dict[bytes, FileType] = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1\x15": "parquet",
}
# Text that is named .xls is a common export. Under these names it is damage.
TYPE_OF_EXTENSION: dict[str, FileType] = {".xlsx": "workbook", ".parquet": "parquet"}


class NoFileError(DataError):
    """The source cannot be opened or read, so nothing is known of what it holds."""


class Pipe:
    """A source that cannot be opened again, with its start or all of it kept in memory."""

    def __init__(self, name: str, kept: list[Any], rest: RawChunks | None = None) -> None:
        self.name, self.kept, self._rest, self._is_spent = name, kept, rest, False

    def chunks(self, size: int) -> RawChunks:
        for chunk in chain(self.kept, self._unkept()):
            yield from (chunk[start : start + size] for start in range(0, len(chunk), size))

    def _unkept(self) -> RawChunks:
        if self._is_spent:
            raise DataError("A pipe can be read only once. Save it as a file.", source=self.name)
        for chunk in self._rest or ():
            self._is_spent = True
            yield chunk


Source = str | os.PathLike[str] | IO[Any] | Pipe


def is_file(source: object) -> TypeGuard[Source]:
    """A path or an open file. Many wrappers of files, such as tempfile's, have no common base."""
    is_open = callable(getattr(source, "readline", None))
    return is_open or isinstance(source, str | os.PathLike | Pipe)


def source_name(source: object) -> str:
    """What messages call the source."""
    name = _path_of(source) if is_file(source) else None
    return "standard input" if name == "-" else name or UNNAMED


def _path_of(source: Source) -> str | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(name, str | os.PathLike):
        return None
    return "-" if name == "<stdin>" else os.fspath(name)


def extension(source: object) -> str:
    """In lower case, and looking past `.gz`."""
    return os.path.splitext(source_name(source).lower().removesuffix(".gz"))[1]


def relation_name(source: str) -> str:
    return os.path.splitext(os.path.basename(source).removesuffix(".gz"))[0]


def file_size(source: Source) -> int:
    """In bytes; 0 for what is no path."""
    if isinstance(source, str | os.PathLike) and os.path.isfile(source):
        return os.path.getsize(source)
    return 0


def peekable(source: Any) -> Any:
    """The source, or a `Pipe` in its place if looking at its start would use that up."""
    if isinstance(source, Pipe) or not _is_read_once(source):
        return source
    chunks = _raw_chunks(source, PIPE_BYTES)
    return Pipe(source_name(source), [next(chunks, b"")], chunks)


def rereadable(source: Any) -> Any:
    """Like `peekable`, but the whole of it can be read many times."""
    if not _is_read_once(source):
        return source
    return Pipe(source_name(source), list(_raw_chunks(source, PIPE_BYTES)))


def _is_read_once(source: object) -> bool:
    if isinstance(source, str | os.PathLike) and source != "-":
        return os.path.exists(source) and not os.path.isfile(source)
    return is_file(source)


def peek(source: object, encoding: str | None = None, size: int = BLOCK_BYTES) -> bytes:
    """The first lines of what `peekable` gave. Empty if it is no text: its reader says why."""
    if not is_file(source):
        return b""
    try:
        with holding_notes():
            return next(text_blocks(_start_of(source), encoding, size), b"")
    except ArffmineError:
        return b""


def file_type(source: Source) -> FileType:
    """By the first bytes of what `peekable` gave, since names mislead and pipes have none."""
    first = next(unpacked_chunks(_start_of(source), 1 << 12), b"")
    marked = (kind for mark, kind in MARKS.items() if first[: len(mark)] == mark)
    return next(marked, TYPE_OF_EXTENSION.get(extension(source), "text"))


def _start_of(source: Source) -> Source:
    return Pipe(source.name, source.kept) if isinstance(source, Pipe) else source


def read_bytes(source: Source) -> bytes:
    chunks = list(unpacked_chunks(source, PIPE_BYTES))
    if chunks and isinstance(chunks[0], str):
        raise DataError('This is no text. Open it with "rb".', source=source_name(source))
    return b"".join(chunks)


def unpacked_chunks(source: Source, size: int = BLOCK_BYTES) -> RawChunks:
    """The file's bytes, with gzip undone."""
    chunks = _raw_chunks(source, size)
    first = next(chunks, b"")
    if first[:2] != GZIP_MARK:
        return chain([first], chunks)
    from arffmine.io.text.gzipped import unpacked

    return unpacked(chain([first], chunks), size, source_name(source))


def _raw_chunks(source: Source, size: int) -> RawChunks:
    if isinstance(source, Pipe):
        yield from source.chunks(size)
        return
    if isinstance(source, str) and "\n" in source and not os.path.exists(source):
        raise NoFileError("This is text, not the name of a file. Give it as io.StringIO(text).")
    try:
        with _open(source) as file:
            if path := _path_of(source):
                protect(path)
            while chunk := file.read(size):
                yield chunk
    except UnicodeError as failure:  # from a file that was opened as text
        problem = f'Cannot read: {failure}. Open it with "rb", or give its name.'
        raise DataError(problem, source=source_name(source)) from None
    except OSError as failure:
        raise NoFileError(
            f"Cannot read: {failure.strerror or failure}. Check the file's name and permissions.",
            source=source_name(source)[:LONGEST_PATH],
        ) from failure


def _open(source: str | os.PathLike[str] | IO[Any]) -> Any:
    if not isinstance(source, str | os.PathLike):
        return nullcontext(source)
    if source == "-":
        return nullcontext(getattr(sys.stdin, "buffer", sys.stdin))
    return open(source, "rb")


def text_blocks(
    source: Source, encoding: str | None = None, size: int = BLOCK_BYTES
) -> Iterator[bytes]:
    """Blocks of about `size` bytes. Every line, the last one too, ends in LF."""
    yield from LineBlocks(unpacked_chunks(source, size), encoding, source_name(source))
