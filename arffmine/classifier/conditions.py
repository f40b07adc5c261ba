"""What a rule asks of a row, and which rows of a table meet it, as bits."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute, Dataset
from arffmine.wording import suggestion

BLOCK_WORDS = 1 << 15
TRUTH = {"true": 1, "1": 1, "false": 0, "0": 0}


class Condition(NamedTuple):
    """The attribute has this label; or, without one, is a number between these ends."""

    attribute: str
    label: str | None = None
    above: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        if self.label is not None:
            return f"{self.attribute}={self.label}"
        if self.at_most is None:
            return f"{self.attribute} > {self.above:.13g}"
        start = "" if self.above is None else f"{self.above:.13g} < "
        return f"{start}{self.attribute} <= {self.at_most:.13g}"

    def holds(self, attribute: Attribute, values: Array) -> Array:
        """A CSV file may give as numbers what another gave as labels, so each is read as both."""
        if attribute.is_number:
            return self._holds_for_numbers(values)
        if self.label is not None:
            label = spelled_as_in(attribute.labels, self.label)
            return np.equal(
                values, attribute.labels.index(label) if label in attribute.labels else -2
            )
        numbers = np.array([*map(as_number, attribute.labels), math.nan])
        held: Array = self._holds_for_numbers(numbers)[values]
        return held

    def _holds_for_numbers(self, values: Array) -> Array:
        if self.label is not None:
            return np.equal(values, as_number(self.label))
        is_above = True if self.above is None else values > self.above
        return np.logical_and(is_above, True if self.at_most is None else values <= self.at_most)


def spelled_as_in(known: Sequence[str], label: str) -> str:
    """pandas reads TRUE as a boolean, which may come back as True or as 1."""
    if label in known or label.lower() not in TRUTH:
        return label
    return next((k for k in known if TRUTH.get(k.lower()) == TRUTH[label.lower()]), label)


def as_number(label: str) -> float:
    with suppress(ValueError):
        return float(TRUTH.get(label.lower(), label))
    return math.nan


def condition_bits(data: Dataset, conditions: Sequence[Condition]) -> Array:
    """A line of bits for each condition, and a last line with the bit of every row."""
    lines: dict[str, list[int]] = {}
    for line, condition in enumerate(conditions):
        lines.setdefault(condition.attribute, []).append(line)
    every_row = packed(np.ones(len(data), bool))
    bits = np.tile(every_row, (len(conditions) + 1, 1))
    for attribute, column in zip(data.attributes, data.columns(), strict=True):
        if attribute.name in lines:
            values = column.dense(len(data))
            for line in lines.pop(attribute.name):
                bits[line] = packed(conditions[line].holds(attribute, values))
    for name in lines:
        raise DataError(
            f"The rules ask about {name!r}, but no column has that name."
            f"{suggestion(name, data.names) or ' Add it, with ? where it is unknown.'}",
            source=data.source,
        )
    return bits


def packed(mask: Array) -> Array:
    return np.packbits(np.hstack([mask, np.zeros(-len(mask) % 64, bool)])).view(np.uint64)


def matches(bits: Array, premises: CSR) -> Iterator[tuple[int, Array]]:
    """For a block of premises at a time: the number of its first, and the rows that meet each."""
    step = max(BLOCK_WORDS // max(bits.shape[1], 1), 8)
    for start in range(0, premises.rows, step):
        first, *others = premises.take(slice(start, start + step)).padded(-1).T
        met = bits[first]
        for lines in others:
            met &= bits[lines]
        yield start, met


def set_bits(bits: Array) -> tuple[Array, Array]:
    """The line and the row of every bit that is set."""
    line, word = bits.nonzero()
    at = np.unpackbits(bits[line, word].view(np.uint8)).view(bool).nonzero()[0]
    return line[at >> 6], word[at >> 6] << 6 | at & 63


def first_matches(bits: Array, premises: CSR, rows: int) -> Array:
    """For each row, the first premise that it meets; or the number of premises, if none."""
    first = np.full(rows, premises.rows)
    waiting = bits[-1]
    for start, met in matches(bits, premises):
        so_far = np.bitwise_or.accumulate(met & waiting)
        waiting = waiting & ~so_far[-1]
        so_far[1:] ^= so_far[:-1].copy()
        line, row = set_bits(so_far)
        first[row] = start + line
    return first
