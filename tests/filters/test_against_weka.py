"""Seeded random filter and converter runs, compared with the real Weka's output.

FILTER_RUNS=2000 makes it a long comparison.
"""

import os
import random
import re
import subprocess
from itertools import chain
from pathlib import Path

import pytest

RUNS = int(os.environ.get("FILTER_RUNS", "200"))
ATTRIBUTE = "weka.filters.unsupervised.attribute."
INSTANCE = "weka.filters.unsupervised.instance."
SUPERVISED = "weka.filters.supervised.attribute.Discretize"
IGNORE_CLASS = "-unset-class-temporarily"
WORDS = ["red", "Red", "a b", "x,y", "it's", "50%", "{z}", "é", "1", "2.0", "p;q", "\\"]
SPREAD = "-spread-attribute-weight"
RANGES = ["first-last", "1", "2-3", "3,1", "last", "first,3-last", "3-2"]
LABEL_RANGES = ["first-last", "1", "2,1", "last", "2-last", "1,3"]
POSITIONS = ["first", "2", "3", "last"]
RANGE = {"-R": RANGES, "-V": None}
LABELLING = {**RANGE, "-Y": None, "-D": None, SPREAD: None, "-precision": [2, 4, 9]}
UNSUPERVISED = {
    **LABELLING,
    **dict.fromkeys(["-F", "-O", IGNORE_CLASS]),
    "-B": [1, 2, 3, 4, 5, 25],
    "-M": [-1, 0.5, 2, 3, 7.5, 20],
}
# Each filter's flags, with the values to try, or None for a switch.
FLAGS = {
    ATTRIBUTE + "Discretize": UNSUPERVISED,
    ATTRIBUTE + "PKIDiscretize": UNSUPERVISED,
    SUPERVISED: {**LABELLING, "-E": None, "-K": None},
    ATTRIBUTE + "NumericToNominal": RANGE,
    ATTRIBUTE + "StringToNominal": {"-R": RANGES, "-V": ["dummy"]},
    ATTRIBUTE + "NumericToBinary": {**RANGE, IGNORE_CLASS: None},
    ATTRIBUTE + "NominalToBinary": {**RANGE, "-N": None, "-A": None, SPREAD: None},
    ATTRIBUTE + "Remove": RANGE,
    ATTRIBUTE + "RemoveType": {"-T": ["nominal", "numeric", "String", "date"], "-V": None},
    ATTRIBUTE + "RemoveUseless": {"-M": [2, 5.5, 25, 50, 100]},
    ATTRIBUTE + "Reorder": {"-R": [*RANGES, "last-first", "2-last,1", "last,1-last", "1,2,1"]},
    ATTRIBUTE + "RenameAttribute": {
        **RANGE,
        "-find": ["a", " ", r"(\w) (?<n>\d)", "[0-2]$", ".*", r"^|\s", "(?i)A(x)?"],
        "-replace": ["b", "$0_$0", "it's $01", r"\$\\", "é%", '"$0"'],
        **dict.fromkeys(["-remove", "-all"]),
    },
    ATTRIBUTE + "RenameNominalValues": {
        "-R": [*RANGES, "a 1,a 3"],
        "-N": ["no:yes,yes:no", "red:pink, a b : c,1:2.0", "RED:é,É:e,maybe:no", "it's:50%"],
        **dict.fromkeys(["-V", "-I"]),
    },
    ATTRIBUTE + "MergeManyValues": {
        "-C": POSITIONS,
        "-L": ["other", "a b", "no", "red"],
        "-R": LABEL_RANGES,
        IGNORE_CLASS: None,
    },
    ATTRIBUTE + "ReplaceMissingValues": {IGNORE_CLASS: None},
    INSTANCE + "RemoveWithValues": {
        "-C": POSITIONS,
        "-S": [-1, 1, 0.002, 30, 1.62e12],
        "-L": LABEL_RANGES,
        **dict.fromkeys(["-V", "-M", "-H", "-F"]),
    },
    INSTANCE + "NonSparseToSparse": {"-M": None},
    INSTANCE + "SparseToNonSparse": {},
    "weka.filters.AllFilter": {},
}


def quoted(text):
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"


def random_column(rng, kind, classes):
    """A type and its cells. Numbers lean on the class, so that MDL finds cuts."""
    if kind == "numeric":
        scale, decimals = rng.choice([(1, 0), (1, 1), (30, 0), (5, 3), (1e-3, 8), (1e6, 2)])
        lean = rng.choice([0, 2, 4])
        return kind, [str(round(rng.gauss(lean * c, 1) * scale, decimals) + 0) for c in classes]
    if kind == "date":
        return "date yyyy-MM-dd", [f"202{c}-0{rng.randint(1, 9)}-15" for c in classes]
    labels = list(map(quoted, rng.sample(WORDS, rng.randint(2, 4))))
    declared = "string" if kind == "string" else "{" + ",".join(labels) + "}"
    return declared, rng.choices(labels, k=len(classes))


