"""Each cause is named where it holds, and not where it does not."""

import json
import random
import re

import pytest

import arffmine
from arffmine import DataError
from arffmine.options import split_line

ATTRIBUTE = "weka.filters.unsupervised.attribute."
DISCRETIZE = ATTRIBUTE + "Discretize"


@pytest.fixture
def weather(fixtures):
    return fixtures / "weather.arff"


@pytest.fixture
def saved(fixtures):
    return (fixtures / "weka_apriori.txt").read_text()


def causes(result):
    return [found.cause for found in result.findings]


def test_a_result_suits_an_assert(saved, weather):
    assert arffmine.compare(saved, weather, num_rules=5)
    failed = arffmine.compare(saved.replace("lift:(2.8)", "lift:(2.9)"), weather)
    assert not failed
    assert "line 23, rule outlook=sunny humidity=high ==> play=no: lift 2.9" in repr(failed)


def test_flags_reach_the_miner_wherever_they_stand(cli, fixtures, weather):
    report = fixtures / "weka_apriori.txt"
    for words in (
        [report, weather, "-N", 5, "-S", "-1.0"],
        ["--num-rules", 5, "-R", report, weather],
    ):
        status, out, _ = cli("compare", *words)
        assert status == 0
        assert "(as given)" in out
    assert cli("compare", report, weather, "-Q").status == 2


def test_another_option_is_named(saved, weather):
    result = arffmine.compare(saved, weather, "-N 5 -C 0.8")
    assert causes(result) == ["option"]
    assert "with -C 0.9, not -C 0.8" in result.findings[0].explanation


@pytest.mark.parametrize(
    "flags",
    [
        "-T 1 -C 1.5 -N 25",
        "-A -c 4 -C 0.6",
        "-Z -C 0.5",
        "-I -V",
        "-D 0.1 -M 0.25 -N 100",
        "-U 0.2",
    ],
)
def test_options_are_inferred(weather, flags):
    mined = arffmine.run(["weka.associations.Apriori", "-t", weather, *flags.split()])
    assert arffmine.compare(mined, weather).verdict == "identical"


def test_other_data(saved, weather, fixtures):
    fewer_rows = arffmine.read(weather).take(slice(1, None))
    assert causes(arffmine.compare(saved, fewer_rows))[0] == "other_data"
    assert "no item 'outlook=overcast'" in str(arffmine.compare(saved, fixtures / "baskets.arff"))
    assert (
        causes(arffmine.compare(saved, arffmine.apriori(fewer_rows, num_rules=5)))[0]
        == "other_data"
    )


def test_an_edited_count_is_not_blamed_on_the_data(saved, weather):
    result = arffmine.compare(saved.replace("overcast 4", "overcast 5"), weather)
    assert causes(result) == ["unknown"]
    assert "line 19 contradicts itself" in str(result)


def swapped(text, first, second):
    lines = text.split("\n")
    lines[first], lines[second] = (
        lines[a][:3] + lines[b][3:] for a, b in [(first, second), (second, first)]
    )
    return "\n".join(lines)


def test_only_ties_may_change_places(fixtures):
    report, data = (fixtures / "weka36_fpgrowth.txt").read_text(), fixtures / "baskets.arff"
    for against in (data, report):
        tied = arffmine.compare(swapped(report, 3, 5), against)
        assert (tied.verdict, causes(tied)) == ("presentation", ["tie_order"])
        assert not arffmine.compare(swapped(report, 2, 3), against)


def test_a_tie_at_the_cut(saved, weather):
    sixth = "5. outlook=rainy play=yes 3 ==> windy=FALSE 3    <conf:(1)> lift:(1.75) lev:(0.09)"
    other_choice = re.sub(r"(?m)^5\. .*", sixth, saved)
    for against in (weather, saved):
        result = arffmine.compare(other_choice, against)
        assert (result.verdict, causes(result)[0]) == ("different", "tie_at_cut")


def test_a_report_cut_short(weather):
    whole = str(arffmine.apriori(weather, explorer=True))
    assert causes(arffmine.compare(whole[: whole.index(" 7. ")], weather)) == ["cut_short"]


