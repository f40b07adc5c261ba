"""Corrected p-values, productive rules and improvement."""

import random
from fractions import Fraction

import numpy as np
import pytest
from mining.brute_rules import ITEMS, random_baskets, random_options, slow_itemsets, subsets
from scipy import stats

import arffmine
from arffmine.errors import holding_notes


def slow_family(baskets, min_count, lhs=ITEMS, rhs=ITEMS, exclude=(), include=(), **limits):
    frequent = slow_itemsets(baskets, min_count, exclude)
    premises, consequences = ([s for s in frequent if s <= set(side)] for side in (lhs, rhs))
    return sum(
        limits.get("min_length", 1) <= len(left | right) <= limits.get("max_length", 99)
        and len(right) <= limits.get("max_consequent", 99)
        and left | right >= set(include)
        for left in premises
        for right in consequences
        if not left & right
    )


def test_the_family_is_every_pair_of_sides_that_reach_the_support():
    for seed in range(80):
        rng = random.Random(seed)
        baskets, options = random_baskets(rng), random_options(rng, for_rules=True)
        found, tests = (
            arffmine.rules(baskets, measures="bonferroni", **options),
            slow_family(baskets, **options),
        )
        assert found.origin.details["tests"] == tests, options
        assert all(rule.fisher_p_bonferroni == min(rule.fisher_p * tests, 1) for rule in found)


def noise(seed, rows=120, items=6):
    rng = np.random.default_rng(seed)
    holds = rng.random((rows, items)) < rng.uniform(0.15, 0.6, items)
    return [[ITEMS[item] for item in row.nonzero()[0]] for row in holds]


@pytest.mark.parametrize(
    ("options", "sets"),
    [
        ({"min_count": 3, "min_confidence": 0.8, "where": "fisher_p_bh < 0.05"}, 60),
        ({"min_count": 30, "where": "fisher_p_bonferroni < 0.05"}, 60),
        ({"top": 1, "rhs": "a", "where": "fisher_p_bh < 0.05"}, 20),
    ],
)
def test_noise_seldom_gives_a_discovery(options, sets):
    with holding_notes():
        lucky = sum(len(arffmine.rules(noise(seed), **options)) > 0 for seed in range(sets))
    assert lucky <= 0.05 * sets


@pytest.mark.parametrize("support", [{}, {"min_count": 2}, {"min_support": 0.1}])
def test_a_planted_rule_is_found_and_only_it_is_productive(support):
    baskets = [row + ["x", "y"] * (at % 4 == 0) for at, row in enumerate(noise(1, 400))]
    found = arffmine.rules(baskets, rhs="y", where="fisher_p_bh < 0.05", top=999, **support)
    assert "{x} => {y}" in map(str, found)
    productive = arffmine.rules(baskets, productive=True, max_consequent=1, **support)
    assert sorted(map(str, productive)) == ["{x} => {y}", "{y} => {x}"]


def test_productive_rules_match_fishers_test_against_each_parent():
    rng = np.random.default_rng(0)
    holds = rng.random((1500, 5)) < 0.5
    holds[:, 4] = rng.random(1500) < 0.1 + 0.4 * holds[:, 0] + 0.45 * holds[:, :3].all(axis=1)
    baskets = [[ITEMS[item] for item in row.nonzero()[0]] for row in holds]
    options = {"min_count": 20, "min_confidence": 0.3}
    tests = slow_family([*baskets], 20, lhs="abcde", rhs="abcde")

    def rows_with(items):
        return holds[:, [ITEMS.index(item) for item in items]].all(axis=1)

    def against(parent, rule):
        sides = (rows_with(side)[rows_with(parent)] for side in (rule.premise, rule.consequence))
        left, right = sides
        return stats.hypergeom.sf((left & right).sum() - 1, len(left), left.sum(), right.sum())

    every, expected = arffmine.rules(baskets, measures="productive_p", **options), []
    for rule in every:
        parents = [(), *(set(rule.premise) - {item} for item in rule.premise)]
        p = min(max(against(parent, rule) for parent in parents) * tests, 1)
        assert rule.productive_p == pytest.approx(p, rel=1e-6, abs=0)
        expected += [rule] * int(p <= 0.05)
    assert list(arffmine.rules(baskets, productive=True, **options)) == expected
    assert "{a, b, c} => {e}" in map(str, expected) and len(expected) < len(every) / 2


