"""Every fault in a file, and what Weka and liac-arff would make of it."""

import codecs
import io
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from arffmine.data.profile import Profile, profile_of
from arffmine.errors import AmbiguityError, ArffmineError, DataError, holding_notes
from arffmine.io.arff.flaws import Flaw, Flaws, WekaEffect
from arffmine.io.arff.liac import to_liac
from arffmine.io.arff.reader import parse_arff
from arffmine.io.layouts.opening import is_arff
from arffmine.io.load import load
from arffmine.io.options import ReadOptions
from arffmine.io.text.source import (
    NoFileError,
    Source,
    is_file,
    rereadable,
    source_name,
    text_blocks,
    unpacked_chunks,
)
from arffmine.model.dataset import Dataset

LIAC_CELLS = 2_000_000  # liac-arff is slow, so it is tried on the rows that hold this many


class ReaderVerdict(NamedTuple):
    effect: WekaEffect
    reason: str = ""


class Checked(NamedTuple):
    source: str
    profile: Profile | None  # of the rows that could be read
    flaws: list[Flaw]
    weka: ReaderVerdict | None = None  # both are for ARFF only
    liac: ReaderVerdict | None = None


class AllFlaws(Flaws):
    thorough = True

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.found: list[Flaw] = []

    def add(self, flaw: Flaw) -> None:
        self.found.append(flaw)


def check_source(source: Any, options: ReadOptions) -> Checked:
    if not is_file(source):
        return Checked("data", profile_of(load(source, options)), [])
    file, name = rereadable(source), source_name(source)
    if is_arff(file, options.encoding):
        return _check_arff(file, options)
    try:
        return Checked(name, profile_of(load(file, options)), [])
    except (AmbiguityError, NoFileError):  # neither is a fault in a file
        raise
    except DataError as fault:
        return Checked(name, None, [Flaw(fault.line, fault.problem, "refuses", True)])


def _check_arff(file: Source, options: ReadOptions) -> Checked:
    flaws, data = AllFlaws(source_name(file)), None
    try:
        data = parse_arff(text_blocks(file, options.encoding), flaws)
        _check_encoding(file, flaws)
    except NoFileError:
        raise
    except DataError as fault:
        flaws.add(Flaw(fault.line, fault.problem, "refuses", True))
    found = sorted(flaws.found, key=lambda flaw: flaw.line or 0)
    is_whole = not any(flaw.fatal for flaw in found)
    with holding_notes():
        liac = _liac(file, data if is_whole else None)
    profile = None if data is None else profile_of(load(data, options) if is_whole else data)
    return Checked(flaws.source, profile, found, _weka(found), liac)


def _check_encoding(file: Source, flaws: Flaws) -> None:
    start = next(unpacked_chunks(file), b"")[:4]
    if isinstance(start, bytes) and (b"\0" in start or start.startswith(codecs.BOM_UTF8)):
        mark = "UTF-16" if b"\0" in start else "UTF-8 with a byte-order mark"
        flaws.repair(1, f"The file is {mark}. Save it as plain UTF-8.")
        return
    try:
        with holding_notes():  # the first reading gave them
            deque(text_blocks(file, "utf_8"), 0)
    except DataError:
        problem = "The file is not UTF-8, which Weka expects on most systems. Save it as UTF-8."
        flaws.repair(None, problem, "misreads")


def _weka(flaws: list[Flaw]) -> ReaderVerdict:
    for effect in ("refuses", "misreads"):
        for flaw in flaws:
            if flaw.weka == effect:
                return ReaderVerdict(flaw.weka, f"see line {flaw.line}" if flaw.line else "")
    return ReaderVerdict("reads")


def _liac(file: Source, data: Dataset | None) -> ReaderVerdict:
    """Run liac-arff, and compare its values with ours if we have any."""
    import arff

    try:
        theirs = arff.load(_lines(file), return_type=arff.DENSE_GEN)
        limit = max(LIAC_CELLS // max(len(theirs["attributes"]), 1), 1)
        rows = list(islice(theirs["data"], limit))
    except Exception as failure:  # it raises all kinds
        return ReaderVerdict("refuses", _liac_message(failure))
    extent = f"its first {limit:,} rows were tried" if len(rows) == limit else ""
    if data is None:
        return ReaderVerdict("reads", "in spite of the faults")
    try:
        difference = _difference(theirs | {"data": rows}, to_liac(data.take(slice(limit))))
    except ArffmineError as failure:
        difference = failure.problem
    return ReaderVerdict("misreads", difference) if difference else ReaderVerdict("reads", extent)


def _lines(file: Source) -> Iterator[str]:
    """As `open(path, encoding="utf-8")` gives them, which keeps a byte-order mark."""
    mark = "\ufeff" * (next(unpacked_chunks(file), b"")[:3] == codecs.BOM_UTF8)
    for block in text_blocks(file, "utf_8"):
        yield from io.StringIO(mark + block.decode())
        mark = ""


def _liac_message(failure: Exception) -> str:
    try:
        return str(failure)[:200].rstrip(".")
    except (TypeError, ValueError):  # its messages fail on a value that holds %
        return type(failure).__name__


def _difference(theirs: dict[str, Any], ours: dict[str, Any]) -> str:
    for (their_name, their_type), (name, kind) in zip(
        theirs["attributes"], ours["attributes"], strict=False
    ):
        if their_name != name or (isinstance(kind, list) and their_type != kind):
            return f"the attribute {name!r} differs"
    if len(theirs["data"]) != len(ours["data"]):
        return f"it finds {len(theirs['data']):,} rows"
    for number, (their_row, row) in enumerate(zip(theirs["data"], ours["data"], strict=True), 1):
        if their_row != row and [value if value == value else None for value in their_row] != row:
            return f"row {number:,} differs"
    return ""
