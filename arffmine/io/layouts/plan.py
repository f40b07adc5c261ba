"""One reading of a grid: its layout, and which column does what."""

from typing import NamedTuple

from arffmine.io.layouts.sample import Sample
from arffmine.io.options import Layout, Outline

TABLE = 3  # the points of a plain table, which other readings are measured against
DOUBT = TABLE - 1  # with these, a reading keeps a table from being taken without a question
LEAD = 3  # by which one reading of a column leads another, when its cells are clear


class Plan(NamedTuple):
    layout: Layout
    sample: Sample
    start: int  # the first line of data
    header_line: int  # 0 unless the header is one line of a text
    has_header: bool
    names: list[str]
    items: list[int]  # in a table, the attributes
    id: tuple[int, ...] = ()
    times: tuple[int, ...] = ()  # a time; or a date and a time of day
    item_separator: str | None = None
    open_ended: bool = False  # rows may be of any length, and cells past `names` are items too
    by_column: bool = False  # each item column is an attribute, as in Weka's GSP form
    by_line: bool = False  # each row is a whole sequence
    present: str | None = None  # the word that marks an item, if it is no usual one
    padding: str | None = None  # a word that fills short rows, and is no item
    counts: bool = False  # a number above 0 marks an item

    @property
    def outline(self) -> Outline:
        item = self.items[0] if len(self.items) == 1 and not self.open_ended else None
        rest = self.times, self.item_separator, self.present, self.by_line
        layout = "baskets" if self.layout == "pairs" else self.layout
        return Outline(layout, self.has_header, self.id, item, rest)


Weighed = tuple[float, Plan]
