"""The name and type that follow `@attribute`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from arffmine.io.arff.flaws import Flaws
from arffmine.io.arff.lines import HeaderLines
from arffmine.io.arff.syntax import (
    BLANKS,
    QUOTES,
    TOKEN,
    Unreadable,
    is_unclosed,
    java_number,
    shown,
    split_fields,
    split_tokens,
    unquote,
)
from arffmine.model.dataset import DEFAULT_DATE_FORMAT, Attribute

MAX_NAME_WORDS = 32  # in a name that lacks its quotes
NUMBER_TYPES = ("numeric", "real", "integer")
TYPES = (*NUMBER_TYPES, "string", "date", "relational")


class Declaration(NamedTuple):
    attribute: Attribute
    line: int = 0
    # Weka reads {dark red,blue} as three labels. The rows show if these two were meant.
    comma_labels: tuple[str, ...] = ()
    nested: tuple["Declaration", ...] = ()
    unreadable: bool = False  # only a thorough reading goes on after that; any value will do


class DeclarationReader:
    def __init__(self, lines: HeaderLines, flaws: Flaws) -> None:
        self.lines, self.flaws = lines, flaws

    def read(self, text: str, line: int) -> Declaration:
        """Weka's reading of NAME TYPE, or else the shortest name with spaces that leaves a type."""
        first = TOKEN.search(text)
        if not first or first[0][0] in "%{}" or is_unclosed(first[0]):
            raise Unreadable("Write @attribute NAME TYPE, with the name in a pair of quotes.")
        try:
            return self._typed(unquote(first[0]), text[first.end() :], line)
        except _NoType:
            for name, rest in _longer_names(text[first.start() :]):
                try:
                    declaration = self._typed(name, rest, line)
                except _NoType:
                    continue
                self.flaws.repair(line, f"The name {shown(name)} needs quotes.")
                return declaration
            raise

    def _typed(self, name: str, text: str, line: int) -> Declaration:
        tokens = split_tokens(text)
        word = unquote(tokens[0]).lower() if tokens else ""
        if tokens[:1] == ["{"]:
            return self._nominal(name, text.partition("{")[2], tokens[1:], line)
        if word not in TYPES:
            raise _NoType(_type_problem(name, text, word))
        if word == "date":
            return self._date(name, tokens[1:], line)
        weight = _weight(tokens[1:])
        if word in NUMBER_TYPES:
            return Declaration(
                Attribute(name, "numeric", weight=weight, integer=word == "integer"), line
            )
        return Declaration(Attribute(name, "string" if word == "string" else "relational"), line)

    def _date(self, name: str, tokens: list[str], line: int) -> Declaration:
        from arffmine.io.arff.dates import date_pattern

        pattern = DEFAULT_DATE_FORMAT
        if tokens and tokens[0] != "{":
            if is_unclosed(tokens[0]):
                raise Unreadable("The date pattern's quote is never closed. Close it.")
            pattern, tokens = unquote(tokens[0]), tokens[1:]
        try:
            misleads_java = date_pattern(pattern).misleads_java
        except Unreadable as failure:
            raise _NoType(str(failure)) from None
        if misleads_java:
            self.flaws.repair(line, "Y is the year of a week. Write y for the year.", "misreads")
        if tokens and tokens[0] != "{":
            problem = f"The date pattern ends at {shown(pattern)}. Put all of it in quotes."
            self.flaws.doubt(line, problem)
        attribute = Attribute(name, "date", date_format=pattern, weight=_weight(tokens))
        return Declaration(attribute, line)

    def _nominal(self, name: str, text: str, tokens: list[str], line: int) -> Declaration:
        """`text` and `tokens` are what follows the opening brace."""
        if "}" not in tokens and "}" not in text:
            text = self._continued(name, text, line)
            tokens = split_tokens(text)
        end = tokens.index("}") if "}" in tokens else 0
        weka = _labels(tokens[:end]) if "}" in tokens and "{" not in tokens[:end] else None
        by_commas = _comma_labels(text, weka)
        is_sound = weka is not None and len(set(weka)) == len(weka)
        labels = weka if is_sound or (weka and "," not in text) else by_commas
        if labels is None or len(set(labels)) < len(labels):
            raise Unreadable(_label_problem(name, labels or weka))
        if labels is not weka:
            self.flaws.repair(line, f"Some labels of {shown(name)} need quotes.")
        weight = _weight(tokens[end + 1 :]) if "}" in tokens else 1.0
        differs = by_commas and by_commas != labels and len(set(by_commas)) == len(by_commas)
        attribute = Attribute(name, "nominal", labels, weight=weight)
        return Declaration(attribute, line, by_commas if by_commas and differs else ())

    def _continued(self, name: str, text: str, line: int) -> str:
        """A label list that goes on over the next lines, as one line."""
        parts = [text]
        while "}" not in _uncommented(parts[-1]):
            more = self.lines.next()
            if more is None or more.lstrip(BLANKS).startswith("@"):
                if more is not None:
                    self.lines.put_back(more)
                raise Unreadable(_label_problem(name, None))
            parts.append(more)
        self.flaws.repair(line, f"The labels of {shown(name)} must be on one line.")
        return ",".join(map(_uncommented, parts))


