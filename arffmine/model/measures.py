"""Interest measures, each a formula over a rule's four counts."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from arffmine.model.ragged import Array


class Counts(NamedTuple):
    """Baskets that hold the premise, the consequence and both, and all baskets; as float64."""

    a: Array
    b: Array
    ab: Array
    n: Array

    @classmethod
    def of(cls, a: Array | int, b: Array | int, ab: Array | int, n: int) -> "Counts":
        return cls(*(np.asarray(count, np.float64) for count in (a, b, ab, n)))

    def measure(self, name: str) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.asarray(MEASURES[name].formula(*self))


class Measure(NamedTuple):
    formula: Callable[[Array, Array, Array, Array], Any]
    definition: str  # in terms of a, b, ab and n, for help and reports


# The order of operations in confidence, lift, leverage and weka_conviction is Weka's: the last
# bit decides which of two tied rules comes first.
MEASURES = {
    "support": Measure(lambda a, b, ab, n: ab / n, "ab / n"),
    "confidence": Measure(lambda a, b, ab, n: ab / a, "ab / a"),
    "lift": Measure(lambda a, b, ab, n: (ab / a) / (b / n), "(ab / a) / (b / n)"),
    "leverage": Measure(
        lambda a, b, ab, n: ab / n - (a / n) * (b / n), "ab / n - (a / n) * (b / n)"
    ),
    "weka_conviction": Measure(
        lambda a, b, ab, n: a * (n - b) / n / (a - ab + 1), "a * (n - b) / n / (a - ab + 1)"
    ),
}
