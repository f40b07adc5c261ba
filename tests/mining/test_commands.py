"""`itemsets` and `rules` as people meet them: tables, filters, saved results and advice."""

import gzip
import json

import pandas as pd
import pytest

import arffmine


@pytest.fixture
def baskets(fixtures):
    return fixtures / "baskets.arff"


def single_items(data, **options):
    found = arffmine.itemsets(data, min_count=1, max_length=1, **options)
    return {itemset.items[0]: itemset.count for itemset in found}


def test_at_least_means_at_least():
    rows = [["a", "b"]] * 7 + [["a"]] * 18
    (rule,) = arffmine.rules(rows, min_support=0.28, min_confidence="28%", lhs="a")
    assert (str(rule), rule.count) == ("{a} => {b}", 7)


def test_a_filter_is_not_fooled_by_rounding():
    rows = (
        [["a", "b"]] * 2 + [["a"]] * 3 + [["b"]] + [["c"]] * 3
    )  # lift 1.2, computed as 1.2000..02
    assert len(arffmine.rules(rows, min_count=1, min_confidence=0, where="lift = 1.2")) == 2
    assert len(arffmine.rules(rows, min_count=1, min_confidence=0, where="lift > 1.2")) == 0
    independent = [["a", "b"]] + [["a"]] * 4 + [["b"]] * 4 + [["c"]] * 16
    assert len(arffmine.rules(independent, min_confidence=0, where="leverage = 0")) == 2


def test_sorting_and_filtering_show_their_measures(baskets):
    options = {"min_count": 2, "min_lift": 1.1, "where": "count >= 3 and jaccard < 0.8"}
    table = arffmine.rules(baskets, sort="fisher_p", **options).to_pandas()
    whole = arffmine.rules(baskets, min_count=2, measures="all").to_pandas()
    assert len(table) == len(whole.query("lift >= 1.1 and count >= 3 and jaccard < 0.8")) > 0
    assert table.fisher_p.round(12).is_monotonic_increasing and "jaccard" in table
    worst = arffmine.rules(baskets, min_count=2, sort="lift", reverse=True, top=1)[0]
    assert worst.lift == whole.lift.min()


def test_yes_no_columns_give_present_items(tmp_path):
    header = "@relation r\n@attribute a {T,F}\n@attribute b {no,yes}\n@attribute c numeric\n@data\n"
    (path := tmp_path / "r.arff").write_text(header + "T,no,1\nT,yes,0\nF,?,0\n")
    assert single_items(path) == {"a": 2, "b": 1, "c": 1}
    both = {"a=T": 2, "a=F": 1, "b=no": 1, "b=yes": 1, "c=0": 2, "c=1": 1}
    assert single_items(path, absent_items=True) == both
    assert single_items([["a"], ["a", "b"]], absent_items=True) == {
        "a=yes": 2,
        "b=yes": 1,
        "b=no": 1,
    }


def test_items_may_be_named_by_attribute_by_absence_or_as_weka_does(fixtures, baskets):
    def conclusions(data, rhs):
        return {rule.consequence for rule in arffmine.rules(data, min_count=2, rhs=rhs)}

    weather = fixtures / "weather.arff"
    assert conclusions(weather, "humidity") == {("humidity=high",), ("humidity=normal",)}
    assert conclusions(weather, "play=no") == {("play=no",)}
    assert conclusions(baskets, "egg=t") == {("egg",)}


def test_numbers_are_binned_and_the_note_says_how(caplog):
    table = pd.DataFrame(
        {"x": [1, 2, 3, 4, 5, 90], "stars": [1, 2, 2, 3, 3, 3], "k": list("uvuvuv")}
    )
    assert single_items(table, drop="k", layout="table") == {
        **dict.fromkeys(["x=(-inf-2.5]", "x=(2.5-4.5]", "x=(4.5-inf)"], 2),
        **{"stars=1": 1, "stars=2": 2, "stars=3": 3},
    }
    assert "equal frequency" in caplog.text and "'(2.5-4.5]'" in caplog.text
    assert single_items(table, discretize="x", bins=2, layout="table")["x=(-inf-45.5]"] == 5
    assert "equal width" in caplog.text


@pytest.mark.parametrize("name", ["saved.csv", "saved.json"])
def test_a_saved_result_is_filtered_without_the_data(cli, baskets, tmp_path, name):
    cli("rules", baskets, "--min-count", 2, "-o", tmp_path / name)
    filters = "--min-count", 3, "--rhs", "egg,chip", "--non-redundant", "--sort", "cosine"
    again = cli("rules", tmp_path / name, *filters)
    assert again.out == cli("rules", baskets, *filters).out and "cosine" in again.out
    for words in ["--min-count", 1], ["--min-confidence", 0.1], ["--closed"]:
        assert "Mine the data again" in cli("rules", tmp_path / name, *words).err
    assert cli("itemsets", tmp_path / name).status == 2


def test_a_cut_is_announced_and_recorded(cli, baskets):
    _, out, err = cli("itemsets", baskets, "--top", 2, "--format", "json")
    assert "a count of 7 in 9" in err and "the first 2 of 3 itemsets" in err
    assert json.loads(out)["facts"] == {"min_support": 7 / 9, "min_count": 7, "found": 3, "top": 2}


