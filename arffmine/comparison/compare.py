"""Compare with Weka, and read the reports that it printed."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from arffmine.comparison.columns import facts_of, patterns_of
from arffmine.comparison.diff.verdict import Comparison, Finding, Verdict, full_lines, summary_line
from arffmine.comparison.explain.causes import unread_lines
from arffmine.comparison.miners.registry import PARSERS
from arffmine.comparison.parse.printed import Report
from arffmine.comparison.parse.reader import parse_report
from arffmine.comparison.parse.schemes import keywords_of
from arffmine.comparison.with_data import compare_with_data
from arffmine.comparison.with_report import compare_reports
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.errors import DataError, LimitError, OptionError
from arffmine.io.load import load_weka
from arffmine.io.text.source import extension, is_file, source_name, text_blocks
from arffmine.keywords import takes
from arffmine.model.origin import Origin
from arffmine.options import Options, Settings, option, split_line
from arffmine.results.notation import escape_controls
from arffmine.results.patterns import Patterns
from arffmine.results.result import Chunks, Result

if TYPE_CHECKING:
    from arffmine.results.charts.canvas import Chart

JSON_VERSION = 1
MAX_REPORT_BYTES = 256 << 20
DATA_EXTENSIONS = (".arff", ".csv", ".tsv", ".xlsx", ".parquet")


class CompareOptions(Options):
    """Comparing"""

    live: bool = option(None, False, "Run the Weka command after -- in Weka and in arffmine.")
    weka_jar: str | None = option(
        None,
        None,
        "Weka's jar, folder or class path. Default: WEKA_JAR, CLASSPATH or the usual folders.",
        metavar="PATH",
    )
    time_limit: float = option(
        None,
        600.0,
        "Stop either live run after this long.",
        metavar="SECONDS",
        above=0,
        at_most=1e6,
    )
    encoding: str | None = option(
        None, None, "The files' encoding. Default: UTF-8, UTF-16 or Windows-1252.", metavar="NAME"
    )


class ComparisonResult(Result):
    """True if every report agrees, at least but for presentation."""

    formats = ("text", "json", "html")

    def __init__(self, comparisons: Sequence[Comparison]) -> None:
        self.comparisons = tuple(comparisons)

    @property
    def verdict(self) -> Verdict:
        """The worst among the reports."""
        verdicts = [comparison.verdict for comparison in self.comparisons]
        return min(verdicts, key=["different", "presentation", "identical"].index)

    @property
    def findings(self) -> list[Finding]:
        return [found for comparison in self.comparisons for found in comparison.findings]

    @property
    def exit_status(self) -> int:
        return int(not self)

    def __bool__(self) -> bool:
        return self.verdict != "different"

    def __repr__(self) -> str:
        return "\n".join(
            escape_controls(summary_line(comparison)) for comparison in self.comparisons
        )

    def render(self, format: str) -> Chunks:
        if format == "html":
            return self.page()
        if format == "json":
            import json

            everything = list(map(_as_json, self.comparisons))
            whole = {"version": JSON_VERSION, "verdict": self.verdict, "comparisons": everything}
            return [json.dumps(whole, indent=2), "\n"]
        if len(self.comparisons) > 1:
            return [repr(self), "\n"]
        return (escape_controls(line) + "\n" for line in full_lines(self.comparisons[0]))

    def page(self) -> Chunks:
        from arffmine.comparison.diff.beside import side_by_side
        from arffmine.results.html.views import render

        return render(
            "comparison/page.html", comparisons=self.comparisons, side_by_side=side_by_side
        )

    def charts(self) -> tuple[str, list["Chart"]]:
        from arffmine.results.charts.bars import tally_chart

        causes = Counter[str]()
        for finding in self.findings:
            causes[finding.cause.replace("_", " ")] += len(finding.differences) or 1
        return f"Verdict: {self.verdict}", [tally_chart("Differences by cause", "", causes)]


def _as_json(comparison: Comparison) -> dict[str, Any]:
    findings = [
        found._asdict() | {"differences": [one._asdict() for one in found.differences]}
        for found in comparison.findings
    ]
    named = {"saved": comparison.saved, "against": comparison.against}
    return named | {"verdict": comparison.verdict, "facts": comparison.facts, "findings": findings}


@takes(CompareOptions, BudgetOptions)
def compare(
    saved: Any, against: Any = None, flags: str | Sequence[str] = (), **options: Any
) -> ComparisonResult:
    """Compare a Weka report, or a list of them, with data or with another report.

    A report is a path, an open file, its text, or a result of `apriori`, `fpgrowth` or `gsp`.
    The miner's options are Weka's `flags`, or keywords. With `live=True`, `saved` is a Weka
    command, which both programs run.
    """
    groups = CompareOptions, BudgetOptions
    own = {spec.name for group in groups for spec in group.specs} & options.keys()
    settings = Settings({name: options.pop(name) for name in own}, *groups)
    how = settings[CompareOptions]
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if how.live:
            from arffmine.comparison.live import compare_live

            if against is not None or flags or options:
                raise OptionError("With live, the Weka command alone gives the data and options.")
            return ComparisonResult(
                [compare_live(_words(saved), how.weka_jar, how.time_limit, budget)]
            )
        sources = saved if isinstance(saved, list | tuple) else [saved]
        if against is None or not sources:
            raise OptionError("Name a saved report, and then its data or another report.")
        reports = [_report(source, how.encoding) for source in sources]
        if other := _report_if_any(against, how.encoding):
            if flags or options:
                raise OptionError("Two reports are compared as they are. Leave out the options.")
            return ComparisonResult([compare_reports(report, other) for report in reports])
        data = load_weka(against, how.encoding)
        given = [keywords_of(_words(flags), report.model.miner) | options for report in reports]
        return ComparisonResult(
            [
                compare_with_data(one, data, its, budget)
                for one, its in zip(reports, given, strict=True)
            ]
        )


def read_report(source: Any, data: Any = None, *, encoding: str | None = None) -> Patterns:
    """The rules or sequences in a report that Weka printed, as a result like any other.

    `data` settles where one item ends and the next begins, and makes every measure exact.
    """
    report = _report(source, encoding)
    for found in unread_lines(report):
        text, *_, line = found.differences[0]
        raise DataError(
            f"Cannot read {text!r}. Mend or delete it.", source=report.source, line=line
        )
    patterns, measures = patterns_of(report, None if data is None else load_weka(data, encoding))
    origin = Origin((), report.source, patterns.total, facts_of(report))
    return Patterns(patterns, origin, measures=measures)


def _words(line: str | Sequence[str]) -> list[str]:
    return split_line(line) if isinstance(line, str) else list(map(str, line))


def _is_text(source: Any) -> bool:
    return isinstance(source, Result) or (
        isinstance(source, str) and ("\n" in source or "==>" in source or not source.strip())
    )


def _report(source: Any, encoding: str | None) -> Report:
    if _is_text(source):
        text = str(source).replace("\r\n", "\n").replace("\r", "\n")
        return parse_report(text, "result" if isinstance(source, Result) else "text", PARSERS)
    if not is_file(source):
        raise OptionError(f"A report is a path, a file or text, not {type(source).__name__}.")
    if extension(source) == ".arff":
        raise OptionError("This is data. Name the report first.", source=source_name(source))
    return parse_report(b"".join(_limited(source, encoding)).decode(), source_name(source), PARSERS)


def _limited(source: Any, encoding: str | None) -> Iterator[bytes]:
    size = 0
    for block in text_blocks(source, encoding):
        if (size := size + len(block)) > MAX_REPORT_BYTES:
            raise LimitError(
                f"A report may have up to {MAX_REPORT_BYTES >> 20} MB. Compare a smaller run.",
                source=source_name(source),
            )
        yield block


def _report_if_any(source: Any, encoding: str | None) -> Report | None:
    """A file is data if its extension says so, if it starts as ARFF does, or if it is a stream."""
    if _is_text(source):
        return _report(source, encoding)
    if (
        not isinstance(source, str | os.PathLike)
        or source == "-"
        or extension(source) in DATA_EXTENSIONS
    ):
        return None
    start = next(text_blocks(source, encoding), b"").lstrip()[:9].lower()
    return None if start.startswith((b"%", b"@relation")) else _report(source, encoding)
