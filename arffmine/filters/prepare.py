"""`--drop`, and the bins that the options ask for: Weka's filters by attribute name."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress
from typing import TypeVar, cast

import numpy as np

from arffmine.errors import OptionError
from arffmine.filters.cuts import DEFAULT_BINS, ITEM_BINS
from arffmine.filters.options import BinOptions, bins_option
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.positions import attributes_named
from arffmine.model.transactions import Transactions
from arffmine.options import option, positions_of

Data = TypeVar("Data", bound=Dataset | Transactions)


class PrepareOptions(BinOptions):
    """Preparing the data"""

    drop: tuple[str, ...] = option(
        None, (), "Leave out these attributes or items.", metavar="NAMES"
    )


class LabelOptions(PrepareOptions):
    """Preparing the data

    For the commands that give every number a label, whether they are asked to or not.
    """

    bins: int | None = bins_option(
        f"How many bins a numeric column gets. Default: {ITEM_BINS}, of equal frequency; "
        f"but {DEFAULT_BINS} for the columns that --discretize names."
    )


def prepare(data: Data, options: PrepareOptions, spared: Collection[int] = ()) -> Data:
    """The data without what is dropped, and with the numbers that the options name in bins.

    Binning all numbers leaves out the attributes whose positions, after dropping, are `spared`.
    """
    data = without(data, options.drop)
    if not options.asks_for_bins:
        return data
    if not isinstance(data, Dataset):
        raise OptionError(
            "Baskets have no numbers to bin. Leave out --discretize, --bins and --cut, "
            "or use --layout table.",
            source=data.source,
        )
    from arffmine.filters.bin_policy import choose_bins

    return cast(Data, choose_bins(data, options, spared=spared).apply(data))


def without(data: Data, names: Sequence[str]) -> Data:
    if not names:
        return data
    if isinstance(data, Dataset):
        from arffmine.filters.base import with_attributes

        dropped = set(attributes_named(names, data.names, source=data.source))
        left = [index for index in range(len(data.attributes)) if index not in dropped]
        return cast(Data, with_attributes(data, left))
    kept = np.ones(len(data.labels), bool)
    kept[positions_of(names, data.labels, "item")] = False
    indptr, items = data.keep_items(kept).baskets
    baskets = CSR(indptr, (kept.cumsum() - 1).astype(items.dtype)[items])
    return cast(Data, replace(data, baskets=baskets, labels=list(compress(data.labels, kept))))
