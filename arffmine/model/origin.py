"""What was run, and on what."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arffmine.model.arrays import Array


class Origin(NamedTuple):
    command: Sequence[str]  # the words after `arffmine` that repeat the run
    source: str
    total: int  # baskets, rows or sequences
    facts: Mapping[str, str | int | float]  # such as the thresholds that were really used
    labels: Sequence[str] = ()
    item_counts: Array | None = None  # beside labels
