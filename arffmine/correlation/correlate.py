"""`correlate`: are two things independent, and if not, how are they related?"""

from collections.abc import Iterable, Sequence
from typing import Any

from arffmine.correlation.contingency import Contingency
from arffmine.correlation.report import correlation_csv, correlation_json, correlation_text
from arffmine.correlation.tables import (
    PAIR_COLUMNS,
    attribute_pairs,
    item_pairs,
    itemset_variable,
    table_variable,
    typed_table,
)
from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.engine.local import LocalCounter
from arffmine.engine.parts import Whole
from arffmine.errors import OptionError, note
from arffmine.filters.binning import labelled
from arffmine.filters.items import ItemOptions, as_baskets, dropping_ids, is_yes_no, present_items
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import load
from arffmine.io.options import ReadOptions
from arffmine.keywords import takes
from arffmine.mining.choosing import result_of
from arffmine.mining.job import Choice
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.mining.thresholds import SupportOptions
from arffmine.model.dataset import Dataset
from arffmine.model.items import to_transactions, whole_weights
from arffmine.model.measures import RULE_MEASURES, MeasureOptions
from arffmine.model.origin import Origin
from arffmine.model.transactions import Data
from arffmine.options import Options, Settings, option
from arffmine.results.listing import Listing
from arffmine.results.patterns import Patterns
from arffmine.results.result import Chunks, Result

ITEM_PAIR_MEASURES = ("chi_square", "chi_square_p", "lift", "kulczynski", "imbalance_ratio")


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


RANKING_GROUPS = (SupportOptions, SelectOptions, MeasureOptions)
GROUPS = (CorrelateOptions, *RANKING_GROUPS, ReadOptions, PrepareOptions, BudgetOptions)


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

    loaded = load(data, settings[ReadOptions])
    if asked.all_pairs:
        with Budget(settings[BudgetOptions].max_memory) as budget:
            return _ranked_pairs(loaded, settings, budget)
    return Correlation(_table(loaded, names, settings[PrepareOptions]), asked.alpha)


def _table(data: Data, names: Iterable[Any], preparing: PrepareOptions) -> Contingency:
    sides = [list(map(str, n)) if isinstance(n, list | tuple | set) else [str(n)] for n in names]
    if not isinstance(data, Dataset):
        baskets = as_baskets(data, ItemOptions(), preparing)
        first, second = (itemset_variable(baskets, side) for side in sides)
        return Contingency.of(first, second, baskets.weights)

    table, weights = labelled(data, preparing), whole_weights(data)
    first, second = (table_variable(table, side) for side in sides)
    counted = Contingency.of(first, second, weights)
    if lacking := (len(table) if weights is None else int(weights.sum())) - counted.total:
        note(f"Rows that lack a value are left out: {lacking:,}.")
    return counted


def _ranked_pairs(data: Data, settings: Settings, budget: Budget) -> Patterns:
    """Attributes, if the data has two that are more than yes or no; otherwise items."""
    if isinstance(data, Dataset):
        preparing = dropping_ids(Whole(data), settings[PrepareOptions], settings[ReadOptions])
        table = labelled(data, preparing)
        if sum(len(a.labels) > 1 and not is_yes_no(a) for a in table.attributes) > 1:
            choice = _choice(settings, PAIR_COLUMNS, ["cramers_v"])
            listing = attribute_pairs(table, budget)
            enough = listing.count >= (settings[SupportOptions].count(listing.found.total) or 0)
            return _ranking(listing.take(enough), choice, settings, table.source, budget)
        baskets = to_transactions(table, present_items(table))
    else:
        baskets = as_baskets(data, ItemOptions(), settings[PrepareOptions])
    choice = _choice(settings, list(RULE_MEASURES), ITEM_PAIR_MEASURES)
    min_count = settings[SupportOptions].count(baskets.total)
    listing = item_pairs(LocalCounter(baskets), min_count, budget)
    return _ranking(listing, choice, settings, baskets.source, budget)


def _choice(settings: Settings, offered: Sequence[str], shown: Sequence[str]) -> Choice:
    selection = Selection.of(settings[SelectOptions], offered, shown[:1])
    measures = [*shown, *settings[MeasureOptions].names(offered), *selection.measures]
    return Choice(selection, list(dict.fromkeys(measures)), non_redundant=False)


def _ranking(
    pairs: Listing, choice: Choice, settings: Settings, source: str, budget: Budget
) -> Patterns:
    pairs = choice.passing(pairs, None, budget)
    origin = Origin(["correlate", source, *settings.words()], source, pairs.found.total, {})
    return result_of("pairs", pairs, len(pairs), choice, origin)
