"""What every associator has, and what PredictiveApriori and Tertius say beside their reports."""

import pickle
import random
import re
from math import comb

import pytest

import arffmine
from arffmine.engine.budget import Budget
from arffmine.java import JavaRandom, string_hash
from arffmine.weka import registry
from arffmine.weka.miners import predictive, predictive_search, tertius

DATA = {"fpgrowth": "baskets.arff", "gsp": "lunches.arff"}
NO_FILTER = ["-F", "weka.filters.AllFilter"]


def body(report):
    return report.partition("\n=== Evaluation")[0]


@pytest.mark.parametrize("name", registry.CLASSES)
def test_every_way_in_gives_the_same_report(name, fixtures):
    path, title = fixtures / DATA.get(name, "weather.arff"), registry.CLASSES[name]
    report = body(str(getattr(registry.home(name), name)(path)))
    assert body(str(arffmine.run([registry.PACKAGE + title, "-t", path]))) == report
    framed = str(arffmine.run([name, path, "--explorer"]))
    assert framed.startswith(f"=== Run information ===\n\nScheme:       {registry.PACKAGE}{title} ")
    assert framed.endswith(report + "\n")
    filtered = arffmine.run([registry.FILTERED, "-t", path, *NO_FILTER, "-W", f".{title}"])
    assert body(str(pickle.loads(pickle.dumps(filtered)))).endswith("Associator Model\n" + report)


@pytest.mark.parametrize("name", registry.CLASSES)
def test_the_echoed_options_read_back(name, fixtures):
    run = arffmine.run([name, fixtures / DATA.get(name, "weather.arff")]).run
    weka_class, *flags = run.options.scheme().split()
    again = arffmine.run([weka_class, "-t", fixtures / DATA.get(name, "weather.arff"), *flags])
    assert again.run.options.scheme() == run.options.scheme()


@pytest.mark.parametrize(
    ("words", "column", "value"),
    [
        ("predictive weather.arff -N 100", "accuracy", 0.95323),
        ("tertius weather.arff", "confirmation", 0.633754),
        ("hotspot weather.arff", "confidence", 1),
        ("hotspot loans.arff -c years -I 0.1", "average", None),
    ],
)
@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_saved_result_keeps_the_miners_figures(words, column, value, format, fixtures, tmp_path):
    name, data, *flags = words.split()
    found = arffmine.run([name, fixtures / data, *flags, "-o", tmp_path / f"r.{format}"])
    saved = arffmine.read_result(tmp_path / f"r.{format}")
    assert saved.to_pandas().equals(found.to_pandas())
    assert value is None or getattr(saved[0], column) == pytest.approx(value, abs=1e-5)


def test_the_page_explains_the_loop(cli, fixtures):
    page = cli("apriori", fixtures / "weather.arff", "--format", "html").out
    assert "Cycle 17 found 58 rules, enough for the 10 wanted" in page
    assert "0.15 of 14 rows is 2.1, which Weka rounds to 2 rows" in page
    page = cli("apriori", fixtures / "weather.arff", "-M", 0.3, "--format", "html").out
    assert "found 3 rules, fewer than the 10 wanted" in page


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("predictive weather.arff -N 5", "expect on new rows"),
        ("tertius weather.arff", "humidity=normal or outlook=overcast"),
        ("hotspot loans.arff -c income", "the average of income is high"),
    ],
)
def test_the_other_miners_have_pages(words, said, cli, fixtures):
    name, data, *flags = words.split()
    assert said in cli(name, fixtures / data, *flags, "--format", "html").out


def test_corrected_p_values_are_those_of_the_whole_run():
    """a, b and c are each frequent, and so is {a, b}: 6 rules of two items, and 2 of three."""
    baskets = [["a", "b"]] * 10 + [["c"]] * 10
    p = 1 / comb(20, 10)
    for miner in arffmine.apriori, arffmine.fpgrowth:
        found = miner(baskets, num_rules=1, measures="bonferroni")
        assert found[:1][0].fisher_p_bonferroni == pytest.approx(8 * p)


def test_java_random_and_hash():
    """The first is `new Random(42)`, as many published examples print it."""
    generator = JavaRandom(42)
    assert [generator.draw(10) for _ in range(5)] == [0, 3, 8, 4, 0]
    assert (string_hash("hello"), string_hash("polygenelubricants")) == (99162322, -(2**31))