def test_a_fragment_is_recounted(saved, weather):
    fragment = saved[saved.index("3. hum") :]
    assert arffmine.compare(fragment, weather).verdict == "incomplete"
    for old, new in [("conv:(1.5)", "conv:(1.51)"), ("sunny play", "rainy play")]:
        assert arffmine.compare(fragment.replace(old, new), weather).verdict == "different"


def test_an_upward_half_is_rounding_only_if_every_half_is(tmp_path):
    """33/40 and 39/40 both lie just below their halves in binary."""
    rows = [f"t,{'t?'[row >= 33]},{'t?'[row >= 39]}" for row in range(40)]
    header = "@relation r\n" + "".join(f"@attribute {name} {{t}}\n" for name in "abc")
    (path := tmp_path / "halves.arff").write_text(header + "@data\n" + "\n".join(rows))
    new = str(arffmine.apriori(path, num_rules=20, min_metric=0.8))
    new = re.sub(r"<(conf:\S+)> .*", r"\1", new)
    one_half = new.replace("conf:(0.82)", "conf:(0.83)")
    for against in (path, new):
        old = arffmine.compare(one_half.replace("(0.97)", "(0.98)"), against)
        assert (old.verdict, causes(old)[-1]) == ("presentation", "rounding")
        assert not arffmine.compare(one_half, against)


def test_two_reports_may_round_a_measure_whose_counts_they_do_not_show():
    """33 * (40 - 39) / 40 is 0.825. No count of rows makes this rule's lift 1.035."""
    new = "1. b=t 33 ==> c=t 33    <conf:(1)> lift:(1.03) lev:(0.02) [0] conv:(0.82)"
    assert causes(arffmine.compare(new, new.replace("0.82", "0.83"))) == ["rounding"]
    assert not arffmine.compare(new, new.replace("1.03", "1.04"))


def test_several_reports_get_a_line_each(cli, fixtures, weather):
    reports = [
        fixtures / f"{name}.txt" for name in ("weka_apriori", "weka36_apriori", "weka36_fpgrowth")
    ]
    status, out, _ = cli("compare", *reports, weather)
    assert status == 1
    verdicts = [line.split(": ")[1].split(" (")[0] for line in out.splitlines()]
    assert verdicts == ["identical", "the same but for presentation", "different"]


def test_json_lists_every_difference(cli, fixtures):
    words = [fixtures / "weka36_fpgrowth.txt", fixtures / "baskets.arff", "-M", 0.5, "-C", 0.75]
    status, out, _ = cli("compare", *words, "--format", "json")
    [finding] = json.loads(out)["comparisons"][0]["findings"]
    assert (status, finding["cause"]) == (1, "weka_version")
    assert [one["subject"] for one in finding["differences"]][:2] == [
        "rule bread=t ==> egg=t",
        "rule bread=t ==> chip=t",
    ]


def test_control_characters_do_not_reach_the_terminal(saved, weather):
    assert "\x1b" not in str(arffmine.compare(saved.replace("cool", "\x1b[2J"), weather))


def test_a_false_count_does_not_lead_to_an_exploding_search(tmp_path):
    rng, names = random.Random(1), [f"a{index}" for index in range(60)]
    rows = [",".join("t?"[rng.random() > 0.8] for _ in names) for _ in range(300)]
    header = "".join(f"@attribute {name} {{t}}\n" for name in names)
    (path := tmp_path / "dense.arff").write_text(f"@relation r\n{header}@data\n" + "\n".join(rows))
    for miner in (arffmine.apriori, arffmine.fpgrowth):
        text = re.sub(r"\d+(?=   +<conf)", "1", str(miner(path, min_metric=0.85)), count=1)
        result = arffmine.compare(text, path, max_memory="50M")
        assert "against a rerun" in str(result)
        assert result.findings[0].differences[0][1:3] == ("count", "1")


@pytest.fixture
def measured(tmp_path):
    rng = random.Random(2)
    rows = [
        f"{row},{rng.gauss(kind * 3, 1):.2f},{'ab'[kind]},{rng.gauss(kind * 2, 1):.2f}"
        for row, kind in enumerate([0, 1] * 30)
    ]
    header = "@attribute id real\n@attribute x real\n@attribute kind {a,b}\n@attribute y real\n"
    (path := tmp_path / "raw.arff").write_text(f"@relation raw\n{header}@data\n" + "\n".join(rows))
    return path


