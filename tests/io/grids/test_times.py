"""A column of times."""

import io
import random
from datetime import UTC, date, datetime, timedelta

import pytest

import arffmine
from arffmine.io.grids.times import TimeError, parse_times

SPELLINGS = ["{}/{}/{}", "{}. {}. {}", "{}-{}-{}", "{}.{}.{}.", "Sat {}/{}/{}", "{}/{}/{} (Mo)"]


def seconds(*fields):
    return datetime(*fields, tzinfo=UTC).timestamp()


def offered(texts):
    with pytest.raises(TimeError) as question:
        parse_times(texts, None)
    return {reading.keywords["date_order"]: reading.example for reading in question.value.readings}


@pytest.mark.parametrize("order", ["dmy", "mdy", "ymd"])
def test_every_spelling_obeys_one_order_and_no_guess_is_wrong(order):
    rng = random.Random(order)
    for _ in range(100):
        start, span = date(rng.randint(2012, 2028), 1, 1), rng.choice([20, 300, 900])
        days = [start + timedelta(rng.randrange(span)) for _ in range(rng.choice([6, 30]))]
        codes = {"d": "%d", "m": "%m", "y": rng.choice(["%y", "%Y"])}
        texts = [rng.choice(SPELLINGS).format(*(f"{d:{codes[f]}}" for f in order)) for d in days]
        right = [seconds(day.year, day.month, day.day) for day in days]
        assert parse_times(texts, order).values.tolist() == right
        try:
            assert parse_times(texts, None).values.tolist() == right
        except TimeError:
            assert order in offered(texts)


def test_a_year_of_two_digits_may_come_first():
    assert offered(["24/03/25", "24/04/01"]) == {"dmy": "24 March 2025", "ymd": "25 March 2024"}
    assert "ymd" in offered(["23/12/01", "24/01/01", "25/02/01"])
    assert parse_times(["25/03/24", "28/03/24"], None).values[0] == seconds(2024, 3, 25)


def test_a_month_with_a_year_or_a_day():
    assert offered(["Nov-23", "Jan-24"]) == {"my": "November 2023", "mdy": "23 November"}
    assert parse_times(["11/23"], "my").values[0] == seconds(2023, 11, 1)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("[03/Mar/2024:06:58:55", (2024, 3, 3, 6, 58, 55)),
        ("[03/Mar/2024:06:58:55 -0100]", (2024, 3, 3, 7, 58, 55)),
        ("2024-03-04T06:58Z", (2024, 3, 4, 6, 58)),
        ("2024/03/04 10:00 SGT", (2024, 3, 4, 2)),
        ("Mon Mar 04 06:58:55 CET 2024", (2024, 3, 4, 5, 58, 55)),
        ("2024年3月4日", (2024, 3, 4)),
        ("4-Mar-24 1 pm", (2024, 3, 4, 13)),
        ("March 4 2024", (2024, 3, 4)),
        ("2024-03", (2024, 3, 1)),
        ("30:00:05", (1970, 1, 2, 6, 0, 5)),
        ("1 days 06:00:05", (1970, 1, 2, 6, 0, 5)),
    ],
)
@pytest.mark.parametrize("order", [None, "dmy", "mdy"])
def test_spellings_that_need_no_order(text, moment, order):
    assert parse_times([text], order).values[0] == seconds(*moment)


@pytest.mark.parametrize(
    ("texts", "order"),
    [(["13/4/2024", "4/13/2024"], None), (["13/4/2024"], "mdy"), (["2024-02-30"], None)],
)
def test_a_date_that_does_not_fit_is_not_turned_round(texts, order):
    with pytest.raises(TimeError, match="Write it as"):
        parse_times(texts, order)


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["25/03/2024", "1/4/2024"], "date"),
        (["25 Mar 2024", "Apr 1 2024"], "date"),
        (["2024/03/25 00:00", "2024-04-01T02:00+02:00"], "date"),
        (["3/4/2024", "1/4/2024"], "nominal"),
        (["1.2.10", "1.2.11"], "nominal"),
        (["2024-03-25 00:00:00.0001", "2024-04-01"], "nominal"),
    ],
)
def test_a_tables_dates_in_any_clear_spelling(cells, kind):
    text = "d,y\n" + "".join(f"{cell},a\n" for cell in cells)
    data = arffmine.read(io.StringIO(text), layout="table")
    assert data.attributes[0].kind == kind
    if kind == "date":
        assert list(data.column(0) / 1000) == [seconds(2024, 3, 25), seconds(2024, 4, 1)]
