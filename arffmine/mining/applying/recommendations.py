"""What to offer a basket, as a result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.errors import OptionError, holding_notes, note
from arffmine.mining.applying.matching import matched
from arffmine.mining.applying.options import RankingOptions
from arffmine.mining.applying.ranking import best_items
from arffmine.mining.applying.supporting import ids_of
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.model.csr import CSR
from arffmine.model.measures import MEASURES
from arffmine.model.rules import Rule, Rules
from arffmine.model.transactions import Data, Transactions
from arffmine.results.listing import Listing
from arffmine.results.patterns import Patterns
from arffmine.wording import counted, suggestion

USUAL_RANKING = ("confidence_low",)  # plain confidence favours rules seen in a few baskets


class Recommendation(NamedTuple):
    item: str
    rule: Rule
    basket: str | int | None = None  # its id or row number, if several were given


class Recommendations(Patterns[Recommendation]):
    """Items, each with the rule behind it. They come basket by basket, the best first."""

    def part(self, listing: Listing) -> "Recommendations":
        return Recommendations.of(listing)

    def __iter__(self) -> Iterator[Recommendation]:
        for rule in self.listing:
            yield Recommendation(rule.item, rule, getattr(rule, "basket", None))

    def __getitem__(self, rows: Any) -> Any:
        found = super().__getitem__(rows)
        return next(iter(self[[rows]])) if isinstance(found, Rule) else found


def check_one_source(basket: object, baskets: object) -> None:
    if (basket is None) == (baskets is None):
        raise OptionError("Give one --basket, such as tea,cake, or a file of --baskets.")


def one_basket(words: str | Iterable[Any], listing: Listing) -> Transactions:
    """A word that names no item is split at its commas."""
    names = [words] if isinstance(words, str) else map(str, words)
    labels = next(iter(listing.sides.values())).labels
    parts = ([word] if word in labels else word.split(",") for word in names)
    items = sorted({name.strip() for part in parts for name in part} - {""})
    return Transactions(CSR.from_lists([range(len(items))]), items, source="the basket")


def recommended(
    listing: Listing,
    data: Data,
    ranking: RankingOptions,
    hierarchy: Any,
    budget: Budget,
    *,
    is_one: bool,
) -> Recommendations:
    useful = _useful_rules(listing, ranking.sort)
    rules = cast(Rules, useful.found)
    with holding_notes():
        match = matched(useful, data, hierarchy)
    indptr, offered = rules.consequence.members()  # in the result's order, which breaks ties
    premises, consequences = match.members(rules.premise), CSR(indptr, match.item_of[offered])
    items = len(match.baskets.labels)
    picks = best_items(
        premises,
        consequences,
        match.baskets.baskets,
        _rivals(match.baskets.labels),
        ranking.top,
        budget,
    )
    name_of = np.empty(items, object)
    name_of[match.item_of[match.used]] = [rules.premise.labels[i] for i in match.used.tolist()]
    columns = {"item": name_of[picks.item]}
    if is_one:
        _note_unused(cast(Transactions, data).labels, name_of, rules.premise.labels)
    elif (ids := ids_of(data)) is None:
        columns["basket"] = picks.basket + 1
    else:
        columns["basket"] = np.array(list(ids), object)[picks.basket]
    if unserved := len(match.baskets) - len(np.unique(picks.basket)):
        which = "this basket" if is_one else counted(unserved, "baskets")
        note(
            f"No rule with a lift above 1 offers {which} a new item. Lower the thresholds for more."
        )
    return Recommendations.of(useful.take(picks.rule).with_columns(columns))


def _useful_rules(listing: Listing, sort: Sequence[str]) -> Listing:
    """The best first. Under a lift of 1 or less, the premise makes the item no likelier."""
    if listing.kind != "rules":
        raise OptionError(f"Recommending needs rules between itemsets, not {listing.kind}.")
    lift = listing.column("lift")
    if np.isnan(lift).all() and len(listing):
        raise OptionError("These rules have no lift. Read the report with its data.")
    numbers = [name for name, column in listing.extra.items() if column.dtype.kind in "iuf"]
    ranking = Selection.of(
        SelectOptions(sort=tuple(sort), where=("lift > 1",)), [*MEASURES, *numbers], USUAL_RANKING
    )
    useful = ranking.passing(listing)
    return useful.take(ranking.order(useful))


def _rivals(labels: Sequence[str]) -> CSR:
    """For `outlook=sunny`, every value of that attribute; for any other item, itself."""
    attributes = [label.partition("=")[0] for label in labels]
    values: dict[str, list[int]] = {}
    for item, attribute in enumerate(attributes):
        values.setdefault(attribute, []).append(item)
    return CSR.from_lists([values[attribute] for attribute in attributes])


def _note_unused(given: Sequence[str], name_of: Any, known: Sequence[str]) -> None:
    for name, as_in_rules in zip(given, name_of, strict=False):
        if as_in_rules is None:
            note(f"No rule holds {name!r}.{'' if name in known else suggestion(name, known)}")
