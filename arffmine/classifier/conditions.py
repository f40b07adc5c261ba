"""What a rule asks of a row."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffmine.filters.bins import as_number
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute
from arffmine.model.items import item_name

TRUTH = {"true": "1", "1": "1", "false": "0", "0": "0"}


class Condition(NamedTuple):
    """The attribute has this label; or, without one, is a number between these ends."""

    attribute: str
    label: str | None = None
    above: float | None = None
    at_most: float | None = None
    date: bool = False  # the ends are milliseconds since 1970

    def __str__(self) -> str:
        if self.label is not None:
            return item_name(self.attribute, self.label)
        ends = [self._text(end) for end in (self.above, self.at_most) if end is not None]
        if self.at_most is None:
            return f"{self.attribute} > {ends[0]}"
        start = "" if self.above is None else f"{ends[0]} < "
        return f"{start}{self.attribute} <= {ends[-1]}"

    def _text(self, end: float) -> str:
        if not self.date:
            return f"{end:.13g}"
        from arffmine.io.grids.typed import number_texts

        return number_texts(np.array([end]), dated=True).texts[0]

    def holds(self, attribute: Attribute, values: Array) -> Array:
        """One file may give as numbers or dates what another gave as labels, so each is read
        as both."""
        if self.label is not None and attribute.is_number:
            return np.equal(values, numbers_of([self.label], dated=attribute.kind == "date"))
        if self.label is not None:
            label = spelled_as_in(attribute.labels, self.label)
            return np.equal(
                values, attribute.labels.index(label) if label in attribute.labels else -2
            )
        if not attribute.is_number:
            values = np.hstack([numbers_of(attribute.labels, dated=self.date), math.nan])[values]
        is_above = True if self.above is None else values > self.above
        return np.logical_and(is_above, True if self.at_most is None else values <= self.at_most)


def spelled_as_in(known: Sequence[str], label: str) -> str:
    """pandas reads TRUE as a boolean, which may come back as True or as 1."""
    if label in known or label.lower() not in TRUTH:
        return label
    return next((k for k in known if TRUTH.get(k.lower()) == TRUTH[label.lower()]), label)


def numbers_of(labels: Sequence[str], *, dated: bool = False) -> Array:
    """The numbers or dates that the labels spell, and NaN for the others."""
    if not dated:
        return np.array([as_number(TRUTH.get(label.lower(), label)) for label in labels], float)
    from arffmine.io.grids.times import TimeError, whole_dates

    try:
        dates = whole_dates(labels, None)
    except TimeError:  # such as 3/4/2024, whose order is not known
        dates = None
    return np.full(len(labels), math.nan) if dates is None else dates
