"""`recommend`: from rules, saved or mined on the spot, to the items to offer."""

from dataclasses import replace
from typing import Any

from arffmine.engine.budget import BudgetOptions
from arffmine.errors import note
from arffmine.io.load import load_baskets
from arffmine.io.options import ReadOptions
from arffmine.io.text.source import peekable, source_name
from arffmine.keywords import takes
from arffmine.mining.applying.options import RankingOptions
from arffmine.mining.applying.recommendations import Recommendations, check_one_source
from arffmine.mining.associations import rules
from arffmine.mining.hierarchy import HierarchyOptions
from arffmine.mining.thresholds import SupportOptions, fraction
from arffmine.model.dataset import Dataset
from arffmine.options import Options, Settings, option
from arffmine.results.saved.read import is_result

LEAST_COUNT, BASKETS_PER_COUNT = 3, 10_000
MIN_CONFIDENCE, MAX_LENGTH = 0.01, 3


class BasketOptions(Options):
    """The baskets"""

    basket: tuple[str, ...] = option(None, (), "The items in one basket.", metavar="ITEMS")
    baskets: Any = option(None, None, "Recommend for each basket in this file.", metavar="FILE")


class MiningOptions(Options):
    """The rules (from data, with no support given: one basket in 10,000, and at least 3)"""

    min_confidence: float | None = option(
        None, None, f"Minimum confidence. Default from data: {MIN_CONFIDENCE}.", parse=fraction
    )
    max_length: int | None = option(
        None,
        None,
        f"Maximum number of items in a rule. Default from data: {MAX_LENGTH}.",
        at_least=2,
    )


GROUPS = (
    BasketOptions,
    RankingOptions,
    MiningOptions,
    SupportOptions,
    HierarchyOptions,
    ReadOptions,
    BudgetOptions,
)


@takes(*GROUPS)
def recommend(data: Any, **options: Any) -> Recommendations:
    """The best items that a basket lacks, each with the rule behind it.

    `data` is a result with rules, saved or not, or data from which to mine them.
    """
    settings, data = Settings(options, *GROUPS), peekable(data)
    command = ["recommend", source_name(data), *settings.words()]
    asked, reading = settings[BasketOptions], vars(settings[ReadOptions])
    check_one_source(asked.basket or None, asked.baskets)
    mining = {
        name: value
        for group in (MiningOptions, SupportOptions, BudgetOptions)
        for name, value in vars(settings[group]).items()
        if value is not None
    }
    hierarchy = settings[HierarchyOptions].hierarchy
    if not is_result(data):
        mining |= {} if hierarchy is None else {"hierarchy": hierarchy, "cross_level": True}
        data = load_baskets(data, settings[ReadOptions])
        mining = (
            _usual_thresholds(len(data), has_support=any(settings[SupportOptions].words())) | mining
        )
        mining |= {"max_consequent": 1, "layout": "table" if isinstance(data, Dataset) else None}
    found = rules(data, **mining)
    offers = found.recommend(
        asked.basket or None,
        baskets=asked.baskets,
        hierarchy=hierarchy,
        **vars(settings[RankingOptions]),
        **reading,
    )
    return offers.part(replace(offers.listing, origin=offers.origin._replace(command=command)))


def _usual_thresholds(baskets: int, *, has_support: bool) -> dict[str, Any]:
    """Low ones, since the ranking picks among the rules and a basket with none gets nothing."""
    usual = {"min_confidence": MIN_CONFIDENCE, "max_length": MAX_LENGTH}
    if has_support:
        return usual
    min_count = max(baskets // BASKETS_PER_COUNT, min(LEAST_COUNT, baskets // 4), 1)
    note(f"No support was given, so rules need a count of {min_count:,}.")
    return usual | {"min_count": min_count}
