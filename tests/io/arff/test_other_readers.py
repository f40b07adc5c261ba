"""The real Weka and liac-arff as judges of what we read and write. ARFF_RUNS=2000 runs longer."""

import io
import os
import random
import subprocess
from dataclasses import replace
from pathlib import Path

import arff
import numpy as np
import pytest
from arff_texts import random_arff, written
from contents import table_in

import arffmine
from arffmine.io.arff.liac import from_liac, to_liac
from arffmine.io.arff.reader import read_arff

RUNS = int(os.environ.get("ARFF_RUNS", "60"))
AWKWARD = [*"ab1 ,'\"%{}?\t\n\r\\é大\xa0\x01\x1e@", "x\u2003", "' ", '" ', "@data"]
DATES = {
    "yyyyMMdd": ["20210304", "2021034"],
    "yyyy-MM-dd": ["1500-02-29", "1582-10-04", "21-3-4", "2021-03-04 and more"],
    "EEE, MMMM d, yyyy h:mm a": ["Thursday, mar 4, 2021 12:06 am", "Fri, May 7, 2021 5:06 PM"],
    "yyyy-MM-dd'T'HH:mm:ss.SXXX": ["2021-03-04T05:06:07.45+02:00", "2021-03-04T05:06:07.1Z"],
    "yyyy-DDD kk Z": ["2020-366 24 -0330", "2021-60 1 GMT+2:00"],
    "YYYY-ww-u": ["2021-10-3", "2022-01-1"],
    "yyyy G hh''mm": ["44 BC 12'30"],
}


@pytest.fixture
def weka_reads(weka, tmp_path):
    """What a class prints for each text, or None where it fails."""

    def run(texts, command="weka.filters.AllFilter\t-i"):
        paths = [tmp_path / f"{number}.arff" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text)
        runner = Path(__file__).parents[2] / "filters" / "RunMains.java"
        classpath = weka("--classpath").strip()
        java = ["java", "-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-cp", classpath, runner]
        jobs = "".join(f"{command}\t{path}\n" for path in paths)
        parts = subprocess.check_output(java, input=jobs.encode()).split(b"\0")
        pairs = zip(parts[:-1:2], parts[1::2], strict=True)
        return [None if b"Exception" in err or not out else out for out, err in pairs]

    return run


def as_filtered(data):
    return written(replace(data, relation=data.relation + "-weka.filters.AllFilter"), 6)


def awkward_table(rng):
    """As liac-arff's dictionary. liac-arff cannot read a name that needs an escape."""

    def texts(count, parts=AWKWARD):
        found = ("".join(rng.choices(parts, k=rng.randint(0, 4))) for _ in range(count))
        return list(dict.fromkeys(found))

    plain = [*"a ,%{}é", rng.choice("'\"")]
    names = [f"{i}{texts(1, plain)[0]}z" for i in range(3)]
    labels, strings = texts(4), texts(4)
    rows = [
        [rng.choice([*labels, None]), rng.choice([*strings, None]), rng.gauss(0, 1) ** 9]
        for _ in range(4)
    ]
    attributes = list(zip(names, [labels, "STRING", "NUMERIC"], strict=True))
    return {"description": "", "relation": names[0], "attributes": attributes, "data": rows}


def test_weka_agrees(weka_reads):
    """One run of Java judges random files, dates, what we write, and what `check` says of it."""
    rng = random.Random(0)
    texts = [random_arff(rng, faults=run % 2) for run in range(RUNS)]
    for pattern, dates in DATES.items():
        rows = "".join(f'"{date}"\n' for date in dates)
        texts.append(f'@relation r\n@attribute d date "{pattern}"\n@data\n{rows}'.encode())
    texts.append(b"@relation r\n@attribute n real\n@data\n1,{'2}\n")
    tables = [from_liac(awkward_table(rng)) for _ in range(RUNS // 2)]
    outputs = weka_reads([*texts, *map(written, tables)])
    for text, output in zip(texts, outputs, strict=False):
        verdict = arffmine.check(io.BytesIO(text)).weka
        assert (verdict == "refuses") == (output is None), text
        if verdict == "reads":
            assert as_filtered(read_arff(io.BytesIO(text))) == output, text
    assert outputs[len(texts) :] == list(map(as_filtered, tables))


def test_the_summary_is_wekas(weka_reads, tmp_path):
    rng = random.Random(2)
    texts = [random_arff(rng) for _ in range(RUNS)]
    numbers = ["0", "-0", "1.000000000001", "Infinity"]
    numbers += [str(limit + step) for limit in (2**31, -(2**31)) for step in (-1, 0)]
    for name, rows in [
        ("a" * 24 + "🍎", numbers),
        ("🍎 and a name that is far too long", []),
        ("n", ["?"] * 100_001 + list(map(str, range(100_001)))),
    ]:
        texts.append(
            "\n".join(["@relation r", f"@attribute '{name}' real", "@data", *rows]).encode()
        )
    outputs = weka_reads(texts, "weka.core.Instances")
    for number, output in enumerate(outputs):
        summary = arffmine.run(["weka.core.Instances", tmp_path / f"{number}.arff"])
        assert str(summary).encode(errors="replace") == output, texts[number][:2000]


@pytest.mark.parametrize("sparse", [False, True])
def test_what_we_write_reads_back_here_and_in_liac(sparse):
    rng = random.Random(1)
    for _ in range(3 * RUNS):
        table = awkward_table(rng)
        text = written(replace(from_liac(table), sparse_rows=np.full(4, sparse)))
        assert to_liac(read_arff(io.BytesIO(text))) == table
        assert arff.loads(text.decode()) == table, text


@pytest.mark.parametrize("shape", [arff.DENSE, arff.LOD, arff.COO])
@pytest.mark.parametrize("encoded", [False, True])
def test_every_shape_of_liacs_dictionary(shape, encoded):
    text = "@relation r\n@attribute a {p,q}\n@attribute b real\n@data\n{0 q}\n{0 ?}\n{1 2.5}\n"
    data = from_liac(arff.loads(text, encode_nominal=encoded, return_type=shape))
    assert table_in(data) == [["q", 0], [None, 0], ["p", 2.5]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["1"], "2 values"),
        (["z", 1], "not a label"),
        (["1", "x"], "numeric"),
        ([1, 1], "positions"),
    ],
)
def test_a_bad_dictionary(row, cause):
    with pytest.raises(arffmine.DataError, match=cause):
        from_liac({"attributes": [("a", ["1", "0"]), ("b", "REAL")], "data": [row]})
