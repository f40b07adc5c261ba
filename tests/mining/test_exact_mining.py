"""`itemsets` and `rules` against a search of every subset."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

import arffmine
from arffmine.mining.thresholds import count_for

ITEMS = "abcdefg"


def random_baskets(rng):
    density = rng.choice([0.3, 0.5, 0.8])
    rows = [[i for i in ITEMS if rng.random() < density] for _ in range(rng.randint(4, 30))]
    return [*rows, list(ITEMS)]


def subsets(items):
    return (frozenset(c) for n in range(1, len(items) + 1) for c in combinations(items, n))


def slow_itemsets(baskets, min_count, exclude=(), closed=False, maximal=False, **limits):
    counts = {s: sum(s <= set(b) for b in baskets) for s in subsets(set(ITEMS) - set(exclude))}
    frequent = {s: count for s, count in counts.items() if count >= min_count}
    return {
        s: count
        for s, count in frequent.items()
        if limits.get("min_length", 1) <= len(s) <= limits.get("max_length", 99)
        and s >= set(limits.get("include", ()))
        and not (maximal and any(s < t for t in frequent))
        and not (closed and any(s < t and frequent[t] == count for t in frequent))
    }


def slow_rules(baskets, min_confidence, lhs=ITEMS, rhs=ITEMS, non_redundant=False, **options):
    counts, found = slow_itemsets(baskets, 0), {}
    for whole, count in slow_itemsets(baskets, **options).items():
        for left in subsets(whole):
            right = whole - left
            fits = left <= set(lhs) and right <= set(rhs)
            if fits and 0 < len(right) <= options.get("max_consequent", 99):
                found[left, right] = (counts[left], counts[right], count)
    confidence = {rule: Fraction(ab, a) for rule, (a, _, ab) in found.items()}
    confident = [rule for rule in found if confidence[rule] >= Fraction(str(min_confidence))]
    return {
        (left, right): found[left, right]
        for left, right in confident
        if not non_redundant
        or all(
            confidence.get((part, right), 0) < confidence[left, right]
            for part in subsets(left)
            if part != left
        )
    }


def random_options(rng, *, for_rules):
    excluded, *others = rng.sample(ITEMS, len(ITEMS))
    choices = {
        "min_length": rng.randint(1, 3),
        "max_length": rng.randint(3, 5),
        "exclude": [excluded],
        "include": rng.sample(others, rng.randint(1, 3)),
        rng.choice(["closed", "maximal"]): True,
    }
    if for_rules:
        choices |= {
            "lhs": rng.sample(others, rng.choice([1, 4])),
            "rhs": rng.sample(others, rng.choice([1, 1, 3])),
            "max_consequent": rng.randint(1, 2),
            "non_redundant": True,
        }
    options = {name: value for name, value in choices.items() if rng.random() < 0.3}
    confidence = {"min_confidence": rng.choice([0, 0.4, 0.6, 1])} if for_rules else {}
    return options | confidence | {"min_count": rng.randint(1, 5)}


def as_table(found):
    return {
        (frozenset(r.premise), frozenset(r.consequence)): (
            r.premise_count,
            r.consequence_count,
            r.count,
        )
        for r in found
    }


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
