"""Knowing whether Dask is wanted, without importing it."""

import sys
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class DaskCollection(Protocol):
    def to_delayed(self) -> Any: ...


def has_client() -> bool:
    """Whether the caller has a `Client` of their own."""
    if not (distributed := sys.modules.get("distributed")):
        return False
    try:
        distributed.default_client()
    except ValueError:
        return False
    return True
