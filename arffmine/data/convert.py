"""Reading, writing and converting data."""

from dataclasses import replace
from typing import Any

from arffmine.filters.prepare import PrepareOptions, prepare
from arffmine.io.load import FOR_BASKETS, as_dataset, load, load_events
from arffmine.io.options import ALONE, Layout, ReadOptions
from arffmine.io.save import WriteOptions, output_extension, save
from arffmine.io.text.foreign import is_frame
from arffmine.io.text.guard import reserve
from arffmine.io.text.output import PathName
from arffmine.io.text.source import extension, is_file
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.model.items import to_transactions
from arffmine.model.transactions import Data, Events, Transactions
from arffmine.options import Settings

CONVERT_GROUPS = (ReadOptions, PrepareOptions, WriteOptions)


@takes(ReadOptions, PrepareOptions)
def read(source: Any, **options: Any) -> Data:
    """Read a file, a DataFrame, lists of baskets, a sparse matrix or liac-arff's dictionary.

    A table gives a `Dataset`, baskets in any layout give `Transactions`, and events give
    sequences.
    """
    settings = Settings(options, ReadOptions, PrepareOptions)
    return _prepared(load(source, settings[ReadOptions]), settings[PrepareOptions])


@takes(*CONVERT_GROUPS)
def write(data: Any, path: PathName, *, layout: Layout | None = None, **options: Any) -> None:
    """Write what `read` returns or takes. The extension gives the format; `-` is ARFF, printed.

    A DataFrame is written as the table that it is, unless another layout or a column is named.
    """
    options = {"to": layout} | options
    settings = Settings(options, *CONVERT_GROUPS)
    if settings[WriteOptions].to in (None, "table"):
        data = _as_it_is(data, settings[ReadOptions])
    convert(data, path, **options)


@takes(*CONVERT_GROUPS)
def convert(source: Any, path: PathName = "-", **options: Any) -> None:
    """Read and then write. `layout` is the input's, unless that is ARFF and the output is not."""
    settings = Settings(options, *CONVERT_GROUPS)
    reading, writing = settings[ReadOptions], settings[WriteOptions]
    reserve(path)
    is_arff = is_file(source) and extension(source) == ".arff"
    if output_extension(path) != ".arff" and is_arff and not writing.to:
        names_columns = replace(reading, layout=None).reshapes
        if not names_columns:
            reading, writing = replace(reading, layout=None), replace(writing, to=reading.layout)
    if writing.to == "events":
        data: Data = load_events(source, reading)
    else:
        data = load(source, reading, ALONE if writing.to == "table" else FOR_BASKETS)
    data = _prepared(data, settings[PrepareOptions])
    save(_as_baskets(data) if writing.to in ("baskets", "pairs", "onehot") else data, path, writing)


@takes(ReadOptions, PrepareOptions)
def to_liac(data: Any, **options: Any) -> dict[str, Any]:
    """What `read` returns or takes, as a dictionary for liac-arff's `dump`.

    As in `write`, a DataFrame stays the table that it is.
    """
    from arffmine.io.arff import liac

    data = _as_it_is(data, Settings(options, ReadOptions, PrepareOptions)[ReadOptions])
    return liac.to_liac(as_dataset(read(data, **options)))


def _as_it_is(data: Any, reading: ReadOptions) -> Any:
    """A frame as a table, unless the options ask for its rows to be read as something else."""
    if not is_frame(data) or reading.reshapes or reading.item_separator:
        return data
    from arffmine.io.grids.frames import whole_table

    return whole_table(data)


def _prepared(data: Data, options: PrepareOptions) -> Data:
    if options == PrepareOptions():
        return data
    if not isinstance(data, Events):
        return prepare(data, options)
    from arffmine.io.layouts.gsp_form import TabledEvents

    events = replace(data, elements=prepare(data.elements, options))
    if not isinstance(events, TabledEvents):
        return events
    kept, items = set(events.elements.labels), iter(data.elements.labels)  # the labels, end to end
    attributes = (
        attribute._replace(labels=tuple(label for label in attribute.labels if next(items) in kept))
        for attribute in events.attributes
    )
    return replace(events, attributes=tuple(attributes))


def _as_baskets(data: Data) -> Transactions:
    """A table has the items that `rules` would find in it."""
    from arffmine.filters.binning import labelled
    from arffmine.filters.items import present_items

    if not isinstance(data, Dataset):
        return data.elements if isinstance(data, Events) else data
    table = labelled(data, PrepareOptions())
    return to_transactions(table, present_items(table))