@pytest.mark.parametrize(
    "filters",
    [
        ["weka.filters.unsupervised.attribute.Remove -R 1", f"{DISCRETIZE} -B 3 -R first-last"],
        ["weka.filters.supervised.attribute.Discretize -c 3"],
        [f"{ATTRIBUTE}PKIDiscretize -R 2", f"{ATTRIBUTE}RemoveType -T numeric"],
        [f'weka.filters.MultiFilter -F "{DISCRETIZE} -F -B 2" -F weka.filters.AllFilter'],
    ],
)
def test_the_filters_in_the_relation_are_replayed(weka, measured, tmp_path, filters):
    stages = [measured]
    for number, line in enumerate(filters):
        stages.append(tmp_path / f"stage{number}.arff")
        stages[-1].write_text(weka(*split_line(line), "-i", stages[-2]))
    report = arffmine.apriori(stages[-1], explorer=True)
    for stage in stages:
        result = arffmine.compare(report, stage)
        assert result.verdict == "identical"
        assert ("Filters replayed" in str(result)) == (stage != stages[-1])


@pytest.mark.parametrize(
    "line",
    [
        "instance.RemoveWithValues -S -1.0 -C 1 -L 2 -H",
        "attribute.RenameNominalValues -R 1,5 -N 'sunny:dry-Ish,no:not now'",
        "attribute.RenameAttribute -find '(.*)y' -replace '$1-R y' -R 3-4",
        "attribute.RenameAttribute -find [-o] -remove -all",
        "attribute.Reorder -R last,1-3",
        "attribute.MergeManyValues -C 2 -L not-hot -R 2,3",
        "attribute.RemoveUseless -M 15",
    ],
)
def test_filters_with_free_text_are_replayed(weather, tmp_path, line):
    filtered = tmp_path / "filtered.arff"
    arffmine.run([*split_line("weka.filters.unsupervised." + line), "-i", weather, "-o", filtered])
    result = arffmine.compare(arffmine.apriori(filtered, explorer=True), weather)
    assert result.verdict == "identical" and "Filters replayed" in str(result)


def test_a_filter_that_cannot_be_replayed_is_named(weather):
    report = str(arffmine.apriori(weather, explorer=True))
    resampled = report.replace(
        " weather", " weather-weka.filters.supervised.instance.Resample-B0.0"
    )
    assert arffmine.compare(resampled, weather)
    with pytest.raises(DataError, match=r"Cannot replay.*Resample"):
        arffmine.compare(resampled.replace("Instances:    14", "Instances:    7"), weather)


def test_every_difference_from_weka_36_has_its_cause(shared, weka, tmp_path):
    folder = shared / "conformance"
    cases = map(json.loads, (folder / "cases.jsonl").read_text().splitlines())
    jobs = {
        tmp_path / case["name"]: [
            str(folder / w) if w.startswith("data/") else w for w in case["args"]
        ]
        for case in cases
        if re.search(
            "associations.[AFG][pPe].*(random|gsp_[ri]|sparse|weights)", " ".join(case["args"])
        )
    }
    weka(
        "--3.6",
        "--batch",
        stdin="".join("\t".join([str(out), *words]) + "\n" for out, words in jobs.items()),
    )
    found = set()
    for out, (_, _, data, *flags) in jobs.items():
        if not out.read_text().startswith("ERROR"):
            result = arffmine.compare(out, data, flags or ["-N", "10"] * ("gsp" not in out.name))
            found |= set(causes(result))
            if out.name.startswith("fixed-sparse"):
                assert causes(result)[0] == "weka_fault"
    assert found - {"layout"} == {
        "line_format",
        "rounding",
        "tie_order",
        "tie_at_cut",
        "weka_version",
        "weka_fault",
    }


def test_an_edited_rule_is_no_change_of_order(saved, weather):
    fragment = saved.partition("Best rules found:")[2].replace("play=yes", "play=no", 1)
    assert causes(arffmine.compare(fragment, weather)) == ["other_data"]


def test_a_report_with_no_rules_needs_its_options(weather):
    report = "\nNo large itemsets and rules found!\n"
    with pytest.raises(arffmine.OptionError, match="Give Weka's flags"):
        arffmine.compare(report, weather)
    assert arffmine.compare(report, weather, "-M 0.9")
