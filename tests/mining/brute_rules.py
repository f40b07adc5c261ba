"""Itemsets and rules by a search of every subset, and random requests for them."""

from fractions import Fraction
from itertools import combinations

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
