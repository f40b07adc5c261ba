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
    """The values of tokens like `-12.50`, and the positions of all others, left to the caller.

    Each is its digits as a whole number, over a power of ten: 1250 / 100. The digits are read
    eight at a time, from the end, as the bytes of a word (SWAR).
    """
    negative = tokens.first_bytes() == ord("-")
    is_signed = negative.any()
    lengths = tokens.lengths - negative if is_signed else tokens.lengths
    longest = int(lengths.max(initial=1))
    last, *earlier = _digit_words(tokens, lengths, min((longest + 7) // 8, MAX_WORDS))
    mantissa, points, decimals, others = _read_word(last)
    for word, digits in enumerate(earlier, 1):
        value, here, after, unusual = _read_word(digits)
        if word == 2:
            unusual |= (value >= 900) | (lengths > 8 * MAX_WORDS)  # past 63 bits
        mantissa += value * WHOLE_POWERS.take(8 * word - points, mode="clip")
        points += here
        decimals += after + here * (8 * word)
        others |= unusual | (decimals > MAX_DECIMALS)
    others |= points > 1
    if lengths.min(initial=2) < 2:
        others |= lengths <= points  # no digit
    values, unsure = _scaled(mantissa.view(np.int64), decimals, may_be_long=longest > 15)
    others[unsure] = True
    if is_signed:
        values.view(np.uint64)[...] |= negative.astype(np.uint64) << 63
    return values, others.nonzero()[0]


def _read_word(digits: Array) -> tuple[Array, Array, Array, Array]:
    """For each word: its number without the point, how many points it has, how many digits follow
    the point, and whether it has any other character. The first character is the lowest byte."""
    point = (digits.view(np.uint8) == POINT).view("<u8")  # 1 in the point's byte
    points = decimals = np.zeros(len(digits), np.uint8)
    if has_points := point.any():
        digits ^= point * POINT
    is_other = digits.view(np.uint8) > 9
    unusual = is_other.view("<u8") != 0
    if has_points:
        points = np.bitwise_count(point)
        point -= points  # now a mask of the bytes before it
        decimals = points * (7 - (np.bitwise_count(point) >> 3))
        point &= digits
        point *= 255
        digits += point  # they move up one byte, over the point
    return _value_of(digits), points, decimals.copy(), unusual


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


def _scaled(mantissa: Array, decimals: Array, *, may_be_long: bool) -> tuple[Array, Array]:
    """The nearest floats, and the positions of those too near a tie to be sure of."""
    power = POWERS.take(decimals, mode="clip")
    values: Array = mantissa / power  # exact while the mantissa fits a float
    long = (mantissa > 2**53).nonzero()[0] if may_be_long else np.zeros(0, np.intp)
    if not len(long):
        return values, long
    mantissa, power, estimate = np.minimum(mantissa[long], 9 * 10**18), power[long], values[long]
    product, lost = _exact_product(estimate, power)
    correction = ((mantissa - product.astype(np.int64)) - lost) / power
    values[long] = corrected = estimate + correction * (1 + 1e-9)
    return values, long[corrected != estimate + correction * (1 - 1e-9)]
