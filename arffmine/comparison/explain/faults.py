"""Weka's faults, and the ways of Weka 3.6, as causes of a difference.

Each is checked by making the same mistake on purpose. Only if that gives the saved report is it
named as the cause.
"""

from collections.abc import Iterator
from dataclasses import replace

from arffmine.comparison.explain.inference import best_attempt
from arffmine.comparison.explain.rerun import Attempt, Emulation, Rerun
from arffmine.weka.associator import AssociatorOptions

WEIGHTS_IGNORED = "Weka ignored the row weights. Here a row counts as many times as its weight."


def emulations(
    rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None
) -> Iterator[Emulation]:
    """Each mistake that Weka could have made here, with what it leads to."""
    data = rerun.data
    if data.weights is not None and (data.weights != 1).any():
        yield misread(WEIGHTS_IGNORED, rerun.on(replace(data, weights=None)), asked)
    yield from rerun.guesser.emulations(rerun, attempt, asked)


def misread(explanation: str, misled: Rerun, asked: AssociatorOptions | None) -> Emulation:
    """A fault by which Weka takes the data for what `misled` has."""
    return Emulation("weka_fault", explanation, misled, best_attempt(misled, asked))
