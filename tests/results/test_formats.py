"""A result as a list, a table, CSV, JSON and a DataFrame."""

import csv
import io
import json
import math
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from awkward import AWKWARD, HOSTILE, KINDS, mined

import arffmine
from arffmine.io.text.spreadsheet import escape_formula, unescape_formula
from arffmine.results import listing
from arffmine.results.patterns import Patterns

BASKETS = [list(basket) for basket in ("ABC", "AB", "BCD", "AC", "BD", "ACD")]


def text_of(result, format):
    return "".join(result.render(format))


def strict_json(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


@pytest.fixture
def rules():
    return arffmine.rules(BASKETS, min_count=2, min_confidence=0.5, measures="conviction")


def test_indexing_agrees_with_a_list(rules):
    listed = list(rules)
    assert [rules[0], rules[-1], rules[np.int64(2)]] == [listed[0], listed[-1], listed[2]]
    assert list(rules[7:1:-2]) == listed[7:1:-2]
    assert list(rules[[3, 0]]) == [listed[3], listed[0]]
    assert list(rules[[]]) == []
    assert list(rules[rules.to_pandas().lift > 1]) == [rule for rule in listed if rule.lift > 1]
    with pytest.raises(IndexError):
        rules[len(listed)]


def test_the_order_is_worked_out_once_and_only_when_looked_at(rules):
    calls, size = [], len(rules)

    def backwards(first):
        calls.append(1)
        return np.arange(size)[::-1]

    extra = {"level": np.arange(size)}
    result = Patterns(rules.listing.found, rules.origin, extra=extra, order=backwards)
    assert (len(result), calls) == (size, [])
    assert list(result) == list(rules)[::-1]
    assert list(result[:2].to_pandas().level) == [size - 1, size - 2]
    assert calls == [1]


def test_importing_the_base_class_loads_no_format():
    code = "import sys, arffmine.results.patterns; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"json", "csv", "orjson", "jinja2", "arffmine.results.listing"} & set(loaded)


def test_the_table():
    baskets = [["tea", "牛乳"]] * 3 + [["tea"]]
    assert str(arffmine.rules(baskets, min_count=1, min_confidence=0.5, measures="conviction")) == (
        "premise  consequence  count  support  confidence   lift  conviction\n"
        "{牛乳}   {tea}            3    0.750       1.000  1.000         nan\n"
        "{tea}    {牛乳}           3    0.750       0.750  1.000       1.000\n"
    )


def test_a_rare_pattern_keeps_three_digits():
    result = arffmine.itemsets([["a"]] * 29_999 + [["b"]], min_count=1)
    assert str(result).split()[-1] == "0.0000333"


@pytest.mark.parametrize("kind", KINDS)
def test_the_table_is_aligned_and_has_no_controls(kind):
    from wcwidth import wcswidth

    result = mined(kind, AWKWARD)
    lines = str(result).encode().decode().splitlines()
    assert len(lines) == len(result) + 1
    assert {wcswidth(line) for line in lines} == {len(lines[0])}  # -1 if any has a control
    assert "\u202e" not in str(result)


def test_one_very_long_name_does_not_widen_the_other_rows():
    lines = str(arffmine.itemsets([["a"], ["a"], ["x" * 5000]], min_count=1)).splitlines()
    assert [len(line) < 30 for line in lines] == [True, True, False]


def test_csv_has_unrounded_measures_and_the_counts(rules):
    rows = list(csv.DictReader(io.StringIO(text_of(rules, "csv"))))
    (row,) = (row for row in rows if (row["premise"], row["consequence"]) == ("{D}", "{B}"))
    assert len(rows) == len(rules)
    assert [row[name] for name in ("count", "premise_count", "total")] == ["2", "3", "6"]
    assert (float(row["confidence"]), row["format_version"]) == (2 / 3, "1")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("kind", KINDS)
def test_no_name_becomes_a_formula(kind, separator):
    for line in text_of(mined(kind, AWKWARD), "csv").splitlines():
        for cell in next(csv.reader([line], delimiter=separator)):
            assert not re.match(r"\{?\s*[=+@]|-x", cell)


def test_escaping_a_formula_can_be_undone():
    rng = random.Random(1)
    for _ in range(3000):
        text = "".join(rng.choices("'=+-@\t\r 5.ex", k=rng.randint(0, 5)))
        assert unescape_formula(escape_formula(text)) == text
        assert not escape_formula(text).startswith(("=", "@", "\t", "\r"))
    assert [escape_formula(text) for text in ("-5", "-1e-3", "-x", "-1+1")] == [
        "-5",
        "-1e-3",
        "'-x",
        "'-1+1",
    ]


def test_json_is_valid_with_infinite_and_undefined_measures():
    baskets = [["all", "x", "y"], ["all", "y"], ["all"]]
    result = arffmine.rules(baskets, min_count=1, min_confidence=1, measures="conviction")
    document = strict_json(text_of(result, "json"))
    found = {(*r["premise"], *r["consequence"]): r["conviction"] for r in document["rules"]}
    assert (document["version"], found["x", "y"], found["x", "all"]) == (1, "Infinity", None)


def test_a_weka_run_gives_the_threshold_that_was_really_used(fixtures):
    """The last step is cut short at -M, and Weka's header then prints a support of 0.22."""
    result = arffmine.run(["apriori", fixtures / "weather.arff", "-M", "0.17", "-N", "1000"])
    row = next(csv.DictReader(io.StringIO(text_of(result, "csv"))))
    assert (row["min_support"], row["min_count"]) == ("0.17", "2")
    assert strict_json(text_of(result, "json"))["facts"]["min_count"] == 2


@pytest.mark.parametrize("kind", KINDS)
def test_the_frame_and_json_agree_with_the_patterns(kind):
    result = mined(kind, AWKWARD)
    frame = result.to_pandas()
    saved = strict_json(text_of(result, "json").encode())[kind.split()[-1]]
    sides = list(result.listing.sides)
    assert frame["count"].dtype == np.int64
    for pattern, row, entry in zip(result, frame.to_dict("records"), saved, strict=True):
        items = [pattern.premise, pattern.consequence] if len(sides) > 1 else [pattern[0]]
        assert [row[side] for side in sides] == items
        assert [entry[side] for side in sides] == json.loads(json.dumps(items))
        assert row["count"] == entry["count"] == pattern.count
        assert math.isclose(row["support"], pattern.support) and entry["support"] == row["support"]


@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_blocks_leave_no_seams(format, monkeypatch):
    result = mined("rules", AWKWARD)
    whole = text_of(result, format)
    monkeypatch.setattr(listing, "BLOCK_CELLS", 200)
    assert text_of(result, format) == whole


def test_an_empty_result_in_every_form(rules):
    empty = rules[:0]
    assert (str(empty), repr(empty)) == ("No rules.\n", "0 rules in 6 baskets")
    assert text_of(empty, "csv") == text_of(rules, "csv").splitlines(keepends=True)[0]
    assert strict_json(text_of(empty, "json"))["rules"] == []
    assert list(empty.to_pandas()) == list(rules.to_pandas())


def test_a_notebook_shows_the_first_rows_as_text():
    result = mined("rules", HOSTILE)
    assert repr(result).endswith(f"... and {len(result) - 10} more")
    shown = result._repr_html_()
    assert shown.count("<tr>") == 21
    assert "&lt;/script&gt;&lt;img" in shown and "<img" not in shown
