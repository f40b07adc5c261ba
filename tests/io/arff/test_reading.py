"""What the reader accepts, repairs and refuses."""

import io
import random

import numpy as np
import pytest
from arff_texts import assert_paths_agree, parsed, random_arff, written
from contents import table_in

from arffmine import DataError, LimitError
from arffmine.io.arff import blocks
from arffmine.io.arff.reader import read_arff
from arffmine.io.arff.rows import RowReader
from arffmine.model.dataset import SparseCells


def arff(attributes, *rows):
    header = [f"@attribute {attribute}" for attribute in attributes.split(";")]
    return "\n".join(["@relation r", *header, "@data", *rows, ""]).encode()


def read(raw):
    return read_arff(io.BytesIO(raw))


@pytest.mark.parametrize("seed", range(4))
def test_blocks_and_lines_agree(seed):
    rng = random.Random(seed)
    for _ in range(20):
        assert_paths_agree(random_arff(rng, faults=seed % 3))


@pytest.mark.parametrize(
    "row",
    [
        "red,1.5,hi",
        " red , -1e3 , 'a, b' % it's \"5%\"",
        "\"red\"\t?\t'it\\'s',{2}",
        "{0 'dark red',2 \"baker's\"} {0.5}",
        "{1 7,2 ?}",
    ],
)
def test_usual_rows_are_never_read_line_by_line(row, monkeypatch):
    raw = arff("a {red,'dark red'};b numeric;c string", *[row] * 1000)
    expected = written(parsed(raw, by_blocks=False))
    monkeypatch.delattr(RowReader, "read")
    assert written(read(raw.replace(b"\n", b"\r\n"))) == expected


def test_too_many_label_lists_for_one_table(monkeypatch):
    monkeypatch.setattr(blocks, "MAX_TABLE", 0)
    assert_paths_agree(arff("a {x,y};b {y,z}", "x,z", "y,?"))
    assert_paths_agree(arff("a {x,y};b {y,z}", "z,z"))


@pytest.mark.parametrize(
    ("untidy", "clean"),
    [
        (
            arff("a {dark red,pale red}", "pale red"),
            arff("a {'dark red','pale red'}", "'pale red'"),
        ),
        (arff("a {dark red,blue}", "'dark red'"), arff("a {'dark red',blue}", "'dark red'")),
        (arff("a {p q,r};b {x y,z}", "r,x y"), arff("a {'p q',r};b {'x y',z}", "r,'x y'")),
        (arff("a {x y,z}", "y"), arff("a {x,y,z}", "y")),
        (arff("a {it's,he's}", "he's"), arff('a {"it\'s","he\'s"}', '"he\'s"')),
        (arff("a {\nx, % one\ny\nz}", "z"), arff("a {x,y,z}", "z")),
        (arff("due date {x};real size real"), arff("'due date' {x};'real size' real")),
        (arff("start date date;baker's string"), arff("'start date' date;\"baker's\" string")),
        (
            arff("a {x};b real;c string", ",2,", "x,1,"),
            arff("a {x};b real;c string", "?,2,?", "x,1,?"),
        ),
        (arff("a real;b string", '1, 6" pot ,{2}'), arff("a real;b string", "1,'6\" pot',{2}")),
        (
            arff("a real;b {x,y z}", "{1 y z,0 inf}"),
            arff("a real;b {x,'y z'}", "{0 Infinity,1 'y z'}"),
        ),
        (arff("a {x};b real", "x\xa01"), arff("a {x};b real", "x,1")),
    ],
)
def test_an_untidy_file_reads_as_its_clean_twin(untidy, clean):
    assert written(read(untidy)) == written(read(clean))


@pytest.mark.parametrize(
    ("raw", "line", "cause"),
    [
        (b"a,b\n1,2\n", 1, "starts with @relation"),
        (arff("a(x,y)"), 2, "braces"),
        (arff("a nominal {x,y}"), 2, "unknown type 'nominal'"),
        (arff("a {x y x}", "x"), 2, "twice"),
        (arff("a date q"), 2, "not a date pattern"),
        (arff("a {x,50%}"), 2, "never closed"),
        (arff("a {x y,z}", "x", "x y"), 2, "both whole and cut"),
        (arff("a {x};b real", "x;1"), 5, "semicolons"),
        (arff("a {x};b real", "x,1,5"), 5, "needs 2 values, but has 3"),
        (arff("a {x};b real", "x,", "1"), 5, "next line"),
        (arff("a {x}", *["x"] * 200_000, "X"), 200_004, "Did you mean 'x'"),
        (arff("a relational\n@end a", "?"), 3, "needs @attribute lines"),
        (arff("a date yyyy-MM-dd", "2021-03-04 05:06"), 4, "not a date"),
        (arff("a string", "'it''s'"), 4, "has 2"),
        (arff("a relational;b real\n@end a", "'1\\nx'"), 6, "not a number"),
        (arff("a date yyyy-MM-dd", *["2021-02-28"] * 999, "2021-02-29"), 1003, "not a date"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_line_and_cause(raw, line, cause):
    with pytest.raises(DataError, match=cause) as caught:
        read(raw)
    assert caught.value.line == line


def test_nesting_has_a_limit():
    with pytest.raises(LimitError, match="nested"):
        read(b"@relation r\n" + b"@attribute a relational\n" * 5000)


def test_rows_that_spell_out_the_only_label_omit_what_is_absent(caplog):
    assert table_in(read(arff("a {t};b {t};c real", "{0 t}", "{1 t}"))) == [
        ["t", None, 0],
        [None, "t", 0],
    ]
    assert len(caplog.messages) == 1
    assert table_in(read(arff("a {t};b {t}", "{0 t}", "{1 ?}"))) == [["t", "t"], ["t", None]]
    assert table_in(read(arff("a {t};b real", "{1 2}"))) == [["t", 2]]
    assert len(caplog.messages) == 1


@pytest.mark.parametrize("by_blocks", [False, True])
def test_wide_dense_baskets_keep_only_what_is_present(by_blocks):
    rows = [",".join("t" if i == row else "?" for i in range(100)) for row in range(100)]
    data = parsed(arff(";".join(f"a{i} {{t}}" for i in range(100)), *rows), by_blocks=by_blocks)
    assert isinstance(data.cells, SparseCells)
    assert data.cells.values.nbytes == data.cells.attributes.values.nbytes == 100
    assert written(data).decode().split("\n")[-101:-1] == rows


def test_dates_are_utc_whatever_their_width():
    moments = np.random.default_rng(0).integers(-(10**13), 10**13, 500).astype("M8[ms]")
    raw = arff("d date \"yyyy-MM-dd'T'HH:mm:ss.SSS\"", *map(str, moments))
    for text in (raw, raw.replace(b"-0", b"-")):
        assert read(text).column(0).tolist() == moments.astype(np.int64).tolist()


def test_a_week_year_beside_a_day_is_the_year():
    assert written(read(arff("d date YYYY-MM-dd", "2021-12-30"))).endswith(b"\n2021-12-30\n")
