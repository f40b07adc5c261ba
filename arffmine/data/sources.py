"""Opening the data of a miner: in this process, or spread over Dask's workers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from arffmine.cluster.partitioned import DaskCollection
from arffmine.engine.parts import Parts, Whole
from arffmine.errors import needs_extra
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import load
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
    return list(map(os.fspath, source)) if _is_set_of_files(source) else [name]


@contextmanager
def opened(source: Any, settings: Settings) -> Iterator[Parts[Data]]:
    """`settings` has ReadOptions, PrepareOptions and ClusterOptions."""
    scheduler, reading = settings[ClusterOptions].scheduler, settings[ReadOptions]
    if not (scheduler or _is_set_of_files(source) or isinstance(source, DaskCollection)):
        yield Whole(load(source, reading))
        return
    with needs_extra("dask"):
        from arffmine.cluster.connection import connected
        from arffmine.cluster.loading import load_spread

    with connected(scheduler):
        sources = source if _is_set_of_files(source) else [source]
        yield load_spread(sources, reading, settings[PrepareOptions])


def _is_set_of_files(source: Any) -> bool:
    is_list = isinstance(source, list | tuple) and len(source) > 0
    return is_list and all(_is_path(name) for name in source)


def _is_path(name: object) -> bool:
    """A list of words with no dot or slash is more likely a basket that lacks its brackets."""
    return isinstance(name, os.PathLike) or (
        isinstance(name, str) and not set(name).isdisjoint("./\\")
    )