def random_arff(
    rng, kinds=("numeric",) * 4 + ("nominal", "nominal", "string", "date"), plain=False, dense=False
):
    classes = rng.choices(range(rng.randint(2, 3)), k=rng.choice([1, 3, 8, 20, 60, 150]))
    columns = [
        random_column(rng, kind, classes) for kind in rng.choices(kinds, k=rng.randint(3, 5))
    ]
    columns.append(("{no,yes,maybe}", [("no", "yes", "maybe")[c] for c in classes]))
    missing, sparse = rng.choice([0, 0.1, 0.5]), 0 if dense else rng.choice([0, 0, 0.5, 1])
    weights = [""] if plain else rng.choice([[""], [""], ["", ",{2}", ",{0.5}", ",{7}"]])
    lines = [f"@relation {rng.choice(['r', quoted('a relation')])}"]
    for i, (declared, _) in enumerate(columns):
        weight = " {3}" if not plain and rng.random() < 0.1 else ""
        lines.append(f"@attribute 'a {i}' {declared}{weight}")
    lines.append("@data")
    for row in zip(*(cells for _, cells in columns), strict=True):
        cells = ["?" if rng.random() < missing else cell for cell in row]
        listed = [i for i in range(len(row)) if columns[i][0] == "string" or rng.random() < 0.6]
        in_braces = "{" + ",".join(f"{i} {cells[i]}" for i in listed) + "}"
        lines.append(
            (in_braces if rng.random() < sparse else ",".join(cells)) + rng.choice(weights)
        )
    return "\n".join(lines) + "\n"


def random_range(rng):
    return rng.choice(RANGES)


def random_filter(rng, depth=0):
    if depth < 2 and rng.random() < 0.12:
        members = [random_filter(rng, depth + 1) for _ in range(rng.randint(1, 3))]
        return ["weka.filters.MultiFilter", *(w for m in members for w in ("-F", one_word(m)))]
    name = rng.choice([*FLAGS, *[ATTRIBUTE + "Discretize", SUPERVISED] * 2])
    words = [name]
    for flag, values in FLAGS[name].items():
        if rng.random() < (0.6 if values else 0.25):
            words += [flag, str(rng.choice(values))] if values else [flag]
    return words


def one_word(words):
    return " ".join(
        '"' + re.sub(r'["\\]', r"\\\g<0>", w) + '"' if {*w} & {*" \"'"} else w for w in words
    )


def filter_job(rng, path):
    """One in three is in batch mode, with some of the rows as the second file."""
    path, words = path.with_suffix(".arff"), random_filter(rng)
    header, rows = random_arff(rng).split("@data\n")
    if SUPERVISED in " ".join(words):
        words += ["-c", "last"]
    elif rng.random() < 0.4 or " -D" in " ".join(words):
        words += ["-c", rng.choice(["first", "2", "last"])]
    rows = rows.splitlines(keepends=True)
    if rng.random() < 1 / 3:
        second, size = path.with_suffix(".test.arff"), len(rows) // 2 + 1
        second.write_text("".join([header, "@data\n", *rows[size - 1 :]]), "utf-8")
        rows = rows[:size]
        words += ["-b", "-r", str(second), "-s", str(path.with_suffix(".out"))]
    path.write_text("".join([header, "@data\n", *rows]), "utf-8")
    return [*words, "-i", str(path), *rng.choice([[], [], ["-decimal", "2"]])]


def saver_job(rng, path):
    path = path.with_suffix(".arff")
    path.write_text(random_arff(rng, plain=True), "utf-8")
    decimals = rng.choice([[], ["-decimal", "1"]])
    if rng.random() < 0.2:
        return ["weka.core.converters.ArffSaver", "-i", str(path), *decimals]
    options = rng.sample(
        [["-N"], ["-M", "NA"], ["-F", rng.choice([";", "\\t", "."])]], rng.randint(0, 3)
    )
    return ["weka.core.converters.CSVSaver", "-i", str(path), *decimals, *chain(*options)]


