"""The shortcuts of the support loop and of the top N change no result, and save the work."""

import random

import numpy as np
import pytest

import arffmine
from arffmine.engine.local import LocalCounter
from arffmine.weka.miners import candidates, ranking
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
