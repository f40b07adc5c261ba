"""From a path, standard input or an open file to blocks of whole lines in UTF-8."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from typing import IO, Any

from arffmine.errors import DataError, LimitError, OptionError, note

Source = str | os.PathLike[str] | IO[Any]

BLOCK_BYTES = 1 << 19
MAX_LINE_BYTES = 64 << 20
MAX_EXPANSION = 500  # times its own size that a .gz file may grow, once past FREE_EXPANSION
FREE_EXPANSION = 256 << 20
GZIP_MARK = b"\x1f\x8b"


def source_name(source: Source) -> str:
    """What messages call the source."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(name, str | os.PathLike):
        return "data"
    return "standard input" if name in ("-", "<stdin>") else os.fspath(name)


def text_blocks(
    source: Source, encoding: str | None = None, size: int = BLOCK_BYTES
) -> Iterator[bytes]:
    """Blocks of about `size` bytes. Every line, the last one too, ends in LF."""
    name = source_name(source)
    try:
        with _open(source) as file:
            chunks = _as_utf8(_chunks(file, size, name), encoding, name)
            yield from _whole_lines(chunks, name)
    except OSError as failure:
        raise DataError(
            f"Cannot read: {failure.strerror or failure}. Check the file's name and permissions.",
            source=name,
        ) from failure
    except UnicodeError as failure:
        raise DataError(
            f"The text is not all in {encoding or 'one encoding'} ({failure}). "
            "Save it as UTF-8, or name its encoding with --encoding.",
            source=name,
        ) from failure


def _open(source: Source) -> Any:
    if not isinstance(source, str | os.PathLike):
        return nullcontext(source)
    if source == "-":
        return nullcontext(getattr(sys.stdin, "buffer", sys.stdin))
    return open(source, "rb")


def _chunks(file: IO[Any], size: int, name: str) -> Iterator[bytes | str]:
    first = file.read(size)
    chunks = chain([first], iter(lambda: file.read(size), first[:0]))
    return _unpacked(chunks, size, name) if first[:2] == GZIP_MARK else chunks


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


def _unpacked(chunks: Iterator[bytes], size: int, name: str) -> Iterator[bytes]:
    import gzip
    import zlib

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


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "readline")


def extension(source: Any) -> str:
    """In lower case, and looking past `.gz`."""
    return os.path.splitext(source_name(source).lower().removesuffix(".gz"))[1]


def relation_name(source: str) -> str:
    return os.path.splitext(os.path.basename(source).removesuffix(".gz"))[0]
