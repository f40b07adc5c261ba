"""The tokens of a whole block of rows, found in numpy."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from arffmine.io.arff.syntax import QUOTED
from arffmine.io.text.tokens import Tokens
from arffmine.model.arrays import Array, indptr_of, run_starts

NEWLINE, SPACE, COMMA, OPEN, CLOSE, PERCENT, BACKSLASH, QUESTION, LETTER = b"\n ,{}%\\?x"


class Unusual(Exception):
    """The block has something that only the reader of lines can read or explain."""


class Scan(NamedTuple):
    tokens: Tokens  # values and sparse indices, with their quotes
    lengths: Array  # the tokens in each row
    lines: int
    sparse: bool = False
    weights: tuple[Array, Tokens] | None = None  # the rows that have one, and its token
    positions: Array | None = None  # if each ? is left out of `tokens`: where the others belong


def require(condition: object) -> None:
    if not condition:
        raise Unusual


def scan(block: bytes, is_thin: Callable[[float], bool]) -> tuple[Scan, Array]:
    """The tokens, and the block with comments as spaces and quoted tokens as letters.

    `is_thin` says at what share of missing values they are better left out.
    """
    text = np.frombuffer(block, np.uint8)
    line_ends = (text == NEWLINE).nonzero()[0]
    is_plain = not any(special in block for special in b"'\"%")
    plain = text if is_plain else _masked(block, text, line_ends)
    return _scan(block, plain, line_ends, is_thin), plain


def _scan(block: bytes, plain: Array, line_ends: Array, is_thin: Callable[[float], bool]) -> Scan:
    in_token = np.zeros(len(plain) + 2, bool)  # with a margin at each end
    np.logical_and(plain > SPACE, plain != COMMA, out=in_token[1:-1])
    if (OPEN in block or CLOSE in block) and (is_brace := (plain == OPEN) | (plain == CLOSE)).any():
        in_token[1:-1] &= ~is_brace
        return _with_braces(_tokens(block, in_token), plain, is_brace, line_ends)
    if QUESTION in block and is_thin(1):
        is_missing = (plain == QUESTION) & ~(in_token[:-2] | in_token[2:])
        count = np.count_nonzero(in_token[1:] > in_token[:-1])
        if is_thin(int(np.count_nonzero(is_missing)) / max(int(count), 1)):
            in_token[1:-1] &= ~is_missing
            return _without_missing(_tokens(block, in_token), is_missing, line_ends)
    tokens = _tokens(block, in_token)
    lengths = _steps(tokens.starts.searchsorted(line_ends))
    return Scan(tokens, lengths[lengths > 0], len(line_ends))


def _tokens(block: bytes, in_token: Array) -> Tokens:
    edges = (in_token[1:] != in_token[:-1]).nonzero()[0]
    starts = edges[::2].copy()
    return Tokens.of(block, starts, edges[1::2] - starts)


def _steps(totals: Array) -> Array:
    steps = totals.copy()
    steps[1:] -= totals[:-1]
    return steps


def _without_missing(tokens: Tokens, is_missing: Array, line_ends: Array) -> Scan:
    """Missing values are only counted, as the bits of a word for each 64 bytes."""
    bits = np.packbits(is_missing, bitorder="little").tobytes()
    words = np.frombuffer(bits + bytes(-len(bits) % 8), "<u8")
    so_far = indptr_of(np.bitwise_count(words))

    def missing_before(places: Array) -> Array:
        earlier = (np.uint64(1) << (places & 63).astype(np.uint64)) - 1
        counts: Array = so_far.take(places >> 6)
        counts += np.bitwise_count(words.take(places >> 6) & earlier)
        return counts

    lengths = _steps(tokens.starts.searchsorted(line_ends) + missing_before(line_ends))
    positions = np.arange(tokens.size) + missing_before(tokens.starts)
    return Scan(tokens, lengths[lengths > 0], len(line_ends), positions=positions)


def _with_braces(tokens: Tokens, text: Array, is_brace: Array, line_ends: Array) -> Scan:
    """A pair of braces that starts its line is a sparse row, and one that ends it a weight."""
    so_far = tokens.starts.searchsorted(line_ends)
    lengths = _steps(so_far)
    firsts, lasts = text.take(line_ends + 1, mode="wrap"), text.take(line_ends - 1)
    if (
        np.count_nonzero(is_brace) == 2 * len(lengths)
        and ((firsts == OPEN) & (lasts == CLOSE)).all()
    ):
        return Scan(tokens, lengths, len(line_ends), sparse=True)
    line, first, stop = _brace_pairs(tokens, text, is_brace.nonzero()[0], line_ends)
    is_row = (first == (so_far - lengths)[line]) & np.hstack([True, line[1:] != line[:-1]])
    weighted, weight = line[~is_row], first[~is_row]
    require((stop[~is_row] == weight + 1).all() and (so_far[weighted] == weight + 1).all())
    lengths[weighted] -= 1
    sparse = bool(is_row.any())
    require(not sparse or (stop - first).sum() == tokens.size)
    rows = line[is_row] if sparse else lengths.nonzero()[0]
    if not len(weight):
        return Scan(tokens, lengths[rows], len(line_ends), sparse)
    values = tokens.take(np.delete(np.arange(tokens.size), weight))
    weights = rows.searchsorted(weighted), tokens.take(weight)
    return Scan(values, lengths[rows], len(line_ends), sparse, weights)


def _brace_pairs(tokens: Tokens, text: Array, braces: Array, line_ends: Array) -> tuple[Array, ...]:
    """Each pair's line, the first token inside it, and the first after it."""
    opening, closing = braces[::2], braces[1::2]
    require(len(braces) % 2 == 0 and ((text[opening] == OPEN) & (text[closing] == CLOSE)).all())
    line = line_ends.searchsorted(opening)
    require((closing < line_ends[line]).all())
    return line, *tokens.starts.searchsorted(braces).reshape(-1, 2).T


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
    beside = np.hstack([plain.take(quoted[::2] - 1), plain.take(quoted[1::2])])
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
    before = quotes.searchsorted(percents) - quotes.searchsorted(np.hstack([0, line_ends])[line])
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
