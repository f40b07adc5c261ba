"""Structure decides. A change that keeps a file's meaning gives its reading or a question."""

import csv
import io
import random
from string import ascii_lowercase

import pytest
from contents import baskets_in

import arffmine
from arffmine.io.load import load_baskets
from arffmine.io.options import ReadOptions
from arffmine.model.dataset import Dataset

GOODS = ["tea", "jam", "bun", "oats", "salt", "soap", "rice", "figs", "eggs", "milk", "corn", "ham"]
SEEDS = range(8)


def some_baskets(dice):
    return [dice.sample(GOODS, dice.randint(1, 5)) for _ in range(dice.randint(15, 60))]


def ragged(dice, baskets):
    return None, baskets


def padded(dice, baskets):
    rows = [[f"T{n}", *basket, *[""] * (5 - len(basket))] for n, basket in enumerate(baskets, 1)]
    return ["tid", *(f"item{n}" for n in range(1, 6))], rows


def lists(dice, baskets):
    return ["order", "items"], [[str(n), ",".join(b)] for n, b in enumerate(baskets, 1)]


def pairs(dice, baskets):
    rows = [[str(n), item] for n, basket in enumerate(baskets, 1) for item in basket]
    return ["order", "product"], rows


def invoice_lines(dice, baskets):
    price = {item: f"{dice.randint(1, 900) / 100:.2f}" for item in GOODS}
    rows = [
        [
            f"INV{n + 500}",
            f"2024-03-{n // 3 + 1:02}",
            till,
            item,
            str(dice.randint(1, 4)),
            price[item],
        ]
        for n, basket in enumerate(baskets)
        for till in [dice.choice(["north", "south", "west"])]
        for item in basket
    ]
    return ["invoice", "date", "till", "product", "qty", "price"], rows


def visits(dice, baskets):
    rows = [
        [str(1000 + n // 3), f"2024-0{n % 3 + 1}-{n % 7 + 13}", item]
        for n, basket in enumerate(baskets)
        for item in basket
    ]
    return ["customer", "date", "product"], rows


def onehot(dice, baskets):
    yes, no = dice.choice([("1", "0"), ("yes", "no"), ("x", ""), ("t", "?"), ("ja", "nein")])
    rows = [
        [str(n), *(yes if item in b else no for item in GOODS)] for n, b in enumerate(baskets, 1)
    ]
    return ["id", *GOODS], rows


def quantities(dice, baskets):
    return GOODS, [[str(dice.randint(1, 4) * (item in b)) for item in GOODS] for b in baskets]


def table(dice, baskets):
    choices = [["sun", "rain", "fog"], ["low", "mid", "high"], ["low", "high"], ["yes", "no"]]
    rows = [[*map(dice.choice, choices), str(dice.randint(18, 70))] for _ in baskets]
    return dice.choice([None, ["sky", "wind", "heat", "play", "age"]]), rows


def unchanged(dice, header, rows):
    return header, rows


def renamed(dice, header, rows):
    names = {
        word: "".join(dice.choices(ascii_lowercase, k=7)) for word in [*GOODS, *(header or [])]
    }

    def rename(cell):
        return ",".join(names[part] if part in GOODS else part for part in cell.split(","))

    return header and [names[name] for name in header], [[*map(rename, row)] for row in rows]


def shuffled(dice, header, rows):
    return header, dice.sample(rows, len(rows))


def blanked(dice, header, rows):
    rows = [list(row) for row in rows]
    row = dice.choice([row for row in rows if len(row) > 1])
    row[dice.randrange(len(row))] = ""
    return header, rows


def read(header, rows, /, **keywords):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows] if header else rows)
    return load_baskets(io.BytesIO(text.getvalue().encode()), ReadOptions(**keywords))


def is_meant(data, form, baskets, slack):
    """Names may have changed, so baskets are known by their sizes. A blank may cost one."""
    if form is table or isinstance(data, Dataset):
        return form is table and isinstance(data, Dataset) and len(data) == len(baskets)
    sizes = list(map(len, baskets_in(data)))
    lost = sum(map(len, baskets)) - sum(sizes)
    has_all = len(data.labels) <= len(GOODS) and len(sizes) >= len(baskets) - slack
    return has_all and len(sizes) <= len(baskets) and 0 <= lost <= 5 * slack


FORMS = [ragged, padded, lists, pairs, invoice_lines, visits, onehot, quantities, table]


@pytest.mark.parametrize("change", [unchanged, renamed, shuffled, blanked])
@pytest.mark.parametrize("form", FORMS)
def test_the_reading_is_the_meant_one_or_is_offered(form, change):
    for seed in SEEDS:
        dice = random.Random(seed)
        baskets = some_baskets(dice)
        header, rows = change(dice, *form(dice, baskets))
        try:
            found = [read(header, rows)]
        except arffmine.AmbiguityError as question:
            assert change is not unchanged, (seed, str(question))
            found = [read(header, rows, **offer.keywords) for offer in question.readings]
        assert any(is_meant(data, form, baskets, change is blanked) for data in found), seed
