"""Text and tables in Markdown and LaTeX, in which no name can act as markup."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from arffmine.results.notation import escape_controls

LATEX_ROWS, LATEX_LINE = 40, 75  # the rows and letters that fit an A4 page
_MARKDOWN = re.compile(
    r"""[\\`*\[\]|~$^@]
    | (?<![^\W_])_ | _(?![^\W_])                  # inside a word it is plain
    | <(?=[\w/!?]) | &(?=\#?\w+;)                 # a tag or an entity
    | :(?=//|[a-z+_-]\w*:) | (?<=www)\.           # a link or an emoji
    | ^[#>] | ^[-+](?![\w.])                      # a heading, a quotation or a list
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)] )")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}  # not every Markdown takes a backslash before these
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "{}$&#%_"},
        **{sign: f"{{{sign}}}" for sign in "[*"},  # the \\ that ends the row above would take these
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",  # the default text font has no straight quote
    }
)
_LIGATURE = re.compile(r"([-',])(?=\1)")


def escape_markdown(text: str) -> str:
    """For a table's cell, or a line of its own."""
    text = _MARKDOWN.sub(lambda sign: _ENTITIES.get(sign[0], "\\" + sign[0]), escape_controls(text))
    return _NUMBERED.sub(r"\1\\\2", text)


def escape_latex(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", escape_controls(text).translate(_LATEX))


def markdown_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], right: Container[int] = ()
) -> Iterator[str]:
    """Lines, with their ends. Every cell is escaped. The columns in `right` are set right."""

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(escape_markdown, cells))} |\n"

    yield line(header)
    yield "".join("| ---: " if at in right else "| --- " for at in range(len(header))) + "|\n"
    yield from map(line, rows)


def latex_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], right: Container[int] = ()
) -> Iterator[str]:
    """As `markdown_table`, but a `tabular`, which needs no package. One cannot leave its page, so
    a long table is several, and a column of long texts is wrapped."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(escape_latex, cells)) + " \\\\\n"

    rows = iter(rows)
    pages = iter(lambda: list(islice(rows, LATEX_ROWS)), [])
    for number, page in enumerate(chain([next(pages, [])], pages)):
        sides = "".join(_latex_columns([header, *page], right))
        yield "\n" * bool(number) + f"\\begin{{tabular}}{{{sides}}}\n"
        yield from ("\\hline\n", line(header), "\\hline\n", *map(line, page))
        yield from ("\\hline\n", "\\end{tabular}\n")


def _latex_columns(rows: Sequence[Sequence[str]], right: Container[int]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    long = [
        width for width in widths if width > LATEX_LINE / len(widths) and sum(widths) > LATEX_LINE
    ]
    room = max(0.85 - (sum(widths) - sum(long)) / LATEX_LINE, 0.3)
    for at, width in enumerate(widths):
        is_wrapped = width in long and at not in right
        yield f"p{{{room * width / sum(long):.2f}\\linewidth}}" if is_wrapped else "lr"[at in right]


class Markup(NamedTuple):
    escape: Callable[[str], str]
    table: Callable[[Sequence[str], Iterable[Sequence[str]], Container[int]], Iterator[str]]


MARKUPS = {
    "markdown": Markup(escape_markdown, markdown_table),
    "latex": Markup(escape_latex, latex_table),
}
