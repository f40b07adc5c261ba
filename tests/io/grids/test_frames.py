"""Frames of pandas, polars and Arrow, and Parquet files."""

import random
import subprocess
import sys
from datetime import date, datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from contents import baskets_in, sequences_in
from pyarrow import parquet

import arffmine

PAIRS = {"id": [1, 1, 2, 2, 3], "item": ["milk", "bread ", "milk", "egg", " milk"]}
BASKETS = [["bread", "milk"], ["egg", "milk"], ["milk"]]
TEXTS = ["a", "B", " b ", "", "?", "it's", "x,y", "007", "é大", "two\nlines", "=1", "'?'", "NaN"]


def from_parquet(tmp_path, table, **options):
    parquet.write_table(table, tmp_path / "data.parquet")
    return arffmine.read(tmp_path / "data.parquet", **options)


@pytest.mark.parametrize("kind", ["pandas", "polars", "arrow"])
@pytest.mark.parametrize("as_category", [False, True])
def test_every_library_gives_the_same_trimmed_baskets(kind, as_category):
    frame = pd.DataFrame(PAIRS).astype({"item": "category" if as_category else object})
    if kind == "polars":
        frame = pytest.importorskip("polars").from_pandas(frame)
    elif kind == "arrow":
        frame = pa.concat_tables([pa.table(frame[:2]), pa.table(frame[2:])])
    assert baskets_in(arffmine.read(frame)) == BASKETS


def test_an_index_is_a_column_if_it_repeats(tmp_path):
    frame = pd.DataFrame(PAIRS).set_index("id")
    assert baskets_in(arffmine.read(frame)) == BASKETS
    assert baskets_in(from_parquet(tmp_path, pa.table(frame))) == BASKETS
    table = pd.DataFrame({"x": [1.5, 2.5], "y": ["a", "b"]}, pd.Index(["p", "q"], name="name"))
    assert arffmine.read(table, layout="table").names == ["x", "y"]
    assert from_parquet(tmp_path, pa.table(table), layout="table").names == ["x", "y"]


def test_ids_and_items_stay_exact(tmp_path):
    ids = pa.table({"id": [b"\xff\1", b"\xff\1", b"\xfe\1"], "item": ["a", "b", "a"]})
    assert baskets_in(from_parquet(tmp_path, ids, layout="pairs")) == [["a", "b"], ["a"]]
    lists = pa.table({"items": [[2**60 + 1, 2**60 + 2], [2**60 + 1, None], None]})
    one, two = str(2**60 + 1), str(2**60 + 2)
    assert baskets_in(from_parquet(tmp_path, lists)) == [[one, two], [one], []]


def test_types_and_nulls(tmp_path):
    table = pa.table(
        {
            "price": [Decimal("0.10"), None],
            "day": [date(1970, 1, 2), None],
            "wait": [timedelta(hours=1), None],
            "sold": [True, None],
            "long": [2**60 + 1, None],
        }
    )
    for data in (
        from_parquet(tmp_path, table, layout="table"),
        arffmine.read(table.to_pandas(types_mapper=pd.ArrowDtype), layout="table"),
        arffmine.read(pd.DataFrame(table.to_pydict(), dtype=object), layout="table"),
    ):
        kinds = [attribute.kind for attribute in data.attributes]
        assert kinds == ["numeric", "date", "numeric", "nominal", "nominal"]
        assert [column[0] for column in data.cells] == [0.1, 86_400_000, 3600, 1, 0]
        assert data.to_pandas().iloc[1].isna().all()


def test_parquet_needs_no_pandas(fixtures, tmp_path):
    program = (
        "import sys, arffmine; arffmine.convert(sys.argv[1], sys.argv[2]);"
        "assert len(arffmine.read(sys.argv[2])) == 14 and 'pandas' not in sys.modules"
    )
    words = [fixtures / "weather.arff", tmp_path / "w.parquet"]
    subprocess.run([sys.executable, "-c", program, *words], check=True, cwd=fixtures.parent)


def test_durations_are_times():
    waits = pd.to_timedelta([30, 5, 2], unit="h")
    frame = pd.DataFrame({"id": [1, 1, 1], "time": waits, "item": ["c", "b", "a"]})
    assert sequences_in(arffmine.read(frame, layout="events")) == {"1": [["a"], ["b"], ["c"]]}


