"""Which charts suit which result."""

import numpy as np

from arffmine.model.ordering import nearly_equal
from arffmine.model.rules import Rules
from arffmine.results.charts.applied import applied_charts
from arffmine.results.charts.bars import BARS, Bar, bar_chart, pattern_texts, percent, size_chart
from arffmine.results.charts.canvas import CHARTS_ACROSS, Chart
from arffmine.results.charts.graph import graph_chart
from arffmine.results.charts.scatter import scatter_chart
from arffmine.results.listing import LEADING, SIDE_COUNTS, Listing, Side


def pattern_charts(listing: Listing) -> list[Chart]:
    found = listing.found
    if not len(found):
        return _item_charts(listing)
    if isinstance(found, Side):
        return [
            _commonest(listing, found),
            size_chart(listing.noun, found.lengths),
            *_item_charts(listing),
        ]
    charts = [*([scatter_chart(found)] if listing.has_counts else []), *applied_charts(listing)]
    if not listing.extra.keys() & LEADING:  # there, a rule has several rows
        title = _title_of_first(listing)
        charts.append(
            graph_chart(found, title) if isinstance(found, Rules) else _first(listing, title)
        )
    return (charts + _item_charts(listing))[:CHARTS_ACROSS]


def _title_of_first(listing: Listing) -> str:
    """What the first rules have in common. Read off the columns, it is true of any order."""
    figures = listing.figures() if len(listing) > BARS else {}  # a few are in order by chance
    for name, column in reversed(figures.items()):
        if column.dtype.kind in "iuf" and name not in SIDE_COUNTS:
            before, after = column[:-1], column[1:]
            differs = ~(nearly_equal(before, after) | np.isnan(after))
            for end, follows in ("highest", np.greater), ("lowest", np.less):
                if differs.any() and follows(before, after).all(where=differs):
                    return f"The rules with the {end} {name.replace('_', ' ')}"
    return "The first rules"


def _item_charts(listing: Listing) -> list[Chart]:
    """None for a result that was read from CSV, which lacks the items' counts."""
    labels, counts, total = listing.origin.labels, listing.item_counts(), listing.found.total
    if counts is None or not counts.any() or not total:
        return []
    bars = [
        Bar(labels[item], counts[item], percent(counts[item] / total), f"item-{item}")
        for item in (-counts).argsort(kind="stable")[:BARS].tolist()
        if counts[item]
    ]
    return [bar_chart("The commonest items", f"The share of {listing.unit} with each.", bars)]


def _commonest(listing: Listing, found: Side) -> Chart:
    """Single items have a chart of their own."""
    rows = (found.lengths >= min(found.lengths.max(), 2)).nonzero()[0]
    rows = rows[(-found.count[rows]).argsort(kind="stable")[:BARS]]
    best = listing.take(rows)
    bars = [
        Bar(
            text,
            count,
            percent(count / found.total) if found.total else f"{count:,}",
            f"rule-{row}",
        )
        for text, count, row in zip(pattern_texts(best), best.count.tolist(), rows, strict=True)
    ]
    which = "of two items or more" if found.lengths[rows].min() > 1 else "that were found"
    return bar_chart(f"The commonest {listing.noun}", f"Among those {which}.", bars)


def _first(listing: Listing, title: str) -> Chart:
    first = listing.head(BARS)
    rules = zip(pattern_texts(first), first.column("confidence"), strict=True)
    bars = [Bar(text, sure, percent(sure), f"rule-{row}") for row, (text, sure) in enumerate(rules)]
    return bar_chart(title, "The confidence of each.", bars)
