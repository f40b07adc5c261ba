"""`correlate --all-pairs`: every pair of a table's attributes, or of items, ranked."""

from collections.abc import Sequence
from itertools import combinations, starmap
from math import comb
from typing import Any, cast

import numpy as np

from arffmine.correlation.contingency import Contingency
from arffmine.correlation.tables import attribute_variable
from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.parts import Parts
from arffmine.engine.rules import BYTES_PER_RULE
from arffmine.errors import DataError, LimitError
from arffmine.filters.items import ItemOptions, as_baskets, as_labels, is_yes_no, table_baskets
from arffmine.mining.choice import Choice
from arffmine.mining.narrowing import finished
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.mining.stored_measures import corrected, stored_columns
from arffmine.mining.thresholds import SupportOptions
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import whole_weights
from arffmine.model.itemsets import Itemsets
from arffmine.model.measures import MEASURES, MeasureOptions
from arffmine.model.origin import Origin
from arffmine.model.rules import Rules
from arffmine.model.transactions import Data
from arffmine.options import Settings
from arffmine.results.listing import Listing
from arffmine.results.patterns import Patterns

OF_ATTRIBUTES = ("chi_square", "degrees_of_freedom", "chi_square_p", "cramers_v")
OF_ITEMS = (*MEASURES, "fisher_p_bonferroni", "fisher_p_bh")
SHOWN_FOR_ITEMS = ("chi_square", "chi_square_p", "lift", "kulczynski", "imbalance_ratio")
MOST_ITEMS = 1500  # over a million pairs, which nobody wants listed without a limit


def ranked_pairs(data: Parts[Data], settings: Settings, budget: Budget) -> Patterns:
    """Attributes, if the data has two that are more than yes or no; otherwise items."""
    if not isinstance(data.header, Dataset):
        baskets = as_baskets(data, settings, budget).parts
    else:
        tables = as_labels(cast(Parts[Dataset], data), settings)[0]
        table = tables.header
        if sum(bool(attribute.labels) for attribute in table.attributes) < 2:
            raise DataError("A pair needs two columns of labels or numbers.", source=table.source)
        if sum(len(a.labels) > 1 and not is_yes_no(a) for a in table.attributes) > 1:
            choice, pairs = (
                _choice(settings, OF_ATTRIBUTES, ["cramers_v"]),
                _attributes(table, budget),
            )
            enough = pairs.count >= (settings[SupportOptions].count(pairs.found.total) or 0)
            return _ranking(pairs.take(enough), choice, {}, settings, table.source, budget)
        baskets = table_baskets(tables, settings[ItemOptions], budget).parts

    choice, counter = _choice(settings, OF_ITEMS, SHOWN_FOR_ITEMS), baskets.counter()
    min_count, source = settings[SupportOptions].count(counter.total), baskets.header.source
    items = int((counter.item_counts >= (min_count or 1)).sum())
    if items > MOST_ITEMS and not (min_count or choice.selection.top or choice.selection.tests):
        often = int(np.sort(counter.item_counts)[-MOST_ITEMS // 10])
        raise LimitError(
            f"{items:,} items make {comb(items, 2):,} pairs. Keep those that are often together, "
            f"with --min-count {often} for example.",
            source=source,
        )
    rules = _items(counter, min_count, budget)
    if isinstance(data.header, Dataset) or settings[ItemOptions].absent_items:
        rules = _across_attributes(rules, counter.labels)
    columns = stored_columns(choice.measures, rules, counter, comb(items, 2), budget)
    details = {"tests": comb(items, 2)} if corrected(columns) else {}
    return _ranking(Listing(rules, columns), choice, details, settings, source, budget)


def _choice(settings: Settings, offered: Sequence[str], shown: Sequence[str]) -> Choice:
    selection = Selection.of(settings[SelectOptions], offered, shown[:1])
    measures = [*shown, *settings[MeasureOptions].names(offered), *selection.measures]
    return Choice(selection, list(dict.fromkeys(measures)))


def _ranking(
    pairs: Listing,
    choice: Choice,
    details: dict[str, Any],
    settings: Settings,
    source: str,
    budget: Budget,
) -> Patterns:
    pairs, command = choice.passing(pairs, None, budget), ["correlate", source, *settings.words()]
    origin = Origin(command, source, pairs.found.total, {}, details=details)
    return finished("pairs", pairs, len(pairs), choice, origin)


def _attributes(data: Dataset, budget: Budget) -> Listing:
    """Each pair of attributes as a set, whose count is the rows that have both values."""
    chosen = [index for index, attribute in enumerate(data.attributes) if attribute.labels]
    budget.check(len(chosen) * (len(chosen) * BYTES_PER_RULE + len(data)))
    variables = {index: attribute_variable(data, index) for index in chosen}
    weights, pairs = whole_weights(data), list(combinations(chosen, 2))

    def table(done: int, pair: tuple[int, int]) -> Contingency:
        budget.check(0, done, "pairs")
        return Contingency.of(variables[pair[0]], variables[pair[1]], weights)

    tables = starmap(table, enumerate(pairs))
    figures = [
        (t.total, t.chi_square, t.degrees_of_freedom, t.p_value, t.cramers_v) for t in tables
    ]
    counts, *columns = map(np.array, zip(*figures, strict=True))
    total = len(data) if weights is None else int(weights.sum())
    sets = Itemsets.from_paths(CSR.from_lists(pairs), counts, data.names, total)
    return Listing(sets, dict(zip(OF_ATTRIBUTES, columns, strict=True)))


def _items(counter: ItemCounter, min_count: int | None, budget: Budget) -> Rules:
    """Each pair of items as a rule. With no threshold, also those that are never together."""
    frequent = counter.frequent(min_count or 1, budget, max_length=2)
    together = frequent.take(frequent.lengths == 2)
    first, second = together.members().values.reshape(-1, 2).T
    count = together.count
    if min_count is None:
        first, second, count = _with_zeros(counter.item_counts, first, second, count, budget)
    each_alone = CSR(np.arange(len(counter.labels) + 1), np.arange(len(counter.labels)))
    items = Itemsets.from_paths(each_alone, counter.item_counts, counter.labels, counter.total)
    return Rules(items.take(first), items.take(second), count)


def _across_attributes(pairs: Rules, labels: Sequence[str]) -> Rules:
    """Two values of one attribute are never together, and that is no finding."""
    attribute = np.unique([label.partition("=")[0] for label in labels], return_inverse=True)[1]
    first, second = (
        attribute[side.tree.item[side.node]] for side in (pairs.premise, pairs.consequence)
    )
    return pairs.take((first != second) | (pairs.count > 0))


def _with_zeros(
    item_counts: Array, first: Array, second: Array, count: Array, budget: Budget
) -> tuple[Array, Array, Array]:
    used = item_counts.nonzero()[0]
    budget.check(len(used) ** 2 // 2 * BYTES_PER_RULE, comb(len(used), 2), "pairs")
    matrix = np.zeros((len(used), len(used)), count.dtype)
    matrix[used.searchsorted(first), used.searchsorted(second)] = count
    rows, columns = np.triu_indices(len(used), 1)
    return used[rows], used[columns], matrix[rows, columns]
