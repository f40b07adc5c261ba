"""Patterns as a pandas DataFrame."""

import numpy as np
import pandas as pd

from arffmine.errors import OptionError
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.results.garbage import collector_paused
from arffmine.results.listing import Listing, Side, widened

MLXTEND_UNDEFINED = {"conviction": np.inf, "zhangs_metric": 0.0, "certainty": 0.0}  # for 0 / 0


@collector_paused()
def data_frame(listing: Listing, style: str | None) -> pd.DataFrame:
    if style not in (None, "mlxtend"):
        raise OptionError(f'There is no style {style!r}. Use style="mlxtend", or leave it out.')
    frame = pd.DataFrame(_mlxtend_columns(listing) if style else _columns(listing), copy=False)
    frame.attrs.update(listing.origin.facts, total=listing.found.total)
    return frame


def _columns(listing: Listing) -> dict[str, Array]:
    return {
        name: column.shared_names() if isinstance(column, Side) else widened(column)
        for name, column in listing.columns().items()
    }


def _mlxtend_columns(listing: Listing) -> dict[str, Array]:
    found = listing.found
    if isinstance(found, Itemsets):
        return {"support": found.support, "itemsets": _frozensets(found)}
    if not isinstance(found, Rules):
        raise OptionError(f"mlxtend has no {listing.kind}. Leave out style.")
    columns = {
        "antecedents": _frozensets(found.premise),
        "consequents": _frozensets(found.consequence),
        "antecedent support": found.measure("coverage"),
        "consequent support": found.consequence.support * (1 if listing.has_counts else np.nan),
        **{name: found.measure(name) for name in ("support", "confidence", "lift")},
        "representativity": np.ones(len(found)),  # the share of rows with no unknown cell
        **{name: found.measure(name) for name in ("leverage", "conviction")},
        "zhangs_metric": found.measure("zhang"),
        **{name: found.measure(name) for name in ("jaccard", "certainty", "kulczynski")},
    }
    for title, value in MLXTEND_UNDEFINED.items() if listing.has_counts else ():
        columns[title][np.isnan(columns[title])] = value
    return columns


def _frozensets(side: Side) -> Array:
    once, which = side.distinct()
    return np.fromiter(map(frozenset, once.names()), object, len(once))[which]
