"""From a file's bytes to blocks of whole lines in UTF-8."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain

from arffmine.errors import DataError, LimitError, OptionError, note

MAX_LINE_BYTES = 64 << 20
# What Windows and Excel save. The Baltic and Vietnamese code pages are left out, because the
# library takes English with one accent for them.
ENCODINGS = (
    *("utf-16", "cp874", "cp932", "gb18030", "cp949", "big5hkscs"),
    *(f"cp{number}" for number in range(1250, 1257)),
)


class LineBlocks:
    """Each block is whole lines, and every line, the last one too, ends in LF."""

    def __init__(self, chunks: Iterator[bytes | str], encoding: str | None, source: str) -> None:
        self._chunks, self._encoding, self._source = chunks, encoding, source
        self._line = 1  # where the next block begins
        self._has_zeros = False

    def __iter__(self) -> Iterator[bytes]:
        import numpy as np

        try:
            for block in self._whole_lines():
                yield self._without_zeros(block) if b"\0" in block else block
                self._line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
        except UnicodeError as failure:
            if isinstance(failure, UnicodeDecodeError):
                self._line += failure.object.count(b"\n", 0, failure.start)
            raise DataError(
                f"The text is not all in {self._encoding or 'one encoding'}. "
                "Save it as UTF-8, or name its encoding with --encoding.",
                source=self._source,
                line=self._line,
            ) from failure

    def _as_utf8(self) -> Iterator[bytes]:
        """Text is UTF-8 unless its first line beyond ASCII is not."""
        decoder = _decoder(self._encoding or "utf_8")
        is_undecided = self._encoding is None
        for chunk in chain(filter(None, self._chunks), [b""]):
            if isinstance(chunk, str):
                yield chunk.encode()
            elif is_undecided and chunk.isascii() and not decoder.getstate()[0]:
                yield chunk
            else:
                try:
                    text = decoder.decode(chunk, final=not chunk)
                except UnicodeDecodeError as failure:
                    start = failure.object.rfind(b"\n", 0, failure.start) + 1
                    if not (is_undecided and failure.object[:start].isascii()):
                        raise
                    decoder, is_undecided = _decoder(self._detected(failure.object[start:])), False
                    text = decoder.decode(failure.object)
                is_undecided = is_undecided and text.isascii()
                yield text.encode()

    def _detected(self, raw: bytes) -> str:
        import chardet

        ranked = chardet.detect_all(raw, ignore_threshold=True, include_encodings=ENCODINGS)
        # English with one £ or ñ ties with Central European, which the library would put first.
        best = max(ranked, key=lambda one: (one["confidence"], one["encoding"] == "Windows-1252"))
        encoding = best["encoding"]
        if encoding is None:
            raise self._not_text()
        if not encoding.lower().startswith("utf"):
            words = re.split(r"[\s,;|]", raw[:1000].decode(encoding, "ignore"))
            example = next((f", as in {w!r:.40}" for w in words if not w.isascii()), "")
            note(f"{self._source}: Read as {encoding} text{example}. If wrong, use --encoding.")
        return encoding

    def _whole_lines(self) -> Iterator[bytes]:
        started: list[bytes] = []  # the parts of a line that has not ended yet
        waiting, after_return, mark = 0, False, codecs.BOM_UTF8
        for chunk in filter(None, self._as_utf8()):
            chunk, mark = chunk.removeprefix(b"\n" if after_return else mark), b""
            after_return = chunk.endswith(b"\r")
            if b"\r" in chunk:
                chunk = _with_line_feeds(chunk)
            if cut := chunk.rfind(b"\n") + 1:
                yield b"".join([*started, memoryview(chunk)[:cut]])
                started, waiting = [], 0
            started.append(chunk[cut:])
            if (waiting := waiting + len(chunk) - cut) > MAX_LINE_BYTES:
                problem = f"A line is longer than {MAX_LINE_BYTES >> 20} MB."
                raise LimitError(
                    f"{problem} Put each row on its own line.", source=self._source, line=self._line
                )
        if waiting:
            yield b"".join([*started, b"\n"])

    def _without_zeros(self, block: bytes) -> bytes:
        """A crash or a database may leave a few. UTF-16 and binary files have many in a line."""
        lines = block.count(b"\n")
        text, runs = re.subn(b"\0+", b"", block, count=lines + 1)
        if runs > lines:
            raise self._not_text()
        if not self._has_zeros:
            line = self._line + block.count(b"\n", 0, block.index(b"\0"))
            note(f"{self._source}, line {line}: Skipped zero bytes, which text should not hold.")
        self._has_zeros = True
        return text

    def _not_text(self) -> DataError:
        return DataError(
            "This is not plain text: it holds zero bytes or other codes. Save it as UTF-8 text, "
            "or name its encoding, such as --encoding utf-16-le.",
            source=self._source,
        )


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as "hex"
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise OptionError(
            f"There is no encoding {encoding!r}. Try utf-8, cp1252, utf-16 or shift_jis."
        ) from None


def _with_line_feeds(chunk: bytes) -> bytes:
    """CRLF and CR become LF. Searching for two bytes at once is several times slower."""
    import numpy as np

    codes = np.frombuffer(chunk, np.uint8)
    is_lone = codes == ord("\r")
    is_lone[:-1] &= codes[1:] != ord("\n")
    if is_lone.any():
        chunk = np.where(is_lone, np.uint8(ord("\n")), codes).tobytes()
    return chunk.replace(b"\r", b"")
