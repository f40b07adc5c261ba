"""Parquet files, through pyarrow alone."""

from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from arffmine.errors import DataError
from arffmine.io.text.arrow import ArrowTexts, to_arrow
from arffmine.io.text.output import PathName, open_output
from arffmine.io.text.source import Source, read_bytes, source_name
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.transactions import Transactions

EXACT_LABELS = b"arffmine.labels"  # in a file's metadata, with a version: none is to be trimmed


def read_parquet(source: Source) -> Any:
    """The file as an Arrow table."""
    packed = pa.BufferReader(read_bytes(source))
    try:
        return parquet.ParquetFile(packed).read()
    except (OSError, ValueError, pa.ArrowException) as failure:
        problem = f"Cannot read as Parquet: {str(failure).strip('. ')}. Copy or save it again."
        raise DataError(problem, source=source_name(source)) from None


def write_parquet(data: Dataset | Transactions, path: PathName) -> None:
    """Baskets become one column of lists."""
    if isinstance(data, Dataset):
        names, cells = data.names, (column.dense(len(data)) for column in data.columns())
        columns = list(map(_column, data.attributes, cells))
    else:
        labels = ArrowTexts.of(list(data.labels)).array.cast(pa.large_string())
        items = labels.take(to_arrow(data.baskets.values))
        indptr = to_arrow(data.baskets.indptr.astype(np.int64))
        names, columns = ["items"], [pa.LargeListArray.from_arrays(indptr, items)]
    table = pa.Table.from_arrays(columns, names, metadata={EXACT_LABELS: "1"})
    with open_output(path) as file:
        parquet.write_table(table, file)


def _column(attribute: Attribute, values: Array) -> Any:
    if attribute.holds_integers(values):
        return to_arrow(np.nan_to_num(values).astype(np.int64), missing=np.isnan(values))
    if attribute.kind == "numeric":
        return to_arrow(values, missing=np.isnan(values))
    if attribute.kind == "date":
        whole = np.nan_to_num(values).round().astype(np.int64)
        return to_arrow(whole, missing=np.isnan(values)).cast(pa.timestamp("ms"))
    codes = to_arrow(values.astype(np.int32), missing=values < 0)
    return pa.DictionaryArray.from_arrays(codes, ArrowTexts.of(attribute.labels).array)
