"""Times, as numbers or as seconds since 1970."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import NamedTuple

import numpy as np

from arffmine.io.arff.dates import ZONE_HOURS
from arffmine.io.grids.numbers import DECIMAL_COMMA, are_serials, numbers_in
from arffmine.io.text.texts import matches
from arffmine.model.arrays import Array

DAY, EPOCH = 86_400, date(1970, 1, 1)
YEARS = (1970, 1972)  # for dates that have none
COMPACT_DATE = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d\d|\d{4}))?\.?")
MONTH_AND_NUMBER = re.compile(r"([A-Za-z]{3,})[-'/](\d\d)")
CLOCK = re.compile(
    r"(?i)(?:^|[T, ]+)([01]?\d|2[0-4])(?=:| *[ap]\.?m)(?::([0-5]\d))?(?::([0-6]\d(?:\.\d+)?))?"
    rf" *(?:([ap])\.?m\.?)? *(Z|{'|'.join(ZONE_HOURS)})?(?: ?([-+])(\d\d?):?(\d\d)?)?"
    r"(?=(?: \d{4})?$)"  # Java puts the year last
)


class TimeError(ValueError):
    def __init__(self, text: str, problem: str) -> None:
        self.text, self.problem = text, problem


class Times(NamedTuple):
    values: Array
    dated: bool


def parse_times(texts: Sequence[str], date_order: str | None) -> Times:
    values = numbers_in(texts, decimal_comma=matches(texts, DECIMAL_COMMA).any().item()).values
    is_number = np.isfinite(values)
    if is_number.all() and not (len(texts) and matches(texts, COMPACT_DATE).all()):
        return Times(values, dated=False)
    texts = list(texts)
    if is_number.any() and not is_number.all():
        odd = is_number.argmin() if is_number.mean() >= 0.5 else is_number.argmax()
        raise TimeError(texts[odd], "is unlike the other times. Use all numbers or all dates.")
    if not is_number.any() and are_serials(texts) and not _is_month(texts[0]):  # week 1, week 2
        return Times(np.array([re.sub(r"\D", "", text) for text in texts], float), dated=False)
    days, seconds = zip(*map(_day_and_seconds, texts), strict=True)
    days = tuple(_with_month_settled(day, date_order) for day in days)
    day_numbers = _day_numbers(dict(zip(days[::-1], texts[::-1], strict=True)), date_order)
    return Times(np.array([day_numbers[day] * DAY for day in days]) + seconds, dated=True)


def _is_month(text: str) -> bool:
    return bool(re.match("(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text))


def _day_and_seconds(text: str) -> tuple[str, float]:
    if not (clock := CLOCK.search(text)):
        return text, 0.0
    hour, minute, second, half, zone, sign, zone_hours, zone_minutes = clock.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half in "pP")
    offset = (int(zone_hours) * 60 + int(zone_minutes)) * (-1 if sign == "-" else 1)
    minutes = (hours - ZONE_HOURS.get(zone.upper(), 0)) * 60 + int(minute) - offset
    return text[: clock.start()] + text[clock.end() :], minutes * 60 + float(second)


def _with_month_settled(day: str, date_order: str | None) -> str:
    """Excel writes November 2023 as Nov-23."""
    found = MONTH_AND_NUMBER.fullmatch(day)
    if not found or date_order == "mdy":
        return day
    if date_order != "my":
        raise TimeError(day, "may end in a year or a day. Use --date-order my or --date-order mdy.")
    return f"1 {found[1]} {datetime.strptime(found[2], '%y').year}"


def _day_numbers(text_of: dict[str, str], date_order: str | None) -> dict[str, int]:
    """Days since 1970 for each date. Dates with no year share one, a leap year only if need be."""
    numeric = [match for day in reversed(text_of) if (match := DAY_AND_MONTH.fullmatch(day))]
    day_first = (date_order or _date_order(numeric, text_of)) == "dmy"
    for year in YEARS:
        dates = {day: _date(day, day_first, year) for day in reversed(text_of)}
        if all(dates.values()):
            in_year = [day for day, found in dates.items() if found and found.year == year]
            yearless = [day for day in in_year if str(year % 100) not in day]
            if 0 < len(yearless) < len(dates):
                raise TimeError(text_of[yearless[0]], "has no year, though others do. Add it.")
            return {day: (found - EPOCH).days for day, found in dates.items() if found}
    odd = next(day for day, found in dates.items() if found is None)
    raise TimeError(text_of[odd], "is neither a number nor a date. Write it as 2024-03-25 14:30.")


def _date_order(dates: list[re.Match[str]], text_of: dict[str, str]) -> str:
    if any(int(found[1]) > 12 for found in dates):
        return "dmy"
    unclear = [found[0] for found in dates if int(found[1]) != int(found[2])]
    if unclear and not any(int(found[2]) > 12 for found in dates):
        raise TimeError(
            text_of[unclear[0]],
            "may have the day or the month first. Use --date-order dmy or --date-order mdy.",
        )
    return "mdy"


def _date(text: str, day_first: bool, default_year: int) -> date | None:
    from dateutil.parser import parse

    try:
        if found := DAY_AND_MONTH.fullmatch(text):  # dateutil would swap an impossible pair
            day, month = (found[1], found[2]) if day_first else (found[2], found[1])
            year = found[3] or str(default_year)
            return datetime.strptime(
                f"{day} {month} {year}", "%d %m %" + "yY"[len(year) > 2]
            ).date()
        if text and not re.search(r"\d", text) and not _is_month(text):
            return None  # the name of a weekday gives no order
        if not text:
            return EPOCH
        moment = parse(text, default=datetime(default_year, 1, 1), ignoretz=True)
        return None if moment.time() != time() else moment.date()  # a clock that was not read
    except (ValueError, ArithmeticError):
        return None
