"""`arffmine classify`: files in and out, saved models, and refusals."""

import csv
import json
import re
from datetime import date

import pytest

import arffmine
from arffmine.io.text.output import as_text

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


@pytest.mark.parametrize("method", ["pruned", "cba", "vote"])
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
        ("train.csv --class kinds", "Did you mean 'kind'"),
        ("train.csv --class kind --drop kind", "is the class"),
        ("train.csv --folds 31", "more than the 30 rows"),
        ("train.csv --folds 3 --test train.csv", "Keep one"),
        ("train.csv --model model.json --min-support 0.2", "Leave out --min-support"),
        ("train.csv --save train.csv", "also an input"),
        ("train.csv --model model.json --predictions model.json", "also an input"),
        ("train.csv --predictions p.csv -o p.csv", "also another output"),
        ("train.csv --predictions p.json --save p.json", "also another output"),
        ("train.csv --model model.json --steps", "Leave out --steps"),
        ("remarks.csv", "has 1 value in 2 rows"),
        ("fractions.csv", "must be labels or whole numbers"),
        ("fractions.csv --model model.json", "no column has that name. Did you mean 'Size'"),
        ("train.csv --model train.csv", "train.csv, line 1: This is not JSON"),
    ],
)
def test_refusals(cli, folder, words, message):
    (folder / "fractions.csv").write_text("Size,share\n1,0.5\n2,0.25\n")
    (folder / "remarks.csv").write_text("size,kind,remark\n1,a,checked\n2,b,checked\n")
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

    result = arffmine.classify(fixtures / "weather.arff", method="cba")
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


def test_the_baseline_is_the_commonest_training_class(cli, folder):
    (folder / "new.csv").write_text("size,kind\n1,small\n9,big\n8,big\n9,big\n")
    (folder / "train.csv").write_text(TRAINING + "1,01,small\n")
    out = cli("classify", "train.csv", "--test", "new.csv").out
    assert "Accuracy on test data: 100.0%. Baseline, always the commonest class: 25.0%." in out
    assert arffmine.classify("train.csv", test="new.csv").baseline == 0.25


def test_a_model_of_the_first_version_predicts_as_it_did(folder):
    conditions = [{"attribute": "size", "above": 3.5}, {"attribute": "code", "label": "01"}]
    stored = {"format": "arffmine classifier", "version": 1, "method": "cba", "class": "kind"}
    stored |= {"classes": {"small": 12, "big": 18}, "conditions": conditions}
    stored["rules"] = [{"if": [0, 1], "then": "big", "covered": 12, "correct": 12}]
    stored["default"] = {"then": "small", "covered": 18, "correct": 12}
    (folder / "old.json").write_text(json.dumps(stored))
    result = arffmine.classify(model="old.json")
    assert result.predict("train.csv")[:5] == ["small", "small", "big", "big", "small"]
    assert json.loads(b"".join(result.render("json"))) == stored


@pytest.mark.parametrize("name", ["model.json", "model_vote.json"])
def test_released_models_open_whole(shared, fixtures, name):
    for path in (shared / "stored").glob(f"*/{name}"):
        result = arffmine.classify(model=path)
        assert json.loads(b"".join(result.render("json"))) == json.loads(path.read_text())
        wanted = json.loads(path.with_name("contents.json").read_text())[name]
        assert result.predict(fixtures / "loans.arff") == wanted
    assert path


def test_dates_print_and_are_read_as_dates(cli, folder):
    rows = "2020-01-10,early\n2020-03-01,early\n2020-03-03,late\n2020-04-13,late\n" * 3
    header = "@relation r\n@attribute d date yyyy-MM-dd\n@attribute y {early,late}\n@data\n"
    (folder / "d.arff").write_text(header + rows)
    (folder / "d.csv").write_text("d,y\n" + rows)
    assert arffmine.classify("d.arff", test="d.csv", save="d.json").accuracy == 1
    assert "1. d <= 2020-03-02 => y=early (6/0)" in cli("classify", "--model", "d.json").out
    loaded = arffmine.classify(model="d.json")
    assert loaded.predict([{"d": "2020-03-04"}, {"d": date(2020, 3, 2)}]) == ["late", "early"]
    for cell in ("3/4/2020", "20200304"):
        (folder / "new.csv").write_text(f"d,y\n{cell},late\n")
        with pytest.raises(arffmine.DataError, match="had dates in training"):
            loaded.predict("new.csv")


