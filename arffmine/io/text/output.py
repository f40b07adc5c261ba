"""Writing a file whole or not at all."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

from arffmine.errors import ArffmineError, OptionError

PathName = str | os.PathLike[str]


def write_chunks(chunks: Iterable[str | bytes], path: PathName | None) -> None:
    """Write text as UTF-8 to a file, or to standard output if `path` is None or `-`."""
    with open_output(path) as file:
        for chunk in chunks:
            file.write(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)


def as_text(chunks: Iterable[str | bytes]) -> str:
    return "".join(chunk if isinstance(chunk, str) else chunk.decode() for chunk in chunks)


def refuse_overwriting(output: PathName, inputs: Iterable[PathName]) -> None:
    for name in [*inputs, "/dev/stdin"] if os.path.isfile(output) else ():
        if os.path.isfile(name) and os.path.samefile(name, output):
            raise OptionError("This is also an input. Write to another file.", source=str(output))


@contextmanager
def open_output(path: PathName | None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete. `.gz` compresses."""
    to_terminal = path is None or path == "-"
    try:
        if path is None or to_terminal:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif os.fspath(path).lower().endswith(".gz"):
            import gzip

            with _replacing(path) as file, gzip.GzipFile("", "wb", 6, file, 0) as packed:
                yield cast(BinaryIO, packed)
        else:
            with _replacing(path) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise ArffmineError(
            f"Cannot write: {failure.strerror}. "
            "Choose a folder that exists, is writable and has room.",
            source="standard output" if to_terminal else str(path),
        ) from failure


@contextmanager
def _replacing(path: PathName) -> Iterator[BinaryIO]:
    from pathlib import Path

    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        with Path(path).open("wb") as file:
            yield file
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
