"""From the text of a Weka report, however it was saved or pasted, to what it says."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from textwrap import dedent

from arffmine.comparison.parse import entries
from arffmine.comparison.parse.pasting import mended, one_line, unwrapped
from arffmine.comparison.parse.printed import (
    GSP,
    METRICS,
    Entry,
    Frame,
    Miner,
    Model,
    Report,
    Unread,
)
from arffmine.errors import DataError


def _phrase(pattern: str) -> re.Pattern[str]:
    """Any space may have become several, or a line end."""
    return re.compile(pattern.replace(" ", r"\s{0,80}"), re.ASCII)


COUNT, DECIMAL = r"(\d{1,15})\b", r"(-?\d{1,15}(?:[.,]\d{1,20})?(?:E-?\d{1,2})?)(?![\w.])"
# miner, the words that announce a line, the rest of it, and the names of its figures
HEADER: list[tuple[Miner, str, str, tuple[str, ...]]] = [
    ("Apriori", "No large itemsets and rules found", "()!?", ("outcome",)),
    (
        "Apriori",
        "Minimum support :",
        rf" {DECIMAL} \( {COUNT} instances \)",
        ("minimum support", "minimum count"),
    ),
    (
        "Apriori",
        "Minimum metric",
        rf" (?:< ({'|'.join(METRICS)}) >)? : {DECIMAL}",
        ("metric", "minimum metric"),
    ),
    ("Apriori", "Significance level :", f" {DECIMAL}", ("significance level",)),
    ("Apriori", "Size of set of large itemsets", rf" L\({COUNT}\) : {COUNT}", ()),
    ("Apriori", "Best rules found", " :?", ()),
    ("FPGrowth", "No rules found", "()!?", ("outcome",)),
    (
        "FPGrowth",
        "FPGrowth found",
        rf" {COUNT} rules(?: \( displaying top {COUNT} \)|(?! \())",
        ("rules found", "rules displayed"),
    ),
    ("FPGrowth", "Using only transactions that contain:", r"\s(.*\S)", ("transactions with",)),
    ("FPGrowth", "Showing only rules that contain:", r"\s(.*\S)", ("rules with",)),
    (GSP, "Total number of frequent sequences :", f" {COUNT}", ("sequences found",)),
    (GSP, "Frequent Sequences Details", r" (?:\(filtered\))? :?", ()),
    (GSP, "Number of cycles performed :", f" {COUNT}", ("cycles",)),  # Apriori's too
]
LINES = [(miner, _phrase(label), _phrase(rest), names) for miner, label, rest, names in HEADER]
OPENING = _phrase(
    "Minimum support :|FPGrowth found|Total number of frequent sequences"
    "|No large itemsets and rules found|No rules found"
)
TITLE = re.compile(rf"(?:Apriori|{GSP})\s+===+\s*(?:Number of cycles performed:\s*\d+\s*)?$")
ITEMSET_LIST = _phrase(r"(?s)Large Itemsets L\(\d+\) :(.*?)(?=Size of set of|Best rules found|\Z)")
FRAME_END = _phrase(r"=== Associator model[^=]{0,40}===|Associator Model")
EVALUATION = _phrase("=== Evaluation ===")
OTHER_MINER = re.compile(r"(PredictiveApriori|Tertius|HotSpot)\s+=====")
EXPLORER = re.compile(
    r"\b(Scheme|Relation|Instances|Attributes):(.*?)"
    r"(?=\b(?:Scheme|Relation|Instances|Attributes):|=== |FilteredAssociator using|\Z)",
    re.S,
)
FILTERED = _phrase(
    r"(?s)FilteredAssociator using(.*?)on data filtered through(.*?)Filtered Header(.*?@data)"
)


def parse_report(text: str, source: str) -> Report:
    if other := OTHER_MINER.search(text, 0, 1 << 16):
        raise DataError(f"This is a report of {other[1]}, which arffmine lacks.", source=source)
    text = mended(text)
    starts = _model_starts(text)
    ending = EVALUATION.search(text, starts[-1])
    bounds = [*starts, ending.start() if ending else len(text)]
    models, line = [], 1 + text.count("\n", 0, starts[0])
    for start, stop in pairwise(bounds):
        models.append(_best_reading(text[start:stop], line))
        line += text.count("\n", start, stop)
    _refuse_unless_one(models, text[starts[0] : bounds[-1]], source)
    return Report(source, _frame(text[: starts[0]]), models, text[starts[0] : bounds[-1]])


def _model_starts(text: str) -> list[int]:
    """Where each model's text begins, with its title if that is there."""
    starts = []
    for opening in OPENING.finditer(text):
        near = max(opening.start() - 300, 0)
        title = TITLE.search(text, near, opening.start())
        cycles = text.find("Number of cycles", near, opening.start())
        is_gsp = opening[0].startswith("Total") and cycles >= 0
        starts.append(title.start() if title else cycles if is_gsp else opening.start())
    return starts or [max((end.end() for end in FRAME_END.finditer(text)), default=0)]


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


