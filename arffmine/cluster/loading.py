"""Reading a set of files or a Dask collection on the workers."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from dask.base import compute, persist
from dask.delayed import Delayed, delayed

from arffmine.cluster.partitioned import DaskCollection
from arffmine.cluster.shuffle import Keyed, by_id
from arffmine.cluster.spread import SpreadParts
from arffmine.errors import DataError, OptionError, holding_notes, note
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.layouts import several
from arffmine.io.layouts.alignment import NO_VALUES, Rows, aligned, common_header, header_of
from arffmine.io.layouts.keeping import Loaded
from arffmine.io.layouts.spelling import spellings, with_labels
from arffmine.io.load import FOR_BASKETS
from arffmine.io.options import Outline, ReadOptions
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.guard import protect
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.transactions import Data, Transactions

NO_BINS = "Leave numbers out with --drop, or leave out --scheduler to mine on this machine."
Common = tuple[Rows, DictionaryColumn | None]  # the header, and what its labels become


class _Part(NamedTuple):
    loaded: Loaded
    notes: list[str]


class _Account(NamedTuple):
    """What the other partitions need to know of one."""

    header: Loaded  # with no rows
    counts: Counter[str]
    rows: int
    ends: tuple[str, str] | None  # its first and last id
    folds_case: bool
    notes: list[str]


def load_spread(
    sources: Sequence[Any], reading: ReadOptions, preparing: PrepareOptions
) -> SpreadParts[Data]:
    """The largest partition is the model for the others: a tiny one may not show its layout."""
    if preparing.asks_for_bins:
        raise OptionError(f"Bins need all rows in one place. {NO_BINS}")
    raw, name = _partitions(sources)
    if isinstance(sources[0], DaskCollection):
        reading = replace(reading, ids=reading.ids or "shared")
    largest = int(np.argmax(compute(*map(delayed(several.size_of), raw))))
    (model,) = persist(delayed(_read)(raw[largest], reading, preparing.drop, None))
    like = delayed(_outline)(model).compute()
    others = (delayed(_read)(part, reading, preparing.drop, like) for part in raw)
    parts = persist(*(model if at == largest else part for at, part in enumerate(others)))
    accounts = compute(*map(delayed(_account), parts))
    header, labels = _common(accounts, name, reading)
    shared = delayed([(header, labels)], traverse=False)
    ends = [account.ends for account in accounts if account.ends]
    if ends and reading.ids != "separate":
        ready = persist(*by_id([delayed(_keyed)(part, shared) for part in parts]))
    else:
        ready = persist(*(delayed(_aligned)(part, shared) for part in parts))
    rows = sum(compute(*map(delayed(len), ready)))  # Dask loses inputs that are dropped too soon
    several.are_shared(ends, sum(account.rows for account in accounts) - rows, reading, name)
    return SpreadParts(
        with_labels(header, labels) if isinstance(header, Transactions) else header, ready
    )


def _partitions(sources: Sequence[Any]) -> tuple[Sequence[Delayed], str]:
    if isinstance(sources[0], DaskCollection):
        return persist(*np.ravel(sources[0].to_delayed())), "data"
    if not isinstance(sources[0], str | os.PathLike) or sources[0] == "-":
        raise OptionError(
            "--scheduler needs files that the workers can read, or a Dask collection."
        )
    for path in sources:
        protect(path)
    return [delayed(os.path.abspath(path)) for path in sources], several.name_of(sources)


def _read(source: Any, reading: ReadOptions, drop: Sequence[str], like: Outline | None) -> _Part:
    with holding_notes() as notes:
        loaded = several.read_part(source, reading, FOR_BASKETS._replace(like=like))
    data = _blanked(several.rows_of(loaded), drop)
    return _Part(loaded._replace(data=data), notes if isinstance(source, str) else [])


def _outline(part: _Part) -> Outline | None:
    return part.loaded.outline


def _blanked(data: Rows, drop: Sequence[str]) -> Rows:
    """Attributes that will be dropped lose their values now, so that numbers do no harm."""
    names = {name.strip() for word in drop for name in (word, *word.split(","))}
    if not isinstance(data, Dataset) or not names:
        return data
    attributes, columns = list(data.attributes), list(data.columns())
    for index, attribute in enumerate(attributes):
        if attribute.name in names:
            attributes[index], columns[index] = Attribute(attribute.name, "nominal"), NO_VALUES
    return data.with_columns(attributes, columns)


def _account(part: _Part) -> _Account:
    data, ids = several.rows_of(part.loaded), several.ids_of(part.loaded)
    counts = (
        zip(data.labels, data.item_counts.tolist(), strict=True)
        if isinstance(data, Transactions)
        else ()
    )
    ends = (ids[0], ids[len(ids) - 1]) if ids else None
    folds = several.folds_case(part.loaded)
    return _Account(
        part.loaded._replace(data=header_of(data)),
        Counter(dict(counts)),
        len(data),
        ends,
        folds,
        part.notes,
    )


def _common(accounts: Sequence[_Account], name: str, reading: ReadOptions) -> Common:
    remarks = list(dict.fromkeys(text for account in accounts for text in account.notes))
    several.check_items([account.header for account in accounts], reading, name)
    header, labels = common_header([several.rows_of(a.header) for a in accounts], name), None
    if isinstance(header, Transactions):
        counts = np.array([sum(a.counts[label] for a in accounts) for label in header.labels])
        folds = any(account.folds_case for account in accounts)
        labels = spellings(header.labels, lambda: counts, reading, remarks, folds=folds)
    else:
        for attribute in (a for a in header.attributes if a.is_number):
            problem = (
                f"{attribute.name!r} is {attribute.kind}, and bins need all rows in one place."
            )
            raise DataError(f"{problem} {NO_BINS}", source=name)
    for remark in remarks:
        note(remark)
    return header, labels


def _aligned(part: _Part, common: list[Common]) -> Rows:
    header, labels = common[0]
    data = aligned(several.rows_of(part.loaded), header)
    return with_labels(data, labels) if isinstance(data, Transactions) else data


def _keyed(part: _Part, common: list[Common]) -> Keyed:
    baskets, ids = _aligned(part, common), several.ids_of(part.loaded)
    assert isinstance(baskets, Transactions)
    if ids is None and len(baskets):
        raise DataError(
            "This has no ids, but other files do. Give --ids separate.", source=baskets.source
        )
    return Keyed(baskets, np.array(list(ids or ()), object))
