"""Decimal numbers read from many tokens at once, exactly as `float` would read each."""

import numpy as np

from arffmine.io.text.tokens import Tokens, prefix_masks
from arffmine.model.arrays import Array

EVERY_BYTE = 0x0101010101010101
POINT = ord(".") ^ ord("0")
MAX_WORDS = 3
MAX_DECIMALS = 22  # larger powers of ten are not exact as floats
POWERS = np.array([float(10**exponent) for exponent in range(MAX_DECIMALS + 1)])
WHOLE_POWERS = np.array([10**exponent for exponent in range(20)], np.uint64)


def read_whole(tokens: Tokens) -> Array | None:
    """The tokens' values, or None unless each is one to eight digits."""
    lengths = tokens.lengths
    digits = _digit_words(tokens, lengths, 1)[0]
    if tokens.size and (lengths.min() < 1 or lengths.max() > 8 or digits.view(np.uint8).max() > 9):
        return None
    return _value_of(digits).view(np.int64)


def read_decimals(tokens: Tokens) -> tuple[Array, Array]:
    """The values of tokens like `-12.50`, and the positions of all others, left to the caller."""
    negative = tokens.first_bytes() == ord("-")
    lengths = tokens.lengths - negative
    count = tokens.size
    spread = np.zeros(count, np.uint64)  # the digits, with a zero where the point is
    points, decimals = np.zeros(count, np.uint8), np.zeros(count, np.uint8)
    others = lengths > 8 * MAX_WORDS
    width = min((int(lengths.max(initial=1)) + 7) // 8, MAX_WORDS)
    for word, digits in enumerate(_digit_words(tokens, lengths, width)):
        point = (digits.view(np.uint8) == POINT).view("<u8")
        digits ^= point * POINT
        others |= (digits.view(np.uint8) > 9).view("<u8") != 0
        here = np.bitwise_count(point)
        points += here
        decimals += here * (8 * word + 7 - (np.bitwise_count(point - 1) >> 3))
        value = _value_of(digits)
        if word == 2:
            others |= value >= 900  # past 63 bits
        spread += value * WHOLE_POWERS[8 * word] if word else value
    others |= (points > 1) | (lengths <= points) | (decimals > MAX_DECIMALS)
    values, unsure = _scaled(spread, points, decimals)
    others[unsure] = True
    values.view(np.uint64)[...] |= negative.astype(np.uint64) << 63
    return values, others.nonzero()[0]


def _exact_product(left: Array, right: Array) -> tuple[Array, Array]:
    """The rounded product and what rounding took from it, by Dekker's method."""

    def halves(values: Array) -> tuple[Array, Array]:
        spread = values * (2.0**27 + 1)
        high = spread - (spread - values)
        return high, values - high

    product = left * right
    (a, b), (c, d) = halves(left), halves(right)
    return product, ((a * c - product) + a * d + b * c) + b * d


def _digit_words(tokens: Tokens, lengths: Array, width: int) -> Array:
    """The last `lengths` characters of each token as digits. Row 0 has the last eight of each."""
    digits = tokens.load(tokens.starts + tokens.lengths, width, before=8 * width)
    digits ^= ord("0") * EVERY_BYTE
    digits &= (~prefix_masks(width)[::-1]).take(lengths, axis=0, mode="clip")
    return np.ascontiguousarray(digits.T[::-1])


def _value_of(digits: Array) -> Array:
    """Eight digits to their number, in place: neighbours merge into pairs, fours, then all."""
    for bits, kept in ((8, 0x00FF00FF00FF00FF), (16, 0x0000FFFF0000FFFF), (32, None)):
        digits *= (10 ** (bits // 8) << bits) + 1
        digits >>= bits
        if kept:
            digits &= kept
    return digits


def _scaled(spread: Array, points: Array, decimals: Array) -> tuple[Array, Array]:
    """The nearest floats, and the positions of those too near a tie to be sure of."""
    if len(spread) and points.min() == points.max() and decimals.min() == decimals.max():
        points, decimals = points[0], decimals[0]  # dividing by one number is far quicker
    if points.any():  # the whole part moves one place down, over the point
        unit = WHOLE_POWERS.take(decimals + points, mode="clip")
        spread -= spread // unit * (unit - WHOLE_POWERS.take(decimals, mode="clip"))
    mantissa = spread.view(np.int64)
    power = np.broadcast_to(POWERS.take(decimals, mode="clip"), spread.shape)
    values: Array = mantissa / power  # exact while the mantissa fits a float
    long = (mantissa > 2**53).nonzero()[0]
    if not len(long):
        return values, long
    mantissa, power, estimate = np.minimum(mantissa[long], 9 * 10**18), power[long], values[long]
    product, lost = _exact_product(estimate, power)
    correction = ((mantissa - product.astype(np.int64)) - lost) / power
    values[long] = corrected = estimate + correction * (1 + 1e-9)
    return values, long[corrected != estimate + correction * (1 - 1e-9)]
