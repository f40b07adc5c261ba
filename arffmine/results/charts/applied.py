"""Charts of rules that were put to work: on test data, in segments, and as recommendations."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes

from arffmine.results.charts.bars import BARS, Bar, bar_chart, pattern_texts, tally_chart
from arffmine.results.charts.canvas import ACCENT, MUTED, Chart
from arffmine.results.charts.scatter import GRID
from arffmine.results.listing import Listing


def applied_charts(listing: Listing) -> list[Chart]:
    if "item" in listing.extra:
        offered = Counter(listing.extra["item"].tolist())
        return [tally_chart("The items offered most", "How many baskets get each.", offered)]
    if "difference" in listing.extra:
        return [_difference_chart(listing)]
    return [_test_chart(listing)] if "test_confidence" in listing.extra else []


def _difference_chart(listing: Listing) -> Chart:
    first = listing.head(BARS)
    columns = first.extra["segment"], pattern_texts(first), first.extra["difference"]
    bars = [
        Bar(f"{segment}: {rule}", abs(difference), f"{difference:+.3f}", f"rule-{row}")
        for row, (segment, rule, difference) in enumerate(zip(*columns, strict=True))
        if not np.isnan(difference)
    ]
    caption = "The confidence in a segment, less that in the others, for the first rows."
    return bar_chart("Differences between segments", caption, bars)


def _test_chart(listing: Listing) -> Chart:
    def draw(axes: Axes) -> None:
        points = np.column_stack([listing.column("confidence"), listing.extra["test_confidence"]])
        points = points[np.isfinite(points).all(axis=1)]
        cells = (points * GRID).astype(int) @ [GRID + 1, 1]  # one dot for those that would overlap
        points = points[np.unique(cells, return_index=True)[1]]
        ends = (points.min(initial=0.9) - 0.03, 1.02)
        axes.plot(ends, ends, "--", color=MUTED, linewidth=0.8)
        axes.plot(*points.T, "o", color=ACCENT, markersize=4, markeredgewidth=0, alpha=0.7)
        axes.set(xlabel="confidence", ylabel="test confidence", xlim=ends, ylim=ends)
        axes.grid()

    return Chart("Do the rules hold?", "Under the line, a rule is weaker in the test data.", draw)
