"""The classifier, against CBA written out row by row from the paper."""

import json
import math
import random
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import arffmine
from arffmine.classifier import candidates
from arffmine.model.csr import CSR
from arffmine.model.dataset import Attribute, Dataset, SparseCells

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


def evidence(rows, premise, condition, label):
    """scipy's G, among the rows that meet the rest of the premise."""
    rest = set(premise) - {condition}
    cells = Counter((condition in items, c == label) for items, c in rows if items >= rest)
    (a, b), (c, d) = table = [[cells[has, right] for right in (1, 0)] for has in (1, 0)]
    return chi2_contingency(table, False, "log-likelihood").statistic if a * d > b * c else 0


def pruned(rows, rules, support):
    counts = Counter(item for items, _ in rows for item in items)
    conditions = sum(Fraction(n, len(rows)) >= Fraction(support) for n in counts.values())
    needed = math.log(len(rows) * max(conditions, 1))
    return [r for r in rules if all(evidence(rows, r[-2], one, r[-1]) > needed for one in r[-2])]


def cba(rows, rules, confidence=0):
    """Algorithm M1: the rules that are kept, and the default class."""
    left, kept, wrong, stops = rows, [], 0, []

    def may_stop():
        default = majority(left, rows)
        stops.append((wrong + sum(label != default for _, label in left), len(kept), default))

    may_stop()
    for *_, premise, conclusion in rules:
        matched = [label for items, label in left if items.issuperset(premise)]
        if matched.count(conclusion) >= max(Fraction(confidence) * len(matched), 1):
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
        dataset(rows),
        method="cba",
        min_support=support,
        min_confidence=confidence,
        per_class=per_class,
    )
    assert [(rule.premise, rule.consequence) for rule in result.rules] == shown(kept)
    assert result.default == CLASSES[default]
    assert result.predict(dataset(unseen)) == [
        CLASSES[next((label for p, label in kept if items.issuperset(p)), default)]
        for items, _ in unseen
    ]


@pytest.mark.parametrize("seed", range(15))
def test_the_default_keeps_only_rules_with_evidence_for_each_condition(seed):
    rng = random.Random(seed)
    rows = random_rows(rng) + random_rows(rng)
    support, confidence = rng.choice(["0.01", "0.05"]), rng.choice(["0.2", "0.5", "0.7"])
    sound = pruned(rows, ranked(rows, support, confidence, per_class=False), support)
    kept, default = cba(rows, sound, confidence)
    result = arffmine.classify(dataset(rows), min_support=support, min_confidence=confidence)
    assert [(rule.premise, rule.consequence) for rule in result.rules] == shown(kept)
    assert result.default == CLASSES[default]


def test_noise_gets_no_rules():
    def noise(rng):
        labels = rng.choices(range(3), [6, 3, 1], k=300)
        return dataset([({(i, rng.randrange(3)) for i in range(4)}, label) for label in labels])

    tables = [noise(random.Random(seed)) for seed in range(20)]
    assert sum(len(arffmine.classify(table).rules) > 0 for table in tables) <= 4
    assert len(arffmine.classify(tables[0], method="cba").rules) > 10


@pytest.mark.parametrize("method", ["pruned", "cba", "vote"])
@pytest.mark.parametrize("seed", range(8))
def test_the_steps_can_be_replayed_and_end_in_the_model(method, seed):
    rows = random_rows(random.Random(seed))
    result = arffmine.classify(dataset(rows), method=method, steps=True, step_limit=1000)
    times, kept = Counter(), []
    for step in result.steps:
        premise = {(int(name[1]), int(name[3])) for name in step.premise}
        met = [number for number, (items, _) in enumerate(rows, 1) if items >= premise]
        still_open = [number for number in met if times[number] < (4 if method == "vote" else 1)]
        right = sum(CLASSES[rows[number - 1][1]] == step.conclusion for number in still_open)
        assert (step.covered, list(step.rows)) == (len(met), still_open)
        assert (step.right, step.wrong) == (right, len(still_open) - right)
        assert step.kept == (right > 0 and (method != "pruned" or right >= step.wrong))
        if step.kept:
            times.update(met)
            kept.append((step.premise, (f"c={step.conclusion}",)))
    details = result.steps.details
    if method != "vote":
        best = min(details["cuts"], key=lambda cut: cut.errors)
        assert (best.default, best.errors) == (
            result.default,
            round(len(rows) * (1 - result.accuracy)),
        )
        kept = kept[: best.rules]
    if method == "pruned":
        left = [one.premise for one in details["pruning"] if not one.pruned]
        assert left == [step.premise for step in result.steps]
    assert [(rule.premise, rule.consequence) for rule in result.rules] == kept
    assert len(result.steps) == details["totals"]["candidates"] - details["totals"]["pruned"]
    few = arffmine.classify(dataset(rows), method=method, steps=True, step_limit=1)
    assert json.loads(b"".join(few.render("json")))["totals"] == details["totals"]
    assert len(few.steps) <= 1


