"""Many numbers to text at once."""

import math

import numpy as np

from arffmine.io.text.strings import StringArray, merged
from arffmine.io.text.tokens import Tokens, prefix_masks
from arffmine.java import rounded
from arffmine.model.arrays import Array

FEW = 2000  # numbers that Python prints before orjson could be imported
SMALLEST, LARGEST = 1e-4, 1e15  # between these, shortest digits have no exponent


def number_text(value: float, decimals: int | None) -> str:
    """Weka's rounding, or for None the fewest digits that read back as the same number."""
    if decimals is None and math.isfinite(value):
        return repr(float(value)).removesuffix(".0")
    return rounded(value, decimals or 0)


def number_strings(
    values: Array, decimals: int | None = None, *, before: str = "", nan: str = "NaN"
) -> StringArray:
    """For each value, `before` (at most one ASCII character) and then its `number_text`."""

    def one_by_one(some: Array) -> StringArray:
        distinct, codes = np.unique(some.view(np.int64), return_inverse=True)
        numbers = distinct.view(float).tolist()
        texts = (before + (number_text(x, decimals) if x == x else nan) for x in numbers)
        return StringArray.of(texts).take(codes)

    values = np.ascontiguousarray(values, float)
    if len(values) < FEW or (decimals or 0) > 15:
        return one_by_one(values)
    sure = np.abs(values) < LARGEST
    plain = np.where(sure, values, 0)
    if decimals is not None:
        scaled = plain * 10.0**decimals
        nearest = np.rint(scaled)
        sure &= np.abs(scaled - nearest) + np.abs(scaled) * 2.0**-50 < 0.5  # no tie is in reach
        plain = nearest / 10.0**decimals
    sure &= (np.abs(plain) >= SMALLEST) | (plain == 0)
    odd = (~sure).nonzero()[0]
    plain[odd] = 0
    strings = _shortest(plain, before)
    return merged([(slice(None), strings), (odd, one_by_one(values[odd]))], len(values))


def _shortest(values: Array, before: str) -> StringArray:
    import orjson

    whole = values.astype(np.int64)
    is_whole = whole == values
    as_integers = is_whole.all() and not np.signbit(values[whole == 0]).any()
    text = orjson.dumps(whole if as_integers else values, option=orjson.OPT_SERIALIZE_NUMPY)
    commas = (np.frombuffer(text, np.uint8) == ord(",")).nonzero()[0]
    starts = np.hstack([0, commas]) + (not before)
    lengths = np.hstack([commas, len(text) - 1]) - starts
    if not as_integers:
        lengths -= len(".0") * is_whole
    width = (int(lengths.max()) + 7) // 8
    words = Tokens.of(text, starts, lengths).load(starts, width)
    words |= (~prefix_masks(width)).take(lengths, axis=0)
    if before:
        words.view(np.uint8)[:, 0] = ord(before)
    return StringArray.of_matrix(words)
