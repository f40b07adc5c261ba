"""The options that say how data is to be read."""

import os
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from arffmine.errors import OptionError
from arffmine.options import Options, option

Layout = Literal["baskets", "pairs", "onehot", "table", "events"]
NONE = ("none",)


def _yes_or_no(value: object) -> str:
    word = ("yes" if value else "no") if isinstance(value, bool) else str(value).lower()
    if word not in ("yes", "no"):
        raise ValueError("yes or no")
    return word


def _names(value: object) -> str | dict[str, str]:
    if isinstance(value, Mapping):
        return {str(code): str(name) for code, name in value.items()}
    if isinstance(value, str | os.PathLike):
        return str(value)
    raise ValueError("a file, or a dictionary from code to name")


class ReadOptions(Options):
    """Reading"""

    layout: Layout | None = option(None, None, "How the data is laid out. Default: as it shows.")
    id: tuple[str, ...] = option(
        None, (), "The id column, by name or position, or none. May be repeated.", metavar="COLUMN"
    )
    item: tuple[str, ...] = option(None, (), "The item column. May be repeated.", metavar="COLUMN")
    time: str | None = option(None, None, "The time column of events.", metavar="COLUMN")
    quantity: str | None = option(
        None,
        None,
        "The column in which zero or less means no purchase, or none. Default: as its name shows.",
        metavar="COLUMN",
    )
    keep: tuple[str, ...] = option(
        None,
        (),
        'Read only the rows with, say, "Country = France, Price > 0".',
        metavar="CONDITIONS",
    )
    names: Any = option(
        None,
        None,
        "A table of the items' codes and names.",
        metavar="FILE",
        parse=_names,
        accepts="str | PathLike[str] | Mapping[Any, str]",
    )
    case_sensitive: bool = option(None, False, "Keep items such as Milk and milk apart.")
    ids: Literal["shared", "separate"] | None = option(
        None, None, "Whether an id that is in several files means one basket."
    )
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
        None, None, "The file's encoding. Default: detected.", metavar="NAME"
    )

    def check(self) -> None:
        for name, home in ("time", "events"), ("present", "onehot"):
            if getattr(self, name) and (layout := self.implied_layout) != home:
                raise OptionError(f"--{name} is for the {home} layout, not {layout}. Leave it out.")

    @property
    def implied_layout(self) -> Layout | None:
        return self.layout or ("events" if self.time else "onehot" if self.present else None)

    @property
    def columns(self) -> list[str]:
        """The columns that they give a part to."""
        id = self.id if self.id != NONE else ()
        return list(filter(None, [*id, self.time, *self.item, self.quantity_column]))

    @property
    def quantity_column(self) -> str | None:
        return None if self.quantity == "none" else self.quantity

    @property
    def reshapes(self) -> bool:
        """Whether they ask for a table's rows to be read as something else."""
        named = self.id or self.item or self.time or self.present
        return bool(named) or self.layout not in (None, "table")


class Outline(NamedTuple):
    """What the readings of two files of one kind have in common."""

    layout: str  # pairs count as baskets
    has_header: bool
    id: tuple[int, ...]
    item: int | None  # the column of items, if there is just one
    rest: tuple[Any, ...]


class Context(NamedTuple):
    """What the job knows, beside the user's options."""

    wants_baskets: bool = False  # (customer, date, item) rows are then baskets, not sequences
    by: str | None = None  # a column that is set aside, to divide the baskets by
    like: Outline | None = None  # that of a larger file that this one goes with
    is_part: bool = False  # it is one of several files
    is_large: bool = False  # together with those files
    wants_table: bool = False  # the job predicts a column, which speaks for a table


DEFAULTS, ALONE = ReadOptions(), Context()
