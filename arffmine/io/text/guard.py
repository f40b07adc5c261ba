"""No output may replace a file that the same job reads or writes.

Readers and writers report their files here, so a job need not list them.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from arffmine.errors import OptionError

PathName = str | os.PathLike[str]
INPUT, OUTPUT = "an input", "another output"


class _JobFiles(NamedTuple):
    """Each maps a whole path to INPUT or OUTPUT."""

    used: dict[str, str]
    reserved: dict[str, str]  # still to be written


_current: ContextVar[_JobFiles | None] = ContextVar("job_files", default=None)


@contextmanager
def guarded() -> Iterator[None]:
    """One job. A job inside another is part of it."""
    token = _current.set(_job_files())
    try:
        yield
    finally:
        _current.reset(token)


def files_used() -> Mapping[str, str]:
    """What this job has read and written. A result keeps it, for when it is saved."""
    return _job_files().used


def protect(path: PathName, role: str = INPUT) -> None:
    """No output of this job may replace the file. `-` is standard input."""
    path = "/dev/stdin" if path == "-" else path
    if role == INPUT and any(_is_same_file(path, output) for output in _job_files().reserved):
        raise _refusal(path, INPUT)
    _job_files().used.setdefault(os.path.abspath(path), role)


def reserve(*outputs: PathName | None) -> None:
    """Name outputs ahead, so that a clash is refused before the work and not after it."""
    used, reserved = _job_files()
    for output in outputs:
        if output and output != "-":
            refuse_overwriting(output, used | reserved)
            reserved[os.path.abspath(output)] = OUTPUT


def refuse_overwriting(output: PathName | None, files: Mapping[str, str]) -> None:
    """None and `-` are standard output, which the shell may have sent to an input."""
    is_printed = output is None or output == "-"
    path = "/dev/stdout" if output is None or is_printed else output
    for other, role in files.items():
        if _is_same_file(path, other) and (role == INPUT or not is_printed):
            raise _refusal("standard output" if is_printed else path, role)


def _job_files() -> _JobFiles:
    return _current.get() or _JobFiles({}, {})


def _is_same_file(one: PathName, other: PathName) -> bool:
    """Under any name or link. Devices and pipes may be shared."""
    if os.path.exists(one):
        return os.path.isfile(one) and os.path.exists(other) and os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _refusal(path: PathName, role: str) -> OptionError:
    return OptionError(f"This is also {role}. Write to another file.", source=str(path))
