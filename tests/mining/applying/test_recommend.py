"""Recommendations, against a walk down the sorted rules."""

from random import Random

import pytest

import arffmine
from arffmine.mining.applying import holding

ITEMS = ["tea", "jam", "oat", "egg", "rye", "ham", "fig", "nut"]


def by_hand(rules, basket, top):
    """`rules` are in order, the best first."""
    offered = {}
    for rule in rules:
        lifts = rule.count * rule.total > rule.premise_count * rule.consequence_count
        if lifts and set(rule.premise) <= set(basket):
            for item in sorted(set(rule.consequence) - set(basket)):
                offered.setdefault(item, rule)
    return list(offered.items())[:top]


@pytest.mark.parametrize("seed", range(25))
def test_each_basket_gets_the_best_items_that_it_lacks(seed, monkeypatch):
    monkeypatch.setattr(holding, "BLOCK_CELLS", 40)
    random = Random(seed)
    baskets = [random.sample(ITEMS, random.randint(1, 5)) for _ in range(30)]
    sort, top = random.choice(["confidence", "lift"]), random.randint(1, 4)
    rules = arffmine.rules(baskets, min_count=2, min_confidence=0.1, sort=sort)
    others = [random.sample([*ITEMS, "new"], random.randint(1, 4)) for _ in range(12)]
    found = list(rules.recommend(baskets=others, top=top, sort=sort))
    for number, basket in enumerate(others, 1):
        own = [(one.item, one.rule) for one in found if one.basket == number]
        assert own == by_hand(rules, basket, top)
    alone = rules.recommend(others[0], top=top, sort=sort)
    assert [(one.item, one.rule) for one in alone] == by_hand(rules, others[0], top)


def test_from_a_saved_result_or_from_data(cli, fixtures, tmp_path):
    saved = tmp_path / "r.csv"
    arffmine.rules(fixtures / "baskets.csv", min_count=2, min_confidence=0.1).save(saved)
    for source in saved, fixtures / "baskets.csv":
        status, out, _ = cli("recommend", source, "--basket", "beer", "--top", 1)
        assert status == 0
        assert out.splitlines()[1].split()[:4] == ["bread", "{beer}", "{bread}", "5"]


def test_many_baskets_keep_their_ids(fixtures):
    found = arffmine.recommend(fixtures / "baskets.csv", baskets=fixtures / "lists.csv", top=1)
    assert {one.basket for one in found} <= {f"C{number}" for number in range(1, 10)}
    assert found[0].item == found.to_pandas()["item"][0]


def test_wekas_rules_recommend_too(fixtures):
    assert arffmine.apriori(fixtures / "baskets.arff").recommend(["beer"])[0].item == "bread=t"


def test_a_mistyped_item_is_named(cli, fixtures):
    status, _, err = cli("recommend", fixtures / "baskets.csv", "--basket", "bear")
    assert status == 0
    assert "No rule holds 'bear'. Did you mean 'beer'" in err


@pytest.mark.parametrize("words", [[], ["--basket", "tea", "--baskets", "x.csv"]])
def test_one_source_of_baskets_is_needed(cli, fixtures, words):
    status, _, err = cli("recommend", fixtures / "baskets.csv", *words)
    assert status == 2
    assert "--basket" in err


def test_a_tables_row_holds_only_what_it_says(fixtures):
    rules = arffmine.rules(fixtures / "weather.arff", min_count=2, min_confidence=0.1)
    for basket in ["play=no", "windy=TRUE"], ["play=yes"], ["outlook=sunny"]:
        offers = list(rules.recommend(basket, top=20))
        assert offers
        assert all(set(offer.rule.premise) <= set(basket) for offer in offers)
        attributes = {item.partition("=")[0] for item in basket}
        assert not attributes & {offer.item.partition("=")[0] for offer in offers}


@pytest.mark.parametrize("miner", ["rules", "fpgrowth"])
def test_an_absence_bars_nothing_and_is_never_offered(tmp_path, miner):
    rows = ["1,1,0"] * 3 + ["1,0,0"] + ["0,0,1"] * 2
    header = [f"@attribute {name} {{0,1}}" for name in ("tea", "jam", "oat")]
    (path := tmp_path / "a.arff").write_text("\n".join(["@relation a", *header, "@data", *rows]))
    asked = (
        {"min_confidence": 0.7, "absent_items": True} if miner == "rules" else {"min_metric": 0.7}
    )
    offers = getattr(arffmine, miner)(path, **asked).recommend(baskets=path)
    assert [(one.basket, one.item) for one in offers] == [(4, "jam=1")]


def test_a_category_is_not_offered(cli, tmp_path):
    baskets, parents = [["tea", "jam"]] * 3 + [["oat"]] * 3, tmp_path / "h.csv"
    parents.write_text("child,parent\ntea,drink\njam,sweet\noat,grain\n")
    rules = arffmine.rules(baskets, hierarchy=parents, min_count=2)
    assert [one.item for one in arffmine.rules(rules, min_lift=1.1).recommend("tea")] == ["jam"]
    rules.save(tmp_path / "r.json")
    out = cli("recommend", tmp_path / "r.json", "--basket", "tea", "--hierarchy", parents).out
    assert [line.split()[0] for line in out.splitlines()[1:]] == ["jam"]
