"""Apriori's report, with the lists of -I and the rows of -B."""

import re
from collections import Counter
from textwrap import dedent

from arffmine.comparison.parse.parser import (
    ALONE,
    COUNT,
    DECIMAL,
    FOUR_MEASURES,
    Entries,
    HeaderLine,
    Parser,
    is_count,
    number_width,
    phrase,
    ranking_metric,
    rules,
)
from arffmine.comparison.parse.pasting import one_line
from arffmine.comparison.parse.printed import ITEMSET, METRICS, RULE, Entry, Model, Unread

NOTHING = "No large itemsets and rules found" + ALONE
# The heading has commas whatever -B says, so the first row shows the delimiter.
DELIMITED_HEADING = re.compile(r"(Number,Premise,Premise Support,.*)(?:\s+[0-9]+(.))?")
ITEMSET_LIST = phrase(r"(?s)Large Itemsets L\(\d+\) :(.*?)(?=Size of set of|Best rules found|\Z)")


class AprioriParser(Parser):
    miner, kind = "Apriori", RULE
    openings, title = ("Minimum support :", NOTHING), r"Apriori\s+===+\s*"
    header = (
        HeaderLine(NOTHING, "()!?", "outcome"),
        HeaderLine(
            "Minimum support :",
            rf" {DECIMAL} \( {COUNT} instances \)",
            "minimum support",
            "minimum count",
        ),
        HeaderLine(
            "Minimum metric",
            rf" (?:< ({'|'.join(METRICS)}) >)? : {DECIMAL}",
            "metric",
            "minimum metric",
        ),
        HeaderLine("Significance level :", f" {DECIMAL}", "significance level"),
        HeaderLine("Number of cycles performed :", f" {COUNT}", "cycles"),
        HeaderLine("Size of set of large itemsets", rf" L\({COUNT}\) : {COUNT}", "size of L({})"),
        HeaderLine("Best rules found", " :?"),
    )
    footer = (HeaderLine("Number,Premise", ".*"),)  # -B prints it even with no rules
    needed = frozenset({"minimum support", "minimum metric", "cycles"})
    sign = re.compile("(?:conf|lift) ?:|Number,Premise")

    def entries(self, text: str, line: int) -> Entries:
        if heading := DELIMITED_HEADING.search(text):
            return _delimited_rules(text, line, heading)
        return rules(text, line, FOUR_MEASURES, RULE)

    def completed(self, model: Model, head: str, listed: str, line: int) -> Model:
        itemsets = [
            one
            for found in ITEMSET_LIST.finditer(head if model.patterns else head + listed)
            for one in _itemsets(
                dedent(found[1]), line + found.string.count("\n", 0, found.start(1))
            )
        ]
        if heading := DELIMITED_HEADING.search(listed):
            separators = (_item_delimiter(model.patterns),) * 2
            model = model._replace(delimiter=heading[2] or ",", separators=separators)
        return model._replace(
            itemsets=[one for one in itemsets if isinstance(one, Entry)],
            unread=[*(one for one in itemsets if isinstance(one, Unread)), *model.unread],
            metric=model.facts.get("metric") or ranking_metric(listed),
            number_width=number_width(head, listed),
        )


def _delimited_rules(text: str, line: int, heading: re.Match[str]) -> Entries:
    """The rows of Apriori's -B, under their heading."""
    measures, delimiter = heading[1].count(",") - 4, heading[2] or ","
    mark = re.escape(delimiter)
    counted = re.compile(rf"{mark}([0-9]{{1,15}})(?:{mark}|$)")
    for at, row in enumerate(text.split("\n"), line):
        number, _, rest = row.strip().partition(delimiter)
        rest, *shown = rest.rsplit(delimiter, measures)
        fields = counted.split(rest)
        if is_count(number) and len(fields) == 5 and not fields[4] and len(shown) == measures:
            figures = [fields[1], fields[3], *shown, *[None] * 5][: len(RULE.figures)]
            yield Entry(RULE, at, int(number), (fields[0], fields[2]), tuple(figures))
        elif "=" in row and delimiter in row:
            yield Unread(at, f"{number}. {row.strip().partition(delimiter)[2]}")


def _itemsets(text: str, line: int) -> Entries:
    """The list of -I. For class rules, a second line has the label's index and a count."""
    found: list[Entry] = []
    begun = ""
    for at, row in enumerate(text.split("\n"), line):
        words = row.split()
        if found and not begun and len(words) == 2 and all(map(is_count, words)):
            found[-1] = found[-1]._replace(figures=(found[-1].figures[0], *words))
        elif words and is_count(words[-1]) and "=" in begun + row:
            items = one_line(begun + row).rstrip().removesuffix(words[-1])[:-1]
            found.append(Entry(ITEMSET, at, None, (items,), (words[-1], None, None)))
            begun = ""
        elif words:
            begun, begun_at = begun + row + "\n", at
    yield from found
    if "=" in begun:
        yield Unread(begun_at, one_line(begun))


def _item_delimiter(rules: list[Entry]) -> str:
    """The second character of -B: the mark that most often stands between two items."""
    between = {chunk for rule in rules for side in rule.sides for chunk in side.split("=")[1:-1]}
    marks = Counter(mark for chunk in between for mark in set(chunk) if not mark.isalnum())
    return max(sorted(marks), key=lambda mark: (marks[mark], mark not in " -_.'()]"), default=";")
