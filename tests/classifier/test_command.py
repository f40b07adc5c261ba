"""`arffmine classify`: files in and out, saved models, and refusals."""

import csv
import json

import pytest

import arffmine

TRAINING = "size,code,kind\n" + "1,01,small\n2,02,small\n8,01,big\n9,01,big\n5,07,=odd\n" * 6


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "train.csv").write_text(TRAINING)
    arffmine.classify("train.csv", save="model.json")
    return tmp_path


def predictions(cli, folder, text):
    (folder / "new.csv").write_text(text)
    outcome = cli("classify", "new.csv", "--model", "model.json", "--predictions", "out.csv")
    assert outcome.status == 0, outcome.err
    return list(csv.DictReader((folder / "out.csv").read_text().splitlines())), outcome


def test_numbers_are_binned_and_the_rules_printed(cli):
    lines = cli("classify", "train.csv").out.splitlines()
    assert "1. size <= 3.5 => kind=small (12/0)" in lines
    assert "2. size > 6.5 => kind=big (12/0)" in lines
    assert "Correctly Classified Instances          30              100      %" in lines


def test_columns_are_matched_by_name_and_missing_values_match_nothing(cli, folder):
    rows, _ = predictions(cli, folder, "extra,size\na,3.5\nb,100\nc,?\n")
    assert [row["predicted"] for row in rows] == ["small", "big", "'=odd"]
    assert [row["rule"] for row in rows][1:] == ["size > 6.5 => kind=big", "otherwise => kind==odd"]


def test_an_unseen_class_counts_as_wrong(cli, folder):
    _, outcome = predictions(cli, folder, "kind,size\nsmall,1\nhuge,99\n?,1\n")
    assert "Correctly Classified Instances           1               50      %" in outcome.out
    assert " 0 1 0 0 | d = huge" in outcome.out


def test_labels_match_the_numbers_that_spell_them(folder):
    (folder / "a.arff").write_text(
        "@relation a\n@attribute x {1.0,2.0}\n@attribute y {0.0,1.0}\n@data\n"
        + "1.0,0.0\n2.0,1.0\n" * 3
    )
    (folder / "b.csv").write_text("y,x\n1,2\n0,1\n1,2\n")
    assert arffmine.classify("a.arff", test="b.csv").accuracy == 1


@pytest.mark.parametrize("method", ["cba", "vote"])
def test_a_saved_model_is_the_model(shared, method):
    labor = shared / "conformance/data/labor.arff"
    trained = arffmine.classify(labor, method=method, save="labor.json")
    loaded = arffmine.classify(labor, model="labor.json")
    assert list(loaded.rules) == list(trained.rules)
    assert loaded.to_pandas().equals(trained.to_pandas())


def test_json_has_the_evaluation(cli):
    result = json.loads(cli("classify", "train.csv", "--folds", 3, "--format", "json").out)
    assert result["evaluation"]["confusion"] == [[12, 0, 0], [0, 12, 0], [0, 0, 6]]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Name the data"),
        ("train.csv --class Kind", "Did you mean 'kind'"),
        ("train.csv --class kind --drop kind", "is the class"),
        ("train.csv --folds 31", "more than the 30 rows"),
        ("train.csv --folds 3 --test train.csv", "Keep one"),
        ("train.csv --model model.json --min-support 0.2", "Leave out --min-support"),
        ("train.csv --save train.csv", "also an input"),
        ("train.csv --model model.json --predictions model.json", "also an input"),
        ("fractions.csv", "must be labels or whole numbers"),
        ("fractions.csv --model model.json", "no column has that name. Did you mean 'Size'"),
        ("train.csv --model train.csv", "train.csv, line 1: This is not JSON"),
    ],
)
def test_refusals(cli, folder, words, message):
    (folder / "fractions.csv").write_text("Size,share\n1,0.5\n2,0.25\n")
    status, out, err = cli("classify", *words.split())
    assert (status, out) == (2, "")
    assert message in err


def damaged(value):
    """The value with one part, at any depth, replaced by something unfit."""
    yield from [None, -1, 2**63, [[]], {"x": 1}] if not isinstance(value, float) else [None, "1"]
    if isinstance(value, dict):
        for key in value:
            yield from ({**value, key: part} for part in damaged(value[key]))
    elif isinstance(value, list):
        yield from ([part, *value[1:]] for part in damaged(value[0]))


def test_every_damaged_model_is_refused(folder):
    text = (folder / "model.json").read_text()
    texts = [*map(json.dumps, damaged(json.loads(text))), text[:-9], "[" * 10**5, ""]
    for broken in [*texts, text.replace('"version": 1', '"version": 2')]:
        (folder / "broken.json").write_text(broken)
        with pytest.raises(arffmine.DataError, match=r"broken\.json.*--save"):
            arffmine.classify(model="broken.json")


def test_booleans_and_a_dictionary_predict_as_the_file_does(fixtures):
    import pandas as pd

    result = arffmine.classify(fixtures / "weather.arff")
    arffmine.convert(fixtures / "weather.arff", "weather.csv")
    frame = pd.read_csv("weather.csv")
    assert frame["windy"].dtype == bool and result.predict(frame) == list(frame["play"])
    assert result.predict(frame.iloc[3].to_dict()) == [frame["play"][3]]
    assert result.predict(frame.to_dict("records")) == list(frame["play"])
    assert result.predict(frame.astype({"windy": int})) == list(frame["play"])


@pytest.mark.parametrize(
    "text",
    [
        "@relation r\n@attribute jam {t}\n@attribute oats {t}\n@attribute tea {t}\n@data\n"
        + "t,?,t\n?,t,?\n" * 3,
        "id,jam,oats,tea\n" + "".join(f"{n},1,,1\n{n + 3},,1,\n" for n in range(3)),
    ],
)
def test_an_absent_item_is_the_other_class(text, folder):
    path = folder / ("baskets.arff" if text[0] == "@" else "baskets.csv")
    path.write_text(text)
    assert arffmine.classify(path).evaluation.confusion.tolist() == [[3, 0], [0, 3]]
