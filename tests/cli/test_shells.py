"""The real program in this system's own shell. CI runs these on Windows' Python as well."""

import subprocess
import sys

import pytest

from arffmine.wording import shell_line

PROGRAM = [sys.executable, "-m", "arffmine"]


def in_shell(line, folder):
    """`line` starts with the word `arffmine`."""
    line = shell_line(PROGRAM) + line.removeprefix("arffmine")
    return subprocess.run(line, shell=True, cwd=folder, capture_output=True, encoding="utf-8")


def test_a_closed_pipe_ends_it_quietly(fixtures):
    words = ["rules", fixtures / "weather.arff", "--min-count", "1", "--min-confidence", "0.01"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, *words], **pipes) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 141)


def test_a_pattern_names_several_files(tmp_path):
    for name in "a.csv", "b.csv":
        (tmp_path / name).write_text("tea,jam\ntea\ntea,oat,jam\n")
    done = in_shell("arffmine itemsets *.csv --min-count 6 --format csv", tmp_path)
    assert done.stdout.splitlines()[1].startswith('"{tea}",6,')


def test_each_offered_command_runs(tmp_path):
    dates = ["01/02/2024", "03/01/2024"]
    rows = [
        f"c{id},{date},{item}" for id in range(4) for date, item in zip(dates, "ab", strict=True)
    ]
    (tmp_path / "my sales & more.csv").write_text("\n".join(["Customer ID,Date,Item", *rows]))
    words = [
        "arffmine",
        "sequences",
        "my sales & more.csv",
        "--id",
        "Customer ID",
        "--min-count",
        "4",
    ]
    asked = in_shell(shell_line(words), tmp_path)
    offers = [line[line.index(":  arffmine ") + 3 :] for line in asked.stderr.splitlines()[1:]]
    assert asked.returncode == 2
    answers = "".join(in_shell(offer, tmp_path).stdout for offer in offers)
    assert "<{a}{b}>" in answers
    assert "<{b}{a}>" in answers


def test_any_name_is_printed_as_utf_8(tmp_path):
    (tmp_path / "a.csv").write_text("牛乳,café\n牛乳,café,thé\n牛乳\n", encoding="utf-8")
    assert "{café, 牛乳}" in in_shell("arffmine itemsets a.csv --min-count 2", tmp_path).stdout


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_an_output_that_another_program_holds_open(fixtures, tmp_path):
    words = ["rules", fixtures / "baskets.csv", "-o", tmp_path / "r.csv"]
    with (tmp_path / "r.csv").open("w"):
        done = subprocess.run([*PROGRAM, *words], capture_output=True, text=True)
    assert done.returncode == 2
    assert "close it" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["r.csv"]
