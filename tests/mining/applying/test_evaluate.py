"""Counting patterns again. Expected values are counted row by row, or come from scipy."""

import math
from random import Random

import brute_sequences
import pandas as pd
import pytest
from scipy.stats import fisher_exact

import arffmine

ITEMS = ["tea", "jam", "oat", "egg", "rye", "ham"]


def random_baskets(random, items=ITEMS, rows=40):
    return [random.sample(items, random.randint(1, 4)) for _ in range(rows)]


def holding(baskets, *sides):
    return [at for at, basket in enumerate(baskets, 1) if set(basket).issuperset(sum(sides, ()))]


def ratio(top, bottom):
    return pytest.approx(top / bottom if bottom else math.nan, nan_ok=True)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("form", [None, "csv", "json"])
def test_rules_in_other_baskets(seed, form, tmp_path):
    random = Random(seed)
    first, other = random_baskets(random), random_baskets(random, [*ITEMS[1:], "new"], 25)
    result = arffmine.rules(first, min_count=3, min_confidence=0.2)
    if form:
        result.save(tmp_path / f"r.{form}")
        result = arffmine.read_result(tmp_path / f"r.{form}")
    tested = result.evaluate(other)
    assert list(tested) == list(result) != []
    for rule in tested:
        a, b = len(holding(other, rule.premise)), len(holding(other, rule.consequence))
        both = len(holding(other, rule.premise, rule.consequence))
        assert (rule.test_count, rule.test_support) == (both, both / 25)
        assert (rule.test_confidence, rule.test_lift) == (ratio(both, a), ratio(both * 25, a * b))
    last = result[-1]
    assert result.supporting(-1, first) == holding(first, last.premise, last.consequence)


@pytest.mark.parametrize("form", ["csv", "json"])
def test_other_data_gets_the_first_datas_bins(form, tmp_path):
    first = pd.DataFrame({"age": range(30), "plan": ["low"] * 10 + ["mid"] * 10 + ["top"] * 10})
    other = pd.DataFrame({"age": [1, 2, 3, 100, 200], "plan": ["low", "low", "top", "top", "top"]})
    arffmine.rules(first, min_count=5, rhs="plan", layout="table").save(tmp_path / f"r.{form}")
    tested = arffmine.read_result(tmp_path / f"r.{form}").evaluate(other)
    counts = {rule.consequence[0]: rule.test_count for rule in tested}
    assert counts == {"plan=low": 2, "plan=mid": 0, "plan=top": 2}


def test_an_item_is_found_under_its_other_names(fixtures):
    weka = arffmine.apriori(fixtures / "baskets.arff")
    for data in "baskets.csv", "onehot.csv", "pairs.csv":
        assert all(rule.test_count == rule.count for rule in weka.evaluate(fixtures / data))
    absences = arffmine.rules(fixtures / "baskets.csv", min_count=3, absent_items=True)
    for data in "baskets.arff", "baskets.csv":
        assert all(rule.test_count == rule.count for rule in absences.evaluate(fixtures / data))
    assert arffmine.itemsets([["Milk"]], min_count=1).evaluate([["milk"]])[0].test_count == 1


def test_rules_that_hold_conditions_are_not_counted_as_items(fixtures):
    with pytest.raises(arffmine.OptionError, match="conditions"):
        arffmine.tertius(fixtures / "weather.arff").evaluate(fixtures / "weather.arff")


def test_categories_need_their_hierarchy(cli, fixtures, tmp_path):
    data, hierarchy = fixtures / "shop.csv", fixtures / "shop-hierarchy.csv"
    result = arffmine.rules(data, hierarchy=hierarchy, min_count=2, min_confidence=0.1)
    assert all(rule.test_count == rule.count for rule in result[:30].evaluate(data))
    result.save(tmp_path / "r.json")
    assert cli("rules", tmp_path / "r.json", "--test", data).status == 2
    again = arffmine.rules(tmp_path / "r.json", test=data, hierarchy=hierarchy)
    assert [rule.test_count for rule in again] == [rule.count for rule in result]


@pytest.mark.parametrize("seed", range(6))
def test_sequences_keep_their_gaps(seed, tmp_path):
    random = Random(seed)

    def events():
        data = [
            [(t, random.sample(ITEMS[:3], 2)) for t in sorted(random.sample(range(8), 3))]
            for _ in range(6)
        ]
        rows = [
            (f"c{id}", t, item) for id, own in enumerate(data) for t, items in own for item in items
        ]
        return data, pd.DataFrame(rows, columns=["customer", "day", "item"])

    (_, first), (data, other) = events(), events()
    arffmine.sequences(first, min_count=3, max_gap=2).save(tmp_path / "s.csv")
    result = arffmine.read_result(tmp_path / "s.csv")
    for row, pattern in enumerate(result.evaluate(other)):
        ids = [
            f"c{id}"
            for id, own in enumerate(data)
            if brute_sequences.holds(own, pattern.elements, max_gap=2)
        ]
        assert pattern.test_count == len(ids)
        assert row % 5 or result.supporting(row, other) == ids


