import json
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import arffmine

# both, c only, m only, neither: lift, all-confidence, cosine, Kulczynski, imbalance ratio
LECTURE = {
    (10000, 1000, 1000, 100000): (9.26, 0.91, 0.91, 0.91, 0),
    (10000, 1000, 1000, 100): (1.00, 0.91, 0.91, 0.91, 0),
    (100, 1000, 1000, 100000): (8.44, 0.09, 0.09, 0.09, 0),
    (1000, 1000, 1000, 100000): (25.75, 0.50, 0.50, 0.50, 0),
    (1000, 100, 10000, 100000): (9.18, 0.09, 0.29, 0.50, 0.89),
    (1000, 10, 100000, 100000): (1.97, 0.01, 0.10, 0.50, 0.99),
    (100, 1100, 1000, 100000): (7.74, 0.08, 0.09, 0.09, 0.05),
}
BASKETS = [list(items) for items in ["abc", "ab", "bcd", "ac", "bd", "acd", "e"]]


def test_basketball_and_cereal(cli, fixtures):
    typed = arffmine.correlate(counts=[2000, 1750, 1000, 250])
    counted = arffmine.correlate(fixtures / "cereal.arff", "cereal", "basketball")
    for result in typed, counted:
        assert result.expected.tolist() == [[2250, 1500], [750, 500]]
        figures = result.lift, result.chi_square, result.critical_value
        assert [round(figure, 2) for figure in figures] == [0.89, 277.78, 3.84]
        assert result.degrees_of_freedom == 1 and result.rejects_independence
    without = arffmine.correlate(fixtures / "cereal.arff", "basketball", "cereal=no")
    assert round(without.lift, 2) == 1.33
    text = cli("correlate", "--counts", 2000, 1750, 1000, 250).out
    assert text == str(typed)
    assert "277.78 is above 3.84, so independence is rejected." in text and "1.33" in text


@pytest.mark.parametrize("counts", LECTURE)
def test_the_lectures_null_invariant_measures(counts):
    names = "lift", "all_confidence", "cosine", "kulczynski", "imbalance_ratio"
    result = arffmine.correlate(counts=counts)
    assert tuple(round(result.measures[name], 2) for name in names) == LECTURE[counts]


@pytest.mark.parametrize(
    ("row", "lift", "kulczynski", "disagree"),
    [
        (0, "positive", "positive", False),
        (1, "independent", "positive", True),
        (2, "positive", "negative", True),
        (3, "positive", "independent", True),
        (5, "positive", "independent", True),
    ],
)
def test_readings(row, lift, kulczynski, disagree):
    result = arffmine.correlate(counts=list(LECTURE)[row])
    assert (result.readings["lift"], result.readings["kulczynski"]) == (lift, kulczynski)
    assert ("disagree" in str(result)) == disagree


def test_larger_tables_match_scipy(cli):
    table = np.random.default_rng(1).integers(0, 50, (3, 4))
    words = " / ".join(" ".join(map(str, row)) for row in table).split()
    saved = json.loads(cli("correlate", "--counts", *words, "--format", "json").out)
    test = stats.chi2_contingency(table)
    assert (saved["chi_square"], saved["chi_square_p"]) == pytest.approx(test[:2])
    assert saved["critical_value"] == pytest.approx(stats.chi2.ppf(0.95, 6))
    assert saved["cramers_v"] == pytest.approx(stats.contingency.association(table))
    assert np.allclose(saved["expected"], test.expected_freq)


def test_two_attributes(fixtures):
    result = arffmine.correlate(fixtures / "weather.arff", "outlook", "play")
    assert result.observed.tolist() == [[2, 3], [4, 0], [3, 2]]
    assert result.degrees_of_freedom == 2 and not result.rejects_independence
    assert "only rough" in str(result)


def test_two_itemsets():
    assert arffmine.correlate(BASKETS, "a,c", ["b"]).observed.tolist() == [[1, 2], [3, 1]]
    assert arffmine.correlate(BASKETS, "a", "b").confidence == 2 / 4


def test_a_label_that_never_occurs_costs_no_freedom():
    assert arffmine.correlate(counts=[[5, 1], [0, 0], [2, 7]]).degrees_of_freedom == 1
    constant = arffmine.correlate(counts=[5, 1, 0, 0])
    assert "nothing to test" in str(constant) and not constant.rejects_independence


def test_all_pairs_of_items_include_those_never_together():
    ranked = list(arffmine.correlate(BASKETS, all_pairs=True))
    together = {x + y: sum(x in b and y in b for b in BASKETS) for x, y in combinations("abcde", 2)}
    assert {r.premise[0] + r.consequence[0]: r.count for r in ranked} == together
    chi_squares = [round(rule.chi_square, 9) for rule in ranked]
    assert chi_squares == sorted(chi_squares, reverse=True)


def test_all_pairs_of_a_table_are_its_attributes(fixtures):
    ranked = arffmine.correlate(fixtures / "weather.arff", all_pairs=True).to_pandas()
    assert len(ranked) == 10 and ranked.cramers_v.is_monotonic_decreasing
    for (first, second), chi_square in zip(ranked["items"], ranked.chi_square, strict=True):
        one = arffmine.correlate(fixtures / "weather.arff", first, second)
        assert chi_square == pytest.approx(one.chi_square)


@pytest.mark.parametrize(
    "words",
    [
        "1 2 3",
        "1 2 3 4 5 6",
        "1 2 / 3",
        "1 2 3 -4",
        ".1 .2 .3 .4",
        "0 0 0 0",
        "2,000 1,750",
        "a 1 2 3",
    ],
)
def test_bad_counts_are_refused(cli, words):
    status, out, err = cli("correlate", "--counts", *words.split())
    assert (status, out) == (2, "") and "counts" in err


def test_the_values_of_one_attribute_are_not_paired(tmp_path):
    header = "@relation r\n@attribute a {y,n}\n@attribute b {y,n}\n@attribute c {u,v}\n@data\n"
    (path := tmp_path / "r.arff").write_text(header + "y,y,u\ny,n,v\nn,y,v\n")
    pairs = arffmine.correlate(path, all_pairs=True, measures="bonferroni")
    assert len(pairs) == 12 and all(p.premise[0][0] != p.consequence[0][0] for p in pairs)
    assert all(p.fisher_p_bonferroni == min(15 * p.fisher_p, 1) for p in pairs)


def test_millions_of_pairs_need_a_limit():
    baskets = [[row, "bag"] for row in range(1600)]
    with pytest.raises(arffmine.LimitError, match=r"1,280,800 pairs.*--min-count"):
        arffmine.correlate(baskets, all_pairs=True)
    assert len(arffmine.correlate(baskets, all_pairs=True, min_count=1)) == 1600
