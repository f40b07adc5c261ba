"""Numbers as people spell them, and whether a float can hold them as typed."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arffmine.io.text.dictionary import pick
from arffmine.io.text.texts import floats, matches
from arffmine.model.arrays import Array

NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
NO_NUMBER = r"(?i:na|n/a|#n/a|nan|null|none|-)"  # missing, but only among numbers
DECIMAL_COMMA = r"-?[\d.]+,(\d\d?|\d{4,})"  # 1,234 alone could be over a thousand
EXACT_DIGITS = 15  # a float64 holds any number with this many
MINUS, THIN_SPACES = "\u2212", "\xa0\u202f"


class Numbers(NamedTuple):
    texts: Sequence[str]  # in the plain spelling
    values: Array  # beside the texts; NaN where there is no number
    others: Array  # the texts that are neither numbers nor a word for missing

    @property
    def lose_digits(self) -> bool:
        return first_changed(self.texts, self.values) is not None


def first_changed(texts: Sequence[str], values: Array) -> str | None:
    """A number that would be written back as another: 007, +44, or a 20-digit id."""
    if isinstance(texts, list | tuple):
        risky = matches(texts, rf"-?0\d.*|\+\d+|.*[eE][-+]?\d\d\d+|.{{{EXACT_DIGITS + 1},}}")
        at = (risky & ~np.isnan(values)).nonzero()[0]
    else:
        from arffmine.io.text.arrow import ArrowTexts

        at = ArrowTexts.of(texts).unusual(values, EXACT_DIGITS)
    pairs = zip(pick(texts, at), values[at].tolist(), strict=True)
    return next((text for text, value in pairs if not _is_held(text, value)), None)


def numbers_in(texts: Sequence[str], *, decimal_comma: bool = False) -> Numbers:
    """With `decimal_comma`, 1.234,5 is tried first. Else 1,234.5 is, where a point shows it."""
    plain = _plain_numbers(texts)
    if not decimal_comma and not len(plain.others):
        return plain
    point, groups = (",", ".") if decimal_comma else (".", ",")
    digits = rf"\d+|[1-9]\d?\d?([{groups}{THIN_SPACES}]\d\d\d)+"
    fits = matches(texts, rf"[-{MINUS}]?({digits})([{point}]\d+)?|{NO_NUMBER}")
    if not fits.all() or (not decimal_comma and _may_have_decimal_commas(texts)):
        return plain
    spelling = str.maketrans(point + MINUS, ".-", groups + THIN_SPACES)
    return _plain_numbers([text.translate(spelling) for text in texts])


def quick_numbers(texts: Sequence[str]) -> Array | None:
    """The values of a large file's texts, if they are plainly numbers that lose no digit."""
    if isinstance(texts, list | tuple):
        return None
    from arffmine.io.text.arrow import ArrowTexts

    values = ArrowTexts.of(texts).numbers(["", "?", "NA", "NaN"])
    return None if values is None or first_changed(texts, values) else values


def _may_have_decimal_commas(texts: Sequence[str]) -> bool:
    return bool(matches(texts, ".*,.*").any() and not matches(texts, r".*(\.|,.*,).*").any())


def _plain_numbers(texts: Sequence[str]) -> Numbers:
    is_number = matches(texts, NUMBER)
    values = np.full(len(texts), np.nan)
    values[is_number] = floats(pick(texts, is_number.nonzero()[0]))
    others = (~is_number).nonzero()[0]
    return Numbers(texts, values, others[~matches(pick(texts, others), NO_NUMBER)])


def _is_held(text: str, value: float) -> bool:
    if text == repr(value):
        return True
    if re.match(r"-?0\d|\+\d+$", text) or (text.lstrip("-").isdigit() and abs(value) >= 2**53):
        return False
    digits = re.sub(r"[eE].*|\D", "", text).strip("0")
    shown = f"{abs(value):.{max(len(digits) - 1, 0)}e}"
    return shown.partition("e")[0].replace(".", "").strip("0") == digits


_NUMBER = re.compile(NUMBER, re.ASCII)
SERIAL = re.compile(r"(\D{0,12})(\d{1,30})")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def are_serials(cells: Sequence[str], *, counting: bool = False) -> bool:
    """Whether they are like 7, 12, 9 or T7, T12, T9; with `counting`, like T7, T8, T9."""
    found = [match for cell in cells if (match := SERIAL.fullmatch(cell))]
    if len(found) < len(cells) or len({match[1] for match in found}) != 1:
        return False
    return not counting or all(int(b[2]) - int(a[2]) == 1 for a, b in pairwise(found))
