"""The sequence engine against Srikant and Agrawal's definitions."""

import random

import brute_sequences as brute
import numpy as np
import pytest

import arffmine
from arffmine.engine.sequences import growth, next_occurrence, timeline
from arffmine.model.arrays import indptr_of
from arffmine.model.csr import CSR
from arffmine.model.transactions import Events, Transactions

PARENTS = {"a": ["X"], "b": ["X", "Y"], "c": ["Y"], "X": ["Z"]}


def events_of(data):
    labels = sorted({"a"}.union(*(items for rows in data for _, items in rows)))
    elements = [sorted(map(labels.index, items)) for rows in data for _, items in rows]
    return Events(
        Transactions(CSR.from_lists(elements), labels),
        indptr_of(np.array([len(rows) for rows in data])),
        [str(row) for row in range(len(data))],
        np.array([time for rows in data for time, _ in rows], float),
    )


def frozen(elements):
    return tuple(map(frozenset, elements))


def mined(data, min_count, **options):
    found = arffmine.sequences(events_of(data), min_count=min_count, **options)
    counts = {frozen(pattern.elements): pattern.count for pattern in found}
    assert len(counts) == len(found)
    return counts


def random_data(rng, items="abcd", sequences=6, longest=5, widest=2):
    return [
        [
            (time, rng.sample(items, rng.randint(rng.random() > 0.1, widest)))
            for time in sorted(rng.sample(range(2 * longest), rng.randint(0, longest)))
        ]
        for _ in range(rng.randint(2, sequences))
    ]


def random_timing(rng):
    spans = {
        "min_gap": rng.randint(1, 2),
        "max_gap": rng.randint(0, 6),
        "window": rng.randint(1, 3),
    }
    return {name: span for name, span in spans.items() if rng.random() < 0.55}


@pytest.fixture(params=range(60))
def rng(request, monkeypatch):
    """Seeded. Half the seeds also cut the work into tiny batches."""
    if request.param % 2:
        for module in (growth, next_occurrence, timeline):
            monkeypatch.setattr(module, "BATCH", 7)
    return random.Random(request.param)


def test_single_items_by_projection_table_or_both(rng, monkeypatch):
    monkeypatch.setattr(next_occurrence, "MAX_ITEMS", rng.choice([0, 3, 9, 128]))
    monkeypatch.setattr(next_occurrence, "LANE_HOLDS", rng.choice([2, 255]))
    data = random_data(rng, "aaabbbccddefghijk", sequences=14, longest=8, widest=1)
    min_count = rng.randint(2, 3)
    assert mined(data, min_count) == brute.frequent(data, min_count)


def test_many_common_items_agree_with_the_general_search():
    rng = random.Random(0)
    data = [list(enumerate([str(i)] for i in rng.choices(range(140), k=30))) for _ in range(300)]
    found = mined(data, 12)
    assert found == mined(data, 12, min_gap=0.5)
    for pattern in rng.sample(sorted(found, key=str), 50):
        assert found[pattern] == sum(brute.holds(rows, pattern) for rows in data)


def test_gaps_and_windows(rng):
    data, timing, min_count = random_data(rng, longest=6), random_timing(rng), rng.randint(2, 3)
    assert mined(data, min_count, **timing) == brute.frequent(data, min_count, **timing)


def test_hierarchies(rng):
    data, timing = random_data(rng, longest=4), random_timing(rng)
    found = mined(data, 2, hierarchy=PARENTS, max_length=3, **timing)
    assert found == brute.frequent(data, 2, PARENTS, 3, **timing)


@pytest.mark.parametrize("only", ["closed", "maximal"])
def test_closed_and_maximal(rng, only):
    parents, timing = rng.choice([None, None, {"a": ["X"], "b": ["X"]}]), random_timing(rng)
    data, longest = random_data(rng, longest=3 if parents else 5), rng.choice([2, 99])
    every = brute.frequent(data, 2, parents, **timing)
    wanted = brute.condensed(every, closed=only == "closed", parents=parents)
    found = mined(data, 2, hierarchy=parents, max_length=longest, **timing, **{only: True})
    assert found == {p: count for p, count in wanted.items() if sum(map(len, p)) <= longest}


def test_rules(rng):
    data, timing = random_data(rng, sequences=8), random_timing(rng)
    every = brute.frequent(data, 2, **timing)
    wanted = [
        (pattern[:cut], pattern[cut:], every[pattern[:cut]], every[pattern[cut:]], count)
        for pattern, count in every.items()
        for cut in range(1, len(pattern))
        if 5 * count >= 3 * every[pattern[:cut]]
    ]
    rules = arffmine.sequences(events_of(data), min_count=2, min_confidence=0.6, **timing)
    assert len(rules) == len(wanted)
    assert set(wanted) == {
        (frozen(r.premise), frozen(r.consequence), r.premise_count, r.consequence_count, r.count)
        for r in rules
    }


def test_top(rng):
    data, timing, top = random_data(rng, longest=3), random_timing(rng), rng.randint(1, 12)
    floor, shortest = rng.choice([None, 2]), rng.randint(1, 2)
    every = brute.frequent(data, floor or 1, **timing)
    counts = [count for pattern, count in every.items() if sum(map(len, pattern)) >= shortest]
    found = mined(data, floor, top=top, min_length=shortest, **timing)
    assert list(found.values()) == sorted(counts, reverse=True)[:top]
    assert found.items() <= every.items()


def test_one_pattern(rng):
    data, timing = random_data(rng, sequences=30, longest=8), random_timing(rng)
    pattern = [rng.sample("abcd", rng.randint(1, 2)) for _ in range(rng.randint(1, 3))]
    found = arffmine.sequences(events_of(data), pattern=pattern, **timing)
    ids = [str(at) for at, rows in enumerate(data) if brute.holds(rows, pattern, **timing)]
    assert (found.ids, found.count, found[0].count) == (ids, len(ids), len(ids))


def test_a_frequent_pattern_may_have_an_infrequent_subsequence():
    data = [list(enumerate("abcd"))] * 2
    found = mined(data, 2, max_gap=1)
    assert frozen("abc") in found
    assert frozen("ac") not in found


def test_a_pattern_is_not_maximal_in_one_two_items_longer():
    data = [list(enumerate("abcd")), list(enumerate("ad"))] * 2
    assert mined(data, 2, max_gap=1, maximal=True) == {frozen("abcd"): 2}


def test_sequences_longer_than_a_byte_can_measure():
    data = [list(enumerate("a" + "c" * 300 + "b"))] * 300
    found = mined(data, 300, max_length=2)
    assert set(found) == set(map(frozen, ["a", "b", "c", "ab", "ac", "cb", "cc"]))
    assert set(found.values()) == {300}


def test_decimal_times_meet_a_gap_exactly():
    data = [[(0.7, "a"), (0.8, "b")]]
    assert frozen("ab") in mined(data, 1, max_gap=0.1)
    assert frozen("ab") not in mined(data, 1, min_gap=0.1)
    assert frozen(["ab"]) in mined(data, 1, window=0.1)
