"""From a path, standard input or an open file to blocks of whole lines in UTF-8."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from typing import IO, Any, Literal, TypeGuard

from arffmine.errors import ArffmineError, DataError, LimitError, OptionError, holding_notes, note
from arffmine.io.text.guard import protect

BLOCK_BYTES = 1 << 19
PIPE_BYTES = 1 << 22  # no reader asks for larger blocks
MAX_LINE_BYTES = 64 << 20
GZIP_MARK = b"\x1f\x8b"

Chunks = Iterator[Any]  # of bytes, or of text from a file that was opened as text
FileType = Literal["text", "workbook", "parquet"]
MARKS: dict[bytes, FileType] = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1\x15": "parquet",
}


class Pipe:
    """A source that cannot be opened again, with its start or all of it kept in memory."""

    def __init__(self, name: str, kept: list[Any], rest: Chunks | None = None) -> None:
        self.name, self.kept, self._rest, self._is_spent = name, kept, rest, False

    def chunks(self, size: int) -> Chunks:
        for chunk in chain(self.kept, self._unkept()):
            yield from (chunk[start : start + size] for start in range(0, len(chunk), size))

    def _unkept(self) -> Chunks:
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
    return "standard input" if name == "-" else name or "data"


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
    return next((kind for mark, kind in MARKS.items() if first[: len(mark)] == mark), "text")


def _start_of(source: Source) -> Source:
    return Pipe(source.name, source.kept) if isinstance(source, Pipe) else source


def read_bytes(source: Source) -> bytes:
    return b"".join(unpacked_chunks(source, PIPE_BYTES))


def unpacked_chunks(source: Source, size: int = BLOCK_BYTES) -> Chunks:
    """The file's bytes, with gzip undone."""
    chunks = _raw_chunks(source, size)
    first = next(chunks, b"")
    if first[:2] != GZIP_MARK:
        return chain([first], chunks)
    from arffmine.io.text.gzipped import unpacked

    return unpacked(chain([first], chunks), size, source_name(source))


def _raw_chunks(source: Source, size: int) -> Chunks:
    if isinstance(source, Pipe):
        yield from source.chunks(size)
        return
    try:
        with _open(source) as file:
            if path := _path_of(source):
                protect(path)
            while chunk := file.read(size):
                yield chunk
    except OSError as failure:
        raise DataError(
            f"Cannot read: {failure.strerror or failure}. Check the file's name and permissions.",
            source=source_name(source),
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
    name = source_name(source)
    try:
        yield from _whole_lines(_as_utf8(unpacked_chunks(source, size), encoding, name), name)
    except UnicodeError as failure:
        raise DataError(
            f"The text is not all in {encoding or 'one encoding'} ({failure}). "
            "Save it as UTF-8, or name its encoding with --encoding.",
            source=name,
        ) from failure


def _as_utf8(chunks: Iterator[bytes | str], encoding: str | None, name: str) -> Iterator[bytes]:
    """Text is UTF-8 unless its first bytes beyond ASCII are not."""
    decoder = _decoder(encoding or "utf_8")
    only_ascii = encoding is None
    for chunk in chain(filter(None, chunks), [b""]):
        if isinstance(chunk, str):
            yield chunk.encode()
        elif only_ascii and chunk.isascii() and not decoder.getstate()[0]:
            yield chunk
        else:
            try:
                text = decoder.decode(chunk, final=not chunk)
            except UnicodeDecodeError as failure:
                if not only_ascii or not (found := _other_encoding(failure.object, name)):
                    raise
                decoder, only_ascii = _decoder(found), False
                text = decoder.decode(failure.object)
            only_ascii = only_ascii and text.isascii()
            yield text.encode()


def _other_encoding(raw: bytes, name: str) -> str | None:
    """Asked only of invalid UTF-8, since the library takes some valid UTF-8 for cp1252."""
    from charset_normalizer import from_bytes

    match = from_bytes(raw, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=10).best()
    if match and match.encoding == "cp1252" and b"\0" not in raw:
        note(f"{name}: Read as Western European text (cp1252). For another, use --encoding.")
    return match.encoding if match else None


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as "hex"
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise OptionError(
            f"There is no encoding {encoding!r}. Try utf-8, cp1252, utf-16 or shift_jis."
        ) from None


def _whole_lines(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    started: list[bytes] = []  # the pieces of a line that has not ended yet
    waiting, after_return, mark = 0, False, codecs.BOM_UTF8
    for chunk in filter(None, chunks):
        if b"\0" in chunk:
            raise DataError(
                "This is not plain text: it holds zero bytes. Save it as UTF-8 text, "
                "or name its encoding, such as --encoding utf-16-le.",
                source=name,
            )
        chunk, mark = chunk.removeprefix(b"\n" if after_return else mark), b""
        after_return = chunk.endswith(b"\r")
        if b"\r" in chunk:
            chunk = _with_line_feeds(chunk)
        if cut := chunk.rfind(b"\n") + 1:
            yield b"".join([*started, memoryview(chunk)[:cut]])
            started, waiting = [], 0
        started.append(chunk[cut:])
        if (waiting := waiting + len(chunk) - cut) > MAX_LINE_BYTES:
            raise LimitError(
                f"A line is longer than {MAX_LINE_BYTES >> 20} MB. Put each row on its own line.",
                source=name,
            )
    if waiting:
        yield b"".join([*started, b"\n"])


def _with_line_feeds(chunk: bytes) -> bytes:
    """CRLF and CR become LF. Searching for two bytes at once is several times slower."""
    import numpy as np

    codes = np.frombuffer(chunk, np.uint8)
    is_lone = codes == ord("\r")
    is_lone[:-1] &= codes[1:] != ord("\n")
    if is_lone.any():
        chunk = np.where(is_lone, np.uint8(ord("\n")), codes).tobytes()
    return chunk.replace(b"\r", b"")
