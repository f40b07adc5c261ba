"""Opening the data of a miner: in this process, or spread over Dask's workers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from arffmine.cluster.partitioned import DaskCollection, has_client
from arffmine.engine.parts import Parts, Whole
from arffmine.errors import needs_extra
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import are_paths, load_baskets
from arffmine.io.options import ReadOptions
from arffmine.model.transactions import Data
from arffmine.options import Options, Settings, option


class ClusterOptions(Options):
    """Many machines"""

    scheduler: str | None = option(
        None,
        None,
        "Count on the Dask cluster at this address. `local` starts one on this machine.",
        metavar="ADDRESS",
    )


def source_words(source: Any, name: str) -> list[str]:
    """What names the data in the command that repeats a run."""
    return list(map(os.fspath, source)) if are_paths(source) else [name]


@contextmanager
def opened(source: Any, settings: Settings) -> Iterator[Parts[Data]]:
    """`settings` has ReadOptions, PrepareOptions and ClusterOptions."""
    scheduler, reading = settings[ClusterOptions].scheduler, settings[ReadOptions]
    if not (
        scheduler or isinstance(source, DaskCollection) or (are_paths(source) and has_client())
    ):
        yield Whole(load_baskets(source, reading))
        return
    with needs_extra("dask"):
        from arffmine.cluster.connection import connected
        from arffmine.cluster.loading import load_spread

    with connected(scheduler):
        sources = source if are_paths(source) else [source]
        yield load_spread(sources, reading, settings[PrepareOptions])
