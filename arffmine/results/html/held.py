"""Which rows of a large result its page holds."""

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.measures import lowest_is_best
from arffmine.results.charts.scatter import Marks
from arffmine.results.html.columns import offered_figures
from arffmine.results.listing import Listing

MOST_PATTERNS = 25_000  # with every measure, about 9 MB
BEST_OF_EACH = 200


def held_rows(listing: Listing, marks: Marks | None) -> Array:
    """The first rows, the best by each figure, and one for each dot of the chart; in order."""
    rows = [np.arange(min(len(listing), MOST_PATTERNS))]
    if len(listing) > MOST_PATTERNS:
        rows += [marks.rule] if marks else []
        for name, column in offered_figures(listing):
            if column.dtype.kind in "iuf":
                rows.append(_lowest(column * (1.0 if lowest_is_best(name) else -1.0)))
    return np.unique(np.concatenate(rows))


def _lowest(values: Array) -> Array:
    """As a stable sort would begin: a tie goes to the earlier row, and NaN is last."""
    last = np.partition(values, BEST_OF_EACH - 1)[BEST_OF_EACH - 1]
    near = (~(values > last)).nonzero()[0]
    return np.asarray(near[values[near].argsort(kind="stable")[:BEST_OF_EACH]])
