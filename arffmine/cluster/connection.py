"""Reaching a Dask cluster, or starting one."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from distributed import Client, KilledWorker, LocalCluster

from arffmine.errors import ArffmineError, LimitError

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10


@contextmanager
def connected(scheduler: str | None) -> Iterator[None]:
    """With no scheduler, Dask uses the caller's own client if there is one, or else threads."""
    with ExitStack() as stack:
        if scheduler:
            target = stack.enter_context(local_cluster()) if scheduler == "local" else scheduler
            try:
                stack.enter_context(Client(target, timeout=CONNECT_SECONDS))
            except (OSError, ValueError) as failure:
                raise ArffmineError(
                    f"No Dask scheduler answers at {scheduler}. "
                    "Give its address, such as tcp://host:8786, or use --scheduler local."
                ) from failure
        try:
            yield
        except KilledWorker as failure:
            raise LimitError(
                "Workers died again and again on one partition, most likely for lack of memory. "
                "Use smaller files or partitions, or raise the minimum support."
            ) from failure


def local_cluster(workers: int | None = None) -> LocalCluster:
    """Every port is on loopback: whoever reaches a scheduler can run code on its workers."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    )
