"""Rows in one piece or in many, behind the same three operations."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from arffmine.engine.counter import ItemCounter
from arffmine.engine.local import LocalCounter
from arffmine.model.transactions import Transactions

Rows = TypeVar("Rows", covariant=True)
Other = TypeVar("Other")


class Parts(ABC, Generic[Rows]):
    def __init__(self, header: Rows) -> None:
        """`header` has the attributes or labels that all parts share, and perhaps no rows."""
        self.header = header

    @abstractmethod
    def map(self, change: Callable[[Rows], Other]) -> "Parts[Other]":
        """`change` must treat each row alone."""

    @abstractmethod
    def each(self, summarise: Callable[[Rows], Other]) -> list[Other]:
        """A small answer from every part."""

    @abstractmethod
    def counter(self) -> ItemCounter:
        """For parts that are `Transactions`."""


class Whole(Parts[Rows]):
    """All the rows, in this process. They are their own header."""

    def map(self, change: Callable[[Rows], Other]) -> Parts[Other]:
        return Whole(change(self.header))

    def each(self, summarise: Callable[[Rows], Other]) -> list[Other]:
        return [summarise(self.header)]

    def counter(self) -> LocalCounter:
        assert isinstance(self.header, Transactions)
        return LocalCounter(self.header)
