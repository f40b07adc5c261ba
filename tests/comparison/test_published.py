"""Reports that people published, and every report in the conformance suite."""

import json
import os
import random
import re
from functools import cache

import pytest

import arffmine

DATA_OF = {
    "01": "real/saved/emp.arff",
    "03": "real/saved/sample.arff",
    "04": "real/saved/sample.arff",
    "05": "real/saved/kaggle.arff.gz",
    "06": "real/saved/kaggle.arff.gz",
    "09": "conformance/data/supermarket.arff",
    "10": "conformance/data/supermarket.arff",
    "15": "conformance/data/vote.arff",
    "17": "conformance/data/weather.nominal.arff",
    "20": "real/saved/gsp_knime_rebuilt.arff",
}
RETYPED = {"17", "20"}
SAMPLE = None if os.environ.get("ALL_MUTANTS") else 3  # of each kind, for each report

# 156/160 lies halfway, so this one change gives what Weka 3.7 and early 3.8 really print.
EARLY_3_8 = "160 ==> [el-salvador-aid=y]: 156   <conf:(0.98)>"

PATTERN_LINE = re.compile(r" *(?:\d+\. |\[\d+\] )")
COUNT = re.compile(r"(?<= )\d+(?= ==>|   )|(?<=[(\[])\d+(?=\]|\)$)")
MEASURE = re.compile(r"(?<=:\()[-\d.]+")
HEADER_COUNT = re.compile(
    r"(?<=\()\d+(?= instances)|(?<=found )\d+|(?<=top )\d+"
    r"|(?:(?<=performed: )|(?<=\): )|(?<=sequences: )|(?<=Instances:    )|(?<=Attributes:   ))\d+"
)

read = cache(arffmine.read)


def published(shared, key):
    [path] = (shared / "real" / "saved").glob(f"{key}_*.txt")
    return path, shared / DATA_OF[key]


def test_every_published_report_is_listed(shared):
    assert {path.name[:2] for path in (shared / "real" / "saved").glob("*.txt")} == set(DATA_OF)


@pytest.mark.parametrize("key", DATA_OF)
def test_a_published_report_agrees_with_no_options_given(cli, shared, key):
    status, out, _ = cli("compare", *published(shared, key))
    assert status == 0
    assert out.splitlines()[0].endswith("presentation" if key in RETYPED else "identical")
    assert ("from the Scheme line" if key == "01" else "inferred from the report") in out


@pytest.mark.parametrize(("apriori", "fpgrowth"), [("03", "04"), ("05", "06"), ("09", "10")])
def test_two_miners_agree_on_the_same_rules(shared, apriori, fpgrowth):
    result = arffmine.compare(published(shared, apriori)[0], published(shared, fpgrowth)[0])
    assert result.verdict == "presentation"


def changed_numbers(lines, pattern, step, in_patterns=True):
    for at, line in enumerate(lines):
        for match in (
            pattern.finditer(line) if bool(PATTERN_LINE.match(line)) == in_patterns else ()
        ):
            for sign in (1, -1):
                number = f"{round(float(match[0]) + sign * step, 2):g}"
                yield at, [line[: match.start()] + number + line[match.end() :]]


def changed_items(lines, data):
    """Each item in turn becomes another of the data's, and one that the data lacks."""
    is_gsp = any("}>" in line for line in lines)
    items = [
        label if is_gsp else f"{attribute.name}={label}"
        for attribute in data.attributes[is_gsp:]
        for label in attribute.labels
    ]
    shown = re.compile(f"(?<=[ [{{,])(?:{'|'.join(map(re.escape, sorted(items, key=len)[::-1]))})")
    choose = random.Random(0).choice
    for at, line in enumerate(lines):
        for match in shown.finditer(line) if PATTERN_LINE.match(line) else ():
            for item in (choose([item for item in items if item != match[0]]), match[0] + "x"):
                yield at, [line[: match.start()] + item + line[match.end() :]]


