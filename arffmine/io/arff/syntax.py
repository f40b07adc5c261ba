"""ARFF's tokens. A token keeps its quotes until `unquote`, since `?` and `'?'` differ."""

import math
import re

QUOTES = "'\""
BLANKS = "".join(map(chr, range(33)))
QUOTED = r"""'[^'\\\n]*(?:\\.[^'\\\n]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*\""""
TOKEN = re.compile(rf"""[^\0- ,{{}}%'"]+|[{{}}]|{QUOTED}|['"%].*""")

_UNESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_ESCAPED = {ord(c): "\\" + e for c, e in zip("\\'\"%\t\n\r", "\\'\"%tnr", strict=True)}
_NEEDS_QUOTES = frozenset(" ,{}").union(map(chr, _ESCAPED))
_JAVA_ESCAPED = {**_ESCAPED, 0x1E: "\\u001E"}
_EXACTLY_ESCAPED = {code: f"\\{code:03o}" for code in range(32)} | _ESCAPED
_HEXADECIMAL = r"[+-]?0[xX](?:[0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?|\.[0-9a-fA-F]+)[pP][+-]?[0-9]+"


class Unreadable(Exception):
    """What is wrong with a line, and its cure. The caller knows which line."""


class UnknownZone(Unreadable):
    """Java knows hundreds of names for time zones, and `zones` has only the common ones."""


def split_tokens(line: str) -> list[str]:
    """A line's tokens as Weka sees them. The last may be a quote that is never closed."""
    tokens: list[str] = TOKEN.findall(line)
    return tokens[:-1] if tokens and tokens[-1][0] == "%" else tokens


def is_unclosed(token: str) -> bool:
    return token[0] in QUOTES and not re.fullmatch(QUOTED, token)


def split_fields(text: str) -> list[str] | None:
    """Text cut at commas alone, as its writer may have meant it; None if that is not plain.

    A field is empty, one quoted token, or bare text that may hold spaces and apostrophes.
    """
    field = re.compile(rf"""[\0- ]*(?:({QUOTED})[\0- ]*|([^\0- ,{{}}%'"][^,{{}}%]*)|)(,|%.*|$)""")
    fields, position = [], 0
    while match := field.match(text, position):
        fields.append(match[1] or (match[2] or "").rstrip(BLANKS))
        if match[3] != ",":
            return fields
        position = match.end()
    return None


def unquote(token: str) -> str:
    if token[0] not in QUOTES:
        return token
    return unescape(token[1:-1]) if "\\" in token else token[1:-1]


def unescape(text: str) -> str:
    if "\\" not in (simple := text.replace("\\'", "'")):
        return simple
    return re.sub(r"\\(?:([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", _unescaped, text)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 8)) if escape[1] else _UNESCAPED.get(escape[2], escape[2])


def quote(text: str) -> str:
    """A name or value as Weka writes it."""
    if text in ("", "?") or "\x1e" in text or not _NEEDS_QUOTES.isdisjoint(text):
        return f"'{text.translate(_JAVA_ESCAPED)}'"
    return text


def exact_quote(text: str) -> str:
    """A value that reads back. Weka writes control characters in ways that do not."""
    return quote(text) if text.isprintable() else f"'{text.translate(_EXACTLY_ESCAPED)}'"


def exact_label(text: str) -> str:
    """In a header, liac-arff takes any quote before a space for the end of the name."""
    return (
        exact_quote(text).replace("' ", "'\\040").replace('" ', '"\\040').replace("'\xa0", "'\\240")
    )


def exact_name(text: str) -> str:
    """Without escapes where that can be done, since liac-arff keeps them in names."""
    if text.isprintable() and _NEEDS_QUOTES.intersection(text) == {"\\"}:
        return text
    free = [mark for mark in QUOTES if mark not in text]
    if exact_quote(text) == text or not free or not set(text).isdisjoint("\\\n\r\0"):
        return exact_quote(text)
    return f"{free[0]}{text}{free[0]}"


def java_number(text: str) -> float | None:
    """A number in any spelling that Java takes, or None."""
    text = text.strip(BLANKS)
    if text.lstrip("+-") in ("NaN", "Infinity"):
        digits = text
    else:
        digits = text[:-1] if text.endswith(("f", "F", "d", "D")) else text
        if digits.strip("0123456789+-.eE"):
            return _hexadecimal(digits)
    try:
        return float(digits) if digits.isascii() and "_" not in digits else None
    except ValueError:
        return None


def _hexadecimal(text: str) -> float | None:
    try:
        return float.fromhex(text) if re.fullmatch(_HEXADECIMAL, text) else None
    except OverflowError:
        return -math.inf if text[0] == "-" else math.inf


def shown(text: str) -> str:
    """Text from a file, safe and short enough for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
