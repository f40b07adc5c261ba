"""The report of Weka's GeneralizedSequentialPatterns."""

import time
from collections.abc import Iterator

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.sequences import Sequences
from arffmine.weka.miners.gsp import GspRun

BLOCK_ROWS = 1 << 14


def cycle_lines(run: GspRun) -> Iterator[str]:
    """What -D prints first. All lengths are mined together, so each line spans the whole run."""
    start, end = (time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at)) for at in run.times)
    for cycle in range(run.longest * run.options.debug):
        yield f"Cycle {cycle + 1} from {start} to {end}\n"


def gsp_text(run: GspRun) -> Iterator[str]:
    yield (
        "GeneralizedSequentialPatterns\n=============================\n\n"
        f"Number of cycles performed: {run.longest}\n"
        f"Total number of frequent sequences: {len(run.found)}\n\n"
        "Frequent Sequences Details (filtered):\n\n"
    )
    tokens = np.array([mark + label for label in run.bare_labels for mark in ("}{", ",")], object)
    shown = run.patterns
    bounds = shown.lengths.searchsorted(np.arange(run.longest + 1), "right").tolist()
    for length in range(1, run.longest + 1):
        yield f"- {length}-sequences\n\n"
        level = shown.take(slice(bounds[length - 1], bounds[length]))
        for start in range(0, len(level), BLOCK_ROWS):
            yield _lines(level.take(slice(start, start + BLOCK_ROWS)), start + 1, tokens)
        yield "\n"


def _lines(block: Sequences, first_number: int, tokens: Array) -> str:
    """Patterns of one length, as `[3] <{a}{b,c}> (12)`."""
    steps = block.steps().values.reshape(len(block), -1)
    cells = np.empty((len(block), steps.shape[1] + 2), object)
    cells[:, 0] = range(first_number, first_number + len(block))
    cells[:, 1:-1] = tokens[steps]
    cells[:, 1] = np.array([token[2:] for token in tokens[::2]], object)[steps[:, 0] >> 1]
    cells[:, -1] = block.count
    line = "[%d] <{" + "%s" * steps.shape[1] + "}> (%d)\n"
    return line * len(block) % tuple(cells.ravel().tolist())
