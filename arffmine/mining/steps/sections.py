"""The working as headed sections, each a few sentences and a table or a tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arffmine.results.columns import aligned
from arffmine.results.markup import escape_latex, escape_markdown, latex_table, markdown_table
from arffmine.results.notation import escape_controls, quote_name


@dataclass
class Node:
    """A node of an FP-tree. The root has no item."""

    item: str | None
    count: int = 0
    children: list["Node"] = field(default_factory=list)

    def __str__(self) -> str:
        return "null" if self.item is None else f"{quote_name(self.item)}:{self.count}"

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Node"]]:
        """Each node with its depth, parents first."""
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


class Section(NamedTuple):
    title: str
    text: str
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    tree: Node | None = None

    @property
    def numeric(self) -> set[int]:
        """The columns to set right."""
        columns = enumerate(zip(*self.rows, strict=True))
        return {at for at, cells in columns if all(cell.isdecimal() or not cell for cell in cells)}


def as_text(section: Section) -> Iterator[str]:
    from textwrap import wrap

    lines = wrap(escape_controls(section.text), 98, break_long_words=False, break_on_hyphens=False)
    if section.rows:
        lines += ["", *aligned([section.header, *section.rows], section.numeric)]
    if section.tree:
        lines += ["", *_branches(section.tree)]
    yield escape_controls(section.title) + "\n"
    yield from (f"  {line}".rstrip() + "\n" for line in [*lines, ""])


def _branches(node: Node) -> Iterator[str]:
    yield str(node)
    for child in node.children:
        first, *below = _branches(child)
        fork, stem = ("└─ ", "   ") if child is node.children[-1] else ("├─ ", "│  ")
        yield from [fork + first, *(stem + line for line in below)]


def as_markdown(section: Section) -> Iterator[str]:
    yield f"### {escape_markdown(section.title)}\n\n{escape_markdown(section.text)}\n\n"
    if section.rows:
        yield from markdown_table(section.header, section.rows, section.numeric)
        yield "\n"
    if section.tree:
        for depth, node in section.tree.walk():
            yield f"{'  ' * depth}- {escape_markdown(str(node))}\n"
        yield "\n"


def as_latex(section: Section) -> Iterator[str]:
    yield f"\\subsection*{{{escape_latex(section.title)}}}\n{escape_latex(section.text)}\n\n"
    if section.rows:
        yield from latex_table(section.header, section.rows, section.numeric)
        yield "\n"
    if section.tree:  # LaTeX's own lists nest only four deep
        for depth, node in section.tree.walk():
            yield f"\\noindent\\hspace*{{{2 * depth}em}}{escape_latex(str(node))}\\par\n"
        yield "\n"
