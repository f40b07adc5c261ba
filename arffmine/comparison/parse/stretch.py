"""Read one model from a stretch of text, and pass over the prose in and after its list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arffmine.comparison.parse.parser import HeaderLine, Parser, phrase
from arffmine.comparison.parse.pasting import unwrapped
from arffmine.comparison.parse.printed import Entry, Model, Unread

NUMBERED = re.compile(r"\[?([0-9]{1,10})[.)\]]\s")
UNDERLINED = re.compile(r"\s*[\w ]{1,40}\s+===")


class Located(NamedTuple):
    """A model, and where it lies in the whole text."""

    model: Model
    start: int
    end: int
    is_titled: bool
    is_bare: bool  # nothing follows it in its stretch


def read_stretch(text: str, offset: int, line: int, parser: Parser) -> Located:
    """`offset` and `line` say where the stretch begins."""
    model, first, last = _model(text, line, parser)
    if (joined := unwrapped(text)) is not None:
        rejoined = _model(joined, line, parser)
        if len(rejoined[0].unread) <= len(model.unread):
            model, first, last = rejoined
    lines = text.split("\n")
    start, end = (sum(map(len, lines[:count])) + count for count in (first - line, last - line + 1))
    is_titled, end = bool(UNDERLINED.match(text, start)), min(end, len(text))
    return Located(model, offset + start, offset + end, is_titled, not text[end:].strip())


def _model(text: str, line: int, parser: Parser) -> tuple[Model, int, int]:
    """With its first and last line."""
    sign = parser.sign.search(text)
    facts, damaged, spans = _facts(text[: sign.start() if sign else None], line, parser.header)
    end = max((stop for _, stop in spans), default=0)
    head, listed, at = text[:end], text[end:], line + text.count("\n", 0, end)
    patterns, unread = _without_prose(parser.entries(listed, at), parser)
    more, _, closing = _facts(listed, at, parser.footer)
    unread += damaged * (len(facts) > 1)  # else they are prose that uses the header's words
    facts |= more
    is_whole = "outcome" in facts or (bool(spans) and parser.needed <= facts.keys())
    model = Model(parser.miner, parser.kind, facts, is_whole, patterns, sorted(unread), [])
    lines = [one.line for one in patterns[:1] + patterns[-1:]] + [one.line for one in unread]
    lines += [at + listed.count("\n", 0, stop) for _, stop in closing]
    if spans:
        lines += [at, line + text.count("\n", 0, min(spans)[0]) * (not facts)]
    first = line if UNDERLINED.match(text) else min(lines, default=line)
    return parser.completed(model, head, listed, line), first, max(lines, default=line)


def _facts(
    text: str, line: int, expected: Sequence[HeaderLine]
) -> tuple[dict[str, str], list[Unread], list[tuple[int, int]]]:
    """The figures in these lines, the lines that are damaged, and where all of them lie."""
    facts: dict[str, str] = {}
    damaged, spans = [], []
    for one in expected:
        for found in phrase(one.label).finditer(text):
            if figures := phrase(one.rest).match(text, found.end()):
                facts |= {k: v for k, v in one.facts(figures.groups()).items() if k not in facts}
            else:
                row = text[found.start() : found.end() + 80].partition("\n")[0]
                damaged.append(Unread(line + text.count("\n", 0, found.start()), row))
            spans.append((found.start(), (figures or found).end()))
    return facts, damaged, spans


def _without_prose(
    listed: Iterable[Entry | Unread], parser: Parser
) -> tuple[list[Entry], list[Unread]]:
    """A list goes on past prose only where its numbers do, and never with a pattern that it has."""
    patterns: list[Entry] = []
    unread = []
    seen: dict[object, list[tuple[str, ...]]] = defaultdict(list)
    last: int | None = 0
    after_prose = False
    for one in listed:
        if isinstance(one, Entry):
            number, earlier = one.number, seen[one.figures]
            is_kept = not patterns or not after_prose or number in (last, 1, (last or 0) + 1)
            if is_kept and (after_prose or (number or 0) < (last or 0)):
                is_kept = not any(_is_same(one.sides, sides) for sides in earlier)
            if is_kept:
                patterns.append(one)
                earlier.append(one.sides)
        else:
            marked = NUMBERED.match(one.text)
            number = int(marked[1]) if marked else None
            is_next = number == (last or 0) + 1
            if after_prose:
                is_kept = is_next and "==>" in one.text
            else:
                is_kept = bool((marked or not last) and parser.suspect.search(one.text))
            unread += [one] * is_kept
        last, after_prose = number if is_kept else last, not is_kept
    return patterns, unread


def _is_same(quoted: Sequence[str], sides: Sequence[str]) -> bool:
    """A quotation may have words before it, or lack the tests above it in a tree."""
    short, long = sorted(("\n".join(quoted), "\n".join(sides)), key=len)
    return long.endswith(short)
