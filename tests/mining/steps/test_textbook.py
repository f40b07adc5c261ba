"""Expected values are those of Han, Kamber and Pei's examples 6.3 to 6.5, and of the lectures."""

import json

import pytest

import arffmine


@pytest.fixture
def shop(fixtures):
    return fixtures / "allelectronics.csv"


def short(items):
    return "".join(name[1:] for name in items)


def test_apriori_on_allelectronics(shop):
    c1, c2, c3, c4 = arffmine.itemsets(shop, min_count=2, steps=True).steps
    assert [one.count for one in c1.candidates] == [6, 7, 6, 2, 2]
    assert [one.count for one in c2.candidates] == [4, 4, 1, 2, 4, 2, 2, 0, 1, 0]
    assert (c3.joined, c3.pruned, c3.frequent) == (6, 4, 2)
    assert {short(c.items): c.count or short(c.pruned_by) for c in c3.candidates} == {
        "123": 2,
        "125": 2,
        "135": "35",
        "234": "34",
        "235": "35",
        "245": "45",
    }
    assert [(short(c.items), short(c.pruned_by)) for c in c4.candidates] == [("1235", "235")]


def test_json_has_a_count_or_a_pruning_subset_and_reads_back(cli, shop, tmp_path):
    path = tmp_path / "r.json"
    assert cli("itemsets", shop, "--min-count", 2, "--steps", "-o", path).status == 0
    first, _, pruned, *_ = json.loads(path.read_text())["steps"][2]["candidates"]
    assert first == {"items": ["I1", "I2", "I3"], "count": 2}
    assert pruned == {"items": ["I1", "I3", "I5"], "pruned_by": ["I3", "I5"]}
    assert len(arffmine.read_result(path)) == 13


def test_each_candidate_rule_has_its_fraction(cli, shop):
    out = cli("rules", shop, "--min-count", 2, "--min-confidence", 0.7, "--steps").out
    lines = out.partition("Rules from {I1, I2, I5}")[2].splitlines()[4:10]
    assert [" ".join(line.split()) for line in lines] == [
        "{I1, I2} => {I5} 2/4 = 50% rejected",
        "{I1, I5} => {I2} 2/2 = 100% kept",
        "{I2, I5} => {I1} 2/2 = 100% kept",
        "{I1} => {I2, I5} 2/6 = 33.3% rejected",
        "{I2} => {I1, I5} 2/7 = 28.6% rejected",
        "{I5} => {I1, I2} 2/2 = 100% kept",
    ]


def test_the_fp_tree_of_allelectronics(shop):
    steps = arffmine.itemsets(shop, min_count=2, fp_tree=True).steps
    growth = steps.details["fp_tree"]
    assert [short(one.items) for one in growth.order] == ["2", "1", "3", "4", "5"]
    assert [(depth, str(node)) for depth, node in growth.tree.walk()] == [
        *[(0, "null"), (1, "I2:7"), (2, "I1:4"), (3, "I5:1"), (3, "I4:1"), (3, "I3:2")],
        *[(4, "I5:1"), (2, "I4:1"), (2, "I3:2"), (1, "I1:2"), (2, "I3:2")],
    ]
    text = " ".join(str(steps).split())
    assert "base {I2, I1}:1, {I2, I1, I3}:1 conditional FP-tree <I2:2, I1:2> frequent" in text
    assert "base {I2, I1}:2, {I2}:2, {I1}:2 conditional FP-tree <I2:4, I1:2>, <I1:2>" in text
    assert "patterns {I2, I3}:4, {I1, I3}:4, {I2, I1, I3}:2" in text


def test_gsp_joins_and_prunes_as_in_srikant_and_agrawals_figure():
    """Their six frequent 3-sequences join to two candidates, of which one is pruned."""
    frequent = [
        *([["1", "2"], ["3"]], [["1", "2"], ["4"]], [["1"], ["3", "4"]]),
        *([["1", "3"], ["5"]], [["2"], ["3", "4"]], [["2"], ["3"], ["5"]]),
    ]
    fourth = arffmine.sequences(frequent, min_count=1, steps=True).steps[3]
    assert [(one.items, one.count, one.pruned_by) for one in fourth.candidates] == [
        ((("1", "2"), ("3",), ("5",)), None, (("1",), ("3",), ("5",))),
        ((("1", "2"), ("3", "4")), 0, None),
    ]


def test_the_lectures_sequences(fixtures):
    steps = arffmine.sequences(fixtures / "purchases.csv", min_support=0.4, steps=True).steps
    assert [step.frequent for step in steps] == [4, 7, 3, 0]
    assert steps[1].joined == 4 * 4 + 4 * 3 // 2


def test_a_level_names_what_it_does_not_examine():
    baskets = [["desktop"]] * 6 + [["laptop"]] * 4 + [["mouse"]] * 4 + [["tea"]] * 86
    parents = {"desktop": "computer", "laptop": "computer", "mouse": "accessory", "tea": "food"}
    steps = arffmine.itemsets(baskets, hierarchy=parents, level_support="5%,3%", steps=True).steps
    top, below = steps.details["levels"]
    assert (top.min_count, below.min_count) == (5, 3)
    assert [(one.item, one.infrequent_parents) for one in below.not_examined] == [
        ("mouse", ("accessory",))
    ]
    singles = next(step for step in steps if step.level == 2).candidates
    assert [one.items for one in singles] == [("desktop",), ("laptop",), ("tea",)]


def test_past_the_limit_only_totals_show(cli, shop):
    out = cli("rules", shop, "--min-count", 2, "--steps", "--fp-tree", "--step-limit", 5).out
    text = " ".join(out.split())
    assert "6 candidates. Pruning drops 4 with an infrequent subset. They are too many" in text
    assert "--step-limit" in text
    assert "9 baskets with 5 frequent items make a tree that gives 13 itemsets" in text


def test_items_sort_as_a_person_would():
    singles = arffmine.itemsets([["I10", "I9", "b", "A"]], min_count=1, steps=True).steps[0]
    assert [one.items[0] for one in singles.candidates] == ["A", "b", "I9", "I10"]


@pytest.mark.parametrize(
    ("format", "raw"), [("html", "<img"), ("markdown", "<img"), ("latex", "\\input")]
)
def test_names_stay_text(tmp_path, format, raw):
    path, baskets = tmp_path / "steps", [["<img src=x>", "\\input x"]] * 2
    arffmine.rules(baskets, min_count=2, steps=True, fp_tree=True).save(path, format)
    assert "C2" in path.read_text(encoding="utf-8")
    assert raw not in path.read_text(encoding="utf-8")


def test_a_saved_result_has_no_steps(cli, shop, tmp_path):
    arffmine.itemsets(shop, min_count=2).save(tmp_path / "r.csv")
    status, _, err = cli("itemsets", tmp_path / "r.csv", "--steps")
    assert status == 2
    assert "data" in err


def test_a_long_latex_table_is_cut_to_fit_its_pages():
    steps = arffmine.itemsets([list("abcdefghijkl")], min_count=1, max_length=2, steps=True).steps
    tables = "".join(steps.render("latex")).split("\\begin{tabular}")[1:]
    assert [table.count("\\\\\n") - 1 for table in tables] == [12, 12, 40, 26, 40, 26]
