"""Timing one contender: a whole process, or a call inside a process of its own. Linux only."""

import hashlib
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

ARFFMINE = str(Path(sys.executable).with_name("arffmine"))


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    answer: object  # None if it has none to compare


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(names: Sequence[str]) -> None:
    print_row(names)
    print_row(["---"] * len(names))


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
    words: tuple[str, ...]
    answer: Callable[[Path], object] | None = None
    times_itself: bool = False  # it prints its seconds and its answer, to leave loading out

    @contextmanager
    def ready(self, seconds: float) -> Iterator[Callable[[], Run]]:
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
        if self.times_itself:
            own, answer = output.read_text().split()
            return Run(float(own), usage.ru_maxrss * 1024, int(answer))
        return Run(seconds, usage.ru_maxrss * 1024, self.answer and self.answer(output))


class Call(NamedTuple):
    """`calls.<name>(*words)` loads the input, and returns the work to time."""

    name: str
    words: tuple[object, ...]

    @contextmanager
    def ready(self, seconds: float) -> Iterator[Callable[[], Run]]:
        """The first run takes the lazy imports, and gives the memory, which later runs reuse.

        Its time counts only if it is too long to repeat.
        """
        context = get_context("forkserver")
        context.set_forkserver_preload(["pandas", "scipy.sparse"])
        with ProcessPoolExecutor(1, context) as process:
            first = process.submit(_call, self).result()

            def again() -> Run:
                return process.submit(_call, self).result()._replace(peak_bytes=first.peak_bytes)

            yield again if first.seconds < seconds else lambda: first


Contender = Process | Call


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
    return Run(seconds, _peak() - before, len(result) if isinstance(result, Sized) else result)


def _peak() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
