"""The command, Python's own containers, and workbooks."""

import io
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from contents import baskets_in, table_in
from scipy import sparse

import arffmine

BASKETS = [["a", "b"], [], ["b"], ["a", "c"]]
FLAGS = np.array([[1, 1, 0], [0, 0, 0], [0, 1, 0], [1, 0, 1]])


def test_the_lectures_arff(cli, fixtures):
    status, out, error = cli("convert", fixtures / "lists.csv")
    assert status == 0
    assert "@attribute beer {t}\n@attribute bread {t}\n@attribute butter {t}\n" in out
    assert "@data\nt,t,?,t,t,?,?\nt,t,?,t,t,?,t\n" in out
    assert error.count("\n") == 1
    assert "@data\n1,1,?,1,1,?,?\n" in cli("convert", fixtures / "lists.csv", "--label", "1").out


@pytest.mark.parametrize("flag", ["--layout", "--to"])
def test_from_arff_to_a_layout(cli, fixtures, tmp_path, flag):
    assert (
        cli("convert", fixtures / "baskets.arff", tmp_path / "b.csv", flag, "baskets").status == 0
    )
    assert (tmp_path / "b.csv").read_text() == (fixtures / "baskets.csv").read_text()


def test_a_table_as_baskets_keeps_every_label(fixtures, tmp_path):
    arffmine.convert(fixtures / "weather.arff", tmp_path / "w.csv", to="baskets")
    assert {len(basket) for basket in baskets_in(arffmine.read(tmp_path / "w.csv"))} == {5}


def test_sparse_puts_absent_first():
    table = {"relation": "r", "attributes": [("a", ["yes", "no"]), ("b", ["t"])]}
    table["data"] = [["no", "t"], ["yes", None]]
    from arffmine.io.layouts.shapes import with_absent_first

    changed = with_absent_first(arffmine.read(table))
    assert [a.labels for a in changed.attributes] == [("no", "yes"), ("f", "t")]
    assert table_in(changed) == [["no", "t"], ["yes", "f"]]


def test_drop_and_discretize(cli, tmp_path):
    (tmp_path / "t.csv").write_text("size,kind,note\n0,a,p\n10,b,q\n")
    out = cli("convert", tmp_path / "t.csv", "--drop", "note", "--bins", "2").out
    assert "(-inf-5]" in out
    assert "note" not in out.partition("\n")[2]


@pytest.mark.parametrize(
    ("output", "flags", "problem"),
    [
        ("in.csv", [], "also an input"),
        ("link.csv", [], "also an input"),
        ("out.doc", [], "must end in"),
        ("out.csv", ["--sparse"], "--sparse is for ARFF"),
        ("nowhere/out.arff", [], "Cannot write"),
    ],
)
def test_refusals_leave_the_files_alone(cli, tmp_path, output, flags, problem):
    (tmp_path / "in.csv").write_text("a,b\nb\na\n")
    (tmp_path / "link.csv").hardlink_to(tmp_path / "in.csv")
    status, _, error = cli("convert", tmp_path / "in.csv", tmp_path / output, *flags)
    assert (status, problem in error) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["a,b\nb\na\n"] * 2


def test_arff_is_known_by_its_text(fixtures):
    text = (fixtures / "weather.arff").read_text()
    assert table_in(arffmine.read(io.StringIO(text))) == table_in(
        arffmine.read(fixtures / "weather.arff")
    )


def test_an_arff_file_imports_no_layout_code(fixtures):
    code = "import sys; from arffmine.io.load import load; load(sys.argv[1]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code, fixtures / "weather.arff"], capture_output=True
    )
    assert b"arffmine.io.arff" in done.stdout
    assert not [name for name in (b"layouts", b"csv", b"pyarrow") if name in done.stdout]


def test_lists():
    assert baskets_in(arffmine.read([("b", "a", "b"), set(), ["b", None], iter("ca")])) == BASKETS
    assert baskets_in(arffmine.read([[1, 2.0, float("nan")], [2, "None"]])) == [
        ["1", "2"],
        ["2", "None"],
    ]
    assert baskets_in(arffmine.read([(7, "a"), (8, "b"), (7, "b")], layout="pairs")) == [
        ["a", "b"],
        ["b"],
    ]


@pytest.mark.parametrize("source", [["milk", "bread"], 5, FLAGS.tolist(), [[["a", ["b"]]]]])
def test_other_objects_are_refused(source):
    with pytest.raises(arffmine.DataError):
        arffmine.read(source)


def test_a_canonical_matrix_is_not_copied():
    matrix = sparse.csr_array(FLAGS)
    assert np.shares_memory(arffmine.read(matrix).baskets.values, matrix.indices)


def test_other_matrices_are_tidied_and_left_as_they_were():
    untidy = sparse.csr_array(([1, 1, 1, 0, 2, 1, 1], [1, 0, 1, 2, 1, 2, 0], [0, 3, 4, 5, 7]))
    for matrix in untidy, sparse.coo_matrix(FLAGS), sparse.csc_array(FLAGS), FLAGS, FLAGS > 0:
        assert baskets_in(arffmine.read(matrix)) == [["0", "1"], [], ["1"], ["0", "2"]]
    assert untidy.nnz == 7


