"""The steps end in the fast engine's result."""

from random import Random

import brute_sequences
import pytest

import arffmine

ITEMS = ["a", "b", "c", "d", "e", "f"]


def random_baskets(random):
    return [random.sample(ITEMS, random.randint(1, 5)) for _ in range(random.randint(2, 12))]


def frequent_in(steps):
    counted = ((one, step) for step in steps for one in step.candidates if one.count is not None)
    return {one.items: one.count for one, step in counted if one.count >= step.min_count}


def totals(steps):
    return [(step.size, step.joined, step.pruned, step.frequent) for step in steps]


@pytest.mark.parametrize("seed", range(40))
def test_apriori_and_fp_growth(seed):
    random = Random(seed)
    baskets = random_baskets(random)
    asked = {"min_count": random.randint(1, 2), "max_length": random.choice([None, 1, 2, 3])}
    result = arffmine.itemsets(baskets, steps=True, fp_tree=True, **asked)
    expected = {tuple(sorted(one.items)): one.count for one in result}
    assert frequent_in(result.steps) == expected
    growth = result.steps.details["fp_tree"]
    grown = [*growth.order, *(one for mined in growth.conditional for one in mined.patterns)]
    assert sorted((tuple(sorted(one.items)), one.count) for one in grown) == sorted(
        expected.items()
    )
    brief = arffmine.itemsets(baskets, steps=True, step_limit=1, **asked)
    assert totals(brief.steps) == totals(result.steps)


@pytest.mark.parametrize("seed", range(20))
def test_rules(seed):
    random = Random(seed)
    confidence = random.choice([0.3, 0.5, 2 / 3, 0.7, 1])
    result = arffmine.rules(
        random_baskets(random), min_count=2, min_confidence=confidence, steps=True
    )
    tried = result.steps.details["candidate_rules"]
    assert {(rule.premise, rule.consequence) for rule in tried if rule.kept} == {
        (tuple(sorted(rule.premise)), tuple(sorted(rule.consequence))) for rule in result
    }


@pytest.mark.parametrize("seed", range(40))
def test_gsp_under_gaps_and_windows(seed):
    random = Random(seed)
    data = [
        [
            (time, random.sample(ITEMS[:4], random.randint(1, 2)))
            for time in sorted(random.sample(range(9), 4))
        ]
        for _ in range(5)
    ]
    timing = {"min_gap": random.choice([0, 0, 1]), "max_gap": random.choice([None, 2, 3])}
    timing["window"] = random.choice([0, 0, 1])
    parents = random.choice([None, {"a": ["x"], "b": ["x"]}])
    rows = [
        (id, time, item) for id, own in enumerate(data) for time, items in own for item in items
    ]
    asked = {"id": 1, "time": 2, "item": 3, "header": False, "min_count": 3, "max_length": 4}
    asked |= {"hierarchy": parents, "steps": True, **timing}
    steps = arffmine.sequences(rows, step_limit=5000, **asked).steps
    found = {tuple(map(frozenset, items)): count for items, count in frequent_in(steps).items()}
    assert found == brute_sequences.frequent(data, 3, parents, 4, **timing)
    assert totals(arffmine.sequences(rows, step_limit=1, **asked).steps) == totals(steps)
