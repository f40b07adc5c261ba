"""The options that say how data is to be read."""

from typing import Literal

from arffmine.options import Options, option

Layout = Literal["baskets", "pairs", "onehot", "table", "events"]
NONE = ("none",)


def _yes_or_no(value: object) -> str:
    word = ("yes" if value else "no") if isinstance(value, bool) else str(value).lower()
    if word not in ("yes", "no"):
        raise ValueError("yes or no")
    return word


class ReadOptions(Options):
    """Reading"""

    layout: Layout | None = option(None, None, "How the data is laid out. Default: as it shows.")
    id: tuple[str, ...] = option(
        None, (), "The id column, by name or position, or none. May be repeated.", metavar="COLUMN"
    )
    item: tuple[str, ...] = option(None, (), "The item column. May be repeated.", metavar="COLUMN")
    time: str | None = option(None, None, "The time column of events.", metavar="COLUMN")
    present: str | None = option(
        None, None, "The word that marks an item in a one-hot table.", metavar="LABEL"
    )
    header: Literal["yes", "no"] | None = option(
        None,
        None,
        "Whether the first row names the columns. Default: as it shows.",
        metavar="yes|no",
        parse=_yes_or_no,
        accepts="bool | str",
    )
    separator: str | None = option(
        None, None, "The separator between cells: a character, tab or space.", metavar="CHAR"
    )
    item_separator: str | None = option(
        None,
        None,
        "The separator between the items in a cell: a character, space or none.",
        metavar="CHAR",
    )
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = option(
        None, None, "How to read a date such as 3/4/2024; my is a month and year, as in Nov-23."
    )
    sheet: str | None = option(None, None, "The sheet of a workbook.", metavar="NAME")
    encoding: str | None = option(
        None, None, "The file's encoding. Default: UTF-8, UTF-16 or Windows-1252.", metavar="NAME"
    )

    @property
    def columns(self) -> list[str]:
        """Every column that they name."""
        return list(filter(None, [*(self.id if self.id != NONE else ()), self.time, *self.item]))

    @property
    def reshapes(self) -> bool:
        """Whether they ask for a table's rows to be read as something else."""
        named = self.id or self.item or self.time or self.present
        return bool(named) or self.layout not in (None, "table")


DEFAULTS = ReadOptions()