def test_improvement_counts_every_part_of_the_premise():
    for seed in range(30):
        rng = random.Random(seed)
        baskets, options = random_baskets(rng), random_options(rng, for_rules=True)
        counts = slow_itemsets(baskets, 0) | {frozenset(): len(baskets)}
        for rule in arffmine.rules(baskets, measures="improvement", **options)[:60]:
            left, right = frozenset(rule.premise), frozenset(rule.consequence)
            parts = [frozenset(), *(part for part in subsets(left) if part != left)]
            best = max(Fraction(counts[part | right], counts[part]) for part in parts)
            assert rule.improvement == pytest.approx(rule.confidence - best, abs=1e-15)


@pytest.mark.parametrize("name", ["saved.csv", "saved.json"])
def test_a_correction_survives_slicing_saving_and_filtering(tmp_path, name):
    baskets = [row + ["x", "y"] * (at % 9 == 0) for at, row in enumerate(noise(2))]
    whole = arffmine.rules(baskets, min_count=6, measures="bh,bonferroni")
    expected = {rule: (rule.fisher_p_bh, rule.fisher_p_bonferroni) for rule in whole}
    whole[::2].save(tmp_path / name)
    for source in whole[::2], tmp_path / name:
        kept = arffmine.rules(source, min_count=8, where="fisher_p_bh < 0.05")
        assert len(kept) > 0
        assert all(expected[rule] == (rule.fisher_p_bh, rule.fisher_p_bonferroni) for rule in kept)


def test_confidences_are_compared_exactly_however_heavy_the_rows(tmp_path):
    """{a, b} => {c} fails once in 2^33 + 2 baskets, and {a} => {c} once in 2^33 + 1."""
    header = "@relation r\n" + "".join(f"@attribute {name} {{t}}\n" for name in "abc") + "@data\n"
    rows = {"t,t,t": 2**33 + 1, "t,t,?": 1, "t,?,t": 2**33 - 1, "t,?,?": 1}
    text = "".join(f"{row},{{{weight}}}\n" for row, weight in rows.items())
    (path := tmp_path / "heavy.arff").write_text(header + text)
    found = arffmine.rules(path, min_count=1, lhs="a,b", rhs="c", non_redundant=True)
    assert sorted(map(str, found)) == ["{a} => {c}", "{b} => {c}"]
    (path := tmp_path / "heavy.arff").write_text(header + text + f"?,t,?,{{{2**33}}}\n")
    found = arffmine.rules(path, min_count=1, lhs="a,b", rhs="c", non_redundant=True)
    assert "{a, b} => {c}" in map(str, found)


def test_measures_agree_with_arules(shared):
    """Recorded from interestMeasure and confint in arules 1.7.14."""
    options = {"lhs": "15,20,30", "rhs": "25", "min_length": 4, "min_confidence": 0}
    (rule,) = arffmine.rules(
        shared / "data" / "Groceries.dat.gz", min_count=50, measures="all", **options
    )
    found = rule.improvement, rule.relative_risk, rule.odds_ratio_low, rule.odds_ratio_high
    assert found == pytest.approx([0.129952, 2.779202, 4.287032, 11.204546], abs=1e-6)


def test_a_fresh_result_gives_the_measures_of_its_whole_run():
    baskets = [row + ["x", "y"] * (at % 9 == 0) for at, row in enumerate(noise(2))]
    names = ["fisher_p_bh", "improvement", "productive_p"]
    whole = arffmine.rules(baskets, min_count=6, measures=names).to_pandas()
    some = arffmine.rules(baskets, min_count=6, where="count >= 12")
    later = arffmine.rules(some[::3], measures=names).to_pandas()
    assert later[names].values.tolist() == whole.query("count >= 12")[names][::3].values.tolist()
    productive = arffmine.rules(arffmine.rules(baskets, min_count=6), productive=True)
    assert list(productive) == list(arffmine.rules(baskets, min_count=6, productive=True)) != []


def test_a_saved_correction_that_does_not_say_its_tests_is_not_trusted(tmp_path):
    (path := tmp_path / "old.csv").write_text(
        "premise,consequence,count,premise_count,consequence_count,fisher_p_bh,total,format_version\n"
        "{a},{b},3,3,3,0.01,9,1\n"
    )
    assert arffmine.rules(path)[0].fisher_p_bh == 0.01
    with pytest.raises(arffmine.OptionError, match="Mine the data again"):
        arffmine.rules(path, where="fisher_p_bh < 0.05")
