"""What to offer a basket, as a result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.errors import OptionError, holding_notes, note
from arffmine.mining.applying.matching import Matched, matched
from arffmine.mining.applying.options import RankingOptions
from arffmine.mining.applying.ranking import Picks, best_items
from arffmine.mining.applying.supporting import ids_of
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.items import ABSENT_WORDS
from arffmine.model.measures import MEASURES
from arffmine.model.rules import Rule, Rules
from arffmine.model.transactions import Data, Transactions
from arffmine.options import split_names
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
        part = Recommendations.of(listing)
        part.files = self.files
        return part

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
    items = sorted({name.strip() for name in split_names(names, labels)} - {""})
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
    name_of = np.empty(len(match.baskets.labels), object)
    name_of[match.item_of[match.used]] = [rules.premise.labels[i] for i in match.used.tolist()]
    picks = _picks(rules, match, ranking.top, budget)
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


def _picks(rules: Rules, match: Matched, top: int, budget: Budget) -> Picks:
    """Nobody can be offered a category, or among baskets an absence such as `milk=0`."""
    labels = match.baskets.labels
    is_absence = np.array(list(map(_says_no, labels)), bool)
    if is_absence[match.item_of[match.used]].any() and not match.among_flags:
        is_absence[:] = False  # in a table, `play=no` is a value like another
    is_offered = ~is_absence
    is_offered[list(match.categories)] = False
    indptr, concluded = rules.consequence.members()  # in the result's order, which breaks ties
    items = match.item_of[concluded]
    offers, rivals = CSR(indptr, items).keep(is_offered[items]), _rivals(labels, is_absence)
    return best_items(
        match.members(rules.premise), offers, match.baskets.baskets, rivals, top, budget
    )


def _says_no(label: str) -> bool:
    return label.partition("=")[2].lower() in ABSENT_WORDS


def _rivals(labels: Sequence[str], is_absence: Array) -> CSR:
    """For `outlook=sunny`, every value of that attribute; for any other item, itself."""
    attributes = [
        name if alone else name.partition("=")[0]
        for name, alone in zip(labels, is_absence, strict=True)
    ]
    values: dict[str, list[int]] = {}
    for item, attribute in enumerate(attributes):
        values.setdefault(attribute, []).append(item)
    return CSR.from_lists([values[attribute] for attribute in attributes])


def _note_unused(given: Sequence[str], name_of: Any, known: Sequence[str]) -> None:
    for name, as_in_rules in zip(given, name_of, strict=False):
        if as_in_rules is None:
            note(f"No rule holds {name!r}.{'' if name in known else suggestion(name, known)}")
