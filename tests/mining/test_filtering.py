"""A result in place of the data: a filter gives what mining gives, or is refused."""

import io
import json
import random
import sys

import pytest
from mining.brute_rules import random_baskets, random_options

import arffmine
from arffmine.errors import holding_notes


def random_request(rng, for_rules):
    options = random_options(rng, for_rules=for_rules)
    more = {"top": rng.randint(1, 9), "sort": "lift", "where": [f"lift > {rng.choice([1, 1.1])}"]}
    return options | {name: value for name, value in more.items() if rng.random() < 0.2}


@pytest.mark.parametrize("kind", ["itemsets", "rules"])
def test_a_filter_equals_mining_with_both_sets_of_options_or_is_refused(kind, tmp_path):
    mine, answered = getattr(arffmine, kind), 0
    for seed in range(200):
        rng = random.Random(seed)
        baskets, first = random_baskets(rng), random_request(rng, kind == "rules")
        second = dict(rng.sample(sorted(random_request(rng, kind == "rules").items()), 1))
        both = first | {name: v for name, v in second.items() if (name, v) != ("min_length", 1)}
        if "top" in second:
            both.pop("sort", None)
        for name in {"include", "exclude", "where"} & first.keys() & second.keys():
            both[name] = first[name] + second[name]
        with holding_notes():
            saved = mine(baskets, **first)
            if seed % 4 == 0:
                saved.save(saved := tmp_path / f"{seed}.json")
            try:
                filtered, mined = mine(saved, **second), mine(baskets, **both)
            except arffmine.OptionError:
                continue
        if "sort" in second and "top" in first:  # the same rows, only in another order
            mined = mine(baskets, **first)
        assert sorted(map(repr, filtered)) == sorted(map(repr, mined)), (first, second)
        answered += 1
    assert answered > 80


@pytest.mark.parametrize("name", ["saved.csv", "saved.json"])
@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ("itemsets --maximal", "--min-count 4", "mined with --maximal"),
        ("itemsets --closed", "--exclude egg", "mined with --closed"),
        ("itemsets --max-length 2", "--max-length 3", "mined with --max-length 2"),
        ("rules --top 3", "--min-count 5", "only the first 3 rules"),
        ("rules --min-lift 1.2", "--min-lift 1.1", "mined with lift >= 1.2"),
        ("rules --min-lift 1.2", "--non-redundant", "--min-lift"),
        ("rules --rhs beer", "--rhs egg", "mined with --rhs beer"),
        ("rules --non-redundant", "--include egg", "mined with --non-redundant"),
        ("rules", "--sort fisher_p_bh", "fisher_p_bh needs the data"),
        ("rules", "--productive", "--productive needs the data"),
    ],
)
def test_what_a_saved_result_cannot_know(cli, fixtures, tmp_path, name, first, second, said):
    kind, *words = first.split()
    cli(kind, fixtures / "baskets.csv", "--min-count", 2, *words, "-o", tmp_path / name)
    status, out, err = cli(kind, tmp_path / name, *second.split())
    assert (status, out) == (2, "") and said in err and "Mine the data again" in err


def test_a_filtered_result_still_knows_how_it_was_mined(fixtures):
    maximal = arffmine.itemsets(fixtures / "baskets.csv", min_count=2, maximal=True)
    longer = arffmine.itemsets(maximal, min_length=3, maximal=True)
    with pytest.raises(arffmine.OptionError, match="--maximal"):
        arffmine.itemsets(longer, min_count=4)


def test_a_category_is_not_looked_up_in_a_saved_result(cli, fixtures, tmp_path):
    hierarchy = "--hierarchy", fixtures / "shop-hierarchy.csv"
    cli("rules", fixtures / "shop.csv", *hierarchy, "--min-count", 3, "-o", tmp_path / "h.json")
    assert (
        arffmine.read_result(tmp_path / "h.json").origin.details["hierarchy"] == hierarchy[1].name
    )
    assert "mined with --hierarchy" in cli("rules", tmp_path / "h.json", "--lhs", "computer").err
    assert cli("rules", tmp_path / "h.json", "--min-lift", 2).status == 0


def test_a_piped_result_is_filtered(cli, fixtures, monkeypatch):
    data = fixtures / "baskets.csv", "--min-count", 2
    saved = cli("rules", *data, "--format", "csv").out
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved.encode())))
    assert cli("rules", "-", "--rhs", "beer").out == cli("rules", *data, "--rhs", "beer").out


def test_rules_come_from_saved_itemsets(fixtures):
    data, options = fixtures / "baskets.csv", {"min_confidence": 0.7, "rhs": "egg,beer"}
    found = arffmine.rules(arffmine.itemsets(data, min_count=2), **options)
    assert list(found) == list(arffmine.rules(data, min_count=2, **options))
    with pytest.raises(arffmine.DataError, match="--closed"):
        arffmine.rules(arffmine.itemsets(data, min_count=2, closed=True))


def test_a_count_above_the_total_is_no_support(fixtures):
    everything = arffmine.rules(fixtures / "baskets.csv", min_count=1)
    for source in fixtures / "baskets.csv", everything:
        facts = arffmine.rules(source, min_count=99).origin.facts
        assert facts["min_count"] == 99 and "min_support" not in facts


def test_the_first_json_format_is_judged_by_its_command(tmp_path, fixtures):
    arffmine.itemsets(fixtures / "baskets.csv", min_count=2, maximal=True).save(tmp_path / "r.json")
    document = json.loads((tmp_path / "r.json").read_text())
    (tmp_path / "r.json").write_text(json.dumps(document | {"details": {}}))
    with pytest.raises(arffmine.OptionError, match="mined with --maximal"):
        arffmine.itemsets(tmp_path / "r.json", min_count=4)
    (tmp_path / "r.json").write_text(json.dumps(document | {"details": {"options": {"top": "x"}}}))
    with pytest.raises(arffmine.DataError, match="damaged"):
        arffmine.itemsets(tmp_path / "r.json")


def test_a_report_of_wekas_is_filtered_only_by_what_it_shows(fixtures):
    report = arffmine.read_report(fixtures / "weka_apriori.txt")
    table = arffmine.rules(report, min_lift=1.9, min_count=3).to_pandas()
    assert len(table) == sum(rule.lift >= 1.9 for rule in report) and "support" not in table
    for options in {"min_support": 0.1}, {"sort": "cosine"}, {"where": "support > 0"}:
        with pytest.raises(arffmine.OptionError, match="report lacks"):
            arffmine.rules(report, **options)
