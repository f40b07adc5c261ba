"""Attributes by name, or by position as Weka's options give it: `last`, or `1,3-5`."""

import re
from collections.abc import Sequence

from arffmine.errors import OptionError, note
from arffmine.options import option
from arffmine.wording import some_of, suggestion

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


def attribute_index(
    word: str,
    names: Sequence[str],
    *,
    weka: bool = False,
    start: int = 1,
    noun: str = "attribute",
    source: str | None = None,
) -> int:
    """The one attribute that a word means: a position counted from `start`, or a name.

    As in Weka, a number is a position even if it is also a name. Outside Weka's own flags, a
    name comes before `first` and `last`, and so do the numbers that pandas gives as names.
    """
    is_number = word.isascii() and word.isdecimal() and len(word) < 10
    placed = (
        int(word) - start
        if is_number
        else {"first": 0, "last": len(names) - 1}.get(word.lower(), -1)
    )
    named = [index for index, name in enumerate(names) if name == word] or [
        index for index, name in enumerate(names) if _letters(name) == _letters(word) != ""
    ]
    name_wins = named and not weka and (not is_number or "0" in names[:2])
    if 0 <= placed < len(names) and not name_wins:
        if named and placed not in named:
            note(
                f"{word} is a position here, and means {names[placed]!r}. "
                f"For the {noun} named {word!r}, give {named[0] + start}."
            )
        return placed
    if len(named) == 1:
        return named[0]
    positions = f"a position from {start} to {len(names) - 1 + start}"
    raise OptionError(
        f"Several {noun}s are named {word!r}. Give {positions}."
        if named
        else f"There is no {noun} {word!r}.{suggestion(word, names)} "
        f"Give {positions}, or a name: {some_of(names)}.",
        source=source,
    )


def _letters(name: str) -> str:
    """`Invoice No.` and `invoice_no` are one name, but `-1` and `1` are not."""
    return re.sub(r"[\W_]", "", name.casefold()) if name[:1].isalpha() else name


def in_range(text: str, count: int, invert: bool = False) -> list[int]:
    """The indices that a range names, in the order listed; or, ascending, all the others."""
    listed: list[int] = []
    for span in filter(None, text.split(",")):
        ends = [position(word, count) for word in span.split("-")]
        listed += range(min(ends), max(ends) + 1)
    return sorted(set(range(count)).difference(listed)) if invert else listed
