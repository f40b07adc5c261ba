"""Any path or Python object, as data to mine. An ARFF file loads none of the layout code."""

import os
import sys
from dataclasses import replace
from typing import Any, Literal

from arffmine.errors import DataError
from arffmine.io.source import source_name
from arffmine.model.dataset import Dataset
from arffmine.model.items import to_dataset
from arffmine.model.transactions import Events, Transactions
from arffmine.options import Options, option

Data = Dataset | Transactions | Events
Layout = Literal["baskets", "pairs", "onehot", "table", "events"]


def _yes_or_no(value: object) -> str:
    word = ("yes" if value else "no") if isinstance(value, bool) else str(value).lower()
    if word not in ("yes", "no"):
        raise ValueError("yes or no")
    return word


class ReadOptions(Options):
    """Reading"""

    layout: Layout | None = option(None, None, "How the data is laid out. Default: as it shows.")
    id: str | None = option(
        None, None, "The id column, by name or position, or none.", metavar="COLUMN"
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
    )
    separator: str | None = option(
        None, None, "What parts the cells: a character, tab or space.", metavar="CHAR"
    )
    item_separator: str | None = option(
        None,
        None,
        "What parts the items within a cell: a character, space or none.",
        metavar="CHAR",
    )
    date_order: Literal["dmy", "mdy", "my"] | None = option(
        None, None, "How to read a date such as 3/4/2024; my is a month and year, as in Nov-23."
    )
    sheet: str | None = option(None, None, "The sheet of a workbook.", metavar="NAME")
    encoding: str | None = option(
        None, None, "The file's encoding. Default: UTF-8, UTF-16 or Windows-1252.", metavar="NAME"
    )

    @property
    def reshapes(self) -> bool:
        """Whether they ask for a table's rows to be read as something else."""
        named = self.id or self.item or self.time or self.present
        return bool(named) or self.layout not in (None, "table")


DEFAULTS = ReadOptions()


def load(source: Any, options: ReadOptions = DEFAULTS) -> Data:
    """A table as a `Dataset`, baskets of any layout as `Transactions`, sequences as `Events`."""
    data = load_directly(source, options.encoding)
    if data is not None and not (isinstance(data, Dataset) and options.reshapes):
        return data
    from arffmine.io.layouts.read import read_with_ids

    return read_with_ids(source if data is None else data, options)[0]


def load_dataset(source: Any, options: ReadOptions = DEFAULTS) -> Dataset:
    """Baskets get a `{t}` attribute for each item, and events the form that Weka's GSP takes."""
    return as_dataset(load(source, options))


def load_events(source: Any, options: ReadOptions = DEFAULTS) -> Events:
    data = load(source, replace(options, layout=options.layout or "events"))
    if not isinstance(data, Events):
        raise DataError(
            "This has no sequences. Give (id, time, items) rows, with --layout events or none.",
            source=data.source,
        )
    return data


def load_weka(source: Any, encoding: str | None = None) -> Dataset:
    """As Weka's classes read a file: a CSV is a table, whatever it holds."""
    if is_file(source) and extension(source) == ".csv":
        from arffmine.io.weka_csv import read_weka_csv

        return read_weka_csv(source, encoding=encoding)
    if is_file(source) and extension(source) not in (".tsv", ".xlsx", ".parquet"):
        from arffmine.io.arff.reader import read_arff

        return read_arff(source, encoding)
    return load_dataset(source, ReadOptions(encoding=encoding))


def as_dataset(data: Data, label: str = "t") -> Dataset:
    if isinstance(data, Transactions):
        return to_dataset(data, relation_name(data.source), label)
    if isinstance(data, Events):
        from arffmine.io.layouts.gsp_form import to_gsp_form

        return to_gsp_form(data)
    return data


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "readline")


def extension(source: Any) -> str:
    """In lower case, and looking past `.gz`."""
    return os.path.splitext(source_name(source).lower().removesuffix(".gz"))[1]


def relation_name(source: str) -> str:
    return os.path.splitext(os.path.basename(source).removesuffix(".gz"))[0]


def load_directly(source: Any, encoding: str | None) -> Data | None:
    """The source, unless its layout has to be worked out."""
    if is_file(source) and extension(source) == ".arff":
        from arffmine.io.arff.reader import read_arff

        return read_arff(source, encoding)
    if isinstance(source, dict) and "attributes" in source:
        from arffmine.io.liac import from_liac

        return from_liac(source)
    if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(source):
        from arffmine.io.layouts.objects import from_sparse

        return from_sparse(source)
    return source if isinstance(source, Data) else None
