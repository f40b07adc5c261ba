"""The tests of `--where`: `lift > 1.2`, `consequence = {milk}`, `items has any {tea, coffee}`."""

import operator
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from arffmine.errors import OptionError
from arffmine.model.arrays import Array
from arffmine.model.measures import measure_named
from arffmine.model.ordering import nearly_equal
from arffmine.options import number, positions_of
from arffmine.results.listing import LEADING, Listing, Side, steps
from arffmine.results.notation import itemset_text, read_itemset

COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": lambda values, bound: (values < bound) | (values > bound),
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
NAMED = ("premise", "consequence", "items", *LEADING)  # columns of names; `items` is every side
_ONE_TEST = re.compile(r'(?:\{(?:"(?:\\.|[^"\\])*"|[^{}])*+\}|(?! and )[^,&])+| and ')
_OF_NAMES = re.compile(rf"({'|'.join(NAMED)}) *(=|has any(?= *\{{)|\bhas\b)=? *(.+)")
_OF_NUMBERS = re.compile(rf"(.+?)({'|'.join(COMPARISONS)})(.+)")


class WhereTest(NamedTuple):
    measure: str  # or one of NAMED
    sign: str
    bound: Any  # a number, or names in braces

    def passed_by(self, listing: Listing) -> Array:
        if self.measure in NAMED:
            return _having(listing, self.measure, self.sign, read_itemset(self.bound))
        values = listing.column(self.measure)
        exact = np.where(nearly_equal(values, self.bound), self.bound, values)
        return np.asarray(COMPARISONS[self.sign](exact, self.bound))


def tests_in(text: str, known: Sequence[str]) -> list[WhereTest]:
    """Tests are parted by commas, `&` or `and`, outside braces. `known` names the measures."""
    return [_test(one.strip(), known) for one in _ONE_TEST.findall(text) if one != " and "]


def _test(text: str, known: Sequence[str]) -> WhereTest:
    try:
        if match := _OF_NAMES.fullmatch(text):
            names = read_itemset(match[3]) if match[3].startswith("{") else [match[3]]
            return WhereTest(match[1], match[2], itemset_text(names))
        if match := _OF_NUMBERS.fullmatch(text):
            bound = number(match[3].strip().replace("%", "e-2"), float)
    except ValueError:
        match = None
    if not match:
        raise OptionError(
            f"--where needs a measure, a comparison and a number, not {text!r}. "
            'Put it in quotes: --where "lift > 1.2", or --where "consequence has {milk}".'
        )
    return WhereTest(measure_named(match[1].strip(), known), match[2], bound)


def _having(listing: Listing, column: str, sign: str, names: Sequence[str]) -> Array:
    if column in listing.extra:
        return np.isin(listing.extra[column].astype(str), names)
    sides = [side for name, side in listing.sides.items() if column in (name, "items")]
    if not sides:
        raise OptionError(f"These {listing.kind} have no {column}. Test their items instead.")
    items = sorted(set(positions_of(names, listing.labels, "item")))
    passes = np.ones(len(listing), bool)
    for one_of in [items] if sign == "has any" else [[item] for item in items]:
        passes &= np.any([_has_any(side, one_of) for side in sides], axis=0)
    if sign == "=":
        passes &= sum(side.lengths for side in sides) == len(items)
    return passes


def _has_any(side: Side, items: Sequence[int]) -> Array:
    once, which = side.distinct()
    path = steps(once)
    return np.asarray(path.keep(np.isin(path.values >> 1, items)).lengths > 0)[which]