def changed_rules(lines):
    """Each becomes a copy of its neighbour, and has its sides swapped."""
    rows = [at for at, line in enumerate(lines) if PATTERN_LINE.match(line)]
    for at, neighbour in zip(rows, rows[1:] + rows[:1], strict=True):
        number = PATTERN_LINE.match(lines[at])[0]
        yield at, [number + PATTERN_LINE.sub("", lines[neighbour], count=1)]
        if "==>" in lines[at]:
            yield at, [re.sub(r"\. (.*)( \d+ ==> )(.*)( \d+   )", r". \3\2\1\4", lines[at])]


def renumbered(lines):
    numbers = iter(range(1, len(lines)))
    return [
        re.sub(r"^ *\d+(?=\. )", lambda m: str(next(numbers)).rjust(len(m[0])), line)
        for line in lines
    ]


def mutants(kind, lines, data):
    if kind == "count":
        return changed_numbers(lines, COUNT, 1)
    if kind == "measure":
        return changed_numbers(lines, MEASURE, 0.01)
    if kind == "header":
        return changed_numbers(lines, HEADER_COUNT, 1, in_patterns=False)
    if kind == "item":
        return changed_items(lines, data)
    if kind == "rule":
        return changed_rules(lines)
    return ((at, []) for at, line in enumerate(lines) if PATTERN_LINE.match(line))


@pytest.mark.parametrize("kind", ["count", "measure", "header", "item", "rule", "drop", "renumber"])
@pytest.mark.parametrize("key", DATA_OF)
def test_any_one_change_is_different_and_named(shared, key, kind):
    path, data_path = published(shared, key)
    lines, data = path.read_text().splitlines(), read(data_path)
    edits = list(mutants(kind, lines, data))
    missed = []
    for at, replacement in random.Random(key).sample(edits, min(SAMPLE or len(edits), len(edits))):
        edited = [*lines[:at], *replacement, *lines[at + 1 :]]
        result = arffmine.compare(
            "\n".join(renumbered(edited) if kind == "renumber" else edited), data
        )
        if replacement and EARLY_3_8 in replacement[0]:
            assert [found.cause for found in result.findings] == ["rounding"]
        elif result or not is_named(result.findings[0].differences, kind, at + 1, lines[at]):
            missed.append((replacement or lines[at], repr(result)))
    assert missed == []


def is_named(differences, kind, line, original):
    if kind == "header":
        return "displaying" in original or any(one.saved.isdigit() for one in differences)
    words = set(re.findall(r"\w+", original))
    return any(
        difference.line == line
        or (
            difference.saved == "absent"
            and set(re.findall(r"\w+", difference.subject)[1:]) <= words
        )
        for difference in differences
    )


@pytest.fixture(scope="module")
def recorded(shared):
    """Each associator case of the conformance suite: its words, its report and its data."""
    folder = shared / "conformance"
    cases = map(json.loads, (folder / "cases.jsonl").read_text().splitlines())
    return [
        (words, folder / "expected" / f"{case['name']}.txt", folder / words[words.index("-t") + 1])
        for case in cases
        if "associations" in (words := case["args"])[0] and "refuse" not in case
    ]


def test_every_recorded_report_reads_back_to_the_patterns_that_produced_it(recorded):
    assert len(recorded) > 200
    for words, report, data in recorded:
        at = words.index("-t") + 1
        mined = arffmine.run([*words[:at], data, *words[at + 1 :]])
        if "Sequential" in words[0]:
            bare = [
                (tuple(tuple(item.partition("=")[2] for item in e) for e in p.elements), p.count)
                for p in mined
            ]
            read_back = [
                (pattern.elements, pattern.count) for pattern in arffmine.read_report(report)
            ]
            assert [(list(map(sorted, e)), n) for e, n in read_back] == [
                (list(map(sorted, e)), n) for e, n in bare
            ], report
            continue
        expected = [(r.premise, r.consequence, r.premise_count, r.count) for r in mined]
        with_data = [] if "-transactions" in words else [arffmine.read_report(report, data)]
        for rules in [arffmine.read_report(report), *with_data]:
            assert [
                (r.premise, r.consequence, r.premise_count, r.count) for r in rules
            ] == expected, report
        for rules in with_data:
            assert [rule.lift for rule in rules] == [rule.lift for rule in mined], report