class _NoType(Unreadable):
    """What follows a name is no type, so the name may be longer."""


def _longer_names(text: str) -> Iterator[tuple[str, str]]:
    """Ways to cut a declaration whose name has spaces or apostrophes but no quotes."""
    if text[0] in QUOTES:
        return
    for gap in islice(re.finditer(r"[\0- ]+|(?<![\0- ])(?=\{)", text), MAX_NAME_WORDS):
        name, rest = text[: gap.start()], text[gap.end() :]
        last_word = name.lower().rpartition(" ")[2]
        is_a_type = last_word != "date" and last_word in (*TYPES, "nominal", "categorical")
        if not set(name).isdisjoint("{}%") or (is_a_type and rest.startswith("{")):
            return
        if not re.match(r"(?i)(numeric|real|integer|string|relational)[\0- ]+[a-z]", rest):
            yield name.rstrip(","), rest


def _uncommented(text: str) -> str:
    return next((text[: t.start()] for t in TOKEN.finditer(text) if t[0][0] == "%"), text)


def _labels(tokens: list[str]) -> tuple[str, ...]:
    return tuple(map(unquote, tokens))


def _comma_labels(text: str, weka: tuple[str, ...] | None) -> tuple[str, ...] | None:
    """The labels if only commas part them."""
    inside, brace, _ = text.rpartition("}") if weka is None else text.partition("}")
    if weka is not None and len(weka) == inside.count(",") + 1 and "'" not in inside:
        return weka
    fields = split_fields(inside) if brace and "%" not in inside else None
    return None if fields is None else _labels([field for field in fields if field])


def _weight(tokens: list[str]) -> float:
    if tokens[:1] != ["{"]:
        return 1.0
    if tokens[2:3] != ["}"] or (weight := java_number(unquote(tokens[1]))) is None:
        raise _NoType(
            "Braces after a type hold one number, the weight. "
            "For labels, write @attribute NAME {a,b} with no type before them."
        )
    return weight


def _type_problem(name: str, text: str, word: str) -> str:
    if "(" in name + text or "[" in name + text:
        return "Labels go in braces, not in other brackets: @attribute NAME {a,b}."
    return (
        f"{shown(name)} has {f'the unknown type {shown(word)}' if word else 'no type'}. "
        "Use numeric, string, date, relational, or only labels in braces, such as {a,b}."
    )


def _label_problem(name: str, labels: tuple[str, ...] | None) -> str:
    if labels:
        twice = Counter(labels).most_common(1)[0][0]
        return f"{shown(name)} has the label {shown(twice)} twice. Remove one."
    return (
        f"The labels of {shown(name)} are never closed. End them with }}, "
        "and put a label in quotes if it has a brace, a quote or %."
    )
