"""The tokens of a whole block of rows, found in numpy."""

import re
from typing import NamedTuple

import numpy as np

from arffmine.io.arff.syntax import QUOTED
from arffmine.io.tokens import Tokens
from arffmine.model.ragged import Array

NEWLINE, SPACE, COMMA, OPEN, CLOSE, PERCENT, BACKSLASH = b"\n ,{}%\\"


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
    plain = _masked(block, text) if b"'" in block or b'"' in block or b"%" in block else text
    has_braces = b"{" in block or b"}" in block
    in_token = np.zeros(len(text) + 1, bool)
    in_token[1:] = (plain > SPACE) & (plain != COMMA)
    if has_braces:
        is_brace = (plain == OPEN) | (plain == CLOSE)
        in_token[1:] &= ~is_brace
    edges = (in_token[1:] != in_token[:-1]).nonzero()[0]
    starts = edges[::2].copy()
    tokens = Tokens.of(block, starts, edges[1::2] - starts)
    line_ends = (text == NEWLINE).nonzero()[0]
    bounds = np.append(0, starts.searchsorted(line_ends))
    lengths = bounds[1:] - bounds[:-1]
    marks = np.count_nonzero(text == ord("?")) if b"?" in block else 0
    found = Scan(tokens, lengths[lengths > 0], False, None, len(line_ends), marks)
    if has_braces and len(braces := is_brace.nonzero()[0]):
        require(len(braces) % 2 == 0)
        require((text[braces[::2]] == OPEN).all() and (text[braces[1::2]] == CLOSE).all())
        return _with_braces(found, braces, line_ends, bounds)
    return found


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


def _masked(block: bytes, text: Array) -> Array:
    """The block with each quoted token as a word of letters, and each comment as spaces."""
    spans = _paired_quotes(block, text)
    if spans is None:
        pattern = re.compile(rf"""{QUOTED}|['"%].*""".encode())
        spans = np.array([match.span() for match in pattern.finditer(block)]).ravel()
        for start in spans[::2][text[spans[1::2]] == NEWLINE].tolist():
            require(block[start] == PERCENT or re.compile(QUOTED.encode()).match(block, start))
    is_comment = text[spans[::2]] == PERCENT
    quoted = spans.reshape(-1, 2)[~is_comment]
    # Weka parts tokens that touch, as in a'b', though no separator does.
    before, after = text.take(quoted[:, 0] - 1), text.take(quoted[:, 1])
    require(_separates(before).all() and (_separates(after) | (after == PERCENT)).all())
    stamps = np.zeros(len(spans) + 1, np.uint8)
    stamps[1::2] = np.where(is_comment, SPACE, ord("x"))
    stamped = stamps.repeat(np.diff(spans, prepend=0, append=len(text)))
    masked: Array = text * (stamped == 0) + stamped
    return masked


def _separates(codes: Array) -> Array:
    separates: Array = (codes <= SPACE) | (codes == COMMA) | (codes == OPEN) | (codes == CLOSE)
    return separates


def _paired_quotes(block: bytes, text: Array) -> Array | None:
    """Where quoted tokens start and stop, if one kind of quote encloses all that is special."""
    quote, other = b"'\"" if b"'" in block else b"\"'"
    is_quote = text == quote
    if BACKSLASH in block:
        slashes = (text == BACKSLASH).nonzero()[0]
        run_start = np.maximum.accumulate(slashes * (np.diff(slashes, prepend=-2) > 1))
        is_quote[slashes[(slashes - run_start) % 2 == 0] + 1] = False
    spans = is_quote.nonzero()[0]
    special = text == NEWLINE
    if len(spans) % 2 or (spans.searchsorted(special.nonzero()[0]) & 1).any():
        return None
    for byte in (other, PERCENT, BACKSLASH):
        if byte in block and not (spans.searchsorted((text == byte).nonzero()[0]) & 1).all():
            return None
    spans[1::2] += 1
    return spans
