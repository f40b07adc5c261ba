"""Every command on every file, with no options. Each must answer or refuse in time."""

import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import ARFFMINE, print_heading, print_row

SECONDS = 10
ENDINGS = {0: "answered", 1: "answered", 2: "refused"}  # 1 is for faults or differences found


def sweep(folders: Sequence[Path], only: str) -> bool:
    """Print a row for each command, and say whether all was well."""
    from arffmine.cli.catalog import names

    files = sorted(file for folder in folders for file in folder.iterdir() if file.is_file())
    print_heading(("command", "answered", "refused", "slowest", "time", "failed"))
    is_well = True
    for command in (name for name in names() if "." not in name and re.search(only, name)):
        runs = [(*_attempt(command, file), file.name) for file in files]
        endings = [ending for _, ending, _ in runs]
        failed = [f"{name}: {ending}" for _, ending, name in runs if ending not in ENDINGS.values()]
        seconds, _, slowest = max(runs, default=(0, "", ""))
        counts = (str(endings.count(ending)) for ending in ("answered", "refused"))
        print_row([command, *counts, slowest, f"{seconds:.2g} s", "; ".join(failed)])
        is_well &= not failed
    return is_well


def _attempt(command: str, file: Path) -> tuple[float, str]:
    started, nothing = time.perf_counter(), subprocess.DEVNULL
    try:
        done = subprocess.run(
            [ARFFMINE, command, file],
            stdin=nothing,
            stdout=nothing,
            stderr=subprocess.PIPE,
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        return SECONDS, f"over {SECONDS} s"
    ending = ENDINGS.get(done.returncode, f"exit status {done.returncode}")
    return time.perf_counter() - started, "crashed" if b"Traceback" in done.stderr else ending