@pytest.mark.parametrize("method", ["pruned", "cba"])
def test_single_conditions_are_counted_as_the_search_counts_them(method):
    rows = random_rows(random.Random(5)) + random_rows(random.Random(6))
    rules = [rule for rule in ranked(rows, "0.01", "0.5", per_class=False) if rule[2] == 1]
    kept, _ = cba(rows, rules) if method == "cba" else cba(rows, pruned(rows, rules, "0.01"), "0.5")
    result = arffmine.classify(dataset(rows), method=method, max_length=1)
    assert [(rule.premise, rule.consequence) for rule in result.rules] == shown(kept) != []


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


@pytest.mark.parametrize("seed", range(20))
def test_weighted_numbers_get_the_bins_of_repeated_ones(seed):
    rng = np.random.default_rng(seed)
    classes, weights = rng.integers(0, 3, 25), rng.integers(1, 6, 25)
    attributes = Attribute("x", "numeric"), Attribute("c", "nominal", CLASSES)
    weighted = Dataset("r", attributes, (rng.normal(classes).round(2), classes), weights * 1.0)
    repeated = Dataset("r", attributes, tuple(cells.repeat(weights) for cells in weighted.cells))
    assert str(arffmine.classify(weighted)) == str(arffmine.classify(repeated))


def test_a_wide_sparse_table_stays_within_the_budget():
    """As baskets, its zeros alone would be four million items."""
    rng = np.random.default_rng(0)
    attributes = tuple(Attribute(f"a{i}", "nominal", ("0", "1")) for i in range(2001))
    listed = CSR.from_lists(
        [[*sorted({*rng.integers(1, 2000, 9)})] if row % 2 else [0, 2000] for row in range(2000)]
    )
    cells = SparseCells(listed, np.ones(len(listed.values), np.int8), np.zeros(2001, np.int8))
    data = Dataset("r", attributes, cells)
    tracemalloc.start()
    try:
        assert arffmine.classify(data, max_memory="20M").accuracy == 1
        with pytest.raises(arffmine.LimitError):
            arffmine.classify(data, max_memory="20M", max_length=2)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


def test_support_per_class_gives_a_rare_class_rules(caplog):
    rows = [({(0, 0)}, 0)] * 300 + [({(0, 1)}, 1), ({(0, 2)}, 2)] * 2
    assert arffmine.classify(dataset(rows)).accuracy == 302 / 304
    assert "never predicts 'z'" in caplog.text
    assert arffmine.classify(dataset(rows), per_class=True).accuracy == 1


@pytest.mark.parametrize(("limit", "length"), [(3, 1), (9, 1), (10, 2), (14, 3), (15, 4), (99, 4)])
def test_premises_are_as_long_as_the_candidate_limit_allows(monkeypatch, limit, length):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", limit)
    rows = [({(i, 0) for i in range(4)}, 0)] * 5  # 4 + 6 + 4 + 1 premises
    assert arffmine.classify(dataset(rows), class_="c").origin.facts["max_length"] == length


def test_folds_learn_nothing_from_the_rows_they_predict():
    """Among 150 columns of noise, bins made from all rows would carry the class into each fold."""
    rng = np.random.default_rng(0)
    attributes = (
        *(Attribute(f"n{i}", "numeric") for i in range(150)),
        Attribute("c", "nominal", CLASSES[:2]),
    )
    data = Dataset("r", attributes, (*rng.random((150, 30)), np.arange(30) % 2))
    assert arffmine.classify(data, method="cba").accuracy > 0.8
    assert arffmine.classify(data, method="cba", folds=3).accuracy < 0.7
