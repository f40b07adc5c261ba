"""The progress line, and the engines' real peak against the budget."""

import sys
import time

import pytest

from arffmine.engine.budget import Budget


@pytest.fixture
def search(monkeypatch, capsys):
    """What a search that reports at these seconds writes."""

    def run(seconds, terminal):
        now = [0]
        monkeypatch.setattr(time, "monotonic", lambda: now[0])
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        with Budget() as budget:
            for now[0] in seconds:
                budget.check(0, int(1000 * now[0]), "rules")
        return tuple(capsys.readouterr())

    return run


def test_a_terminal_redraws_the_progress_and_ends_clear(search):
    drawn = ["Mining: 1,000 rules [1 s]", "Mining: 2,000 rules [2 s]", " " * 25, ""]
    assert search([0.5, 1, 1.01, 2], terminal=True) == ("", "\r".join(drawn))


def test_a_log_gets_a_few_whole_lines_and_none_from_a_short_job(search):
    assert search([0.5, 1, 2], terminal=False) == ("", "")
    lines = "".join(f"Mining: {seconds},000 rules [{seconds} s]\n" for seconds in (3, 9, 27))
    assert search(range(40), terminal=False) == ("", lines)
