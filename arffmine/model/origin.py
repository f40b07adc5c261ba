"""What was run, and on what."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from arffmine.model.arrays import Array


class Origin(NamedTuple):
    command: Sequence[str]  # the words after `arffmine` that repeat the run
    source: str
    total: int  # baskets, rows or sequences
    facts: Mapping[str, str | int | float]  # for people, such as the thresholds really used
    labels: Sequence[str] = ()
    item_counts: Array | None = None  # beside labels
    details: Mapping[str, Any] = {}  # for later jobs, such as the bins' cut points; plain JSON
    data: Any = None  # what was mined. It is never saved or pickled

    def __reduce__(self) -> tuple[Any, ...]:
        return Origin, tuple(self._replace(data=None))
