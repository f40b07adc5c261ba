"""Read the lists in a report: rules, itemsets and sequences.

Each reader takes a stretch of text and the number of its first line, and yields what it holds.
Whatever looks like a pattern and cannot be read is yielded too, as `Unread`.
"""

import re
from collections.abc import Iterator

from arffmine.comparison.parse.pasting import one_line
from arffmine.comparison.parse.printed import FIGURES, METRICS, Entry, Unread

Listed = Iterator[Entry | Unread]
VALUE = r"\s{0,40}\(([^()]{1,30})\)(?: ?>)?"


def _measure(name: str) -> str:
    return rf"(?:\s{{0,40}}(?:<\s{{0,40}})?{name}\s?:{VALUE})?"


# A rule ends with its measures. A web page may have taken `<conf:(1)>` for a tag and dropped it.
# The search is for the first colon, which is several times faster than for a name.
MEASURES = re.compile(
    rf":(?:(?<=conf:){VALUE}|(?<=lift:){VALUE})"
    + "".join(map(_measure, ["lift", "lev"]))
    + r"(?:\s{0,40}\[([^\[\]\s]{1,30})\](?: ?>)?)?"
    + _measure("conv")
)
RANKING = re.compile(r"<\s{0,40}(conf|lift|lev|conv)\s?:")
NUMBER = re.compile(r"^[ \t]*([0-9]{1,10})[.)]\s", re.M)
LIKE_A_RULE = re.compile(r"==>|\b(?:conf|lift|lev|conv) ?:|^\s*\d+\.\s.*=")
# The heading has commas whatever -B says, so the first row shows the delimiter.
DELIMITED_HEADING = re.compile(r"(Number,Premise,Premise Support,.*)(?:\s+[0-9]+(.))?")
SEQUENCE = re.compile(
    r"- *([0-9]{1,5})-sequences"
    r"|(?:\[([0-9]{1,10})\]\s{0,40})?<\{((?:(?!<\{).)*?)\}>\s{0,40}\(([0-9]{1,15})\)",
    re.S,
)
LIKE_A_SEQUENCE = re.compile(r"<\{|\}>|^\s*\[\d+\]")


def rules(text: str, line: int) -> Listed:
    start = 0
    for measures in MEASURES.finditer(text):
        before = text[start : measures.start() - len("conf")].rstrip("< \t\n")
        arrow = before.rfind("==>") if "==>" in before else len(before)
        numbers = list(NUMBER.finditer(before, 0, arrow))
        begin = numbers[-1].start() if numbers else before.rfind("\n", 0, arrow) + 1
        if begin > 2:
            yield from _leftovers(before[:begin], line, LIKE_A_RULE)
        at = line + before.count("\n", 0, begin)
        number = int(numbers[-1][1]) if numbers else None
        sides = before[numbers[-1].end() :] if numbers else before[begin:].lstrip()
        confidence, first_lift, lift, *others = measures.groups()
        rule = _rule(at, number, one_line(sides), (confidence, first_lift or lift, *others))
        yield rule or Unread(at, one_line(text[start + begin : measures.end()]).strip())
        line += text.count("\n", start, measures.end())
        start = measures.end()
    yield from _leftovers(text[start:], line, LIKE_A_RULE)


def _rule(line: int, number: int | None, text: str, shown: tuple[str | None, ...]) -> Entry | None:
    left, _, right = text.replace("\t", " ").partition("==>")
    premise, _, premise_count = left.rstrip().rpartition(" ")
    consequence, _, count = right.removeprefix(" ").rstrip().rpartition(" ")
    has_items = "=" in premise and "=" in consequence and "==>" not in consequence
    if not (has_items and _is_count(premise_count) and _is_count(count)):
        return None
    return Entry("rule", line, number, (premise, consequence), (premise_count, count, *shown))


def _is_count(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= 15


def ranking_metric(text: str) -> str:
    """The measure that the rules have in angle brackets."""
    marked = RANKING.search(text)
    return next(name for name in METRICS if name.startswith(marked[1] if marked else ""))


def delimited_rules(text: str, line: int, heading: re.Match[str]) -> Listed:
    """The rows of Apriori's -B, under their heading."""
    measures, delimiter = heading[1].count(",") - 4, heading[2] or ","
    mark = re.escape(delimiter)
    counted = re.compile(rf"{mark}([0-9]{{1,15}})(?:{mark}|$)")
    for at, row in enumerate(text.split("\n"), line):
        number, _, rest = row.strip().partition(delimiter)
        rest, *shown = rest.rsplit(delimiter, measures)
        fields = counted.split(rest)
        if _is_count(number) and len(fields) == 5 and not fields[4] and len(shown) == measures:
            figures = [fields[1], fields[3], *shown, *[None] * 5][: len(FIGURES["rule"])]
            yield Entry("rule", at, int(number), (fields[0], fields[2]), tuple(figures))
        elif "=" in row and delimiter in row:
            yield Unread(at, row.strip())


def itemsets(text: str, line: int) -> Listed:
    """The list of -I. For class rules, a second line has the label's index and a count."""
    found: list[Entry] = []
    begun = ""
    for at, row in enumerate(text.split("\n"), line):
        words = row.split()
        if found and not begun and len(words) == 2 and all(map(_is_count, words)):
            found[-1] = found[-1]._replace(figures=(found[-1].figures[0], *words))
        elif words and _is_count(words[-1]) and "=" in begun + row:
            items = one_line(begun + row).rstrip().removesuffix(words[-1])[:-1]
            found.append(Entry("itemset", at, None, (items,), (words[-1], None, None)))
            begun = ""
        elif words:
            begun, begun_at = begun + row + "\n", at
    yield from found
    if "=" in begun:
        yield Unread(begun_at, one_line(begun))


def sequences(text: str, line: int) -> Listed:
    start, length = 0, None
    for match in SEQUENCE.finditer(text):
        if match.start() - start > 2:
            yield from _leftovers(text[start : match.start()], line, LIKE_A_SEQUENCE)
        line += text.count("\n", start, match.start())
        if match[1]:
            length = match[1]
        else:
            elements = tuple(re.split(r"\} ?\{", one_line(match[3])))
            number = int(match[2]) if match[2] else None
            yield Entry("sequence", line, number, elements, (match[4], length))
        line += match[0].count("\n")
        start = match.end()
    yield from _leftovers(text[start:], line, LIKE_A_SEQUENCE)


def _leftovers(text: str, line: int, suspect: re.Pattern[str]) -> Iterator[Unread]:
    for at, row in enumerate(text.split("\n"), line):
        if suspect.search(row):
            yield Unread(at, row.strip())
