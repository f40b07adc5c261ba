"""Which charts suit which result."""

from arffmine.model.rules import Rules
from arffmine.model.sequences import SequenceRules
from arffmine.results.charts.bars import (
    BARS,
    Bar,
    bar_chart,
    percent,
    size_chart,
)
from arffmine.results.charts.canvas import Chart
from arffmine.results.charts.graph import graph_chart
from arffmine.results.charts.scatter import scatter_chart
from arffmine.results.listing import Listing, Side
from arffmine.results.notation import Speller


def pattern_charts(listing: Listing) -> list[Chart]:
    found = listing.found
    if not len(found):
        return _item_charts(listing)
    if isinstance(found, Side):
        charts = [_commonest(listing, found), size_chart(listing.noun, found.lengths)]
    else:
        charts = [scatter_chart(found)] if listing.has_counts else []
        charts.append(graph_chart(found) if isinstance(found, Rules) else _surest(found))
    return charts + _item_charts(listing)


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


def _texts(side: Side) -> list[str]:
    which, texts, _ = Speller(side).cells(side)
    return [texts[position] for position in which]


def _commonest(listing: Listing, found: Side) -> Chart:
    """Single items have a chart of their own."""
    rows = (found.lengths >= min(found.lengths.max(), 2)).nonzero()[0]
    rows = rows[(-found.count[rows]).argsort(kind="stable")[:BARS]]
    best = found.take(rows)
    bars = [
        Bar(
            text,
            count,
            percent(count / found.total) if found.total else f"{count:,}",
            f"rule-{row}",
        )
        for text, count, row in zip(_texts(best), best.count.tolist(), rows, strict=True)
    ]
    which = "of two items or more" if best.lengths.min() > 1 else "that were found"
    return bar_chart(f"The commonest {listing.noun}", f"Among those {which}.", bars)


def _surest(rules: SequenceRules) -> Chart:
    first = rules.take(slice(BARS))
    sides = zip(_texts(first.premise), _texts(first.consequence), strict=True)
    bars = [
        Bar(" => ".join(texts), confidence, percent(confidence), f"rule-{row}")
        for row, (texts, confidence) in enumerate(
            zip(sides, first.measure("confidence"), strict=True)
        )
    ]
    return bar_chart("The strongest rules", "The confidence of each.", bars)