def test_the_command_can_choose_by_the_new_figures(cli, fixtures, tmp_path):
    other, saved = tmp_path / "other.csv", tmp_path / "r.json"
    other.write_text("beer,bread\nbeer,egg\nmilk,bread\nmilk,bread,egg\n")
    asked = ["--min-count", 4, "--min-confidence", 1, "--test", other, "--layout", "baskets"]
    asked += ["--where", "test_confidence > 0.6", "-o", saved]
    assert cli("rules", fixtures / "baskets.csv", *asked).status == 0
    assert [(r.premise, r.test_count) for r in arffmine.read_result(saved)] == [(("milk",), 2)]
    assert tmp_path.name not in saved.read_text()


def test_supporting_gives_ids_where_there_are_some(cli, fixtures):
    result = arffmine.rules(fixtures / "lists.csv", min_count=4, min_confidence=1)
    assert (result[1].premise, result.supporting(1)) == (("milk",), ["C4", "C5", "C7", "C8"])
    out = cli("rules", fixtures / "lists.csv", "--min-count", 4, "--supporting").out
    assert "C4, C5, C7, C8\n" in out
    assert arffmine.apriori(fixtures / "weather.arff").supporting(0) == [3, 7, 12, 13]
    with pytest.raises(IndexError):
        result.supporting(99)


def invoices(random, jam_with_tea):
    rows = []
    for invoice in range(900):
        country = ["France", "Peru", "Togo"][invoice % 3]
        items = {"tea", *random.sample(ITEMS[2:], 2)}
        items |= {"jam"} if random.random() < jam_with_tea[invoice % 3] else set()
        rows += [(invoice, item, country) for item in sorted(items)]
    return pd.DataFrame(rows, columns=["invoice", "item", "country"])


def test_a_segment_that_differs_comes_first():
    lines = invoices(Random(0), [0.3, 0.8, 0.3])
    asked = {"id": "invoice", "item": "item", "lhs": "tea", "min_count": 50, "min_confidence": 0.1}
    result = arffmine.rules(lines, by="country", max_length=2, **asked)
    first, jam = result[0], lines[lines["item"] == "jam"].country
    assert (first.segment, first.consequence) == ("Peru", ("jam",))
    inside, outside = (jam == "Peru").sum(), (jam != "Peru").sum()
    assert (first.test_count, first.test_confidence) == (inside, inside / 300)
    assert first.difference == pytest.approx(inside / 300 - outside / 600)
    table = [[inside, 300 - inside], [outside, 600 - outside]]
    one_sided = fisher_exact(table, alternative="greater").pvalue
    assert first.difference_p == pytest.approx(2 * one_sided * 15, rel=1e-6, abs=0)
    assert len(result) == 5 * 3


def test_segments_that_are_alike_rarely_seem_to_differ():
    asked = {"id": "invoice", "item": "item", "min_count": 30, "min_confidence": 0.1}
    data = (invoices(Random(seed), [0.4] * 3) for seed in range(20))
    results = (arffmine.rules(lines, by="country", **asked) for lines in data)
    assert sum(any(rule.difference_p < 0.05 for rule in result) for result in results) <= 2


def test_the_column_of_a_table_is_no_item(fixtures):
    result = arffmine.rules(fixtures / "weather.arff", by="outlook", min_count=6, rhs="play")
    counts = {r.segment: r.test_count for r in result if r.premise == ("humidity=normal",)}
    assert counts == {"sunny": 2, "overcast": 2, "rainy": 2}
    assert not any("outlook" in str(rule.premise) for rule in result)


def test_reading_options_need_data_to_read(cli, fixtures, tmp_path):
    arffmine.rules(fixtures / "baskets.csv", min_count=3).save(tmp_path / "r.json")
    status, _, err = cli("rules", tmp_path / "r.json", "--keep", "country = France")
    assert status == 2
    assert "--keep needs the data" in err


def test_rules_about_the_column_itself_are_left_out(fixtures):
    path = fixtures / "weather.arff"
    later = arffmine.rules(path, min_count=3).evaluate(path, by="outlook")
    at_once = arffmine.rules(path, min_count=3, by="outlook")
    assert list(later) == list(at_once) != []


def test_a_result_that_is_worked_on_still_guards_its_data(fixtures, tmp_path):
    (path := tmp_path / "a.csv").write_bytes((fixtures / "baskets.csv").read_bytes())
    rules = arffmine.rules(path, min_count=2)
    for derived in (
        arffmine.rules(rules, min_lift=1.2),
        arffmine.recommend(rules, basket="beer"),
        rules.recommend("beer")[:1],
        rules.evaluate([["beer"]]),
    ):
        with pytest.raises(arffmine.OptionError, match="also an input"):
            derived.save(path)
