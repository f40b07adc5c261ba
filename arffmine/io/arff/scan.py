"""The tokens of a whole block of rows, found in numpy."""

import re
from typing import NamedTuple

import numpy as np

from arffmine.io.arff.syntax import QUOTED
from arffmine.io.tokens import Tokens
from arffmine.model.ragged import Array, run_starts

NEWLINE, SPACE, COMMA, OPEN, CLOSE, PERCENT, BACKSLASH, LETTER = b"\n ,{}%\\x"


class Unusual(Exception):
    """The block has something that only the reader of lines can read or explain."""


class Scan(NamedTuple):
    tokens: Tokens  # values and sparse indices, with their quotes
    lengths: Array  # the tokens in each row
    sparse: bool
    weights: tuple[Array, Tokens] | None  # the rows that have one, and its token
    lines: int
    question_marks: int


def require(condition: object) -> None:
    if not condition:
        raise Unusual


def scan(block: bytes) -> Scan:
    text = np.frombuffer(block, np.uint8)
    line_ends = (text == NEWLINE).nonzero()[0]
    is_plain = not any(special in block for special in b"'\"%")
    plain = text if is_plain else _masked(block, text, line_ends)
    has_braces = b"{" in block or b"}" in block
    in_token = np.zeros(len(text) + 1, bool)
    in_token[1:] = (plain > SPACE) & (plain != COMMA)
    if has_braces:
        is_brace = (plain == OPEN) | (plain == CLOSE)
        in_token[1:] &= ~is_brace
    edges = (in_token[1:] != in_token[:-1]).nonzero()[0]
    starts = edges[::2].copy()
    tokens = Tokens.of(block, starts, edges[1::2] - starts)
    bounds = np.append(0, starts.searchsorted(line_ends))
    lengths = bounds[1:] - bounds[:-1]
    marks = int(np.count_nonzero(text == ord("?"))) if b"?" in block else 0
    found = Scan(tokens, lengths[lengths > 0], False, None, len(line_ends), marks)
    if not has_braces or not (count := np.count_nonzero(is_brace)):
        return found
    if count == 2 * len(line_ends) and _all_enclosed(plain, line_ends):
        return found._replace(lengths=lengths, sparse=True)
    braces = is_brace.nonzero()[0]
    require(count % 2 == 0)
    require((text[braces[::2]] == OPEN).all() and (text[braces[1::2]] == CLOSE).all())
    return _with_braces(found, braces, line_ends, bounds)


def _all_enclosed(text: Array, line_ends: Array) -> bool:
    firsts, lasts = text.take(line_ends + 1, mode="wrap"), text.take(line_ends - 1)
    return bool((firsts == OPEN).all() and (lasts == CLOSE).all())


def _with_braces(found: Scan, braces: Array, line_ends: Array, bounds: Array) -> Scan:
    """A pair of braces that starts its line is a sparse row, and one that ends it a weight."""
    tokens = found.tokens
    line = line_ends.searchsorted(braces[::2])
    require((braces[1::2] < line_ends[line]).all())
    first, stop = tokens.starts.searchsorted(braces).reshape(-1, 2).T
    is_row = (first == bounds[line]) & np.append(True, line[1:] != line[:-1])
    lengths = bounds[1:] - bounds[:-1]
    weighted, weight = line[~is_row], first[~is_row]
    require((stop[~is_row] == weight + 1).all() and (bounds[weighted + 1] == weight + 1).all())
    lengths[weighted] -= 1
    sparse = bool(is_row.any())
    rows = line[is_row] if sparse else lengths.nonzero()[0]
    if sparse:
        inside = (stop - first)[is_row]
        require(inside.sum() + len(weight) == tokens.size)
    found = found._replace(lengths=lengths[rows], sparse=sparse)
    if not len(weight):
        return found
    values = tokens.take(np.delete(np.arange(tokens.size), weight))
    return found._replace(tokens=values, weights=(rows.searchsorted(weighted), tokens.take(weight)))


def _masked(block: bytes, text: Array, line_ends: Array) -> Array:
    """The block with each comment as spaces, and each quoted token as a word of letters."""
    quote, other = b"'\"" if b"'" in block else b"\"'"
    quotes = _unescaped(text, quote, has_escapes=BACKSLASH in block)
    # One kind of quote, and no other special character outside them, is the usual case.
    comments = _comments(text, quotes, line_ends) if PERCENT in block else quotes[:0]
    plain = _stamped(text, comments, SPACE)
    quoted = quotes[plain.take(quotes) == quote]
    if len(quoted) % 2 == 0:
        quoted[1::2] += 1
        plain = _stamped(plain, quoted, LETTER)
    is_clean = all(byte not in block or byte not in plain for byte in (quote, other, BACKSLASH))
    if not is_clean or (plain.take(line_ends) != NEWLINE).any():
        comments, quoted = _matched_spans(block, text)
        plain = _stamped(_stamped(text, comments, SPACE), quoted, LETTER)
    # Weka parts tokens that touch, as in a'b', though no separator does.
    beside = np.append(plain.take(quoted[::2] - 1), plain.take(quoted[1::2]))
    require(((beside <= SPACE) | (beside == COMMA) | (beside == OPEN) | (beside == CLOSE)).all())
    return plain


def _unescaped(text: Array, quote: int, *, has_escapes: bool) -> Array:
    is_quote: Array = text == quote
    if has_escapes:
        slashes = (text == BACKSLASH).nonzero()[0]
        run_start = np.maximum.accumulate(slashes * (np.diff(slashes, prepend=-2) > 1))
        is_quote[slashes[(slashes - run_start) & 1 == 0] + 1] = False
    return is_quote.nonzero()[0]


def _comments(text: Array, quotes: Array, line_ends: Array) -> Array:
    """Starts and stops in turn: from each line's first % after an even number of quotes."""
    percents = (text == PERCENT).nonzero()[0]
    line = line_ends.searchsorted(percents)
    before = quotes.searchsorted(percents) - quotes.searchsorted(np.append(0, line_ends)[line])
    outside = (before & 1 == 0).nonzero()[0]
    firsts = outside[run_starts(line[outside])]
    return np.column_stack([percents[firsts], line_ends[line[firsts]]]).ravel()


def _matched_spans(block: bytes, text: Array) -> tuple[Array, Array]:
    """Comments and quoted tokens, whatever their mixture. An open quote takes its newline too."""
    matches = re.finditer(rf"""{QUOTED}|%.*|['"].*\n""".encode(), block)
    spans = np.array([match.span() for match in matches])
    require((text[spans[:, 1] - 1] != NEWLINE).all())
    is_comment = text[spans[:, 0]] == PERCENT
    return spans[is_comment].ravel(), spans[~is_comment].ravel()


def _stamped(text: Array, spans: Array, stamp: int) -> Array:
    """`stamp` in place of each span, given as starts and stops in turn."""
    if not len(spans):
        return text
    stamps = np.zeros(len(spans) + 1, np.uint8)
    stamps[1::2] = stamp
    stamped = stamps.repeat(np.diff(spans, prepend=0, append=len(text)))
    stamped |= text * (stamped == 0)
    return stamped
