"""Writing a file whole or not at all."""

import errno
import os
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import RawIOBase
from typing import Any, BinaryIO, cast

from arffmine.errors import ArffmineError
from arffmine.io.text import guard
from arffmine.io.text.guard import PathName as PathName


def write_chunks(chunks: Iterable[str | bytes], path: PathName | None) -> None:
    """Write text as UTF-8 to a file, or to standard output if `path` is None or `-`."""
    with open_output(path) as file:
        for chunk in chunks:
            file.write(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)


def as_text(chunks: Iterable[str | bytes]) -> str:
    return "".join(chunk if isinstance(chunk, str) else chunk.decode() for chunk in chunks)


@contextmanager
def open_output(path: PathName | None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete. `.gz` compresses."""
    guard.refuse_overwriting(path, guard.files_used())
    path = None if path == "-" else path
    try:
        with _standard_output() if path is None else _opened(path) as file:
            if os.fspath(path or "").lower().endswith(".gz"):
                import gzip

                with gzip.GzipFile("", "wb", 6, file, 0) as packed:
                    yield cast(BinaryIO, packed)
            else:
                yield file
    except BrokenPipeError:
        raise
    except OSError as failure:
        if path is None and failure.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from failure
        raise ArffmineError(
            f"Cannot write: {failure.strerror}. {_cure(failure, path or '')}",
            source=str(path or "standard output"),
        ) from failure


def _cure(failure: OSError, path: PathName) -> str:
    if os.path.isdir(path):
        return "Add a file's name."
    folder = os.path.dirname(os.path.realpath(path))
    if isinstance(failure, PermissionError) and os.path.isfile(path) and os.access(folder, os.W_OK):
        return "If Excel or another program has it open, close it. Else choose another name."
    return "Choose a folder that exists, is writable and has room."


class _ToText(RawIOBase):
    """Takes UTF-8 for a standard output that takes only text, as a notebook's does."""

    def __init__(self) -> None:
        self._decoder = getincrementaldecoder("utf_8")("replace")

    def write(self, chunk: Any) -> int:
        sys.stdout.write(self._decoder.decode(chunk))
        return len(chunk)


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    sys.stdout.flush()  # what was printed before must come first
    yield cast(BinaryIO, getattr(sys.stdout, "buffer", None) or _ToText())
    sys.stdout.flush()


@contextmanager
def _opened(path: PathName) -> Iterator[BinaryIO]:
    """Only a plain file is replaced. A device, a pipe or an open stream is written to."""
    descriptor = descriptor_of(path)
    if descriptor is not None or (os.path.exists(path) and not os.path.isfile(path)):
        with open(descriptor or path, "wb", closefd=not descriptor) as file:
            yield file
    else:
        with _replacing(os.path.realpath(path)) as file:
            yield file
        guard.protect(path, guard.OUTPUT)


def descriptor_of(path: PathName) -> int | None:
    """The stream behind a name such as /dev/stdout or /dev/fd/3."""
    folder, name = os.path.split(path)
    if folder in ("/dev/fd", "/proc/self/fd") and name.isdecimal():
        return int(name)
    for descriptor in 1, 2:
        with suppress(OSError):
            own = os.fstat(descriptor)
            if own.st_ino and os.path.samestat(os.stat(path), own):  # a Windows console has none
                return descriptor
    return None


@contextmanager
def _replacing(target: str) -> Iterator[BinaryIO]:
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as file:
            may_be_renamed = not os.path.exists(target) or _copy_rights(target, draft)
            yield file
        if may_be_renamed:
            os.replace(draft, target)
        else:
            import shutil

            shutil.copyfile(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _copy_rights(target: str, draft: str) -> bool:
    """Whether the draft can now stand for the target: it has its owner, and breaks no link."""
    with open(target, "ab"):  # fails now if the file is read-only, or Excel has it open
        old = os.stat(target)
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    os.chmod(draft, old.st_mode)
    new = os.stat(draft)
    return old.st_nlink <= 1 and (new.st_uid, new.st_gid) == (old.st_uid, old.st_gid)
