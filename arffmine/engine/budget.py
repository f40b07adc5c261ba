"""The memory budget that stops an exploding search, and its progress line."""

import re
import sys
import time
from functools import cached_property
from typing import Any

from arffmine.errors import LimitError
from arffmine.options import Options, option
from arffmine.threads import address_space_limit

SHARE_OF_FREE = 0.25
ALWAYS_FITS = 32 << 20  # below this, asking the system what is free costs more than the job
PROGRESS_DELAY = 1.0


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


class Budget:
    """Searches report to this as they grow. Use it in a `with`, which clears the progress line."""

    def __init__(self, max_memory: int | None = None) -> None:
        self._max_memory = max_memory
        self._started = time.monotonic()
        self._bar: Any = None
        self.stage = "Mining"  # heads the progress line

    @cached_property
    def limit(self) -> int:
        return self._max_memory or int(_free_memory() * SHARE_OF_FREE)

    def check(self, needed: float, found: int = 0, unit: str = "itemsets") -> None:
        """Raise OverBudget unless `needed` bytes fit. `found` is how far the search has come."""
        if needed > (self._max_memory or ALWAYS_FITS) and needed > self.limit:
            reached = f" at {found:,} {unit}" if found else ""
            raise OverBudget(
                f"The search outgrew its memory budget of {self.limit / 2**20:,.0f} MB{reached}. "
                "Raise the minimum support, limit the patterns' length, or raise --max-memory."
            )
        if found and time.monotonic() - self._started > PROGRESS_DELAY and sys.stderr.isatty():
            self._show(f"{self.stage}: {found:,} {unit}")

    def _show(self, text: str) -> None:
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(desc=text, bar_format="{desc} [{elapsed}]", leave=False, miniters=1)
        self._bar.set_description_str(text, refresh=False)
        self._bar.update()

    def __enter__(self) -> "Budget":
        return self

    def __exit__(self, *failure: object) -> None:
        if self._bar is not None:
            self._bar.close()


class Crowded(OverBudget):
    """A trial found more patterns than it was allowed."""


class TrialBudget(Budget):
    """A budget for searches that may be given up: they also end at a number of patterns."""

    def __init__(self, budget: Budget, most: int) -> None:
        super().__init__()
        self._budget, self._most = budget, most

    @cached_property
    def limit(self) -> int:
        return self._budget.limit

    def check(self, needed: float, found: int = 0, unit: str = "itemsets") -> None:
        if found > self._most:
            raise Crowded(f"There are over {self._most:,} {unit}. Limit their length.")
        self._budget.check(needed, found, unit)


def _free_memory() -> int:
    import psutil

    free = psutil.virtual_memory().available
    if allowed := address_space_limit():
        free = min(free, allowed - psutil.Process().memory_info().vms)
    return int(free)
