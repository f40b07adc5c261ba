"""The page of one of Weka's runs: the patterns, the search and Weka's own text."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from arffmine.io.text.output import as_text
from arffmine.results.charts.bars import BARS, Bar, bar_chart
from arffmine.results.charts.canvas import ACCENT, Chart
from arffmine.results.charts.choice import pattern_charts
from arffmine.results.html.pages import patterns_page
from arffmine.results.listing import Listing
from arffmine.results.result import Chunks
from arffmine.weka.associator import Cycle, Run

MOST_TEXT = 1 << 18  # characters of Weka's report
MOST_CYCLES = 500


def weka_page(listing: Listing, text: Chunks, run: Run) -> Chunks:
    (lines, is_cut), cycles = _first_lines(text), run.cycles
    return patterns_page(
        listing,
        "weka/page.html",
        miner=run.options.title,
        charts=run_charts(listing),
        weka_lines=lines,
        weka_is_cut=is_cut,
        explanation=list(run.explanation()),
        cycles=list(enumerate(cycles, 1))[-MOST_CYCLES:],
        cycle_chart=cycle_chart(cycles) if cycles else None,
    )


def _first_lines(chunks: Chunks) -> tuple[list[str], bool]:
    text = ""
    for chunk in chunks:
        text += as_text([chunk])
        if len(text) > MOST_TEXT:
            return text[:MOST_TEXT].split("\n")[:-1], True
    return text.strip("\n").split("\n") if text else [], False


def run_charts(listing: Listing) -> list[Chart]:
    """Segments of a numeric target are told apart by its average, not by how common they are."""
    if "average" not in listing.extra or not len(listing):
        return pattern_charts(listing)
    first = listing.head(BARS)
    segments = zip(first.sides["items"].names(), first.extra["average"].tolist(), strict=True)
    bars = [
        Bar(", ".join(tests), abs(average), f"{average:,.6g}", f"rule-{row}")
        for row, (tests, average) in enumerate(segments)
    ]
    return [bar_chart("The first segments", "The average of the target in each.", bars)]


def cycle_chart(cycles: Sequence[Cycle]) -> Chart:
    def draw(axes: Axes) -> None:
        support, _, itemsets, rules = zip(*cycles, strict=True)
        every = len(cycles) // 40 + 1
        axes.plot(support, itemsets, "o-", color=ACCENT, label="itemsets", ms=4, markevery=every)
        axes.plot(
            support, rules, "s--", color="#b35c00", label="rules found", ms=3.5, markevery=every
        )
        axes.set(xlabel="minimum support", yscale="symlog")
        axes.set_ylim(-0.1, 1.5 * max(*itemsets, *rules, 1))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.invert_xaxis()
        axes.legend(frameon=False, loc="upper left")
        axes.grid()

    return Chart("The search", "What each cycle found as the support came down.", draw)
