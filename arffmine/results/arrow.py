"""Patterns as an Arrow table, and as Parquet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import pyarrow as pa

from arffmine.io.text.arrow import ArrowTexts, to_arrow
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array, indptr_of, narrowest, occurrences_of
from arffmine.model.itemsets import Itemsets, ItemTree
from arffmine.results.json_rows import compact, saved_head
from arffmine.results.listing import Listing, Side, widened
from arffmine.results.result import SAVED_MARK
from arffmine.threads import in_threads

TABLE_SCALE, FILE_SCALE = 8, 2  # of a batch, in blocks. A file's batch holds every name in full


def arrow_table(listing: Listing) -> Any:
    return pa.Table.from_batches(_batches(listing, TABLE_SCALE))


def parquet_chunks(listing: Listing) -> Iterator[bytes]:
    """Items are plain strings here. A dictionary would put names in the file that no row has."""
    import pyarrow.parquet as pq

    fields = next(_batches(listing.head(0))).schema
    schema = pa.schema([field.with_type(_plain(field.type)) for field in fields])
    sink = BytesIO()
    with pq.ParquetWriter(
        sink, schema.with_metadata({SAVED_MARK: compact(saved_head(listing))})
    ) as out:
        for batch in _batches(listing):
            out.write_batch(batch.cast(schema))
            yield sink.getvalue()
            sink.truncate(sink.seek(0))
    yield sink.getvalue()


def _plain(kind: Any) -> Any:
    if pa.types.is_list(kind):
        return pa.list_(_plain(kind.value_type))
    return pa.string() if pa.types.is_dictionary(kind) else kind


def _batches(listing: Listing, scale: int = FILE_SCALE) -> Iterator[Any]:
    """At least one, so that an empty result has its columns."""
    coded = {name: _coded(side) for name, side in listing.sides.items()}

    def batch(block: Listing) -> Any:
        columns = block.columns()
        arrays = [
            _patterns(replace(column, tree=coded[name][0]), coded[name][1])
            if isinstance(column, Side)
            else _figures(column)
            for name, column in columns.items()
        ]
        return pa.RecordBatch.from_arrays(arrays, list(columns))

    return in_threads(batch, listing.blocks(scale) if len(listing) else [listing])


def _coded(side: Side) -> tuple[ItemTree, Any]:
    """The tree with its items numbered anew, and their names. Items that it lacks are left out."""
    ways = 1 if isinstance(side, Itemsets) else 2  # a sequence has two steps for each item
    nodes_with = occurrences_of(side.tree.item[1:], ways * len(side.labels))
    is_used = nodes_with.reshape(-1, ways).sum(axis=1) > 0
    used = is_used.nonzero()[0]
    codes = indptr_of(is_used.repeat(ways)).astype(narrowest(ways * len(used)))
    names = _strings([side.labels[item] for item in used.tolist()])
    return side.tree._replace(item=codes.take(side.tree.item)), names


def _patterns(side: Side, names: Any) -> Any:
    def lists(indptr: Array, values: Any) -> Any:
        return pa.ListArray.from_arrays(to_arrow(indptr.astype(np.int32)), values)

    def sets(indptr: Array, items: Array) -> Any:
        return lists(indptr, pa.DictionaryArray.from_arrays(to_arrow(items), names, safe=False))

    if isinstance(side, Itemsets):
        return sets(*side.members(side.tree.item.dtype))
    indptr, elements = side.elements()
    return lists(indptr, sets(*elements))


def _figures(column: Array) -> Any:
    if column.dtype.kind not in "OU":
        return to_arrow(widened(column))
    cells = DictionaryColumn.of(column.tolist())
    return _strings(cells.texts).take(to_arrow(cells.codes))


def _strings(texts: Sequence[str]) -> Any:
    """Python's text may hold half of a surrogate pair, and Arrow's may not."""
    return ArrowTexts.of([text.encode(errors="backslashreplace").decode() for text in texts]).array
