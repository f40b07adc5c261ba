"""What a cell's text stands for: a label, a list of items, a number, or nothing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffmine.io.coded import Coded, floats, matches, pick
from arffmine.io.spreadsheet import defuse, restore
from arffmine.model.ragged import Array

SPACES = " \t\r\n\xa0\u3000"
BLANK = f"[{SPACES}]*"
NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
NO_NUMBER = r"(?i:na|n/a|#n/a|nan|null|none|-)"  # missing, but only in a column of numbers
EXACT_DIGITS = 15  # a float64 holds any number with this many
BRACKETS = {"[": "]", "{": "}", "(": ")"}


def protected(label: str) -> str:
    """The cell that reads back as this label. As in Weka, '?' and ' a ' are enclosed."""
    return f"'{label}'" if _is_fragile(label) else defuse(label)


def label_of(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == "'" and _is_fragile(cell[1:-1]):
        return cell[1:-1]
    return restore(cell)


def _is_fragile(label: str) -> bool:
    inner = label.strip("'")
    return inner in ("", "?") or inner != inner.strip(SPACES)


def tidied(texts: Sequence[str]) -> Coded:
    """The label in each text: trimmed, and MISSING for a blank or `?`."""
    labels = Coded(np.arange(len(texts)), texts)
    if not matches(texts, rf"|\?|['{SPACES}].*|.*[{SPACES}]").any():
        return labels
    if isinstance(texts, list | tuple):
        labels = Coded.of(text.strip(SPACES) for text in texts)
    else:
        from arffmine.io.arrow import ArrowTexts

        labels = ArrowTexts.of(texts).stripped(SPACES)
    labels = labels.keeping((~matches(labels.texts, r"\??")).nonzero()[0])
    if matches(labels.texts, "'.*").any():
        return labels.recoded(Coded.of(map(label_of, labels.texts)))
    return labels


def parts_of(cell: str, separator: str) -> list[str]:
    """The items in `a, b`, or in `{a,b}` and `['a', 'b']` as R and Python print them."""
    cell = cell.strip(SPACES)
    if not is_bracketed(cell):
        return cell.split(separator)
    part = rf"""\s*'(.*?)'\s*(?:,|$)|\s*"(.*?)"\s*(?:,|$)|([^{re.escape(separator)}]+)"""
    return ["".join(forms) for forms in re.findall(part, cell[1:-1])]


def is_bracketed(cell: str) -> bool:
    return BRACKETS.get(cell[:1]) == cell[-1:] and cell[-1] not in cell[:-1]


def split_cells(column: Coded, separator: str) -> Coded:
    """A column of lists, as rows of items."""
    lists = Coded.of_rows([*(parts_of(text, separator) for text in column.texts), []])
    items = lists.take(column.codes)  # MISSING takes the empty list at the end
    if column.offsets is None:
        return items
    return items._replace(offsets=items.ragged.offsets[column.offsets])


class Numbers(NamedTuple):
    values: Array  # beside the texts; NaN where there is no number
    others: Array  # the texts that are neither numbers nor a word for missing


def numbers_in(texts: Sequence[str], *, decimal_comma: bool = False) -> Numbers:
    is_number = matches(texts, NUMBER)
    if decimal_comma and not is_number.all() and _has_decimal_commas(texts):
        return numbers_in([text.replace(",", ".") for text in texts])
    values = np.full(len(texts), np.nan)
    values[is_number] = floats(pick(texts, is_number.nonzero()[0]))
    others = (~is_number).nonzero()[0]
    return Numbers(values, others[~matches(pick(texts, others), NO_NUMBER)])


def _has_decimal_commas(texts: Sequence[str]) -> bool:
    """1,234 alone could be a thousand and more; 1,5 beside it settles that."""
    settles = matches(texts, r"-?\d+,\d+") & ~matches(texts, r"-?[1-9]\d{0,2},\d{3}")
    return bool(settles.any()) and not matches(texts, r".*\..*").any()


def loses_digits(texts: Sequence[str], values: Array) -> bool:
    """Whether some number would be written back as another: 007, +44, or a 20-digit id."""
    risky = matches(texts, rf"-?0\d.*|\+\d+|.*[eE][-+]?\d\d\d+|.{{{EXACT_DIGITS + 1},}}")
    at = (risky & ~np.isnan(values)).nonzero()[0]
    return not all(map(_is_held, pick(texts, at), values[at].tolist()))


def _is_held(text: str, value: float) -> bool:
    if text == repr(value):
        return True
    if re.match(r"-?0\d|\+\d+$", text) or (text.lstrip("-").isdigit() and abs(value) >= 2**53):
        return False
    digits = re.sub(r"[eE].*|\D", "", text).strip("0")
    shown = f"{abs(value):.{max(len(digits) - 1, 0)}e}"
    return shown.partition("e")[0].replace(".", "").strip("0") == digits
