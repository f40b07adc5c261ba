"""The lectures' baskets and weather table, against counts made by hand or by brute force."""

import json
from itertools import combinations

import pytest

import arffmine

BASKETS = [
    set(basket.split())
    for basket in [
        "beer bread chip egg",
        "beer bread chip egg popcorn",
        "bread chip egg",
        "beer bread chip egg milk popcorn",
        "beer bread milk",
        "beer bread egg",
        "bread chip milk",
        "bread butter chip egg milk",
        "butter chip egg",
    ]
]


def count(items):
    return sum(basket >= set(items) for basket in BASKETS)


def every_rule(min_count, min_confidence):
    items = sorted(set().union(*BASKETS))
    wholes = [w for size in range(2, 8) for w in combinations(items, size) if count(w) >= min_count]
    return {
        (frozenset(premise), frozenset(whole) - set(premise), count(premise), count(whole))
        for whole in wholes
        for size in range(1, len(whole))
        for premise in combinations(whole, size)
        if count(whole) / count(premise) >= min_confidence
    }


def as_sets(result):
    def bare(items):
        return frozenset(item.removesuffix("=t") for item in items)

    return {(bare(r.premise), bare(r.consequence), r.premise_count, r.count) for r in result}


@pytest.mark.parametrize("miner", [arffmine.apriori, arffmine.fpgrowth])
def test_baskets_give_every_rule(miner, fixtures):
    result = miner(fixtures / "baskets.arff", num_rules=1000, min_support=0.2, min_metric=0.6)
    assert result.min_count == 2
    assert as_sets(result) == every_rule(2, 0.6)


def test_a_list_of_baskets_is_the_same_as_the_file(fixtures):
    listed = arffmine.fpgrowth([sorted(basket) for basket in BASKETS])
    assert as_sets(listed) == as_sets(arffmine.fpgrowth(fixtures / "baskets.arff"))


def test_confidence_of_a_implies_b():
    result = arffmine.apriori(
        [list(b) for b in ["ABC", "AB", "BCD", "AC", "BD", "ACD"]], min_metric=0.5, num_rules=100
    )
    [rule] = [r for r in result if (r.premise, r.consequence) == (("A=t",), ("B=t",))]
    assert (rule.count, rule.premise_count, rule.confidence) == (2, 4, 0.5)


def test_weather_report(cli, fixtures):
    done = cli("weka.associations.Apriori", "-t", fixtures / "weather.arff")
    assert (done.status, done.err) == (0, "")
    assert "Minimum support: 0.15 (2 instances)\n" in done.out
    assert "Number of cycles performed: 17\n" in done.out
    first = (
        " 1. outlook=overcast 4 ==> play=yes 4    <conf:(1)> lift:(1.56) lev:(0.1) [1] conv:(1.43)"
    )
    assert first in done.out.splitlines()


@pytest.mark.parametrize("word", ["play", "5", "last", "LAST", -1])
def test_weather_class_rules(word, fixtures):
    result = arffmine.apriori(fixtures / "weather.arff", car=True, class_index=word)
    assert {rule.consequence for rule in result} == {("play=yes",), ("play=no",)}
    assert [(rule.premise, rule.count) for rule in result[:2]] == [
        (("outlook=overcast",), 4),
        (("humidity=normal", "windy=FALSE"), 4),
    ]


def test_cycles_are_recorded(fixtures):
    cycles = arffmine.apriori(fixtures / "weather.arff").cycles
    assert len(cycles) == 17
    assert cycles[0][1:] == (13, 0, 0)
    assert cycles[-1][1:] == (2, 12 + 47 + 39 + 6, 58)


def test_structured_results_hold_the_threshold_that_the_header_hides(cli, fixtures):
    # The only cycle runs at 0.3, and the step down to 0.2 is cut short.
    words = ["apriori", fixtures / "weather.arff", "-N", 1, "-D", 0.7, "-M", 0.2]
    done = cli(*words)
    assert "Minimum support: 0.9 (13 instances)" in done.out
    assert "The one used was 0.3, which is 4 rows." in done.err
    assert cli(*words[:2]).err == ""
    saved = cli(*words, "--format", "json", "--measures", "cosine").out
    assert json.loads(saved)["rules"][0]["cosine"] == pytest.approx(4 / 6)
    result = arffmine.run(words)
    assert (result.min_support, result.min_count) == (0.3, 4)


def test_explorer_frame(cli, fixtures):
    out = cli("apriori", fixtures / "weather.arff", "--explorer", "-V", "-T", "lift").out
    assert out.startswith(
        "=== Run information ===\n\n"
        "Scheme:       weka.associations.Apriori -N 10 -T 1 -C 1.1 -D 0.05 -U 1.0 -M 0.1 -S -1.0 "
        "-V -c -1\nRelation:     weather\nInstances:    14\nAttributes:   5\n"
        "              outlook\n"
    )
    assert out.count("Best rules found") == 1
    assert "Evaluation" not in out


def test_disk_leaves_out_the_evaluation(cli, fixtures):
    words = ["fpgrowth", fixtures / "baskets.arff"]
    assert cli(*words).out.startswith(cli(*words, "-disk").out + "\n=== Evaluation ===")
