"""The memory budget that stops an exploding search, and its progress line."""

import math
import re
import sys
import time
from functools import cached_property

from arffmine.errors import LimitError
from arffmine.machine import free_memory
from arffmine.options import Options, option

SHARE_OF_FREE = 0.25
ALWAYS_FITS = 32 << 20  # below this, asking the system what is free costs more than the job
ROOMY = 1 << 30  # a budget in which whole blocks of work fit
SMALLEST_BLOCK = 1 / 64
PROGRESS_DELAY = 1.0  # seconds
REDRAW = 0.1
LONGEST_SILENCE = 60


def size_in_bytes(size: object) -> int:
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) *([kmgt]?)i?b?", str(size).strip().lower())
    if not match:
        raise ValueError("a size such as 500M or 2G")
    return int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))


class BudgetOptions(Options):
    """Resources"""

    max_memory: int | None = option(
        None,
        None,
        "Stop a search that needs more than this, such as 2G. Default: a quarter of what is free.",
        metavar="SIZE",
        parse=size_in_bytes,
    )


class OverBudget(LimitError):
    """A search needs more memory than it may use."""


class Progress:
    """A line on standard error. A terminal redraws it; a log or notebook gets it now and then."""

    def __init__(self) -> None:
        self._started, self._due = time.monotonic(), PROGRESS_DELAY
        self._drawn = 0  # characters

    def is_due(self) -> bool:
        return time.monotonic() - self._started >= self._due and sys.stderr is not None

    def show(self, text: str) -> None:
        seconds = time.monotonic() - self._started
        text = f"{text} [{seconds:.0f} s]"
        if sys.stderr.isatty():
            self._due = seconds + REDRAW
            self._draw(text)
            return
        if self._due > PROGRESS_DELAY:  # a short job leaves nothing in the log
            print(text, file=sys.stderr, flush=True)
        self._due = seconds + min(2 * seconds, LONGEST_SILENCE)

    def clear(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, text: str) -> None:
        """The cursor goes back to the start, so that a note writes over the line."""
        print(text.ljust(self._drawn), end="\r", file=sys.stderr, flush=True)
        self._drawn = len(text)


class Budget:
    """Searches report to this as they grow. Use it in a `with`, which clears the progress line."""

    def __init__(self, max_memory: int | None = None) -> None:
        self._max_memory = max_memory
        self._progress = Progress()
        self.stage = "Mining"  # heads the progress line

    @cached_property
    def limit(self) -> int:
        return self._max_memory or int(free_memory() * SHARE_OF_FREE)

    def block(self, size: int) -> int:
        """How much of a block of work to take at once. A small --max-memory shrinks it."""
        share = max(min((self._max_memory or ROOMY) / ROOMY, 1), SMALLEST_BLOCK)
        return math.ceil(size * share)

    def working(self, size: float) -> float:
        """What to count of memory that follows the data or a block, and so cannot explode.

        --max-memory covers it all. The default is only a share of what is free, to leave it room.
        """
        return size if self._max_memory else 0

    def lower_default(self, most: int) -> None:
        """A budget that the user gave stays as it is."""
        if self._max_memory is None and most < self.limit:
            self.limit = most

    def check(self, needed: float, found: int = 0, unit: str = "itemsets") -> None:
        """Raise OverBudget unless `needed` bytes fit. `found` is how far the search has come."""
        if needed > (self._max_memory or ALWAYS_FITS) and needed > self.limit:
            reached = f" at {found:,} {unit}" if found else ""
            raise OverBudget(
                f"The search outgrew its memory budget of {self.limit / 2**20:,.0f} MB{reached}. "
                "Raise the minimum support, limit the patterns' length, or raise --max-memory."
            )
        if self._progress.is_due():
            self._progress.show(f"{self.stage}: {found:,} {unit}" if found else self.stage)

    def __enter__(self) -> "Budget":
        return self

    def __exit__(self, *failure: object) -> None:
        self._progress.clear()


class Crowded(OverBudget):
    """A trial found more patterns than it was allowed."""


class TrialBudget(Budget):
    """A budget for searches that may be given up: they also end at a number of patterns."""

    def __init__(self, budget: Budget, most: int) -> None:
        super().__init__(budget._max_memory)
        self._budget, self._most = budget, most

    @cached_property
    def limit(self) -> int:
        return self._budget.limit

    def check(self, needed: float, found: int = 0, unit: str = "itemsets") -> None:
        if found > self._most:
            raise Crowded(f"There are over {self._most:,} {unit}. Limit their length.")
        self._budget.check(needed, found, unit)
