"""The outcome of a comparison, and its text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from arffmine.comparison.diff.alignment import Alignment, Difference

Verdict = Literal["identical", "presentation", "different"]
Cause = Literal[
    "layout",
    "rounding",
    "line_format",
    "tie_order",
    "tie_at_cut",
    "option",
    "other_data",
    "weka_version",
    "weka_fault",
    "cut_short",
    "unread",
    "unknown",
]
HARMLESS = ("layout", "rounding", "line_format", "tie_order")
HEADLINES = {
    "identical": "identical",
    "presentation": "the same but for presentation",
    "different": "different",
}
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

    @property
    def verdict(self) -> Verdict:
        if not self.findings:
            return "identical"
        return "presentation" if all(found.harmless for found in self.findings) else "different"

    @property
    def headline(self) -> str:
        return HEADLINES[self.verdict]


def summary_line(comparison: Comparison) -> str:
    causes = dict.fromkeys(found.cause.replace("_", " ") for found in comparison.findings)
    line = f"{comparison.saved}: {comparison.headline}"
    line += f" ({', '.join(causes)})" if causes else ""
    if comparison.verdict == "different" and comparison.findings[0].differences:
        line += ": " + next(_described(comparison.findings[0].differences, comparison.sides))
    return line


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
