"""Rows read a block at a time, in numpy.

This reads the usual rows of either form. It gives up on a block with anything else in it,
changing nothing, and leaves that block to the reader of lines.
"""

import re
import threading
from functools import cached_property
from typing import NamedTuple

import numpy as np

from arffmine.io.arff.flaws import Flaws
from arffmine.io.arff.rows import RowReader
from arffmine.io.arff.scan import COMMA, PERCENT, SPACE, Scan, Unusual, require, scan
from arffmine.io.arff.store import Full, ListedCells, Store
from arffmine.io.arff.syntax import Unreadable, java_number, unescape, unquote
from arffmine.io.text.decimals import read_decimals, read_whole
from arffmine.io.text.tokens import Tokens, TokenTable
from arffmine.model.arrays import Array, narrowest, run_starts
from arffmine.model.dataset import MISSING, Attribute

UNDECLARED = -2
MAX_TABLE = 1 << 24  # cells in the table of every label list against every label
EMPTY_FIELD = rb"[,\n][\0-\t\v- ]*+,[\0-\t\v- ]*+[^\n,]"


class Block(NamedTuple):
    lines: int
    rows: Full | ListedCells | None = None
    weights: Array | None = None


class BlockReader:
    def __init__(self, rows: RowReader, store: Store, strings: dict[int, dict[str, int]]) -> None:
        self._rows, self._store, self._strings = rows, store, strings
        self._attributes = rows.attributes
        kinds = np.array([attribute.kind for attribute in rows.attributes])
        # Strings come last, because numbering them cannot fail and cannot be undone.
        readers = {
            "nominal": self._labels,
            "numeric": lambda tokens, _: _numbers(tokens),
            "date": self._dates,
            "string": self._texts,
        }
        self._kinds = [(kinds == kind, read) for kind, read in readers.items() if kind in kinds]

    def read(self, block: bytes) -> Block | None:
        """Threads may call this at once, unless there are strings, which are numbered in order."""
        try:
            found, plain = scan(block, self._store.is_thin)
            if self._rows.flaws.seeks_doubts:
                require(found.sparse or not _has_empty_field(plain, found, self._rows.flaws))
                require(not (self._strings and _has_cut_value(block, plain)))
            if not len(found.lengths):
                return Block(found.lines)
            weights = None if found.weights is None else _weights(found, *found.weights)
            rows = self._sparse(found) if found.sparse else self._dense(found)
        except (Unusual, Unreadable):
            return None
        return Block(found.lines, rows, weights)

    def _dense(self, found: Scan) -> Full | ListedCells:
        tokens, store = found.tokens, self._store
        shape = len(found.lengths), len(self._attributes)
        require((found.lengths == shape[1]).all())
        if found.positions is not None:
            rows = found.positions // shape[1]
            attributes = found.positions - rows * shape[1]
            values = self._listed_values(tokens, attributes)
            return ListedCells(np.bincount(rows, minlength=shape[0]), attributes, values, None)
        parts = []
        for is_kind, read in self._kinds:
            columns = is_kind.nonzero()[0]
            some = tokens
            if len(columns) < shape[1]:
                starts, lengths = (a.reshape(shape)[:, columns].ravel() for a in tokens[1:])
                some = Tokens(tokens.buffer, starts, lengths)
            parts.append((columns, read(some, np.tile(columns, shape[0])).reshape(shape[0], -1)))
        return Full(_assembled(parts, store.coded), _assembled(parts, store.numbered))

    def _sparse(self, found: Scan) -> ListedCells:
        require(not (found.lengths & 1).any())
        lengths = found.lengths >> 1
        attributes = read_whole(found.tokens.take(slice(0, None, 2)))
        if attributes is None or attributes.max(initial=0) >= len(self._attributes):
            raise Unusual
        rises = np.ones(len(attributes) + 1, bool)
        np.greater(attributes[1:], attributes[:-1], out=rises[1:-1])
        rises[lengths.cumsum()] = True
        require(rises.all())
        if needed := self._rows.never_omitted:
            require(np.isin(attributes, needed).sum() == len(needed) * len(lengths))
        values = self._listed_values(found.tokens.take(slice(1, None, 2)), attributes)
        return ListedCells(lengths, attributes, values, np.ones(len(lengths), bool))

    def _listed_values(self, tokens: Tokens, attributes: Array) -> Array:
        if len(self._kinds) == 1:
            return self._kinds[0][1](tokens, attributes)
        values = np.empty(tokens.size)
        for is_kind, read in self._kinds:
            where = is_kind.take(attributes).nonzero()[0]
            values[where] = read(tokens.take(where), attributes[where])
        return values

    @cached_property
    def _label_codes(self) -> "_LabelCodes":
        return _LabelCodes(self._attributes)

    def _labels(self, tokens: Tokens, attributes: Array) -> Array:
        return self._label_codes.find(tokens, attributes)

    def _dates(self, tokens: Tokens, attributes: Array) -> Array:
        from arffmine.io.arff.dates import date_pattern

        values, whole = np.full(tokens.size, np.nan), self._rows.flaws.seeks_doubts
        for index, where in _by_attribute(tokens, attributes):
            pattern = date_pattern(self._attributes[index].date_format)
            values[where] = pattern.read_all(_unquoted(tokens.take(where)), whole=whole)
        return values

    def _texts(self, tokens: Tokens, attributes: Array) -> Array:
        values = np.full(tokens.size, MISSING, np.int32)
        for index, where in _by_attribute(tokens, attributes):
            codes = self._strings[index]
            values[where] = [codes.setdefault(t, len(codes)) for t in _unquoted(tokens.take(where))]
        return values


