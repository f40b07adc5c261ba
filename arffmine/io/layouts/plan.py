"""One reading of a grid: its layout, and which column does what."""

from typing import Any, NamedTuple

from arffmine.io.layouts.sample import Sample
from arffmine.io.options import Layout


class Plan(NamedTuple):
    layout: Layout
    sample: Sample
    start: int  # the first line of data
    header_line: int  # 0 unless the header is one line of a text
    names: list[str]
    items: list[int]  # in a table, the attributes
    id: tuple[int, ...] = ()
    times: tuple[int, ...] = ()  # a time; or a date and a time of day
    item_separator: str | None = None
    open_ended: bool = False  # rows may be of any length, and cells past `names` are items too
    by_column: bool = False  # each item column is an attribute, as in Weka's GSP form
    by_line: bool = False  # each row is a whole sequence
    present: str | None = None  # the word that marks an item, if it is no usual one
    counts: bool = False  # a number above 0 marks an item

    @property
    def has_header(self) -> bool:
        return bool(self.sample.header)

    @property
    def outline(self) -> tuple[Any, ...]:
        """What files of one kind have in common. The layout and the header come first."""
        items = self.items if len(self.items) == 1 and not self.open_ended else None
        parts = self.times, items, self.item_separator, self.present, self.by_line
        return self.layout, self.has_header, self.id, *parts

    def word_for(self, column: int) -> str:
        """What names a column in an option."""
        name = self.names[column]
        is_plain = name[:1].isalpha() and name != "none" and self.names.count(name) == 1
        return name if is_plain and name.isprintable() else str(column + 1)

    def title_of(self, column: int) -> str:
        name = self.names[column]
        return f"{name!r:.40}" if name and self.has_header else f"column {column + 1}"


Weighed = tuple[float, Plan]
