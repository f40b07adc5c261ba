"""Any source as the table to train on, or to predict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

import numpy as np

from arffmine.classifier.model import Classifier
from arffmine.classifier.validation import with_nominal_class
from arffmine.engine.parts import Whole
from arffmine.errors import DataError, OptionError
from arffmine.filters.items import id_columns
from arffmine.filters.prepare import without
from arffmine.io.grids.objects import is_collection, text_of
from arffmine.io.load import as_dataset, load
from arffmine.io.options import Context, ReadOptions
from arffmine.io.text.foreign import is_frame
from arffmine.model.dataset import Dataset
from arffmine.model.positions import attribute_index
from arffmine.model.transactions import Events, Transactions
from arffmine.wording import counted

FOR_CLASSIFYING = Context(wants_baskets=True, wants_table=True)
ITEM_LABEL = "t"  # what `as_dataset` gives an item of baskets
FEW_CLASSES, ROWS_PER_CLASS = 20, 5  # more values, with fewer rows each, are names or amounts


@runtime_checkable
class Record(Protocol):
    """A row that names its cells, as a dictionary or a pandas Series does."""

    def keys(self) -> Any: ...
    def get(self, name: Any) -> Any: ...


def training_table(
    source: Any, options: ReadOptions, class_: str | None, drop: Sequence[str]
) -> tuple[Dataset, int]:
    """The table less what is dropped, with a nominal class; and where the class is."""
    data = _load(source, options, is_table=False)
    if class_ is None and isinstance(data, Transactions) and options.layout != "onehot":
        raise DataError(
            "These are baskets, which have no class. Name the item to predict with --class. "
            "If this is a table, use --layout table.",
            source=data.source,
        )
    table = as_dataset(data, ITEM_LABEL)
    kept = without(table, drop)
    if class_ is None:
        name = _last_attribute(kept)
    elif isinstance(data, Transactions):  # an item may be called 2, and has no position
        name = table.names[attribute_index(class_, table.names, start=None, noun="item")]
    else:
        name = table.names[attribute_index(class_, table.names)]
    if name not in kept.names:
        raise OptionError(f"{name!r} is the class. Take it out of --drop.")
    if isinstance(data, Dataset):
        kept = without(kept, id_columns(Whole(kept), spared=[name]))
    return with_nominal_class(kept, index := kept.names.index(name)), index


def table_for(model: Classifier, source: Any, options: ReadOptions) -> Dataset:
    """Rows to predict. A model of a table needs its columns by name, so nothing is guessed."""
    is_of_items = all(condition.label == ITEM_LABEL for condition in model.conditions)
    data = _load(source, options, is_table=not is_of_items)
    if is_of_items and isinstance(data, Transactions):  # an item may be in none of these baskets
        asked = (condition.attribute for condition in model.conditions)
        data = replace(data, labels=list(dict.fromkeys([*data.labels, *asked])))
    return as_dataset(data, ITEM_LABEL)


def _load(source: Any, options: ReadOptions, *, is_table: bool) -> Dataset | Transactions:
    """Unless it is known to be a table, its layout is worked out as for any command."""
    if (is_table or is_frame(source)) and not options.reshapes:
        options = replace(options, layout="table")
    data = load(_from_records(source) or source, options, FOR_CLASSIFYING)
    return data.elements if isinstance(data, Events) else data


def _from_records(source: Any) -> Dataset | None:
    """The table of rows that are dictionaries, or of one such row or pandas Series."""
    rows = source if isinstance(source, list) else [source]
    are_records = all(isinstance(row, Record) and not is_frame(row) for row in rows)
    if not rows or not are_records or any(map(is_collection, dict(rows[0]).values())):
        return None
    import pyarrow as pa

    from arffmine.io.grids.frames import whole_table

    def typed(cells: list[Any]) -> Any:
        try:
            return pa.array([cell if text_of(cell) else None for cell in cells])
        except (pa.ArrowException, OverflowError):  # such as numbers among words
            return pa.array([text_of(cell) or None for cell in cells])

    names = dict.fromkeys(name for row in rows for name in dict(row))
    return whole_table(pa.table({str(n): typed([row.get(n) for row in rows]) for n in names}))


def _last_attribute(table: Dataset) -> str:
    """The usual place of the class. But a last column of names, amounts or one remark is none."""
    if not table.attributes:
        raise OptionError("No attribute is left to predict. Drop fewer.")
    name, values = table.names[-1], len(np.unique(table.column(len(table.attributes) - 1)))
    if values == 1 or values > max(len(table) / ROWS_PER_CLASS, FEW_CLASSES):
        raise DataError(
            f"The last attribute, {name!r}, has {counted(values, 'values')} in {len(table):,} "
            "rows, so it does not look like a class. Name the attribute to predict with --class.",
            source=table.source,
        )
    return name
