"""From a table to a run of Apriori or FPGrowth: refusals, encoding, and Weka's faults."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.local import LocalCounter
from arffmine.errors import DataError
from arffmine.miners.options import AprioriOptions, FPGrowthOptions, MinerOptions
from arffmine.miners.record import WekaRun
from arffmine.model.dataset import MISSING, Attribute, Dataset, SparseCells
from arffmine.model.items import Item, to_transactions, whole_weights
from arffmine.model.ragged import Array


class Job(NamedTuple):
    """Data that is encoded once, and may be mined with any thresholds."""

    counter: ItemCounter
    attributes: Sequence[Attribute]
    items: Sequence[Item]
    faults: Sequence[str] = ()
    commonest: float = 1.0  # with -R: the frequency of the commonest label

    def mine(self, options: MinerOptions, budget: Budget) -> WekaRun:
        """`options` must give the same items as those that the job was encoded for."""
        if isinstance(options, AprioriOptions):
            from arffmine.miners.apriori import mine_apriori

            if options.max_support == 1:  # this drops no rule, but Weka echoes it
                options = replace(options, max_support=self.commonest)
            run = mine_apriori(self.counter, self.attributes, options, budget)
        else:
            from arffmine.miners.fpgrowth import mine_fpgrowth

            assert isinstance(options, FPGrowthOptions)
            run = mine_fpgrowth(self.counter, self.attributes, options, budget)
        return run._replace(faults=(*self.faults, *run.faults))


def mine(data: Dataset, options: MinerOptions, budget: Budget) -> WekaRun:
    return encode(data, options).mine(options, budget)


def encode(data: Dataset, options: MinerOptions) -> Job:
    check_attributes(data.attributes, options, data.source)
    commonest = 1.0
    if isinstance(options, AprioriOptions) and options.remove_missing and len(data):
        data, commonest = _without_empty_attributes(data)
    items = items_of(data.attributes, options)
    counter = LocalCounter(to_transactions(data, items))
    if not counter.total:
        raise DataError("There are no rows to mine. Add some after @data.", source=data.source)
    return Job(counter, data.attributes, items, list(_faults(data, items, options)), commonest)


def items_of(attributes: Sequence[Attribute], options: MinerOptions) -> list[Item]:
    if isinstance(options, AprioriOptions):
        from arffmine.miners.apriori import apriori_items

        return apriori_items(attributes, options)
    from arffmine.miners.fpgrowth import fpgrowth_items

    assert isinstance(options, FPGrowthOptions)
    return fpgrowth_items(attributes, options)


def check_attributes(attributes: Sequence[Attribute], options: MinerOptions, source: str) -> None:
    """Refuse the first attribute that the miner cannot take, and say how to get past it."""
    binary = isinstance(options, FPGrowthOptions)
    unfit = [a for a in attributes if a.kind != "nominal" or (binary and len(a.labels) > 2)]
    if not unfit:
        return
    from shlex import quote

    (name, kind, labels, *_), miner = unfit[0], options.weka_class.rpartition(".")[2]
    command = f"arffmine {miner.lower()} {quote(source)}"
    bins = "--discretize all" if len(unfit) > 1 else f"--discretize {quote(name)}"
    cure = {
        "nominal": "Use Apriori, which takes any number of labels",
        "numeric": f"Bin it: {command} {bins}{' --bins 2' * binary}. If its numbers are labels, "
        "such as 0 and 1, declare them in braces or use the NumericToNominal filter",
        "string": "Make labels of it with the StringToNominal filter",
    }.get(kind, "Make it nominal")
    raise DataError(
        f"{miner} needs nominal attributes{' of one or two labels' * binary}, but {name!r} "
        + (f"has {len(labels)}" if kind == "nominal" else f"is {kind}")
        + (f", and {len(unfit) - 1} more do not suit it" if len(unfit) > 1 else "")
        + f". {cure}. Or leave it out: {command} --drop {quote(name)}",
        source=source,
    )


def _without_empty_attributes(data: Dataset) -> tuple[Dataset, float]:
    """What -R leaves of the data, and the frequency of its commonest label."""
    weights, columns = whole_weights(data), list(data.columns())
    total = len(data) if weights is None else int(weights.sum())
    highest = []
    for attribute, (values, rows, fill) in zip(data.attributes, columns, strict=True):
        own = weights if weights is None or rows is None else weights[rows]
        counts = np.bincount(values.astype(np.intp) - MISSING, own, len(attribute.labels) + 2)
        counts[int(fill) - MISSING] += total - counts.sum()
        highest.append(int(counts[1:].max()))
    kept = np.flatnonzero(highest).tolist()
    if 0 < len(kept) < len(columns):
        data = data.with_columns([data.attributes[i] for i in kept], [columns[i] for i in kept])
    return data, max(highest) / max(total, 1)


def _faults(data: Dataset, items: Sequence[Item], options: MinerOptions) -> Iterator[str]:
    """The faults of Weka that the data and options bring out, whatever is found."""
    if data.weights is not None and (data.weights != 1).any():
        yield "row_weights"
    sparse = _sparse_part(data)
    if isinstance(options, AprioriOptions):
        if options.car and options.zero_as_missing:
            yield "car_zero"
        if options.car and options.class_index.lower() == "first":
            yield "class_first"
        one_label = [len(attribute.labels) == 1 for attribute in data.attributes]
        if sparse and not options.zero_as_missing and MISSING in sparse.fill[one_label]:
            yield "sparse_one_label"
    elif sparse and _lists_other_than(sparse, items):
        yield "sparse_entries"


def _sparse_part(data: Dataset) -> SparseCells | None:
    """The rows that the file has in braces."""
    marked = data.sparse_rows
    if marked is None or not marked.any() or not isinstance(data.cells, SparseCells):
        return None
    return data.cells if marked.all() else data.cells.take(marked)


def _lists_other_than(cells: SparseCells, items: Sequence[Item]) -> bool:
    """Whether the cells that are listed are not just those that hold an item."""
    label: Array = np.full(len(cells.fill), MISSING - 1, np.int8)
    label[[item.attribute for item in items]] = [item.label for item in items]
    if (cells.fill == label).any():
        return True
    if label.min() == label.max():  # the usual case, and much quicker
        return bool((cells.values != label[0]).any())
    return bool((cells.values != label[cells.attributes.values]).any())
