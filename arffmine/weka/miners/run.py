"""From a table to a run of Apriori or FPGrowth: refusals, encoding, and Weka's faults."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.parts import Parts, Whole
from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Dataset, SparseCells
from arffmine.model.items import Item, to_transactions, whole_weights
from arffmine.weka.miners.options import AprioriOptions, FPGrowthOptions, MinerOptions
from arffmine.weka.miners.record import WekaRun


class Encoded(NamedTuple):
    """Data that is encoded once, and may be mined with any thresholds."""

    counter: ItemCounter
    attributes: Sequence[Attribute]
    items: Sequence[Item]
    faults: Sequence[str] = ()
    commonest: float = 1.0  # with -R: the frequency of the commonest label

    def mine(self, options: MinerOptions, budget: Budget) -> WekaRun:
        """`options` must give the same items as those that the job was encoded for."""
        if isinstance(options, AprioriOptions):
            from arffmine.weka.miners.apriori import mine_apriori

            if options.max_support == 1:  # this drops no rule, but Weka echoes it
                options = replace(options, max_support=self.commonest)
            run = mine_apriori(self.counter, self.attributes, options, budget)
        else:
            from arffmine.weka.miners.fpgrowth import mine_fpgrowth

            assert isinstance(options, FPGrowthOptions)
            run = mine_fpgrowth(self.counter, self.attributes, options, budget)
        return run._replace(faults=(*self.faults, *run.faults))


def encode(data: Dataset | Parts[Dataset], options: MinerOptions) -> Encoded:
    parts = Whole(data) if isinstance(data, Dataset) else data
    declared, source = parts.header.attributes, parts.header.source
    check_attributes(declared, options, source)
    highest = np.ones(len(declared), np.int64)
    removes = isinstance(options, AprioriOptions) and options.remove_missing
    if removes:
        by_attribute = zip(*parts.each(_label_counts), strict=True)
        highest = np.array([np.sum(counts, axis=0).max(initial=0) for counts in by_attribute])
    kept = np.flatnonzero(highest).tolist() or [0]
    attributes = [declared[index] for index in kept]
    items = items_of(attributes, options)
    in_data = (
        [item._replace(attribute=kept[item.attribute]) for item in items] if removes else items
    )
    counter = parts.map(partial(to_transactions, items=in_data)).counter()
    if not counter.total:
        raise DataError("There are no rows to mine. Add some after @data.", source=source)
    faults = dict.fromkeys(chain(*parts.each(partial(_faults, items=in_data, options=options))))
    commonest = int(highest.max()) / counter.total if removes else 1.0
    return Encoded(counter, attributes, items, list(faults), commonest)


def items_of(attributes: Sequence[Attribute], options: MinerOptions) -> list[Item]:
    if isinstance(options, AprioriOptions):
        from arffmine.weka.miners.apriori import apriori_items

        return apriori_items(attributes, options)
    from arffmine.weka.miners.fpgrowth import fpgrowth_items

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
        + (f" (one of {len(unfit)} that do not suit it)" if len(unfit) > 1 else "")
        + f". {cure}. Or leave it out: {command} --drop {quote(name)}",
        source=source,
    )


def _label_counts(data: Dataset) -> list[Array]:
    """For each attribute, how many rows have each label."""
    weights = whole_weights(data)
    total = len(data) if weights is None else weights.sum()
    counts = []
    for attribute, (values, rows, fill) in zip(data.attributes, data.columns(), strict=True):
        own = weights if weights is None or rows is None else weights[rows]
        by_code = np.bincount(values.astype(np.intp) - MISSING, own, len(attribute.labels) + 2)
        by_code[int(fill) - MISSING] += total - by_code.sum()
        counts.append(by_code[1:])
    return counts


def _faults(data: Dataset, items: Sequence[Item], options: MinerOptions) -> list[str]:
    """The faults of Weka that the data and options bring out, whatever is found."""
    applies = {"row_weights": whole_weights(data) is not None}
    if isinstance(options, AprioriOptions) and options.car:
        applies["car_zero"] = options.zero_as_missing
        applies["class_first"] = options.class_index.lower() == "first"
    braces, cells = data.sparse_rows, data.cells
    if braces is not None and braces.any() and isinstance(cells, SparseCells):
        cells = cells if braces.all() else cells.take(braces)
        fills = cells.fill[[item.attribute for item in items if item.label == 0]].tolist()
        applies["sparse_one_label"] = MISSING in fills
        if isinstance(options, FPGrowthOptions):
            applies["sparse_entries"] = 0 in fills or MISSING in cells.values
    return [fault for fault in applies if applies[fault]]
