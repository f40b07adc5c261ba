"""One request for itemsets or rules: mine at a support, then choose among what was found."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.rules import join_rules
from arffmine.mining.constrained import find_itemsets, find_rules
from arffmine.mining.constraints import Constraints
from arffmine.mining.redundancy import redundant
from arffmine.mining.selection import Selection
from arffmine.model.arrays import Array
from arffmine.model.itemset_measures import ITEMSET_MEASURES, itemset_measure
from arffmine.model.itemsets import Itemsets, join_itemsets
from arffmine.model.measures import CORRECTIONS
from arffmine.model.rules import Rules
from arffmine.results.listing import Listing

if TYPE_CHECKING:
    from arffmine.mining.levels import Levels

PatternKind = Literal["itemsets", "rules"]
Kind = PatternKind
RESTATES = "restates_ancestor"


class Choice(NamedTuple):
    """What is done with patterns once they are found, or read back."""

    selection: Selection
    measures: Sequence[str]  # all that are shown, sorted by or tested
    non_redundant: bool

    @property
    def compares_rules(self) -> bool:
        return self.non_redundant or any(name in CORRECTIONS for name in self.measures)

    def passing(self, listing: Listing, item_counts: Array | None, budget: Budget) -> Listing:
        """P-values are corrected for every rule that was found, before any is dropped."""
        found = listing.found
        lacking = [name for name in self.measures if name not in listing.extra]
        if isinstance(found, Itemsets):
            measured = (name for name in lacking if name in ITEMSET_MEASURES)
            columns = {name: itemset_measure(name, found, item_counts) for name in measured}
        else:
            columns = {name: listing.column(name) for name in lacking if name in CORRECTIONS}
        listing = listing.with_columns(columns)
        if self.non_redundant and isinstance(found, Rules):
            dropped = redundant(found, budget) | (listing.extra.get(RESTATES, False) != 0)
            listing = listing.take(~dropped)
        return self.selection.passing(listing)


class AssociationJob(NamedTuple):
    kind: PatternKind
    counter: ItemCounter
    constraints: Constraints
    choice: Choice
    levels: "Levels | None"

    def passing(self, min_counts: Sequence[int], budget: Budget) -> Listing:
        """Every pattern that meets the request, at one threshold or one for each level."""
        if self.kind == "rules":
            listing = Listing(join_rules(self._batches(min_counts, budget, self._tested), budget))
        else:
            searches = self._searches(min_counts)
            parts = [find_itemsets(self.counter, *search, budget) for search in searches]
            listing = Listing(join_itemsets(parts) if len(parts) > 1 else parts[0])
        if self.levels:
            listing = listing.with_columns(
                {"level": self.levels.level_of([*listing.sides.values()])}
            )
            if isinstance(listing.found, Rules):
                restates = self.levels.restates_ancestor(listing.found)
                listing = listing.with_columns({RESTATES: restates})
        return self.choice.passing(listing, self.counter.item_counts, budget)

    def contenders(self, min_counts: Sequence[int], budget: Budget) -> tuple[Listing, int]:
        """Patterns among which the best `top` are, and how many pass in all. Where each rule can
        be judged alone, the others are never held."""
        if not (self.choice.selection.top and self._streams):
            listing = self.passing(min_counts, budget)
            return listing, len(listing)
        passed = 0

        def thinned(batch: Listing) -> Listing:
            nonlocal passed
            passed += len(batch := self._tested(batch))
            return self.choice.selection.contenders(batch)

        return Listing(join_rules(self._batches(min_counts, budget, thinned), budget)), passed

    @property
    def _streams(self) -> bool:
        return self.kind == "rules" and not (self.levels or self.choice.compares_rules)

    def _tested(self, batch: Listing) -> Listing:
        return self.choice.selection.passing(batch) if self._streams else batch

    def _batches(
        self, min_counts: Sequence[int], budget: Budget, thin: Callable[[Listing], Listing]
    ) -> Iterator[Rules]:
        for min_count, wanted in self._searches(min_counts):
            for batch in find_rules(self.counter, min_count, wanted, budget):
                yield cast(Rules, thin(Listing(batch)).found)

    def _searches(self, min_counts: Sequence[int]) -> Iterator[tuple[int, Constraints]]:
        if self.levels:
            return self.levels.searches(min_counts, self.constraints)
        return iter([(min_counts[0], self.constraints)])
