"""Minimum support as the textbook means it: "at least", with no rounding error."""

import math

import numpy as np

from arffmine.errors import OptionError
from arffmine.options import Options, number, option


def fraction(value: object) -> float:
    """A share from 0 to 1, also written as a percentage."""
    text = str(value).strip()
    try:
        typed = text if isinstance(value, np.floating) else value  # a float32's own short digits
        share = number(text[:-1].strip() + "e-2" if text.endswith("%") else typed, float)
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise ValueError("a fraction from 0 to 1, such as 0.05 or 5%")
    return share


def _support(value: object) -> float:
    try:
        return fraction(value)
    except ValueError as wanted:
        raise ValueError(f"{wanted} (--min-count takes a count)") from None


def count_for(support: float, total: int) -> int:
    """The fewest of `total` baskets, and at least one, whose share reaches `support`.

    0.28 * 25 is a little over 7 in floating point, but 7 / 25 is rounded just as 0.28 was.
    """
    near = math.ceil(support * total)
    reaching = (count for count in (near - 1, near) if count / max(total, 1) >= support)
    return max(next(reaching, near + 1), 1)


class SupportOptions(Options):
    """Support"""

    min_support: float | None = option(
        None, None, "Minimum support, as a fraction or a percentage: 0.05 or 5%.", parse=_support
    )
    min_count: int | None = option(
        None, None, "Minimum support count: a number of baskets.", at_least=1
    )

    def check(self) -> None:
        if self.min_support is not None and self.min_count is not None:
            raise OptionError("--min-support and --min-count set the same threshold. Keep one.")

    def count(self, total: int) -> int | None:
        """The threshold as a count, or None if none was given."""
        return self.min_count if self.min_support is None else count_for(self.min_support, total)

    def facts(self, count: int, total: int) -> dict[str, float]:
        """The threshold that was used, both ways. A count above the total is no share."""
        share = count / max(total, 1) if self.min_support is None else self.min_support
        return {"min_support": share, "min_count": count} if share <= 1 else {"min_count": count}
