"""Seeded random runs of the miners, beside the real Weka.

ARFFMINE_WEKA_RUNS sets how many, and ARFFMINE_WEKA_SEED the first seed. Where a run would bring
out one of Weka's faults, Weka gets a twin of the data on which it is right.
"""

import os
import random
import re
from typing import NamedTuple

import pytest

from arffmine.weka.miners.record import FAULTS

RUNS = int(os.environ.get("ARFFMINE_WEKA_RUNS", 120))
FIRST_SEED = int(os.environ.get("ARFFMINE_WEKA_SEED", 0))
NAMES = ["ash", "Bay", "box", "elm tree", "fig", "fig2", "é", "\uff21", "\U0001f333", "5%", "oak"]
LEAST = {
    0: [0, 0.3, 0.5, 0.75, 0.9, 1],
    1: [0.9, 1, 1.1, 1.5, 3],
    2: [-0.05, 0, 0.01, 0.1],
    3: [0, 0.8, 1.1, 2],
}


class Table(NamedTuple):
    names: list
    labels: list
    rows: list  # label positions, or None for missing

    def arff(self, sparse=False, weights=None):
        lines = ["@relation random"]
        for name, labels in zip(self.names, self.labels, strict=True):
            lines.append(f"@attribute '{name}' {{{','.join(labels)}}}")
        lines.append("@data")
        for number, row in enumerate(self.rows):
            cells = ["?" if v is None else ls[v] for v, ls in zip(row, self.labels, strict=True)]
            if sparse:
                line = "{" + ",".join(f"{i} {c}" for i, c in enumerate(cells) if row[i] != 0) + "}"
            else:
                line = ",".join(cells)
            lines.append(f"{line},{{{weights[number]}}}" if weights else line)
        return "\n".join(lines) + "\n"


def random_table(rng, most_labels):
    names = rng.sample(NAMES, rng.randint(2, 7))
    labels = [[f"v{i}" for i in range(rng.randint(1, most_labels))] for _ in names]
    missing = [rng.choice([0, 0, 0, 0.1, 0.5, 0.5, 1 if rng.random() < 0.3 else 0]) for _ in names]
    missing[0] = min(missing[0], 0.1)
    kinds = [[rng.randrange(len(own)) for own in labels] for _ in range(rng.randint(1, 3))]
    noise = rng.choice([0.1, 0.4, 1])
    rows = [
        [
            None if rng.random() < gap else rng.randrange(len(own)) if rng.random() < noise else v
            for v, own, gap in zip(rng.choice(kinds), labels, missing, strict=True)
        ]
        for _ in range(rng.choice([1, 2, 5, 10, 14, 20, 25, 30, 50, 100, rng.randint(3, 300)]))
    ]
    rows[0][:2] = [0, 0]
    return Table(names, labels, rows)


def some_of(rng, choices, chance=0.4):
    """Some of these flags, each with one of its values; None marks a switch."""
    chosen = {flag: values for flag, values in choices.items() if rng.random() < chance}
    return {flag: values and rng.choice(values) for flag, values in chosen.items()}


def words_of(flags):
    return [str(word) for pair in flags.items() for word in pair if word is not None]


def shared_flags(rng, metric):
    flags = {"-T": metric} if metric or rng.random() < 0.5 else {}
    flags |= some_of(rng, {"-C": LEAST[metric], "-N": [1, 3, 10, 20, 100, 1000]}, 0.8)
    flags |= some_of(rng, {"-M": [0.01, 0.05, 0.12, 0.2, 0.25, 0.29, 0.3, 0.5, 1]}, 0.6)
    return flags | some_of(rng, {"-D": [0.003, 0.01, 0.03, 0.1, 0.25, 1], "-U": [0.3, 0.5, 0.8]})


def apriori_case(rng, car):
    table = twin = random_table(rng, 4)
    flags = shared_flags(rng, 0 if car else rng.choice([0, 0, 1, 2, 3]))
    flags |= some_of(rng, {"-S": [0.01, 0.05, 0.2, 1], "-B": [",;", "|&", "%%"]}, 0.2)
    flags |= some_of(rng, {"-I": None, "-R": None, "-V": None, "-Z": None}, 0.2)
    if car:
        flags |= {"-A": None, "-c": rng.choice([-1, "last", "first", 1, 2])}
        flags |= some_of(rng, {"-N": [2**31 - 1]}, 0.1)
    if car and "-Z" in flags:
        flags.pop("-R", None)
        target = {"first": 0, 1: 0, 2: 1}.get(flags["-c"], len(table.names) - 1)
        rows = [[v if v or i == target else None for i, v in enumerate(row)] for row in table.rows]
        twin = table._replace(rows=rows)
    return table, twin, flags


def fpgrowth_case(rng):
    table = twin = random_table(rng, 2)
    flags = shared_flags(rng, rng.choice([0, 0, 1, 2, 3]))
    lists = [",".join(rng.sample(table.names, k)) for k in (1, 2)] + [", ".join(table.names[:2])]
    flags |= some_of(rng, {"-M": [2, 3, 2.5, 7], "-D": [2, 3], "-U": [5, 8.5]}, 0.2)
    flags |= some_of(rng, {"-P": [1, 2], "-I": [-1, 1, 2, 3], "-rules": lists}, 0.25)
    flags |= some_of(rng, {"-S": None, "-use-or": None}, 0.3)
    binary = [i for i, labels in enumerate(table.labels) if len(labels) == 2][: rng.randint(1, 2)]
    if binary and "-P" not in flags and rng.random() < 0.2:
        holds = any if "-use-or" in flags else all
        if rows := [row for row in table.rows if holds(row[i] == 1 for i in binary)]:
            flags["-transactions"] = ",".join(table.names[i] for i in binary)
            twin = table._replace(rows=rows)
    return table, twin, flags


