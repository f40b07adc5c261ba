"""Dictionary-encoded columns: codes into the distinct texts, so each text is looked at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple, Protocol, cast

import numpy as np

from arffmine.model.arrays import Array, indptr_of, lengths_of, narrowest
from arffmine.model.csr import CSR
from arffmine.model.dataset import MISSING


class PackedTexts(Protocol):
    """Texts in one buffer, as `arrow.ArrowTexts` holds them."""

    def take(self, positions: Array) -> Sequence[str]: ...


class DictionaryColumn(NamedTuple):
    """Cell i holds `texts[codes[i]]`, or nothing where its code is MISSING."""

    codes: Array
    texts: Sequence[str]  # a list, or `ArrowTexts` from a large file
    indptr: Array | None = None  # where each row begins, if rows are not one cell each

    @classmethod
    def of(cls, cells: Iterable[str]) -> "DictionaryColumn":
        """Texts are numbered as they first appear."""
        code_of: dict[str, int] = defaultdict(count().__next__)
        return cls(np.fromiter(map(code_of.__getitem__, cells), np.int32), list(code_of))

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]]) -> "DictionaryColumn":
        return cls.of(chain.from_iterable(rows))._replace(indptr=indptr_of(lengths_of(rows)))

    @property
    def csr(self) -> CSR:
        indptr = np.arange(len(self.codes) + 1) if self.indptr is None else self.indptr
        return CSR(indptr, self.codes)

    def take(self, rows: Array | slice) -> "DictionaryColumn":
        if self.indptr is None:
            return DictionaryColumn(self.codes[rows], self.texts)
        indptr, codes = self.csr.take(rows)
        return DictionaryColumn(codes, self.texts, indptr)

    def recoded(self, texts: "DictionaryColumn") -> "DictionaryColumn":
        """With each text replaced by its own cell of `texts`."""
        return DictionaryColumn(
            renumber(self.codes, texts.codes, len(texts.texts)), texts.texts, self.indptr
        )

    def compact(self) -> "DictionaryColumn":
        """With only the texts that are used, in order of first appearance."""
        if len(self.texts) > 4 * len(self.codes):  # one column of many that share their texts
            used, codes = np.unique(np.hstack([MISSING, self.codes]), return_inverse=True)
            return DictionaryColumn(
                codes[1:] - 1, pick(self.texts, used[1:]), self.indptr
            ).compact()
        first = np.full(len(self.texts) + 1, len(self.codes))
        np.minimum.at(first, self.codes, np.arange(len(self.codes)))
        used = (first[:-1] < len(self.codes)).nonzero()[0]
        return self.keeping(used[first[used].argsort()])

    def keeping(self, order: Array) -> "DictionaryColumn":
        """With these texts, in this order. Cells that held another become MISSING."""
        position = np.full(len(self.texts), MISSING)
        position[order] = np.arange(len(order))
        return self.recoded(DictionaryColumn(position, pick(self.texts, order)))


def renumber(codes: Array, new_codes: Array, limit: int) -> Array:
    """`new_codes[codes]` in the narrowest type. MISSING stays."""
    table = np.concatenate([new_codes, [MISSING]], dtype=narrowest(limit), casting="unsafe")
    return table.take(codes)


def pick(texts: Sequence[str], positions: Array) -> Sequence[str]:
    if isinstance(texts, list | tuple):
        return list(map(texts.__getitem__, positions.tolist()))
    return cast(PackedTexts, texts).take(positions)
