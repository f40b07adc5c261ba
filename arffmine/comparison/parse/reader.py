"""From the text of a Weka report, however it was saved or pasted, to what it says."""

import re
from collections.abc import Sequence
from itertools import pairwise

from arffmine.comparison.parse.parser import Parser, phrase
from arffmine.comparison.parse.pasting import mended, one_line, unwrapped
from arffmine.comparison.parse.printed import Entry, Model, Preamble, Report, Unread
from arffmine.errors import DataError

FRAME_END = phrase(r"=== Associator model[^=]{0,40}===|Associator Model")
EVALUATION = phrase("=== Evaluation ===")
OTHER_MINER = re.compile(r"(PredictiveApriori|Tertius|HotSpot)\s+=====")
EXPLORER = re.compile(
    r"\b(Scheme|Relation|Instances|Attributes):(.*?)"
    r"(?=\b(?:Scheme|Relation|Instances|Attributes):|=== |FilteredAssociator using|\Z)",
    re.S,
)
FILTERED = phrase(
    r"(?s)FilteredAssociator using(.*?)on data filtered through(.*?)Filtered Header(.*?@data)"
)


def parse_report(text: str, source: str, parsers: Sequence[Parser]) -> Report:
    if other := OTHER_MINER.search(text, 0, 1 << 16):
        raise DataError(f"This is a report of {other[1]}, which arffmine lacks.", source=source)
    text = mended(text)
    starts = _model_starts(text, parsers)
    first, ending = min(starts), EVALUATION.search(text, max(starts))
    bounds = [*sorted(starts), ending.start() if ending else len(text)]
    models, line = [], 1 + text.count("\n", 0, first)
    for start, stop in pairwise(bounds):
        models.append(_best_reading(text[start:stop], line, starts[start]))
        line += text.count("\n", start, stop)
    _refuse_unless_one(models, text[first : bounds[-1]], source)
    return Report(source, _preamble(text[:first]), models, text[first : bounds[-1]])


def _model_starts(text: str, parsers: Sequence[Parser]) -> dict[int, Parser]:
    """Where each model's text begins, with its title if that is there."""
    starts = {}
    for parser in parsers:
        for opening in phrase(parser.opening).finditer(text):
            near = max(opening.start() - 300, 0)
            title = phrase(parser.title + "$").search(text, near, opening.start())
            starts[(title or opening).start()] = parser
    if starts:
        return starts
    start = max((end.end() for end in FRAME_END.finditer(text)), default=0)
    return {start: next((p for p in parsers[1:] if p.sign.search(text, start)), parsers[0])}


def _refuse_unless_one(models: list[Model], body: str, source: str) -> None:
    last = models[-1]
    if not (last.is_whole or last.patterns or last.itemsets):
        hint = "Give the text that Apriori, FPGrowth or GSP printed."
        if last.unread:
            line, text = last.unread[0]
            raise DataError(f"Cannot read {text[:80]!r}. {hint}", source=source, line=line)
        raise DataError(f"There is no Weka report in this text. {hint}", source=source)
    cycles = [int(model.facts.get("cycles", -1)) for model in models]
    is_verbose = {model.miner for model in models} == {"Apriori"} and all(
        after == before + 1 for before, after in pairwise(cycles)
    )
    if len(models) > 1 and (not is_verbose or EVALUATION.search(body) or FRAME_END.search(body)):
        raise DataError(
            f"This text holds {len(models)} reports. Save each in its own file.", source=source
        )


def _best_reading(text: str, line: int, parser: Parser) -> Model:
    model = _model(text, line, parser)
    if (joined := unwrapped(text)) is None:
        return model
    rejoined = _model(joined, line, parser)
    return model if len(model.unread) < len(rejoined.unread) else rejoined


def _model(text: str, line: int, parser: Parser) -> Model:
    facts, unread, end = _header(text, line, parser)
    listed = list(parser.entries(text[end:], line + text.count("\n", 0, end)))
    unread += [one for one in listed if isinstance(one, Unread)]
    patterns = [one for one in listed if isinstance(one, Entry)]
    is_whole = "outcome" in facts or parser.needed <= facts.keys()
    model = Model(parser.miner, parser.kind, facts, is_whole, patterns, sorted(unread), [])
    return parser.completed(model, text[:end], text[end:], line)


def _header(text: str, line: int, parser: Parser) -> tuple[dict[str, str], list[Unread], int]:
    """The header's figures, its damaged lines, and where it ends."""
    facts: dict[str, str] = {}
    unread, end = [], 0
    for expected in parser.header:
        for found in expected.label.finditer(text):
            if figures := expected.rest.match(text, found.end()):
                facts |= expected.facts(figures.groups())
            else:
                row = text[found.start() : found.end() + 80].partition("\n")[0]
                unread.append(Unread(line + text.count("\n", 0, found.start()), row))
            end = max(end, (figures or found).end())
    return facts, unread, end


def _preamble(text: str) -> Preamble:
    said = dict(EXPLORER.findall(text))
    count, _, listed = said.get("Attributes", "").strip().partition("\n")
    names = [] if "attributes omitted]" in listed else map(str.strip, listed.split("\n"))
    filtered = FILTERED.search(text)
    return Preamble(
        scheme=one_line(said.get("Scheme", "")).strip() or None,
        relation="".join(map(str.strip, said.get("Relation", "").split("\n"))) or None,
        instances=next(iter(said.get("Instances", "").split()), None),
        attribute_count=next(iter(count.split()), None),
        attribute_names=tuple(filter(None, names)),
        miner_scheme=one_line(filtered[1]).strip() if filtered else None,
        filter_scheme=one_line(filtered[2]).strip() if filtered else None,
        filtered_header=filtered[3].strip() if filtered else None,
    )
