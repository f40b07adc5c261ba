"""Filtering and sorting patterns by any measure, and keeping the best."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.errors import OptionError
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.measures import LOWER_IS_BETTER, measure_named
from arffmine.model.ordering import descending, nearly_equal, packed, ranks, set_key
from arffmine.model.rules import Rules
from arffmine.model.sequences import SequenceRules, Sequences
from arffmine.options import Options, number, option
from arffmine.results.listing import Listing

AnyRules = Rules | SequenceRules
TOP = 20
LOWEST_FIRST = (*LOWER_IS_BETTER, "level")
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": lambda values, bound: (values < bound) | (values > bound),
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}


class SelectOptions(Options):
    """Choosing and sorting"""

    where: tuple[str, ...] = option(
        None, (), 'Keep what passes, such as "lift > 1.2, fisher_p_bh < 0.05".', metavar="TESTS"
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
        "Keep the first N. With no support given, use the highest that gives N, "
        f"which is then {TOP} by default.",
        at_least=1,
    )


class Test(NamedTuple):
    measure: str
    sign: str
    bound: float

    def passed_by(self, values: Array) -> Array:
        exact = np.where(nearly_equal(values, self.bound), self.bound, values)
        return np.asarray(COMPARISONS[self.sign](exact, self.bound))


def _test(text: str, known: Sequence[str]) -> Test:
    match = re.fullmatch(rf"(.+?)({'|'.join(COMPARISONS)})(.+)", text)
    try:
        bound = number(match[3].strip().replace("%", "e-2") if match else None, float)
    except ValueError:
        match = None
    if not match:
        raise OptionError(
            f"--where needs a measure, a comparison and a number, not {text.strip()!r}. "
            'Put it in quotes: --where "lift > 1.2".'
        )
    return Test(measure_named(match[1].strip(), known), match[2], bound)


class Selection(NamedTuple):
    tests: Sequence[Test]
    sort: Sequence[str]
    reverse: bool = False
    top: int | None = None

    @classmethod
    def of(cls, options: SelectOptions, known: Sequence[str], usual: Sequence[str]) -> "Selection":
        """`known` names the measures on offer, and `usual` those to sort by if none is named."""
        known = ["count", "length", *known]
        texts = [text for texts in options.where for text in re.split(r",|&+| and ", texts)]
        texts += [] if options.min_lift is None else [f"lift>={options.min_lift}"]
        names = [name.strip() for names in options.sort for name in names.split(",")]
        sort = [measure_named(name, known) for name in names] or usual
        return cls([_test(text, known) for text in texts], sort, options.reverse, options.top)

    @property
    def measures(self) -> list[str]:
        return [*self.sort, *(test.measure for test in self.tests)]

    def passing(self, listing: Listing) -> Listing:
        for test in self.tests:
            listing = listing.take(test.passed_by(listing.column(test.measure)))
        return listing

    def order(self, listing: Listing) -> Array:
        """The rows, best first. No two tie, so the order in which they were found is lost."""
        if not len(listing):
            return np.zeros(0, np.intp)
        return packed([*self._keys(listing), *map(_item_key, listing.sides.values())]).argsort()

    def contenders(self, listing: Listing) -> Listing:
        """The best `top`, in no order, with any that only their items set apart from those."""
        if self.top is None or len(listing) <= self.top:
            return listing
        first = self._rising(listing, self.sort[0])
        last = np.partition(first, self.top - 1)[self.top - 1]
        listing = listing.take(~(first > last) | nearly_equal(first, last))
        key = packed(self._keys(listing))
        return listing.take(key <= np.partition(key, self.top - 1)[self.top - 1])

    def best(self, listing: Listing) -> Listing:
        listing = self.contenders(listing)
        return listing.take(self.order(listing)[: self.top])

    def _rising(self, listing: Listing, name: str) -> Array:
        values = listing.column(name)
        if (name in LOWEST_FIRST) != self.reverse:
            return values
        return -values if values.dtype.kind == "f" else descending(values.astype(np.int64))

    def _keys(self, listing: Listing) -> Iterator[Array]:
        """Ties go to the higher confidence, then lift, then count, and then to the shorter."""
        for name in self.sort:
            values = self._rising(listing, name)
            yield values if name == "count" else ranks(values)
        if isinstance(listing.found, AnyRules):
            if "confidence" not in self.sort:
                yield ranks(-listing.column("confidence"))
            yield listing.found.consequence.count
        if "count" not in self.sort:
            yield descending(listing.count)
        yield listing.column("length")


def _item_key(side: Itemsets | Sequences) -> Array:
    if isinstance(side, Itemsets):
        return set_key(side)
    from arffmine.engine.sequences.trie import Trie

    return Trie(side.tree).places.take(side.node)
