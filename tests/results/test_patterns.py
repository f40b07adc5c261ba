"""One pattern, as a loop or an index gives it."""

import copy
import pickle

import numpy as np
import pytest
from awkward import KINDS, mined

import arffmine
from arffmine.model.itemset_measures import ITEMSET_MEASURES
from arffmine.model.itemsets import Itemset
from arffmine.model.measures import RULE_MEASURES
from arffmine.model.rules import Rule
from arffmine.results import listing


@pytest.mark.parametrize("kind", KINDS)
def test_every_column_is_an_attribute(kind, monkeypatch):
    monkeypatch.setattr(listing, "BLOCK_CELLS", 100)
    result = mined(kind, "abcd")
    result = result.part(result.listing.with_columns({"own": np.arange(len(result))}))
    for name, column in result.to_pandas().items():
        np.testing.assert_equal([getattr(pattern, name) for pattern in result], column.tolist())
    assert "own" in dir(result[0]) and not hasattr(result[0], "nonsense")


def test_a_rule_has_the_measures_that_were_not_asked_for():
    (rule,) = arffmine.rules([["a", "b"], ["b"], ["c"], ["c"]], min_count=1, min_confidence=1)
    assert (rule.leverage, rule.jaccard, rule.fisher_p) == (0.125, 0.5, pytest.approx(0.5))
    assert repr(rule) == (
        "Rule(premise=('a',), consequence=('b',), "
        "premise_count=1, consequence_count=2, count=1, total=4)"
    )
    with pytest.raises(AttributeError):
        rule.count = 2


def test_every_measure_has_a_type_for_editors():
    assert set(RULE_MEASURES) <= {*Rule.__annotations__, *dir(Rule)}
    assert set(ITEMSET_MEASURES) <= set(Itemset.__annotations__)


@pytest.mark.parametrize("kind", KINDS)
def test_results_and_patterns_can_be_pickled(kind):
    result = mined(kind, "abcdefgh")
    result = result.part(result.listing.with_columns({"own": np.arange(len(result))}))
    pattern = list(result)[3]
    for twin in (pickle.loads(pickle.dumps(pattern)), copy.deepcopy(pattern)):
        assert (twin, hash(twin), twin.own) == (pattern, hash(pattern), 3)
    assert len(pickle.dumps(pattern)) < 1000
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_a_pickle_does_not_hold_the_data():
    result = arffmine.rules([["a", "b"], ["a"]] * 20_000, min_count=1, min_confidence=0.1)
    packed = pickle.dumps(result)
    assert len(packed) < 10_000 and list(pickle.loads(packed)) == list(result)


@pytest.mark.parametrize(
    "line",
    [
        "rules {} --min-count 2 --min-confidence 0.5",
        "apriori {} -N 30",
        "weka.associations.FilteredAssociator -t {} -F weka.filters.AllFilter",
    ],
)
def test_a_part_keeps_the_corrected_p_values_of_the_whole(line, fixtures):
    words = [word.format(fixtures / "weather.arff") for word in line.split()]
    result = arffmine.run([*words, "--measures", "bonferroni,bh"])
    whole = result.to_pandas()
    for part in (result[2:5], result[[2, 3, 4]], pickle.loads(pickle.dumps(result))[2:5]):
        assert part.to_pandas().equals(whole[2:5].reset_index(drop=True))
        assert [rule.fisher_p_bh for rule in part] == list(whole.fisher_p_bh[2:5])
