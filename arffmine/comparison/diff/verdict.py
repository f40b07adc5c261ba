"""The outcome of a comparison, and its text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from arffmine.comparison.diff.alignment import Alignment, Difference

Verdict = Literal["identical", "presentation", "incomplete", "different", "unreadable"]
Cause = Literal[
    "layout",
    "rounding",
    "line_format",
    "tie_order",
    "tie_at_cut",
    "option",
    "filter",
    "absent_items",
    "other_data",
    "weka_version",
    "weka_fault",
    "cut_short",
    "unread",
    "unreadable",
    "unknown",
]
HARMLESS = ("layout", "rounding", "line_format", "tie_order")
LISTED = 10  # differences of one cause that the text shows


class Finding(NamedTuple):
    cause: Cause
    explanation: str
    differences: Sequence[Difference] = ()

    @property
    def harmless(self) -> bool:
        return self.cause in HARMLESS


class Comparison(NamedTuple):
    saved: str
    against: str
    facts: Mapping[str, str]  # how the comparison was made
    findings: Sequence[Finding]  # the harmful ones first
    alignment: Alignment | None  # None if Weka printed no report
    sides: tuple[str, str] = ("saved", "arffmine")  # what to call the two in a difference
    options: str = ""  # the miner, options and filters that the report was really run with
    remark: str = ""  # on filters that were taken on trust

    @property
    def verdict(self) -> Verdict:
        harmful = {found.cause for found in self.findings if not found.harmless}
        if not harmful:
            return "presentation" if self.findings else "identical"
        if "unreadable" in harmful:
            return "unreadable"
        return "incomplete" if harmful == {"cut_short"} else "different"

    @property
    def agrees(self) -> bool:
        return all(found.harmless for found in self.findings)

    @property
    def headline(self) -> str:
        return self.verdict.replace("presentation", "the same but for presentation")

    @property
    def reason(self) -> str:
        """The causes in a sentence each. One that says nothing itself has its first difference."""
        said = []
        for found in [one for one in self.findings if not one.harmless] or self.findings:
            said.append(found.explanation)
            if found.cause in ("unknown", "unread") and found.differences:
                said.append(f"See {next(_described(found.differences, self.sides))}.")
        return " ".join(said + [self.remark] * bool(self.remark and self.agrees))

    @property
    def tally(self) -> tuple[int | None, int | None, int | None]:
        """How many patterns agree, how many the report has, and how many the other side has."""
        if (aligned := self.alignment) is None:
            return None, None, None
        shown = {id(entry) for entry in aligned.saved.patterns}
        agreeing = shown & {id(pair.saved) for pair in aligned.pairs}
        agreeing -= {id(change.pair.saved) for change in aligned.changes}
        expected = None if aligned.other.is_recount else len(aligned.other.patterns)
        return len(agreeing), len(shown), expected


def summary_line(comparison: Comparison) -> str:
    line = f"{comparison.saved}: {comparison.headline}"
    if comparison.agrees:
        remark = comparison.remark
        causes = dict.fromkeys(found.cause.replace("_", " ") for found in comparison.findings)
        return line + f" ({', '.join(causes)})" * bool(causes) + f": {remark}" * bool(remark)
    agreeing, shown, expected = comparison.tally
    count = f" ({agreeing:,} of {max(shown, expected or 0):,} agree)" if shown else ""
    return f"{line}{count}: {comparison.reason.removeprefix('Incomplete: ')}"


def full_lines(comparison: Comparison) -> Iterator[str]:
    yield f"{comparison.saved} and {comparison.against}: {comparison.headline}"
    for name, fact in comparison.facts.items():
        yield f"  {name.capitalize()}: {fact}"
    for found in comparison.findings:
        yield from ("", found.explanation)
        lines = list(_described(found.differences, comparison.sides))
        yield from ("  " + line for line in lines[:LISTED])
        if len(lines) > LISTED:
            yield f"  and {len(lines) - LISTED:,} more, which --format json lists"


def _described(differences: Sequence[Difference], sides: tuple[str, str]) -> Iterator[str]:
    """A line for each subject, with all its figures."""
    for (subject, line), group in groupby(differences, lambda one: (one.subject, one.line)):
        _, aspects, saved, other, _ = zip(*group, strict=True)
        start = f"line {line}, {subject}" if line else subject
        if aspects[0] == "text":
            yield f"line {line}: {subject}"
        elif aspects[0] == "presence":
            yield f"{start}: only in {sides[saved[0] == 'absent']}"
        else:
            named = ", ".join(map(" ".join, zip(aspects, saved, strict=True))).removeprefix(
                "value "
            )
            yield f"{start}: {named} in {sides[0]}; {', '.join(other)} in {sides[1]}"