@pytest.fixture
def table(tmp_path):
    def write(rows, name="data.arff"):
        header = [
            f"@attribute a{at} {{p,q,r}}" for at in range(rows[0].split(",{")[0].count(",") + 1)
        ]
        (tmp_path / name).write_text("\n".join(["@relation r", *header, "@data", *rows, ""]))
        return tmp_path / name

    return write


def random_rows(rows, columns):
    rng = random.Random(rows)
    return [",".join(rng.choices("pqr", [5, 2, 1], k=columns)) for _ in range(rows)]


@pytest.mark.parametrize("words", [["predictive", "-N", "20"], ["tertius"], ["hotspot"]])
def test_a_weight_counts_as_so_many_rows(words, table):
    weighted = [(row, at % 5 + 1) for at, row in enumerate(random_rows(30, 4))]
    ours = table([f"{row},{{{weight}}}" for row, weight in weighted])
    twin = table([row for row, weight in weighted for _ in range(weight)], "twin.arff")
    assert body(str(arffmine.run([*words, ours]))) == body(str(arffmine.run([*words, twin])))


def test_accuracy_rises_past_300_rows(table, cli):
    done = cli("predictive", table(["p,p"] * 300 + ["q,q"] * 299 + ["r,p", "r,q"]), "-N", 4)
    assert re.search(r"1\. a0=p 300 ==> a1=p 300 .*\n *2\. a0=q 299 ", done.out)
    assert done.err == predictive.FAULTS["large_premise"] + "\n"


def test_wekas_fault_past_300_rows_can_be_made_on_purpose(shared):
    folder = shared / "conformance/addons"
    data, options = arffmine.read(folder / "data/more/p0046.arff"), {"num_rules": 10}
    run = predictive.mine_predictive(
        data, predictive.PredictiveOptions(**options), Budget(), {"large_premise"}
    )
    printed = (folder / "expected/predictive-fixed_002.weka.txt").read_text()
    assert run.accuracy.round(5).tolist() == list(map(float, re.findall(r"acc:\((.*)\)", printed)))


def test_every_rule_of_a_large_table_is_refused_with_advice(table, cli):
    path = table(random_rows(200, 14))
    done = cli("predictive", path)
    assert done.status == 2 and "-N 100" in done.err
    assert "Best rules" in cli("predictive", path, "-N", 3, "-A").out


def test_a_long_search_of_tertius_stops_unless_its_length_is_given(fixtures, cli, monkeypatch):
    monkeypatch.setattr(tertius, "MOST_WORK", 10_000)
    assert "add -L 4" in cli("tertius", fixtures / "weather.arff").err
    assert cli("tertius", fixtures / "weather.arff", "-L", 4).status == 0


def test_tertius_is_exact_on_many_rows(table, cli):
    """Its figures are shares, so copies of the rows change none."""
    rows = random_rows(16, 3)
    many = cli("tertius", table(rows * 2048))
    assert body(many.out) == body(cli("tertius", table(rows)).out)
    assert tertius.FAULTS["overflow"] in many.err


def test_tertius_warns_of_its_class_and_of_baskets(fixtures, cli):
    assert "first attribute, 'outlook'" in cli("tertius", fixtures / "weather.arff", "-S").err
    assert "-I 1" in cli("tertius", fixtures / "baskets.arff").err


def test_gsp_says_that_a_table_holds_no_sequences(table, cli, fixtures):
    done = cli("gsp", table(random_rows(40, 3)))
    assert "may hold no sequences" in done.err
    assert "sequences" not in cli("gsp", fixtures / "lunches.arff").err


def test_gsp_says_that_baskets_hold_no_sequences(tmp_path, cli):
    rng = random.Random(0)
    random_baskets = [sorted(rng.sample(range(1, 60), rng.randint(1, 9))) for _ in range(400)]
    lines = [" ".join(map(str, basket)) for basket in random_baskets]
    (path := tmp_path / "baskets.dat").write_text("\n".join(lines))
    assert "holds no sequences" in cli("gsp", path).err
    assert cli("gsp", path, "--layout", "events").status == 0


def test_shortened_bitmaps_change_no_rule(table, monkeypatch):
    words = ["predictive", table(random_rows(250, 7)), "-N", 60]
    plain = body(str(arffmine.run(words)))
    monkeypatch.setattr(predictive_search, "NARROW", 1)
    monkeypatch.setattr(predictive_search, "BLOCK_WORDS", 200)
    assert body(str(arffmine.run(words))) == plain
