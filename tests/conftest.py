"""Fixtures that every test may use."""

import os
import shutil
import subprocess
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest

from arffmine.cli.main import main

ROOT = Path(__file__).parent.parent


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def require():
    """Skip a test whose outside tool is absent; in CI, fail it."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def require_module(require):
    """Import a tool that only the `dev` extra installs."""

    def load(name):
        require(find_spec(name.partition(".")[0]), name)
        return import_module(name)

    return load


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "fixtures"


@pytest.fixture(scope="session")
def shared(require):
    """The folder of public data and recorded Weka output, beside the checkout."""
    folder = ROOT.parent / "shared"
    require(folder.is_dir(), "../shared")
    return folder


@pytest.fixture(scope="session")
def weka(shared, require):
    """Run the real Weka: `weka("weka.filters.AllFilter", "-i", path)` gives standard output."""
    require(shutil.which("java"), "java")

    def run(*words, stdin=""):
        command = [shared / "oracle" / "weka", *map(str, words)]
        done = subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=300)
        require(done.returncode == 0, f"Weka: {done.stderr.decode()}")
        return done.stdout.decode()

    return run


@pytest.fixture
def cli(capsys, caplog):
    """Run a command in this process. Notes count as standard error."""

    def run(*words):
        caplog.clear()
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return Outcome(status, out, "".join(f"{note}\n" for note in caplog.messages) + err)

    return run
