"""Numbers as Java prints, hashes and draws them."""

import math
from collections.abc import Iterator
from itertools import chain


def java_double(value: float) -> str:
    """Java's own notation, as in echoed options: `1.0`, `0.05`, `1.0E-4`."""
    if not math.isfinite(value):
        return _special(value)
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    number, exponent = _digits(abs(float(value)))
    digits = str(number)
    mantissa = f"{digits[0]}.{digits[1:].rstrip('0') or 0}"
    return f"{'-' * (value < 0)}{mantissa}E{exponent + len(digits) - 1}"


def rounded(value: float, decimals: int) -> str:
    """At most `decimals` decimals, half away from zero on the exact binary value."""
    if not math.isfinite(value):
        return _special(value)
    sign, size = "-" if math.copysign(1, value) < 0 else "", abs(float(value))
    number, exponent = _digits(size)
    if -exponent <= decimals:  # Java's digits fit as they are
        places, scaled = max(-exponent, 0), number * 10 ** max(exponent, 0)
    elif (number, -exponent) == (5, decimals + 1):  # the smallest tie always rounds up
        places, scaled = decimals, 1
    else:
        numerator, denominator = size.as_integer_ratio()
        places, scaled = decimals, (2 * numerator * 10**decimals + denominator) // (2 * denominator)
    whole, fraction = divmod(scaled, 10**places)
    return f"{sign}{whole}.{fraction:0{places}}".rstrip("0").rstrip(".")


def _digits(size: float) -> tuple[int, int]:
    """The decimal that stands for a float in Java, as a whole number and a power of ten."""
    if size >= 2**53:
        return _large(size), 0
    mantissa, _, exponent = repr(size).partition("e")
    whole, _, fraction = mantissa.partition(".")
    return int(whole + fraction), int(exponent or 0) - len(fraction)


def _large(size: float) -> int:
    """Up to Java 18, a large float gets more digits than it needs."""
    exact, gap = int(size), int(math.ulp(size))
    unit: int = 10 ** (len(str(gap // 4)) - 1)
    if exact < 2**63:
        return (exact + unit // 2) // unit * unit
    reach = gap // 4 if exact.bit_count() == 1 else gap // 2
    unit = 10 ** (len(str(exact)) - 2)
    while min(below := exact % unit, unit - below) >= reach:
        unit //= 10
    rounds_up = unit - below < reach and (below >= reach or 2 * below > unit)
    return int(exact - below + (unit if rounds_up else 0))


def _special(value: float) -> str:
    return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


def string_hash(text: str) -> int:
    """`String.hashCode`: over UTF-16 code units, as a signed 32-bit number."""
    value = 0
    for unit in memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]:
        value = (31 * value + unit) % 2**32
    return value - 2**32 * (value >= 2**31)


class JavaRandom:
    """`java.util.Random`, as its documentation gives it."""

    MULTIPLIER, INCREMENT, MASK = 0x5DEECE66D, 11, 2**48 - 1

    def __init__(self, seed: int) -> None:
        self._steps = chain.from_iterable(self._blocks((seed ^ self.MULTIPLIER) & self.MASK))

    def draw(self, bound: int) -> int:
        """`nextInt(bound)`."""
        for step in self._steps:
            if bound & (bound - 1) == 0:
                return step * bound >> 31
            if step - (value := step % bound) + bound <= 2**31:
                break
        return value

    def draws(self, bound: int) -> Iterator[int]:
        """One `draw(bound)` after another, each made only when it is asked for."""
        if bound & (bound - 1) == 0:
            return (step * bound >> 31 for step in self._steps)
        fair = 2**31 - 2**31 % bound
        return (step % bound for step in self._steps if step < fair)

    def _blocks(self, state: int) -> Iterator[list[int]]:
        """Step i from a state is linear in that state, so a block of steps is one product."""
        import numpy as np

        factors = np.full(1 << 12, self.MULTIPLIER, np.uint64).cumprod()
        offsets = (factors.cumsum() - factors + np.uint64(1)) * np.uint64(self.INCREMENT)
        while True:
            states = (factors * np.uint64(state) + offsets) & np.uint64(self.MASK)
            state = int(states[-1])
            yield (states >> np.uint64(17)).tolist()
