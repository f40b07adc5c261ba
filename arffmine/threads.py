"""Working on blocks side by side. numpy lets go of the interpreter's lock during a call.

That pays only while calls are long, so blocks here are larger than one thread would want.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from itertools import chain, islice
from typing import TypeVar

from arffmine.machine import address_space_limit, keep_freed_memory, usable_cores

Block = TypeVar("Block")
Outcome = TypeVar("Outcome")

THREADS = 2  # each one more spends longer waiting for the lock
FEW = 4  # blocks that are done before threads would repay their start
AHEAD = 4  # blocks that may be under way, or finished and not yet taken


def in_threads(work: Callable[[Block], Outcome], blocks: Iterable[Block]) -> Iterator[Outcome]:
    """`map`, lazy and in order. If the caller gives up, blocks under way still run to their end."""
    blocks = iter(blocks)
    first = list(islice(blocks, FEW + 1))
    if len(first) > FEW:
        keep_freed_memory()
    # The C library reserves some 70 MB of addresses for each thread, which a limit cannot spare.
    if len(first) <= FEW or usable_cores() < THREADS or address_space_limit():
        yield from map(work, chain(first, blocks))
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pool, started = ThreadPoolExecutor(THREADS), deque[Future[Outcome]]()
    try:
        for block in chain(first, blocks):
            try:
                started.append(pool.submit(copy_context().run, work, block))
            except RuntimeError as no_room_for_a_thread:
                raise MemoryError from no_room_for_a_thread
            if len(started) == AHEAD:
                yield started[0].result()
                started.popleft()
        while started:
            yield started[0].result()
            started.popleft()
    finally:  # blocks are left only after an error or Ctrl-C, which must not wait for them
        pool.shutdown(wait=not started, cancel_futures=True)
