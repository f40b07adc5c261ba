"""PredictiveApriori, HotSpot and Tertius."""

import json
import re
import textwrap

import pytest

import arffmine


def patterns(result):
    return [
        (set(one.premise), set(one.consequence)) if hasattr(one, "premise") else set(one.items)
        for one in result
    ]


@pytest.fixture(scope="module")
def recorded(shared):
    """The quick cases: each one's miner, flags, report and data."""
    folder = shared / "conformance" / "addons"
    cases = {}
    for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
        miner, _, data, *flags = case["args"]
        data = folder / data if (folder / data).exists() else folder.parent / data
        if "refuse" not in case and (
            data.stat().st_size < 20_000 or "predictive-fixed" in case["name"]
        ):
            cases[case["name"]] = miner, flags, folder / "expected" / f"{case['name']}.txt", data
    return cases


def test_every_recorded_report_agrees_and_reads_back(recorded):
    assert len(recorded) > 80
    for name, (miner, flags, report, data) in recorded.items():
        assert arffmine.compare(report, data, flags, miner=miner).verdict == "identical", name
        mined = patterns(arffmine.run([miner, "-t", data, *flags]))
        assert patterns(arffmine.read_report(report)) == mined, name
        if "Tertius" not in miner:  # its report shows few of its options
            assert arffmine.compare(report, data).verdict == "identical", name
            assert patterns(arffmine.read_report(report, data)) == mined, name


@pytest.mark.parametrize("number", [1, 2, 3])
def test_weka_s_accuracy_for_a_large_premise_is_named(recorded, number):
    _, flags, report, data = recorded[f"predictive-fixed_00{number}"]
    for given in (flags, []):
        [finding] = arffmine.compare(report.with_suffix(".weka.txt"), data, given).findings
        assert finding.cause == "weka_fault" and "300" in finding.explanation


def test_hotspot_s_blindness_to_low_numbers_is_named(recorded):
    """With -L and a positive target, Weka finds no numeric test, as if there were no numbers."""
    _, flags, _, data = recorded["hotspot-fixed_minimise"]
    as_weka = arffmine.run(["hotspot", data, *flags, "--drop", "temperature"])
    assert arffmine.compare(as_weka, data, flags).findings[0].cause == "weka_fault"


def test_tertius_s_overflow_is_suspected(weka, fixtures, tmp_path):
    header, _, rows = (fixtures / "weather.arff").read_text().partition("@data\n")
    (data := tmp_path / "long.arff").write_text(f"{header}@data\n" + rows * 2200)
    report = weka("--3.6", "weka.associations.Tertius", "-t", data, "-L", 3)
    finding = arffmine.compare(report, data, "-L 3").findings[0]
    assert finding.cause == "weka_fault" and "overflows" in finding.explanation


@pytest.mark.parametrize("flags", ["", "-K 5 -L 3", "-S -c 4 -O", "-H", "-G 1 -L 2", "-N 0"])
def test_tertius_s_usual_options_are_inferred(fixtures, flags):
    report = arffmine.run(["tertius", data := fixtures / "weather.arff", *flags.split()])
    assert arffmine.compare(report, data).verdict == "identical"


@pytest.mark.parametrize("line", ["predictive -N 10", "tertius", "hotspot", "hotspot -R"])
def test_pasted_and_edited_reports(fixtures, line):
    data = fixtures / "weather.arff"
    whole = str(arffmine.run([*line.split(), data]))
    pasted = [textwrap.indent(whole, "> "), re.sub(" +", " ", whole), whole.replace("\n", "\n\n")]
    pasted.append(re.sub(r"\w+( Spot)?\n===+\n", "", whole, count=1))
    if "hotspot" not in line:
        pasted.append("\n".join(textwrap.fill(row, 44) for row in whole.split("\n")))
    for text in pasted:
        assert arffmine.compare(text, data), text
    body = whole.partition("=== Eval")[0]
    for digit in list(re.finditer(r"(?<![.\d])\d(?!\d*\. )", body))[::5]:
        edited = f"{body[: digit.start()]}{(int(digit[0]) + 1) % 10}{body[digit.end() :]}"
        assert not arffmine.compare(edited, data, line.split()[1:], miner=line.split()[0]), edited


def test_a_report_s_own_figures_become_columns(fixtures):
    data = fixtures / "weather.arff"
    assert arffmine.read_report(arffmine.predictive(data, num_rules=10))[0].accuracy == 0.95323
    assert arffmine.read_report(arffmine.tertius(data))[0].confirmation == 0.633754
    segment = arffmine.read_report(arffmine.hotspot(data))[1]
    assert (segment.confidence, segment.support) == pytest.approx((6 / 7, 6 / 14))
