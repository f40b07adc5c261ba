"""A class's answers, as an instructor marks them."""

import csv
import inspect
import io
import random
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import arffmine
from arffmine.comparison.convert import convert
from arffmine.comparison.rules import rules
from arffmine.data import convert as data_convert
from arffmine.mining import associations
from arffmine.options import split_line

APRIORI, FILTERS = "weka.associations.Apriori", "weka.filters.unsupervised.attribute."


@pytest.fixture
def weather(fixtures):
    return fixtures / "weather.arff"


@pytest.fixture(scope="module")
def plants(tmp_path_factory):
    rng = random.Random(3)
    rows = [
        f"{rng.gauss(kind * 3, 1):.2f},{rng.gauss(kind * 2, 1):.2f},"
        f"{kind + rng.randrange(2)},{'abc'[kind]}"
        for kind in [0, 1, 2] * 30
    ]
    header = "".join(f"@attribute {name} real\n" for name in ("height", "'leaf width'", "buds"))
    path = tmp_path_factory.mktemp("plants") / "plants.arff"
    path.write_text(
        f"@relation plants\n{header}@attribute kind {{a,b,c}}\n@data\n" + "\n".join(rows)
    )
    return path


@pytest.fixture
def handed_in(tmp_path, weather):
    folder, right = tmp_path / "private" / "lab", str(arffmine.apriori(weather, min_metric=0.8))
    texts = {
        "ana/report.txt": right,
        "ben/report.txt": str(arffmine.apriori(weather, num_rules=20, min_metric=0.8)),
        "=cara.txt": right[: right.index(" 6. ")],
        "dev.txt": "I could not install Weka.",
        "eve.docx": "PK\x03\x04",
        "fay.txt": str(arffmine.apriori(weather, min_metric=0.8, drop="windy")),
        ".hidden": "",
    }
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder, shutil.copy(weather, folder)


