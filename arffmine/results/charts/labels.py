"""Names cut to the room that a chart has for them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from arffmine.results.notation import display_width, escape_controls

LEAST_ROOM = 8  # columns
_WORDS = re.compile(r"\b\w{1,12}\b|.", re.DOTALL)  # a longer run is taken letter by letter


def shortened(name: str, columns: int) -> str:
    """Cut in the middle, since `attribute=label` and `<{a}{b}>` differ at their ends."""
    text = shown = escape_controls(name)
    kept = columns
    while display_width(shown) > columns:
        kept -= 1
        shown = f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
    return shown


def distinct_labels(names: Sequence[str], columns: int) -> list[str]:
    """Each name shortened. Names that would then look alike keep the part where they differ."""
    alike = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[shortened(name, columns)].append(name)
    label_of: dict[str, str] = {}
    for label, group in alike.items():
        labels = [label] if len(group) == 1 else _by_difference(group, columns)
        label_of |= dict(zip(group, labels, strict=True))
    return [label_of[name] for name in names]


def _by_difference(names: Sequence[str], columns: int) -> list[str]:
    """`Green…Strawberry…` and `Green…Blueberry…`"""
    words = [_WORDS.findall(name) for name in names]
    start = _shared_start(words)
    end = _shared_start([own[start:][::-1] for own in words])
    if columns < LEAST_ROOM or not start + end:
        return [f"{shortened(name, columns - 3)} {at}" for at, name in enumerate(names, 1)]
    middles = ["".join(own[start : len(own) - end]) for own in words]
    room = min(max(map(display_width, map(escape_controls, middles))), columns - 2)
    opening = _opening(words[0][:start], min(columns - room - 1, columns // 2))
    return [opening + middle + "…" * bool(end) for middle in distinct_labels(middles, room)]


def _shared_start(lists: Sequence[Sequence[str]]) -> int:
    return len([*takewhile(lambda words: len(set(words)) == 1, zip(*lists, strict=False))])


def _opening(words: Sequence[str], columns: int) -> str:
    """As many of the first words as fit."""
    shown, kept = escape_controls("".join(words)), min(len(words), columns)
    while display_width(shown) > columns:
        kept -= 1
        shown = escape_controls("".join(words[:kept])).rstrip() + "…"
    return shown
