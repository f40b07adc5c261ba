"""Patterns with the columns to show for them: what every table, file and page is made from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from arffmine.model.origin import Origin
from arffmine.model.ragged import Array


class Found(Protocol):
    """Itemsets, sequences, or rules between either."""

    @property
    def count(self) -> Array: ...

    @property
    def total(self) -> int: ...

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Any]: ...

    def take(self, rows: Array | slice) -> "Found": ...


class Listing(NamedTuple):
    found: Found
    origin: Origin
    measures: Sequence[str] | None  # None for the usual ones
    extra: Mapping[str, Array]  # columns that do not follow from the counts

    def take(self, rows: Array | slice) -> "Listing":
        extra = {name: column[rows] for name, column in self.extra.items()}
        return self._replace(found=self.found.take(rows), extra=extra)