@pytest.mark.parametrize("name", ["All", "Total"])
def test_the_margins_of_a_crosstab_are_no_item_and_no_basket(name):
    frame = pd.DataFrame(PAIRS)
    counts = pd.crosstab(frame["id"], frame["item"].str.strip(), margins=True, margins_name=name)
    assert baskets_in(arffmine.read(counts)) == BASKETS


def test_sparse_columns_of_mixed_types():
    flags = {"a": [True, False, True], "b": [0, 1, 1], "c": [0.0, 0.0, 1.0]}
    frame = pd.DataFrame(
        {k: pd.arrays.SparseArray(v, fill_value=v[0] * 0) for k, v in flags.items() if k != "a"}
    )
    frame.insert(0, "a", pd.arrays.SparseArray(flags["a"]))
    assert baskets_in(arffmine.read(frame)) == [["a"], ["b"], ["a", "b", "c"]]


@pytest.mark.parametrize("first", [True, False])
def test_a_bool_is_false_then_true_whatever_the_order_of_rows(first):
    sizes = pd.Categorical(["small", "large"], ["large", "small"])
    data = arffmine.read(pd.DataFrame({"sold": [first, not first], "size": sizes}), layout="table")
    assert [a.labels for a in data.attributes] == [("False", "True"), ("large", "small")]


def random_column(rng, rows):
    def some(make, missing=None):
        return [missing if rng.random() < 0.2 else make() for _ in range(rows)]

    labels = rng.sample(TEXTS, rng.randint(1, 5))
    moment = datetime(rng.choice([1500, 1969, 2024]), 2, 28)
    step = timedelta(milliseconds=rng.choice([1, 1000, 86_400_000]))
    dates = pd.DatetimeIndex(some(lambda: moment + rng.randrange(10**4) * step), dtype="M8[ms]")
    return rng.choice(
        [
            np.array(some(lambda: rng.gauss(0, 10.0 ** rng.randint(-20, 20)), np.nan)),
            np.array([rng.randint(0, 1) for _ in range(rows)], int),
            np.array([rng.random() < 0.5 for _ in range(rows)], bool),
            pd.array(some(lambda: rng.random() < 0.5), "boolean"),
            pd.array(some(lambda: rng.randint(-(2**52), 2**52)), "Int64"),
            pd.Categorical(some(lambda: rng.choice(labels)), labels),
            pd.array(some(lambda: rng.choice(labels)), "string"),
            dates,
            dates.tz_localize("UTC"),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_frame_comes_back_whole(seed, tmp_path):
    rng = random.Random(seed)
    rows, names = rng.choice([0, 1, 3, 20]), rng.sample([*TEXTS, "id", "item"], rng.randint(1, 5))
    frame = pd.DataFrame({name: random_column(rng, rows) for name in names})
    arffmine.write(frame, tmp_path / "table.arff", relation="my table")
    back = arffmine.read(tmp_path / "table.arff").to_pandas()
    assert (list(back.columns), back.attrs["relation"]) == (names, "my table")
    for name, column in frame.items():
        assert list(back[name].isna()) == list(column.isna())
        assert list(back[name].dropna()) == list(column.dropna())
        if column.dtype == "category":
            assert list(back[name].cat.categories) == list(column.cat.categories)
        elif column.dtype != "string":
            assert back[name].dtype.kind == column.dtype.kind


def test_only_a_named_layout_reshapes(tmp_path):
    frame, path = pd.DataFrame(PAIRS | {"price": [1, 2, 1, 3, 1]}), tmp_path / "out.arff"
    arffmine.write(frame.set_index("id"), path)
    assert arffmine.read(path).names == ["id", "item", "price"]
    assert len(arffmine.to_liac(frame)["data"]) == 5
    arffmine.write(frame, path, id="id", item="item")
    assert arffmine.read(path).names == ["bread", "egg", "milk"]


def test_a_table_cannot_hold_lists(tmp_path):
    with pytest.raises(arffmine.DataError, match="holds lists"):
        arffmine.write(pd.DataFrame({"x": [["a"], ["b"]]}), tmp_path / "out.arff")


def test_dates_finer_than_arffs_keep_every_digit_and_their_order(tmp_path):
    times = pd.to_datetime([2, 1], unit="us", utc=True)
    frame = pd.DataFrame({"id": [1, 1], "time": times, "item": ["b", "a"]})
    assert sequences_in(arffmine.read(frame, layout="events")) == {"1": [["a"], ["b"]]}
    arffmine.write(frame, tmp_path / "out.arff")
    back = arffmine.read(tmp_path / "out.arff").to_pandas()
    assert list(pd.to_datetime(list(back["time"]), utc=True)) == list(times)
