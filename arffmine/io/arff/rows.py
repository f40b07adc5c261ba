"""Rows read one line at a time. This knows the whole dialect, and names every fault."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from arffmine.io.arff.declarations import Declaration
from arffmine.io.arff.flaws import Flaws, WekaEffect
from arffmine.io.arff.meanings import other_meanings
from arffmine.io.arff.syntax import (
    BLANKS,
    UnknownZone,
    Unreadable,
    is_unclosed,
    java_number,
    shown,
    split_tokens,
    unquote,
)
from arffmine.model.dataset import MISSING
from arffmine.wording import suggestion

ROWS_IN_A_LINE = 20  # as far as Weka's reading of surplus values is followed
Value = float | str  # a number or a label's code; the text of a string or a relational value


class ParsedRow(NamedTuple):
    values: list[Value]
    indices: list[int] | None  # the attributes that a sparse row lists
    weight: float


def all_labels(declaration: Declaration) -> tuple[str, ...]:
    """Weka's labels, and then those that only the reading by commas has."""
    labels = declaration.attribute.labels
    if not declaration.comma_labels:
        return labels
    return tuple(dict.fromkeys(labels + declaration.comma_labels))


class RowReader:
    def __init__(self, declarations: Sequence[Declaration], flaws: Flaws) -> None:
        self.declarations, self.flaws = declarations, flaws
        self.attributes = [declaration.attribute for declaration in declarations]
        self.missing = [math.nan if a.is_number else MISSING for a in self.attributes]
        self.never_omitted = [
            index
            for index, declaration in enumerate(declarations)
            if declaration.attribute.kind in ("string", "relational") and not declaration.unreadable
        ]
        self._readers: dict[int, Callable[[str], Value]] = {}
        self._lenient = False  # values that Weka refuses may be read
        self._repaired = ""  # what was last read leniently
        self._cut_date = ""  # a value in this line that goes on after its date
        self._open_line = 0  # the last line whose final field was empty

    def read(self, line: str, number: int) -> ParsedRow | None:
        """The line's row; None if it has none, or has a fault that the flaws let pass."""
        tokens = split_tokens(line)
        if not tokens:
            return None
        self._cut_date = ""
        try:
            row = self._row(tokens)
        except Unreadable as problem:
            return self._second_reading(line, tokens, number, str(problem))
        if self.flaws.seeks_doubts:
            self._doubts(line, row, number)
        return row

    def value(self, index: int, token: str) -> Value:
        if token == "?":
            return self.missing[index]
        if token in ("{", "}"):
            raise Unreadable("There is a brace where a value should be. Put the value in quotes.")
        reader = self._readers.get(index) or self._readers.setdefault(index, self._reader(index))
        return reader(unquote(token))

    def _row(self, tokens: list[str], *, may_omit: bool = False) -> ParsedRow:
        if is_unclosed(tokens[-1]):
            raise Unreadable(
                f"The quote at {shown(tokens[-1])} is never closed. "
                "Close it, or write it as \\' inside quotes."
            )
        if tokens[0] == "{":
            return self._sparse(tokens, [] if may_omit else self.never_omitted)
        count = len(self.attributes)
        listed = tokens.index("{") if "{" in tokens else len(tokens)
        if listed != count:
            raise Unreadable(_count_problem(listed, count, tokens))
        return ParsedRow(list(map(self.value, range(count), tokens)), None, _weight(tokens[count:]))

    def _sparse(self, tokens: list[str], needed: list[int]) -> ParsedRow:
        if "}" not in tokens:
            raise Unreadable("The sparse row is never closed. End it with }.")
        end = tokens.index("}")
        if end % 2 == 0:
            raise Unreadable("A sparse row holds pairs, as in {0 red,3 'a b'}. One is incomplete.")
        indices = list(map(self._index, tokens[1:end:2]))
        values = list(map(self.value, indices, tokens[2:end:2]))
        listed = set(indices)
        if len(listed) < len(indices):
            raise Unreadable("The sparse row gives an index twice. Remove one.")
        if indices != sorted(indices):
            self._allow("The sparse row's indices must rise.")
            values = [value for _, value in sorted(zip(indices, values, strict=True))]
        weight = _weight(tokens[end + 1 :])
        for index in needed:
            if index not in listed:
                raise Unreadable(
                    f"The sparse row omits {shown(self.attributes[index].name)}, which has no "
                    f"zero to stand in for it. Give its value, or write {index} ? if it is missing."
                )
        return ParsedRow(values, sorted(indices), weight)

    def _index(self, token: str) -> int:
        text = unquote(token)
        digits = text[1:] if text.startswith(("+", "-")) else text
        if digits.isdecimal() and len(digits) < 100 and 0 <= int(text) < len(self.attributes):
            return int(text)
        raise Unreadable(
            f"{shown(text)} is no attribute's index. "
            f"A sparse row counts them from 0 to {len(self.attributes) - 1}."
        )

    def _reader(self, index: int) -> Callable[[str], Value]:
        attribute = self.attributes[index]
        if attribute.kind == "nominal":
            codes = {label: code for code, label in enumerate(all_labels(self.declarations[index]))}
            return partial(self._label, attribute.name, codes, len(attribute.labels))
        if attribute.kind == "date":
            return partial(self._date, attribute.date_format)
        return partial(self._number, attribute.name) if attribute.kind == "numeric" else str

    def _label(self, name: str, codes: dict[str, int], known_to_weka: int, text: str) -> int:
        if (code := codes.get(text)) is None:
            raise Unreadable(
                f"{shown(text)} is not a label of {shown(name)}. Correct it, or add it to the "
                f"attribute's labels.{suggestion(text[:60], codes) if len(codes) < 2000 else ''}"
            )
        if code >= known_to_weka:
            self._allow(f"The label {shown(text)} needs quotes, in the header too.")
        return code

    def _number(self, name: str, text: str) -> float:
        if (number := java_number(text)) is not None:
            return number
        if not re.fullmatch("(?ia)[+-]?(inf|infinity|nan)", text):
            raise Unreadable(
                f"{shown(text)} is not a number, but {shown(name)} is numeric. "
                "Write it like 1234.5, or ? if it is missing."
            )
        self._allow(f"{shown(text)} must be written Infinity, -Infinity or NaN.")
        return float(text)

    def _date(self, pattern: str, text: str) -> float:
        from arffmine.io.arff.dates import date_pattern

        moment = date_pattern(pattern).read_all([text], whole=self._lenient)  # no surplus may hide
        if date_pattern(pattern).leaves_out(text):
            self._cut_date = text
        return float(moment[0])

    def _allow(self, problem: str) -> None:
        if not self._lenient:
            raise Unreadable(problem)
        self._repaired = problem

    def _second_reading(
        self, line: str, tokens: list[str], number: int, problem: str
    ) -> ParsedRow | None:
        """The row as it was plainly meant, where Weka would fail or drop a value."""
        effect = self._weka_effect(tokens) if self.flaws.thorough else "refuses"
        self._lenient = True
        try:
            for repair, meant in [
                ("", tokens),
                *other_meanings(line, tokens, len(self.attributes)),
            ]:
                self._repaired = repair
                try:
                    row = self._row(meant)
                except Unreadable as failure:
                    problem = str(failure)
                    continue
                self.flaws.repair(number, self._repaired, effect)
                if line.rstrip(BLANKS).endswith(","):
                    self._open_line = number
                return row
        finally:
            self._lenient = False
        if len(tokens) == 1 and self._open_line and self._open_line == number - 1:
            number, problem = number - 1, "The row goes on in the next line. Join the two."
        self.flaws.fault(number, problem, effect)
        return None

    def _weka_effect(self, tokens: list[str]) -> WekaEffect:
        """Weka closes an open quote, drops one surplus value, and starts a row at the next."""
        if is_unclosed(tokens[-1]):
            tokens = [*tokens[:-1], tokens[-1].rstrip("\\") + tokens[-1][0]]
        try:
            for _ in range(ROWS_IN_A_LINE):
                if not tokens:
                    break
                end = [*tokens, "}"].index("}") + 1 if tokens[0] == "{" else len(self.attributes)
                weighted = tokens[end : end + 1] == ["{"]
                if weighted and len(tokens) == end + 2 and java_number(unquote(tokens[-1])) is None:
                    tokens = tokens[:end]  # a weight that is no number, with nothing after it
                self._row(tokens if weighted else tokens[:end], may_omit=True)
                tokens = [] if weighted else tokens[end + 1 :]
        except UnknownZone:
            return "reads"
        except Unreadable:
            return "refuses"
        return "misreads"

    def _doubts(self, line: str, row: ParsedRow, number: int) -> None:
        unquoted = re.sub(r"""(?<![^\0- ,{])('(\\.|[^'\\])*'|"(\\.|[^"\\])*")""", "''", line)
        text, percent, _ = unquoted.partition("%")
        if percent and isinstance([0, *row.values][-1], str) and text[-1] not in BLANKS + ",'}":
            self.flaws.doubt(number, "% starts a comment and cuts the value. Put it in quotes.")
        elif row.indices is None and re.search(r"(^|,)[\0- ]*,[\0- ]*[^\0- ,]", text):
            self.flaws.doubt(number, "An empty field is skipped, not missing. Remove it.")
        elif self._cut_date:
            problem = f"The end of {shown(self._cut_date)} is dropped. Add it to the date pattern."
            self.flaws.doubt(number, problem)


def _weight(tokens: list[str]) -> float:
    """The weight in what follows a row's values."""
    if not tokens:
        return 1.0
    weight = (
        java_number(unquote(tokens[1])) if tokens[::2] == ["{", "}"] and len(tokens) == 3 else None
    )
    if weight is None:
        raise Unreadable(
            f"Only a weight such as {{2}} may follow the row, not {shown(' '.join(tokens))}."
        )
    return 1.0 if math.isnan(weight) else weight


def _count_problem(found: int, wanted: int, tokens: list[str]) -> str:
    cure = "Write ? for a missing one." if found < wanted else "Remove the surplus, or use quotes."
    if found < wanted and any(";" in token for token in tokens):
        cure = "Separate them with commas, not semicolons."
    return f"The row needs {wanted} value{'s' * (wanted != 1)}, but has {found}. {cure}"
