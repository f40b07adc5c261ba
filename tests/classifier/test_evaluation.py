"""The evaluation's figures and layout are those of the real Weka for the same predictions."""

import re
import subprocess
from pathlib import Path

import numpy as np

from arffmine.classifier.evaluation import evaluate, prior_shares, stratified_folds
from arffmine.classifier.report import evaluation_text

AREAS = re.compile(r"^((?: {17}|Weighted Avg.    ).{58}).{20}", re.MULTILINE)


def random_case(seed):
    """The ARFF text for Weka, and our report."""
    rng = np.random.default_rng(seed)
    count, rows = rng.choice([2, 3, 5, 26, 30]), rng.choice([4, 16, 80, 400])
    classes = [f"c{code}" for code in range(count)]
    actual = np.hstack([0, rng.integers(-(seed % 2), count, rows - 1)])
    weights = rng.integers(1, rng.choice([2, 2, 9]), rows).astype(float)
    votes = rng.integers(1, 4, (rows, count)) + 2 * (actual[:, None] == np.arange(count))
    probabilities = votes / votes.sum(axis=1, keepdims=True)
    lines = ["@relation r", *(f"@attribute {name} numeric" for name in classes)]
    lines += [f"@attribute class {{{','.join(classes)}}}", "@data"]
    lines += [
        f"{','.join(map(repr, row))},{[*classes, '?'][label]},{{{weight}}}"
        for row, label, weight in zip(probabilities.tolist(), actual, weights, strict=True)
    ]
    prior = prior_shares(np.bincount(actual + 1, weights, count + 1)[1:])
    ours = evaluate("Summary", classes, actual, weights, probabilities, np.tile(prior, (rows, 1)))
    return "\n".join(lines) + "\n", "".join(evaluation_text(ours))


def test_report_is_wekas(weka, tmp_path):
    cases = {tmp_path / f"{seed}.arff": random_case(seed) for seed in range(30)}
    for path, (text, _) in cases.items():
        path.write_text(text)
    java = ["java", "-XX:TieredStopAtLevel=1", "-cp", weka("--classpath").strip()]
    command = [*java, Path(__file__).with_name("Evaluate.java"), *cases]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for (_, ours), wekas in zip(cases.values(), printed.split("\0")[:-1], strict=True):
        if "Class Unknown" in ours:  # Weka's two areas count those rows as the first class
            assert AREAS.sub(r"\1", ours) == AREAS.sub(r"\1", wekas)
        else:
            assert ours == wekas


def test_folds_share_each_class_evenly():
    classes = np.random.default_rng(0).choice(4, 203, p=[0.7, 0.2, 0.08, 0.02])
    fold = stratified_folds(classes, 10, seed=1)
    for rows in [classes >= 0, *(classes == label for label in range(4))]:
        assert np.ptp(np.bincount(fold[rows], minlength=10)) <= 1
    assert (fold == stratified_folds(classes, 10, seed=1)).all()
    assert (fold != stratified_folds(classes, 10, seed=2)).any()
