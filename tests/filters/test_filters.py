"""What the comparison with Weka does not show: refusals, pipes, and where Weka is wrong."""

import io
import sys

import numpy as np
import pytest

import arffmine
from arffmine.filters.prepare import PrepareOptions, prepare
from arffmine.filters.registry import parse_filter
from arffmine.model.csr import CSR
from arffmine.model.dataset import SparseCells

ATTRIBUTE = "weka.filters.unsupervised.attribute."
LOADER, SAVER = "weka.core.converters.CSVLoader", "weka.core.converters.CSVSaver"
ARFF = "@relation r\n@attribute n numeric\n@attribute 'a,b' {x,y}\n@data\n0,x\n1,y\n4,y\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.arff").write_text(ARFF)
    (tmp_path / "r.csv").write_text("n,m\n1,x\n")
    return tmp_path


def rows_of(text):
    return text.partition("@data\n")[2].split()


def test_they_pipe_into_each_other(cli, monkeypatch):
    text = "n,w\n0,x\n1,y\n4,y\n"
    for words in [
        (LOADER, "-"),
        (ATTRIBUTE + "Discretize", "-B", 2, "-Y"),
        (ATTRIBUTE + "Remove", "-R", "last"),
        (SAVER,),
    ]:
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        text = cli(*words).out
    assert text.split() == ["n", r"'\'B1of2\''", r"'\'B1of2\''", r"'\'B2of2\''"]


def test_run_gives_the_dataset():
    data = arffmine.run(f"{ATTRIBUTE}NumericToNominal -i r.arff").data
    assert data.attributes[0].labels == ("0", "1", "4")
    result = arffmine.run("weka.associations.FilteredAssociator -t r.arff -c last -- -N 1")
    assert (len(result), result.data.attributes[0].kind) == (1, "nominal")


@pytest.mark.parametrize(
    "specification",
    ["Discretize", "Discretize -F", "NumericToNominal", "NumericToBinary", "Remove -R 1"],
)
def test_sparse_data_stays_sparse(folder, specification):
    header = "".join(f"@attribute a{i} numeric\n" for i in range(100))
    rows = "".join(f"{{{row % 100} {row % 7 - 3.5}}}\n" for row in range(700))
    (folder / "s.arff").write_text(f"@relation s\n{header}@data\n{rows}")
    cells = parse_filter(ATTRIBUTE + specification).apply(arffmine.read("s.arff")).cells
    assert isinstance(cells, SparseCells)
    assert len(cells.values) <= 700


def test_csv_is_typed_from_the_whole_file(cli, folder):
    lines = ["1,a"] * 200 + ["late,it's", '2,"say ""hi"",\nbye"']
    (folder / "t.csv").write_text("\n".join(lines))
    out = cli(LOADER, "t.csv", "-H").out
    assert "@attribute att1 string\n" in out
    assert r"@attribute att2 {a,'it\'s','say \"hi\",\nbye'}" in out


def test_csv_dates(cli, folder):
    (folder / "t.csv").write_text("day,n\n03.02.2020,1\n?,2\n")
    out = cli(LOADER, "t.csv", "-D", 1, "-format", "dd.MM.yyyy").out
    assert "@attribute day date dd.MM.yyyy\n" in out
    assert rows_of(out) == ["03.02.2020,1", "?,2"]


def test_savers_lay_a_file_out_as_weka_does(cli, folder):
    (folder / "r.arff").write_text(ARFF.replace("n numeric", "'n m' numeric"))
    assert cli(SAVER, "-i", "r.arff").out.startswith("n m,'a,b'\n0,x\n")
    cli(SAVER, "-i", "r.arff", "-o", "out.csv")
    assert (folder / "out.csv").read_text().startswith("'n m','a,b'\n0,x\n")
    cli("weka.core.converters.ArffSaver", "-i", "r.arff", "-o", "out.arff")
    assert (folder / "out.arff").read_text().endswith("@data\n0,x\n1,y\n4,y\n")


