"""`correlate`: are two things independent, and if not, how are they related?"""

from collections.abc import Iterable
from typing import Any

from arffmine.correlation.contingency import Contingency
from arffmine.correlation.report import correlation_csv, correlation_json, correlation_text
from arffmine.correlation.tables import (
    itemset_variable,
    table_variable,
    typed_table,
)
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.engine.parts import Whole
from arffmine.errors import OptionError, note
from arffmine.filters.binning import labelled
from arffmine.filters.items import ItemOptions, as_baskets
from arffmine.filters.prepare import LabelOptions, PrepareOptions
from arffmine.io.load import load_baskets
from arffmine.io.options import ReadOptions
from arffmine.keywords import takes
from arffmine.mining.selection import SelectOptions
from arffmine.mining.thresholds import SupportOptions
from arffmine.model.dataset import Dataset
from arffmine.model.items import whole_weights
from arffmine.model.measures import MeasureOptions
from arffmine.model.transactions import Data
from arffmine.options import Options, Settings, option
from arffmine.results.patterns import Patterns
from arffmine.results.result import Chunks, Result


class CorrelateOptions(Options):
    """Correlation"""

    counts: Any = option(
        None,
        None,
        "Counts in place of a file: four in row order, or rows with / between them.",
        metavar="N N N N",
    )
    alpha: float = option(None, 0.05, "The significance level.", above=0, at_most=0.5)
    all_pairs: bool = option(None, False, "Rank every pair of items, or of a table's attributes.")


RANKING_GROUPS = (SupportOptions, SelectOptions, MeasureOptions, ItemOptions)
GROUPS = (CorrelateOptions, *RANKING_GROUPS, ReadOptions, LabelOptions, BudgetOptions)


class Correlation(Result):
    """A contingency table and its test. Each measure is an attribute: `result.lift`."""

    formats = ("text", "csv", "json")

    def __init__(self, table: Contingency, alpha: float) -> None:
        self.table, self.alpha = table, alpha
        self.observed, self.expected = table.observed, table.expected
        self.degrees_of_freedom = table.degrees_of_freedom
        self.critical_value, self.p_value = table.critical_value(alpha), table.p_value
        self.rejects_independence = table.chi_square > self.critical_value
        self.measures, self.readings = table.measures, table.readings

    def __getattr__(self, name: str) -> float:
        if name not in vars(self).get("measures", ()):
            raise AttributeError(f"This correlation has no measure {name!r}")
        return self.measures[name]

    def __repr__(self) -> str:
        return str(self)

    def render(self, format: str) -> Chunks:
        write = {"text": correlation_text, "csv": correlation_csv, "json": correlation_json}
        return [write[format](self.table, self.alpha)]


@takes(*GROUPS)
def correlate(data: Any = None, *names: Any, **options: Any) -> Correlation | Patterns:
    """Test two items, itemsets or attributes of `data`, or a table of `counts`, for independence.

    With `all_pairs=True`, rank every pair instead.
    """
    settings = Settings(options, *GROUPS)
    asked = settings[CorrelateOptions]
    ways = [asked.counts is not None, bool(names), asked.all_pairs]
    if sum(ways) != 1 or len(names) not in (0, 2) or (data is None) == (asked.counts is None):
        raise OptionError(
            "correlate needs a file and two items or attributes, a file and --all-pairs, or "
            "--counts alone. For example: arffmine correlate baskets.csv milk bread,jam"
        )
    ranking = [word for group in RANKING_GROUPS for word in settings[group].words()]
    if ranking and not asked.all_pairs:
        raise OptionError(f"{ranking[0]} is for --all-pairs. One pair is shown with every measure.")
    if asked.counts is not None:
        return Correlation(typed_table(asked.counts), asked.alpha)

    loaded = Whole[Data](load_baskets(data, settings[ReadOptions]))
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if asked.all_pairs:
            from arffmine.correlation.pairs import ranked_pairs

            return ranked_pairs(loaded, settings, budget)
        return Correlation(_table(loaded, names, settings, budget), asked.alpha)


def _table(
    data: Whole[Data], names: Iterable[Any], settings: Settings, budget: Budget
) -> Contingency:
    sides = [list(map(str, n)) if isinstance(n, list | tuple | set) else [str(n)] for n in names]
    if not isinstance(data.header, Dataset):
        baskets = as_baskets(data, settings, budget).parts.header
        first, second = (itemset_variable(baskets, side) for side in sides)
        return Contingency.of(first, second, baskets.weights)

    table = labelled(data.header, settings[PrepareOptions])
    first, second = (table_variable(table, side) for side in sides)
    counted = Contingency.of(first, second, weights := whole_weights(table))
    if lacking := (len(table) if weights is None else int(weights.sum())) - counted.total:
        note(f"Rows that lack a value are left out: {lacking:,}.")
    return counted
