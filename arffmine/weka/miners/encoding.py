"""From a table to the baskets that a miner counts, and the faults of Weka on the way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.parts import Parts
from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import MISSING, Attribute, Dataset, SparseCells
from arffmine.model.items import Item, every_item, label_counts, to_transactions, whole_weights
from arffmine.model.itemsets import Itemsets
from arffmine.model.transactions import Transactions
from arffmine.weka.miners.options import DescentOptions
from arffmine.wording import shell_line

BYTES_PER_CELL = 24
TABLE_FAULTS = {
    "sparse_one_label": "Weka cannot tell a sparse row that lists a one-label attribute from one "
    "that omits it. Here an omitted one is absent.",
    "row_weights": "Weka refuses row weights. Here a row counts as many times as its weight.",
}


class Encoded(NamedTuple):
    """Data that is encoded once, and may be mined with any thresholds."""

    counter: ItemCounter
    attributes: Sequence[Attribute]
    items: Sequence[Item]
    faults: Sequence[str] = ()
    commonest: float = 1.0  # with -R: the frequency of the commonest label


def encode(parts: Parts[Dataset], options: DescentOptions) -> Encoded:
    declared, source = parts.header.attributes, parts.header.source
    refuse_unfit(parts.header, options.title, options.title.lower(), options.is_binary)
    highest = np.ones(len(declared), np.int64)
    removes = options.drops_unused
    if removes:
        highest = np.array([counts.max(initial=0) for counts in total_label_counts(parts)])
    kept = np.flatnonzero(highest).tolist() or [0]
    attributes = [declared[index] for index in kept]
    items = options.items(attributes)
    in_data = (
        [item._replace(attribute=kept[item.attribute]) for item in items] if removes else items
    )
    counter = parts.map(partial(to_transactions, items=in_data)).counter()
    refuse_empty(counter.total, source)
    faults = dict.fromkeys(
        chain(*parts.each(partial(table_faults, items=in_data, binary=options.is_binary)))
    )
    commonest = int(highest.max()) / counter.total if removes else 1.0
    return Encoded(counter, attributes, items, list(faults), commonest)


def nominal_baskets(data: Dataset, miner: str, command: str) -> tuple[Transactions, list[Item]]:
    """Every label as an item."""
    refuse_unfit(data, miner, command)
    items = every_item(data.attributes)
    baskets = to_transactions(data, items)
    refuse_empty(baskets.total, data.source)
    return baskets, items


def repeated_rows(data: Dataset, budget: Budget) -> Dataset:
    """Each row as many times as its weight."""
    if (weights := whole_weights(data)) is not None:
        budget.check(float(weights.sum()) * len(data.attributes) * BYTES_PER_CELL)
        data = data.take(np.arange(len(data)).repeat(weights))
    return replace(data, weights=None)


def named_itemsets(sets: Sequence[Sequence[str]], counts: Array, total: int) -> Itemsets:
    ids: dict[str, int] = {}
    paths = CSR.from_lists([{ids.setdefault(name, len(ids)) for name in names} for names in sets])
    return Itemsets.from_paths(paths, counts, list(ids), total)


def refuse_empty(rows: int, source: str) -> None:
    if not rows:
        raise DataError("There are no rows to mine. Add some after @data.", source=source)


def refuse_unfit(data: Dataset, miner: str, command: str, binary: bool = False) -> None:
    """Refuse the first attribute that the miner cannot take, and say how to get past it."""
    unfit = [a for a in data.attributes if a.kind != "nominal" or (binary and len(a.labels) > 2)]
    if not unfit:
        return
    (name, kind, labels, *_), start = unfit[0], ["arffmine", command, data.source]
    bins = ["--discretize", "all" if len(unfit) > 1 else name, *["--bins", "2"] * binary]
    cure = {
        "nominal": "Use Apriori, which takes any number of labels",
        "numeric": f"Bin it: {shell_line([*start, *bins])}. If its numbers are labels, "
        "such as 0 and 1, declare them in braces or use the NumericToNominal filter",
        "string": "Make labels of it with the StringToNominal filter",
    }.get(kind, "Make it nominal")
    raise DataError(
        f"{miner} needs nominal attributes{' of one or two labels' * binary}, but {name!r} "
        + (f"has {len(labels)}" if kind == "nominal" else f"is {kind}")
        + (f" (one of {len(unfit)} that do not suit it)" if len(unfit) > 1 else "")
        + f". {cure}. Or leave it out: {shell_line([*start, '--drop', name])}",
        source=data.source,
    )


def total_label_counts(parts: Parts[Dataset]) -> list[Array]:
    """For each attribute, how many rows have each label."""
    return [np.sum(counts, axis=0) for counts in zip(*parts.each(label_counts), strict=True)]


def table_faults(data: Dataset, items: Sequence[Item], binary: bool = False) -> list[str]:
    """The faults of Weka that the data brings out, whatever is found."""
    applies = {"row_weights": whole_weights(data) is not None}
    braces, cells = data.sparse_rows, data.cells
    if braces is not None and braces.any() and isinstance(cells, SparseCells):
        cells = cells if braces.all() else cells.take(braces)
        fills = cells.fill[[item.attribute for item in items if item.label == 0]].tolist()
        applies["sparse_one_label"] = MISSING in fills
        applies["sparse_entries"] = binary and (0 in fills or MISSING in cells.values)
    return [fault for fault in applies if applies[fault]]
