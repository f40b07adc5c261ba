"""Any path or Python object, as data to mine. An ARFF file loads none of the layout code."""

from dataclasses import replace
from typing import Any

from arffmine.errors import DataError
from arffmine.io.direct import load_directly
from arffmine.io.options import DEFAULTS, ReadOptions
from arffmine.io.text.source import extension, is_file, relation_name
from arffmine.model.dataset import Dataset
from arffmine.model.items import to_dataset
from arffmine.model.transactions import Data, Events, Transactions


def load(source: Any, options: ReadOptions = DEFAULTS) -> Data:
    """A table as a `Dataset`, baskets of any layout as `Transactions`, sequences as `Events`."""
    data = load_directly(source, options.encoding)
    if data is not None and not (isinstance(data, Dataset) and options.reshapes):
        return data
    from arffmine.io.layouts.read import read_source

    return read_source(source if data is None else data, options)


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
