"""The shortcuts of the support loop and of the top N change no result, and save the work."""

import random
from itertools import combinations

import numpy as np
import pytest

import arffmine
from arffmine.engine.local import LocalCounter
from arffmine.model.measures import Counts
from arffmine.weka.miners import bounds, candidates, ranking
from arffmine.weka.miners.options import METRICS


def clustered_baskets(seed, items=10, rows=120):
    rng = random.Random(seed)
    kinds = [[rng.choice([0.05, 0.5, 0.95, 1]) for _ in range(items)] for _ in range(3)]
    return [
        [f"i{item}" for item, chance in enumerate(rng.choice(kinds)) if rng.random() < chance]
        for _ in range(rows)
    ]


@pytest.fixture
def passes(monkeypatch):
    """The minimum count of each counting pass."""
    counts, frequent = [], LocalCounter.frequent

    def recorded(self, min_count, *arguments, **keywords):
        counts.append(min_count)
        return frequent(self, min_count, *arguments, **keywords)

    monkeypatch.setattr(LocalCounter, "frequent", recorded)
    return counts


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("miner", [arffmine.apriori, arffmine.fpgrowth])
@pytest.mark.parametrize("seed", range(3))
def test_the_top_n_is_the_start_of_the_whole_list(seed, miner, metric, monkeypatch):
    baskets = clustered_baskets(seed)
    options = {"metric": metric, "min_support": 0.15, "delta": 1}
    everything = miner(baskets, num_rules=10**6, min_metric=-1, **options)
    monkeypatch.setattr(ranking, "FIRST_CHUNK", 4)
    monkeypatch.setattr(ranking, "SMALLEST_TRIM", 0)
    least = float(np.median(everything.run.rules.measure(METRICS[metric])))
    for wanted in (1, 7, 40):
        top = miner(baskets, num_rules=wanted, min_metric=least, **options)
        assert list(top) == list(everything[:wanted])


def test_fine_steps_take_few_passes_and_split_each_itemset_once(passes, monkeypatch):
    split, rules = [], candidates.Splits.rules

    def recorded(self, rows, *arguments):
        split.extend(self.itemsets.take(rows).names())
        return rules(self, rows, *arguments)

    monkeypatch.setattr(candidates.Splits, "rules", recorded)
    baskets = clustered_baskets(1, items=16, rows=1000)
    result = arffmine.apriori(baskets, delta=0.001, num_rules=10**6, min_metric=1)
    assert len(result.cycles) == 900
    assert len(passes) <= 6
    assert len(split) == len(set(split)) == result.cycles[-1].itemsets


def test_a_look_ahead_over_a_cliff_is_given_up():
    """Below 40% there are 2^30 itemsets, but the rules suffice before that."""
    cliff = [f"c{item}" for item in range(30)]
    baskets = [cliff] * 39 + [["a", "b"]] * 42 + [["x"]] * 19
    result = arffmine.apriori(baskets, num_rules=2, delta=0.01, max_memory="20M")
    assert (len(result), result.min_count) == (2, 42)


def every_rule(baskets, min_count, measure):
    """By brute force: the measure of each split of each frequent itemset."""
    items, rows = sorted(set().union(*baskets)), list(map(set, baskets))
    subsets = (frozenset(c) for size in range(len(items)) for c in combinations(items, size + 1))
    count = {subset: sum(subset <= row for row in rows) for subset in subsets}
    a, b, ab = np.array(
        [
            (count[side], count[whole - side], count[whole])
            for whole in count
            if count[whole] >= min_count
            for side in count
            if side < whole
        ]
    ).T
    return np.sort(Counts.of(a, b, ab, len(rows)).measure(measure))[::-1]


@pytest.mark.parametrize("metric", ["lift", "leverage", "conviction"])
@pytest.mark.parametrize("support", [0.2, 0.6])
@pytest.mark.parametrize("seed", range(4))
def test_the_bounds_lose_no_rule(seed, support, metric, monkeypatch):
    rng = random.Random(seed)
    lacking = [rng.sample(range(50), rng.choice([2, 5, 12])) for _ in range(5)]
    lacking += [lacking[0][:2], lacking[1] + lacking[2], lacking[2]]
    baskets = [[f"i{i}" for i, rows in enumerate(lacking) if row not in rows] for row in range(50)]
    expected = every_rule(baskets, support * 50, METRICS[metric])
    monkeypatch.setattr(bounds, "BLOCK", 16)
    monkeypatch.setattr(ranking, "FEW_SPLITS", 1)
    options = {"metric": metric, "min_support": support, "delta": 1}
    for least in expected[[0, 30, len(expected) // 2, -3]]:
        passing = expected[expected >= least].tolist()
        every = arffmine.fpgrowth(baskets, min_metric=least, find_all=True, **options)
        assert every.run.rules.measure(METRICS[metric]).tolist() == passing
    top = arffmine.apriori(baskets, min_metric=least, num_rules=25, **options)
    assert top.run.rules.measure(METRICS[metric]).tolist() == passing[:25]


def test_mostly_zero_columns_are_warned_of_first_and_never_split(tmp_path, caplog, monkeypatch):
    rng = random.Random(0)
    rows = [",".join(rng.choices("01", [99, 1], k=16)) for _ in range(300)]
    header = [f"@attribute a{at} {{0,1}}" for at in range(16)]
    (path := tmp_path / "zeros.arff").write_text(
        "\n".join(["@relation r", *header, "@data", *rows])
    )
    frequent, search = LocalCounter.frequent, bounds.SplitSearch.rules

    def after_the_hint(*arguments, **keywords):
        assert "Add -Z" in caplog.text
        return frequent(*arguments, **keywords)

    def only_for_advice(self, rows, measure, floor, budget):
        assert floor() < 1.1
        return search(self, rows, measure, floor, budget)

    monkeypatch.setattr(LocalCounter, "frequent", after_the_hint)
    monkeypatch.setattr(bounds.SplitSearch, "rules", only_for_advice)
    assert len(arffmine.apriori(path, metric="lift", min_support=0.7)) == 0
    assert caplog.text.count("Add -Z") == 1
