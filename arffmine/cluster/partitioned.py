"""Knowing a Dask collection without importing Dask."""

from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class DaskCollection(Protocol):
    def to_delayed(self) -> Any: ...
