"""The `check` command."""

import gzip
import io
import json

import pytest

import arffmine

HEADER = "@relation r\n@attribute a {x,y}\n@attribute s string\n@data\n"


def test_every_fault_has_its_line(cli, fixtures):
    status, out, _ = cli("check", fixtures / "untidy.arff", "--format", "json")
    record = json.loads(out)
    assert status == 1
    assert [(f["line"], f["fatal"], f["weka"]) for f in record["faults"]] == [
        (4, False, "refuses"),
        (10, False, "misreads"),
        (11, True, "refuses"),
        (12, False, "refuses"),
    ]
    assert record["summary"]["rows"] == 3
    assert record["weka"]["effect"] == record["liac_arff"]["effect"] == "refuses"


def test_a_sound_file(cli, fixtures):
    status, out, _ = cli("check", fixtures / "weather.arff")
    assert status == 0
    assert "14 rows, 5 attributes, 0 missing values" in out
    assert "No faults." in out


def test_the_summary_counts_omitted_cells():
    text = "@relation r\n@attribute a {x,y}\n@attribute n real\n@data\n{}\n{0 y,1 ?}\n{0 ?,1 2}\n{}"
    summary = arffmine.check(io.StringIO(text)).summary
    assert [a[:4] for a in summary.attributes] == [("a", "nominal", 1, 2), ("n", "numeric", 1, 2)]
    assert summary.commonest == [("a=x", 2), ("a=y", 1)]
    assert summary.basket_sizes == (0, 1, 0.75, 1, 1)


def test_the_figures_of_the_preprocess_tab():
    """The textbook's weather table."""
    text = "@relation r\n@attribute t real\n@attribute a {x,y,z}\n@data\n"
    rows = (f"{t},x\n" for t in (85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71))
    checked = arffmine.check(io.StringIO(text + "".join(rows) + "?,y"))
    assert "12      10  minimum 64, maximum 85, mean 73.571, deviation 6.572" in str(checked)
    assert checked.summary.attributes[1].labels == {"x": 14, "y": 1, "z": 0}


def test_json_holds_no_infinity():
    checked = arffmine.check(io.StringIO("@relation r\n@attribute n real\n@data\n{}\n{}\nInfinity"))
    (attribute,) = json.loads("".join(checked.render("json")))["summary"]["attributes"]
    assert (attribute["spread"]["minimum"], attribute["spread"]["maximum"]) == (0, None)


@pytest.mark.parametrize(("zone", "hour"), [("SGT", 2), ("cest", 8), ("Pacific Standard Time", 18)])
def test_zones_by_name(zone, hour):
    text = f"@relation r\n@attribute d date 'HH:mm zzzz'\n@data\n'10:00 {zone}'"
    checked = arffmine.check(io.StringIO(text))
    assert (checked.weka, checked.faults) == ("reads", [])
    assert checked.summary.attributes[0].spread.minimum == hour * 3_600_000


def test_a_zone_that_only_java_knows():
    text = "@relation r\n@attribute d date 'HH:mm z'\n@data\n'10:00 Fiji Time'"
    checked = arffmine.check(io.StringIO(text))
    assert (checked.weka, checked.faults[0].fatal) == ("reads", True)


@pytest.mark.parametrize("rows_above", [1, 2000])
@pytest.mark.parametrize(
    ("row", "loss"),
    [
        ("1,,2024-03-01,a", "empty field"),
        (" ,1,2024-03-01,a", "empty field"),
        ("1,'2024-03-01 10:30',a", "is dropped"),
        ("1,2024-03-01,50%off", "cuts the value"),
        ("1,2024-03-01,'a,,b',, % fine", None),
    ],
)
def test_any_reading_notes_what_wekas_drops(rows_above, row, loss, caplog):
    header = "@relation r\n@attribute n real\n@attribute d date yyyy-MM-dd\n@attribute s string\n"
    arffmine.read(io.StringIO(header + "@data\n" + "1,2024-03-01,a\n" * rows_above + row))
    assert [f"line {rows_above + 6}:" in text and loss in text for text in caplog.messages] == (
        [True] if loss else []
    )


def test_sparse_rows_may_omit_an_attribute_that_is_badly_declared():
    checked = arffmine.check(io.StringIO("@relation r\n@attribute a float\n@data\n{}\n"))
    assert ([fault.line for fault in checked.faults], checked.summary.rows) == ([2], 1)


def test_baskets():
    checked = arffmine.check([["tea", "jam"], ["tea"]])
    assert checked.summary.commonest == [("tea", 2), ("jam", 1)]
    assert (checked.weka, checked.exit_status) == (None, 0)


@pytest.mark.parametrize(
    ("raw", "weka", "liac"),
    [
        (gzip.compress(f"{HEADER}x,thé".encode(), mtime=0), "reads", "reads"),
        (f"{HEADER}x,thé".encode("cp1252"), "misreads", "refuses"),
        (f"{HEADER}x,thé".encode("utf_8_sig"), "refuses", "refuses"),
        (f"{HEADER}x,50%off".encode(), "misreads", "misreads"),
        (f"{HEADER}x,a,{{2}}".encode(), "reads", "refuses"),
        (f"{HEADER}x,'\\477'".encode(), "reads", "misreads"),
    ],
)
def test_verdicts(raw, weka, liac):
    checked = arffmine.check(io.BytesIO(raw))
    assert (checked.weka, checked.liac_arff) == (weka, liac)


def test_a_file_that_is_absent_is_bad_input(cli, tmp_path):
    assert cli("check", tmp_path / "absent.arff").status == 2


def test_labels_cannot_act_on_the_terminal():
    text = "@relation r\n@attribute '\\033[2J' {'\\033[2J'}\n@data\n'\\033[2J'\n'\\033'\n"
    assert "\033" not in str(arffmine.check(io.StringIO(text)))
