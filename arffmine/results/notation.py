"""Patterns as text and back: `{bread, milk}` and `<{30}{40,70}>`.

A name that could be misread, or could act on a terminal or spreadsheet, is a JSON string.
"""

import json
import re
from collections.abc import Callable, Iterable
from operator import add
from typing import NamedTuple

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.spreadsheet import escape_formula
from arffmine.model.arrays import Array, indptr_of
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.model.sequences import Elements
from arffmine.results.listing import Side, steps

# Controls, line separators, overrides of the writing direction, and what UTF-8 or XML cannot hold.
_HARMFUL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_PLAIN = re.compile(r'[^\s",{}][^,{}]*(?<!\s)')
_NAME = r' *(?:"(?:[^"\\]|\\.)*" *|[^ ",{}][^,{}]*)'
_ELEMENT = re.compile(rf"\{{{_NAME}(?:,{_NAME})*\}}")
_SEQUENCE = re.compile(f"<(?:{_ELEMENT.pattern})+>")


def escape_controls(text: str) -> str:
    r"""With control characters spelled out, as `\n` or `\u001b`."""
    return _HARMFUL.sub(lambda match: _escape(match[0]), text)


def _escape(character: str) -> str:
    return {"\n": r"\n", "\r": r"\r", "\t": r"\t"}.get(character) or f"\\u{ord(character):04x}"


def json_string(text: str) -> str:
    return escape_controls(json.dumps(text, ensure_ascii=False))


def quote_name(name: str) -> str:
    """An item's name as it stands between braces."""
    cells = name.split(";")  # as a spreadsheet in half the world would cut it
    if any(escape_formula(cell) != cell for cell in cells):
        return json_string(name).replace(";", _escape(";"))
    return name if _PLAIN.fullmatch(name) and not _HARMFUL.search(name) else json_string(name)


def itemset_text(names: Iterable[str]) -> str:
    return "{" + ", ".join(map(quote_name, names)) + "}"


def sequence_text(elements: Iterable[Iterable[str]]) -> str:
    return "<" + "".join("{" + ",".join(map(quote_name, names)) + "}" for names in elements) + ">"


class Punctuation(NamedTuple):
    opening: str
    between_items: str
    between_elements: str
    closing: str


class Notation(NamedTuple):
    itemset: Punctuation
    sequence: Punctuation
    spell: Callable[[str], str]


BRACES = Notation(Punctuation("{", ", ", "", "}"), Punctuation("<{", ",", "}{", "}>"), quote_name)
JSON_LISTS = Notation(
    Punctuation("[", ",", "", "]"), Punctuation("[[", ",", "],[", "]]"), json_string
)


class Speller:
    """Writes blocks of one column's patterns, spelling each name once, when it is first met.

    A pattern is a run of tokens, four for each item: it opens an element or joins one, in the
    first place or later.
    """

    def __init__(self, side: Side, notation: Notation = BRACES) -> None:
        self._labels, self._spell = side.labels, notation.spell
        self._marks = notation.itemset if isinstance(side, Itemsets) else notation.sequence
        self._texts = np.empty(4 * len(side.labels), object)
        self._widths = np.full(4 * len(side.labels), -1)

    def cells(self, side: Side, width: int = 0) -> DictionaryColumn:
        """The patterns, filled up with spaces to `width` columns of a terminal."""
        once, which = side.distinct()
        tokens = self._tokens(once)
        opening, *_, closing = self._marks
        pieces = np.insert(
            self._texts.take(tokens.values), tokens.indptr[1:], f"{closing}\n{opening}"
        )
        texts = (opening + "".join(pieces.tolist())).split("\n")[:-1]
        if width:
            spaces = np.array([" " * size for size in range(width + 1)], object)
            padding = spaces.take(width - self._row_widths(tokens), mode="clip")
            texts = list(map(add, texts, padding.tolist()))
        return DictionaryColumn(np.arange(len(once))[which], texts)

    def widths(self, side: Side) -> Array:
        """How many columns of a terminal the distinct patterns take."""
        return self._row_widths(self._tokens(side.distinct()[0]))

    def _row_widths(self, tokens: CSR) -> Array:
        so_far = indptr_of(self._widths.take(tokens.values))
        return np.diff(so_far[tokens.indptr]) + len(self._marks.opening + self._marks.closing)

    def _tokens(self, side: Side) -> CSR:
        indptr, values = path = steps(side)
        tokens = 2 * values
        tokens[indptr[:-1][path.lengths > 0]] += 1
        for token in set(tokens[self._widths.take(tokens) < 0].tolist()):
            mark = self._marks.between_items if token & 2 else self._marks.between_elements
            text = ("" if token & 1 else mark) + self._spell(self._labels[token >> 2])
            self._texts[token], self._widths[token] = text, display_width(text)
        return CSR(indptr, tokens)


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def read_itemset(text: str) -> tuple[str, ...]:
    if text == "{}":
        return ()
    if not _ELEMENT.fullmatch(text):
        raise ValueError(text)
    if '"' not in text:
        return tuple(map(str.strip, text[1:-1].split(",")))
    names = map(str.strip, re.findall(_NAME, text))
    return tuple(json.loads(name) if name.startswith('"') else name for name in names)


def read_sequence(text: str) -> Elements:
    if not _SEQUENCE.fullmatch(text):
        raise ValueError(text)
    return tuple(map(read_itemset, _ELEMENT.findall(text)))
