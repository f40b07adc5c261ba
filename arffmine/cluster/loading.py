"""Reading a set of files or a Dask collection on the workers."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from dask.base import compute, persist
from dask.delayed import Delayed, delayed

from arffmine.cluster.alignment import NO_VALUES, Table, aligned, common_header, header_of
from arffmine.cluster.partitioned import DaskCollection
from arffmine.cluster.shuffle import Keyed, by_id
from arffmine.cluster.spread import Spread
from arffmine.errors import DataError, OptionError, holding_notes, note
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.layouts.read import read_source, settled_options
from arffmine.io.options import ReadOptions
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.transactions import Data, Events, Transactions


class _Part(NamedTuple):
    data: Table
    ids: Array | None
    notes: list[str]


def load_spread(
    sources: Sequence[Any], reading: ReadOptions, preparing: PrepareOptions
) -> Spread[Data]:
    """The largest partition settles the layout, since a tiny one may not show it."""
    if preparing.discretize or preparing.bins:
        raise OptionError("Bins need all rows in one place. Give every file the same bins first.")
    raw, name = _partitions(sources)
    sizes = compute(*map(delayed(_size), raw))
    reading = delayed(_settle)(raw[int(np.argmax(sizes))], reading).compute()
    parts = persist(*(delayed(_read)(part, reading, preparing.drop) for part in raw))
    headers, keyed, notes = zip(*compute(*map(delayed(_describe), parts)), strict=True)
    for text in dict.fromkeys(text for own in notes for text in own):
        note(text)
    header = common_header(headers, name)
    shared = delayed([header], traverse=False)
    if any(keyed):
        ready = persist(*by_id([delayed(_keyed)(part, shared) for part in parts]))
    else:
        ready = persist(*(delayed(_aligned)(part, shared) for part in parts))
    compute(*map(delayed(len), ready))  # Dask loses inputs that are dropped before it has begun
    return Spread(header, ready)


def _partitions(sources: Sequence[Any]) -> tuple[Sequence[Delayed], str]:
    if isinstance(sources[0], DaskCollection):
        return persist(*np.ravel(sources[0].to_delayed())), "data"
    if not isinstance(sources[0], str | os.PathLike) or sources[0] == "-":
        raise OptionError(
            "--scheduler needs files that the workers can read, or a Dask collection."
        )
    paths = [os.path.abspath(source) for source in sources]
    more = f" and {len(paths) - 1} more" * (len(paths) > 1)
    return list(map(delayed, paths)), os.fspath(sources[0]) + more


def _size(source: Any) -> int:
    if isinstance(source, str):
        return os.path.getsize(source) if os.path.isfile(source) else 1 << 62  # its error is next
    return len(source)


def _settle(source: Any, reading: ReadOptions) -> ReadOptions:
    with holding_notes():
        return settled_options(source, reading)


def _read(source: Any, reading: ReadOptions, drop: Sequence[str]) -> _Part:
    if not _size(source):
        return _Part(Transactions(CSR.from_lists([]), []), None, [])
    with holding_notes() as notes:
        data = read_source(source, reading)
    if isinstance(data, Events):
        raise DataError(
            "Sequences are not mined on a cluster. Name a --layout.", source=data.elements.source
        )
    ids = data.ids if isinstance(data, Transactions) else None
    keys = None if ids is None else np.array(list(ids), object)
    return _Part(_blanked(data, drop), keys, notes if isinstance(source, str) else [])


def _blanked(data: Table, drop: Sequence[str]) -> Table:
    """Attributes that will be dropped lose their values now, so that numbers do no harm."""
    names = {name.strip() for word in drop for name in (word, *word.split(","))}
    if not isinstance(data, Dataset) or not names:
        return data
    attributes, columns = list(data.attributes), list(data.columns())
    for index, attribute in enumerate(attributes):
        if attribute.name in names:
            attributes[index], columns[index] = Attribute(attribute.name, "nominal"), NO_VALUES
    return data.with_columns(attributes, columns)


def _describe(part: _Part) -> tuple[Table, bool, list[str]]:
    return header_of(part.data), part.ids is not None, part.notes


def _aligned(part: _Part, header: list[Table]) -> Table:
    return aligned(part.data, header[0])


def _keyed(part: _Part, header: list[Table]) -> Keyed:
    baskets = aligned(part.data, header[0])
    assert isinstance(baskets, Transactions)
    return Keyed(baskets, np.zeros(0, object) if part.ids is None else part.ids)
