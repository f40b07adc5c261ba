"""A column of times, as numbers or as seconds since 1970. One date order holds for all of it."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import NamedTuple

import numpy as np

from arffmine.errors import Reading
from arffmine.io.arff.zones import ZONE_HOURS
from arffmine.io.grids.numbers import DECIMAL_COMMA, are_serials, numbers_in
from arffmine.io.text.texts import matches
from arffmine.model.arrays import Array

DAY, EPOCH = 86_400, date(1970, 1, 1)
YEARS = (1970, 1972)  # for dates that have none: a leap year only if need be
ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first", "my": "month and year"}
ISO_DATE = r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,9})?)?)?"
WHOLE_DATE = (
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?"
    r"|(\d\d?[-/. ]+(\d\d?|[A-Za-z]{3,9})|[A-Za-z]{3,9} \d\d?)[-/., ]+\d{4})"
    r"([T, ]+\d\d?:.*)?"
)
COMPACT_DATE = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
DURATION = r"(?:(\d{1,9}) days?,? )?(\d{1,9}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?"
MONTH_NAME = re.compile("(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
MONTH_AND_NUMBER = re.compile(r"([A-Za-z]{3,})[-'/](\d\d)")
# Two or three numbers. A word beside them is a weekday, in any language.
NUMERIC_DATE = re.compile(
    r"(?:[^\W\d]+[., ]+)?(\d{1,4}) ?[-/. ] ?(\d\d?)(?: ?[-/. ] ?(\d{1,4}))?\.?"
    r"(?:[, (]+[^\W\d]+\)?)?"
)
CLOCK = re.compile(
    r"(?i)(?:^|[T, ]+|(?<=/\d{4}):)"  # a web server's log has a colon after the year
    r"([01]?\d|2[0-4])(?=:| *[ap]\.?m)(?::([0-5]\d))?(?::([0-6]\d(?:\.\d+)?))?"
    r" *(?:([ap])\.?m\.?)? *(?:Z|([A-Z]{3,4}))??(?: ?([-+])(\d\d?):?(\d\d)?)?"
    r"(?=(?: \d{4})?$)"  # Java puts the year last
)

Dates = dict[str, date | None]  # by their texts


class TimeError(ValueError):
    """If it has `readings`, it is a question."""

    def __init__(self, text: str, problem: str, readings: Sequence[Reading] = ()) -> None:
        self.text, self.problem, self.readings = text, problem, readings


class Times(NamedTuple):
    values: Array
    dated: bool


def parse_times(texts: Sequence[str], date_order: str | None) -> Times:
    if (moments := _iso_dates(texts)) is not None:
        return Times(moments, dated=True)
    values = numbers_in(texts, decimal_comma=matches(texts, DECIMAL_COMMA).any().item()).values
    is_number = np.isfinite(values)
    if is_number.all() and not (len(texts) and matches(texts, COMPACT_DATE).all()):
        return Times(values, dated=False)
    texts = list(texts)
    if is_number.any() and not is_number.all():
        odd = is_number.argmin() if is_number.mean() >= 0.5 else is_number.argmax()
        raise TimeError(texts[odd], "is unlike the other times. Use all numbers or all dates.")
    if not is_number.any() and are_serials(texts) and not MONTH_NAME.match(texts[0]):  # week 1
        return Times(np.array([re.sub(r"\D", "", text) for text in texts], float), dated=False)
    if matches(texts, DURATION).all():
        parts = np.array([re.split(DURATION, text)[1:-1] for text in texts], float)
        return Times(np.nan_to_num(parts) @ [DAY, 3600, 60, 1], dated=True)
    days, seconds = zip(*map(_day_and_seconds, texts), strict=True)
    first_text: dict[str, str] = {}
    for day, text in zip(days, texts, strict=True):
        first_text.setdefault(day, text)
    number_of = _day_numbers(first_text, date_order)
    return Times(np.array([number_of[day] * DAY for day in days]) + seconds, dated=True)


def whole_dates(texts: Sequence[str], date_order: str | None) -> Array | None:
    """Milliseconds since 1970, if each text is a day, a month and a year of four digits."""
    if not (len(texts) and re.fullmatch(WHOLE_DATE, texts[0]) and matches(texts, WHOLE_DATE).all()):
        return None
    if matches(texts, r".*:\d\d\.\d{3}0*[1-9].*").any():  # a part of a millisecond would be lost
        return None
    milliseconds: Array = (parse_times(texts, date_order).values * 1000).round()
    return milliseconds


def _iso_dates(texts: Sequence[str]) -> Array | None:
    """The quick way, if every text is like 2024-03-25 or 2024-03-25 14:30:59."""
    if not (len(texts) and re.fullmatch(ISO_DATE, texts[0]) and matches(texts, ISO_DATE).all()):
        return None
    try:
        seconds: Array = np.array(list(texts), "datetime64[us]").astype(float) / 1e6
    except ValueError:  # such as 30 February
        return None
    return seconds


def _day_and_seconds(text: str) -> tuple[str, float]:
    text = text.strip("[]")
    clock = CLOCK.search(text)
    if not clock or (zone := (clock[5] or "UTC").upper()) not in ZONE_HOURS:
        return text, 0.0
    hour, minute, second, half, _, sign, zone_hours, zone_minutes = clock.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half in "pP")
    offset = (int(zone_hours) * 60 + int(zone_minutes)) * (-1 if sign == "-" else 1)
    minutes = (hours - ZONE_HOURS[zone]) * 60 + int(minute) - offset
    return text[: clock.start()] + text[clock.end() :], minutes * 60 + float(second)


def _day_numbers(text_of: dict[str, str], date_order: str | None) -> dict[str, int]:
    """Days since 1970 for each date, in the one order that suits them all."""
    orders = [date_order] if date_order else _likely_orders(list(text_of))
    readings = {order: _dates(list(text_of), order) for order in orders}
    sound = {order: dates for order, dates in readings.items() if all(dates.values())}
    if not sound:
        nearest = max(readings.values(), key=lambda dates: sum(map(bool, dates.values())))
        odd = next(day for day, found in nearest.items() if found is None)
        kind = f"no date in the order {date_order}" if date_order else "neither a number nor a date"
        raise TimeError(text_of[odd], f"is {kind}. Write it as 2024-03-25 14:30.")
    if len(sound) > 1 and not _may_begin_with_years(list(text_of)):
        sound.pop("ymd", None)
    dates, *rivals = sound.values()
    for day in dates:
        if any(rival[day] != dates[day] for rival in rivals):
            raise TimeError(text_of[day], "can be read in several ways.", _offers(day, sound))
    yearless = [day for day, found in dates.items() if _is_yearless(day, found)]
    if 0 < len(yearless) < len(dates):
        raise TimeError(text_of[yearless[0]], "has no year, though others do. Add it.")
    return {day: (found - EPOCH).days for day, found in dates.items() if found}


def _likely_orders(days: list[str]) -> list[str]:
    if any(map(MONTH_AND_NUMBER.fullmatch, days)):  # Excel writes November 2023 as Nov-23
        return ["my", "mdy"]
    numeric = [fields for fields in map(_fields, days) if fields and len(fields[0]) <= 2]
    if not numeric:
        return ["dmy"]  # as in 25-Mar-24
    return ["dmy", "mdy", "ymd"] if all(len(fields) == 3 for fields in numeric) else ["dmy", "mdy"]


def _may_begin_with_years(days: list[str]) -> bool:
    """The year changes least, unless all are the first of a month. So 25/03/24 and 28/03/24 need
    no question, though they could be in 2025 and 2028."""
    firsts, lasts = ({fields[at] for fields in map(_fields, days) if fields} for at in (0, -1))
    return len(firsts) <= len(lasts) > 1 or lasts == {"01"}


def _offers(day: str, readings: dict[str, Dates]) -> list[Reading]:
    def shown(order: str, found: date) -> str:
        year = "" if _is_yearless(day, found) else f" {found.year}"
        return f"{found.day} " * (order != "my") + f"{found:%B}{year}"

    return [
        Reading(ORDERS[order], shown(order, found), {"date_order": order})
        for order, dates in readings.items()
        if (found := dates[day])
    ]


def _is_yearless(day: str, found: date | None) -> bool:
    return found is not None and found.year in YEARS and str(found.year % 100) not in day


def _dates(days: list[str], order: str) -> Dates:
    for year in YEARS:
        dates = {day: _date(day, order, year) for day in days}
        if all(dates.values()):
            break
    return dates


def _fields(day: str) -> list[str]:
    """The numbers of a date that has no month's name."""
    found = NUMERIC_DATE.fullmatch(re.sub("[年月년월] ?", "/", day).rstrip("日일"))
    fields = list(filter(None, found.groups())) if found else []
    return [] if len(fields) == 2 and re.search(r"[^\W\d年月日년월일]", day) else fields


