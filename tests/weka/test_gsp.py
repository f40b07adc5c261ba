"""GSP against the real Weka. Set GSP_RUNS for more random runs, and GSP_SEED for other ones."""

import json
import os
import random
import re

import pytest

import arffmine
from arffmine.weka.miners.gsp import FAULTS

GSP = "weka.associations.GeneralizedSequentialPatterns"
HEADER = "@relation r\n@attribute id {1,2}\n@attribute a {x,y}\n@attribute b {p,q}\n@data\n"
ROWS = "1,x,p\n1,y,q\n2,x,p\n2,y,q\n"


def untimed(text):
    return re.sub(r"Elapsed time: \S+|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", "", str(text))


def random_job(rng):
    """A file and options on which Weka is right: adjacent rows, every id used, nothing missing."""
    sizes = [rng.randint(1, 4) for _ in range(rng.randint(1, 4))]
    ids = rng.sample(range(20), rng.randint(3, 9))
    labels = [
        rng.sample(["a", "b", "c", "d", "'e f'", "'50%'", "é", "'{g}'"], size) for size in sizes
    ]
    lines = ["@relation random", f"@attribute id {{{','.join(map(str, sorted(ids)))}}}"]
    lines += [f"@attribute a{at} {{{','.join(own)}}}" for at, own in enumerate(labels)] + ["@data"]
    lines += [
        ",".join([str(id_), *map(rng.choice, labels)])
        for id_ in ids
        for _ in range(rng.randint(1, 9 // len(sizes) + 1))
    ]
    options = ["-S", rng.choice(["0.5", "0.55", "0.6", "0.75", "0.9", "1.0", "1.1"])]
    if rng.random() < 0.3:
        required = rng.choices(range(len(sizes)), k=rng.randint(1, 2))
        options += ["-F", ",".join(map(str, required))]
    return "\n".join(lines) + "\n", options + ["-D"] * (rng.random() < 0.2)


def test_random_runs_print_what_weka_prints(weka, tmp_path):
    rng, jobs = random.Random(int(os.environ.get("GSP_SEED", 0))), {}
    for run in range(int(os.environ.get("GSP_RUNS", 40))):
        text, options = random_job(rng)
        (path := tmp_path / f"{run}.arff").write_text(text, encoding="utf-8")
        jobs[path.with_suffix(".txt")] = [GSP, "-t", str(path), *options]
    lines = ["\t".join([str(output), *words]) + "\n" for output, words in jobs.items()]
    weka("--3.6", "--batch", stdin="".join(lines))
    for output, words in jobs.items():
        result = arffmine.run(words)
        assert untimed(result) == untimed(output.read_text(encoding="utf-8")), words
        assert result.run.faults == ()


@pytest.mark.parametrize(("support", "patterns"), [(0.9, 8), (0.6, 31)])
def test_the_lecture(shared, support, patterns):
    assert (
        len(arffmine.gsp(shared / "conformance/data/reading.arff", min_support=support)) == patterns
    )


@pytest.fixture
def arff(tmp_path):
    def write(text):
        (tmp_path / "data.arff").write_text(text)
        return tmp_path / "data.arff"

    return write


@pytest.mark.parametrize(
    ("fault", "text", "options"),
    [
        ("rows_apart", HEADER + "1,x,p\n2,x,p\n1,y,q\n2,y,q\n", {}),
        ("unused_id", HEADER.replace("{1,2}", "{0,1,2}") + ROWS, {}),
        ("id_type", HEADER.replace("{1,2}", "numeric") + ROWS, {}),
        ("id_type", HEADER.replace("{1,2}", "string") + ROWS, {}),
        ("missing_id", HEADER + "?,y,p\n" + ROWS, {}),
        ("missing_values", HEADER + ROWS + "2,?,?\n", {}),
        ("zero_threshold", HEADER + ROWS, {"min_support": 0.1}),
        ("row_weights", HEADER + ROWS + "1,x,q,{0}\n2,x,q,{0}\n", {}),
        (
            "id_position",
            "@relation r\n@attribute a {x,y}\n@attribute id {1,2}\n@attribute b {p,q}\n@data\n"
            "x,1,p\ny,1,q\nx,2,p\ny,2,q\n",
            {"id_index": "id"},
        ),
    ],
)
def test_a_fault_gives_the_clean_report_and_one_note(arff, caplog, fault, text, options):
    clean = untimed(arffmine.gsp(arff(HEADER + ROWS)))
    result = arffmine.gsp(arff(text), **options)
    assert untimed(result) == clean
    assert list(result.run.faults) == [fault]
    assert caplog.messages == [FAULTS[fault]]


def test_a_weight_repeats_the_row(arff):
    repeated = untimed(arffmine.gsp(arff(HEADER + "1,x,p\n1,x,p\n2,x,q\n2,x,q\n")))
    assert untimed(arffmine.gsp(arff(HEADER + "1,x,p,{2}\n2,x,q,{2}\n"))) == repeated


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        (HEADER, [], "at least one row"),
        (HEADER + ROWS, ["-I", "3"], "-I: .* 0 to 2"),
        (HEADER + ROWS, ["-F", "2"], "-F: .* 0 to 1"),
        (HEADER + ROWS, ["-S", "-1"], "at least 0"),
        (HEADER + "1,x,p,{0.5}\n", [], "weight 0.5"),
        (HEADER.replace("{p,q}", "numeric") + "1,x,3\n", [], "'b' is numeric.*--discretize"),
        (HEADER + "1,x,p\n1,y,q\n" * 40, [], "memory budget.*Raise -S"),
    ],
)
def test_refusals(cli, arff, text, words, message):
    status, out, err = cli(GSP, "-t", arff(text), *words)
    assert (status, out) == (2, "")
    assert re.search(message, err)


def test_the_advised_support_finds_patterns(cli, arff):
    path = arff(HEADER.replace("{1,2}", "{1,2,3}") + "1,x,p\n2,x,q\n3,y,q\n")
    _, out, err = cli("gsp", path)
    assert "Total number of frequent sequences: 0" in out
    assert "[1] <{x}> (2)" in cli("gsp", path, "-S", re.search(r"-S (\S+)", err)[1]).out


def test_binning_spares_a_numeric_id(arff):
    header = "@relation r\n@attribute id numeric\n@attribute n numeric\n@data\n"
    result = arffmine.gsp(arff(header + "1,0\n2,0\n90,9\n"), bins=2, min_support=0.6)
    assert [(pattern.count, pattern.support) for pattern in result] == [(2, 2 / 3)]


def test_explorer_frame(cli, fixtures):
    out = cli("gsp", fixtures / "lunches.arff", "-F", "drink", "--explorer").out
    assert f"Scheme:       {GSP} -S 0.9 -I 0 -F 1\n" in out
    assert "Evaluation" not in out


def test_json_names_the_attributes_and_the_threshold_used(cli, fixtures):
    saved = json.loads(cli("gsp", fixtures / "lunches.arff", "--format", "json").out)
    assert saved["facts"]["min_count"] == 3
    assert saved["sequences"][3]["sequence"] == [["dish=soup"], ["drink=tea"]]


def test_lists_and_csv_are_read_as_sequences(tmp_path):
    (path := tmp_path / "rows.csv").write_text("id,page\n1,a\n1,b\n2,a\n2,c\n2,b\n")
    for data in (path, [["a", "b"], ["a", "c", "b"]]):
        assert "[1] <{a}{b}> (2)" in str(arffmine.gsp(data))
