"""What was run, and on what."""

import os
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
    # These two are never saved or pickled.
    data: Any = None  # what was mined
    mine_again: Any = None  # the same search with more measures

    def without_folders(self) -> "Origin":
        """A result is passed on, and a path can tell who made it and for whom."""
        paths = [word for word in self.command if word == self.source or _is_path(word)]
        source = self.source
        for path in paths:  # it may name several
            source = source.replace(path, os.path.basename(path))
        command = [os.path.basename(word) if word in paths else word for word in self.command]
        return self._replace(command=command, source=os.path.basename(source))

    def __reduce__(self) -> tuple[Any, ...]:
        return Origin, tuple(self._replace(data=None, mine_again=None))


def _is_path(word: str) -> bool:
    """Items have slashes too, so the disk is asked; but not a server that a saved file names."""
    return word.replace("\\", "/").startswith("//") or os.path.isfile(word)
