"""Columns of text as codes into their distinct texts, so that each text is looked at once."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from arffmine.model.dataset import MISSING
from arffmine.model.ragged import Array, Ragged, narrowest, offsets_of

MIN_PENDING = 1 << 18


class Coded(NamedTuple):
    """Cell i holds `texts[codes[i]]`, or nothing where its code is MISSING."""

    codes: Array
    texts: Sequence[str]  # a list, or `ArrowTexts` from a large file
    offsets: Array | None = None  # where each row begins, if rows are not one cell each

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Coded":
        """Texts are numbered as they first appear."""
        code_of: dict[str, int] = defaultdict(count().__next__)
        return cls(np.fromiter(map(code_of.__getitem__, cells), np.int32), list(code_of))

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]]) -> "Coded":
        lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        return cls.of(chain.from_iterable(rows))._replace(offsets=offsets_of(lengths))

    @property
    def ragged(self) -> Ragged:
        offsets = np.arange(len(self.codes) + 1) if self.offsets is None else self.offsets
        return Ragged(offsets, self.codes)

    def take(self, rows: Array | slice) -> "Coded":
        if self.offsets is None:
            return Coded(self.codes[rows], self.texts)
        offsets, codes = self.ragged.take(rows)
        return Coded(codes, self.texts, offsets)

    def recoded(self, texts: "Coded") -> "Coded":
        """With each text replaced by its own cell of `texts`."""
        return Coded(renumber(self.codes, texts.codes, len(texts.texts)), texts.texts, self.offsets)

    def compact(self) -> "Coded":
        """With only the texts that are used, in order of first appearance."""
        first = np.full(len(self.texts) + 1, len(self.codes))
        np.minimum.at(first, self.codes, np.arange(len(self.codes)))
        used = (first[:-1] < len(self.codes)).nonzero()[0]
        return self.keeping(used[first[used].argsort()])

    def keeping(self, order: Array) -> "Coded":
        """With these texts, in this order. Cells that held another become MISSING."""
        position = np.full(len(self.texts), MISSING)
        position[order] = np.arange(len(order))
        return self.recoded(Coded(position, pick(self.texts, order)))


def pick(texts: Sequence[str], positions: Array) -> Sequence[str]:
    if isinstance(texts, list | tuple):
        return list(map(texts.__getitem__, positions.tolist()))
    from arffmine.io.arrow import ArrowTexts

    return ArrowTexts.of(texts).take(positions)


def matches(texts: Sequence[str], pattern: str) -> Array:
    """Which texts match as a whole. The pattern must suit both `re` and RE2."""
    if isinstance(texts, list | tuple):
        found = map(re.compile(pattern, re.ASCII | re.DOTALL).fullmatch, texts)
        return np.fromiter(map(bool, found), bool, len(texts))
    from arffmine.io.arrow import ArrowTexts

    return ArrowTexts.of(texts).matches(f"(?s)^(?:{pattern})$")


def floats(texts: Sequence[str]) -> Array:
    """The values of texts that are all numbers."""
    if isinstance(texts, list | tuple):
        return np.fromiter(map(float, texts), float, len(texts))
    from arffmine.io.arrow import ArrowTexts

    return ArrowTexts.of(texts).floats()


def renumber(codes: Array, new_codes: Array, limit: int) -> Array:
    """`new_codes[codes]` in the narrowest type. MISSING stays."""
    return np.hstack([new_codes, MISSING]).astype(narrowest(limit)).take(codes)


class Vocabulary:
    """Gives the blocks of one column the same codes.

    Blocks wait until they hold as many texts as are known already. So the time is linear, and
    the memory follows the distinct texts.
    """

    def __init__(self) -> None:
        self._texts: Sequence[str] = []
        self._blocks: list[Array] = []
        self._pending: list[Coded] = []
        self._pending_texts = 0

    def add(self, block: Coded) -> None:
        self._pending.append(block)
        self._pending_texts += len(block.texts)
        if self._pending_texts > max(len(self._texts), MIN_PENDING):
            self._settle()

    def finish(self) -> tuple[list[Array], Sequence[str]]:
        """The codes of each block, and the texts."""
        if self._pending:
            self._settle()
        return self._blocks, self._texts

    def column(self) -> Coded:
        blocks, texts = self.finish()
        return Coded(np.concatenate([np.zeros(0, np.int8), *blocks]), texts)

    def _settle(self) -> None:
        united = unite([self._texts, *(block.texts for block in self._pending)])
        start = len(self._texts)
        for block in self._pending:
            new_codes = united.codes[start : (start := start + len(block.texts))]
            self._blocks.append(renumber(block.codes, new_codes, len(united.texts)))
        self._texts, self._pending, self._pending_texts = united.texts, [], 0


def unite(parts: Sequence[Sequence[str]]) -> Coded:
    """All the texts end to end, numbered as they first appear."""
    if all(isinstance(part, list | tuple) for part in parts):
        return Coded.of(chain.from_iterable(parts))
    from arffmine.io.arrow import unite_packed

    return unite_packed(parts)


class Pile:
    """Like `Vocabulary`, but with a text for each cell, whether or not it repeats."""

    def __init__(self) -> None:
        self._parts: list[Sequence[str]] = [[]]

    def add(self, block: Coded) -> None:
        repeats = len(block.texts) < len(block.codes)
        self._parts.append(pick(block.texts, block.codes) if repeats else block.texts)

    def column(self) -> Coded:
        from arffmine.io.arrow import joined

        texts = joined(self._parts)
        self._parts.clear()
        return Coded(np.arange(len(texts), dtype=np.int32), texts)


def whole_columns(
    blocks: Iterable[Sequence[Coded]], width: int, loose: Sequence[bool] = ()
) -> list[Coded]:
    columns = [Pile() if is_loose else Vocabulary() for is_loose in loose or [False] * width]
    for block in blocks:
        for column, cells in zip(columns, block, strict=True):
            column.add(cells)
    return [column.column() for column in columns]
