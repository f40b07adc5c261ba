"""Sequences laid end to end, with the limits on time worked out as places in them."""

from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.growth import BATCH, BYTES_PER_SLOT
from arffmine.model.arrays import Array, batches, indptr_of, ranges
from arffmine.model.csr import CSR
from arffmine.model.transactions import Events


class Timing(NamedTuple):
    """Srikant and Agrawal's limits. An element of a pattern spans from its first row to its last.

    It may span at most `window`. The next must start over `min_gap` after its end, and end at most
    `max_gap` after its start.
    """

    min_gap: float = 0
    max_gap: float | None = None
    window: float = 0


class Timeline(NamedTuple):
    """A basket is the items of one element and of all within the window after it.

    A slot is one item of one basket.
    """

    baskets: CSR
    sequence: Array  # for each slot
    basket: Array  # for each slot
    bought: Array | None  # for each slot, the first element with its item; None without a window
    too_soon: Array  # for each element, where the elements within the minimum gap stop
    in_time: Array  # and where those within the maximum gap stop

    @classmethod
    def of(cls, events: Events, timing: Timing, budget: Budget) -> "Timeline":
        elements = events.elements.baskets
        sequence = np.arange(len(events), dtype=np.int32).repeat(np.diff(events.indptr))
        baskets, bought = elements, None
        if timing.window:
            stops = _within(events, sequence, timing.window)
            baskets, bought = _merged(elements, stops, len(events.elements.labels), budget)
        baskets = CSR(baskets.indptr, baskets.values.astype(np.int32, copy=False))
        basket = baskets.row_of_each()
        too_soon = _within(events, sequence, timing.min_gap)
        in_time = _within(events, sequence, timing.max_gap)
        return cls(baskets, sequence.take(basket), basket, bought, too_soon, in_time)


def _within(events: Events, sequence: Array, span: float | None) -> Array:
    """For each element, where the elements of its sequence that are at most `span` later stop."""
    if span is None:
        return events.indptr[1:].take(sequence)
    if span == 0:
        return np.arange(1, len(sequence) + 1)
    times = np.arange(len(sequence), dtype=float) if events.times is None else events.times
    # In floating point 0.7 + 0.1 falls just short of 0.8.
    latest = times + span + 2 * np.spacing(np.abs(times) + span)
    # Complex numbers are ordered by their real part, and then by their imaginary part.
    return np.asarray(np.searchsorted(sequence + 1j * times, sequence + 1j * latest, "right"))


def _merged(elements: CSR, stops: Array, items: int, budget: Budget) -> tuple[CSR, Array]:
    """Each element united with those up to its stop, and which of them first has each item."""
    sizes = elements.indptr[stops] - elements.indptr[:-1]
    element_of, parts, bought = elements.row_of_each(), [], [np.zeros(0, np.intp)]
    slots = 0
    for rows in batches(indptr_of(sizes), BATCH):
        places = ranges(elements.indptr[rows], sizes[rows])
        row = np.arange(rows.stop - rows.start).repeat(sizes[rows])
        first = np.unique(row * items + elements.values[places], return_index=True)[1]
        indptr = row[first].searchsorted(np.arange(rows.stop - rows.start + 1))
        parts.append(CSR(indptr, elements.values[places[first]]))
        bought.append(element_of[places[first]])
        slots += len(first)
        budget.check(slots * BYTES_PER_SLOT)
    return CSR.concatenate(parts), np.concatenate(bought)
