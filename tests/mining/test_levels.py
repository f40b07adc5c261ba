import random
from itertools import combinations

import pandas as pd
import pytest

import arffmine
from arffmine.mining.hierarchy import read_hierarchy

PARENT = {"a1": "A", "a2": "A", "b1": "B", "b2": "B", "c1": "C", "A": "X", "B": "X", "C": "Y"}
LEAVES = ["a1", "a2", "b1", "b2", "c1", "stray"]


def ancestors(item):
    return {PARENT[item], *ancestors(PARENT[item])} if item in PARENT else set()


def slow_itemsets(baskets, min_counts, cross_level):
    rows = [set(basket).union(*map(ancestors, basket)) for basket in baskets]

    def count(items):
        return sum(set(items) <= row for row in rows)

    def level(item):
        return len(ancestors(item))

    examined = [
        item
        for item in set().union(*rows)
        if all(count([one]) >= min_counts[level(one)] for one in {item, *ancestors(item)})
    ]
    return {
        frozenset(items): count(items)
        for size in range(1, 7)
        for items in combinations(examined, size)
        if (cross_level or len(set(map(level, items))) == 1)
        and not any(ancestors(item).intersection(items) for item in items)
        and count(items) >= min_counts[max(map(level, items))]
    }


@pytest.mark.parametrize("cross_level", [False, True])
def test_levels_match_brute_force(cross_level):
    for seed in range(12):
        rng = random.Random(seed)
        baskets = [LEAVES, *(rng.sample(LEAVES, rng.randint(1, 3)) for _ in range(19))]
        min_counts = [rng.randint(1, 9), rng.randint(1, 6), rng.randint(1, 3)]
        options = {"hierarchy": PARENT, "cross_level": cross_level}
        options["level_support"] = [count / 20 for count in min_counts]
        expected = slow_itemsets(baskets, min_counts, cross_level)
        found = arffmine.itemsets(baskets, **options)
        assert len(found) == len(expected)
        assert {frozenset(s.items): s.count for s in found} == expected
        rules = arffmine.rules(baskets, min_confidence=0, **options)
        assert len(rules) == sum(2 ** len(items) - 2 for items in expected)
        assert all(expected[frozenset(r.premise + r.consequence)] == r.count for r in rules)


def test_the_lectures_computers(fixtures):
    def kept(**support):
        hierarchy = fixtures / "shop-hierarchy.csv"
        found = arffmine.itemsets(fixtures / "shop.csv", hierarchy=hierarchy, **support)
        return {s.items[0]: s.support for s in found if len(s.items) == 1}

    uniform, reduced = kept(min_support=0.05), kept(level_support="5%,3%")
    assert (uniform["computer"], uniform["desktop"]) == (0.10, 0.06) and "laptop" not in uniform
    assert (reduced["computer"], reduced["desktop"], reduced["laptop"]) == (0.10, 0.06, 0.04)
    assert "mouse" not in reduced  # at 3%, but accessory is at 4% and so is not examined


def test_a_rule_that_its_ancestor_predicts_is_marked():
    """A quarter of laptops are Acme's, and have a quarter of the printers. Orbit's have more."""
    baskets = [["acme", "printer"]] * 7 + [["acme"]] * 3 + [["orbit", "printer"]] * 10
    baskets += [["other", "printer"]] * 11 + [["other"]] * 9 + [["printer"]] * 60
    hierarchy = dict.fromkeys(["acme", "orbit", "other"], "laptop")
    options = {"hierarchy": hierarchy, "cross_level": True, "min_count": 1, "rhs": "printer"}
    table = arffmine.rules(baskets, **options).to_pandas()
    marks = {
        left: mark for (left,), mark in zip(table.premise, table.restates_ancestor, strict=True)
    }
    assert marks == {"laptop": False, "acme": True, "orbit": False, "other": False}
    assert len(arffmine.rules(baskets, non_redundant=True, **options)) == 3


def test_a_rule_within_one_level_restates_that_of_the_parents():
    pairs = [[a, b] for a in ("a1", "a2") for b in ("b1", "b2")]
    table = arffmine.rules(pairs * 5, hierarchy=PARENT, min_count=1).to_pandas()
    assert table.restates_ancestor.tolist() == (table.level == 3).tolist()
    assert set(table.level) == {2, 3}


