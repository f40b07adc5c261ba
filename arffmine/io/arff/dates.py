"""Dates in Java's patterns, such as `yyyy-MM-dd HH:mm`, as milliseconds since 1970 in UTC.

No Python library reads these patterns. As in Java, names are English, weeks start on Sunday, and
days before 15 October 1582 are in the Julian calendar.
"""

import re
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from arffmine.io.arff.calendar import DAY, Fields, fields_of, moments_of
from arffmine.io.arff.syntax import UnknownZone, Unreadable, shown
from arffmine.io.arff.zones import ZONE_HOURS
from arffmine.model.arrays import Array

LETTERS = "GyYMLwWDdFEuaHkKhmsSzZX"
MONTHS = "January February March April May June July August September October November December"
NAMES = {  # each field's names, and the value of the first
    "M": (MONTHS.split(), 1),
    "E": (["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"], 1),
    "a": (["AM", "PM"], 0),
    "G": (["BC", "AD"], 0),
}
OFFSET = "[+-][0-9]{4}|(?ia:GMT[+-][0-9]{1,2}:[0-9]{2})"
ZONE_NAME = "(?:[a-z]+ ){1,4}Time|UTC|MSK|WIB|WITA|[a-z]{2,4}T"
ISO_OFFSETS = ("[+-][0-9]{2}", "[+-][0-9]{4}", "[+-][0-9]{2}:[0-9]{2}")
MAX_PATTERN = 200
FEW = 16


class Part(NamedTuple):
    letter: str  # empty for literal text
    text: str

    @property
    def is_name(self) -> bool:
        return self.letter in ("E", "a", "G") or (self.letter == "M" and len(self.text) > 2)

    @property
    def is_zone(self) -> bool:
        return self.letter in ("z", "Z", "X")

    @property
    def is_number(self) -> bool:
        return bool(self.letter) and not self.is_name and not self.is_zone

    @property
    def is_short_year(self) -> bool:
        return self.letter in ("y", "Y") and len(self.text) <= 2


class DatePattern:
    def __init__(self, pattern: str) -> None:
        self._pattern, self._parts = pattern, _parts(pattern)
        letters = {part.letter for part in self._parts}
        # Y is the year of a week. Beside a day, Java reads every date as the year's first week.
        self.misleads_java = "Y" in letters and not letters.isdisjoint("Md") and "w" not in letters
        if self.misleads_java:
            self._parts = [Part(p.letter.replace("Y", "y"), p.text) for p in self._parts]
        following = [*self._parts[1:], Part("", "")]
        self._regex = re.compile("".join(map(_regex, self._parts, following)))

    def read_all(self, texts: Sequence[str], *, whole: bool = False) -> Array:
        """Like Java, this ignores what follows a date, unless each text must be `whole`."""
        fields = self._fixed_fields(texts) if len(texts) > FEW else None
        if whole and not fields:
            self._require(~np.array(list(map(self.leaves_out, texts)), bool), texts)
        moments, valid = moments_of(fields or self._matched_fields(texts), len(texts))
        self._require(valid, texts)
        return moments.astype(float)

    def leaves_out(self, text: str) -> bool:
        """Whether the text goes on after its date."""
        match = self._regex.match(text)
        return bool(match and text[match.end() :].strip())

    def _require(self, valid: Array, texts: Sequence[str]) -> None:
        if not valid.all():
            raise Unreadable(
                f"{shown(texts[int(valid.argmin())])} is not a date of the pattern "
                f"{shown(self._pattern)}. Correct it, or the pattern."
            )

    def _matched_fields(self, texts: Sequence[str]) -> Fields:
        matches = list(map(self._regex.match, texts))
        self._require(np.array([bool(match and match.end()) for match in matches]), texts)
        columns = zip(*(match.groups() for match in matches if match), strict=True)
        parts = [part for part in self._parts if part.letter]
        return {
            _key(part): _values(part, column) for part, column in zip(parts, columns, strict=False)
        }

    def _fixed_fields(self, texts: Sequence[str]) -> Fields | None:
        """The fields, if all are numbers and each text has digits just where the first has."""
        first, joined = self._regex.fullmatch(texts[0]), "\n".join([*texts, ""]).encode()
        parts = [part for part in self._parts if part.letter]
        width = len(texts[0]) + 1
        if not first or len(joined) != width * len(texts) or not joined.isascii():
            return None
        characters = np.frombuffer(joined, np.uint8).reshape(-1, width).T.copy()
        fields, is_literal = {}, np.ones(width, bool)
        for group, part in enumerate(parts, 1):
            span = slice(*first.span(group))
            digits, is_literal[span] = characters[span] - np.uint8(ord("0")), False
            if not part.is_number or part.is_short_year or digits.max() > 9:
                return None
            fields[_key(part)] = 10 ** np.arange(len(digits))[::-1] @ digits
        literals = characters[is_literal]
        return fields if (literals == literals[:, :1]).all() else None

    def write_all(self, moments: Array) -> list[str]:
        fields = fields_of(moments.astype(np.int64))
        template = "".join(map(_template, self._parts))
        columns = [_shown(p, fields) for p in self._parts if p.is_name or p.is_number]
        rows = zip(*columns, strict=True) if columns else [()] * len(moments)
        return [template % row for row in rows]


