"""Reports as people save and paste them, and text that is no report."""

import html
import json
import math
import random
import re
import textwrap

import pytest

import arffmine
from arffmine import DataError

AWKWARD = """@relation awkward
@attribute 'bread and cake' {t}
@attribute age {<25,'25 to 35',>=35}
@attribute 'wind speed' {wind=calm,wind=high}
@attribute 28 {1,352}
@attribute ' pear' {'a, b',c}
@attribute pear {'a, b',c}
@data
""" + "".join(
    f"t,{age},{wind},{number},{fruit},{fruit}\n"
    for age, wind, number, fruit in [
        ("<25", "wind=calm", 1, "'a, b'"),
        ("'25 to 35'", "wind=high", 352, "c"),
        (">=35", "wind=calm", 352, "c"),
    ]
    * 4
)


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


def cut_at(width):
    return each_line(lambda line: "\n".join(re.findall(f".{{1,{width}}}", line)))


DAMAGE = {
    "indented": each_line("        {}".format),
    "unindented": each_line(str.strip),
    "quoted in mail": each_line("> {}".format),
    "wrapped at words": each_line(lambda line: textwrap.fill(line, 60, break_on_hyphens=False)),
    "cut at 64": cut_at(64),
    "cut at 80": cut_at(80),
    "no blank lines": lambda text: re.sub("\n+", "\n", text),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "spaces collapsed": lambda text: re.sub(" +", " ", text),
    "no-break spaces": lambda text: text.replace("  ", "\xa0\xa0"),
    "space after colons": lambda text: text.replace(":(", ": ("),
    "escaped for a page": lambda text: html.escape(text, quote=False),
    "confidence taken for a tag": lambda text: re.sub("<conf[^>]*>", "", text),
    "another arrow": lambda text: text.replace("==>", "⇒"),
    "numbers lost": lambda text: re.sub(r"(?m)^ *\d+\. ", "", text),
    "decimal commas": lambda text: re.sub(r"(?<=\d)\.(?=\d)", ",", text),
    "prose around it": lambda text: f"Lab 4. My result:\n{text}\nSo 1. bread sells well.\n",
    "on one line": lambda text: " ".join(text.split()),
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    rng, names = random.Random(4), ["bread and cake", "frozen foods", "tea", "total", "milk-cream"]
    rows = [[rng.choice(["low", "high", "high"]) for _ in names] for _ in range(900)]
    path = tmp_path_factory.mktemp("shop") / "shop.arff"
    header = "".join(f"@attribute '{name}' {{low,high}}\n" for name in names)
    path.write_text(f"@relation shop\n{header}@data\n" + "\n".join(map(",".join, rows)))
    return arffmine.read(path)


def counts(rules):
    return [(set(r.premise), set(r.consequence), r.premise_count, r.count) for r in rules]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("miner", ["apriori", "fpgrowth"])
def test_pasting_changes_nothing_but_presentation(shop, miner, damage):
    mined = getattr(arffmine, miner)(shop, num_rules=40, min_metric=0.5)
    pasted = DAMAGE[damage](str(mined)) + "\n"
    assert arffmine.compare(pasted, shop)
    assert arffmine.compare(pasted, mined)
    assert counts(arffmine.read_report(pasted, shop)) == counts(mined)


@pytest.mark.parametrize("damage", ["indented", "no blank lines", "on one line", "cut at 64"])
def test_a_pasted_list_of_sequences_agrees(fixtures, damage):
    mined = arffmine.gsp(fixtures / "lunches.arff", min_support=0.6)
    assert arffmine.compare(DAMAGE[damage](str(mined)) + "\n", fixtures / "lunches.arff")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_redirected_on_windows_is_identical(fixtures, tmp_path, encoding):
    saved = tmp_path / "saved.txt"
    saved.write_text((fixtures / "weka_apriori.txt").read_text(), encoding, newline="\r\n")
    assert arffmine.compare(saved, fixtures / "weather.arff").verdict == "identical"


@pytest.mark.parametrize("options", [{}, {"show_itemsets": True}, {"delimiters": "|;"}])
def test_the_header_settles_where_items_end(tmp_path, options):
    (path := tmp_path / "awkward.arff").write_text(AWKWARD)
    mined = arffmine.apriori(path, num_rules=300, **options)
    assert counts(arffmine.read_report(mined, path)) == counts(mined)
    assert arffmine.compare(mined, path).verdict == "identical"


def test_without_data_the_report_itself_settles_it():
    text = (
        "1. age=25 to 35 bread and cake=t 4 ==> wind speed=calm 4    conf:(1)\n"
        "2. bread and cake=t 8 ==> age=25 to 35 4    conf:(0.5)\n"
    )
    assert arffmine.read_report(text)[0].premise == ("age=25 to 35", "bread and cake=t")


def test_a_guess_at_where_an_item_ends_is_noted(caplog):
    arffmine.read_report("1. age=very old hat=t 4 ==> b=t 4    conf:(1)")
    assert "'very old hat'" in caplog.text


def test_a_report_becomes_csv_json_and_a_frame(fixtures, tmp_path):
    rules = arffmine.read_report(fixtures / "weka_apriori.txt")
    frame = rules.to_pandas()
    assert frame.iloc[2].to_dict() == {
        "premise": ("humidity=normal", "windy=FALSE"),
        "consequence": ("play=yes",),
        "count": 4,
        "premise_count": 4,
        "confidence": 1,
        "lift": 1.56,
        "leverage": 0.1,
        "weka_conviction": 1.43,
    }
    assert rules[4].lift == 2.8
    assert math.isnan(rules[4].support)
    for name in ("rules.csv", "rules.json", "rules.html"):
        rules.save(tmp_path / name)
        assert "outlook=overcast" in (tmp_path / name).read_text()
    assert json.loads((tmp_path / "rules.json").read_text())


def test_with_its_data_a_report_has_exact_measures(fixtures):
    rule = arffmine.read_report(fixtures / "weka36_apriori.txt", fixtures / "weather.arff")[0]
    assert (rule.support, rule.lift) == pytest.approx((4 / 14, 14 / 9))
    with pytest.raises(DataError, match="counts are not those of"):
        arffmine.read_report(fixtures / "weka36_apriori.txt", fixtures / "baskets.arff")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dear class,\nthe results are attached.\n",
        "Apriori\n=======\n\nBest rules found:\n\n",
        "=== Run information ===\n\nScheme: weka.associations.Apriori\n",
        "weka.core.UnsupportedAttributeTypeException: Cannot handle numeric attributes!\n",
    ],
)
def test_text_with_no_report_is_refused(cli, fixtures, tmp_path, text):
    (empty := tmp_path / "empty.txt").write_text(text)
    for other in (fixtures / "weather.arff", empty):
        status, out, err = cli("compare", empty, other)
        assert (status, out) == (2, "")
        assert "no Weka report" in err


