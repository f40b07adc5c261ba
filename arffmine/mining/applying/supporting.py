"""The rows behind a pattern."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.errors import OptionError, holding_notes
from arffmine.io.text.dictionary import pick
from arffmine.mining.applying.holding import baskets_with
from arffmine.mining.applying.matching import matched
from arffmine.mining.applying.recounting import pattern_paths, sequence_holders
from arffmine.model.dataset import Dataset
from arffmine.model.transactions import Data
from arffmine.results.listing import Listing
from arffmine.results.notation import quote_name

BYTES_PER_ID = 80


def supporting_rows(
    listing: Listing, data: Data | None, hierarchy: Any, budget: Budget
) -> list[list[str] | list[int]]:
    """For each pattern, the ids that hold all of it; or, if there are none, row numbers from 1."""
    if data is None:
        raise OptionError(
            "This result does not hold its data. Name it with --test FILE, "
            "or in Python as supporting(i, data)."
        )
    with holding_notes():
        match = matched(listing, data, hierarchy)
    whole = pattern_paths(listing, match)[0]
    budget.check(int(listing.count.sum()) * BYTES_PER_ID)
    if listing.unit == "sequences":
        holders = sequence_holders(listing, data, match, whole, budget)
    else:
        holders = baskets_with(whole, match.baskets)
    if (ids := ids_of(data)) is None:
        return list(holders._replace(values=holders.values + 1).tolist())
    return list(holders._replace(values=np.array(list(pick(ids, holders.values)), object)).tolist())


def with_supporting(listing: Listing, data: Data | None, hierarchy: Any, budget: Budget) -> Listing:
    rows = supporting_rows(listing, data, hierarchy, budget)
    cells = [", ".join(quote_name(str(one)) for one in ids) for ids in rows]
    return listing.with_columns({"supporting": np.array(cells, object)})


def ids_of(data: Data) -> Sequence[str] | None:
    if not isinstance(data, Dataset):
        return data.ids

    from arffmine.filters.items import row_ids

    return row_ids(data)