def test_identical_long_baskets_do_not_stop_the_search_for_a_support(caplog):
    found = arffmine.rules([list(range(40))] * 3 + [[50]])
    assert len(found) == 20 and "up to 3 items" in caplog.text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--min-support 0.9", "The most frequent has a count of 6 in 9"),
        (
            "--min-count 5 --exclude beer --min-confidence 0.9",
            "highest confidence at this support is 0.857",
        ),
        ("--min-count 5 --min-lift 9", "passes --where or --min-lift"),
        ("--lhs butter --rhs popcorn", "no such pattern at any support"),
    ],
)
def test_advice_when_nothing_is_found(cli, baskets, words, said):
    status, _, err = cli("rules", baskets, *words.split())
    assert status == 0 and said in err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--rhs bred", "Did you mean 'bread'"),
        ("--min-support 20", "--min-count takes a count"),
        ("--min-support 0.2 --min-count 2", "Keep one"),
        ("--where lift", "Put it in quotes"),
        ("--sort lft", "Did you mean 'lift'"),
        ("--rhs egg --exclude egg", "--exclude takes away"),
        ("--cross-level", "need --hierarchy"),
    ],
)
def test_bad_options_name_their_cure(cli, baskets, words, said):
    status, out, err = cli("rules", baskets, *words.split())
    assert (status, out) == (2, "") and said in err


def test_published_counts(shared, cli):
    with gzip.open(shared / "data" / "chess.dat.gz", "rt") as lines:
        chess = [line.split() for line in lines]
    assert len(arffmine.itemsets(chess, min_count=1598)) == 1_272_932
    assert len(arffmine.rules(chess, min_count=2397, min_confidence=0.8)) == 2_215_019
    words = "--min-count", 2397, "--min-confidence", 0.8, "--max-consequent", 1, "--format", "csv"
    assert cli("rules", shared / "data" / "chess.dat.gz", *words).out.count("\n") == 1 + 126_177


def test_groceries_agree_with_arules(shared):
    """The numbers of `is.closed`, `is.maximal` and `!is.redundant` in arules 1.7.14."""
    data = arffmine.read(shared / "data" / "Groceries.dat.gz")
    assert len(arffmine.itemsets(data, min_count=10, closed=True)) == 13_464
    assert len(arffmine.itemsets(data, min_count=10, maximal=True)) == 7_794
    options = {"min_count": 10, "min_confidence": 0.3, "max_consequent": 1}
    assert len(arffmine.rules(data, non_redundant=True, **options)) == 12_030


def test_an_id_column_gives_no_items(caplog):
    table = pd.DataFrame(
        {"customer_id": range(8), "size": list("SSSMMMLL"), "tid": list("abcdefgh")}
    )
    assert single_items(table, layout="table") == {"size=S": 3, "size=M": 3, "size=L": 2}
    assert "Ids are not items: 'customer_id', 'tid'" in caplog.text


def test_id_and_item_rows_in_arff_are_not_mined_as_a_table(cli, tmp_path):
    path = tmp_path / "lines.arff"
    header = "@relation r\n@attribute order_id numeric\n@attribute item string\n@data\n"
    path.write_text(header + "1,tea\n1,jam\n2,tea\n")
    status, _, err = cli("itemsets", path)
    assert status == 2 and "--id order_id --item item" in err
    assert len(arffmine.itemsets(path, min_count=2, id="order_id", item="item")) == 1
    assert len(arffmine.itemsets(path, min_count=2, layout="table")) == 2


def test_a_table_keeps_its_no(fixtures):
    options = {"rhs": "play", "min_count": 3, "min_confidence": 0.9}
    found = arffmine.rules(fixtures / "weather.arff", **options)
    assert [rule.consequence for rule in found].count(("play=no",)) == 1 and len(found) == 4
    assert single_items(fixtures / "weather.arff")["play=no"] == 5


def test_presence_alone_is_for_mostly_yes_no_columns_whose_yes_is_rare(tmp_path):
    def table(yes, rows=12):
        header = "@attribute a {no,yes}\n@attribute b {no,yes}\n@attribute c {u,v}\n"
        cells = "yes,yes,u\n" * yes + "no,no,v\n" * (rows - yes)
        (path := tmp_path / f"{yes}.arff").write_text(f"@relation r\n{header}@data\n{cells}")
        return path

    assert set(single_items(table(4))) == {"a=yes", "b=yes", "c=u", "c=v"}
    assert set(single_items(table(5))) == {"a=yes", "a=no", "b=yes", "b=no", "c=u", "c=v"}
    found = arffmine.rules(table(4), rhs="a", min_count=1)
    assert {rule.consequence for rule in found} == {("a=yes",), ("a=no",)}
    with pytest.raises(arffmine.OptionError, match="only the yes"):
        arffmine.rules(arffmine.rules(table(4), min_count=1), rhs="a")


def test_absent_items_keep_to_the_memory_budget():
    baskets = [[row] for row in range(600)]
    with pytest.raises(arffmine.LimitError, match="budget of 1 MB"):
        arffmine.itemsets(baskets, absent_items=True, min_count=600, max_memory="1M")


def test_long_texts_are_no_items(caplog):
    table = pd.DataFrame(
        {"story": [f"{row} " + "word " * 60 for row in range(4)], "k": list("uuvv")}
    )
    assert single_items(table, layout="table") == {"k=u": 2, "k=v": 2}
    assert "Long texts are not items: 'story'" in caplog.text


def test_items_in_a_frame_are_trimmed():
    frame = pd.DataFrame({"order": [1, 1, 2, 2], "item": ["tea ", "jam", "tea ", "jam"]})
    assert [str(rule) for rule in arffmine.rules(frame, rhs="tea")] == ["{jam} => {tea}"]
