"""The same baskets through mlxtend and through arffmine."""

import random

import pandas as pd
import pytest
from mining.brute_rules import ITEMS, random_baskets
from mlxtend.frequent_patterns import association_rules, fpgrowth, fpmax

import arffmine


def onehot(seed):
    baskets = random_baskets(random.Random(seed))
    return pd.DataFrame([{item: item in basket for item in ITEMS} for basket in baskets])


def in_order(rules):
    names = rules[["antecedents", "consequents"]].map(lambda side: "".join(sorted(map(str, side))))
    return rules.assign(**names).set_index(["antecedents", "consequents"]).sort_index()


@pytest.mark.filterwarnings("ignore::RuntimeWarning:mlxtend")
@pytest.mark.parametrize("seed", range(4))
def test_rules_from_baskets_and_from_its_itemsets_are_mlxtends(seed):
    """The thresholds are no ratio of these counts, since mlxtend compares rounded shares."""
    table = onehot(seed)
    frequent = fpgrowth(table, min_support=0.201, use_colnames=True)
    theirs = in_order(association_rules(frequent, min_threshold=0.601))
    for found in (
        arffmine.rules(table, min_support=0.201, min_confidence=0.601),
        arffmine.rules(frequent, min_confidence=0.601),
        arffmine.rules(frequent, min_confidence=0.601, total=len(table)),
    ):
        ours = in_order(found.to_pandas(style="mlxtend"))
        pd.testing.assert_frame_equal(ours, theirs, atol=1e-9)
    assert list(found) == list(arffmine.rules(table, min_support=0.201, min_confidence=0.601))


def test_what_needs_the_number_of_baskets_asks_for_it():
    frequent = fpgrowth(pd.concat([onehot(0)] * 2), min_support=0.3)
    for options in {"sort": "fisher_p"}, {"min_count": 5}:
        with pytest.raises(arffmine.OptionError, match="total="):
            arffmine.rules(frequent, **options)
    assert "fisher_p" not in arffmine.rules(frequent, measures="all").to_pandas()
    with pytest.raises(arffmine.OptionError, match="not whole counts"):
        arffmine.rules(frequent, total=997)


def test_frames_that_cannot_give_rules_are_refused():
    frequent = fpgrowth(onehot(0), min_support=0.3, use_colnames=True)
    frames = {
        "subset .* is missing": fpmax(onehot(0), min_support=0.3, use_colnames=True),
        "listed twice": pd.concat([frequent, frequent]),
        "needs a set of items": frequent.assign(itemsets=frequent.itemsets.map(str)),
        "holds patterns": association_rules(frequent, min_threshold=0.1),
    }
    for said, frame in frames.items():
        with pytest.raises(arffmine.DataError, match=said):
            arffmine.rules(frame)
    assert len(arffmine.rules(frequent[:0])) == 0
