"""The `sequences` command and function: the lecture's examples, time units and refusals."""

import gzip
import random
import re
from datetime import timedelta

import pytest

import arffmine

LECTURE = {
    "<{80}>": 5,
    "<{30}>": 4,
    "<{70}>": 4,
    "<{30}{80}>": 4,
    "<{10}>": 3,
    "<{10}{80}>": 3,
    "<{30}{70}>": 3,
    "<{10}{30}>": 2,
    "<{10}{70}>": 2,
    "<{70}{80}>": 2,
    "<{70,80}>": 2,
    "<{10}{30}{70}>": 2,
    "<{10}{30}{80}>": 2,
    "<{30}{70,80}>": 2,
}
LISTS = [
    [[10, 30], 80],
    [10, [30, 40], [60, 70, 80]],
    [[30, 50], [70, 80]],
    [70, 80],
    [[10, 20], 30, 70, 80],
]


def counts(data, **options):
    return {str(pattern): pattern.count for pattern in arffmine.sequences(data, **options)}


def test_the_lecture_has_14_patterns_in_order_of_count(fixtures):
    found = counts(fixtures / "purchases.csv", min_support=0.4)
    assert list(found.items()) == list(LECTURE.items())


def test_any_row_order_lists_and_spmf_agree(fixtures, tmp_path):
    header, *rows = (fixtures / "purchases.csv").read_text().splitlines()
    random.Random(0).shuffle(rows)
    (shuffled := tmp_path / "shuffled.csv").write_text("\n".join([header, *rows]))
    lines = (" -1 ".join(re.sub(r"[][,]", "", str(element)) for element in row) for row in LISTS)
    (spmf := tmp_path / "spmf.txt").write_text("".join(f"{line} -1 -2\n" for line in lines))
    for data in (shuffled, spmf, LISTS):
        assert counts(data, min_support="40%") == LECTURE


@pytest.mark.parametrize(
    ("pattern", "sequence", "count"),
    [
        ("<{3}{15}>", [[3, 5], [7, 8], [2, 15]], 1),
        ("<{3}{5,8}>", [[2, 3], [5], [7, 8]], 0),
        ("<{3}{8}>", [[3, 8]], 0),
    ],
)
def test_the_lectures_subsequences(pattern, sequence, count):
    assert arffmine.sequences([sequence], pattern=pattern).count == count


@pytest.mark.parametrize(
    ("pattern", "ids"),
    [("<{30}{90}>", "1, 4"), ("<{30}{40,70}>", "2, 4"), (" {10}, {60, 40} ", "2")],
)
def test_the_lectures_supports(cli, fixtures, pattern, ids):
    out = cli("sequences", fixtures / "purchases_dated.csv", "--pattern", pattern).out
    assert out.endswith(f"ids: {ids}\n")


@pytest.mark.parametrize("gap", [5, "5d", "120 hours", "7200min", timedelta(days=5)])
def test_a_gap_between_dates(fixtures, gap):
    dated = fixtures / "purchases_dated.csv"  # customer 1 waits 5 days, and customer 4 waits 31
    assert arffmine.sequences(dated, pattern=[30, 90], max_gap=gap).ids == ["1"]
    assert arffmine.sequences(dated, pattern=[30, 90], min_gap=gap).ids == ["4"]
    assert arffmine.sequences(dated, pattern=[[30, 90]], window=gap).ids == ["1"]


def test_times_of_day_need_a_unit(tmp_path):
    path = tmp_path / "clicks.csv"
    path.write_text("id,time,item\n1,2024-01-01 10:00,a\n1,2024-01-01 10:20,b\n")
    assert arffmine.sequences(path, pattern="<{a}{b}>", max_gap="20min").count == 1
    with pytest.raises(arffmine.OptionError, match="needs a unit"):
        arffmine.sequences(path, pattern="<{a}{b}>", max_gap=20)


def test_support_is_exact():
    data = [["a"]] * 7 + [["b"]] * 18
    assert counts(data, min_support=0.28) == {"<{b}>": 18, "<{a}>": 7}