def _date(day: str, order: str, default_year: int) -> date | None:
    try:
        if fields := _fields(day):  # dateutil would swap an impossible day and month
            return _numeric_date(fields, order, default_year)
        return _worded_date(day, order, default_year) if day else EPOCH
    except (ValueError, ArithmeticError):
        return None


def _numeric_date(fields: list[str], order: str, default_year: int) -> date:
    if len(fields[0]) == 4:
        order = "ymd"[: len(fields)]
    elif len(fields) == 2 and order != "my":
        order = order.replace("y", "")
    field = dict(zip(order, fields, strict=True))
    year = field.get("y", str(default_year))
    text = f"{field.get('d', 1)} {field['m']} {year}"
    return datetime.strptime(text, "%d %m %" + "yY"[len(year) > 2]).date()


def _worded_date(day: str, order: str, default_year: int) -> date | None:
    from dateutil.parser import parse

    if order == "my" and (found := MONTH_AND_NUMBER.fullmatch(day)):
        day = f"1 {found[1]} {datetime.strptime(found[2], '%y').year}"
    if not re.search(r"\d", day) and not MONTH_NAME.match(day):
        return None  # the name of a weekday gives no order
    default = datetime(default_year, 1, 1)
    moment = parse(day, default=default, ignoretz=True, yearfirst=order == "ymd")
    return None if moment.time() != time() else moment.date()  # a clock that was not read
