"""The classifier, against CBA written out row by row from the paper."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import arffmine
from arffmine.classifier import candidates
from arffmine.model.dataset import Attribute, Dataset

CLASSES = ("x", "y", "z")


def random_rows(rng):
    """Each row is its items, as (attribute, label), and its class."""
    rows = []
    for label in rng.choices(range(3), [6, 3, 1], k=rng.choice([5, 30, 90, 200])):
        values = [label if rng.random() < 0.4 else rng.randrange(-1, 3) for _ in range(4)]
        rows.append(({item for item in enumerate(values) if item[1] >= 0}, label))
    return rows


def dataset(rows, weights=None):
    attributes = [Attribute(f"a{i}", "nominal", ("0", "1", "2")) for i in range(4)]
    columns = [[dict(items).get(i, -1) for items, _ in rows] for i in range(4)]
    cells = tuple(np.array([*columns, [label for _, label in rows]], np.int8))
    return Dataset("r", (*attributes, Attribute("c", "nominal", CLASSES)), cells, weights)


def ranked(rows, support, confidence, per_class):
    sizes = Counter(label for _, label in rows)
    subsets = [
        (subset, label)
        for items, label in rows
        for size in range(1, 5)
        for subset in combinations(sorted(items), size)
    ]
    covered = Counter(subset for subset, _ in subsets)
    return sorted(
        (-Fraction(count, covered[premise]), -count, len(premise), premise, label)
        for (premise, label), count in Counter(subsets).items()
        if Fraction(count, sizes[label] if per_class else len(rows)) >= Fraction(support)
        and Fraction(count, covered[premise]) >= Fraction(confidence)
    )


def majority(some, rows):
    counts = [Counter(label for _, label in part) for part in (some, rows)]
    return min(range(3), key=lambda label: (-counts[0][label], -counts[1][label]))


def cba(rows, rules):
    """Algorithm M1: the rules that are kept, and the default class."""
    left, kept, wrong, stops = rows, [], 0, []

    def may_stop():
        default = majority(left, rows)
        stops.append((wrong + sum(label != default for _, label in left), len(kept), default))

    may_stop()
    for *_, premise, conclusion in rules:
        matched = [label for items, label in left if items.issuperset(premise)]
        if conclusion in matched:
            kept.append((premise, conclusion))
            wrong += len(matched) - matched.count(conclusion)
            left = [row for row in left if not row[0].issuperset(premise)]
            may_stop()
    _, length, default = min(stops)
    return kept[:length], default


def shown(rules):
    return [(tuple(f"a{a}={v}" for a, v in p), (f"c={CLASSES[label]}",)) for p, label in rules]


@pytest.mark.parametrize("seed", range(40))
def test_cba_is_the_papers(seed):
    rng = random.Random(seed)
    rows, unseen = random_rows(rng), random_rows(rng)
    support, confidence = rng.choice(["0.01", "0.1", "0.3"]), rng.choice(["0.2", "0.5", "0.8"])
    per_class = rng.random() < 0.5
    kept, default = cba(rows, ranked(rows, support, confidence, per_class))
    result = arffmine.classify(
        dataset(rows), min_support=support, min_confidence=confidence, per_class=per_class
    )
    assert [(rule.premise, rule.consequence) for rule in result.rules] == shown(kept)
    assert result.default == CLASSES[default]
    assert result.predict(dataset(unseen)) == [
        CLASSES[next((label for p, label in kept if items.issuperset(p)), default)]
        for items, _ in unseen
    ]


@pytest.mark.parametrize("seed", range(15))
def test_vote_keeps_four_rules_a_row_and_sums_their_reliability(seed):
    rows = random_rows(random.Random(seed))
    times, kept, votes = np.zeros(len(rows)), [], np.zeros((len(rows), 3))
    labels = np.array([label for _, label in rows])
    for *_, premise, conclusion in ranked(rows, "0.05", "0.5", per_class=False):
        met = np.array([items.issuperset(premise) for items, _ in rows])
        right = met & (labels == conclusion)
        if (times[right] < 4).any():
            kept.append((premise, conclusion))
            times += met
            votes[met, conclusion] += (right.sum() + 1) / (met.sum() + 2)
    votes[times == 0, majority([rows[i] for i in np.flatnonzero(times == 0)], rows)] = 1
    result = arffmine.classify(dataset(rows), method="vote", min_support=0.05)
    assert [(rule.premise, rule.consequence) for rule in result.rules] == shown(kept)
    assert result.predict(dataset(rows)) == [CLASSES[label] for label in votes.argmax(axis=1)]


def test_a_weight_counts_as_that_many_rows():
    rows = random_rows(random.Random(5)) + random_rows(random.Random(6))
    weights = np.random.default_rng(1).integers(0, 4, len(rows))
    repeated = [row for row, weight in zip(rows, weights, strict=True) for _ in range(weight)]
    weighted = arffmine.classify(dataset(rows, weights.astype(float)))
    assert str(weighted) == str(arffmine.classify(dataset(repeated)))


def test_support_per_class_gives_a_rare_class_rules(caplog):
    rows = [({(0, 0)}, 0)] * 300 + [({(0, 1)}, 1), ({(0, 2)}, 2)] * 2
    assert arffmine.classify(dataset(rows)).accuracy == 302 / 304
    assert "never predicts 'z'" in caplog.text
    assert arffmine.classify(dataset(rows), per_class=True).accuracy == 1


@pytest.mark.parametrize(("limit", "length"), [(3, 1), (9, 1), (10, 2), (14, 3), (15, 4), (99, 4)])
def test_premises_are_as_long_as_the_candidate_limit_allows(monkeypatch, limit, length):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", limit)
    rows = [({(i, 0) for i in range(4)}, 0)] * 5  # 4 + 6 + 4 + 1 premises
    assert arffmine.classify(dataset(rows)).origin.facts["max_length"] == length


def test_folds_learn_nothing_from_the_rows_they_predict():
    """Among 150 columns of noise, bins made from all rows would carry the class into each fold."""
    rng = np.random.default_rng(0)
    attributes = (
        *(Attribute(f"n{i}", "numeric") for i in range(150)),
        Attribute("c", "nominal", CLASSES[:2]),
    )
    data = Dataset("r", attributes, (*rng.random((150, 30)), np.arange(30) % 2))
    assert arffmine.classify(data).accuracy > 0.8
    assert arffmine.classify(data, folds=3).accuracy < 0.7
