"""Any path or Python object, as data to mine. An ARFF file loads none of the layout code."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from arffmine.errors import DataError
from arffmine.io.direct import load_directly
from arffmine.io.options import ALONE, DEFAULTS, Context, ReadOptions
from arffmine.io.text.source import extension, file_type, is_file, peekable, relation_name
from arffmine.model.dataset import Dataset
from arffmine.model.items import to_dataset
from arffmine.model.transactions import Data, Events, Transactions

if TYPE_CHECKING:
    from arffmine.io.text.dictionary import DictionaryColumn

FOR_BASKETS = Context(wants_baskets=True)


def load(source: Any, options: ReadOptions = DEFAULTS, context: Context = ALONE) -> Data:
    """A table as a `Dataset`, baskets of any layout as `Transactions`, sequences as `Events`."""
    return _load(source, options, context)[0]


def load_baskets(source: Any, options: ReadOptions = DEFAULTS) -> Dataset | Transactions:
    """Each element of a sequence is a basket."""
    data = load(source, options, FOR_BASKETS)
    return data.elements if isinstance(data, Events) else data


def load_by(source: Any, options: ReadOptions, column: str) -> tuple[Data, "DictionaryColumn"]:
    """The data without this column; and its value for each basket, row or element."""
    data, segments = _load(source, options, FOR_BASKETS._replace(by=column))
    assert segments is not None
    return data, segments


def _load(
    source: Any, options: ReadOptions, context: Context
) -> tuple[Data, "DictionaryColumn | None"]:
    if are_paths(source):
        from arffmine.io.layouts.several import read_several

        return read_several(source, options, context)[:2]
    data = load_directly(source, options.encoding)
    is_as_it_is = not (options.keep or options.names or options.quantity_column or context.by)
    if data is not None and is_as_it_is and not (isinstance(data, Dataset) and options.reshapes):
        return data, None
    from arffmine.io.layouts.read import read_source

    return read_source(source if data is None else data, options, context)[:2]


def are_paths(source: Any) -> bool:
    """A list of words that are no files and have no dot or slash is a basket without brackets."""
    if not isinstance(source, list | tuple) or not source:
        return False
    if not all(isinstance(name, str | os.PathLike) for name in source):
        return False
    return any(os.path.isfile(name) or {*os.fspath(name)} & {*"./\\"} for name in source)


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
    source = peekable(source)
    is_text = is_file(source) and extension(source) != ".tsv" and file_type(source) == "text"
    if is_text and extension(source) == ".csv":
        from arffmine.io.weka_csv import read_weka_csv

        return read_weka_csv(source, encoding=encoding)
    if is_text:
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