def test_filling_basket_data_is_noted(cli, fixtures):
    assert (
        "every row" in cli(ATTRIBUTE + "ReplaceMissingValues", "-i", fixtures / "baskets.arff").err
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{ATTRIBUTE}Discretize -i r.arff -z Name", "-z is not available"),
        (f"{ATTRIBUTE}Discretize -i r.arff -O -F", "Leave out -O or -F"),
        (f"{ATTRIBUTE}Discretize -i r.arff -b", "Add -r"),
        (f"{ATTRIBUTE}Discretize -i r.arff -r r.arff", "Add -b"),
        (f"{ATTRIBUTE}Discretize -i r.arff -b -r r.csv", "Attribute 2 is 'm' ('x') here"),
        (f"{ATTRIBUTE}Discretize -i r.arff -b -r r.arff -s out", "another output"),
        (f"{ATTRIBUTE}Discretize -i r.arff -b -r r.arff -s nowhere/s", "Cannot write"),
        (f"{ATTRIBUTE}MergeManyValues -i r.arff -C 1", "no labels"),
        (f"{ATTRIBUTE}MergeManyValues -i r.arff -c 2", "is the class"),
        (f"{ATTRIBUTE}MergeManyValues -i r.arff -R 3", "no label of 'a,b' at position 3"),
        (f"{ATTRIBUTE}RemoveType -i r.arff -T real", "one of nominal"),
        (f"{ATTRIBUTE}RenameAttribute -i r.arff -replace x", "two attributes named 'x'"),
        (f"{ATTRIBUTE}RenameAttribute -i r.arff -replace $2", "names no group"),
        (f"{ATTRIBUTE}RenameAttribute -i r.arff -replace x -remove", "Keep one"),
        *(
            (f"{ATTRIBUTE}RenameAttribute -i r.arff -find {regex}", "Cannot use -find")
            for regex in ("(", r"\p{Lower}", "[a-z&&[^n]]")
        ),
        (f"{ATTRIBUTE}RenameNominalValues -i r.arff -R 2 -N x", "needs pairs"),
        (f"{ATTRIBUTE}RenameNominalValues -i r.arff -R q -N x:y", "no attribute 'q'"),
        ("weka.filters.supervised.attribute.Discretize -i r.arff", "-c last"),
        (f"{ATTRIBUTE}Discretize -i r.arff -precision 0", "same label"),
        (f"{ATTRIBUTE}Discretize r.arff", "-i FILE"),
        (f"{ATTRIBUTE}Remove -i r.arff -R 3", "1 to 2"),
        (f"{ATTRIBUTE}Remove -i r.arff -R 0", "1 to 2"),
        (f"{ATTRIBUTE}Remove -i r.arff -R n", "positions"),
        (f"{ATTRIBUTE}Remove -i r.arff -R 1-2", "No attribute would be left"),
        (f"{ATTRIBUTE}Remove -i r.arff -V -R 1,1", "two attributes named 'n'"),
        ("weka.filters.MultiFilter -i r.arff -F weka.filters.Nothing", "weka.filters.Nothing"),
        ("weka.associations.FilteredAssociator -t r.arff -W weka.associations.Eclat", "Eclat"),
        (f"{LOADER} r.csv -L q:1,2", "no column 'q'"),
        (f"{LOADER} r.csv -D 2", "In the column 'm', 'x' is not a date"),
    ],
)
def test_refusals_leave_no_output(cli, folder, line, message):
    status, _, err = cli(*line.split(), "-o", "out")
    assert status == 2
    assert message in err
    assert not (folder / "out").exists()


@pytest.mark.parametrize(
    ("specification", "rows"),
    [
        ("Discretize -B 2 -Y", [r"'\'B2of2\'',x", r"'\'B2of2\'',?", "?,x"]),
        ("NumericToNominal", ["4,x", "?,?", "?,x"]),
        ("ReplaceMissingValues", ["4,x", "90,y", "1.666667,x"]),
        ("RemoveUseless -M 70", ["4,x", "90,?", "?,x"]),
        ("RemoveWithValues -L 1 -H -F", ["4,?", "90,?", "?,?"]),
    ],
)
def test_the_second_file_gets_what_the_first_taught(cli, folder, specification, rows):
    (folder / "t.arff").write_text(ARFF.partition("0,x")[0] + "4,x\n90,?\n?,x\n")
    member = specification.replace("Discretize", ATTRIBUTE + "Discretize")
    batch = "-b -i r.arff -o 1 -r t.arff -s 2"
    cli("weka.filters.MultiFilter", "-F", member, *batch.split())
    first, second = ((folder / name).read_text() for name in "12")
    assert first.partition("@data")[0] == second.partition("@data")[0]
    assert rows_of(second) == rows


@pytest.mark.parametrize("outputs", ["-o t.arff -s 2", "-o 1 -s t.arff", "-o 1 -s ./r.arff"])
def test_batch_mode_replaces_neither_input(cli, folder, outputs):
    (folder / "t.arff").write_text(ARFF)
    before = {path: path.read_text() for path in folder.iterdir()}
    status, _, err = cli(*f"weka.filters.AllFilter -b -i r.arff -r t.arff {outputs}".split())
    assert (status, "also an input" in err) == (2, True)
    assert {path: path.read_text() for path in folder.iterdir()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("outputs", ["-o /dev/full -s out", "-o out -s /dev/full"])
def test_batch_mode_writes_both_files_or_neither(cli, folder, outputs):
    status, _, err = cli(*f"weka.filters.AllFilter -b -i r.arff -r r.arff {outputs}".split())
    assert (status, "/dev/full: Cannot write" in err) == (2, True)
    assert not (folder / "out").exists()


def test_prepare_drops_and_bins_by_name():
    data = prepare(arffmine.read("r.arff"), PrepareOptions(drop="a,b", discretize="n", bins=2))
    assert [(a.name, a.labels) for a in data.attributes] == [("n", ("'(-inf-2]'", "'(2-inf)'"))]
    assert np.array_equal(data.column(0), [0, 0, 1])
    with pytest.raises(arffmine.OptionError, match="only numbers"):
        prepare(arffmine.read("r.arff"), PrepareOptions(discretize="a,b"))


def test_prepare_drops_items():
    baskets = arffmine.Transactions(CSR.from_lists([[0, 1, 2], [1], [2]]), ["a", "b", "c"])
    kept = prepare(baskets, PrepareOptions(drop="b"))
    assert (kept.labels, kept.baskets.tolist()) == (["a", "c"], [[0, 1], [], [1]])


def test_a_large_csv_is_typed_like_a_small_one(folder):
    rows = [f"{n / 8},{n}.50,{n if n % 9 else '?'}" for n in range(120_000)]
    (folder / "t.csv").write_text("\n".join(["a,b,c", *rows, "4d,0.50,", "+1,text,1"]))
    data = arffmine.run(f"{LOADER} t.csv").data
    assert [attribute.kind for attribute in data.attributes] == ["numeric", "string", "numeric"]
    assert data.column(0)[-3:].tolist() == [119_999 / 8, 4, 1]
    assert (data.attributes[1].labels[0], data.column(1)[-2]) == ("0.50", 0)
    assert np.array_equal(data.column(2)[-3:], [119_999, np.nan, 1], equal_nan=True)