def test_a_misspelled_number_is_not_taken_as_missing():
    model = arffmine.classify(model="model.json")
    assert model.predict([{"size": "unknown"}, {"size": 9}]) == ["=odd", "big"]
    with pytest.raises(arffmine.DataError, match="'9 kg'"):
        model.predict([{"size": "9 kg"}])


def test_a_number_is_a_position_as_it_is_for_apriori(folder, caplog):
    header = "@relation r\n@attribute 2 {a,b}\n@attribute x {c,d}\n@attribute y {e,f}\n@data\n"
    (folder / "a.arff").write_text(header + "a,c,e\nb,d,f\n" * 3)
    assert arffmine.classify("a.arff", class_="2").model.target == "x"
    assert "For the attribute named '2', give 1" in caplog.text


def test_baskets_are_not_taken_for_a_table(cli, folder):
    baskets = [["tea", "jam"], ["oats", "milk", "figs"], ["jam", "figs", "tea"], ["milk"]] * 6
    (folder / "baskets.csv").write_text("".join(",".join(one) + "\n" for one in baskets))
    (folder / "new.csv").write_text("oats,milk\nfigs\nmilk,oats,figs\n")
    assert "Name the item to predict" in cli("classify", "baskets.csv").err
    for source in ("baskets.csv", baskets):
        result = arffmine.classify(source, class_="tea")
        assert result.accuracy == 1
        assert result.predict([["jam"], ["milk"]]) == ["t", "f"]
    assert result.predict("new.csv") == ["f", "f", "f"]


def test_results_name_no_folder_and_no_rare_label(cli, folder):
    (folder / "secret").mkdir()
    rows = [f"{'ab'[n % 2]},{'yn'[n % 2] * 3},p{n}@example.org\n" for n in range(200)]
    (path := folder / "secret/people.csv").write_text("group,kind,mail\n" + "".join(rows))
    assert "does not look like a class" in cli("classify", path).err
    outputs = {"save": folder / "secret/m.json", "predictions": folder / "secret/p.csv"}
    result = arffmine.classify(path, class_="kind", test=path, steps=True, **outputs)
    for format in ("json", "html"):
        text = as_text(result.render(format))
        assert "secret" not in text and "example.org" not in text and "group" in text


def test_the_page_shows_how_it_was_trained_and_tried():
    page = as_text(arffmine.classify("train.csv", folds=3, min_support=0.1).render("html"))
    facts = dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", page))
    assert (facts["Folds"], facts["Correct in cross-validation"]) == ("3", "100.0%")
    assert facts["Baseline (commonest class)"] == "40.0%"
    assert facts["Minimum support"] in ("0.1", "10%")


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html"])
def test_the_steps_of_the_weather_table(cli, fixtures, format):
    """Counted by hand: it is overcast in rows 3, 7, 12 and 13, and each has play=yes."""
    words = ["--method", "cba", "--steps", "--format", format]
    out = cli("classify", fixtures / "weather.arff", *words).out
    assert re.search(r"outlook=overcast .* play=yes.*4/4 = 100.*3, 7, 12, 13.*kept", out)
    assert "cut here" in out


@pytest.mark.parametrize("name", ["r.md", "r.tex", "r.xlsx", "r.parquet"])
def test_the_rules_as_a_table(cli, folder, name):
    assert cli("classify", "train.csv", "-o", name).status == 0
    if name in ("r.md", "r.tex"):
        assert re.search(
            r"(?s)kind=small.*kind=big.*gets the class =odd", (folder / name).read_text()
        )
    else:
        assert [rule.count for rule in arffmine.read_result(name)] == [12, 12]


def test_dictionaries_train_as_the_file_does(fixtures):
    path = fixtures / "loans.arff"
    records = arffmine.read(path).to_pandas().to_dict("records")
    result = arffmine.classify(records)
    assert set(result.rules) == set(arffmine.classify(path).rules)
    assert result.predict({"income": None, "home": float("nan")}) == [result.default]


def test_predictions_keep_the_files_row_numbers(fixtures):
    result = arffmine.classify(fixtures / "weather.arff", keep="outlook = overcast", class_="windy")
    assert list(result.to_pandas()["row"]) == [3, 7, 12, 13]
