"""`--cut`, `--bins` and `--discretize`, and bins that are stored and applied to another table."""

import json
import random

import numpy as np
import pytest

import arffmine
from arffmine.filters.binning import item_binning, labelled
from arffmine.filters.bins import Binning
from arffmine.filters.prepare import PrepareOptions

AGES = [20, 34, 35, 51, 52, 70, "?"]


@pytest.fixture
def table(tmp_path):
    def write(declared="numeric", **columns):
        header = "".join(f"@attribute '{name}' {declared}\n" for name in columns)
        rows = "".join(
            ",".join(map(str, row)) + "\n" for row in zip(*columns.values(), strict=True)
        )
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.arff"
        path.write_text(f"@relation r\n{header}@data\n{rows}")
        return path

    return write


def cells(data, index=0):
    return [(*data.attributes[index].labels, None)[code] for code in data.column(index)]


def items(path, **options):
    found = arffmine.itemsets(path, min_count=1, max_length=1, **options)
    return {one.items[0]: one.count for one in found}


@pytest.mark.parametrize(
    "cut", ["age=34,51", ["Age = 34, 51"], {"age": [34, 51]}, {"age": np.array([34.0, 51.0])}]
)
def test_a_number_on_a_cut_goes_below_it(table, cut):
    wanted = {"age=(-inf-34]": 2, "age=(34-51]": 2, "age=(51-inf)": 2}
    assert items(table(age=AGES), cut=cut) == wanted


@pytest.mark.parametrize(
    "names", [("young", "middle", "old"), ("<=34", "35-51", "52+"), ("a, b", 'the "c"', "3")]
)
def test_bins_have_names(table, names):
    low, middle, high = names
    data = arffmine.read(table(**{"a=b": AGES}), cut={"a=b": [low, 34, middle, 51, high]})
    assert cells(data) == [low, low, middle, middle, high, high, None]


@pytest.mark.parametrize(
    "command",
    [
        "itemsets --min-count 1",
        "rules --min-count 1",
        "correlate age n",
        "convert",
        "apriori",
        "fpgrowth",
    ],
)
def test_cut_works_wherever_bins_do(cli, table, command):
    name, *words = command.split()
    path = table(age=AGES, n=[1, 1, 2, 2, 2, 2, 2])
    status, out, _ = cli(name, path, *words, "--cut", "age=young,34,old", "--bins", 2)
    assert status == 0
    assert "old" in out


@pytest.mark.parametrize(
    ("cut", "message"),
    [
        ("age", "such as age=34,51"),
        *((f"age={bad}", "For example") for bad in ("", "old", "a,1", "1,a,2", "a,b,c", "1,,2")),
        *((f"age={bad}", "rise") for bad in ("51,34", "3,3", "1,inf", "nan")),
        ("age=a,1,a", "same name"),
        (["age=1", "age=2"], "twice"),
        ("aeg=1", "Did you mean 'age'"),
    ],
)
def test_bad_cuts_are_refused(table, cut, message):
    with pytest.raises(arffmine.OptionError, match=message):
        arffmine.read(table(age=AGES), cut=cut)


def test_bins_changes_the_count_alone(table):
    path = table(x=[n * n for n in range(1, 101)], stars=[1, 2, 3, 4, 5] * 20)
    assert items(path, bins=3) == items(path)
    assert [n for item, n in items(path, bins=4).items() if item.startswith("x")] == [25] * 4
    assert items(path, discretize="x", bins=2)["x=(-inf-5000.5]"] == 70


@pytest.mark.parametrize("numbers", [[1e-9, 2e-9, 3e-9], [1 + n * 1e-8 for n in range(12)]])
def test_close_numbers_get_different_labels(table, numbers):
    assert list(items(table(x=numbers)).values()) == [len(numbers) // 3] * 3


def test_stored_bins_give_another_table_the_same_labels(table):
    rng = random.Random(1)
    first = arffmine.read(
        table(x=[rng.gauss(0, 1) for _ in range(29)] + ["Infinity"], n=[0, 2] * 15)
    )
    stored = json.dumps(item_binning(first, PrepareOptions()).to_json(), allow_nan=False)
    binning = Binning.from_json(json.loads(stored))
    numbers = [rng.gauss(1, 3) for _ in range(40)]
    other = arffmine.read(table(n=[2, 1] * 20, x=numbers, new=[7] * 40))
    other = labelled(other, PrepareOptions(), binning)
    assert other.attributes[1::-1] == labelled(first, PrepareOptions()).attributes
    assert other.column(1).tolist() == [sum(x > c for c in binning["x"].cuts) for x in numbers]
    assert (cells(other)[:2], cells(other, 2)[0]) == (["2", None], "7")


def test_numbers_that_are_declared_as_labels_are_binned(table):
    cut = "age=young,34,old"
    assert cells(arffmine.read(table("{40,3.0}", age=[40, 3.0]), cut=cut)) == ["old", "young"]
    assert cells(arffmine.read(table("{old}", age=["old"]), cut=cut)) == ["old"]
    with pytest.raises(arffmine.DataError, match="'n/a' is not a number"):
        arffmine.read(table("{1,n/a}", age=[1]), cut=cut)


@pytest.mark.parametrize(
    "bins",
    [
        [],
        {"cuts": [1]},
        {"cuts": [1], "labels": ["a"]},
        {"cuts": [2, 1], "labels": ["a", "b", "c"]},
        {"values": [None], "labels": ["a"]},
    ],
)
def test_damaged_bins_are_refused(bins):
    with pytest.raises(arffmine.DataError, match="damaged"):
        Binning.from_json({"x": bins})
