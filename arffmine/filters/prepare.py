"""`--drop`, `--discretize` and `--bins`: Weka's filters by attribute name."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from typing import TypeVar, cast

import numpy as np

from arffmine.errors import OptionError
from arffmine.filters.cuts import DEFAULT_BINS, MAX_BINS
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.transactions import Transactions
from arffmine.options import Options, option, positions_of

Data = TypeVar("Data", bound=Dataset | Transactions)


class PrepareOptions(Options):
    """Preparing the data"""

    drop: tuple[str, ...] = option(
        None, (), "Leave out these attributes or items.", metavar="NAMES"
    )
    discretize: tuple[str, ...] = option(
        None, (), "Cut these numeric attributes, or all, into bins of equal width.", metavar="NAMES"
    )
    bins: int | None = option(
        None,
        None,
        f"How many bins. Alone, it bins all numeric attributes. Default: {DEFAULT_BINS}.",
        at_least=1,
        at_most=MAX_BINS,
    )


def prepare(data: Data, options: PrepareOptions) -> Data:
    """The data without what is dropped, and with the named numbers in bins."""
    prepared: Dataset | Transactions = data
    if options.drop:
        prepared = without(prepared, options.drop)
    if options.discretize or options.bins:
        if not isinstance(prepared, Dataset):
            raise OptionError(
                "Baskets have no numbers to bin. Leave out --discretize and --bins, "
                "or use --layout table.",
                source=data.source,
            )
        prepared = _discretized(prepared, options)
    return cast(Data, prepared)


def without(data: Data, names: Iterable[str]) -> Data:
    if isinstance(data, Dataset):
        from arffmine.filters.clean import Remove

        dropped = as_range(positions_of(names, data.names, "attribute"))
        return cast(Data, Remove(attributes=dropped).transform(data, None))
    kept = np.ones(len(data.labels), bool)
    kept[positions_of(names, data.labels, "item")] = False
    indptr, items = data.keep_items(kept).baskets
    baskets = CSR(indptr, (kept.cumsum() - 1).astype(items.dtype)[items])
    return cast(Data, replace(data, baskets=baskets, labels=list(compress(data.labels, kept))))


def _discretized(data: Dataset, options: PrepareOptions) -> Dataset:
    from arffmine.filters.discretize import Discretize

    chosen = "first-last"
    if options.discretize and (options.discretize != ("all",) or "all" in data.names):
        indices = positions_of(options.discretize, data.names, "attribute")
        for name, kind, *_ in (
            data.attributes[i] for i in indices if not data.attributes[i].is_number
        ):
            raise OptionError(
                f"{name!r} is {kind}, and only numbers can be binned. Take it out of --discretize.",
                source=data.source,
            )
        chosen = as_range(indices)
    return Discretize(attributes=chosen, bins=options.bins or DEFAULT_BINS).transform(data, None)


def as_range(indices: Iterable[int]) -> str:
    return ",".join(str(index + 1) for index in indices)
