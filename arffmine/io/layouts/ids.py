"""An id of several columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING


class JoinedTexts(Sequence[str]):
    """Texts such as "1808, 2015-07-21", made only when they are shown."""

    def __init__(self, parts: Sequence[DictionaryColumn]) -> None:
        self._parts = parts

    def __len__(self) -> int:
        return len(self._parts[0].codes)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        return ", ".join(part.texts[int(part.codes[index])] for part in self._parts)

    def take(self, positions: Array) -> "JoinedTexts":
        return JoinedTexts([part.take(positions) for part in self._parts])


def joined_ids(parts: Sequence[DictionaryColumn]) -> DictionaryColumn:
    """One id for each combination, in order of appearance. A row that lacks a part has none."""
    rows = np.all([part.codes >= 0 for part in parts], axis=0).nonzero()[0]
    keys = parts[0].codes[rows].astype(np.int64)
    for part in parts[1:]:
        _, first, keys = np.unique(keys * len(part.texts) + part.codes[rows], True, True)
    codes = np.full(len(parts[0].codes), MISSING)
    codes[rows] = keys
    return DictionaryColumn(codes, JoinedTexts(parts).take(rows[first])).keeping(first.argsort())
