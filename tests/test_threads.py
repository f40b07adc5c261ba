"""Blocks worked on side by side give what one thread gives, and stop when asked."""

import random
import threading
import time
from itertools import count, islice

import pytest

from arffmine.threads import AHEAD, FEW, in_threads


@pytest.mark.parametrize("blocks", [0, 1, FEW, FEW + 1, 40])
def test_outcomes_come_in_order(blocks):
    pauses = random.Random(blocks).choices([0, 0.002], k=blocks)

    def square(number):
        time.sleep(pauses[number])
        return number * number

    assert list(in_threads(square, range(blocks))) == [n * n for n in range(blocks)]


def test_few_blocks_stay_in_the_calling_thread():
    threads = in_threads(lambda _: threading.current_thread(), range(FEW))
    assert set(threads) == {threading.current_thread()}


def test_it_reads_only_a_little_ahead():
    blocks = count()
    assert list(islice(in_threads(abs, blocks), 10)) == list(range(10))
    assert next(blocks) < 10 + AHEAD


def test_an_error_comes_after_the_earlier_outcomes():
    outcomes = in_threads(lambda number: 6 // (3 - number), range(20))
    assert list(islice(outcomes, 3)) == [2, 3, 6]
    with pytest.raises(ZeroDivisionError):
        next(outcomes)
