"""Any source as the table to train on, or to predict."""

from collections.abc import Mapping, Sequence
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
from arffmine.io.load import are_paths, as_dataset, load
from arffmine.io.options import Context, ReadOptions
from arffmine.io.text.foreign import is_frame
from arffmine.io.text.source import is_file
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
    data = _load(source, options, is_table=_is_rectangular(source))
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
    data = _load(source, options, is_table=not is_of_items or _is_rectangular(source))
    if is_of_items and isinstance(data, Transactions):  # an item may be in none of these baskets
        asked = (condition.attribute for condition in model.conditions)
        data = replace(data, labels=list(dict.fromkeys([*data.labels, *asked])))
    return as_dataset(data, ITEM_LABEL)


def _load(source: Any, options: ReadOptions, *, is_table: bool) -> Dataset | Transactions:
    if is_table and not options.reshapes:
        options = replace(options, layout="table")
    data = load(_from_records(source) or source, options, FOR_CLASSIFYING)
    return data.elements if isinstance(data, Events) else data


def _is_rectangular(source: Any) -> bool:
    """Whether it is a frame, an array, or lists of one length. A file must be looked into."""
    if is_file(source) or are_paths(source) or isinstance(source, Mapping):
        return False
    if not isinstance(source, list | tuple):
        return True
    is_ordered = all(
        is_collection(row) and isinstance(row, Sequence | np.ndarray) for row in source
    )
    return is_ordered and len(set(map(len, source))) == 1


def _from_records(source: Any) -> dict[str, Any] | None:
    """liac-arff's form of rows that are dictionaries, or of one such row or pandas Series."""
    rows = source if isinstance(source, list) else [source]
    are_records = all(isinstance(row, Record) and not is_frame(row) for row in rows)
    if not rows or not are_records or any(map(is_collection, dict(rows[0]).values())):
        return None
    names = list(dict.fromkeys(name for row in rows for name in dict(row)))
    cells = [[text_of(row.get(name)) or None for name in names] for row in rows]
    return {"attributes": [(str(name), "string") for name in names], "data": cells}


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
