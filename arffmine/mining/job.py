"""One request for itemsets or rules: mine at a support, then choose among what was found."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from arffmine.engine.budget import Budget
from arffmine.engine.counter import ItemCounter
from arffmine.engine.rules import join_rules
from arffmine.mining.choice import LEVEL, RESTATES, UNFILTERED, Choice, PatternKind
from arffmine.mining.constrained import find_itemsets, find_rules
from arffmine.mining.constraints import Constraints
from arffmine.mining.stored_measures import corrected, stored, stored_columns
from arffmine.model.itemsets import join_itemsets
from arffmine.model.rules import Rules
from arffmine.results.listing import NO_ORIGIN, Listing

if TYPE_CHECKING:
    from arffmine.mining.levels import Levels


class AssociationJob(NamedTuple):
    kind: PatternKind
    counter: ItemCounter
    constraints: Constraints
    choice: Choice
    levels: "Levels | None"

    def passing(self, min_counts: Sequence[int], budget: Budget) -> Listing:
        """Every pattern that meets the request, at one threshold or one for each level."""
        if self.kind == "rules":
            listing = self.rules(min_counts, stored(self.choice.measures), budget)
        else:
            searches = self._searches(min_counts)
            parts = [find_itemsets(self.counter, *search, budget) for search in searches]
            listing = Listing(join_itemsets(parts) if len(parts) > 1 else parts[0])
        if self.levels:
            listing = listing.with_columns({LEVEL: self.levels.level_of([*listing.sides.values()])})
            if isinstance(listing.found, Rules):
                restates = self.levels.restates_ancestor(listing.found, budget)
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

    def rules(self, min_counts: Sequence[int], names: Sequence[str], budget: Budget) -> Listing:
        """With these stored measures. The family is counted first, while no rules are held."""
        details = {}
        if corrected(names):
            from arffmine.mining.family import family_size

            sizes = (family_size(self.counter, *one, budget) for one in self._searches(min_counts))
            details["tests"] = sum(sizes) * self.choice.tries
        rules = join_rules(self._batches(min_counts, budget, self._tested), budget)
        columns = stored_columns(names, rules, self.counter, details.get("tests", 0), budget)
        return Listing(rules, columns, NO_ORIGIN._replace(details=details))

    def mine_again(self, min_counts: Sequence[int]) -> Callable[[Sequence[str], Budget], Listing]:
        """For stored measures that are asked of the result later, which need all of its rules."""
        return lambda names, budget: self._replace(choice=UNFILTERED).rules(
            min_counts, names, budget
        )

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
