"""Workbooks of every type, and the cells that need care."""

import io
from datetime import timedelta
from zipfile import ZipFile

import pytest
import xlsxwriter
from contents import baskets_in, sequences_in

import arffmine

PAIRS = [["id", "item"], [1, "tea"], [1, "jam"], [2, "tea"]]


def book_with(path, rows, change=lambda book, sheet: None):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 1, row)  # from B2
        change(book, sheet)
    return path


@pytest.mark.parametrize("name", ["a.xlsx", "a.xlsm", "a.xls", "a.csv"])
def test_a_workbook_is_known_by_its_content(name, tmp_path):
    path = book_with(tmp_path / name, PAIRS)
    for source in path, io.BytesIO(path.read_bytes()):
        assert baskets_in(arffmine.read(source)) == [["jam", "tea"], ["tea"]]


@pytest.mark.parametrize("name", ["pairs.xls", "pairs.ods"])
def test_other_types(fixtures, name):
    assert baskets_in(arffmine.read(fixtures / name)) == [["jam", "tea"], ["tea"]]


def test_a_web_page_named_as_a_workbook(tmp_path):
    (tmp_path / "a.xls").write_text("<html><table><tr><td>tea, jam</td></tr></table></html>")
    with pytest.raises(arffmine.DataError, match="web page"):
        arffmine.read(tmp_path / "a.xls")


def test_a_hidden_sheet_is_read_only_if_it_is_named(tmp_path):
    def add_hidden(book, _):
        hidden = book.add_worksheet("secret")
        hidden.write_column(0, 0, list("abcdefg"))
        hidden.hide()

    path = book_with(tmp_path / "a.xlsx", PAIRS, add_hidden)
    assert len(arffmine.read(path)) == 2
    assert len(arffmine.read(path, sheet="secret", layout="baskets", header="no")) == 7


def test_an_error_is_missing_and_its_cell_is_named(tmp_path, caplog):
    def fail(_, sheet):
        sheet.write_formula("C4", "=NA()", None, "#N/A")

    assert baskets_in(arffmine.read(book_with(tmp_path / "a.xlsx", PAIRS, fail))) == [["tea"]] * 2
    assert "#N/A is read as missing, in 'C4'" in caplog.text


def test_a_formula_with_no_stored_value_is_refused(tmp_path):
    made = book_with(tmp_path / "a.xlsx", PAIRS, lambda _, s: s.write_formula("C4", '=LOWER("A")'))
    with ZipFile(made) as old, ZipFile(tmp_path / "b.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</f><v>0</v>", b"</f><v/>"))
    with pytest.raises(arffmine.DataError, match="formulas in 'C4' have no stored value"):
        arffmine.read(tmp_path / "b.xlsx")


def test_leading_zeros_that_a_format_shows(tmp_path):
    def pad(book, sheet):
        sheet.write_number("C4", 501, book.add_format({"num_format": "00000"}))

    assert baskets_in(arffmine.read(book_with(tmp_path / "a.xlsx", PAIRS, pad)))[0][0] == "00501"


def test_durations_are_times(tmp_path):
    def add_times(book, sheet):
        for row, hours in (2, 30), (3, 12):
            hours_shown = book.add_format({"num_format": "[h]:mm"})
            sheet.write_datetime(row, 2, timedelta(hours=hours), hours_shown)

    rows = [["id", "time", "item"], [1, 0, "b"], [1, 0, "a"]]
    events = arffmine.read(book_with(tmp_path / "a.xlsx", rows, add_times), layout="events")
    assert sequences_in(events) == {"1": [["a"], ["b"]]}
    assert events.times.tolist() == [12 * 3600, 30 * 3600]
