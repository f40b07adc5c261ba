"""What `compare` returns: a verdict on each report, as text, a table of marks, JSON or a page."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from arffmine.comparison.diff.verdict import Comparison, Finding, Verdict, full_lines, summary_line
from arffmine.results.notation import escape_controls
from arffmine.results.result import Chunks, Result

if TYPE_CHECKING:
    from arffmine.results.charts.canvas import Chart

FORMAT_VERSION = 1  # of the JSON and the CSV


class Mark(NamedTuple):
    """A row of the table. A count is None where it is not known."""

    file: str
    verdict: Verdict
    options: str  # that the report was really run with
    cause: str
    agreeing: int | None  # how many of its rules the other side has too, with the same figures
    rules: int | None  # in the report
    expected: int | None  # on the other side


class ComparisonResult(Result):
    """True if every report agrees, at least but for presentation."""

    formats = ("text", "csv", "json", "html", "markdown", "latex", "xlsx")

    def __init__(
        self, comparisons: Sequence[Comparison], asked: str = "", folders: Sequence[str] = ()
    ) -> None:
        """`asked` has the options of the exercise, and `folders` those that were given whole."""
        self.comparisons, self._asked, self._folders = tuple(comparisons), asked, folders

    @property
    def verdict(self) -> Verdict:
        """The worst among the reports."""
        return max((one.verdict for one in self.comparisons), key=get_args(Verdict).index)

    @property
    def findings(self) -> list[Finding]:
        return [found for comparison in self.comparisons for found in comparison.findings]

    @property
    def marks(self) -> list[Mark]:
        """A row for each report."""
        return [
            Mark(one.saved, one.verdict, one.options, one.reason, *one.tally)
            for one in self._without_folders()
        ]

    @property
    def exit_status(self) -> int:
        return int(not self)

    def __bool__(self) -> bool:
        return all(comparison.agrees for comparison in self.comparisons)

    def __repr__(self) -> str:
        return "\n".join(escape_controls(summary_line(one)) for one in self.comparisons)

    def render(self, format: str) -> Chunks:
        if format == "html":
            return self.page()
        if format == "json":
            return self._json()
        if format != "text":
            return _table(self.marks, format)
        if len(self.comparisons) > 1:
            return [repr(self), "\n"]
        return (escape_controls(line) + "\n" for line in full_lines(self.comparisons[0]))

    def page(self) -> Chunks:
        from arffmine.comparison.diff.beside import side_by_side
        from arffmine.results.html.views import render

        values = {"comparisons": self._without_folders(), "marks": self.marks, "asked": self._asked}
        return render("comparison/page.html", **values, side_by_side=side_by_side)

    def charts(self) -> tuple[str, list["Chart"]]:
        from arffmine.results.charts.bars import tally_chart

        several, causes = len(self.comparisons) > 1, Counter[str]()
        for finding in self.findings:
            causes[finding.cause.replace("_", " ")] += several or len(finding.differences) or 1
        title = f"{'Reports' if several else 'Differences'} by cause"
        return f"Verdict: {self.verdict}", [tally_chart(title, "", causes)]

    def _json(self) -> Chunks:
        import json

        everything = list(map(_as_json, self._without_folders()))
        whole = {"version": FORMAT_VERSION, "verdict": self.verdict, "comparisons": everything}
        return [json.dumps(whole, indent=2), "\n"]

    def _without_folders(self) -> list[Comparison]:
        """For a file that may be passed on. A folder's subfolders stay, as they name students."""
        paths = [*(one.saved for one in self.comparisons), self.comparisons[0].against]
        depths = [_depth_in(self._folders, path) for path in paths[:-1]]
        *names, against = _distinct_endings(paths, [*depths, 1])
        pairs = zip(self.comparisons, names, strict=True)
        return [one._replace(saved=name, against=against) for one, name in pairs]


def _depth_in(folders: Sequence[str], path: str) -> int:
    inside = (Path(path).relative_to(one) for one in folders if Path(path).is_relative_to(one))
    return max((len(rest.parts) + (len(folders) > 1) for rest in inside), default=1)


def _distinct_endings(paths: Sequence[str], depths: Sequence[int]) -> list[str]:
    """Each path's last parts: as many as its depth, or more if two files would have one name."""
    parts = [Path(os.path.abspath(path)).parts for path in paths]
    for more in count():
        names = ["/".join(one[-depth - more :]) for one, depth in zip(parts, depths, strict=True)]
        if len(set(names)) == len(set(parts)):
            break
    return names


def _table(marks: Sequence[Mark], format: str) -> Chunks:
    if format == "xlsx":
        from arffmine.results.workbook import xlsx_bytes

        return [xlsx_bytes(Mark._fields, marks)]
    rows = [["" if cell is None else str(cell) for cell in mark] for mark in marks]
    if format == "csv":
        from arffmine.results.csv_rows import VERSION_COLUMN, quoted

        lines = [[*map(quoted, row[:4]), *row[4:], str(FORMAT_VERSION)] for row in rows]
        return [",".join(line) + "\n" for line in [[*Mark._fields, VERSION_COLUMN], *lines]]
    from arffmine.results.markup import MARKUPS

    return MARKUPS[format].table(Mark._fields, rows, range(4, 7))


def _as_json(comparison: Comparison) -> dict[str, Any]:
    findings = [
        found._asdict() | {"differences": [one._asdict() for one in found.differences]}
        for found in comparison.findings
    ]
    return {
        "saved": comparison.saved,
        "against": comparison.against,
        "verdict": comparison.verdict,
        "options": comparison.options,
        **dict(zip(Mark._fields[4:], comparison.tally, strict=True)),
        "facts": comparison.facts,
        "findings": findings,
    }
