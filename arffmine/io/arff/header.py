"""The declarations above `@data`."""

from typing import NamedTuple

from arffmine.errors import DataError, LimitError
from arffmine.io.arff.declarations import Declaration, DeclarationReader
from arffmine.io.arff.flaws import Flaws
from arffmine.io.arff.lines import HeaderLines
from arffmine.io.arff.syntax import (
    BLANKS,
    QUOTES,
    TOKEN,
    Unreadable,
    is_unclosed,
    shown,
    split_tokens,
    unquote,
)
from arffmine.model.dataset import Attribute
from arffmine.wording import suggestion

MAX_ATTRIBUTES = 2_000_000
MAX_NESTING = 16


class Header(NamedTuple):
    relation: str
    declarations: tuple[Declaration, ...]


def read_header(lines: HeaderLines, flaws: Flaws) -> Header:
    return _HeaderReader(lines, flaws).read()


class _HeaderReader:
    def __init__(self, lines: HeaderLines, flaws: Flaws) -> None:
        self.lines, self.flaws = lines, flaws
        self.declared = 0

    def read(self) -> Header:
        relation = self._relation()
        declarations = self._declarations(())
        if not declarations:
            self.lines.next()
            raise self._stop("No attribute is declared. Add a line @attribute NAME TYPE for each.")
        return Header(relation, declarations)

    def _stop(self, problem: str) -> DataError:
        return DataError(problem, source=self.flaws.source, line=self.lines.number)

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
            self.flaws.fault(self.lines.number, problem + "Add that line.")
            self.lines.put_back(line)
            return ""
        tokens = split_tokens(rest)
        if len(tokens) == 1 and not is_unclosed(tokens[0]):
            return unquote(tokens[0])
        name = rest.partition("%")[0].strip(BLANKS)
        if name and name[0] not in QUOTES:
            self.flaws.repair(self.lines.number, f"The name {shown(name)} needs quotes.")
        else:
            problem = "@relation needs one name. Put it in a pair of quotes."
            self.flaws.fault(self.lines.number, problem, "reads" if len(tokens) == 1 else "refuses")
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
                self.flaws.fault(declaration.line, problem)
            names.add(name)
        self._close(statement, parents)
        return tuple(found)

    def _stray(self, keyword: str, line: str) -> None:
        cure = suggestion(keyword[:20], ["@attribute", "@data"])
        cure = cure or " Put @data above the rows, and % before a comment."
        problem = f"Expected @attribute or @data, not {shown(line.strip())}.{cure}"
        self.flaws.fault(self.lines.number, problem)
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
                source=self.flaws.source,
                line=line,
            )
        try:
            declaration = DeclarationReader(self.lines, self.flaws).read(text, line)
        except Unreadable as problem:
            self.flaws.fault(line, str(problem))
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
