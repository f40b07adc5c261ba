"""Every fault in a file, and what Weka and liac-arff would make of it."""

import codecs
import gzip
import io
import sys
from itertools import islice
from typing import IO, Any, NamedTuple

from arffmine.data.profile import Profile, profile_of
from arffmine.errors import ArffmineError, DataError
from arffmine.io.arff.findings import Flaw, Flaws, WekaEffect
from arffmine.io.arff.liac import to_liac
from arffmine.io.arff.reader import parse_arff
from arffmine.io.layouts.opening import ARFF_START
from arffmine.io.layouts.read import reshape
from arffmine.io.load import load
from arffmine.io.options import ReadOptions
from arffmine.io.text.source import GZIP_MARK, extension, is_file, source_name, text_blocks
from arffmine.model.dataset import Dataset

LIAC_CELLS = 2_000_000  # liac-arff is slow, so it is tried on the rows that hold this many
NOT_TEXT = (".xls", ".xlsx", ".parquet")


class Verdict(NamedTuple):
    effect: WekaEffect
    reason: str = ""


class Checked(NamedTuple):
    source: str
    profile: Profile | None  # of the rows that could be read
    findings: list[Flaw]
    weka: Verdict | None = None  # both are for ARFF only
    liac: Verdict | None = None


class AllFlaws(Flaws):
    thorough = True

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.found: list[Flaw] = []

    def add(self, finding: Flaw) -> None:
        self.found.append(finding)


class _Rereadable:
    """A file to open several times. A pipe or an open file is kept in memory for that."""

    def __init__(self, source: Any) -> None:
        self.name, self._path, self._content = source_name(source), source, None
        if source == "-" or hasattr(source, "read"):
            content = (getattr(sys.stdin, "buffer", sys.stdin) if source == "-" else source).read()
            self._content = content.encode() if isinstance(content, str) else content

    def source(self) -> Any:
        if self._content is None:
            return self._path
        file = io.BytesIO(self._content)
        file.name = self.name
        return file

    def unpacked(self) -> IO[bytes]:
        source = self.source()
        with open(source, "rb") if self._content is None else self.source() as file:
            is_packed = file.read(2) == GZIP_MARK
        if is_packed:
            return gzip.open(source)  # type: ignore[return-value]
        return open(source, "rb") if self._content is None else source


def check_source(source: Any, options: ReadOptions) -> Checked:
    if not is_file(source):
        return Checked("data", profile_of(load(source, options)), [])
    file = _Rereadable(source)
    try:
        if _is_arff(file, options.encoding):
            return _check_arff(file, options)
        return Checked(file.name, profile_of(load(file.source(), options)), [])
    except DataError as fault:
        if isinstance(fault.__cause__, OSError):  # there is no file to judge
            raise
        return Checked(file.name, None, [Flaw(fault.line, fault.problem, "refuses", True)])


def _is_arff(file: _Rereadable, encoding: str | None) -> bool:
    if (kind := extension(file.name)) in (".arff", ".csv", *NOT_TEXT):
        return kind == ".arff"
    return bool(ARFF_START.match(next(text_blocks(file.source(), encoding), b"")))


def _check_arff(file: _Rereadable, options: ReadOptions) -> Checked:
    findings, data = AllFlaws(file.name), None
    try:
        data = parse_arff(text_blocks(file.source(), options.encoding), findings)
        _check_encoding(file, findings)
    except DataError as fault:
        if isinstance(fault.__cause__, OSError):
            raise
        findings.add(Flaw(fault.line, fault.problem, "refuses", True))
    found = sorted(findings.found, key=lambda finding: finding.line or 0)
    is_whole = not any(finding.fatal for finding in found)
    profile = None if data is None else profile_of(reshape(data, options) if is_whole else data)
    return Checked(file.name, profile, found, _weka(found), _liac(file, data if is_whole else None))


def _check_encoding(file: _Rereadable, findings: Flaws) -> None:
    with file.unpacked() as raw:
        if b"\0" in (start := raw.read(4)) or start.startswith(codecs.BOM_UTF8):
            mark = "UTF-16" if b"\0" in start else "UTF-8 with a byte-order mark"
            findings.repair(1, f"The file is {mark}. Save it as plain UTF-8.")
            return
    try:
        for _ in text_blocks(file.source(), "utf_8"):
            pass
    except DataError:
        problem = "The file is not UTF-8, which Weka expects on most systems. Save it as UTF-8."
        findings.repair(None, problem, "misreads")


def _weka(findings: list[Flaw]) -> Verdict:
    for effect in ("refuses", "misreads"):
        for finding in findings:
            if finding.weka == effect:
                return Verdict(finding.weka, f"see line {finding.line}" if finding.line else "")
    return Verdict("reads")


def _liac(file: _Rereadable, data: Dataset | None) -> Verdict:
    """Run liac-arff, and compare its values with ours if we have any."""
    import arff

    try:
        with io.TextIOWrapper(file.unpacked(), "utf_8") as text:
            theirs = arff.load(text, return_type=arff.DENSE_GEN)
            limit = max(LIAC_CELLS // max(len(theirs["attributes"]), 1), 1)
            rows = list(islice(theirs["data"], limit))
    except Exception as failure:  # it raises all kinds
        return Verdict("refuses", _liac_message(failure))
    extent = f"its first {limit:,} rows were tried" if len(rows) == limit else ""
    if data is None:
        return Verdict("reads", "in spite of the faults")
    try:
        difference = _difference(theirs | {"data": rows}, to_liac(data.take(slice(limit))))
    except ArffmineError as failure:
        difference = failure.problem
    return Verdict("misreads", difference) if difference else Verdict("reads", extent)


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