@lru_cache(maxsize=256)
def date_pattern(pattern: str) -> DatePattern:
    return DatePattern(pattern)


def _parts(pattern: str) -> list[Part]:
    parts = []
    for index, run in enumerate(pattern.replace("''", "\0").split("'")):
        pieces = [(run, "")] if index % 2 else re.findall(r"(([a-zA-Z])\2*|[^a-zA-Z]+)", run)
        parts += [Part(key.replace("L", "M"), text.replace("\0", "'")) for text, key in pieces]
    unknown = any(part.letter not in LETTERS or part.text.startswith("XXXX") for part in parts)
    if unknown or pattern.count("'") % 2 or len(pattern) > MAX_PATTERN:
        raise Unreadable(
            f'{shown(pattern)} is not a date pattern. Write one such as "yyyy-MM-dd HH:mm:ss".'
        )
    return parts


def _regex(part: Part, following: Part) -> str:
    if not part.letter:
        return re.escape(part.text)
    if part.letter == "X":
        return f"[ \t]*(Z|{ISO_OFFSETS[len(part.text) - 1]})"
    if part.is_zone:
        return f"[ \t]*({OFFSET}|(?ia:{ZONE_NAME}))"
    if part.is_name:
        names = NAMES[part.letter][0]
        return f"((?ia:{'|'.join(names + [name[:3] for name in names])}))"
    if following.is_number:  # only its width can end a number that touches the next
        return f"([0-9]{{{min(len(part.text), 18)}}})"
    return "[ \t]*([0-9]{1,18})(?![0-9])"


def _key(part: Part) -> str:
    return "z" if part.is_zone else "u" if part.letter == "E" else part.letter


def _values(part: Part, texts: Sequence[str]) -> Array:
    if part.is_zone:
        return np.array(list(map(_zone_offset, texts)))
    if part.is_name:
        names, first = NAMES[part.letter]
        numbers = {name[:3].lower(): number for number, name in enumerate(names, first)}
        return np.array([numbers[text[:3].lower()] for text in texts])
    values = np.array(list(map(int, texts)))
    if part.is_short_year:  # two digits are a year of the last 80 or the next 20
        earliest = time.gmtime().tm_year - 80
        two_digits = np.array(list(map(len, texts))) == 2
        values = np.where(two_digits, earliest + (values - earliest) % 100, values)
    return values


def _zone_offset(text: str) -> int:
    if text.upper() in ZONE_HOURS:
        return int(ZONE_HOURS[text.upper()] * DAY / 24)
    if re.fullmatch(ZONE_NAME, text, re.IGNORECASE):
        raise UnknownZone(f"The time zone {shown(text)} is not known. Write it like +0800.")
    digits = text.upper().lstrip("GMT+-").replace("Z", "0")
    hours, minutes = digits.split(":") if ":" in digits else (digits[:2], digits[2:] or "0")
    return (int(hours) * 60 + int(minutes)) * (-60_000 if "-" in text else 60_000)


def _template(part: Part) -> str:
    if part.is_zone:
        name = "UTC" if len(part.text) < 4 else "Coordinated Universal Time"
        return {"z": name, "Z": "+0000", "X": "Z"}[part.letter]
    if part.is_number:
        return f"%0{len(part.text)}d"
    return "%s" if part.is_name else part.text.replace("%", "%%")


def _shown(part: Part, fields: Fields) -> list[int] | list[str]:
    values = fields[_key(part)]
    if part.is_name:
        names, first = NAMES[part.letter]
        spelled = [name if len(part.text) > 3 else name[:3] for name in names]
        return [spelled[value - first] for value in values.tolist()]
    numbers: list[int] = (values % 100 if part.text in ("yy", "YY") else values).tolist()
    return numbers
