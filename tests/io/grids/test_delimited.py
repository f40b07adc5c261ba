"""The CSV reader agrees with the standard library, whatever its path and block size."""

import csv
import io
import random

import pytest
from contents import baskets_in, table_in

import arffmine
from arffmine.io.grids import delimited
from arffmine.io.grids.numbers import numbers_in
from arffmine.io.layouts import opening
from arffmine.io.text import arrow, texts

CELLS = ["a", "b", " b", "", "1", "x,y", 'q"', "two\nlines", "é", "'", "?"]


@pytest.fixture(params=["general", "fast"])
def small_blocks(request, monkeypatch):
    monkeypatch.setattr(delimited, "LARGE_BYTES", 0 if request.param == "fast" else 1 << 30)
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 60)
    monkeypatch.setattr(opening, "BLOCK_BYTES", 60)
    monkeypatch.setattr(arrow, "GROUP_FROM", 3)
    monkeypatch.setattr(texts, "MIN_PENDING", 2)


def test_columns(small_blocks):
    for seed in range(40):
        dice = random.Random(seed)
        cells = dice.sample(CELLS, 4)
        rows = [["p", "q", "r"], *(dice.choices(cells, k=3) for _ in range(40))]
        text = io.StringIO()
        csv.writer(text, quoting=seed % 2).writerows(rows)
        names, columns = delimited.read_columns(io.StringIO(text.getvalue()), delimited.Dialect())
        found = zip(
            *([column.texts[code] for code in column.codes] for column in columns), strict=True
        )
        assert [names, *map(list, found)] == rows


def test_pairs_in_any_order(small_blocks):
    dice = random.Random(1)
    pairs = [(dice.randrange(50), dice.choice(["a", " a", "b ", "c", "?"])) for _ in range(300)]
    expected = {}
    for id, item in pairs:
        expected.setdefault(id, set()).update({item.strip()} - {"?"})
    text = "id,item\n" + "".join(f"{id},{item}\n" for id, item in pairs)
    assert baskets_in(arffmine.read(io.StringIO(text))) == list(map(sorted, expected.values()))


def test_ragged_rows_and_numbers(small_blocks):
    rows = [["a", "b", "c"][: n % 3 + 1] for n in range(50)]
    assert baskets_in(arffmine.read(io.StringIO("\n\n".join(map(",".join, rows))))) == rows
    spellings = ["1.", ".5", "+1.5", "-0", "1E3", "1e-320", "0.30000000000000004"]
    table = arffmine.read(io.StringIO("x,y\n" + "".join(f"{s},k\n" for s in spellings)))
    assert [row[0] for row in table_in(table)] == list(map(float, spellings))


@pytest.mark.parametrize("odd", ["007", "-007", "+44", "9007199254740993", "1e-999", "inf", "x"])
def test_one_odd_number_keeps_a_column_as_typed(small_blocks, odd):
    cells = [*(f"{n}.5" for n in range(30)), "0.5", odd]
    table = arffmine.read(io.StringIO("x,y\n" + "".join(f"{cell},k\n" for cell in cells)))
    assert [row[0] for row in table_in(table)] == cells
    assert len(table.attributes[0].labels) == 31


def test_a_fault_in_a_later_block_has_its_line(small_blocks):
    text = "a,b\n" + '1,"x\ny"\n' * 20 + "1,2\n" * 20 + "1,2,3\n"
    with pytest.raises(arffmine.DataError, match="line 62"):
        delimited.read_columns(io.StringIO(text), delimited.Dialect())


@pytest.mark.parametrize(
    ("text", "loses"),
    [
        *[(text, False) for text in ("0", "0.50", "1e22", "1.000000000000000056e-01", "+1.5")],
        *[(text, True) for text in ("007", "+44", "9007199254740993", "1e999", "1e-999")],
        ("0.12345678901234567891", True),
    ],
)
def test_which_numbers_a_float_holds(text, loses):
    assert numbers_in([text]).lose_digits == loses


def test_both_readers_name_an_unclear_flag_alike(small_blocks, tmp_path):
    (tmp_path / "data.csv").write_text("a,b\n1,0\n0, maybe\n")
    with pytest.raises(arffmine.DataError, match="line 3: 'maybe' under 'b'"):
        arffmine.read(tmp_path / "data.csv", layout="onehot")
