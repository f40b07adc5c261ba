"""Giving files or partitions that were read apart the same items or attributes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from arffmine.errors import DataError
from arffmine.io.grids.grouping import label_order
from arffmine.model.arrays import Array, indptr_of, narrowest
from arffmine.model.csr import CSR
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.transactions import Transactions

Rows = Dataset | Transactions
NO_VALUES = Column(np.zeros(0, np.int8), np.zeros(0, np.intp), MISSING)


def header_of(data: Rows) -> Rows:
    """No rows. A column of blanks is typed as numbers, but is no more numeric than nominal."""
    if isinstance(data, Dataset) and any(attribute.is_number for attribute in data.attributes):
        attributes = (
            Attribute(a.name, "nominal")
            if a.is_number and np.isnan(column.dense(len(data))).all()
            else a
            for a, column in zip(data.attributes, data.columns(), strict=True)
        )
        data = replace(data, attributes=tuple(attributes))
    return data.take(np.zeros(0, np.intp))


def common_header(headers: Sequence[Rows], source: str) -> Rows:
    """What one file with all the rows would have."""
    tables = [header for header in headers if isinstance(header, Dataset)]
    baskets = [header for header in headers if isinstance(header, Transactions)]
    if not tables:
        labels = _union_of_items([header.labels for header in baskets])
        return Transactions(CSR.from_lists([]), labels, source=source)
    for header in (header for header in baskets if header.labels):
        raise DataError(
            f"This has baskets, but {tables[0].source} is a table. Convert them to one form.",
            source=header.source,
        )
    attributes = _union_of_attributes(tables)
    cells = tuple(np.zeros(0, attribute.dtype) for attribute in attributes)
    return Dataset(tables[0].relation, attributes, cells, source=source)


def aligned(data: Rows, header: Rows) -> Rows:
    if isinstance(data, Transactions) and isinstance(header, Transactions):
        items = _recoding(data.labels, header.labels)[data.baskets.values]
        blocks = CSR(data.baskets.indptr, items).blocks()
        baskets = CSR.concatenate([block.sorted() for _, block in blocks])
        return replace(data, baskets=baskets, labels=header.labels)
    if isinstance(data, Transactions) or isinstance(header, Transactions):
        return header  # an empty partition among tables
    if data.attributes == header.attributes:
        return data
    own = dict(zip(data.names, zip(data.attributes, data.columns(), strict=True), strict=True))
    columns = [_recoded(*own[a.name], a) if a.name in own else NO_VALUES for a in header.attributes]
    return data.with_columns(header.attributes, columns)


def stacked(parts: Sequence[Rows], header: Rows) -> Rows:
    """The rows of parts that are aligned with this header."""
    weights = None
    if any(part.weights is not None for part in parts):
        weights = np.hstack(
            [np.ones(len(p), int) if p.weights is None else p.weights for p in parts]
        )
    if isinstance(header, Transactions):
        baskets = CSR.concatenate([p.baskets for p in parts if isinstance(p, Transactions)])
        return replace(header, baskets=baskets, weights=weights)
    tables = [part for part in parts if isinstance(part, Dataset)]
    sizes = np.array(list(map(len, tables)))
    columns = [_end_to_end(own, sizes) for own in zip(*(t.columns() for t in tables), strict=True)]
    rows = replace(header, cells=(np.zeros(sizes.sum(), np.int8),), weights=weights)
    return rows.with_columns(header.attributes, columns)


def _end_to_end(columns: Sequence[Column], sizes: Array) -> Column:
    """Sparse if all are, and omit the same value."""
    listed = [
        c.rows + start
        for c, start in zip(columns, indptr_of(sizes), strict=False)
        if c.rows is not None
    ]
    if len(listed) == len(columns) and len({column.fill for column in columns}) == 1:
        return Column(np.hstack([c.values for c in columns]), np.hstack(listed), columns[0].fill)
    return Column(np.hstack([c.dense(size) for c, size in zip(columns, sizes, strict=True)]))


def _recoded(attribute: Attribute, column: Column, common: Attribute) -> Column:
    if attribute.is_number and common.is_number:
        return column
    if not attribute.labels:
        return NO_VALUES
    codes = _recoding(attribute.labels, common.labels)
    return Column(codes[column.values], column.rows, codes[int(column.fill)])


def _recoding(own: Sequence[str], common: Sequence[str]) -> Array:
    """The common code of each own code. MISSING, as an index, finds itself at the end."""
    code_of = {label: code for code, label in enumerate(common)}
    return np.array([*map(code_of.__getitem__, own), MISSING], narrowest(len(common)))


def _union(lists: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(lists)))


def _union_of_items(lists: Sequence[Sequence[str]]) -> list[str]:
    """Baskets have their items sorted, and one-hot tables in the order of their columns."""
    names = _union(lists)
    if all((np.diff(label_order(own)) > 0).all() for own in lists):
        return [names[index] for index in label_order(names)]
    return names


def _union_of_attributes(tables: Sequence[Dataset]) -> tuple[Attribute, ...]:
    common: dict[str, Attribute] = {}
    for table in tables:
        for attribute in table.attributes:
            known = common.setdefault(attribute.name, attribute)
            kinds = {a.is_number for a in (known, attribute) if a.is_number or a.labels}
            if len(kinds) > 1 or attribute.kind == "relational":
                raise DataError(
                    f"{attribute.name!r} is {attribute.kind} here, and cannot be joined with that "
                    "of the other files. Join the files into one, or remove the column.",
                    source=table.source,
                )
            labels = tuple(_union([known.labels, attribute.labels]))
            common[attribute.name] = (attribute if attribute.is_number else known)._replace(
                labels=labels
            )
    for table in tables:  # only an item, {t}, can be missing from a file's header by nature
        for name in sorted(common.keys() - table.names):
            if len(common[name].labels) > 1 or common[name].is_number:
                raise DataError(
                    f"This lacks the attribute {name!r}, which other files have. Add it here, "
                    "or remove it there.",
                    source=table.source,
                )
    return tuple(common[name] for name in _union_of_items([table.names for table in tables]))
