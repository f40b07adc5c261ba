"""From what the user names, such as a folder, to the reports in it."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from arffmine.comparison.miners.registry import PARSERS
from arffmine.comparison.parse.printed import Report
from arffmine.comparison.parse.reader import parse_reports
from arffmine.errors import ArffmineError, DataError, LimitError, OptionError
from arffmine.io.text.guard import protect
from arffmine.io.text.source import (
    Pipe,
    extension,
    file_type,
    is_file,
    peek,
    peekable,
    source_name,
    text_blocks,
)
from arffmine.results.patterns import Patterns
from arffmine.results.saved.read import is_result, read_result
from arffmine.weka.result import WekaResult

MAX_REPORT_BYTES = 256 << 20
MAX_FILES = 20_000
DATA_EXTENSIONS = (".arff", ".csv", ".tsv", ".xlsx", ".parquet")
NOT_TEXT = (".doc", ".docx", ".odt", ".rtf", ".pdf", ".png", ".jpg", ".jpeg", ".model")


class UnreadableReport(NamedTuple):
    name: str
    failure: ArffmineError


def is_folder(source: Any) -> bool:
    return _is_path(source) and os.path.isdir(source)


def _is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and not _is_text(source)


def submissions(
    sources: Sequence[Any], against: Any, encoding: str | None
) -> Iterator[Report | UnreadableReport]:
    """A folder stands for every file in and below it, but the hidden ones and `against`, and for
    each empty folder."""
    for number, source in enumerate(sources, 1):
        for one in _files_in(source, against) if is_folder(source) else [source]:
            name = source_name(one) if is_file(one) and not _is_text(one) else _unnamed(one)
            name += f" {number}" * (len(sources) > 1 and name in ("text", "result"))
            if _is_path(one):  # a refusal to overwrite it is no row, and stops the run
                protect(one)
            try:
                yield from reports_in(one, encoding, name)
            except ArffmineError as failure:
                yield UnreadableReport(name, failure)


def _unnamed(source: Any) -> str:
    return "text" if isinstance(source, str) else "result"


def _files_in(folder: Any, against: Any) -> list[str]:
    spared, found = os.path.realpath(against) if _is_path(against) else None, []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths = [os.path.join(parent, name) for name in names if not name.startswith(".")]
        if not (paths or folders) and parent != os.fspath(folder):
            found.append(parent)  # a student who handed in nothing
        found += [p for p in paths if os.path.isfile(p) and os.path.realpath(p) != spared]
        if len(found) > MAX_FILES:
            problem = f"There are over {MAX_FILES:,} files here. Name the folder of the reports."
            raise LimitError(problem, source=os.fspath(folder))
    if not found:
        raise DataError("This folder has no reports in it.", source=os.fspath(folder))
    return sorted(found, key=lambda path: path.casefold().split(os.sep))


def reports_in(source: Any, encoding: str | None, name: str | None = None) -> list[Report]:
    """`source` is a file, a text, or a result, saved or not."""
    if _is_text(source):
        text = str(source).replace("\r\n", "\n").replace("\r", "\n")
        return parse_reports(text, name or _unnamed(source), PARSERS)
    if is_folder(source):
        raise DataError("This folder is empty.", source=source_name(source))
    if is_result(source := peekable(source)):
        from arffmine.comparison.with_result import as_report

        if isinstance(source, Patterns):
            return [as_report(source.listing, name or "result")]
        return [as_report(read_result(source).listing, source_name(source))]
    if not is_file(source):
        raise OptionError(f"A report is a path, a file or text, not {type(source).__name__}.")
    name, kind = source_name(source), extension(source)
    if kind == ".arff":
        raise OptionError("This is data, not a report. Name the report first.", source=name)
    if kind in (".zip", ".rar", ".7z", ".tar", ".tgz"):
        raise DataError("This is an archive. Unzip it, and name the folder.", source=name)
    if kind in NOT_TEXT or file_type(source) != "text":
        problem = "This is not plain text. Copy Weka's report from it into a .txt file."
        raise DataError(problem, source=name)
    return parse_reports(b"".join(_limited(source, encoding)).decode(), name, PARSERS)


def one_report(source: Any, encoding: str | None) -> Report:
    first, *more = reports_in(source, encoding)
    if more:
        problem = f"This text holds {len(more) + 1} reports. Save each in its own file."
        raise DataError(problem, source=first.source)
    return first


def is_report(source: Any, encoding: str | None) -> bool:
    """Or a result; anything else is data. A pipe must be what `peekable` gave."""
    if _is_text(source) or is_result(source):
        return True
    if not isinstance(source, str | os.PathLike | Pipe) or extension(source) in DATA_EXTENSIONS:
        return False
    try:
        return bool(parse_reports(peek(source, encoding).decode(), "", PARSERS))
    except DataError:
        return False


def _is_text(source: Any) -> bool:
    return isinstance(source, WekaResult) or (
        isinstance(source, str) and ("\n" in source or "==>" in source or not source.strip())
    )


def _limited(source: Any, encoding: str | None) -> Iterator[bytes]:
    size = 0
    for block in text_blocks(source, encoding):
        if (size := size + len(block)) > MAX_REPORT_BYTES:
            raise LimitError(
                f"A report may have up to {MAX_REPORT_BYTES >> 20} MB. Compare a smaller run.",
                source=source_name(source),
            )
        yield block
