import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer
from sklearn.utils.estimator_checks import parametrize_with_checks

import arffmine
from arffmine.sklearn import RuleClassifier


@parametrize_with_checks(
    [RuleClassifier(max_length=2), RuleClassifier(method="vote", max_length=2)]
)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_pipeline_cross_validation_and_grid_search():
    X, y = load_iris(return_X_y=True)
    sparse_bins = KBinsDiscretizer(3, strategy="uniform")
    assert cross_val_score(make_pipeline(sparse_bins, RuleClassifier()), X, y, cv=3).mean() > 0.9
    search = GridSearchCV(RuleClassifier(), {"min_support": [0.9, 0.05]}, cv=3).fit(X, y)
    assert search.best_params_ == {"min_support": 0.05}


def test_a_frame_gives_the_rules_of_classify():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "colour": rng.choice(["red", "blue", None], 200),
            "grade": pd.Categorical(rng.choice([1, 2, 3], 200)),
            "size": pd.array(rng.choice([1, 2, 8, 9, None], 200), "Int64"),
        }
    )
    is_wanted = (frame["size"].fillna(0) > 5) & (frame["colour"] == "red") | (frame["grade"] == 2)
    target = is_wanted.map({True: "yes", False: "no"})
    estimator = RuleClassifier().fit(frame, target)
    result = arffmine.classify(frame.assign(**{"class": target}))
    assert set(estimator.rules_) == set(result.rules)
    assert list(estimator.predict(frame)) == result.predict(frame)
    assert estimator.score(frame, target) > 0.9


@pytest.mark.parametrize(
    ("column", "premise"),
    [
        (pd.array([True, False] * 10, "bool"), "x=False"),
        (pd.array([9, 1] * 10, "Int64"), "x <= 5"),
        (pd.array(["b", "a"] * 10, "string[pyarrow]"), "x=a"),
        (pd.to_datetime(["2024-03-03", "2024-03-01"] * 10), "x <= 2024-03-02"),
    ],
)
def test_a_categorical_beside_another_type(column, premise):
    frame = pd.DataFrame({"grade": pd.Categorical([1, 1, 2, 2] * 5), "x": column})
    frame.index, target = [f"row {n}" for n in range(20)], ["high", "low"] * 10
    estimator = RuleClassifier().fit(frame, target)
    assert list(estimator.predict(frame)) == target
    assert estimator.rules_[0].premise in [(premise,), ("x=b",)]


def test_numbers_stay_numbers_in_rows_that_also_have_text():
    estimator = RuleClassifier().fit([["a", 1.0], ["a", 3.0]] * 10, ["low", "high"] * 10)
    assert list(estimator.predict([["b", 0.5], ["b", 2.5]])) == ["low", "high"]
