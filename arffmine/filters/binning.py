"""Giving every attribute of a table labels, so that it can be mined."""

from arffmine.errors import note
from arffmine.filters.bin_policy import choose_bins
from arffmine.filters.bins import Binning, Intervals
from arffmine.filters.options import BinOptions
from arffmine.filters.prepare import PrepareOptions, without
from arffmine.model.dataset import Dataset
from arffmine.wording import some_of

COLUMNS_DESCRIBED = 10


def labelled(data: Dataset, options: PrepareOptions, binning: Binning | None = None) -> Dataset:
    """`binning` may be another table's. Numbers that it does not cover get bins of their own."""
    data = without(data, options.drop)
    data = (item_binning(data, options) if binning is None else binning).apply(data)
    if any(attribute.kind == "numeric" for attribute in data.attributes):
        data = choose_bins(data, BinOptions(), for_items=True).apply(data)
    if unfit := [a.name for a in data.attributes if a.kind in ("date", "relational")]:
        note(f"Dates and nested tables give no items: {some_of(unfit)}.")
    return data


def item_binning(data: Dataset, options: BinOptions) -> Binning:
    """The bins of every number in a table from which nothing more is to be dropped."""
    binning = choose_bins(data, options, for_items=True)
    lines = [
        f"{name!r}: {some_of(bins.labels)}"
        for name, bins in binning.items()
        if isinstance(bins, Intervals)
    ]
    if lines[COLUMNS_DESCRIBED:]:
        lines[COLUMNS_DESCRIBED:] = [f"and {len(lines) - COLUMNS_DESCRIBED:,} more"]
    if lines:
        asked = {
            "as --cut says": options.cut,
            "of equal width for --discretize": options.discretize,
        }
        how = ", or else ".join([*filter(asked.get, asked), "of equal frequency"])
        heading = f"Numbers were cut into bins {how}. --bins, --cut and --drop change that."
        note("\n  ".join([heading, *lines]))
    return binning
