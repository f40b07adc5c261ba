"""Saved results read back whole, and damaged ones are refused."""

import csv
import io
import json
import random
import shutil
from dataclasses import replace
from zipfile import ZipFile

import pandas as pd
import pyarrow.parquet as pq
import pytest
from awkward import AWKWARD, KINDS, mined

import arffmine
from arffmine.results.saved.read import is_result

HEADER = "premise,consequence,count,premise_count,consequence_count,total,format_version\n"
ROW = "{a},{b},2,3,4,9,1\n"


def read(text):
    return arffmine.read_result(io.StringIO(text))


def saved(result, format):
    return "".join(result.render(format))


def assert_same(back, result):
    assert list(back) == list(result)
    pd.testing.assert_frame_equal(back.to_pandas(), result.to_pandas(), check_exact=True)


@pytest.mark.parametrize("name", ["saved.csv", "saved.json", "saved.csv.gz"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_name_and_column_survives(kind, name, tmp_path):
    result = mined(kind, AWKWARD)
    result.save(tmp_path / name)
    back = arffmine.read_result(tmp_path / name)
    assert is_result(tmp_path / name)
    assert_same(back, result)
    format = name.split(".")[1]
    assert saved(back, format) == saved(result, format)


@pytest.mark.parametrize("name", ["saved.xlsx", "saved.parquet"])
@pytest.mark.parametrize("kind", KINDS)
def test_workbooks_and_parquet_read_back_too(kind, name, tmp_path):
    result = mined(kind, [name for name in AWKWARD if name != "\udcff"])[:200]
    result.save(tmp_path / name)
    back = arffmine.read_result(tmp_path / name)
    assert is_result(tmp_path / name) and list(back) == list(result)
    pd.testing.assert_frame_equal(back.to_pandas(), result.to_pandas(), check_dtype=False)


def test_a_parquet_file_that_was_filtered_and_given_other_columns(tmp_path):
    result, path = mined("rules", "abc"), tmp_path / "saved.parquet"
    result.save(path)
    table = pq.read_table(path).slice(1, 2).drop_columns("lift").append_column("own", [["x", "y"]])
    pq.write_table(table, path)
    back = arffmine.read_result(path)
    assert list(back) == list(result[1:3]) and back[1].own == "y"


@pytest.mark.parametrize("name", ["data.xlsx", "data.parquet"])
def test_other_workbooks_and_parquet_are_data(name, tmp_path):
    arffmine.write(pd.DataFrame({"items": ["a"], "count": [1]}), tmp_path / name)
    assert not is_result(tmp_path / name)
    with pytest.raises(arffmine.DataError, match="not a result"):
        arffmine.read_result(tmp_path / name)


def test_what_released_versions_saved_opens_whole(shared, fixtures):
    listed = sorted((shared / "stored").glob("*/contents.json"))
    assert listed
    for listing in listed:
        contents = json.loads(listing.read_text())
        assert {path.name for path in listing.parent.iterdir()} == {*contents, listing.name}
        for name, wanted in contents.items():
            path = listing.with_name(name)
            if name.startswith("model"):
                found = arffmine.classify(model=path).predict(fixtures / "loans.arff")
            else:
                frame = arffmine.read_result(path).to_pandas()
                found = json.loads(frame.loc[:, :"count"].to_json(orient="values"))
            assert found == wanted, name


@pytest.mark.parametrize("format", ["csv", "json", "xlsx", "parquet"])
def test_the_details_of_a_run_survive(format, tmp_path):
    details = {"options": {"rhs": ['a, "b"\n']}, "tests": 12, "bins": {"âge": [34, 51.5] * 900}}
    result = mined("rules", "abc")
    result = result.part(replace(result.listing, origin=result.origin._replace(details=details)))
    result.save(tmp_path / f"saved.{format}")
    assert arffmine.read_result(tmp_path / f"saved.{format}").origin.details == details
    header, first, second, *_ = saved(result, "csv").splitlines(keepends=True)
    assert read(header + second + first).origin.details == details
    assert list(read(header + second).origin.details) == ["options", "tests"]
    with pytest.raises(arffmine.DataError, match=r"line 3: .*two results"):
        read(header + first + second.replace('""tests"": 12', '""tests"": 13'))


@pytest.mark.parametrize("format", ["json", "csv", "html", "xlsx", "parquet"])
@pytest.mark.parametrize("command", ["rules", "itemsets", "apriori", "sequences"])
def test_a_file_names_no_rare_item_and_no_folder(command, format, tmp_path):
    data = tmp_path / "secret folder" / "people.csv"
    data.parent.mkdir()
    data.write_text("".join(f"tea,jam,secret{row}\n" for row in range(30)))
    layout = [] if command == "sequences" else ["--layout", "baskets"]
    support = ["-M", "0.2"] if command == "apriori" else ["--min-support", "0.2"]
    path = tmp_path / f"saved.{format}"
    arffmine.run([command, data, *layout, *support, "-o", path])
    if format == "xlsx":
        with ZipFile(path) as book:
            held = b"".join(map(book.read, book.namelist()))
    else:
        held = path.read_bytes()
    assert b"secret" not in held and b"jam" in held
    assert (b"people.csv" in held) == (format in ("json", "html", "parquet"))


def test_every_file_in_the_command_loses_its_folder_and_no_item_does(fixtures):
    files = [fixtures / "shop.csv", "--hierarchy", fixtures / "shop-hierarchy.csv"]
    result = arffmine.run(["itemsets", *files, "--include", "Inkwell b/w", "--min-count", "5"])
    document = json.loads(saved(result, "json"))
    assert {"shop.csv", "shop-hierarchy.csv", "Inkwell b/w"} <= set(document["command"])
    assert str(fixtures) not in json.dumps(document)
    assert min(document["item_counts"].values()) >= 5


def test_saving_does_not_replace_the_data(fixtures, tmp_path):
    data = shutil.copy(fixtures / "baskets.csv", tmp_path)
    result = arffmine.rules(data)
    for one in (result, result[:2], result[[0]][:1]):
        with pytest.raises(arffmine.OptionError, match="also an input"):
            one.save(data)
    assert (tmp_path / "baskets.csv").read_bytes() == (fixtures / "baskets.csv").read_bytes()


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_result_from_a_pipe_is_filtered_as_from_a_file(format):
    result = mined("rules", "abcd")
    piped = arffmine.rules(io.BytesIO(saved(result, format).encode()), min_count=3)
    assert list(piped) == [rule for rule in result if rule.count >= 3] != []


@pytest.mark.parametrize("format", ["text", "json", "html", "markdown"])
def test_a_total_over_32_bits(format):
    result = read("lift," + HEADER + f",{{a}},{{b}},2,3,4,{2**40},1\n")
    assert result[0].lift == 2**40 / 6
    assert "183251937962.66" in saved(result, format)


def test_rules_that_were_printed_with_no_counts_read_back():
    result = read("premise,consequence,confirmation,format_version\n{a},{b},0.5,1\n")
    assert str(result).split() == ["premise", "consequence", "confirmation", "{a}", "{b}", "0.500"]
    assert_same(read(saved(result, "json")), result)


@pytest.mark.parametrize("seed", range(12))
def test_random_names_survive(seed):
    rng = random.Random(seed)
    alphabet = "a<>{},;\"\\' \n\r=é\x1f\u3000"
    names = sorted({"".join(rng.choices(alphabet, k=rng.randint(0, 4))) for _ in range(15)})
    result = mined(KINDS[seed % 4], names, seed)
    assert_same(read(saved(result, "csv")), result)


@pytest.mark.parametrize("format", ["csv", "json"])
def test_levels_and_marks_survive(fixtures, format):
    hierarchy = fixtures / "shop-hierarchy.csv"
    result = arffmine.rules(
        fixtures / "shop.csv", hierarchy=hierarchy, min_count=2, min_confidence=0.1
    )
    assert set(result.listing.extra) == {"level", "restates_ancestor"}
    assert_same(read(saved(result, format)), result)


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize("explorer", [False, True])
def test_a_weka_report_without_its_data_keeps_the_printed_measures(fixtures, format, explorer):
    report = str(arffmine.apriori(fixtures / "weather.arff", explorer=explorer))
    result = arffmine.read_report(report)
    back = read(saved(result, format))
    assert_same(back, result)
    assert back[0].lift == 1.56


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_result_reads_back(kind, format):
    assert list(read(saved(mined(kind, "abc")[:0], format))) == []


@pytest.mark.parametrize("separator", ",;\t")
def test_a_file_that_a_spreadsheet_sorted_rounded_and_saved(separator, tmp_path):
    result = arffmine.rules([list("ABC"), list("AB"), list("BC")], min_count=1, min_confidence=0.3)
    frame = pd.read_csv(io.StringIO(saved(result, "csv"))).round(2)[::-1]
    frame["my note"] = "=kept"
    decimal = "," if separator == ";" else "."
    details = {
        "sep": separator,
        "decimal": decimal,
        "encoding": "utf-8-sig",
        "lineterminator": "\r\n",
    }
    frame.to_csv(tmp_path / "edited.csv", **details)
    back = arffmine.read_result(tmp_path / "edited.csv")
    assert list(back) == list(result)[::-1]
    assert list(back.to_pandas().confidence) == [rule.count / rule.premise_count for rule in back]
    assert next(csv.DictReader(io.StringIO(saved(back, "csv"))))["my_note"] == "'=kept"


def test_data_is_not_taken_for_a_result(fixtures):
    assert not any(map(is_result, [*fixtures.iterdir(), "-", "absent.csv", [["a"]]]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a result that arffmine saved"),
        ("bread,milk\n", "not a result that arffmine saved"),
        ('{"a": 1}', "not a result that arffmine saved"),
        ('{"a": 1,\n"b"', "line 3: The JSON is damaged"),
        pytest.param('{"a":' + "[" * 100_000, "The JSON is damaged", id="deep"),
        (HEADER + "{a},{b},2,3,4,9,2\n", "version '2'.*Upgrade"),
        (HEADER + ROW + "{a,{b},2,3,4,9,1\n", "line 3: '{a' is not"),
        (HEADER + ROW + "{a},{b},2,3\n", "line 3: .* cells"),
        (HEADER + ROW + "{a},{b},2.5,3,4,9,1\n", "line 3: count must be a whole number"),
        (HEADER + ROW + "{a},{b},,3,4,9,1\n", "line 3: count must be a whole number"),
        (HEADER + ROW + "{a},{b},4,3,4,9,1\n", "line 3: The counts of this rule contradict"),
        (HEADER + ROW + "{a},{b},2,3,4,8,1\n", "line 3: total changes"),
        (HEADER + "{a},{b},two,3,4,9,1\n", "needs the column count"),
        (HEADER.replace("consequence,", "then,") + ROW, "premise and consequence"),
        (HEADER.replace("total", "count") + ROW, "each column once"),
    ],
)
def test_a_damaged_file_is_refused(text, message):
    with pytest.raises(arffmine.DataError, match=message):
        read(text)


@pytest.mark.parametrize("kind", KINDS)
def test_any_field_of_the_wrong_type_is_refused(kind):
    document = json.loads(saved(mined(kind, "abc"), "json"))
    rows = document[kind.split()[-1]]
    for field in document:
        with pytest.raises(arffmine.DataError):
            read(json.dumps(document | {field: [[1]]}))
    for field in (document["columns"][0], "count"):
        rows[2], sound = rows[2] | {field: [[1]]}, rows[2]
        with pytest.raises(arffmine.DataError, match=f"Pattern 3: '{field}'"):
            read(json.dumps(document))
        rows[2] = sound


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [('"min_count": 1', '"min_count": true'), ('"support"', '"total"')],
)
def test_json_that_could_not_be_written_as_csv_is_refused(sound, damaged):
    with pytest.raises(arffmine.DataError, match="is missing or damaged"):
        read(saved(mined("itemsets", "abc"), "json").replace(sound, damaged))


def test_the_largest_threshold_survives_both_formats(tmp_path):
    (tmp_path / "in.csv").write_text("items,count,min_x,format_version\n{a},1,1e308,1\n")
    arffmine.read_result(tmp_path / "in.csv").save(tmp_path / "out.json")
    assert arffmine.read_result(tmp_path / "out.json").origin.facts == {"min_x": 1e308}
