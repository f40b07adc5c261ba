"""Text for millions of rows, put together from string arrays without a Python loop.

A string is a run of 8-byte words, filled up with FILLER, a byte that UTF-8 never uses. Filler may
stand anywhere in a string, so strings are picked, joined and set side by side as whole words,
and the filler is dropped once, by `text`. With 4-byte words and `.` for filler:

    StringArray.of(["a", "hello"])      words  a... hell o...     indptr 0 1 3
    .take([1, 0])                       words  hell o... a...     indptr 0 2 3
    .grouped([0, 2]).text()             b"helloa"
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, indptr_of, lengths_of, ranges

FILLER = b"\xff"
EMPTY = np.uint64(2**64 - 1)  # a word of filler
NARROW = 3  # strings of up to this many words are all given the same width


class StringArray(NamedTuple):
    """String i is the words `indptr[i]:indptr[i + 1]`."""

    indptr: Array  # int [strings + 1], from 0
    words: Array  # uint64 [indptr[-1]]; narrower after `narrowed`
    width: int = 0  # the words in each string, if all have as many

    @classmethod
    def of(cls, texts: Iterable[str]) -> "StringArray":
        encoded = [text.encode(errors="replace") for text in texts]
        sizes = (lengths_of(encoded) + 7) // 8
        widest = int(sizes.max(initial=1))
        even = widest <= NARROW or widest * len(sizes) <= 2 * int(sizes.sum())
        if even:
            sizes[:] = widest
        filled = map(bytes.ljust, encoded, (8 * sizes).tolist(), [FILLER] * len(encoded))
        return cls(
            indptr_of(sizes), np.frombuffer(bytearray().join(filled), np.uint64), widest * even
        )

    @classmethod
    def of_matrix(cls, words: Array) -> "StringArray":
        """A string for each row of a matrix of words."""
        rows, width = words.shape
        return cls(np.arange(0, rows * width + 1, width), words.ravel(), width)

    @property
    def size(self) -> int:
        return len(self.indptr) - 1

    @property
    def lengths(self) -> Array:
        lengths: Array = self.indptr[1:] - self.indptr[:-1]
        return lengths

    def take(self, codes: Array) -> "StringArray":
        """The strings at these positions; -1 is the last."""
        if self.width:
            return StringArray.of_matrix(self.words.reshape(-1, self.width).take(codes, axis=0))
        starts = self.indptr[:-1].take(codes)
        lengths = self.indptr[1:].take(codes) - starts
        return StringArray(indptr_of(lengths), self.words.take(ranges(starts, lengths)))

    def grouped(self, indptr: Array) -> "StringArray":
        """Each run `indptr[i]:indptr[i + 1]` as one string. The runs must cover every string."""
        return StringArray(self.indptr.take(indptr), self.words)

    def narrowed(self) -> "StringArray":
        """With words of two or four bytes, if every string fits one. These join no others."""
        text = self.words.view(np.uint8).reshape(-1, 8)
        for size in (2, 4):
            if self.width == 1 and (text[:, size:] == FILLER[0]).all():
                return self._replace(words=text[:, :size].copy().view(f"u{size}").ravel())
        return self

    def set_first_bytes(self, which: Array | slice, character: str) -> None:
        """Overwrite the first byte of some strings, as to turn `,a` into `{a` or a row's start.

        Each must begin with an ASCII character. The write is in place, so it is for what `take`
        returned, whose words are its own; `grouped` shares the words of what it grouped.
        """
        starts = self.indptr[:-1][which]
        self.words.view(np.uint8)[self.words.itemsize * starts] = ord(character)

    def text(self) -> bytes:
        text = self.words.view(np.uint8)
        kept = text != FILLER[0]
        return (text if kept.all() else text.compress(kept)).tobytes()


def beside(*columns: StringArray | str) -> StringArray:
    """String i is string i of each column in turn. A string is the same in every row."""
    rows = next(column.size for column in columns if not isinstance(column, str))
    first = np.zeros(rows, np.intp)
    parts = [StringArray.of([c]).take(first) if isinstance(c, str) else c for c in columns]
    if all(part.width for part in parts):
        return StringArray.of_matrix(
            np.hstack([part.words.reshape(rows, part.width) for part in parts])
        )
    indptr = sum((part.indptr for part in parts[1:]), parts[0].indptr)
    words, starts = np.empty(indptr[-1], np.uint64), indptr[:-1].copy()
    for part in parts:
        _scatter(part, words, starts)
        starts += part.width or part.lengths
    return StringArray(indptr, words)


def merged(parts: Sequence[tuple[Array | slice, StringArray]], size: int) -> StringArray:
    """`size` strings, from parts that each say which positions they fill. A later part wins."""
    parts = [(positions, part) for positions, part in parts if part.size] or parts
    if len(parts) == 1:
        return parts[0][1]
    widths = [part.width for _, part in parts]
    if min(widths) > 0 and max(widths) <= NARROW:
        words = np.empty((size, max(widths)), np.uint64)
        for positions, part in parts:
            for column, target in enumerate(words.T):
                target[positions] = (
                    part.words[column :: part.width] if column < part.width else EMPTY
                )
        return StringArray.of_matrix(words)
    owner, start = np.zeros(size, np.intp), 0
    for positions, part in parts:
        owner[positions] = np.arange(start, start := start + part.size)
    indptr = indptr_of(np.concatenate([part.lengths for _, part in parts]))
    return StringArray(indptr, np.concatenate([part.words for _, part in parts])).take(owner)


def _scatter(part: StringArray, words: Array, starts: Array) -> None:
    if not part.width:
        words[ranges(starts, part.lengths)] = part.words
    for column in range(part.width):
        words[column:][starts] = part.words[column :: part.width]
