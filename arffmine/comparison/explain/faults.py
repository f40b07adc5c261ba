"""Weka's faults, and the ways of Weka 3.6, as causes of a difference.

Each is checked by making the same mistake on purpose. Only if that gives the saved report is it
named as the cause.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from arffmine.comparison.explain.inference import best_attempt
from arffmine.comparison.explain.rerun import Attempt, Emulation, Rerun
from arffmine.engine.parts import Parts
from arffmine.model.dataset import Dataset
from arffmine.weka.associator import AssociatorOptions, Run

WEIGHTS_IGNORED = "Weka ignored the row weights. Here a row counts as many times as its weight."


def emulations(
    rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None
) -> Iterator[Emulation]:
    """Each mistake that Weka could have made here, with what it leads to."""
    data = rerun.data
    if data.weights is not None and (data.weights != 1).any():
        yield misread(WEIGHTS_IGNORED, rerun.on(replace(data, weights=None)), asked)
    yield from rerun.guesser.emulations(rerun, attempt, asked)


def repeated(
    rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None, mine: Callable[..., Run]
) -> Iterator[Emulation]:
    """The faults that the miner can `emulate`: each that the run meets, and then all together."""
    met = [name for name in (attempt.run.faults if attempt.run else ()) if name != "row_weights"]
    for names in [[name] for name in met] + [met] * (len(met) > 1):
        misled = rerun.on(rerun.data)
        misled.associator = rerun.associator._replace(mine=partial(_emulating, mine, names))
        yield misread(" ".join(rerun.associator.faults[name] for name in names), misled, asked)


def _emulating(mine: Callable[..., Run], names: list[str], data: Parts[Dataset], *more: Any) -> Run:
    return mine(data.header, *more, emulate=names)


def misread(explanation: str, misled: Rerun, asked: AssociatorOptions | None) -> Emulation:
    """A fault by which Weka gives what `misled` gives."""
    return Emulation("weka_fault", explanation, misled, best_attempt(misled, asked))
