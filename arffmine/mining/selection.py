"""Filtering and sorting patterns by any measure, and keeping the best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.mining.where import WhereTest, tests_in
from arffmine.model.arrays import Array, key_type
from arffmine.model.measures import lowest_is_best, measure_named
from arffmine.model.ordering import keys_of_items, nearly_equal, order_by, ranks
from arffmine.model.rules import TwoSided
from arffmine.options import Options, option
from arffmine.results.listing import LENGTHS, Listing

TOP = 20
# What settles a tie, and whether the highest comes first. A rarer consequence means more lift.
TIES = {"count": True, "length": False}
RULE_TIES = {"confidence": True, "consequence_count": False, **TIES}


class SelectOptions(Options):
    """Choosing and sorting"""

    where: tuple[str, ...] = option(
        None,
        (),
        'Keep what passes, such as "lift > 1.2, premise_length <= 2, consequence has {milk}".',
        metavar="TESTS",
    )
    min_lift: float | None = option(None, None, 'Short for --where "lift >= X".')
    sort: tuple[str, ...] = option(
        None,
        (),
        "Sort by these measures, best first. Default: count, or confidence for rules.",
        metavar="MEASURES",
    )
    reverse: bool = option(None, False, "Sort worst first.")
    top: int | None = option(
        None,
        None,
        "Keep the best N. If you give no support, the highest that gives N patterns is used "
        f"(then {TOP} by default).",
        at_least=1,
    )


class Selection(NamedTuple):
    tests: Sequence[WhereTest]
    sort: Sequence[str]
    reverse: bool = False
    top: int | None = None

    @classmethod
    def of(cls, options: SelectOptions, known: Sequence[str], usual: Sequence[str]) -> "Selection":
        """`known` names the measures on offer, and `usual` those to sort by if none is named."""
        known = ["count", *LENGTHS, *known]
        texts = list(options.where)
        texts += [] if options.min_lift is None else [f"lift>={options.min_lift}"]
        names = [name.strip() for names in options.sort for name in names.split(",")]
        sort = [measure_named(name, known) for name in names] or usual
        tests = [test for text in texts for test in tests_in(text, known)]
        return cls(tests, sort, options.reverse, options.top)

    @property
    def measures(self) -> list[str]:
        return [*self.sort, *(test.measure for test in self.tests)]

    def passing(self, listing: Listing) -> Listing:
        for test in self.tests:
            listing = listing.take(test.passed_by(listing))
        return listing

    def order(self, listing: Listing, first: int | None = None) -> Array:
        """The `first` rows, or all. No two tie, so the order in which they were found is lost."""
        if not len(listing):
            return np.zeros(0, np.intp)
        if first is None or first >= len(listing):
            return order_by(self._keys(listing))
        rows = self._contending(listing, first)
        return rows.take(order_by(self._keys(listing.take(rows)))[:first])

    def best(self, listing: Listing) -> Listing:
        return listing.take(self.order(listing, self.top))

    def contenders(self, listing: Listing) -> Listing:
        """The best `top`, in no order, with any that only their items set apart from those."""
        if self.top is None or len(listing) <= self.top:
            return listing
        return listing.take(self._contending(listing, self.top))

    def _contending(self, listing: Listing, wanted: int) -> Array:
        """Each measure settles some rows, and leaves to the next those that tie for last place."""
        settled, tied = [], np.arange(len(listing), dtype=key_type(len(listing)))
        for name, highest_first in self._criteria(listing).items():
            values = _rising(listing.column(name), highest_first)
            last = np.partition(values, wanted - 1)[wanted - 1]
            rows = (~(values > last) | nearly_equal(values, last)).nonzero()[0]
            values = values.take(rows)
            ties = np.isnan(values) if np.isnan(last) else nearly_equal(values, last)
            settled.append(tied.take(rows[~ties & ~np.isnan(values)]))
            wanted -= len(settled[-1])
            tied, listing = tied.take(rows[ties]), listing.take(rows[ties])
        return np.concatenate([*settled, tied])

    def _criteria(self, listing: Listing) -> dict[str, bool]:
        """The columns that decide the order, and whether the highest comes first in each."""
        criteria = {name: lowest_is_best(name) == self.reverse for name in self.sort}
        ties = RULE_TIES if isinstance(listing.found, TwoSided) else TIES
        return criteria | {name: way for name, way in ties.items() if name not in criteria}

    def _keys(self, listing: Listing) -> Iterator[Array]:
        sides = listing.sides.values()  # these keys come first, while memory is free
        item_keys = [key for side in sides for key in keys_of_items(side)]
        for name, highest_first in self._criteria(listing).items():
            yield _key(_rising(listing.column(name), highest_first), name in listing.extra)
        yield from item_keys


def _key(values: Array, is_extra: bool) -> Array:
    """Counts and lengths lie close enough together to be their own keys."""
    return ranks(values) if is_extra or values.dtype.kind == "f" else values - values.min()


def _rising(values: Array, highest_first: bool) -> Array:
    if not highest_first:
        return values
    return -values if values.dtype.kind == "f" else ~values
