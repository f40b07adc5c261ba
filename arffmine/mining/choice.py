"""What is done with patterns once they are found, or read back: measured, filtered and sorted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from arffmine.engine.budget import Budget
from arffmine.mining.constraints import RuleOptions
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.mining.stored_measures import corrected, stored
from arffmine.model.arrays import Array
from arffmine.model.itemset_measures import ITEMSET_MEASURES, itemset_measure
from arffmine.model.itemsets import Itemsets
from arffmine.model.measures import RULE_MEASURES, MeasureOptions
from arffmine.model.rules import Rules
from arffmine.options import Settings
from arffmine.results.listing import Listing

PatternKind = Literal["itemsets", "rules"]
LEVEL, RESTATES = "level", "restates_ancestor"
USUAL_MEASURES = {"itemsets": ("support",), "rules": ("support", "confidence", "lift")}
PRODUCTIVE = "productive_p <= 0.05"
BYTES_PER_ITEMSET, BYTES_PER_VALUE = 64, 8


class Choice(NamedTuple):
    selection: Selection
    measures: Sequence[str]  # all that are shown, sorted by or tested
    non_redundant: bool = False
    tries: int = 1  # how many supports may be tried. The family of tests counts once for each

    @property
    def compares_rules(self) -> bool:
        """Whether a rule cannot be judged by its own counts."""
        return self.non_redundant or bool(stored(self.measures))

    @property
    def tests_significance(self) -> bool:
        return bool(corrected(test.measure for test in self.selection.tests))

    def passing(self, listing: Listing, item_counts: Array | None, budget: Budget) -> Listing:
        """Rules come with their stored measures."""
        found = listing.found
        if isinstance(found, Itemsets):
            names = [n for n in self.measures if n in ITEMSET_MEASURES and n not in listing.extra]
            budget.check(len(found) * (BYTES_PER_ITEMSET + len(names) * BYTES_PER_VALUE))
            listing = listing.with_columns(
                {n: itemset_measure(n, found, item_counts) for n in names}
            )
        if self.non_redundant and isinstance(found, Rules):
            from arffmine.mining.subrules import redundant

            dropped = redundant(found, budget) | (listing.extra.get(RESTATES, False) != 0)
            listing = listing.take(~dropped)
        return self.selection.passing(listing)


UNFILTERED = Choice(Selection((), ["count"]), ())


def rule_options(kind: PatternKind, settings: Settings) -> RuleOptions:
    return settings[RuleOptions] if kind == "rules" else RuleOptions()


def choice_of(
    kind: PatternKind, settings: Settings, columns: Sequence[str], lacking: Sequence[str] = ()
) -> Choice:
    """`columns` names what the patterns will have besides their measures, and `lacking` the
    measures that `all` leaves out."""
    offered = list(RULE_MEASURES) if kind == "rules" else ["support", *ITEMSET_MEASURES]
    usual = [*[LEVEL] * (LEVEL in columns), "confidence" if kind == "rules" else "count"]
    rules, selecting = rule_options(kind, settings), settings[SelectOptions]
    if rules.productive:
        selecting = replace(selecting, where=(*selecting.where, PRODUCTIVE))
    selection = Selection.of(selecting, [*offered, *columns], usual)
    asked = settings[MeasureOptions].names(offered, lacking)
    measures = dict.fromkeys([*USUAL_MEASURES[kind], *asked, *selection.measures])
    return Choice(selection, list(measures), rules.non_redundant)
