"""Interest measures, each a formula over a rule's four counts.

Division follows IEEE 754: x / 0 is infinite, and 0 / 0 is NaN, which means "undefined".
"""

from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from arffmine.errors import OptionError
from arffmine.model import significance
from arffmine.model.arrays import Array
from arffmine.options import Options, option
from arffmine.wording import suggestion

Formula = Callable[[Array, Array, Array, Array], Any]
BLOCK = 1 << 15
Z_95 = 1.959963984540054  # a normal value is within this many deviations 95 times in 100


class Counts(NamedTuple):
    """Baskets that hold the premise, the consequence and both, and all baskets; as float64."""

    a: Array
    b: Array
    ab: Array
    n: Array

    @classmethod
    def of(cls, a: Array | int, b: Array | int, ab: Array | int, n: Array | int) -> "Counts":
        return cls(*(np.asarray(count, np.float64) for count in (a, b, ab, n)))

    def measure(self, name: str) -> Array:
        """One of MEASURES. It is worked out in blocks, so its temporary arrays stay small."""
        formula, shape = MEASURES[name].formula, np.broadcast(*self).shape
        assert formula
        with np.errstate(divide="ignore", invalid="ignore"):
            if len(shape) != 1 or shape[0] <= BLOCK:
                return np.asarray(formula(*self))
            values = np.empty(shape)
            for rows in (slice(start, start + BLOCK) for start in range(0, shape[0], BLOCK)):
                values[rows] = formula(*(one[rows] if one.size > 1 else one for one in self))
            return values


class Measure(NamedTuple):
    formula: Formula | None  # None if it needs more than the rule's own four counts
    definition: str  # in terms of a, b, ab and n, for help and reports
    neutral: float | None = None  # above this reads as positive, and below it as negative
    null_invariant: bool = False  # baskets that hold neither side do not change it
    lower_is_better: bool = False
    is_p_value: bool = False
    needs_total: bool = False  # shares are too little: it changes if every basket is doubled
    correction: Callable[[Array, int], Array] | None = None  # of p-values, for a number of tests
    for_sequences: bool = False  # it needs no table of two by two, which sequence rules lack
    aliases: tuple[str, ...] = ()


_p_value = partial(Measure, lower_is_better=True, is_p_value=True, needs_total=True)
_null_invariant = partial(Measure, null_invariant=True)


def _phi(a: Array, b: Array, ab: Array, n: Array) -> Any:
    return (ab * n - a * b) / np.sqrt(a * (n - a) * (b * (n - b)))


def _chi_square(a: Array, b: Array, ab: Array, n: Array) -> Any:
    return n * (ab * n - a * b) ** 2 / (a * (n - a) * (b * (n - b)))


def _confidence_low(a: Array, b: Array, ab: Array, n: Array) -> Any:
    """Wilson's score interval (1927)."""
    return (ab + Z_95**2 / 2 - Z_95 * np.sqrt(ab * (a - ab) / a + Z_95**2 / 4)) / (a + Z_95**2)


def _odds_ratio(a: Array, b: Array, ab: Array, n: Array) -> Any:
    return ab * (n - a - b + ab) / ((a - ab) * (b - ab))


def _odds_ratio_variance(a: Array, b: Array, ab: Array, n: Array) -> Any:
    """Of its logarithm (Woolf 1955)."""
    return 1 / ab + 1 / (a - ab) + 1 / (b - ab) + 1 / (n - a - b + ab)


def _relative_risk(a: Array, b: Array, ab: Array, n: Array) -> Any:
    return ab * (n - a) / (a * (b - ab))


def _relative_risk_variance(a: Array, b: Array, ab: Array, n: Array) -> Any:
    """Of its logarithm (Katz and others 1978)."""
    return 1 / ab - 1 / a + 1 / (b - ab) - 1 / (n - a)


def _interval_end(ratio: Formula, variance: Formula, sign: int) -> Measure:
    """One end of a ratio's 95% interval. Where an empty cell leaves the ratio no variance, a half
    is added to every cell (Haldane and Anscombe), so that the strongest rules have a low end."""

    def end(a: Array, b: Array, ab: Array, n: Array) -> Any:
        half = np.where(np.isfinite(variance(a, b, ab, n)), 0, 0.5)
        counts = a + 2 * half, b + 2 * half, ab + half, n + 4 * half
        value = ratio(*counts) * np.exp(sign * Z_95 * np.sqrt(variance(*counts)))
        return (np.maximum if sign > 0 else np.minimum)(value, ratio(a, b, ab, n))

    words = f"the {'high' if sign > 0 else 'low'} end of its 95% confidence interval"
    return Measure(end, words, needs_total=True)


