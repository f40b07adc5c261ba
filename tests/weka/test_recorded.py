"""Reports that the real Weka printed for the project's own fixtures. These need no Java."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
REPORTS = sorted((ROOT / "fixtures" / "weka").glob("*.txt"))


def untimed(report):
    return re.sub(r"Elapsed time: \S+", "", report)


@pytest.mark.parametrize("saved", REPORTS, ids=lambda path: path.stem)
def test_the_report_is_wekas(saved, cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, report = saved.read_text("utf-8").partition("\n")
    done = cli(*shlex.split(command.removeprefix("$ ")))
    assert (done.status, untimed(done.out)) == (0, untimed(report))
