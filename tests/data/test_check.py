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