@pytest.mark.parametrize("items", [100, 20_000])
def test_item_ids_may_be_narrow_integers(items):
    data = [[[item, item + 1], [item]] for item in range(items)]
    assert counts(data, min_count=2) == {f"<{{{item}}}>": 2 for item in range(1, items)}


def test_memory_does_not_grow_with_the_depth_of_the_search():
    data = [["a"] * 300] * 100  # 30,000 places to end at, 300 levels down
    assert len(arffmine.sequences(data, min_count=100, max_gap=1, max_memory="8M")) == 300
    with pytest.raises(arffmine.LimitError):
        arffmine.sequences(data, min_count=100, max_gap=1, max_memory="1M")


def test_rule_measures():
    best, *others = arffmine.sequences(LISTS, min_count=2, min_lift=1.25)
    assert (str(best), best.confidence, best.lift) == ("<{10}{30}> => <{70}>", 1, 1.25)
    assert [str(rule) for rule in others] == ["<{30}> => <{70,80}>"]


def test_shared_labels_are_told_apart(tmp_path):
    path = tmp_path / "trips.csv"
    path.write_text("id,time,from,to\n1,1,rome,oslo\n1,2,oslo,bern\n2,1,oslo,rome\n")
    assert arffmine.sequences(path, pattern="<{to=oslo}{bern}>").ids == ["1"]
    with pytest.raises(arffmine.OptionError, match="from=oslo or to=oslo"):
        arffmine.sequences(path, pattern="<{oslo}>")


def test_an_unknown_item_has_no_support_and_a_note(caplog):
    assert arffmine.sequences([["milk"]], pattern="<{mlk}>").count == 0
    assert "Did you mean 'milk'" in caplog.text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--max-gap 3d", "has no dates"),
        ("--window -1", "a number from 0 up"),
        ("--window 2M", "a number from 0 up"),
        ("--closed --maximal", "Keep --closed or --maximal"),
        ("--pattern 30", "items in braces"),
        ("--pattern <{30}{}>", "items in braces"),
        ("--pattern <{30}> --top 3", "Leave out --top"),
    ],
)
def test_refusals(cli, fixtures, words, message):
    status, out, err = cli("sequences", fixtures / "purchases.csv", *words.split())
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("element", [int, lambda item: [item, -item]])
def test_an_exploding_search_is_stopped_early(element):
    data = [[element(item) for item in range(1, 60)]] * 2
    with pytest.raises(
        arffmine.LimitError, match=r"memory budget of 4,096 MB at (\d,)?\d+,\d+ seq"
    ):
        arffmine.sequences(data, min_count=2, max_memory="4G")


@pytest.mark.parametrize(
    ("name", "min_count", "patterns"),
    [
        ("SIGN", 146, 9718),
        ("FIFA", 2045, 40642),
        ("LEVIATHAN", 59, 167189),
        ("BMS1_spmf", 39, 69369),
    ],
)
def test_published_counts(shared, name, min_count, patterns):
    with gzip.open(shared / "data" / f"{name}.txt.gz", "rt") as file:
        rows = [line.split() for line in file]
    assert len(arffmine.sequences(rows, min_count=min_count)) == patterns


@pytest.mark.parametrize("name", ["saved.csv", "saved.json"])
@pytest.mark.parametrize("rules", [{}, {"min_confidence": 0.6}])
def test_a_saved_result_is_filtered_and_not_mined(name, rules, fixtures, tmp_path):
    data, saved = fixtures / "purchases.csv", tmp_path / name
    arffmine.sequences(data, min_count=2, **rules).save(saved)
    options = {"min_count": 3, "min_length": 2, **rules}
    filtered, mined = (arffmine.sequences(source, **options) for source in (saved, data))
    assert len(mined) == 3 and sorted(map(str, filtered)) == sorted(map(str, mined))
    with pytest.raises(arffmine.OptionError, match="--max-gap needs the data"):
        arffmine.sequences(saved, max_gap=3)


def test_a_table_holds_no_sequences(cli, fixtures):
    status, out, err = cli("sequences", fixtures / "weather.arff")
    assert (status, out) == (2, "") and "holds no sequences" in err
    assert cli("sequences", fixtures / "weather.arff", "--id", "outlook").status == 0
