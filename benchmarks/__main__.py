"""Run arffmine and its peers in turns, check their answers, and print a table of medians."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from statistics import median

from benchmarks import cases
from benchmarks.cases import Case, Weka
from benchmarks.measure import Contender, Run, print_heading, print_row
from benchmarks.sweep import sweep

HERE = Path(__file__).parent.resolve()
HEADINGS = ("case", "arffmine", "MB", "against", "time", "MB", "times faster", "answer")


def arguments() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("only", nargs="?", default="", help="a pattern that case names must have")
    add("--data", type=path, nargs="+", default=[], help="folders with public sets, at any depth")
    add("--scale", action="store_true", help="run the 10M-basket cases instead")
    add("--sweep", action="store_true", help="instead, run each command on each file of --data")
    add("--rounds", type=int, default=5, help="0 only makes the data (default: 5)")
    add("--seconds", type=float, default=10, help="no more rounds after so long (default: 10)")
    add("--work", type=path, help="keep the made data in this folder")
    add("--weka", type=path, default=HERE.parent.parent / "shared/oracle/weka")
    add("--rscript", type=path, default=shutil.which("Rscript"), help="one with arules")
    return parser.parse_args()


def all_cases(launcher: Path, rscript: Path | None) -> Iterator[Case]:
    if launcher.exists() and shutil.which("javac"):
        versions = ([launcher, *old, "--classpath"] for old in ([], ["--3.6"]))
        weka = Weka(*(subprocess.check_output(words, text=True).strip() for words in versions))
        subprocess.check_call(["javac", "-cp", weka.current, "-d", ".", HERE / "ReadArff.java"])
        yield from cases.weka_jobs(weka)
    else:
        print("Weka's cases are left out: they need a JDK and --weka.", file=sys.stderr)
    if not rscript:
        print("arules is left out: it needs Rscript on the PATH, or --rscript.", file=sys.stderr)
    for group in (cases.itemsets, cases.rules, cases.sequences, cases.narrower):
        yield from group()
    yield from cases.applying(rscript)
    yield from cases.formats()
    yield from cases.commands()


def link_public(name: str, folders: Sequence[Path]) -> bool:
    found = next((file for folder in folders for file in folder.rglob(name)), None)
    if found and not Path(name).exists():
        Path(name).symlink_to(found)
    return bool(found)


def race(heat: Sequence[Case], rounds: int, seconds: float) -> dict[Contender, Run]:
    """Cases on the same data share their contenders, which all run in turns."""
    runs: dict[Contender, list[Run]] = {
        one: [] for case in heat for one in (case.ours, *case.peers.values())
    }
    # A child's peak memory starts from its parent's, so the data is made in another process.
    words = [str(word) for one in runs for word in one.words]
    if not all(Path(word).exists() for word in words if re.search(r"\.[a-z]{3,4}$", word)):
        subprocess.check_call([sys.executable, HERE / "inputs.py", *words])
    with ExitStack() as stack:
        starts = {one: stack.enter_context(one.ready(seconds)) for one in runs if rounds}
        for _ in range(rounds):
            for one, own in runs.items():
                if sum(run.seconds for run in own) < seconds:
                    own.append(starts[one]())
    return {
        one: Run(median(r.seconds for r in own), max(r.peak_bytes for r in own), own[0].answer)
        for one, own in runs.items()
        if own
    }


def disagreements(case: Case, runs: dict[Contender, Run]) -> list[str]:
    ours = runs[case.ours].answer

    def agrees(answer: object) -> bool:
        if case.slack and isinstance(ours, int) and isinstance(answer, int):
            return abs(ours - answer) <= max(case.slack * ours, 1)
        return case.slack is None or ours is None or answer in (None, ours)

    answers = {name: runs[peer].answer for name, peer in case.peers.items()}
    return [f"{name} {answer}" for name, answer in answers.items() if not agrees(answer)]


def cells(case: Case, runs: dict[Contender, Run], wrong: list[str]) -> list[str]:
    def figures(run: Run) -> list[str]:
        return [f"{run.seconds:.3g} s", f"{run.peak_bytes / 2**20:.0f}"]

    ours = runs[case.ours]
    answer = f"{ours.answer:,}" if isinstance(ours.answer, int) else "same text" * bool(ours.answer)
    answer = f"DIFFERS: {ours.answer}, {', '.join(wrong)}" if wrong else answer
    if not case.peers:
        return [case.name, *figures(ours), *[""] * 4, answer]
    best, rival = min((runs[peer][:2], name) for name, peer in case.peers.items())
    ratio = f"{best[0] / ours.seconds:.3g}"
    return [case.name, *figures(ours), rival, *figures(runs[case.peers[rival]]), ratio, answer]


def table(options: argparse.Namespace) -> bool:
    """Whether every case ran, and its answers agree."""
    every = cases.scale() if options.scale else all_cases(options.weka, options.rscript)
    chosen = (
        case
        for case in every
        if re.search(options.only, case.name)
        and (not case.public or link_public(case.public, options.data))
    )
    print_heading(HEADINGS)
    agreed = True
    for _, group in groupby(chosen, lambda case: case.heat or case.name):
        try:
            runs = race(heat := list(group), options.rounds, options.seconds)
        except Exception as error:  # the other cases are still worth their time
            print(f"{heat[0].name} failed: {error!r}", file=sys.stderr)
            runs, agreed = {}, False
        for case in heat if runs else ():
            agreed &= not (wrong := disagreements(case, runs))
            print_row(cells(case, runs, wrong))
    return agreed


def main() -> int:
    options = arguments()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once
    with tempfile.TemporaryDirectory() as scratch:
        os.makedirs(options.work or scratch, exist_ok=True)
        os.chdir(options.work or scratch)
        return int(not (sweep(options.data, options.only) if options.sweep else table(options)))


if __name__ == "__main__":
    sys.exit(main())
