"""The progress line, and the engines' real peak against the budget."""

import sys
import time
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest

from arffmine.engine.budget import Budget, OverBudget
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.engine.local import LocalCounter
from arffmine.engine.rules import join_rules, rule_batches
from arffmine.engine.sequences.search import frequent_sequences
from arffmine.engine.sequences.timeline import Timing
from arffmine.machine import keep_freed_memory
from arffmine.model.csr import CSR
from arffmine.model.transactions import Events, Transactions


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


def baskets(rows, length, items):
    draws = np.random.default_rng(0).integers(items, size=rows * length, dtype=np.int32)
    members = CSR(np.arange(rows + 1) * length, draws).sorted().distinct()
    return Transactions(members, list(map(str, range(items))))


DENSE, SPARSE = LocalCounter(baskets(3000, 40, 30)), LocalCounter(baskets(10_000, 10, 400))
EVENTS = Events(baskets(40_000, 1, 20), np.arange(0, 40_001, 40), list(map(str, range(1000))))
JOBS = {
    "dense": lambda budget: DENSE.frequent(800, budget),
    "sparse": lambda budget: SPARSE.frequent(3, budget),
    "closed": lambda budget: DENSE.frequent(800, budget, only="closed"),
    "maximal": lambda budget: SPARSE.frequent(3, budget, only="maximal"),
    "rules": lambda b: join_rules(rule_batches(ItemsetIndex(DENSE.frequent(800, b)), 0.75, b), b),
    "sequences": lambda budget: frequent_sequences(EVENTS, 200, budget),
    "gaps": lambda budget: frequent_sequences(EVENTS, 10, budget, timing=Timing(max_gap=3)),
}


@pytest.mark.parametrize("job", JOBS)
def test_the_real_peak_stays_within_the_budget(job):
    keep_freed_memory()  # its block is traced, though never touched

    def fits(limit):
        tracemalloc.start()
        try:
            with suppress(OverBudget):
                return len(JOBS[job](Budget(limit))) > 1000
        finally:
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert peak <= limit

    assert any(fits(megabytes << 20) for megabytes in (6, 24, 96))
