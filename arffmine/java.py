"""Numbers as Weka prints them."""

import math


def java_double(value: float) -> str:
    """Java's own notation, as in echoed options: `1.0`, `0.05`, `1.0E-4`."""
    if not math.isfinite(value):
        return _special(value)
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    from decimal import Decimal

    mantissa, exponent = f"{Decimal(repr(float(value))).normalize():E}".split("E")
    return f"{mantissa if '.' in mantissa else mantissa + '.0'}E{int(exponent)}"


def rounded(value: float, decimals: int) -> str:
    """At most `decimals` decimals, half away from zero on the exact binary value."""
    if not math.isfinite(value):
        return _special(value)
    sign = "-" if math.copysign(1, value) < 0 else ""
    shortest = repr(abs(float(value)))
    if "e" not in shortest and len(shortest.partition(".")[2]) <= decimals:
        return sign + shortest.removesuffix(".0")
    numerator, denominator = abs(float(value)).as_integer_ratio()
    scaled = (2 * numerator * 10**decimals + denominator) // (2 * denominator)
    whole, fraction = divmod(scaled, 10**decimals)
    return f"{sign}{whole}.{fraction:0{decimals}}".rstrip("0").rstrip(".")


def _special(value: float) -> str:
    return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
