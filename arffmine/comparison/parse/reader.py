"""Find the reports in a text, among prose that may quote them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from arffmine.comparison.parse.parser import Parser, phrase
from arffmine.comparison.parse.pasting import mended, squeezed
from arffmine.comparison.parse.preamble import parse_preamble
from arffmine.comparison.parse.printed import Model, Report
from arffmine.comparison.parse.stretch import Located, read_stretch
from arffmine.errors import DataError
from arffmine.results.garbage import collector_paused

TITLE_REACH = 300  # characters before the header's first words
FIRST_RULE = re.compile(r"\n(?: *Best rules found:?\s{0,80}\n)?[ \t]*1\.[ \t][^\n]*==>")
WEKA_FAILURE = re.compile(r"(?:Cannot|Can't) handle [\w -]{1,40}? attributes")
HINT = "Give the text that Weka's associator printed."


def parse_reports(text: str, source: str, parsers: Sequence[Parser]) -> list[Report]:
    """At least one. `parsers` are in the order in which their signs are tried."""
    text = mended(text)
    with collector_paused():
        stretches = list(_stretches(text, parsers))
    runs = _with_cycles_joined([one for one in stretches if _has_content(one.model)])
    if not runs:
        raise _refusal(text, stretches, source)
    reports, end = [], 0
    for run in _without_quotations(runs):
        preamble, body = text[end : run[0].start], text[run[0].start : (end := run[-1].end)]
        reports.append(Report(source, parse_preamble(preamble), [one.model for one in run], body))
    return [one._replace(number=at * (len(reports) > 1)) for at, one in enumerate(reports, 1)]


def _stretches(text: str, parsers: Sequence[Parser]) -> Iterator[Located]:
    """A stretch begins with a header, or with a list that starts again from 1."""
    starts: dict[int, Parser | None] = {0: None}
    for parser in parsers:
        for opening in (one for words in parser.openings for one in phrase(words).finditer(text)):
            near = max(opening.start() - TITLE_REACH, 0)
            before = phrase(f"(?:{parser.title})$").search(text, near, opening.start())
            starts[(before or opening).start()] = parser
    for start, stop in pairwise([*sorted(starts), len(text)]):
        starts |= dict.fromkeys(_restarts(text, start, stop))
    line = 1
    for start, stop in pairwise([*sorted(starts), len(text)]):
        signed = (parser for parser in parsers if parser.sign.search(text, start, stop))
        if found := starts[start] or next(signed, None):
            yield read_stretch(text[start:stop], start, line, found)
        line += text.count("\n", start, stop)


def _restarts(text: str, start: int, stop: int) -> Iterator[int]:
    """Markdown numbers every line 1, so the line above must not be a rule."""
    if (arrow := text.find("==>", start, stop)) >= 0:
        for first in FIRST_RULE.finditer(text, arrow, stop):
            above = text[max(first.start() - 10_000, start) : first.start()].rstrip()
            if "Best" in first[0] or "==>" not in above.rpartition("\n")[2]:
                yield first.start() + 1


def _has_content(model: Model) -> bool:
    return model.is_whole or bool(model.patterns or model.itemsets)


def _refusal(text: str, stretches: Sequence[Located], source: str) -> DataError:
    for line, unread in (one for stretch in stretches for one in stretch.model.unread):
        return DataError(f"Cannot read {unread[:80]!r}. {HINT}", source=source, line=line)
    hint = HINT
    if failure := WEKA_FAILURE.search(text):
        cure = " Discretize must come first." * ("numeric" in failure[0])
        hint = f"Weka stopped with {failure[0]!r}.{cure}"
    return DataError(f"There is no Weka report in this text. {hint}", source=source)


def _with_cycles_joined(stretches: Sequence[Located]) -> list[list[Located]]:
    """Apriori's -V prints a model for each cycle, with nothing between them."""
    runs: list[list[Located]] = []
    for one in stretches:
        if runs and runs[-1][-1].is_bare and _cycle(one.model) == _cycle(runs[-1][-1].model) + 1:
            runs[-1].append(one)
        else:
            runs.append([one])
    return runs


def _cycle(model: Model) -> int:
    return int(model.facts.get("cycles", -2)) if "minimum support" in model.facts else -2


def _without_quotations(runs: list[list[Located]]) -> list[list[Located]]:
    """The fullest run stays, and every other that is a report in its own right."""
    if len(runs) == 1:
        return runs
    ends = [run[-1] for run in runs]
    kept: list[tuple[Located, set[object]]] = []
    for one in sorted(ends, key=lambda one: (not one.is_titled, -len(one.model.patterns))):
        marks: set[object] = {(squeezed(e.sides[-1]), e.figures[:2]) for e in one.model.patterns}
        if not any(_quotes(one, marks, *other) for other in kept):
            kept.append((one, marks))
    starts = {one.start for one, _ in kept}
    return [run for run in runs if run[-1].start in starts]


def _quotes(one: Located, marks: set[object], other: Located, its_marks: set[object]) -> bool:
    model = one.model
    if one.is_titled or "outcome" in model.facts:
        return False
    if model.is_whole and model.patterns:
        agrees = len(model.patterns) == 1 or model.facts.items() <= other.model.facts.items()
        return agrees and marks <= its_marks and len(model.patterns) < len(other.model.patterns)
    is_list = len(model.patterns) > 1 and model.patterns[0].number == 1
    return not is_list or marks <= its_marks
