"""Many texts, in a list or packed by pyarrow, behind the same operations."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn, pick, renumber
from arffmine.model.arrays import Array

MIN_PENDING = 1 << 18


def matches(texts: Sequence[str], pattern: str) -> Array:
    """Which texts match as a whole. The pattern must suit both `re` and RE2."""
    if isinstance(texts, list | tuple):
        found = map(re.compile(pattern, re.ASCII | re.DOTALL).fullmatch, texts)
        return np.fromiter(map(bool, found), bool, len(texts))
    from arffmine.io.text.arrow import ArrowTexts

    return ArrowTexts.of(texts).matches(f"(?s)^(?:{pattern})$")


def floats(texts: Sequence[str]) -> Array:
    """The values of texts that are all numbers."""
    if isinstance(texts, list | tuple):
        return np.fromiter(map(float, texts), float, len(texts))
    from arffmine.io.text.arrow import ArrowTexts

    return ArrowTexts.of(texts).floats()


class Vocabulary:
    """Gives the blocks of one column the same codes.

    Blocks wait until they hold as many texts as are known already. So the time is linear, and
    the memory follows the distinct texts.
    """

    def __init__(self) -> None:
        self._texts: Sequence[str] = []
        self._blocks: list[Array] = []
        self._pending: list[DictionaryColumn] = []
        self._pending_texts = 0

    def add(self, block: DictionaryColumn) -> None:
        self._pending.append(block)
        self._pending_texts += len(block.texts)
        if self._pending_texts > max(len(self._texts), MIN_PENDING):
            self._settle()

    def finish(self) -> tuple[list[Array], Sequence[str]]:
        """The codes of each block, and the texts."""
        if self._pending:
            self._settle()
        return self._blocks, self._texts

    def column(self) -> DictionaryColumn:
        blocks, texts = self.finish()
        return DictionaryColumn(np.concatenate([np.zeros(0, np.int8), *blocks]), texts)

    def _settle(self) -> None:
        united = unite([self._texts, *(block.texts for block in self._pending)])
        start = len(self._texts)
        for block in self._pending:
            new_codes = united.codes[start : (start := start + len(block.texts))]
            self._blocks.append(renumber(block.codes, new_codes, len(united.texts)))
        self._texts, self._pending, self._pending_texts = united.texts, [], 0


def unite(parts: Sequence[Sequence[str]]) -> DictionaryColumn:
    """All the texts end to end, numbered as they first appear."""
    if all(isinstance(part, list | tuple) for part in parts):
        return DictionaryColumn.of(chain.from_iterable(parts))
    from arffmine.io.text.arrow import unite_packed

    return unite_packed(parts)


class Pile:
    """Like `Vocabulary`, but with a text for each cell, whether or not it repeats."""

    def __init__(self) -> None:
        self._parts: list[Sequence[str]] = [[]]

    def add(self, block: DictionaryColumn) -> None:
        repeats = len(block.texts) < len(block.codes)
        self._parts.append(pick(block.texts, block.codes) if repeats else block.texts)

    def column(self) -> DictionaryColumn:
        from arffmine.io.text.arrow import joined

        texts = joined(self._parts)
        self._parts.clear()
        return DictionaryColumn(np.arange(len(texts), dtype=np.int32), texts)


def whole_columns(
    blocks: Iterable[Sequence[DictionaryColumn]], width: int, loose: Sequence[bool] = ()
) -> list[DictionaryColumn]:
    blocks = iter(blocks)
    first = list(islice(blocks, 2))
    if len(first) == 1:
        return list(first[0])
    columns = [Pile() if is_loose else Vocabulary() for is_loose in loose or [False] * width]
    for block in chain(first, blocks):
        for column, cells in zip(columns, block, strict=True):
            column.add(cells)
    return [column.column() for column in columns]
