"""The one look-up of an attribute."""

import pytest

from arffmine import OptionError
from arffmine.model.positions import attribute_index, attributes_named, in_range

NAMES = ["Invoice No.", "last", "2", "2020", "C"]


@pytest.mark.parametrize(
    ("word", "how", "index"),
    [
        ("Invoice No.", {}, 0),
        ("invoice_no", {}, 0),
        ("FIRST", {}, 0),
        ("last", {}, 1),
        ("last", {"weka": True}, 4),
        ("2", {}, 1),
        ("2", {"weka": True}, 1),
        ("2", {"start": None}, 2),
        ("0", {"start": 0}, 0),
        ("2020", {}, 3),
    ],
)
def test_names_and_positions(word, how, index):
    assert attribute_index(word, NAMES, **how) == index


def test_a_number_that_is_also_a_name_is_noted(caplog):
    attribute_index("2", NAMES)
    assert "For the attribute named '2', give 3." in caplog.text


def test_the_numbers_that_pandas_gives_are_names():
    assert attribute_index("1", ["0", "1", "2"]) == 1


@pytest.mark.parametrize("word", ["0", "6", "-1", "", "C++", "²", "9" * 30])
def test_other_words_are_refused(word):
    with pytest.raises(OptionError, match="position from 1 to 5"):
        attribute_index(word, NAMES)


def test_a_name_that_fits_two_is_refused():
    assert attribute_index("Milk", ["milk", "Milk"]) == 1
    with pytest.raises(OptionError, match="Several columns"):
        attribute_index("MILK", ["milk", "Milk"], noun="column")


def test_lists_of_names_have_no_positions():
    assert attributes_named(["2, c", "a,b"], [*NAMES, "a,b"]) == [2, 4, 5]
    with pytest.raises(OptionError, match="no attribute '1'"):
        attributes_named(["1"], NAMES)


def test_ranges():
    assert in_range("last,3-2", 4) == [3, 1, 2]
    assert in_range("last,3-2", 4, invert=True) == [0]
