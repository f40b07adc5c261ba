"""`itemsets` and `rules` against a search of every subset."""

import random
from fractions import Fraction

import pytest
from mining.brute_rules import as_table, random_baskets, random_options, slow_itemsets, slow_rules

import arffmine
from arffmine.mining import constrained
from arffmine.mining.thresholds import count_for


def test_itemsets_match_brute_force():
    for seed in range(150):
        rng = random.Random(seed)
        baskets, options = random_baskets(rng), random_options(rng, for_rules=False)
        found, expected = arffmine.itemsets(baskets, **options), slow_itemsets(baskets, **options)
        assert {frozenset(s.items): s.count for s in found} == expected, options
        assert len(found) == len(expected)
        assert all(s.support == s.count / len(baskets) for s in found)


def test_rules_match_brute_force():
    for seed in range(120):
        rng = random.Random(seed)
        baskets, options = random_baskets(rng), random_options(rng, for_rules=True)
        found, expected = arffmine.rules(baskets, **options), slow_rules(baskets, **options)
        assert as_table(found) == expected, options
        assert len(found) == len(expected)
        assert all(rule.total == len(baskets) for rule in found)


def test_filtering_a_result_is_the_same_as_mining_again():
    for seed in range(40):
        rng = random.Random(seed)
        baskets, options = random_baskets(rng), random_options(rng, for_rules=True)
        options = {name: v for name, v in options.items() if name not in ("closed", "maximal")}
        everything = arffmine.rules(baskets, min_count=1, min_confidence=0)
        assert list(arffmine.rules(everything, **options)) == list(
            arffmine.rules(baskets, **options)
        )


def test_top_alone_uses_the_highest_support_that_gives_enough():
    for seed in range(20):
        rng = random.Random(seed)
        baskets, top = random_baskets(rng), rng.randint(1, 30)
        every_rule = slow_rules(baskets, 0.5, min_count=1)
        counts = sorted((ab for _, _, ab in every_rule.values()), reverse=True)
        found = arffmine.rules(baskets, top=top)
        assert found.origin.facts["min_count"] == (counts[top - 1] if len(counts) >= top else 1)
        at_that_support = arffmine.rules(baskets, min_count=found.origin.facts["min_count"])
        assert list(found) == list(at_that_support)[:top]


@pytest.mark.parametrize("sort", ["confidence", "lift", "conviction", "fisher_p", "count"])
def test_top_is_the_start_of_the_whole_list(sort):
    baskets = random_baskets(random.Random(5))
    whole = list(arffmine.rules(baskets, min_count=1, sort=sort))
    for top in 1, 7, 100:
        assert list(arffmine.rules(baskets, min_count=1, sort=sort, top=top)) == whole[:top]


def test_rules_are_listed_best_first_and_then_by_their_items():
    found = list(arffmine.rules(random_baskets(random.Random(2)), min_count=1, min_confidence=0))

    def key(r):
        sides = (len(r.premise), r.premise, r.consequence)
        length = len(r.premise + r.consequence)
        return -Fraction(r.count, r.premise_count), r.consequence_count, -r.count, length, sides

    assert len(found) > 1000 and found == sorted(found, key=key)


@pytest.mark.parametrize("items", [10, 100, 400])
def test_itemsets_are_listed_by_count_length_and_items(items):
    rng = random.Random(items)
    baskets = [[f"i{n:03}" for n in rng.sample(range(items), 6)] for _ in range(150)]
    found = list(arffmine.itemsets(baskets, min_count=1))
    assert found == sorted(found, key=lambda s: (-s.count, len(s.items), s.items))


def test_a_support_is_never_off_by_rounding():
    assert count_for(0.28, 25) == 7
    for total in range(1, 120):
        assert all(count_for(count / total, total) == count for count in range(1, total + 1))
        for percent in range(1, 101):
            assert count_for(percent / 100, total) == -(-percent * total // 100)


def test_rules_of_closed_sets_are_the_same_without_their_subsets(monkeypatch):
    monkeypatch.setattr(constrained, "FEW_ITEMSETS", 0)
    monkeypatch.setattr(constrained, "FEW_SUBSETS", 0)
    for seed in range(80):
        rng = random.Random(seed)
        baskets, options = random_baskets(rng), random_options(rng, for_rules=True)
        options = {
            "max_consequent": rng.randint(1, 6),
            "closed": "maximal" not in options,
        } | options
        found, expected = arffmine.rules(baskets, **options), slow_rules(baskets, **options)
        assert as_table(found) == expected and len(found) == len(expected), options


def test_rules_of_a_long_closed_set_do_not_need_its_subsets():
    baskets = [list(range(40))] * 2 + [[0]]
    found = arffmine.rules(baskets, min_count=2, closed=True, max_consequent=1)
    assert len(found) == 40 and {(len(rule.premise), rule.confidence) for rule in found} == {
        (39, 1)
    }


def test_maximal_with_top_uses_the_highest_support_that_gives_enough():
    for seed in range(25):
        rng = random.Random(seed)
        baskets, top = random_baskets(rng), rng.randint(2, 9)
        counts = slow_itemsets(baskets, 1)

        def maximal(least, counts=counts):
            frequent = [items for items in counts if counts[items] >= least]
            return sum(not any(items < other for other in frequent) for items in frequent)

        enough = [count for count in set(counts.values()) if maximal(count) >= top]
        found = arffmine.itemsets(baskets, maximal=True, top=top)
        assert len(found) < top if not enough else found.origin.facts["min_count"] == max(enough)
