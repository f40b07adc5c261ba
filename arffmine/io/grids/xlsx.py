"""What calamine does not tell about a zipped workbook: its size, and cells that it misreads."""

import posixpath
import re
from collections.abc import Iterator
from functools import reduce
from typing import IO, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from arffmine.errors import LimitError

MAX_UNPACKED_BYTES = 2 << 30
MAX_EXPANSION, FREE_EXPANSION = 200, 64 << 20
MAX_CELLS = 50_000_000  # calamine holds the whole rectangle, filled or not
CELL = rb'<c r="([A-Z]{1,3})(\d+)"'
# A formula with no value after it. One whose value is an empty text has the type "str".
UNCALCULATED = (
    CELL + rb'(?![^>]*t="str")[^>]*><f\b(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


class OddCells(NamedTuple):
    uncalculated: list[str]  # addresses, such as B3
    digits: dict[tuple[int, int], int]  # by row and column from 0: 5 if the format is 00000


def check_size(archive: ZipFile, packed_bytes: int, source: str) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    limit = min(max(FREE_EXPANSION, MAX_EXPANSION * packed_bytes), MAX_UNPACKED_BYTES)
    if unpacked > limit:
        problem = f"The workbook unpacks to over {limit >> 20:,} MB. Save its sheet as CSV."
        raise LimitError(problem, source=source)
    for member in archive.infolist():
        with archive.open(member) as part:  # it fails on a part that is larger than it claims
            if _cells_spanned(part) > MAX_CELLS:
                raise LimitError(
                    f"A sheet spans over {MAX_CELLS:,} cells. Delete stray cells far from "
                    "the data, or save it as CSV.",
                    source=source,
                )


def odd_cells(archive: ZipFile, title: str) -> OddCells:
    """None are found in a workbook that is not in Excel's XML."""
    odd = OddCells([], {})
    if (path := _sheet_path(archive, title)) not in archive.namelist():
        return odd
    padded = _padding_styles(archive)
    styled = CELL + rb'[^>]* s="(%s)"' % "|".join(padded).encode()
    with archive.open(path) as part:
        for text in _overlapping_chunks(part):
            if b"<f" in text:
                odd.uncalculated.extend(
                    b"".join(c).decode() for c in re.findall(UNCALCULATED, text)
                )
            for letters, row, style in re.findall(styled, text) if padded else ():
                odd.digits[int(row) - 1, _column_number(letters) - 1] = padded[style.decode()]
    return odd


def _sheet_path(archive: ZipFile, title: str) -> str:
    sheets = _elements(archive, "xl/workbook.xml", ".//{*}sheet")
    ids = [id for one in sheets if one["name"] == title for key, id in one.items() if "}id" in key]
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "{*}Relationship")
    target = next((link["Target"] for link in links if link["Id"] in ids), "")
    return posixpath.join("/xl", target).lstrip("/")


def _padding_styles(archive: ZipFile) -> dict[str, int]:
    """The styles that show 501 as 00501, by their numbers, and the digits that each shows."""
    formats = _elements(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
    digits = {f["numFmtId"]: len(f["formatCode"]) for f in formats if set(f["formatCode"]) == {"0"}}
    styles = _elements(archive, "xl/styles.xml", "{*}cellXfs/{*}xf")
    ids = (style.get("numFmtId", "") for style in styles)
    return {str(number): digits[id] for number, id in enumerate(ids) if id in digits}


def _elements(archive: ZipFile, part: str, path: str) -> list[dict[str, str]]:
    if part not in archive.namelist():
        return []
    return [found.attrib for found in ElementTree.fromstring(archive.read(part)).iterfind(path)]


def _cells_spanned(part: IO[bytes]) -> int:
    """An upper bound, from cell addresses such as r="AB1234"."""
    columns, rows = 26, 1000
    for text in _overlapping_chunks(part):
        wide = set(re.findall(rb"""\sr\s*=\s*["']([A-Za-z]{2,9})\d""", text))
        columns = max([columns, *map(_column_number, wide)])
        digits = re.findall(rb"""\sr\s*=\s*["'][A-Za-z]*(\d{4,15})""", text)
        rows = max(rows, max(map(int, digits), default=0))
    return columns * rows


def _overlapping_chunks(part: IO[bytes]) -> Iterator[bytes]:
    """A cell that the end of one chunk cuts is whole in the next."""
    tail = b""
    while chunk := part.read(1 << 22):
        yield tail + chunk
        tail = chunk[-(1 << 14) :]


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter % 32, letters, 0)
