"""The order of a result, whether all of it is looked at or only its first rows."""

import random
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

import arffmine
from arffmine.engine.itemsets.frequent import BYTES_PER_ITEMSET
from arffmine.engine.rules import BYTES_PER_RULE
from arffmine.model import ordering
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.results import patterns


def baskets(seed, rows=14):
    rng = random.Random(seed)
    return [list("abcdefg"), *(rng.sample("abcdefg", rng.randint(1, 5)) for _ in range(rows))]


@pytest.mark.parametrize("seed", range(30))
def test_keys_of_any_width_sort_as_tuples_do(seed):
    rng = np.random.default_rng(seed)
    rows, widths = rng.integers(0, 200), rng.integers(1, 64, rng.integers(1, 6))
    keys = [rng.choice(rng.integers(0, 2 ** int(bits), 4), rows) for bits in widths]
    tuples = list(zip(*keys, strict=True))
    assert ordering.order_by(keys).tolist() == sorted(range(rows), key=tuples.__getitem__)
    assert ordering.packed(keys).tolist() == list(map(sorted(set(tuples)).index, tuples))


def test_ranks_tie_within_rounding(monkeypatch):
    monkeypatch.setattr(ordering, "BLOCK_ROWS", 2)
    values = np.array([np.nan, 0.1 + 0.2, np.inf, 0, 0.3, np.nan, np.inf, 0, 0.300001, -np.inf])
    assert ordering.ranks(values).tolist() == [5, 2, 4, 1, 2, 5, 4, 1, 3, 0]


@pytest.mark.parametrize("longest", [0, 1, 9, 150])
def test_sets_of_any_length_are_listed_and_ranked(longest):
    rng, labels = random.Random(longest), list(map(str, range(300)))
    paths = [rng.sample(range(300), rng.randint(0, longest)) for _ in range(40)]
    paths += [path[::-1] for path in paths[:9]]
    sets = Itemsets.from_paths(CSR.from_lists(paths), np.ones(49, int), labels, 1)
    members = list(map(sorted, paths))
    assert sets.tree.paths(sets.node).tolist() == paths
    assert sets.members().tolist() == members
    assert sets.names().tolist() == [tuple(map(str, items)) for items in members]
    key, wanted = ordering.set_key(sets), [(len(items), items) for items in members]
    assert [[a < b for a in key] for b in key] == [[a < b for a in wanted] for b in wanted]


def lift(rule):
    return Fraction(rule.count * rule.total, rule.premise_count * rule.consequence_count)


@pytest.mark.parametrize("seed", range(4))
def test_rules_go_by_the_measure_and_then_as_the_manual_says(seed):
    found = list(arffmine.rules(baskets(seed), min_count=1, min_confidence=0.2, sort="lift"))

    def key(rule):
        sides = [(len(side), side) for side in (rule.premise, rule.consequence)]
        ties = -Fraction(rule.count, rule.premise_count), rule.consequence_count, -rule.count
        return -lift(rule), *ties, len(rule.premise + rule.consequence), *sides

    assert found == sorted(found, key=key)


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("first", [1, 7, 60])
@pytest.mark.parametrize(
    ("mine", "options"),
    [
        (arffmine.itemsets, {}),
        (arffmine.itemsets, {"sort": "length,lift"}),
        (arffmine.rules, {"min_confidence": 0.3}),
        (arffmine.rules, {"min_confidence": 0.3, "sort": "odds_ratio"}),  # with inf and NaN
        (arffmine.rules, {"min_confidence": 0.3, "sort": "leverage,fisher_p"}),
        (arffmine.sequences, {}),
        (arffmine.sequences, {"min_confidence": 0.1}),
    ],
)
def test_the_first_rows_are_those_of_the_whole(mine, options, first, reverse, monkeypatch):
    monkeypatch.setattr(patterns, "FIRST_ROWS", first)
    data, options = baskets(first), options | {"min_count": 1, "reverse": reverse}
    whole, result = list(mine(data, **options)), mine(data, **options)
    assert (list(result[:first]), result[first - 1]) == (whole[:first], whole[first - 1])
    assert "listing" not in vars(result)
    assert list(mine(data, top=first, **options)) == whole[:first]
    assert (result[-1], list(result[1 : first + 2])) == (whole[-1], whole[1 : first + 2])


@pytest.mark.parametrize(
    ("where", "passes"),
    [
        ("consequence = {a}", lambda rule: rule.consequence == ("a",)),
        ("premise has {a, b}, lift > 1", lambda r: {"a", "b"} <= {*r.premise} and lift(r) > 1),
        ("items has any {a, b}", lambda rule: {"a", "b"} & {*rule.premise, *rule.consequence}),
        ("premise_length <= 2", lambda rule: len(rule.premise) <= 2),
    ],
)
def test_a_filter_on_names_keeps_the_order(where, passes):
    options = {"min_count": 2, "min_confidence": 0.3}
    wanted = list(filter(passes, arffmine.rules(baskets(0), **options)))
    assert list(arffmine.rules(baskets(0), where=where, **options)) == wanted != []


def test_undefined_measures_come_last_among_the_first_rows():
    data = [["all", "a", "b"], ["all", "a"], ["all"]]
    options = {"min_count": 1, "min_confidence": 0.1, "sort": "phi"}
    whole = list(arffmine.rules(data, **options))
    assert not np.isnan(whole[0].phi) and np.isnan(whole[-2].phi)
    assert list(arffmine.rules(data, top=len(whole) - 1, **options)) == whole[:-1]


def test_saved_sequences_sort_as_mined_ones_do(tmp_path):
    data = [[pair[:2], pair[2:]] for pair in baskets(0) if len(pair) > 2]
    result = arffmine.sequences(data, min_count=2)
    result[::-1].save(tmp_path / "s.json")
    assert list(arffmine.sequences(tmp_path / "s.json")) == list(result)


@pytest.mark.parametrize(
    ("mine", "items", "options", "allowed"),
    [
        (arffmine.itemsets, 18, {}, BYTES_PER_ITEMSET),
        (arffmine.rules, 12, {"min_confidence": 0.01, "sort": "lift,leverage"}, BYTES_PER_RULE),
    ],
)
def test_sorting_fits_in_what_the_search_allows_for_it(mine, items, options, allowed):
    rows = np.vstack([np.random.default_rng(0).random((300, items)) < 0.8, np.ones(items, bool)])
    data = [row.nonzero()[0].tolist() for row in rows]
    mine(data, top=1, **options)  # for the imports
    tracemalloc.start()
    try:
        result = mine(data, min_count=1, **options)
        tracemalloc.reset_peak()
        assert len(result.listing) > 250_000
        assert tracemalloc.get_traced_memory()[1] < allowed * len(result)
    finally:
        tracemalloc.stop()
