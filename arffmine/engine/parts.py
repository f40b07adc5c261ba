"""Rows in one piece or in many, behind the same three operations."""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

from arffmine.engine.counter import ItemCounter
from arffmine.engine.local import LocalCounter
from arffmine.model.transactions import Transactions

Rows = TypeVar("Rows", covariant=True)
Other = TypeVar("Other")


class Parts(Protocol[Rows]):
    @property
    def header(self) -> Rows:
        """Has the attributes or labels that all parts share, and perhaps no rows."""

    def map(self, change: Callable[[Rows], Other]) -> "Parts[Other]":
        """`change` must treat each row alone."""

    def each(self, summarise: Callable[[Rows], Other]) -> list[Other]:
        """A small answer from every part."""

    def counter(self) -> ItemCounter:
        """For parts that are `Transactions`."""


class Whole(Generic[Rows]):
    """All the rows, in this process."""

    def __init__(self, data: Rows) -> None:
        self.header = data

    def map(self, change: Callable[[Rows], Other]) -> Parts[Other]:
        return Whole[Other](change(self.header))

    def each(self, summarise: Callable[[Rows], Other]) -> list[Other]:
        return [summarise(self.header)]

    def counter(self: "Whole[Any]") -> LocalCounter:
        assert isinstance(self.header, Transactions)
        return LocalCounter(self.header)