def test_frames_of_baskets():
    flags = pd.DataFrame(FLAGS, columns=list("abc"))
    pairs = pd.DataFrame(
        {"order_id": [5, 5, 6, 7, 8, 8], "product": ["a", "b", None, "b", "c", "a"]}
    )
    for frame in [
        flags,
        flags > 0,
        flags.astype("boolean"),
        (flags > 0).astype(pd.SparseDtype(bool, False)),
        flags.map(["no", "yes"].__getitem__).assign(tid=range(4)),
        pairs,
        pd.DataFrame([(basket + [None] * 2)[:2] for basket in BASKETS]),
        pd.DataFrame({"id": range(4), "items": BASKETS}),
        pd.DataFrame({"items": ["a, b", "", "b", "a, c"]}),
        pd.Series(BASKETS),
    ]:
        assert baskets_in(arffmine.read(frame)) == BASKETS
    assert baskets_in(arffmine.read(pairs.set_index("order_id"), id="order_id")) == BASKETS


def test_a_frame_keeps_its_types():
    frame = pd.DataFrame(
        {
            "size": [1.5, None],
            "code": ["007", "1"],
            "long": [2**60 + 1, 2],
            "grade": pd.Categorical(["high", None], ["low", "high"]),
            "seen": pd.to_datetime(["1970-01-02", None]),
        }
    )
    data = arffmine.read(frame)
    assert table_in(data) == [
        [1.5, "007", str(2**60 + 1), "high", 86_400_000],
        [None, "1", "2", None, None],
    ]
    assert data.attributes[3].labels == ("low", "high")


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for corner, row in cells.items():
                sheet.write_row(corner, row)
    return path


def test_the_sheet_with_the_data_is_found_or_asked_for(tmp_path):
    sales = {"B2": ["Sales of May"], "B4": ["id", "item"], "B5": [1, "007"], "B6": [1, 8]}
    path = workbook(tmp_path / "a.xlsx", notes={"A1": ["Read me"]}, sales=sales)
    assert baskets_in(arffmine.read(path)) == [["007", "8"]]
    path = workbook(tmp_path / "a.xlsx", may=sales, june=sales)
    with pytest.raises(arffmine.DataError, match=r"sheet='may'\n.*sheet='june'"):
        arffmine.read(path)
    assert len(arffmine.read(path, sheet="june")) == 1


def test_workbooks_past_the_limits_or_damaged(tmp_path):
    far = workbook(tmp_path / "far.xlsx", only={"A1": ["a"], "XFD1048576": ["b"]})
    with pytest.raises(arffmine.LimitError, match="spans over"):
        arffmine.read(far)
    with ZipFile(packed := tmp_path / "packed.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(65 << 20))
    with pytest.raises(arffmine.LimitError, match="unpacks to over"):
        arffmine.read(packed)
    for name in "a.xlsx", "a.parquet":
        (tmp_path / name).write_text("a,b\n")
        with pytest.raises(arffmine.DataError, match="Cannot read as"):
            arffmine.read(tmp_path / name)


def test_both_unicode_spellings_of_an_item_are_one(tmp_path):
    path = tmp_path / "baskets.csv"
    path.write_text("caf\xe9,tea\ncafe\u0301\n\uff54ea,cafe\u0301,jam\n", "utf-8")
    data = arffmine.read(path, layout="baskets")
    assert dict(zip(data.labels, data.item_counts, strict=True)) == {
        "caf\xe9": 3,
        "jam": 1,
        "tea": 2,
    }


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
@pytest.mark.parametrize("dates", [["2020-01-10", "?"], ["2020-01-10T05:06:07.5", "1969-12-31"]])
def test_dates_come_back_as_dates(kind, dates, tmp_path):
    moments = pd.to_datetime(dates, format="ISO8601", errors="coerce")
    arffmine.write(pd.DataFrame({"d": moments, "y": ["a", "b"]}), tmp_path / f"d.{kind}")
    back = arffmine.read(tmp_path / f"d.{kind}", layout="table").to_pandas()
    assert list(back["d"]) == list(moments)


def test_dropping_an_item_of_events_keeps_their_columns(cli, tmp_path):
    path = tmp_path / "visits.csv"
    path.write_text("id,day,drink,food\n1,1,tea,cake\n1,2,milk,pie\n2,1,tea,pie\n")
    out = cli("convert", path, "--id", "id", "--time", "day", "--drop", "milk").out
    assert "drink {tea}" in out
    assert out.endswith("1,tea,cake\n1,?,pie\n2,tea,pie\n")


def test_csv_loader_says_what_it_loses(cli, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("dose,code\n0.0000001,007\n1,7\n")
    _, out, err = cli("weka.core.converters.CSVLoader", path)
    assert out.endswith("0,7\n1,7\n")
    assert "1e-07 in 'dose' becomes 0" in err
    assert "'007' in 'code' becomes the number 7" in err
    assert not cli("weka.core.converters.CSVLoader", path, "-N", "2", "-decimal", "7").err