def loader_job(rng, path):
    numbers = ["1", "2.50", "-3", "1e3", "4d", "007", '"5"', ".5", "0.12345678", "+2"]
    texts = ["red", "a b", " pad ", '"x,y"', "'p q'", "50%", "é", "NA", "{z}", "'it\\'s'", "TRUE"]
    pools = rng.choices(
        [numbers, [*numbers, " 4 "], texts, numbers + texts, []], k=rng.randint(3, 5)
    )
    gaps = rng.choice([[], ["?", "", '"?"', " "]])
    rows = [[f"col {i}" for i in range(len(pools))]]
    rows += [
        [rng.choice(pool + gaps or ["?"]) for pool in pools] for _ in range(rng.randint(1, 12))
    ]
    separator = rng.choice([",", ",", ";", "\t"])
    path = path.with_suffix(".csv")
    path.write_text("".join(separator.join(row) + "\n" for row in rows), "utf-8")
    options = [[flag, random_range(rng)] for flag in ("-N", "-S", "-R")]
    options += [["-L", rng.choice(["2:red,blue", "col 0:1,NA", "1-2:k"])], ["-M", "NA"]]
    if " 4 " in chain(*pools):  # Weka would trim it in a string column, until the first text
        options.pop()
    chosen = chain(*rng.sample(options, rng.randint(0, 2)))
    return ["weka.core.converters.CSVLoader", str(path), "-F", repr(separator)[1:-1], *chosen]


def associator_job(rng, path):
    path = path.with_suffix(".arff")
    path.write_text(
        random_arff(rng, ("numeric", "numeric", "nominal"), plain=True, dense=True), "utf-8"
    )
    two_bins = f"{ATTRIBUTE}Discretize -B 2 {IGNORE_CLASS}"
    in_turn = ["weka.filters.MultiFilter", "-F", two_bins, "-F", f"{ATTRIBUTE}NominalToBinary -N"]
    any_first = ["weka.filters.MultiFilter", "-F", one_word(random_filter(rng)), "-F", two_bins]
    words = ["weka.associations.FilteredAssociator", "-t", str(path)]
    rules = ["-N", str(rng.randint(1, 12)), "-C", rng.choice(["0.5", "0.9"]), "-M", "0.2"]
    return words + rng.choice(
        [
            ["-c", rng.choice(["last", "0"]), "--", *rules],
            ["-F", two_bins, "-c", rng.choice(["-1", "first", "2"]), "--", *rules, "-I", "-R"],
            *[["-F", one_word(any_first), "-c", "last", "--", *rules]] * 3,
            ["-F", two_bins, "-W", "weka.associations.Apriori", "--", *rules, "-T", "1"],
            ["-F", two_bins, "-c", "2", "--", *rules, "-A", "-c", rng.choice(["-1", "1"])],
            ["-F", one_word(in_turn), "-W", "weka.associations.FPGrowth", "--", *rules],
        ]
    )


@pytest.fixture(scope="module")
def comparisons(weka, tmp_path_factory):
    """Each job with what Weka printed, or None where Weka failed."""
    folder = tmp_path_factory.mktemp("jobs")
    makers = [filter_job] * 12 + [saver_job, loader_job, loader_job, associator_job]
    jobs = [makers[n % len(makers)](random.Random(n), folder / f"job{n}") for n in range(RUNS)]
    java = ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-Duser.timezone=UTC"]
    done = subprocess.run(
        [*java, "-cp", weka("--classpath").strip(), Path(__file__).with_name("RunMains.java")],
        input="".join("\t".join(job) + "\n" for job in jobs).encode(),
        capture_output=True,
        check=True,
    )
    texts = done.stdout.decode().split("\0")
    return [
        (job, None if weka_fails(job, out, err) else out + second)
        for job, out, err in zip(jobs, texts[:-1:2], texts[1::2], strict=True)
        for second in [second_output(job)]
    ]


def weka_fails(job, out, err):
    """In batch mode, MultiFilter silently loses the header of an empty table, and rows with a
    string after RemoveUseless."""
    if not out or "Exception" in err:
        return True
    if "-b" not in job or not job[0].endswith("MultiFilter"):
        return False
    has_strings = " string" in Path(job[job.index("-i") + 1]).read_text("utf-8")
    return not out.startswith("@relation") or (has_strings and "RemoveUseless" in " ".join(job))


def second_output(job):
    """What batch mode wrote to -s, which is then removed."""
    if "-s" not in job or not (path := Path(job[job.index("-s") + 1])).exists():
        return ""
    text = path.read_bytes().decode()
    path.unlink()
    return text


def untimed(text):
    return re.sub(r"Elapsed time: .*", "", text)


def test_output_is_wekas(comparisons, cli):
    agrees = {}
    for job, expected in comparisons:
        _, out, err = cli(*job)
        out += second_output(job)
        if expected and not re.search(
            "No attribute would be left|(?<!As in )Weka", err
        ):  # its known faults
            agrees[one_word(job)] = untimed(out) == untimed(expected)
    assert [job for job in agrees if not agrees[job]] == []
    assert len(agrees) > 0.8 * RUNS
