import math

import numpy as np
import pytest
from scipy import stats

import arffmine
from arffmine.model.measures import MEASURES, Counts, MeasureOptions
from arffmine.model.significance import benjamini_hochberg, bonferroni


def random_tables(n, size=60):
    rng = np.random.default_rng(n)
    a, b = rng.integers(1, n, (2, size))
    near_chance = (a * b / n + rng.normal(size=size) * n**0.5 / 2).round()
    return a, b, near_chance.clip(np.maximum(a + b - n, 0), np.minimum(a, b)).astype(int)


@pytest.mark.parametrize("n", [2, 9, 200, 5000, 10**6])
def test_p_values_match_scipy(n):
    a, b, ab = random_tables(n, 20)
    counts = Counts.of(a, b, ab, n)
    tables = np.array([[ab, a - ab], [b - ab, n - a - b + ab]]).transpose(2, 0, 1)
    tests = [stats.chi2_contingency(table, correction=False) for table in tables]
    exact = [stats.fisher_exact(table, alternative="greater").pvalue for table in tables]
    assert counts.measure("chi_square") == pytest.approx([test.statistic for test in tests])
    assert counts.measure("chi_square_p") == pytest.approx([test.pvalue for test in tests], 1e-9, 0)
    assert counts.measure("fisher_p") == pytest.approx(exact, rel=1e-7, abs=0)


def test_fisher_p_over_many_blocks():
    a, b, ab = np.tile(random_tables(300), 400)
    expected = np.tile(stats.hypergeom.sf(ab[:60] - 1, 300, a[:60], b[:60]), 400)
    assert np.allclose(Counts.of(a, b, ab, 300).measure("fisher_p"), expected, rtol=1e-9, atol=0)


def test_corrections_follow_their_definitions():
    p = Counts.of(*random_tables(200), 200).measure("fisher_p")
    with_the_unseen = stats.false_discovery_control([*p, *[1] * 40])
    assert benjamini_hochberg(p, len(p)) == pytest.approx(stats.false_discovery_control(p))
    assert benjamini_hochberg(p, len(p) + 40) == pytest.approx(with_the_unseen[: len(p)])
    assert bonferroni(p, 100) == pytest.approx([min(1, one * 100) for one in p])


def test_ratios_and_their_intervals_match_scipy():
    for a, b, ab in np.transpose(random_tables(400)).tolist():
        table, counts = [[ab, a - ab], [b - ab, 400 - a - b + ab]], Counts.of(a, b, ab, 400)
        wilson = stats.binomtest(ab, a).proportion_ci(method="wilson")
        assert counts.measure("confidence_low") == pytest.approx(wilson.low)
        if np.all(table):
            risk = stats.contingency.relative_risk(ab, a, b - ab, 400 - a)
            odds = stats.contingency.odds_ratio(table, kind="sample")
            expected = {
                "relative_risk": (risk.relative_risk, *risk.confidence_interval()),
                "odds_ratio": (odds.statistic, *odds.confidence_interval()),
            }
            for name, values in expected.items():
                found = [counts.measure(name + end) for end in ("", "_low", "_high")]
                assert found == pytest.approx(values)


def test_an_empty_cell_still_gives_an_interval_around_the_ratio():
    never_fails, never_holds = Counts.of(40, 60, 40, 100), Counts.of(40, 30, 0, 100)
    spread = math.exp(1.959964 * math.sqrt(1 / 40.5 + 1 / 0.5 + 1 / 20.5 + 1 / 40.5))
    assert never_fails.measure("odds_ratio_low") == pytest.approx(40.5**2 / 0.5 / 20.5 / spread)
    assert never_fails.measure("odds_ratio_high") == math.inf
    assert never_holds.measure("relative_risk_low") == 0
    assert 0 < never_holds.measure("relative_risk_high") < 1


def test_only_measures_that_need_the_total_change_when_every_basket_is_doubled():
    for name, measure in MEASURES.items():
        once, twice = (Counts.of(30 * k, 20 * k, 14 * k, 50 * k).measure(name) for k in (1, 2))
        assert (once != pytest.approx(twice)) == measure.needs_total, name


def test_measures_match_their_textbook_forms():
    a, b, ab = random_tables(400)
    inner = (ab > 0) & (ab < np.minimum(a, b))
    a, b, ab = a[inner], b[inner], ab[inner]
    pa, pb, pab = a / 400, b / 400, ab / 400
    confidence, otherwise = pab / pa, (pb - pab) / (1 - pa)
    expected = {
        "conviction": (1 - pb) / (1 - confidence),
        "certainty": (confidence - pb) / (1 - pb),
        "zhang": (confidence - otherwise) / np.maximum(confidence, otherwise),
        "odds_ratio": confidence / (1 - confidence) * (1 - otherwise) / otherwise,
        "phi": (pab - pa * pb) / np.sqrt(pa * pb * (1 - pa) * (1 - pb)),
        "kulczynski": (confidence + pab / pb) / 2,
        "jaccard": 1 / (1 / confidence + pb / pab - 1),
    }
    for name, values in expected.items():
        assert Counts.of(a, b, ab, 400).measure(name) == pytest.approx(values), name


def test_only_null_invariant_measures_ignore_the_rows_with_neither_side():
    for name, measure in MEASURES.items():
        few, many = (Counts.of(30, 20, 12, n).measure(name) for n in (50, 5000))
        assert (few == many) == measure.null_invariant, name


@pytest.mark.parametrize(
    ("a", "b", "ab", "expected"),
    [
        (4, 6, 4, {"conviction": math.inf, "odds_ratio": math.inf, "certainty": 1}),
        (4, 6, 4, {"weka_conviction": 1.6}),
        (4, 10, 4, dict.fromkeys(["conviction", "certainty", "phi"], math.nan)),
        (4, 10, 4, {"chi_square": math.nan, "chi_square_p": math.nan, "fisher_p": 1, "lift": 1}),
        (4, 3, 0, {"lift": 0, "odds_ratio": 0, "zhang": -1, "fisher_p": 1}),
        (0, 3, 0, {"confidence": math.nan, "support": 0, "fisher_p": 1}),
    ],
)
def test_edge_cases(a, b, ab, expected):
    found = {name: float(Counts.of(a, b, ab, 10).measure(name)) for name in expected}
    assert found == pytest.approx(expected, nan_ok=True)


def test_itemset_measures():
    baskets = [list("abc")] * 2 + [list("ab")] * 2 + [["a"]] * 4 + [["c"], ["d"]]
    row = arffmine.itemsets(baskets, min_count=1, min_length=3, measures="all").to_pandas().iloc[0]
    expected = {
        "lift": 0.2 / (0.8 * 0.4 * 0.3),
        "all_confidence": 2 / 8,
        "max_confidence": 2 / 3,
        "cosine": 2 / (8 * 4 * 3) ** (1 / 3),
        "kulczynski": (2 / 8 + 2 / 4 + 2 / 3) / 3,
        "cross_support": 3 / 8,
    }
    assert row[list(expected)].to_dict() == pytest.approx(expected)


def test_measures_are_known_by_their_common_spellings():
    asked = MeasureOptions(measures=["oddsRatio, Chi-Square", "kulc", "odds_ratio"])
    assert asked.names() == ("odds_ratio", "chi_square", "kulczynski")
    with pytest.raises(arffmine.OptionError, match="Did you mean 'cosine'"):
        MeasureOptions(measures="cosin").names()
