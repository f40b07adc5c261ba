"""The declarations above `@data`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from arffmine.errors import DataError, LimitError, suggestion
from arffmine.io.arff.findings import Findings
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
from arffmine.model.dataset import Attribute

MAX_ATTRIBUTES = 2_000_000
MAX_NESTING = 16
MAX_NAME_WORDS = 32  # in a name that lacks its quotes
DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"
NUMBER_TYPES = ("numeric", "real", "integer")
TYPES = (*NUMBER_TYPES, "string", "date", "relational")


class Declaration(NamedTuple):
    attribute: Attribute
    line: int = 0
    # Weka reads {dark red,blue} as three labels. The rows show if these two were meant.
    comma_labels: tuple[str, ...] = ()
    nested: tuple["Declaration", ...] = ()
    unreadable: bool = False  # only a thorough reading goes on after that; any value will do


class Header(NamedTuple):
    relation: str
    declarations: tuple[Declaration, ...]


class Lines:
    """Blocks of text read a line at a time, until the rest is wanted in blocks again."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block, self._start = blocks, b"", 0
        self.number = 0  # of the line last read

    def next(self) -> str | None:
        if self._start == len(self._block):
            self._block, self._start = next(self._blocks, b""), 0
            if not self._block:
                return None
        start, self._start = self._start, self._block.index(b"\n", self._start) + 1
        self.number += 1
        return self._block[start : self._start - 1].decode()

    def put_back(self, text: str) -> None:
        """Give back the line last read, or the end of it."""
        self._start -= len(text.encode()) + 1
        self.number -= 1

    def rest(self) -> Iterator[bytes]:
        yield self._block[self._start :]
        yield from self._blocks


def read_header(lines: Lines, findings: Findings) -> Header:
    return _HeaderReader(lines, findings).read()


class _HeaderReader:
    def __init__(self, lines: Lines, findings: Findings) -> None:
        self.lines, self.findings = lines, findings
        self.declared = 0

    def read(self) -> Header:
        relation = self._relation()
        declarations = self._declarations(())
        if not declarations:
            self.lines.next()
            raise self._stop("No attribute is declared. Add a line @attribute NAME TYPE for each.")
        return Header(relation, declarations)

    def _stop(self, problem: str) -> DataError:
        return DataError(problem, source=self.findings.source, line=self.lines.number)

    def _statement(self) -> tuple[str, str, str] | None:
        """The next line that says something: its first word in lower case, the rest, and all."""
        while (line := self.lines.next()) is not None:
            first = TOKEN.search(line)
            if first and first[0][0] != "%":
                return unquote(first[0]).lower(), line[first.end() :], line
        return None

    def _relation(self) -> str:
        if (statement := self._statement()) is None:
            raise self._stop("The file is empty. ARFF starts with a line @relation NAME.")
        keyword, rest, line = statement
        if keyword != "@relation":
            problem = f"ARFF starts with @relation NAME, not {shown(line.strip())}. "
            if keyword != "@attribute":
                raise self._stop(problem + "Put % before a comment, and name a CSV file .csv.")
            self.findings.fault(self.lines.number, problem + "Add that line.")
            self.lines.put_back(line)
            return ""
        tokens = split_tokens(rest)
        if len(tokens) == 1 and not is_unclosed(tokens[0]):
            return unquote(tokens[0])
        name = rest.partition("%")[0].strip(BLANKS)
        if name and name[0] not in QUOTES:
            self.findings.repair(self.lines.number, f"The name {shown(name)} needs quotes.")
        else:
            problem = "@relation needs one name. Put it in a pair of quotes."
            self.findings.fault(
                self.lines.number, problem, "reads" if len(tokens) == 1 else "refuses"
            )
        return name

    def _declarations(self, parents: tuple[str, ...]) -> tuple[Declaration, ...]:
        """The attributes up to `@data`, or up to the `@end` of the innermost parent."""
        found: list[Declaration] = []
        names: set[str] = set()
        while (statement := self._statement()) and statement[0] not in ("@data", "@end"):
            keyword, rest, line = statement
            if keyword != "@attribute":
                self._stray(keyword, line)
                if keyword.startswith("@"):
                    continue
                return tuple(found)
            found.append(declaration := self._declaration(rest, parents))
            if (name := declaration.attribute.name) in names:
                problem = f"The attribute {shown(name)} is declared twice. Rename one."
                self.findings.fault(declaration.line, problem)
            names.add(name)
        self._close(statement, parents)
        return tuple(found)

    def _stray(self, keyword: str, line: str) -> None:
        cure = suggestion(keyword[:20], ["@attribute", "@data"])
        cure = cure or " Put @data above the rows, and % before a comment."
        problem = f"Expected @attribute or @data, not {shown(line.strip())}.{cure}"
        self.findings.fault(self.lines.number, problem)
        if not keyword.startswith("@"):
            self.lines.put_back(line)

    def _close(self, statement: tuple[str, str, str] | None, parents: tuple[str, ...]) -> None:
        if statement is None:
            raise self._stop("The file ends inside its header. Add a line @data, then the rows.")
        keyword, rest, _ = statement
        if not parents and keyword == "@end":
            raise self._stop("This @end has no relational attribute to close. Remove it.")
        if not parents:
            self.lines.put_back(rest)  # Weka reads a row on the @data line
            return
        named = [unquote(token).lower() for token in split_tokens(rest)]
        name = parents[-1].lower()
        if keyword != "@end" or name not in (" ".join(named), rest.strip(BLANKS).lower()):
            raise self._stop(
                f"{shown(parents[-1])} is still open. Close it with @end and its name."
            )

    def _declaration(self, text: str, parents: tuple[str, ...]) -> Declaration:
        line = self.lines.number
        self.declared += 1
        if self.declared > MAX_ATTRIBUTES or len(parents) > MAX_NESTING:
            raise LimitError(
                f"A file may have {MAX_ATTRIBUTES:,} attributes, nested {MAX_NESTING} deep. "
                "Use fewer.",
                source=self.findings.source,
                line=line,
            )
        try:
            declaration = self._named(text, line)
        except Unreadable as problem:
            self.findings.fault(line, str(problem))
            name = unquote([*split_tokens(text), f"line {line}"][0])
            return Declaration(Attribute(name, "string", ("",)), line, unreadable=True)
        attribute = declaration.attribute
        if attribute.kind != "relational":
            return declaration
        nested = self._declarations((*parents, attribute.name))
        if not nested:
            raise self._stop(f"{shown(attribute.name)} needs @attribute lines above its @end.")
        attribute = attribute._replace(nested=tuple(inner.attribute for inner in nested))
        return Declaration(attribute, line, nested=nested)

    def _named(self, text: str, line: int) -> Declaration:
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
                self.findings.repair(line, f"The name {shown(name)} needs quotes.")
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
            return Declaration(Attribute(name, "numeric", weight=weight), line)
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
            self.findings.repair(line, "Y is the year of a week. Write y for the year.", "misreads")
        if tokens and tokens[0] != "{":
            problem = f"The date pattern ends at {shown(pattern)}. Put all of it in quotes."
            self.findings.doubt(line, problem)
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
        labels = weka if weka is not None and len(set(weka)) == len(weka) else by_commas
        if labels is None or len(set(labels)) < len(labels):
            raise Unreadable(_label_problem(name, by_commas or weka))
        if labels is not weka:
            self.findings.repair(line, f"Some labels of {shown(name)} need quotes.")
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
        self.findings.repair(line, f"The labels of {shown(name)} must be on one line.")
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
    """The labels if only commas part them. A list without commas is parted by its spaces."""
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
