"""What is written reads back the same: in arffmine, in liac-arff and in the real Weka."""

import csv
import random
import re

import arff
import pytest
from contents import baskets_in, sequences_in, table_in

import arffmine

AWKWARD = [
    *["NA", "None", "null", "nan", "007", "7", "7.0", "-5", "1e5", "12345678901234567890"],
    *["a,b", "a;b", "a|b", "a\tb", "two\nlines", "two words", " edge ", "?", "'?'", "%", "# x"],
    *['say "hi"', '"', "it's", "'quoted'", "'", "back\\slash", "{x}", "[y]", "é", "日本", "🥛"],
    *["=1+1", "+x", "-x", "@sum", "'=x", "=cmd|' /C calc'!A0", "id", "item", "item1", "yes", "t"],
]
KINDS = ["csv", "tsv", "csv.gz", "xlsx", "parquet"]


def random_baskets(seed):
    dice = random.Random(seed)
    items = dice.sample(AWKWARD, dice.randint(2, 9))
    return [items[:1]] + [
        sorted(dice.sample(items, dice.randint(0, len(items)))) for _ in range(dice.randint(0, 12))
    ]


def random_table(seed):
    dice = random.Random(seed)
    numbers = [0.0, -1.5, 0.1 + 0.2, 1e-300, 1e22, 123456789012345.0, 5e-324, None]
    kinds = [dice.choice(["NUMERIC", ["x", *dice.sample(AWKWARD, 4)]]) for _ in range(3)]
    rows = [[1.0 if kind == "NUMERIC" else "x" for kind in kinds]] + [
        [dice.choice(numbers if kind == "NUMERIC" else [*kind, None]) for kind in kinds]
        for _ in range(dice.randint(0, 9))
    ]
    attributes = list(zip(dice.sample(AWKWARD, 3), kinds, strict=True))
    return {"relation": "r", "attributes": attributes, "data": rows}


def cases(count):
    return [(seed, kind) for kind in KINDS for seed in range(count if kind == "csv" else 6)]


@pytest.mark.parametrize("layout", ["baskets", "pairs", "onehot"])
def test_baskets(tmp_path, layout):
    for seed, kind in cases(60):
        baskets, path = random_baskets(seed), tmp_path / f"out.{kind}"
        arffmine.write(baskets, path, layout=layout)
        options = {"layout": layout} | ({"id": "none"} if layout == "onehot" else {})
        assert baskets_in(arffmine.read(path, **options)) == baskets, (seed, kind)


def test_written_baskets_need_no_options(tmp_path):
    counting = [[str(n), str(n + 20)] for n in range(10, 30)]
    for baskets in [counting, *map(random_baskets, range(100))]:
        arffmine.write(baskets, tmp_path / "out.csv")
        assert baskets_in(arffmine.read(tmp_path / "out.csv")) == baskets


def test_space_separated_baskets(tmp_path):
    for baskets in map(random_baskets, range(30)):
        arffmine.write(baskets, tmp_path / "out.dat")
        found = arffmine.read(tmp_path / "out.dat", layout="baskets", header="no", id="none")
        assert baskets_in(found) == baskets


def test_tables(tmp_path):
    for seed, kind in cases(60):
        table, path = random_table(seed), tmp_path / f"out.{kind}"
        arffmine.write(table, path)
        found = arffmine.read(path, layout="table")
        assert found.names == [name for name, _ in table["attributes"]], (seed, kind)
        assert table_in(found) == table["data"], (seed, kind)


def test_events(tmp_path):
    for seed, kind in [*cases(20), *((seed, "txt") for seed in range(20))]:
        names = random.Random(seed).sample(AWKWARD, 3)
        sequences = {
            name: [basket for basket in random_baskets(seed + n) if basket]
            for n, name in enumerate(names)
        }
        if kind == "txt" and "two\\nlines" in repr(sequences):
            continue
        arffmine.write(sequences, path := tmp_path / f"out.{kind}")
        found = sequences_in(arffmine.read(path, layout="events", item_separator="none"))
        if kind == "txt":
            found = dict(zip(names, found.values(), strict=True))
        assert found == sequences, (seed, kind)


@pytest.mark.parametrize("layout", ["baskets", "pairs", "onehot", "table"])
def test_no_cell_is_a_formula(tmp_path, layout):
    arffmine.write([AWKWARD], tmp_path / "out.csv", layout=layout)
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert {cell for cell in cells if cell[0] in "=+-@\t"} == {"-5"}


def test_a_workbook_holds_text_and_no_formula(tmp_path):
    from zipfile import ZipFile

    arffmine.write([["=1+1"]], tmp_path / "out.xlsx", layout="pairs")
    with ZipFile(tmp_path / "out.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
        assert b"<t>=1+1</t>" in book.read("xl/sharedStrings.xml")


@pytest.mark.parametrize("sparse", [False, True])
def test_weka_and_liac_read_the_same_baskets(tmp_path, weka, sparse):
    # liac-arff leaves the escapes in an attribute's name, so it gets names that need none.
    names = [name for name in AWKWARD if not re.search(r"""['"\\\t\n%]""", name)]
    for items, reader in (names, "liac"), (AWKWARD, "weka"):
        baskets = [sorted(items[start::3]) for start in range(3)] + [[]]
        arffmine.write(baskets, path := tmp_path / "out.arff", sparse=sparse)
        if reader == "liac":
            loaded = arff.loads(path.read_text(encoding="utf-8"))
            header, rows = [name for name, _ in loaded["attributes"]], loaded["data"]
        else:
            path.write_text(weka("weka.filters.AllFilter", "-i", path), encoding="utf-8")
            header, rows = arffmine.read(path).names, table_in(arffmine.read(path))
        held = [[n for n, cell in zip(header, row, strict=True) if cell == "t"] for row in rows]
        assert list(map(sorted, held)) == baskets


def test_weka_mines_the_sparse_form_as_the_dense(tmp_path, fixtures, weka):
    def rules(*words):
        return re.findall(r"(?m)^ ?\d+\. .*", weka(*words))

    arffmine.convert(fixtures / "pairs.csv", dense := tmp_path / "dense.arff")
    arffmine.convert(fixtures / "pairs.csv", sparse := tmp_path / "sparse.arff", sparse=True)
    for miner, flags in ("Apriori", ["-Z"]), ("FPGrowth", []):
        expected = rules(f"weka.associations.{miner}", "-t", dense)
        assert len(expected) == 10
        assert rules(f"weka.associations.{miner}", "-t", sparse, *flags) == expected
