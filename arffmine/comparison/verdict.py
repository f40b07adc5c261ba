"""The outcome of a comparison, and its text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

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


class Difference(NamedTuple):
    subject: str  # a rule, or a line of the header
    aspect: str  # such as "count", "lift", "presence" or "position"
    saved: str
    other: str
    line: int | None = None  # in the saved report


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
        line += ": " + _described(comparison.findings[0].differences[0], comparison.sides)
    return line


def full_lines(comparison: Comparison) -> Iterator[str]:
    yield f"{comparison.saved} and {comparison.against}: {comparison.headline}"
    for name, fact in comparison.facts.items():
        yield f"  {name.capitalize()}: {fact}"
    for found in comparison.findings:
        yield ""
        yield found.explanation
        for difference in found.differences[:LISTED]:
            yield "  " + _described(difference, comparison.sides)
        if len(found.differences) > LISTED:
            yield f"  and {len(found.differences) - LISTED:,} more, which --format json lists"


def _described(difference: Difference, sides: tuple[str, str]) -> str:
    subject, aspect, saved, other, line = difference
    start = f"line {line}, {subject}" if line else subject
    if aspect == "presence":
        return f"{start}: only in {sides[saved == 'absent']}"
    if aspect == "text":
        return f"line {line}: {subject}"
    what = "" if aspect == "value" else f"{aspect} "
    return f"{start}: {what}{saved} in {sides[0]}, {other} in {sides[1]}"
