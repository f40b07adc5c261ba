"""Between moments and the fields of Java's calendar, which are named by their pattern letters."""

import numpy as np

from arffmine.model.arrays import Array

Fields = dict[str, Array]

DAY = 86_400_000
HOUR = DAY // 24
GREGORIAN_START = -141_427  # 15 October 1582, in days since 1970
JULIAN_MARCH = -719_470  # 1 March of the Julian year 0
LARGEST_FIELD = 200_000  # keeps every moment exact as a float


def fields_of(moments: Array) -> Fields:
    days, clock = np.divmod(moments, DAY)
    year, month, day = _date_of(days)
    hour = clock // HOUR
    week_year = _date_of(_sunday_of(days) + 6)[0]
    return {
        "G": (year > 0).astype(int),
        "y": np.where(year > 0, year, 1 - year),
        "Y": week_year,
        "M": month,
        "d": day,
        "D": days - _days_of(year, 1, 1) + 1,
        "w": (days - _sunday_of(_days_of(week_year, 1, 1))) // 7 + 1,
        "W": (days - _sunday_of(days - day + 1)) // 7 + 1,
        "F": (day - 1) // 7 + 1,
        "u": (days + 3) % 7 + 1,
        "a": hour // 12,
        "H": hour,
        "k": (hour - 1) % 24 + 1,
        "K": hour % 12,
        "h": (hour - 1) % 12 + 1,
        "m": clock // 60_000 % 60,
        "s": clock // 1000 % 60,
        "S": clock % 1000,
    }


def moments_of(given: Fields, count: int) -> tuple[Array, Array]:
    """The moments, and which are possible: those whose own fields are the given ones."""
    zone = given.get("z", 0)
    fields = {key: np.minimum(values, LARGEST_FIELD) for key, values in given.items() if key != "z"}
    zero = np.zeros(count, np.int64)
    half_day = fields.get("K", fields.get("h", zero) % 12) + 12 * fields.get("a", zero)
    hour = fields.get("H", fields["k"] % 24 if "k" in fields else half_day)
    seconds = (hour * 60 + fields.get("m", zero)) * 60 + fields.get("s", zero)
    moments = _day_of(fields, zero) * DAY + seconds * 1000 + fields.get("S", zero)
    found, possible = fields_of(moments), np.abs(zero + zone) < DAY
    for key in fields:
        possible &= (found[key] == fields[key]) & (fields[key] < LARGEST_FIELD)
    return moments - zone, possible


def _day_of(fields: Fields, zero: Array) -> Array:
    year = fields.get("y", fields.get("Y", zero + 1970))
    year = np.where(fields.get("G", 1), year, 1 - year)
    weekday = fields.get("u", zero) % 7
    start = _days_of(year, fields.get("M", 1), 1)
    day: Array
    if "D" in fields and "d" not in fields:
        day = _days_of(year, 1, 1) + fields["D"] - 1
    elif "d" in fields or fields.keys().isdisjoint("wWFu"):
        day = _days_of(year, fields.get("M", 1), fields.get("d", 1))
    elif "w" in fields:
        day = _sunday_of(_days_of(year, 1, 1)) + 7 * (fields["w"] - 1) + weekday
    elif "W" in fields:
        day = _sunday_of(start) + 7 * (fields["W"] - 1) + weekday
    else:
        day = start + (weekday - start - 4) % 7 + 7 * (fields.get("F", 1) - 1)
    return day


def _sunday_of(days: Array) -> Array:
    sunday: Array = days - (days + 4) % 7
    return sunday


def _days_of(year: Array, month: Array | int, day: Array | int) -> Array:
    months = (year - 1970) * 12 + month - 1
    gregorian = months.astype("M8[M]").astype("M8[D]").astype(np.int64) + day - 1
    march_year, march_month = np.divmod(year * 12 + month - 3, 12)
    julian = JULIAN_MARCH + march_year * 1461 // 4 + (153 * march_month + 2) // 5 + day - 1
    days: Array = np.where(gregorian >= GREGORIAN_START, gregorian, julian)
    return days


def _date_of(days: Array) -> tuple[Array, Array, Array]:
    months = days.astype("M8[D]").astype("M8[M]").astype(np.int64) + 1970 * 12
    march_year = (4 * (days - JULIAN_MARCH) + 3) // 1461
    march_month = (5 * (days - JULIAN_MARCH - march_year * 1461 // 4) + 2) // 153
    is_julian = days < GREGORIAN_START
    year, month = np.divmod(np.where(is_julian, march_year * 12 + march_month + 2, months), 12)
    first = np.where(
        is_julian,
        _days_of(year, month + 1, 1),
        (months - 1970 * 12).astype("M8[M]").astype("M8[D]").astype(np.int64),
    )
    return year, month + 1, days - first + 1
