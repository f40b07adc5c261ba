"""Command lines as scripts and other shells write them, and questions about the data."""

import io
import shlex
import sys

import pytest

import arffmine
from arffmine.cli.asking import ask, question
from arffmine.options import split_line
from arffmine.wording import shell_line


@pytest.mark.parametrize(
    "start",
    [
        "java weka.associations.Apriori",
        "java -Xmx2g -cp weka.jar weka.associations.Apriori",
        "/usr/bin/java -classpath lib/a.jar lib/weka.jar -Dfile.encoding=UTF-8 weka.Run .Apriori",
        "-Xmx2g -cp weka.jar weka.Run -no-scan Apriori",
        "java --add-opens java.base/java.lang=ALL-UNNAMED weka.Run weka.associations.Apriori",
        "weka.Run .associations.Apriori",
        ".Apriori",
    ],
)
def test_a_whole_java_line_runs(cli, fixtures, start):
    status, out, _ = cli(*start.split(), "-t", fixtures / "weather.arff")
    plain = cli("weka.associations.Apriori", "-t", fixtures / "weather.arff").out
    assert status == 0
    assert out.partition("=== Eval")[0] == plain.partition("=== Eval")[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("java -jar weka.jar", "names none of Weka's classes"),
        ("weka.Run", "needs a class"),
        ("weka.Run .Discretize -i a.arff", "weka.filters.supervised.attribute.Discretize"),
        ("java weka.classifiers.trees.J48 -t a.arff", "J48 is not available"),
    ],
)
def test_a_java_line_that_cannot_run_says_why(cli, line, message):
    status, _, err = cli(*line.split())
    assert status == 2
    assert message in err


def test_a_pattern_of_file_names_is_expanded(cli, fixtures, tmp_path):
    for name in "a.txt", "b.txt":
        (tmp_path / name).write_bytes((fixtures / "weka_apriori.txt").read_bytes())
    status, out, _ = cli("compare", tmp_path / "*.txt", fixtures / "weather.arff")
    assert status == 0
    assert "a.txt" in out
    assert "b.txt" in out


def test_a_quoted_network_path_keeps_its_backslashes():
    line = r'-t "\\server\share\my data.arff" -find "\\d\\w"'
    assert split_line(line) == ["-t", r"\\server\share\my data.arff", "-find", r"\d\w"]


def test_a_suggested_command_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = ["rules", r"C:\a.csv", "--id", "Invoice ID", "--separator", ";", "--item", "$x"]
    assert shell_line(words) == r"""rules C:\a.csv --id "Invoice ID" --separator ";" --item '$x'"""


READINGS = [
    arffmine.Reading("pairs", "{tea}", {"id": ("Invoice ID",), "item": ("Product",)}),
    arffmine.Reading("a table", "", {"layout": "table"}),
]
ERROR = arffmine.AmbiguityError("Which is it?", READINGS, source="a.csv")
WORDS = ["rules", "a.csv", "--item", "old", "--closed", "-o", "my rules.csv"]


@pytest.mark.skipif(sys.platform == "win32", reason="shlex reads a POSIX shell's quotes")
def test_each_reading_ends_in_its_whole_command():
    first = question(ERROR, WORDS).splitlines()[1]
    assert first.startswith("  1. pairs, such as {tea}:  arffmine ")
    assert shlex.split(first.partition("arffmine ")[2]) == [
        *("rules", "a.csv", "--closed", "-o", "my rules.csv"),
        *("--id", "Invoice ID", "--item", "Product"),
    ]
    assert str(ERROR).endswith("2. a table:  layout='table'")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("typed", "chosen"), [("2\n", [*WORDS, "--layout", "table"]), ("\n", None), ("3\n", None)]
)
def test_a_reading_is_chosen_by_number_on_a_terminal(monkeypatch, typed, chosen):
    monkeypatch.setattr(sys, "stdin", Terminal(typed))
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert ask(ERROR, WORDS) == chosen


def test_nobody_is_asked_without_a_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n"))
    assert ask(ERROR, WORDS) is None
