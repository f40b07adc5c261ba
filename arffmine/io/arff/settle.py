"""What a header leaves open, and only all the rows together can settle."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arffmine.errors import DataError
from arffmine.io.arff.declarations import Declaration
from arffmine.io.arff.flaws import Flaws
from arffmine.io.arff.syntax import shown
from arffmine.model.dataset import MISSING, Column, Dataset, SparseCells


def settle_labels(data: Dataset, declarations: Sequence[Declaration], flaws: Flaws) -> Dataset:
    """Where a label list can be cut in two ways, the data so far has the labels of both."""
    if not any(declaration.comma_labels for declaration in declarations):
        return data
    attributes, columns = list(data.attributes), list(data.columns())
    for index, declaration in enumerate(declarations):
        if declaration.comma_labels:
            both, column = attributes[index].labels, columns[index]
            labels = _chosen_labels(declaration, both, column, flaws)
            position = {label: code for code, label in enumerate(labels)}
            attributes[index] = attributes[index]._replace(labels=labels)
            codes = [*(position.get(label, 0) for label in both), MISSING]
            values = np.array(codes, attributes[index].dtype)[column.values]
            columns[index] = column._replace(values=values)
    return data.with_columns(attributes, columns)


def _chosen_labels(
    declaration: Declaration, both: tuple[str, ...], column: Column, flaws: Flaws
) -> tuple[str, ...]:
    """Weka's labels, unless Weka cannot read the file and those cut at commas fit it."""
    name, line = shown(declaration.attribute.name), declaration.line
    used = {both[code] for code in np.unique(column.values).tolist() if code != MISSING}
    if flaws.first_repair and used <= set(declaration.comma_labels):
        flaws.repair(line, f"Some labels of {name} need quotes.", "misreads")
        return declaration.comma_labels
    if used <= set(declaration.attribute.labels):
        return declaration.attribute.labels
    raise DataError(
        f"Rows use the labels of {name} both whole and cut at their spaces. Put each in quotes.",
        source=flaws.source,
        line=line,
    )


def settle_omitted(data: Dataset, flaws: Flaws) -> Dataset:
    """Weka reads an omitted `{t}` as t. Rows that spell t out, and never give ?, mean absent."""
    cells = data.cells
    assert isinstance(cells, SparseCells) and data.sparse_rows is not None
    single = np.array([a.kind == "nominal" and len(a.labels) == 1 for a in data.attributes])
    if not single.any():
        return data
    listed, spelled = 0, False
    for rows, block in cells.attributes.blocks():
        start = cells.attributes.indptr[rows.start]
        is_single = single.take(block.values)
        if (is_single & (cells.values[start : start + len(is_single)] == MISSING)).any():
            return data
        listed += int(np.count_nonzero(is_single))
        spelled = spelled or (is_single & data.sparse_rows[rows].repeat(block.lengths)).any()
    if not spelled or listed == single.sum() * len(data):
        return data
    flaws.repair(
        None,
        "Sparse rows omit attributes of one label, such as {t}, to say that they are absent.",
        "misreads",
    )
    return replace(data, cells=cells._replace(fill=np.where(single, MISSING, cells.fill)))
