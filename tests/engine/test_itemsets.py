"""The itemset and rule engine against brute force, on every path that it can take."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from arffmine.engine import pairs, rules
from arffmine.engine.budget import Budget, OverBudget
from arffmine.engine.itemsets import condensed, eclat, miner, projection, recount
from arffmine.engine.itemsets.index import ItemsetIndex
from arffmine.engine.itemsets.targeted import rules_for
from arffmine.engine.local import LocalCounter
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.model.transactions import Transactions

SEEDS = range(120)


def counter_of(rows, items, weights=None):
    labels = [f"i{item}" for item in range(items)]
    weights = None if weights is None else np.array(weights, np.int64)
    return LocalCounter(Transactions(CSR.from_lists(rows), labels, weights))


def subsets(items):
    return (part for size in range(1, len(items) + 1) for part in combinations(items, size))


def as_dict(itemsets):
    found = dict(zip(map(tuple, itemsets.members().tolist()), itemsets.count.tolist(), strict=True))
    assert len(found) == len(itemsets)
    return found


def as_tuples(found):
    sides = [map(tuple, side.members().tolist()) for side in (found.premise, found.consequence)]
    counts = [found.premise.count, found.consequence.count, found.count]
    return sorted(zip(*sides, *(column.tolist() for column in counts), strict=True))


class Case:
    """Random baskets with every subset counted, and the engine's thresholds shrunk to match."""

    def __init__(self, seed, monkeypatch):
        self.random = rng = random.Random(seed)
        items = rng.choice([1, 4, 8, 14, 90])
        odds = [min(rng.choice([0.1, 0.5, 0.9, 1]), 5 / items + (i < 2)) for i in range(items)]
        length = rng.choice([0, 1, 7, 40, 150])
        rows = [[i for i in range(items) if rng.random() < odds[i]][:7] for _ in range(length)]
        weights = [rng.choice([0, 1, 1, 2, 37]) for _ in rows] if seed % 4 == 0 else None
        self.counter = counter_of(rows, items, weights)
        self.counts = Counter()
        for row, weight in zip(rows, weights or [1] * length, strict=True):
            self.counts.update(dict.fromkeys(subsets(row), weight))
        self.min_count = rng.choice([1, 2, 3, 1 + length // 4])
        self.frequent = {s: n for s, n in self.counts.items() if n >= self.min_count}
        for module, name, values in [
            (miner, "PACKED_ITEMS", [1, 3, 64]),
            (miner, "DENSE_ROW", [0, 6]),
            (condensed, "LONG_BASKET", [0, 256]),
            (projection, "BATCH_ENTRIES", [10, 1 << 19]),
            (projection, "GATHER_ENTRIES", [7, 1 << 18]),
            (eclat, "BLOCK_PAIRS", [30, 1 << 16]),
            (eclat, "WORDS_PER_TALLY", [0, 10**9]),
            (pairs, "CELLS_PER_KEY", [-(10**6), 64]),
            (recount, "PACKED_ITEMS", [0, 64]),
            (recount, "WORDS_PER_ENTRY", [0, 10**9]),
            (rules, "BLOCK", [200, 1 << 15]),
        ]:
            monkeypatch.setattr(module, name, rng.choice(values))

    def mine(self, **limits):
        return self.counter.frequent(self.min_count, Budget(), **limits)


@pytest.fixture(params=SEEDS)
def case(request, monkeypatch):
    return Case(request.param, monkeypatch)


def test_frequent_itemsets(case):
    assert as_dict(case.mine()) == case.frequent
    longest = case.random.randint(1, 4)
    short = {items: count for items, count in case.frequent.items() if len(items) <= longest}
    assert as_dict(case.mine(max_length=longest)) == short


@pytest.mark.parametrize("only", ["closed", "maximal"])
def test_condensed_itemsets(case, only):
    beaten = {
        part
        for items, count in case.frequent.items()
        for part in combinations(items, len(items) - 1)
        if only == "maximal" or case.counts[part] == count
    }
    longest = case.random.choice([None, None, 1, 2, 3])
    expected = {
        items: count
        for items, count in case.frequent.items()
        if items not in beaten and len(items) <= (longest or 99)
    }
    assert as_dict(case.mine(only=only, max_length=longest)) == expected


@pytest.mark.parametrize("seed", range(40))
def test_condensed_itemsets_are_intersections_of_long_rows(seed, monkeypatch):
    """Few rows of many items, some of them twins, have far too many subsets to list."""
    rng = random.Random(seed)
    monkeypatch.setattr(condensed, "LONG_BASKET", rng.choice([0, 256]))
    monkeypatch.setattr(eclat, "BLOCK_PAIRS", rng.choice([200, 1 << 18]))
    weights = [rng.choice([0, 1, 1, 3, 2**40 * (seed % 5 == 0)]) for _ in range(rng.randint(1, 9))]
    columns = [[rng.random() < 0.7 for _ in weights] for _ in range(rng.choice([10, 60]))]
    columns = rng.choices(columns, k=rng.choice([30, 120]))
    rows = [[i for i, column in enumerate(columns) if column[at]] for at in range(len(weights))]
    min_count = rng.choice([1, 2, 4])
    meets = {frozenset.intersection(*part) for part in subsets(list(map(frozenset, rows)))}
    counts = {s: sum(w for r, w in zip(rows, weights, strict=True) if s <= set(r)) for s in meets}
    frequent = [items for items, count in counts.items() if items and count >= min_count]
    counter = counter_of(rows, len(columns), weights)
    for only in "closed", "maximal":
        expected = {
            tuple(sorted(items)): counts[items]
            for items in frequent
            if not any(
                items < other and (only == "maximal" or counts[other] == counts[items])
                for other in frequent
            )
        }
        assert as_dict(counter.frequent(min_count, Budget(), only=only)) == expected


def test_one_huge_basket_is_one_closed_set():
    counter = counter_of([range(40_000), [1, 2], [2]], 40_000)
    found = counter.frequent(1, Budget(1 << 25), only="closed")
    assert as_dict(found) == {(2,): 3, (1, 2): 2, tuple(range(40_000)): 1}


def test_counting_given_sets(case):
    items = range(len(case.counter.labels))
    sets = [
        tuple(sorted(case.random.sample(items, min(len(items), size)))) for size in [1, 2, 3, 4] * 9
    ]
    sets += list(case.frequent)[:50]
    asked = Itemsets.from_paths(CSR.from_lists([(), *sets]), None, case.counter.labels, 0)
    expected = [case.counter.total] + [case.counts[items] for items in sets]
    assert case.counter.count(asked).tolist() == expected


def test_rules(case):
    confidence, most = case.random.choice([0, 0.5, 0.8, 1]), case.random.choice([None, 1, 2])
    allowed = np.array([case.random.random() < 0.8 for _ in case.counter.labels])
    index = ItemsetIndex(case.mine(max_length=4))
    expected = []
    for items, count in case.frequent.items():
        for right in subsets(items if len(items) <= 4 else ()):
            left = tuple(item for item in items if item not in right)
            fits = left and len(right) <= (most or 99) and all(allowed[item] for item in right)
            if fits and count / case.counts[left] >= confidence:
                expected.append((left, right, case.counts[left], case.counts[right], count))
    found = rules.rule_batches(
        index, confidence, Budget(), max_consequent=most, may_conclude=allowed
    )
    assert as_tuples(rules.join_rules(found)) == sorted(expected)


def test_rules_for_targets(case):
    targets = range(min(2, len(case.counter.labels)))
    expected = [
        (left, (target,), case.counts[left], case.counts[target,], count)
        for target in targets
        for items, count in case.frequent.items()
        if target in items and (left := tuple(item for item in items if item != target))
    ]
    parts = [rules_for(case.counter, target, case.min_count, Budget()) for target in targets]
    assert as_tuples(rules.join_rules(parts)) == sorted(expected)


@pytest.mark.parametrize("count", [126, 127, 128, 255, 256, 2**15 - 1, 2**15, 2**16])
def test_counts_at_the_edge_of_a_narrow_tally(count, monkeypatch):
    monkeypatch.setattr(miner, "PACKED_ITEMS", 1)
    found = counter_of([[0, 1, 2], [2]], 3, [count, 1]).frequent(count, Budget(), max_length=2)
    pairs_found = {items: n for items, n in as_dict(found).items() if len(items) == 2}
    assert pairs_found == dict.fromkeys(combinations(range(3), 2), count)


def test_counts_are_exact_past_float32():
    weights = [2**24 + 1, 2**33 + 1, 1]
    counter = counter_of([[0, 1, 2, 3], [0, 1, 2], [1, 2, 3]], 4, weights)
    found = as_dict(counter.frequent(2**24 + 1, Budget()))
    assert (found[0, 1, 2], found[1, 2, 3], found[0, 1, 3]) == (
        2**33 + 2**24 + 2,
        2**24 + 2,
        2**24 + 1,
    )


@pytest.mark.parametrize("rows", [[range(300)] * 2, [set(range(40)) - {i} for i in range(40)]])
def test_an_exploding_search_stops_at_the_budget(rows):
    with pytest.raises(OverBudget, match="--max-memory"):
        counter_of([sorted(row) for row in rows], 300).frequent(1, Budget(1 << 22))


def test_counts_are_exact_past_what_a_float32_holds():
    rows = 2**24 + 1
    baskets = CSR(np.arange(0, 3 * rows + 1, 3), np.tile(np.arange(3, dtype=np.int8), rows))
    found = LocalCounter(Transactions(baskets, "abc")).frequent(rows, Budget(), max_length=3)
    assert as_dict(found) == dict.fromkeys(subsets(range(3)), rows)
