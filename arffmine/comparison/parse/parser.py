"""What the parser of one associator's report declares, and the pieces that they share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from arffmine.comparison.parse.pasting import one_line
from arffmine.comparison.parse.printed import METRICS, Entry, EntryKind, Items, Model, Unread

Entries = Iterator[Entry | Unread]

COUNT, DECIMAL = r"(\d{1,15})\b", r"(-?\d{1,15}(?:[.,]\d{1,20})?(?:E-?\d{1,2})?)(?![\w.])"
ALONE = r"(?=!?[\t\x20]*(?:\n|$|===))"  # words that end their line, and so are in no sentence
IN_BRACKETS = r"\s{0,40}\(([^()]{1,30})\)(?: ?>)?"
# A web page may have taken `<conf:(1)>` for a tag and dropped it.
FOUR_MEASURES = re.compile(
    rf":(?:(?<=conf:){IN_BRACKETS}(?:\s{{0,40}}(?:<\s{{0,40}})?lift\s?:)?|(?<=lift:))"
    rf"(?:(?<=:){IN_BRACKETS})?(?<!:)"
    rf"(?:\s{{0,40}}(?:<\s{{0,40}})?lev\s?:{IN_BRACKETS})?"
    r"(?:\s{0,40}\[([^\[\]\s]{1,30})\](?: ?>)?)?"
    rf"(?:\s{{0,40}}(?:<\s{{0,40}})?conv\s?:{IN_BRACKETS})?"
)
NUMBER = re.compile(r"^[ \t]*([0-9]{1,10})[.)]\s", re.M)


def phrase(pattern: str) -> re.Pattern[str]:
    """Any space may have become several, or a line end."""
    return re.compile(pattern.replace(" ", r"\s{0,80}"), re.ASCII)


class HeaderLine:
    """A `phrase` that announces a line, one for the rest of it, and a name for each figure.

    A name with `{}` takes the first figure into itself, and the second as its value.
    """

    def __init__(self, label: str, rest: str = "", *names: str) -> None:
        self.label, self.rest, self._names = label, rest, names

    def facts(self, figures: Sequence[str | None]) -> dict[str, str]:
        if len(figures) > len(self._names):
            return {self._names[0].format(figures[0]): str(figures[1])}
        shown = zip(self._names, figures, strict=True)
        return {name: text or "nothing found" for name, text in shown if text is not None}


class Parser(ABC):
    miner: str
    kind: EntryKind
    openings: Sequence[str]  # the words that may begin its header, each a `phrase`
    title: str = ""  # and what may stand before those
    header: Sequence[HeaderLine]
    footer: Sequence[HeaderLine] = ()  # after the list
    needed: frozenset[str] = frozenset()  # the facts of a whole report
    sign: re.Pattern[str]  # of its list, which may have lost its header
    suspect = re.compile(r"==>|\b(?:conf|lift|lev|conv|acc) ?:|/\*|^\d+\.\s.*=")  # a broken pattern

    @abstractmethod
    def entries(self, text: str, line: int) -> Entries:
        """The list in `text`, whose first line has this number, and each other line as `Unread`."""

    @abstractmethod
    def completed(self, model: Model, head: str, listed: str, line: int) -> Model:
        """With what else the header and the list show. `line` is the header's first."""

    def itemsets(self, model: Model, sides: Sequence[Items]) -> tuple[Items, ...]:
        """A pattern's sides or elements, as a result has them."""
        return tuple(sides)

    def columns(self, model: Model) -> Mapping[str, str]:
        """What a result has beside the usual columns, each with the figure that fills it."""
        return {}

    def counts(self, model: Model) -> tuple[str, str]:
        """The figures that are a pattern's count and its premise's."""
        return "count", "premise count"


def rules(text: str, line: int, ending: re.Pattern[str], kind: EntryKind) -> Entries:
    """Rules such as `1. a=x 5 ==> b=y 4`, each known by the measures that end it.

    `ending` begins at the colon of the first measure, since a search for one character is several
    times faster than one for a name.
    """
    start = 0
    for measures in ending.finditer(text):
        before = text[start : measures.start()].rstrip("acfilnot").rstrip("< \t\n")
        arrow = before.rfind("==>") if "==>" in before else len(before)
        numbers = list(NUMBER.finditer(before, 0, arrow))
        begin = numbers[-1].start() if numbers else before.rfind("\n", 0, arrow) + 1
        if begin > 1:
            yield from leftovers(before[:begin], line)
        at = line + before.count("\n", 0, begin)
        number = int(numbers[-1][1]) if numbers else None
        sides = before[numbers[-1].end() :] if numbers else before[begin:].lstrip()
        if counted := _counted_sides(one_line(sides)):
            yield Entry(kind, at, number, counted[::2], (*counted[1::2], *measures.groups()))
        else:
            yield Unread(at, one_line(text[start + begin : measures.end()]).strip())
        line += text.count("\n", start, measures.end())
        start = measures.end()
    yield from leftovers(text[start:], line)


def _counted_sides(text: str) -> tuple[str, str, str, str] | None:
    left, _, right = text.replace("\t", " ").partition("==>")
    premise, _, premise_count = left.rstrip().rpartition(" ")
    consequence, _, count = right.removeprefix(" ").rstrip().rpartition(" ")
    has_items = "=" in premise and "=" in consequence and "==>" not in consequence
    is_rule = has_items and is_count(premise_count) and is_count(count)
    return (premise, premise_count, consequence, count) if is_rule else None


def is_count(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= 15


def leftovers(text: str, line: int) -> Iterator[Unread]:
    """The lines between two patterns. Blank ones count only among others."""
    if text.strip():
        rows = [Unread(at, row.strip()) for at, row in enumerate(text.split("\n"), line)]
        yield from (row for row in rows if row.text or line < row.line < rows[-1].line)


def number_width(head: str, listed: str) -> int | None:
    """Weka pads rule numbers to the width of -N, which says something of -N."""
    heading = re.search(r"^( *)Best rules found", head, re.M)
    first = re.match(r"\s*\n( *\d+)\D", listed)
    return len(first[1]) - len(heading[1]) if heading and first else None


def ranking_metric(listed: str) -> str:
    """The measure that the rules have in angle brackets."""
    marked = re.search(r"<\s{0,40}(conf|lift|lev|conv)\s?:", listed)
    return next(name for name in METRICS if name.startswith(marked[1] if marked else ""))
