"""Patterns as a pandas DataFrame."""

import numpy as np
import pandas as pd

from arffmine.model.arrays import Array
from arffmine.results.garbage import collector_paused
from arffmine.results.listing import Listing, Side, distinct


def data_frame(listing: Listing) -> pd.DataFrame:
    sides = {name: _tuples(side) for name, side in listing.sides.items()}
    figures = {name: _widened(column) for name, column in listing.figures().items()}
    frame = pd.DataFrame(sides | figures, copy=False)
    frame.attrs.update(listing.origin.facts, total=listing.found.total)
    return frame


@collector_paused()
def _tuples(side: Side) -> Array:
    once, which = distinct(side)
    return np.fromiter(once.names(), object, len(once)).take(which)


def _widened(column: Array) -> Array:
    """A copy, whose counts do not overflow in the user's arithmetic."""
    return column.astype(np.int64 if column.dtype.kind in "iu" else column.dtype)