# The order of operations in confidence, lift, leverage and weka_conviction is Weka's: the last
# bit decides which of two tied rules comes first.
RULE_MEASURES = {
    "support": Measure(lambda a, b, ab, n: ab / n, "ab / n", for_sequences=True),
    "coverage": Measure(lambda a, b, ab, n: a / n, "a / n"),
    "confidence": _null_invariant(
        lambda a, b, ab, n: ab / a, "ab / a", for_sequences=True, aliases=("conf",)
    ),
    "confidence_low": Measure(
        _confidence_low,
        "the low end of its 95% confidence interval",
        null_invariant=True,
        needs_total=True,
    ),
    "lift": Measure(
        lambda a, b, ab, n: (ab / a) / (b / n), "(ab / a) / (b / n)", 1, for_sequences=True
    ),
    "leverage": Measure(
        lambda a, b, ab, n: ab / n - (a / n) * (b / n), "ab / n - (a / n) * (b / n)", 0
    ),
    "conviction": Measure(
        lambda a, b, ab, n: a * (n - b) / (n * (a - ab)), "(1 - b / n) / (1 - ab / a)", 1
    ),
    "weka_conviction": Measure(
        lambda a, b, ab, n: a * (n - b) / n / (a - ab + 1),
        "a * (n - b) / n / (a - ab + 1)",
        needs_total=True,
    ),
    "chi_square": Measure(
        _chi_square,
        "n * (ab * n - a * b)^2 / (a * b * (n - a) * (n - b))",
        needs_total=True,
        aliases=("chi2", "chi_squared"),
    ),
    "chi_square_p": _p_value(
        lambda *counts: significance.chi_square_p(_chi_square(*counts), 1),
        "the chance of so high a chi-square if the sides are independent",
    ),
    "fisher_p": _p_value(
        significance.fisher_p,
        "the chance of ab or more together if the sides are independent",
        aliases=("fisher",),
    ),
    "all_confidence": _null_invariant(
        lambda a, b, ab, n: ab / np.maximum(a, b), "ab / max(a, b)", 0.5
    ),
    "max_confidence": _null_invariant(
        lambda a, b, ab, n: ab / np.minimum(a, b), "ab / min(a, b)", 0.5
    ),
    "cosine": _null_invariant(lambda a, b, ab, n: ab / np.sqrt(a * b), "ab / sqrt(a * b)", 0.5),
    "kulczynski": _null_invariant(
        lambda a, b, ab, n: ab * (a + b) / (2 * a * b),
        "(ab / a + ab / b) / 2",
        0.5,
        aliases=("kulc",),
    ),
    "imbalance_ratio": _null_invariant(
        lambda a, b, ab, n: abs(a - b) / (a + b - ab),
        "abs(a - b) / (a + b - ab)",
        lower_is_better=True,
        aliases=("imbalance", "ir"),
    ),
    "jaccard": _null_invariant(lambda a, b, ab, n: ab / (a + b - ab), "ab / (a + b - ab)"),
    "phi": Measure(_phi, "(ab * n - a * b) / sqrt(a * b * (n - a) * (n - b))", 0),
    "odds_ratio": Measure(_odds_ratio, "ab * (n - a - b + ab) / ((a - ab) * (b - ab))", 1),
    "odds_ratio_low": _interval_end(_odds_ratio, _odds_ratio_variance, -1),
    "odds_ratio_high": _interval_end(_odds_ratio, _odds_ratio_variance, +1),
    "relative_risk": Measure(_relative_risk, "(ab / a) / ((b - ab) / (n - a))", 1),
    "relative_risk_low": _interval_end(_relative_risk, _relative_risk_variance, -1),
    "relative_risk_high": _interval_end(_relative_risk, _relative_risk_variance, +1),
    "certainty": Measure(
        lambda a, b, ab, n: (ab * n - a * b) / (a * (n - b)), "(ab / a - b / n) / (1 - b / n)", 0
    ),
    "zhang": Measure(
        lambda a, b, ab, n: (ab * n - a * b) / np.maximum(ab * (n - a), a * (b - ab)),
        "(ab * n - a * b) / max(ab * (n - a), a * (b - ab))",
        0,
    ),
    "improvement": Measure(
        None, "confidence less that of the best rule with a part of the premise"
    ),
    "fisher_p_bonferroni": _p_value(
        None,
        "fisher_p, with Bonferroni's correction for many tests",
        correction=significance.bonferroni,
        aliases=("bonferroni",),
    ),
    "fisher_p_bh": _p_value(
        None,
        "fisher_p, with Benjamini and Hochberg's correction for many tests",
        correction=significance.benjamini_hochberg,
        aliases=("bh",),
    ),
    "productive_p": _p_value(
        None,
        "the highest fisher_p against a rule with one premise item fewer, corrected by Bonferroni",
        correction=significance.bonferroni,
    ),
}
# Those that follow from a rule's own counts. A result stores the others as columns.
MEASURES = {name: measure for name, measure in RULE_MEASURES.items() if measure.formula}


def lowest_is_best(name: str) -> bool:
    """Of a measure, or of any other column of a result."""
    if name in RULE_MEASURES:
        return RULE_MEASURES[name].lower_is_better
    return name in ("level", "counter_instances") or name.endswith("_p")


def measure_named(word: str, known: Iterable[str] = RULE_MEASURES) -> str:
    """The measure that a word means, in any case and spelling: `oddsRatio`, `chi-square`."""

    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    names = list(known)
    measures = (name for name in names if name in RULE_MEASURES)
    meanings = {letters(alias): name for name in measures for alias in RULE_MEASURES[name].aliases}
    meanings |= {letters(name): name for name in names}
    if letters(word) not in meanings:
        cure = suggestion(word, names) or f" Choose from {', '.join(names)}."
        raise OptionError(f"There is no measure {word!r} here.{cure}")
    return meanings[letters(word)]


class MeasureOptions(Options):
    """Measures"""

    measures: tuple[str, ...] = option(
        None,
        (),
        f"More measures to report, with commas, or all. For rules: {', '.join(RULE_MEASURES)}.",
        metavar="NAMES",
    )

    def names(
        self, known: Iterable[str] = RULE_MEASURES, lacking: Container[str] = ()
    ) -> tuple[str, ...]:
        """The measures asked for, each once, as `known` spells them. `all` leaves out `lacking`."""
        words = [word.strip() for words in self.measures for word in words.split(",")]
        if "all" in map(str.lower, words):
            return tuple(name for name in known if name not in lacking)
        return tuple(dict.fromkeys(measure_named(word, known) for word in words if word))