def test_a_folder_gives_a_row_for_each_file(cli, handed_in, weather):
    right, more = (
        set(map(str, arffmine.apriori(weather, num_rules=n, min_metric=0.8))) for n in (10, 20)
    )
    status, out, _ = cli("compare", *handed_in, "-C", 0.8, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert status == 1
    assert [(r["file"], r["verdict"], r["agreeing"], r["rules"]) for r in rows[:-1]] == [
        ("'=cara.txt", "incomplete", "5", "5"),
        ("ana/report.txt", "identical", "10", "10"),
        ("ben/report.txt", "different", str(len(right & more)), "20"),
        ("dev.txt", "unreadable", "", ""),
        ("eve.docx", "unreadable", "", ""),
    ]
    assert rows[2]["options"] == "Apriori -N 20 -C 0.8"
    assert rows[2]["cause"] == "Another option: the report is that of a run with -N 20, not -N 10."
    assert rows[5]["options"] == "Apriori -C 0.8, after Remove -R 4 (without 'windy')"


@pytest.mark.parametrize("name", ["m.csv", "m.json", "m.html", "m.md", "m.tex", "m.xlsx"])
def test_saved_marks_tell_the_files_apart_and_leak_no_folder(handed_in, tmp_path, name):
    arffmine.compare(*handed_in, "-C 0.8").save(path := tmp_path / name)
    text = pd.read_excel(path, engine="calamine").to_csv() if "xlsx" in name else path.read_text()
    assert "ana/report.txt" in text and "ben/report.txt" in text
    assert "private" not in text


def test_named_files_keep_a_folder_only_to_tell_them_apart(handed_in):
    folder, data = handed_in
    for names, shown in [
        (["ana/report.txt", "fay.txt"], ["report.txt", "fay.txt"]),
        (["ana/report.txt", "ben/report.txt"], ["ana/report.txt", "ben/report.txt"]),
    ]:
        marks = arffmine.compare([folder / name for name in names], data).marks
        assert [mark.file for mark in marks] == shown


def test_the_marks_do_not_replace_a_submission(cli, handed_in):
    status, _, err = cli("compare", *handed_in, "-o", handed_in[0] / "dev.txt")
    assert status == 2 and "also an input" in err
    assert (handed_in[0] / "dev.txt").read_text() == "I could not install Weka."


@pytest.mark.parametrize(
    ("more", "message"),
    [(["-Q"], "no option -Q"), (["--drop", "wind"], "'wind'"), (["--miner", "eclat"], "apriori")],
)
def test_the_instructor_s_own_mistake_stops_the_run(cli, handed_in, more, message):
    status, out, err = cli("compare", *handed_in, *more)
    assert (status, out) == (2, "") and message in err


def test_data_that_cannot_be_read_stops_the_run(cli, handed_in):
    assert cli("compare", handed_in[0], "absent.arff")[:2] == (2, "")


def test_options_that_were_not_asked_for_count_in_a_scheme_line_too(weather):
    for explorer in (False, True):
        report = arffmine.apriori(weather, min_metric=0.8, min_support=0.3, explorer=explorer)
        assert arffmine.compare(report, weather)
        assert "with -M 0.3, not -M 0.1" in str(arffmine.compare(report, weather, "-C 0.8"))


def test_another_miner_is_named(fixtures):
    data = fixtures / "baskets.arff"
    marked = arffmine.compare(
        [arffmine.apriori(data), arffmine.fpgrowth(data)], data, miner="apriori"
    )
    assert [mark.verdict for mark in marked.marks] == ["identical", "different"]
    assert "of FPGrowth, not of Apriori" in marked.marks[1].cause


@pytest.mark.parametrize("miner", ["apriori", "fpgrowth", "gsp", "tertius", "hotspot"])
def test_some_of_the_patterns_are_never_the_same(fixtures, miner):
    data = fixtures / {"fpgrowth": "baskets.arff", "gsp": "lunches.arff"}.get(miner, "weather.arff")
    whole = str(getattr(arffmine, miner)(data))
    lines = whole.split("\n")
    listed = [at for at, line in enumerate(lines) if any(m in line for m in ("==>", "}>", " = "))]
    assert len(listed) > 2
    for lacking in (listed[len(listed) // 2 :], listed[-1:]):
        for start in (0, listed[0]):
            text = "\n".join(
                line for at, line in enumerate(lines) if at >= start and at not in lacking
            )
            for result in (
                arffmine.compare(text + "\n", data, miner=miner),
                arffmine.compare(text + "\n", whole),
            ):
                assert (result.verdict, result.exit_status) == ("incomplete", 1)
                assert len(result.findings[0].differences) == len(lacking)


def test_without_flags_half_of_the_rules_are_incomplete_and_all_are_not(weather):
    lines = [line for line in str(arffmine.apriori(weather)).split("\n") if "==>" in line]
    assert arffmine.compare("\n".join(lines), weather).verdict == "presentation"
    for some in (lines[:5], lines[5:], lines[::2], [line.strip() for line in lines[:5]]):
        assert "lacks 5 of the run's 10 rules" in str(arffmine.compare("\n".join(some), weather))


MISTAKES = {
    "Discretize -B 5 (5 bins of equal width)": ["Discretize -B 5"],
    "Discretize -F -B 3 (3 bins of equal frequency)": ["Discretize -F -B 3"],
    "NumericToNominal": ["NumericToNominal"],
    "Remove -R 2 (without 'leaf width')": ["Discretize -B 3", "Remove -R 2"],
    "NumericToNominal -R 3 and Discretize -B 2": ["NumericToNominal -R 3", "Discretize -B 2"],
}


@pytest.mark.parametrize("named", MISTAKES)
def test_the_filters_behind_a_report_are_found(plants, tmp_path, named):
    data = plants
    for number, line in enumerate(MISTAKES[named]):
        arffmine.run(
            [*split_line(FILTERS + line), "-i", data, "-o", data := tmp_path / f"{number}.arff"]
        )
    report = arffmine.apriori(data, min_metric=0.7)
    for asked in ({}, {"bins": 3, "min_metric": 0.7}):
        result = arffmine.compare(report, plants, **asked)
        assert result.findings[0].cause == "filter"
        assert "the report is that of" in result.marks[0].cause
        assert named in result.marks[0].cause and "-C 0.7" in result.marks[0].options


def test_reports_from_weka_itself_are_marked(weka, plants, tmp_path):
    runs = {"right": "-B 3", "wrong": "-B 4"}
    jobs = "".join(
        f"{tmp_path / name}\tweka.associations.FilteredAssociator\t-t\t{plants}\t"
        f"-F\t{FILTERS}Discretize {bins}\t--\t-N\t15\n"
        for name, bins in runs.items()
    )
    weka("--batch", stdin=f"{jobs}{tmp_path / 'stopped'}\t{APRIORI}\t-t\t{plants}\n")
    right, stopped, wrong = arffmine.compare(tmp_path, plants, "-N 15", bins=3).marks
    assert (right.verdict, right.agreeing) == ("identical", 15)
    assert "Discretize must come first" in stopped.cause
    assert "-B 4 (4 bins of equal width), where the exercise has --bins 3" in wrong.cause


def test_data_in_bins_shows_other_bins(plants):
    result = arffmine.compare(arffmine.apriori(plants, bins=4), arffmine.read(plants, bins=3))
    assert result.findings[0].explanation.startswith("Other bins")


def test_a_filter_in_the_relation_counts_only_against_an_exercise(weather, tmp_path):
    arffmine.run([FILTERS + "Remove", "-R", 2, "-i", weather, "-o", fewer := tmp_path / "f.arff"])
    report = arffmine.apriori(fewer, explorer=True)
    assert arffmine.compare(report, weather)
    assert arffmine.compare(report, weather, drop="temperature")
    assert "(without 'temperature')" in arffmine.compare(report, weather, "-N 10").marks[0].cause


@pytest.mark.parametrize("seed", range(6))
def test_any_removed_attributes_are_named(weather, seed):
    rng, data = random.Random(seed), arffmine.read(weather)
    dropped = rng.sample(data.names[:-1], rng.randint(1, 2))
    miner = ["apriori", "tertius", "predictive"][seed % 3]
    asked = {"num_rules": 10} if miner == "predictive" else {}
    report = getattr(arffmine, miner)(data, drop=dropped, **asked)
    cause = arffmine.compare(report, data, miner=miner, **asked).marks[0].cause
    assert {name for name in data.names if repr(name) in cause} == set(dropped)


def test_a_removed_attribute_that_only_the_header_shows_is_named(tmp_path):
    rng = random.Random(8)
    shares = {f"rare{n}": 0.05 for n in range(20)} | {"a": 0.95, "b": 0.95, "c": 0.95, "tea": 0.6}
    baskets = [[name for name in shares if rng.random() < shares[name]] for _ in range(200)]
    asked = {"num_rules": 3, "min_support": 0.5, "delta": 0.5}
    report = arffmine.apriori(baskets, drop="tea", **asked)
    cause = arffmine.compare(report, baskets, **asked).marks[0].cause
    assert cause.endswith("(without 'tea').")


def test_a_report_with_no_rules_proves_no_filter_and_no_option(plants):
    report = arffmine.apriori(plants, bins=3, min_support=0.9)
    [finding] = arffmine.compare(report, plants, "-N 15", bins=3).findings
    assert finding.cause == "unknown" and "has no rules" in finding.explanation


def test_between_two_reports_a_support_is_no_option(plants):
    three, five, more = (
        arffmine.apriori(plants, bins=b, num_rules=n) for b, n in [(3, 5), (5, 5), (3, 40)]
    )
    assert arffmine.compare(five, three).marks[0].cause.startswith("Other bins")
    assert "another -N or -M" in arffmine.compare(three, more).marks[0].cause


def test_bins_that_the_exercise_leaves_open_are_shown_and_may_be_stated(plants, tmp_path):
    def report(*lines):
        data = plants
        for line in lines:
            arffmine.run(
                [
                    *split_line("weka.filters." + line),
                    "-i",
                    data,
                    "-o",
                    data := tmp_path / f"{len(line)}.arff",
                ]
            )
        return str(arffmine.apriori(data, explorer=True))

    width = "unsupervised.attribute.Discretize -B 3"
    reports = [
        report(width),
        report(width + " -F"),
        report("supervised.attribute.Discretize -c last"),
        report(width, "unsupervised.attribute.Remove -R 2"),
    ]
    result = arffmine.compare(reports, plants, "-N 10")
    assert [mark.verdict for mark in result.marks] == [*["identical"] * 3, "different"]
    assert "equal frequency). That is not checked without --bins" in str(result)
    for right, asked in enumerate(
        ["Discretize -B 3", "Discretize -B 3 -F", "supervised Discretize"]
    ):
        marks = arffmine.compare(reports, plants, filter=asked).marks
        assert [at for at, mark in enumerate(marks) if mark.verdict == "identical"] == [right]


def test_a_repeated_rule_is_no_tie_at_the_cut(weather):
    whole = str(arffmine.apriori(weather))
    edited = re.sub(r"(?m)^10\..*", "10." + re.search(r" 1\.(.*)", whole)[1], whole)
    for against in (weather, whole):
        assert "repeats another rule" in arffmine.compare(edited, against).marks[0].cause


def test_the_start_of_a_predictive_list_is_incomplete(weather):
    whole = str(arffmine.predictive(weather, num_rules=20))
    assert arffmine.compare(whole[: whole.index(" 9. ")], weather).verdict == "incomplete"
    cause = arffmine.compare(whole, weather, "-A").marks[0].cause
    assert cause.endswith("with -N 20, and without -A.")


def test_flags_of_another_miner_say_so_alone_or_in_a_class(weather):
    report = arffmine.tertius(weather)
    for saved in (report, [report, arffmine.apriori(weather)]):
        mark = arffmine.compare(saved, weather, "-A").marks[0]
        assert mark.cause.startswith("Another miner") and mark.agreeing is None


def test_an_empty_folder_is_a_row_and_an_archive_is_refused(cli, handed_in):
    folder, data = handed_in
    (folder / "zed").mkdir()
    assert arffmine.compare(folder, data).marks[-1][:4] == (
        "zed",
        "unreadable",
        "",
        "This folder is empty.",
    )
    assert "Unzip" in cli("compare", shutil.make_archive(folder, "zip", folder), data).err


def test_another_class_is_named(weather):
    report = arffmine.apriori(weather, car=True, class_index="humidity", min_metric=0.6)
    cause = arffmine.compare(report, weather, "-A -C 0.6").marks[0].cause
    assert "Its class is 'humidity', not 'play'" in cause


@pytest.mark.parametrize("labels", ["0,1", "yes,no", "f,t"])
def test_absent_items_are_named(fixtures, tmp_path, labels):
    baskets = arffmine.read(fixtures / "baskets.arff")
    no, yes = sorted(labels.split(","))
    header = "".join(f"@attribute {name} {{{labels}}}\n" for name in baskets.names)
    rows = zip(*map(baskets.column, range(len(baskets.names))), strict=True)
    body = "\n".join(",".join(no if cell else yes for cell in row) for row in rows)
    (table := tmp_path / "table.arff").write_text(f"@relation r\n{header}@data\n{body}")
    result = arffmine.compare(arffmine.apriori(table), baskets, "-N 10")
    assert result.findings[0].cause == "absent_items" and repr(no) in str(result)
    if labels != "yes,no":
        assert "mines absent items" in str(arffmine.compare(arffmine.apriori(table), table, "-Z"))
        assert arffmine.compare(arffmine.fpgrowth(table), baskets).verdict == "identical"


def test_baskets_that_weka_took_for_a_table_are_named(tmp_path):
    rows = [f"b{n},{item}" for n in range(12) for item in ("tea", "jam", "oats", "figs")[n % 3 :]]
    (pairs := tmp_path / "sales.csv").write_text("invoice,item\n" + "\n".join(rows))
    report = arffmine.run([APRIORI, "-t", pairs, "-M", 0.02, "-C", 0.1])
    assert arffmine.compare(report, pairs)
    assert "the file holds baskets" in str(arffmine.compare(report, pairs, "-M 0.02 -C 0.1"))


@pytest.mark.parametrize("separator", [";", "\t", ","])
def test_data_is_read_as_everywhere_else(cli, weather, tmp_path, separator):
    arffmine.read(weather).to_pandas().to_csv(
        table := tmp_path / "t.csv", sep=separator, index=False
    )
    (report := tmp_path / "r.txt").write_text(str(arffmine.apriori(table, layout="table")))
    for reading in ([], ["--separator", separator]):
        assert cli("compare", report, table, *reading).out.split("\n")[0].endswith("identical")


@pytest.mark.parametrize("spelling", [("TRUE", "FALSE"), ("true", "false"), ("True", "False")])
def test_a_frame_of_booleans_is_as_its_file(tmp_path, spelling):
    rng = random.Random(5)
    frame = pd.DataFrame({name: [rng.random() < 0.6 for _ in range(20)] for name in "abcd"})
    frame.map(lambda cell: spelling[not cell]).to_csv(path := tmp_path / "t.csv", index=False)
    report = arffmine.run([APRIORI, "-t", path, "-C", 0.6])
    assert arffmine.compare(report, path).verdict == "identical"
    assert arffmine.compare(report, frame).verdict == "identical"


def test_either_side_may_be_a_pipe(fixtures, weather):
    report = fixtures / "weka_apriori.txt"
    for words, piped in [
        (["-", weather], report),
        ([report, "-"], weather),
        ([report, "-"], report),
    ]:
        command = [sys.executable, "-m", "arffmine", "compare", *words]
        done = subprocess.run(command, input=piped.read_bytes(), capture_output=True)
        assert done.stdout.splitlines()[0].endswith(b"identical")


@pytest.mark.parametrize(
    ("job", "data", "options"),
    [
        ("itemsets", "baskets.csv", {}),
        ("rules", "baskets.csv", {"min_confidence": 0.5}),
        ("sequences", "lunches.arff", {}),
        ("sequences", "lunches.arff", {"min_confidence": 0.5}),
    ],
)
def test_two_saved_results_compare(cli, fixtures, tmp_path, job, data, options):
    def mine(count):
        return getattr(arffmine, job)(fixtures / data, min_count=count, **options)

    mined = mine(2)
    (
        mined.save(tmp_path / "a.csv"),
        mined.save(tmp_path / "a.json"),
        mine(3).save(tmp_path / "b.csv"),
    )
    assert (
        cli("compare", tmp_path / "a.csv", tmp_path / "a.json")
        .out.split("\n")[0]
        .endswith("identical")
    )
    assert arffmine.compare(mined[::-1], mined).verdict == "presentation"
    assert arffmine.compare(mined[1:], mined).verdict == "incomplete"
    other = arffmine.compare(tmp_path / "b.csv", tmp_path / "a.json")
    assert (other.findings[0].cause, other.marks[0].agreeing) == ("option", len(mine(3)))


def test_results_from_other_data_differ(fixtures):
    data = arffmine.read(fixtures / "baskets.arff")
    one, other = (
        arffmine.itemsets(rows, min_count=2) for rows in (data, data.take(slice(1, None)))
    )
    assert arffmine.compare(one, other).findings[0].cause == "other_data"


def test_a_result_compares_with_weka_s_report(fixtures):
    data = fixtures / "baskets.arff"
    report = arffmine.fpgrowth(data, find_all=True, min_support=0.2, min_metric=0.6)
    assert arffmine.compare(report, arffmine.rules(data, min_support=0.2, min_confidence=0.6))
    assert not arffmine.compare(report, arffmine.rules(data, min_support=0.2, min_confidence=0.9))


def test_convert_and_rules_take_a_report(fixtures, tmp_path):
    convert(fixtures / "weka_apriori.txt", saved := tmp_path / "rules.csv")
    assert [rule.lift for rule in arffmine.read_result(saved)] == [1.56, 2, 1.56, 2, 2.8]
    with open(fixtures / "weka_apriori.txt", "rb") as file:
        assert [str(rule) for rule in rules(file, where="lift > 2.5")] == [
            "{outlook=sunny, humidity=high} => {play=no}"
        ]
    for routed, plain in [(convert, data_convert.convert), (rules, associations.rules)]:
        assert inspect.signature(routed) == inspect.signature(plain)


def test_a_report_has_support_if_it_gives_its_rows(weather, tmp_path):
    (report := tmp_path / "r.txt").write_text(str(arffmine.apriori(weather, explorer=True)))
    arffmine.read_report(report).save(saved := tmp_path / "r.json")
    assert arffmine.read_result(saved)[0].support == pytest.approx(4 / 14)
