"""Run arffmine and its peers in turns, check their answers, and print a table of medians."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import cases
from benchmarks.cases import Case, Weka
from benchmarks.measure import Run

HERE = Path(__file__).parent.resolve()
SLOW_SECONDS = 10  # a contender that takes longer runs once
HEADINGS = ("case", "arffmine", "MB", "against", "time", "MB", "times faster", "target", "answer")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern that case names must have")
    parser.add_argument("--data", type=Path, help="a folder with the public sets, at any depth")
    parser.add_argument("--scale", action="store_true", help="run the 10M-basket cases instead")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--work", type=Path, help="keep the made data in this folder")
    parser.add_argument("--weka", type=Path, default=HERE.parent.parent / "shared/oracle/weka")
    return parser.parse_args()


def all_cases(launcher: Path) -> Iterator[Case]:
    if launcher.exists() and shutil.which("javac"):
        versions = ([launcher, *old, "--classpath"] for old in ([], ["--3.6"]))
        weka = Weka(*(subprocess.check_output(words, text=True).strip() for words in versions))
        subprocess.check_call(["javac", "-cp", weka.current, "-d", ".", HERE / "ReadArff.java"])
        yield from cases.weka_jobs(weka)
    else:
        print("Weka's cases are left out: they need a JDK and --weka.", file=sys.stderr)
    for group in (cases.mining, cases.pruning, cases.formats, cases.commands):
        yield from group()


def link_public(name: str, folder: Path | None) -> bool:
    found = next(folder.rglob(name), None) if folder else None
    if found and not Path(name).exists():
        Path(name).symlink_to(found)
    return bool(found)


def race(case: Case, rounds: int) -> dict[str, Run]:
    contenders = {"arffmine": case.ours, **case.peers}
    # A child's peak memory starts from its parent's, so the data is made in another process.
    words = [str(word) for contender in contenders.values() for word in contender.words]
    subprocess.check_call([sys.executable, HERE / "inputs.py", *words])
    runs: dict[str, list[Run]] = {name: [] for name in contenders}
    with ExitStack() as stack:
        starts = {name: stack.enter_context(one.ready()) for name, one in contenders.items()}
        for _ in range(rounds):
            for name, start in starts.items():
                if not runs[name] or runs[name][0].seconds < SLOW_SECONDS:
                    runs[name].append(start())
    return {
        name: Run(median(r.seconds for r in own), max(r.peak_bytes for r in own), own[0].answer)
        for name, own in runs.items()
    }


def disagreements(case: Case, runs: dict[str, Run]) -> list[str]:
    ours = runs["arffmine"].answer

    def agrees(answer: object) -> bool:
        if case.slack and isinstance(ours, int) and isinstance(answer, int):
            return abs(ours - answer) <= case.slack * ours
        return case.slack is None or ours is None or answer in (None, ours)

    wrong = [f"{name} {run.answer}" for name, run in runs.items() if not agrees(run.answer)]
    return wrong + [f"expected {case.expected}"] * (case.expected not in (None, ours))


def cells(case: Case, runs: dict[str, Run], wrong: list[str]) -> list[str]:
    def figures(run: Run) -> list[str]:
        return [f"{run.seconds:.3g} s", f"{run.peak_bytes / 2**20:.0f}"]

    ours, rival = runs["arffmine"], min(case.peers, key=runs.__getitem__, default=None)
    answer = f"{ours.answer:,}" if isinstance(ours.answer, int) else "same text" * bool(ours.answer)
    answer = f"DIFFERS: {ours.answer}, {', '.join(wrong)}" if wrong else answer
    if rival is None:
        return [case.name, *figures(ours), *[""] * 5, answer]
    ratio = runs[rival].seconds / ours.seconds
    target = "" if case.target is None else f"{case.target:.2g}" + " missed" * (ratio < case.target)
    return [case.name, *figures(ours), rival, *figures(runs[rival]), f"{ratio:.3g}", target, answer]


def main() -> int:
    options, failed = arguments(), False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once
    public, launcher = options.data and options.data.resolve(), options.weka.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.makedirs(options.work or scratch, exist_ok=True)
        os.chdir(options.work or scratch)
        print("|", " | ".join(HEADINGS), "|\n" + "| --- " * len(HEADINGS) + "|")
        for case in cases.scale() if options.scale else all_cases(launcher):
            if re.search(options.only, case.name) and (
                not case.public or link_public(case.public, public)
            ):
                runs = race(case, options.rounds)
                failed |= bool(wrong := disagreements(case, runs))
                print("|", " | ".join(cells(case, runs, wrong)), "|", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
