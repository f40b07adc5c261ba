"""Timing one contender: a whole process, or a call inside a process of its own. Linux only."""

import hashlib
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    answer: object  # None if it has none to compare


def same_text(output: Path) -> str:
    """Equal for two reports that differ in the elapsed time alone."""
    digest = hashlib.sha256()
    with output.open("rb") as lines:
        for line in lines:
            digest.update(b"" if line.startswith(b"Elapsed time") else line)
    return digest.hexdigest()[:8]


def csv_rows(output: Path) -> int:
    with output.open("rb") as lines:
        return sum(1 for _ in lines) - 1


class Process(NamedTuple):
    words: Sequence[str]
    answer: Callable[[Path], object] | None = None

    @contextmanager
    def ready(self) -> Iterator[Callable[[], Run]]:
        yield self._run

    def _run(self) -> Run:
        output, errors = Path("output"), Path("errors")
        with output.open("wb") as out, errors.open("wb") as err:
            started = time.perf_counter()
            child = subprocess.Popen(self.words, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode or re.search(r"^\tat weka", errors.read_text(), re.MULTILINE):
            raise RuntimeError(f"{' '.join(self.words)} failed:\n{errors.read_text()[-1000:]}")
        return Run(seconds, usage.ru_maxrss * 1024, self.answer and self.answer(output))


class Call(NamedTuple):
    """`calls.<name>(*words)` loads the input, and returns the work to time."""

    name: str
    words: Sequence[object]

    @contextmanager
    def ready(self) -> Iterator[Callable[[], Run]]:
        """The first run is for memory, which later runs reuse, and takes the lazy imports."""
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            peak = process.submit(_call, self).result().peak_bytes
            yield lambda: process.submit(_call, self).result()._replace(peak_bytes=peak)


@cache
def _prepared(call: Call) -> Callable[[], object]:
    import logging

    from benchmarks import calls

    logging.getLogger("arffmine").disabled = True
    return getattr(calls, call.name)(*call.words)


def _call(call: Call) -> Run:
    work = _prepared(call)
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts again from now
    before, started = _peak(), time.perf_counter()
    result = work()
    seconds = time.perf_counter() - started
    return Run(seconds, _peak() - before, None if result is None else len(result))


def _peak() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
