"""HotSpot, which no Weka at hand can run: its figures against plain counts, and its faults."""

import operator
import random
from statistics import mean

import pytest

import arffmine
from arffmine.weka.miners.hotspot import FAULTS
from arffmine.weka.miners.hotspot_ties import heap_order, quicksort_order

RELATIONS = {" <= ": operator.le, " > ": operator.gt, "=": operator.eq}


@pytest.fixture
def arff(tmp_path):
    def write(declarations, rows):
        header = [f"@attribute {line}" for line in declarations]
        path = tmp_path / "data.arff"
        path.write_text("\n".join(["@relation r", *header, "@data", *rows, ""]))
        return path

    return write


def passes(row, test):
    relation = next(sign for sign in RELATIONS if sign in test)
    name, value = test.split(relation)
    wanted = value if relation == "=" else float(value)
    return row[name] != "?" and RELATIONS[relation](row[name], wanted)


@pytest.mark.parametrize("seed", range(20))
def test_segments_have_true_averages_and_the_first_is_the_best(seed, arff):
    rng = random.Random(seed)
    values = {"c": "pqr?", "x": [1, 2, 2.5, 4, 7, "?"], "y": [-3.1, -0.7, 0.2, 1.3, 5.9]}
    rows = [{name: rng.choice(values[name]) for name in values} for _ in range(40)]
    lines = [",".join(map(str, row.values())) for row in rows]
    path, best = arff(["c {p,q,r}", "x numeric", "y numeric"], lines), rng.choice([min, max])
    found = arffmine.run(["hotspot", path, "-S", 5, *["-L"] * (best is min)])

    def targets(tests):
        return [row["y"] for row in rows if all(passes(row, test) for test in tests)]

    for segment in found:
        assert segment.count == len(targets(segment.items)) >= 5
        assert segment.average == pytest.approx(mean(targets(segment.items)))
    tests = [f"c={c}" for c in "pqr"] + [
        f"x {r} {x}" for x in values["x"][:-1] for r in ("<=", ">")
    ]
    averages = [mean(targets([test])) for test in tests if len(targets([test])) >= 5]
    improves = best(*averages, mean(targets([]))) == best(averages)
    assert [one.average for one in found[:1]] == pytest.approx([best(averages)] * improves)


def test_a_nominal_target_gives_rules(fixtures):
    rule = arffmine.run(["hotspot", fixtures / "weather.arff", "-c", "pla", "-V", "yes"])[0]
    assert (rule.premise, rule.consequence) == (("outlook=overcast",), ("play=yes",))
    assert (rule.premise_count, rule.count, rule.consequence_count) == (4, 4, 9)


@pytest.mark.parametrize(
    ("fault", "kind", "rows", "flags", "line"),
    [
        ("numeric_sign", "numeric", "1,2 2,2 3,8 4,8", "-L", "a <= 2 (2 : 0.4x [2])"),
        ("negative_merit", "{p,q}", "p,-2 p,-2 q,-8 q,-8", "", "a = p (-2 : 0.4x [2])"),
        ("missing_target", "{p,q}", "p,10 p,10 p,? q,2", "", "a = p (10 : 1.36x [2])"),
        ("zero_minimize", "{p,q}", "p,8 p,8 q,2 q,2", "-L -Z", "a = q (2 : 0.4x [2])"),
        ("one_label", "{t}", "t,8 t,8 ?,2 ?,2", "", "a = t (8 : 1.6x [2])"),
        ("row_weights", "{p,q}", "p,8,{2} q,2,{2}", "", "a = p (8 : 1.6x [2])"),
    ],
)
def test_a_fault_of_weka_is_mended_and_noted(fault, kind, rows, flags, line, arff, cli):
    done = cli("hotspot", arff([f"a {kind}", "y numeric"], rows.split()), *flags.split())
    assert f"\n  {line}\n" in done.out
    assert done.err == FAULTS[fault] + "\n"


def test_a_fault_that_changes_nothing_is_not_noted(arff, cli):
    path = arff(["a {p,q}", "b {t}", "y numeric"], ["p,t,8", "q,t,2"])
    assert cli("hotspot", path).err == ""


@pytest.mark.parametrize(
    ("declarations", "rows", "flags", "message"),
    [
        (["s string", "y numeric"], ["a,1"], [], "--drop s"),
        (["y numeric"], ["?"], [], "missing in every row"),
        (["y numeric"], [], [], "no rows"),
        (["y {p,q}"], ["p"], ["-c", "2"], "1 to 1"),
        (["y {p,q}"], ["p"], ["-V", "3"], "no label '3'"),
    ],
)
def test_refusals(declarations, rows, flags, message, arff, cli):
    done = cli("hotspot", arff(declarations, rows), *flags)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


@pytest.mark.parametrize("length", [0, 1, 2, 3, 4, 9, 200])
def test_the_sort_and_the_heap_put_everything_in_order(length):
    values = random.Random(length).choices(range(6), k=length)
    for order in quicksort_order(values), list(heap_order(zip(values, range(length), strict=True))):
        assert sorted(order) == list(range(length))
        assert [values[at] for at in order] == sorted(values)