def write_case(seed, folder):
    """Our command line and Weka's."""
    rng = random.Random(seed)
    miner = rng.choice(["Apriori", "Apriori", "car", "FPGrowth", "FPGrowth"])
    table, twin, flags = (
        fpgrowth_case(rng) if miner[0] == "F" else apriori_case(rng, miner == "car")
    )
    sparse, weights = rng.random() < 0.25, None
    if twin is table and rng.random() < 0.1:
        weights = [rng.randint(1, 3) for _ in table.rows]
        copies = [row for row, w in zip(table.rows, weights, strict=True) for _ in range(w)]
        twin = table._replace(rows=copies)
    ours, theirs = folder / f"{seed}.arff", folder / f"{seed}-twin.arff"
    ours.write_text(table.arff(sparse, weights), "utf-8")
    theirs.write_text(twin.arff(sparse and miner != "FPGrowth"), "utf-8")
    words = words_of(flags)
    name = "weka.associations." + miner.replace("car", "Apriori")
    for_weka = ["1" if word == "first" else word for word in words]
    return [name, "-t", str(ours), *words], [name, "-t", str(theirs), *for_weka]


def untimed(report):
    return re.sub(r"Elapsed time: \S+", "", report)


def test_random_runs_print_what_weka_prints(weka, cli, tmp_path):
    seeds = range(FIRST_SEED, FIRST_SEED + RUNS)
    cases = {tmp_path / f"{seed}.txt": write_case(seed, tmp_path) for seed in seeds}
    jobs = ["\t".join([str(saved), *words]) + "\n" for saved, (_, words) in cases.items()]
    weka("--batch", stdin="".join(jobs))
    different, with_rules = [], 0
    for saved, (words, _) in cases.items():
        expected, done = saved.read_text("utf-8"), cli(*words)
        with_rules += "==>" in expected
        if FAULTS["car_one_item"] in done.err:
            agrees = "No large itemsets" in expected and "L(2)" not in done.out
        else:
            agrees = untimed(done.out) == untimed(expected)
        if not agrees:
            different.append(" ".join(words))
    assert not different, "\n".join(different[:20])
    assert with_rules > RUNS / 3


def test_a_lower_bound_just_over_the_rows_is_cut_to_them(weka, cli, tmp_path):
    path = tmp_path / "two.arff"
    path.write_text("@relation r\n@attribute a {t}\n@attribute b {t}\n@data\nt,t\nt,t\n")
    words = ["weka.associations.FPGrowth", "-t", path, "-M", "2.5", "-S"]
    assert untimed(cli(*words).out) == untimed(weka(*words))


def predictive_flags(rng, table):
    flags = {"-N": rng.choice([1, 2, 3, 5, 10, 20, 50, 100, 995])}
    if len(table.names) < 5 and rng.random() < 0.2:
        flags = {}
    return flags | ({"-A": None, "-c": rng.randint(1, 2)} if rng.random() < 0.3 else {})


def tertius_flags(rng, table):
    limit = rng.choice([{}, {"-K": rng.choice([1, 3, 20])}, {"-C": rng.choice([0.3, 0.6])}])
    heads = rng.choice([{}, {"-H": None}, {"-G": rng.randint(0, 3)}, {"-G": rng.randint(1, 3)}])
    length = {"-L": rng.choice([1, 2, 3, 3] if len(table.names) > 4 else [2, 3, 4, 5])}
    values = {"-F": [0.05, 0.3], "-N": [0, 0.1], "-c": [-1, 0, 1], "-I": [0, 1, 2]}
    switches = dict.fromkeys(["-R", "-S", "-E", "-M", "-T", "-O"])
    flags = limit | heads | length | some_of(rng, values) | some_of(rng, switches, 0.2)
    return flags | ({"-L": min(flags["-L"], 3)} if "-R" in flags else {})


@pytest.mark.parametrize(
    ("miner", "flags_for"), [("PredictiveApriori", predictive_flags), ("Tertius", tertius_flags)]
)
def test_random_runs_of_an_add_on_print_what_weka_prints(miner, flags_for, weka, cli, tmp_path):
    """Weka 3.6 has these two. Its PredictiveApriori counts -c from 0."""
    cases, jobs = {}, []
    for seed in range(FIRST_SEED, FIRST_SEED + RUNS // 4):
        rng, path = random.Random(seed), tmp_path / f"{seed}.arff"
        table = random_table(rng, 4)
        path.write_text(table._replace(rows=table.rows[:299]).arff(), "utf-8")
        flags, start = flags_for(rng, table), [f"weka.associations.{miner}", "-t", str(path)]
        cases[path.with_suffix(".txt")] = [*start, *words_of(flags)]
        theirs = flags | ({"-c": flags["-c"] - 1} if "-A" in flags else {})
        jobs.append("\t".join([str(path.with_suffix(".txt")), *start, *words_of(theirs)]) + "\n")
    weka("--3.6", "--batch", stdin="".join(jobs))
    expected = {saved: untimed(saved.read_text("utf-8")) for saved in cases}
    different = [
        " ".join(words)
        for saved, words in cases.items()
        if untimed(cli(*words).out) != expected[saved]
    ]
    assert not different, "\n".join(different[:20])
    assert sum("==>" in report for report in expected.values()) > len(cases) / 2