@pytest.mark.parametrize(
    "text",
    [
        "tea,hot\nhot,drink\ncola,cold\ncold,drink\n",
        "child;parent\r\ntea;hot\r\n\r\nhot;drink\r\ncola;cold\r\ncold;drink\r\n",
        "parent,child\nhot,tea\ndrink,hot\ncold,cola\ndrink,cold\n",
        "Our range\ndrink,hot,tea\ndrink,cold,cola\n",
        "item,group,department\ntea,hot,drink\ncola,cold,drink\n",
        "Tea,hot\nHOT,drink\ncola,cold\ncold,Drink\n",
        "drink > hot > tea\ndrink > cold > cola\n",
    ],
)
def test_forms_of_a_hierarchy_file(tmp_path, text):
    (path := tmp_path / "range.csv").write_bytes(text.encode())
    hierarchy = read_hierarchy(path, ["cola", "tea"])
    above = [{hierarchy.labels[i] for i in row} for row in hierarchy.ancestors.tolist()[:2]]
    assert above == [{"cold", "drink"}, {"hot", "drink"}]


def test_a_category_may_share_its_name_with_an_item_in_it():
    rows = [["meat", "sausage", "sausage"], ["meat", "sausage", "salami"]]
    found = arffmine.itemsets([["sausage"], ["salami"]], hierarchy=rows, min_count=1)
    counts = {s.items[0]: s.count for s in found}
    assert counts == {"meat": 2, "sausage (level 2)": 2, "salami": 1, "sausage": 1}


def test_a_cycle_is_refused_by_name():
    with pytest.raises(arffmine.DataError, match=r"cycle: (x > y > x|y > x > y)\."):
        read_hierarchy({"a": "x", "x": "y", "y": "x"}, ["a"])


def test_items_outside_the_hierarchy_are_reported(caplog):
    arffmine.itemsets([LEAVES], hierarchy=PARENT, min_count=1)
    assert "lacks 1 of the 6 items: 'stray'" in caplog.text
    with pytest.raises(arffmine.DataError, match="links none"):
        arffmine.itemsets([["z"]], hierarchy=PARENT)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["101", "tea", "drinks"], ["102", "jam", "food"]], "both sides"),
        ([["tea", "drinks", "2.5"], ["jam", "food", "1.20"]], "decimal number"),
        ([["drinks", "tea", "milk"], ["food", "jam", "oats"]], "several"),
    ],
)
def test_rows_that_hold_more_than_a_path_are_refused(rows, cause):
    with pytest.raises(arffmine.DataError, match=cause):
        read_hierarchy(rows, ["tea", "milk", "jam", "oats"])


def test_an_excluded_item_adds_nothing_to_its_category():
    baskets, parents = [["beer"], ["beer"], ["milk"]], {"beer": "drink", "milk": "drink"}
    found = arffmine.itemsets(baskets, hierarchy=parents, exclude="beer", min_count=1)
    assert {one.items: one.count for one in found} == {("drink",): 1, ("milk",): 1}


def test_a_hierarchy_may_be_a_frame_and_stays_out_of_the_command():
    frame = pd.DataFrame(PARENT.items(), columns=["child", "parent"])
    found = arffmine.itemsets([LEAVES], hierarchy=frame, min_count=1)
    assert list(found) == list(arffmine.itemsets([LEAVES], hierarchy=PARENT, min_count=1))
    assert found.origin.command[-2:] == ["--hierarchy", "data"]


@pytest.mark.parametrize(
    ("row", "pair"),
    [
        (["tablet", "computer."], "'computer' and 'computer.'"),
        (["tablet", "computers"], "'computer' and 'computers'"),
        (["tablett", "computer"], "'tablet' and 'tablett'"),
        (["tablet", "computer 2"], None),
    ],
)
def test_a_near_match_in_a_hierarchy_is_named(caplog, row, pair):
    read_hierarchy([["laptop", "computer"], row], ["laptop", "tablet"])
    assert pair in caplog.text if pair else "nearly the same" not in caplog.text
