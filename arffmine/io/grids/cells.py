"""What a cell's text stands for: a label, a list of items, or nothing."""

import re
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.spreadsheet import escape_formula, unescape_formula
from arffmine.io.text.texts import matches

SPACES = " \t\r\n\xa0\u3000"
BLANK = f"[{SPACES}]*"
# Separate accents and Hangul or kana marks, and full-width digits and letters.
RESPELLED = ".*[\u0300-\u036f\u1160-\u11ff\u3099\u309a\uff10-\uff5a].*"
HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
SEQUENCE = re.compile(r"<(\s*[{(][^{}()]*[})],?)*\s*>")  # <{10,30}{80}>
BETWEEN_ELEMENTS, END = "}{", "\0"  # the separator of such cells, and the part after each element
LETTERS = re.compile(r"< *(?:(?:[A-Za-z]|\([A-Za-z]+\)) *)+>")  # <a(bc)d>, whose items are letters
BETWEEN_LETTERS = ")("
BRACKETS = {"[": "]", "{": "}", "(": ")"}


def protected(label: str) -> str:
    """The cell that reads back as this label. As in Weka, '?' and ' a ' are enclosed."""
    return f"'{label}'" if _is_fragile(label) else escape_formula(label)


def label_of(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == "'" and _is_fragile(cell[1:-1]):
        return cell[1:-1]
    return unescape_formula(cell)


def _is_fragile(label: str) -> bool:
    inner = label.strip("'")
    return inner in ("", "?") or inner != inner.strip(SPACES)


def tidied(texts: Sequence[str]) -> DictionaryColumn:
    """The label in each text: trimmed, and MISSING for a blank or `?`."""
    labels = DictionaryColumn(np.arange(len(texts)), texts)
    if not matches(texts, rf"|\?|['{SPACES}].*|.*[{SPACES}]|{RESPELLED}").any():
        return labels
    if isinstance(texts, list | tuple):
        labels = DictionaryColumn.of(text.strip(SPACES) for text in texts)
    else:
        from arffmine.io.text.arrow import ArrowTexts

        labels = ArrowTexts.of(texts).stripped(SPACES)
    labels = labels.keeping((~matches(labels.texts, r"\??")).nonzero()[0])
    if matches(labels.texts, RESPELLED).any():
        labels = labels.recoded(_merged_twins(labels.texts))
    if matches(labels.texts, "'.*").any():
        return labels.recoded(DictionaryColumn.of(map(label_of, labels.texts)))
    return labels


def _merged_twins(texts: Sequence[str]) -> DictionaryColumn:
    """Unicode has two spellings of é, and of 1. Where both occur, they are one label."""
    known, twins = set(texts), (normalize("NFC", text.translate(HALF_WIDTH)) for text in texts)
    return DictionaryColumn.of(
        twin if twin in known else t for twin, t in zip(twins, texts, strict=True)
    )


def parts_of(cell: str, separator: str) -> list[str]:
    """The items in `a, b`, or in `{a,b}` and `['a', 'b']` as R and Python print them."""
    cell = cell.strip(SPACES)
    if separator == BETWEEN_ELEMENTS:
        elements = re.findall(r"[{(]([^})]*)", cell)
        return [p for items in elements for p in [*items.split("," if "," in cell else " "), END]]
    if separator == BETWEEN_LETTERS:
        elements = re.findall(r"\((\w+)\)|(\w)", cell)
        return [part for element in elements for part in [*"".join(element), END]]
    if not is_bracketed(cell):
        return cell.split(separator)
    part = rf"""\s*'(.*?)'\s*(?:,|$)|\s*"(.*?)"\s*(?:,|$)|([^{re.escape(separator)}]+)"""
    return ["".join(forms) for forms in re.findall(part, cell[1:-1])]


def is_bracketed(cell: str) -> bool:
    return BRACKETS.get(cell[:1]) == cell[-1:] and cell[-1] not in cell[:-1]


def split_cells(column: DictionaryColumn, separator: str) -> DictionaryColumn:
    """A column of lists, as rows of items."""
    lists = DictionaryColumn.of_rows([*(parts_of(text, separator) for text in column.texts), []])
    items = lists.take(column.codes)  # MISSING takes the empty list at the end
    if column.indptr is None:
        return items
    return items._replace(indptr=items.csr.indptr[column.indptr])
