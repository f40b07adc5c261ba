"""Attributes by position, as Weka's options name them: `last`, or `1,3-5`."""

import re

from arffmine.errors import OptionError
from arffmine.options import option

SPAN = re.compile(r"(first|last|[0-9]{1,10})(?:-(first|last|[0-9]{1,10}))?", re.IGNORECASE)


def _range_text(value: object) -> str:
    """A range as Weka echoes it."""
    spans = [span.strip() for span in str(value).split(",") if str(value)]
    if not all(map(SPAN.fullmatch, spans)):
        raise ValueError("positions, such as 1,3-5,last")
    return ",".join(spans)


def range_option(default: str, help: str, flag: str = "-R") -> str:
    return option(flag, default, help, metavar="RANGE", parse=_range_text)


def position(word: str, count: int) -> int:
    """The index of `first`, `last` or a 1-based position among `count` attributes."""
    number = {"first": 1, "last": count}.get(word.lower()) or (int(word) if word.isdecimal() else 0)
    if not 1 <= number <= count:
        raise OptionError(
            f"There is no attribute at position {word}. Use first, last, or 1 to {count}."
        )
    return number - 1


def in_range(text: str, count: int, invert: bool = False) -> list[int]:
    """The indices that a range names, in the order listed; or, ascending, all the others."""
    listed: list[int] = []
    for span in filter(None, text.split(",")):
        ends = [position(word, count) for word in span.split("-")]
        listed += range(min(ends), max(ends) + 1)
    return sorted(set(range(count)).difference(listed)) if invert else listed