class _Spellings(threading.local):
    """The tokens that one thread has met, and the label number of each."""

    def __init__(self) -> None:
        self.tokens, self.numbers = TokenTable(), np.zeros(0, np.intp)


class _LabelCodes:
    """From a token to its label's number in the whole file, and from that to its code."""

    def __init__(self, attributes: list[Attribute]) -> None:
        lists: dict[tuple[str, ...], int] = {}
        list_of = [lists.setdefault(attribute.labels, len(lists)) for attribute in attributes]
        self._numbers: dict[str, int] = {}  # from 1, since 0 is for a missing value
        for labels in lists:
            for label in labels:
                self._numbers.setdefault(label, len(self._numbers) + 1)
        stride = len(self._numbers) + 1
        pairs = [
            (position * stride + number, code)
            for position, labels in enumerate(lists)
            for code, number in enumerate([0, *map(self._numbers.__getitem__, labels)], MISSING)
        ]
        self._keys, codes = np.array(sorted(pairs)).T.copy()
        self._codes = codes.astype(narrowest(max(map(len, lists))))
        self._bases = np.array(list_of) * stride if len(lists) > 1 else None
        self._table = None
        if len(lists) * stride <= MAX_TABLE:
            self._table = np.full(len(lists) * stride, UNDECLARED, self._codes.dtype)
            self._table[self._keys] = self._codes
        self._met = _Spellings()

    def find(self, tokens: Tokens, attributes: Array) -> Array:
        met = self._met
        spellings = met.tokens.codes(tokens)
        if new := met.tokens.texts[len(met.numbers) :]:
            numbers = [0 if t == "?" else self._numbers.get(unquote(t), UNDECLARED) for t in new]
            met.numbers = np.hstack([met.numbers, numbers])
        keys = met.numbers.take(spellings)
        require(keys.min(initial=0) >= 0)
        if self._bases is not None:
            keys += self._bases.take(attributes)
        if self._table is None:
            positions = self._keys.searchsorted(keys)
            require((self._keys.take(positions, mode="clip") == keys).all())
            codes: Array = self._codes.take(positions)
            return codes
        codes = self._table.take(keys)
        require(codes.min(initial=0) != UNDECLARED)
        return codes


def _has_empty_field(plain: Array, found: Scan, flaws: Flaws) -> bool:
    """The search is slow, so it waits for more commas than the values need."""
    needed = int(found.lengths.sum()) - len(found.lengths)
    is_suspect = flaws.thorough or np.count_nonzero(plain == COMMA) > needed
    return bool(is_suspect and re.search(EMPTY_FIELD, b"\n" + plain.tobytes()))


def _has_cut_value(block: bytes, plain: Array) -> bool:
    """Whether a comment begins right after a value, as in 50%off."""
    if PERCENT not in block:
        return False
    percents = (np.frombuffer(block, np.uint8) == PERCENT).nonzero()[0]
    return bool(((plain[percents] == SPACE) & (plain[percents - 1] > SPACE)).any())


def _assembled(parts: list[tuple[Array, Array]], columns: Array) -> Array:
    """One matrix of these columns, from the parts that have any of them."""
    own = [(some, matrix) for some, matrix in parts if some[0] in columns]
    if len(own) < 2:
        return own[0][1] if own else np.empty((len(parts[0][1]), 0), np.int8)
    order = np.concatenate([some for some, _ in own]).argsort()
    return np.hstack([matrix for _, matrix in own]).take(order, axis=1)


def _is_missing(tokens: Tokens) -> Array:
    missing: Array = (tokens.first_bytes() == ord("?")) & (tokens.lengths == 1)
    return missing


def _by_attribute(tokens: Tokens, attributes: Array) -> list[tuple[int, Array]]:
    """Each attribute, and where its tokens are that are not missing."""
    present = (~_is_missing(tokens)).nonzero()[0]
    present = present[attributes[present].argsort(kind="stable")]
    starts = run_starts(attributes[present])
    return list(
        zip(attributes[present[starts]].tolist(), np.split(present, starts[1:]), strict=False)
    )


def _inside_quotes(tokens: Tokens) -> tuple[Tokens, Array]:
    first = tokens.first_bytes()
    quoted = (first == ord("'")) | (first == ord('"'))
    return Tokens(tokens.buffer, tokens.starts + quoted, tokens.lengths - 2 * quoted), quoted


def _unquoted(tokens: Tokens) -> list[str]:
    inside, quoted = _inside_quotes(tokens)
    texts = inside.texts()
    if (tokens.buffer == ord("\\")).any():
        pairs = zip(texts, quoted.tolist(), strict=True)
        return [unescape(text) if escapes and "\\" in text else text for text, escapes in pairs]
    return texts


def _numbers(tokens: Tokens) -> Array:
    values, others = read_decimals(tokens)
    if len(others):
        missing = _is_missing(tokens.take(others))
        values[others[missing]] = np.nan
        values[others[~missing]] = _unusual_numbers(tokens.take(others[~missing]))
    return values


def _unusual_numbers(tokens: Tokens) -> list[float]:
    text = _inside_quotes(tokens)[0].joined()
    if tokens.size and not text.translate(None, b"0123456789+-.eE\0"):
        try:
            return list(map(float, text.split(b"\0")))
        except ValueError:
            raise Unusual from None
    numbers = [number for t in _unquoted(tokens) if (number := java_number(t)) is not None]
    require(len(numbers) == tokens.size)
    return numbers


def _weights(found: Scan, rows: Array, tokens: Tokens) -> Array:
    weights = np.ones(len(found.lengths))
    weights[rows] = _numbers(tokens)
    require(not np.isnan(weights).any())
    return weights