REMARKS = [
    "- **Minimum support: 0.25 (3 instances):** the search stopped here.",
    "I left Minimum support: 0.1 and Minimum metric alone. Instances: 14, Attributes: five.",
    "Number of cycles performed: 99 would be many. Best rules found: see above.",
    'At first I got "No large itemsets and rules found!", so I tried again.',
    "A rule such as a=b ==> c=d has conf:(1).",
    "`RULE`",
    "1. The best is RULE, which always holds.",
    "6. RULE",
    "1. RULE\nIt always holds.",
    "Minimum support: 0.25 (3 instances)\nMinimum metric <confidence>: 0.9\n"
    "Number of cycles performed: 15\nBest rules found:\n1. RULE",
]


@pytest.mark.parametrize("seed", range(25))
def test_prose_that_quotes_a_report_is_no_part_of_it(fixtures, seed):
    rng, data = random.Random(seed), fixtures / "weather.arff"
    reports = [
        str(arffmine.apriori(data, num_rules=size, explorer=rng.random() < 0.5)).partition(
            "=== Ev"
        )[0]
        for size in [5, rng.choice([3, 5, 20])][: rng.randint(1, 2)]
    ]
    rule = re.search(r"1\. (.*)", reports[0])[1]

    def prose():
        return "\n\n".join(rng.sample(REMARKS, 3)).replace("RULE", rule)

    text = prose() + "".join(f"\n\n```\n{report}```\n\n{prose()}" for report in reports)
    marks = arffmine.compare(text, data).marks
    assert [(mark.verdict, mark.rules) for mark in marks] == [
        ("identical", report.count("==>")) for report in reports
    ], text


def test_remarks_between_rules_and_a_second_list_are_read(fixtures):
    data = fixtures / "weather.arff"
    first, second = (str(arffmine.apriori(data, car=car, min_metric=0.6)) for car in (False, True))
    remarked = re.sub(r"(conv:.*)", r"\1\nSo the left side ==> the right.", first)
    marks = arffmine.compare(remarked + second[second.index("Best") :], data).marks
    assert [(mark.file, mark.agreeing) for mark in marks] == [
        (f"text, report {n}", 10) for n in (1, 2)
    ]


def test_only_one_report_becomes_a_result(fixtures):
    with pytest.raises(DataError, match="holds 2 reports"):
        arffmine.read_report((fixtures / "weka_apriori.txt").read_text() * 2)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("cool 4 ==>", "cool four ==>"),
        ("cool 4 ==>", "cool 4"),
        ("normal 4    <conf:(1)> lift:(2) ", ""),
    ],
)
def test_a_rule_that_cannot_be_read_is_reported(fixtures, good, bad):
    text = (fixtures / "weka_apriori.txt").read_text().replace(good, bad)
    for against in (fixtures / "weather.arff", text):
        result = arffmine.compare(text, against)
        assert (result.verdict, result.findings[0].cause) == ("different", "unread")
        assert result.findings[0].differences[0].line == 20
    with pytest.raises(DataError, match="line 20"):
        arffmine.read_report(text)
