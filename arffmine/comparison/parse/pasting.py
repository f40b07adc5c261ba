"""Undo what mail, web pages and terminals do to pasted text. Line numbers are kept."""

import html
import re

ODD_CHARACTERS = str.maketrans("\xa0\u2007\u202f\u2212", "   -", "\u200b\ufeff")
QUOTED = re.compile(r"^ ?(?:> ?)+", re.M)
OTHER_ARROW = re.compile(r"(?<=\s)(?:= ?= ?>|=>|[⇒⟹→])(?=\s)")
NUMBERED = re.compile(r"\s*(?:\d+\.\s|\[\d+\])")
LOST_SPACES = 4  # the widest gap in a rule, which a terminal trims from the end of a line


def mended(text: str) -> str:
    if not text.isascii():
        text = text.translate(ODD_CHARACTERS)
    if "==>" not in text:
        text = OTHER_ARROW.sub("==>", html.unescape(text) if "&gt;" in text else text)
    return QUOTED.sub("", text) if "\n> " in text or "\n > " in text else text


def unwrapped(text: str) -> str | None:
    """The rules joined again if they were cut at a fixed column, even in mid-word; else None."""
    lines = text.split("\n")
    width = max(map(len, lines))
    cuts, in_rule = [], False
    for index, line in enumerate(lines):
        if NUMBERED.match(line):
            in_rule = True
        elif in_rule and line.strip():
            cuts.append(index - 1)
        else:
            in_rule = False
    gaps = [width - len(lines[index]) for index in cuts]
    if not gaps or max(gaps) > LOST_SPACES or 2 * gaps.count(0) <= len(gaps):
        return None
    for index in reversed(cuts):
        head, rest = lines[index].ljust(width), lines[index + 1]
        between_items = "=" in head.rpartition(" ")[2] and re.match(r"[^\s=]+=", rest)
        lines[index : index + 2] = [head + " " * bool(between_items) + rest, ""]
    return "\n".join(lines)


def one_line(text: str) -> str:
    """Wrapped text on one line. Spaces that are not beside a line end belong to names."""
    return " ".join(filter(None, map(str.strip, text.split("\n")))) if "\n" in text else text


def squeezed(text: str) -> str:
    """What is left of a name whatever happens to its spaces."""
    return "".join(text.split())
