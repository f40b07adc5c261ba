"""Attributes by name, or by position as Weka's options give it: `last`, or `1,3-5`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from arffmine.errors import OptionError, note
from arffmine.options import option, split_names
from arffmine.wording import some_of, suggestion

SPAN = re.compile(r"(first|last|[0-9]{1,10})(?:-(first|last|[0-9]{1,10}))?", re.IGNORECASE)


def range_option(default: str, help: str, flag: str = "-R") -> str:
    def as_echoed(value: object) -> str:
        spans = [span.strip() for span in str(value).split(",") if str(value)]
        if not all(map(SPAN.fullmatch, spans)):
            raise ValueError("positions, such as 1,3-5,last")
        return ",".join(spans) or default

    return option(flag, default, help, metavar="RANGE", parse=as_echoed)


def position(word: str, count: int, noun: str = "attribute") -> int:
    """The index of `first`, `last` or a position from 1, where Weka takes no name."""
    if (index := _placed(word, count, 1)) is None:
        raise OptionError(
            f"There is no {noun} at position {word}. Use first, last, or 1 to {count}."
        )
    return index


def _placed(word: str, count: int, start: int) -> int | None:
    ends = {"first": 0, "last": count - 1}
    is_number = word.isascii() and word.isdecimal() and len(word) < 10
    index = int(word) - start if is_number else ends.get(word.lower(), -1)
    return index if 0 <= index < count else None


def attribute_index(
    word: str,
    names: Sequence[str],
    *,
    weka: bool = False,
    start: int | None = 1,
    noun: str = "attribute",
    source: str | None = None,
) -> int:
    """The one attribute that a word means: a name, or a position counted from `start`, if any.

    As in Weka, a number is a position even if it is also a name. Outside Weka's own flags, a
    name comes before `first` and `last`, and so do the numbers that pandas gives as names.
    """
    letters = _letters(word)
    named = [index for index, name in enumerate(names) if name == word] or [
        index for index, name in enumerate(names) if _letters(name) == letters != ""
    ]
    name_wins = named and not weka and (not word.isdecimal() or "0" in names[:2])
    if start is not None and not name_wins:
        placed = _placed(word, len(names), start)
        if placed is not None and named and placed not in named:
            note(
                f"{word} is a position here, and means {names[placed]!r}. "
                f"For the {noun} named {word!r}, give {named[0] + start}."
            )
        if placed is not None:
            return placed
    if len(named) == 1:
        return named[0]
    choices = f"a name: {some_of([names[index] for index in named] or names)}"
    if start is not None:
        choices = f"a position from {start} to {len(names) - 1 + start}, or {choices}"
    problem = (
        f"Several {noun}s are named {word!r}."
        if named
        else f"There is no {noun} {word!r}.{suggestion(word, names)}"
    )
    raise OptionError(f"{problem} Give {choices}.", source=source)


def attributes_named(
    words: Iterable[str], names: Sequence[str], source: str | None = None
) -> list[int]:
    """By name alone, as an item may be called `2`. Other words are split at their commas."""
    exact = {name: index for index, name in enumerate(names)}
    return [
        exact[name] if name in exact else attribute_index(name, names, start=None, source=source)
        for name in split_names(words, exact)
    ]


def _letters(name: str) -> str:
    """`Invoice No.` and `invoice_no` are one name. `-1` and `1` are not, nor `C++` and `C`."""
    return re.sub(r"[\s_.-]", "", name.casefold()) if name[:1].isalpha() else name


def span_ends(text: str, count: int, noun: str = "attribute") -> Iterator[tuple[int, int]]:
    """`3,last-2` gives (2, 2) and (count - 1, 1)."""
    for span in filter(None, text.split(",")):
        start, dash, end = span.strip().partition("-")
        yield position(start, count, noun), position(end if dash else start, count, noun)


def in_range(text: str, count: int, invert: bool = False, noun: str = "attribute") -> list[int]:
    """The indices that a range names, in the order listed; or, ascending, all the others."""
    listed = [i for ends in span_ends(text, count, noun) for i in range(min(ends), max(ends) + 1)]
    return sorted(set(range(count)).difference(listed)) if invert else listed
