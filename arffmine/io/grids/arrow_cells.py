"""An Arrow array as cells of text, or as an attribute of its own type."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from arffmine.io.grids.numbers import numbers_in
from arffmine.io.grids.objects import clock_text, coded_values
from arffmine.io.grids.typed import date_attribute, number_texts
from arffmine.io.text.arrow import arrow_strings, to_numpy
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array, indptr_of
from arffmine.model.dataset import BOOLEAN_LABELS, MISSING, Attribute

PER_MILLISECOND = {"s": 0.001, "ms": 1, "us": 1000, "ns": 1_000_000}


def plain(array: pa.Array) -> pa.Array:
    """Views and extension types as the types that all of Arrow's functions take."""
    if isinstance(array, pa.ExtensionArray):
        return plain(array.storage)
    if types.is_string_view(array.type):
        return array.cast(pa.large_string())
    if types.is_binary_view(array.type):
        return array.cast(pa.large_binary())
    if types.is_float16(array.type):
        return array.cast(pa.float32())
    return array.cast(pa.timestamp("ms")) if types.is_date(array.type) else array


def arrow_texts(array: pa.Array) -> DictionaryColumn:
    """Each value as a person would type it. Lists give rows of cells."""
    array = plain(array)
    if _is_list(array.type):
        lengths = _filled(pc.list_value_length(array), 0)
        items = arrow_texts(array.flatten())
        if items.indptr is None:
            return items._replace(indptr=indptr_of(lengths))
    if types.is_nested(array.type):
        return coded_values(None if value is None else str(value) for value in array.to_pylist())
    if types.is_dictionary(array.type):
        codes = DictionaryColumn(_filled(array.indices, MISSING), ())
        return codes.recoded(arrow_texts(array.dictionary))
    encoded = array.dictionary_encode()
    return DictionaryColumn(_filled(encoded.indices, MISSING), ()).recoded(
        _spelled(encoded.dictionary)
    )


def _spelled(distinct: pa.Array) -> DictionaryColumn:
    kind = distinct.type
    if types.is_string(kind) or types.is_large_string(kind) or types.is_integer(kind):
        texts = arrow_strings(distinct.cast(pa.string()))
        return DictionaryColumn(np.arange(len(texts)), texts)
    if types.is_timestamp(kind) and _is_too_fine(distinct):
        return _spelled(distinct.view(pa.timestamp(kind.unit)).cast(pa.string()))
    if types.is_timestamp(kind):
        return number_texts(_milliseconds(distinct), dated=True)
    if types.is_duration(kind) or types.is_time(kind):
        return coded_values(map(clock_text, (_milliseconds(distinct) / 1000).tolist()))
    return coded_values(distinct.to_pylist())


def arrow_attribute(name: str, array: pa.Array) -> tuple[Attribute, Array] | None:
    """None for what only text can hold, as for numbers and dates of too many digits."""
    array = plain(array)
    kind = array.type
    if types.is_boolean(kind):
        return Attribute(name, "nominal", BOOLEAN_LABELS), _filled(array.cast(pa.int8()), MISSING)
    if types.is_timestamp(kind) and not _is_too_fine(array):
        moments = _milliseconds(array)
        return date_attribute(name, moments, zoned=kind.tz is not None), moments
    if types.is_duration(kind):
        return Attribute(name, "numeric"), _milliseconds(array) / 1000
    if types.is_integer(kind) or types.is_floating(kind):
        values = _filled(array.cast(pa.float64(), safe=False), np.nan)
        if types.is_floating(kind) or not (abs(values) >= 2**53).any():
            return Attribute(name, "numeric", integer=types.is_integer(kind)), values
    if types.is_decimal(kind):
        codes, texts, _ = arrow_texts(array)
        if not (numbers := numbers_in(texts)).lose_digits:
            return Attribute(name, "numeric"), np.hstack([numbers.values, np.nan])[codes]
    return None


def _is_too_fine(dates: pa.Array) -> bool:
    """A date attribute holds no part of a millisecond."""
    return bool(_ticks(dates)[1].any())


def _milliseconds(array: pa.Array) -> Array:
    whole, part = _ticks(array)
    return np.where(to_numpy(array.is_valid()), whole + part, np.nan)


def _ticks(array: pa.Array) -> tuple[Array, Array]:
    """Whole milliseconds, and the part of one that is left."""
    ticks = _filled(array.view(f"int{array.type.bit_width}"), 0)
    if (unit := PER_MILLISECOND[array.type.unit]) < 1:
        return ticks * 1000.0, np.zeros(len(ticks))
    return ticks // unit, ticks % unit / unit


def _filled(array: pa.Array, fill: float) -> Array:
    """Numbers in numpy, with `fill` for each null."""
    values = to_numpy(array)
    if not array.null_count:
        return values
    signed = values.astype(np.int64) if values.dtype.kind == "u" else values
    return np.where(to_numpy(array.is_valid()), signed, fill)


def _is_list(kind: pa.DataType) -> bool:
    return any(
        test(kind) for test in (types.is_list, types.is_large_list, types.is_fixed_size_list)
    )