def _best_reading(text: str, line: int) -> Model:
    model = _model(text, line)
    if (joined := unwrapped(text)) is None:
        return model
    rejoined = _model(joined, line)
    return model if len(model.unread) < len(rejoined.unread) else rejoined


def _model(text: str, line: int) -> Model:
    facts, miner, unread, end = _header(text, line)
    listed = text[end:]
    miner = miner or (GSP if "}>" in listed else "FPGrowth" if "]:" in listed else "Apriori")
    at = line + text.count("\n", 0, end)
    heading = entries.DELIMITED_HEADING.search(listed)
    if miner == GSP:
        patterns = _sorted_out(entries.sequences(listed, at), unread)
    elif heading:
        patterns = _sorted_out(entries.delimited_rules(listed, at, heading), unread)
    else:
        patterns = _sorted_out(entries.rules(listed, at), unread)
    if miner == "FPGrowth":
        patterns = [rule._replace(sides=tuple(map(_unbracketed, rule.sides))) for rule in patterns]
    itemsets = []
    for found in ITEMSET_LIST.finditer(text):
        first = line + text.count("\n", 0, found.start(1))
        itemsets += _sorted_out(entries.itemsets(dedent(found[1]), first), unread)
    separators = {"Apriori": " ", "FPGrowth": ", ", GSP: ","}
    return Model(
        miner,
        facts,
        patterns,
        itemsets,
        sorted(unread),
        metric=facts.get("metric") or entries.ranking_metric(listed),
        separator=_item_delimiter(patterns) if heading else separators[miner],
        delimiter=(heading[2] or ",") if heading else "",
        number_width=_number_width(text, end),
    )


def _header(text: str, line: int) -> tuple[dict[str, str], Miner | None, list[Unread], int]:
    """The header's figures, whose header it is, its damaged lines, and where it ends."""
    facts: dict[str, str] = {}
    miners: list[Miner] = []
    unread, end = [], 0
    for miner, label, rest, names in LINES:
        for found in label.finditer(text):
            figures = rest.match(text, found.end())
            if figures and not names and figures.groups():
                facts[f"size of L({figures[1]})"] = figures[2]
            elif figures:
                shown = zip(names, figures.groups(), strict=True)
                facts |= {name: text or "nothing found" for name, text in shown if text is not None}
            else:
                row = text[found.start() : found.end() + 80].partition("\n")[0]
                unread.append(Unread(line + text.count("\n", 0, found.start()), row))
            miners += [miner] * (names != ("cycles",))
            end = max(end, (figures or found).end())
    return facts, miners[0] if miners else None, unread, end


def _sorted_out(listed: Iterable[Entry | Unread], unread: list[Unread]) -> list[Entry]:
    everything = list(listed)
    unread += [one for one in everything if isinstance(one, Unread)]
    return [one for one in everything if isinstance(one, Entry)]


def _unbracketed(side: str) -> str:
    return side.strip().removeprefix("[").removesuffix(":").rstrip().removesuffix("]")


def _item_delimiter(rules: list[Entry]) -> str:
    """The second character of -B: the mark that most often stands between two items."""
    between = {chunk for rule in rules for side in rule.sides for chunk in side.split("=")[1:-1]}
    marks = Counter(mark for chunk in between for mark in set(chunk) if not mark.isalnum())
    return max(sorted(marks), key=lambda mark: (marks[mark], mark not in " -_.'()]"), default=";")


def _number_width(text: str, header_end: int) -> int | None:
    """Weka pads rule numbers to the width of -N, which says something of -N."""
    heading = re.search(r"^( *)Best rules found", text, re.M)
    numbers = re.findall(r"\n( *\d+)\D[^=\n]*=", text[header_end:])
    widths = set(map(len, numbers))
    return widths.pop() - len(heading[1]) if heading and len(widths) == 1 else None


def _frame(text: str) -> Frame:
    said = dict(EXPLORER.findall(text))
    count, _, listed = said.get("Attributes", "").strip().partition("\n")
    names = [] if "attributes omitted]" in listed else map(str.strip, listed.split("\n"))
    filtered = FILTERED.search(text)
    return Frame(
        scheme=one_line(said.get("Scheme", "")).strip() or None,
        relation="".join(map(str.strip, said.get("Relation", "").split("\n"))) or None,
        instances=next(iter(said.get("Instances", "").split()), None),
        attribute_count=next(iter(count.split()), None),
        attribute_names=tuple(filter(None, names)),
        miner_scheme=one_line(filtered[1]).strip() if filtered else None,
        filter_scheme=one_line(filtered[2]).strip() if filtered else None,
        filtered_header=filtered[3].strip() if filtered else None,
    )
