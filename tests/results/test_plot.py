"""`plot()` and --plot."""

import random
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from awkward import AWKWARD, HOSTILE, KINDS, mined

import arffmine
from arffmine.results.charts.labels import distinct_labels
from arffmine.results.charts.scatter import GRID, Marks
from arffmine.results.notation import display_width

PNG = b"\x89PNG"


def svg_texts(path):
    return {node.text for node in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")}


def test_the_scatter_has_every_rule_at_its_support_and_confidence(fixtures):
    rules = arffmine.rules(fixtures / "baskets.csv", min_count=3, min_confidence=0.5)
    figure = rules.plot()
    points = figure.axes[0].collections[0].get_offsets()
    assert set(map(tuple, points.tolist())) == {
        (r.count / 9, r.count / r.premise_count) for r in rules
    }
    assert figure._repr_png_().startswith(PNG)


def test_a_shared_mark_is_near_its_rules_and_has_their_highest_lift():
    rules = mined("rules", AWKWARD).listing.found
    marks, lift = Marks.of(rules), rules.measure("lift")
    assert len(marks.lift) < len(rules)
    assert np.abs(marks.confidence[marks.of_rule] - rules.measure("confidence")).max() < 1 / (
        GRID - 1
    )
    assert marks.lift.tolist() == [lift[marks.of_rule == at].max() for at in range(len(marks.lift))]


@pytest.mark.parametrize("kind", KINDS[:2])
def test_names_stay_text_whatever_the_users_settings(kind, tmp_path):
    with matplotlib.rc_context({"text.usetex": True}):
        mined(kind, [*HOSTILE, "\x00\udcff", "牛乳"]).plot(tmp_path / "plot.SVG")
        assert matplotlib.rcParams["text.usetex"]
    assert {*HOSTILE, r"\u0000\udcff", "牛乳"} <= svg_texts(tmp_path / "plot.SVG")


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("apriori weather.arff", "The search"),
        ("classify weather.arff", "Confusion matrix"),
        ("sequences purchases.csv --min-support 0.4", "<{30}{80}>"),
        ("rules baskets.csv --min-support 1", "0 rules in 9 baskets"),
    ],
)
def test_the_command_draws(cli, fixtures, tmp_path, words, title):
    command, name, *rest = words.split()
    assert cli(command, fixtures / name, *rest, "--plot", tmp_path / "plot.svg").status == 0
    assert title in svg_texts(tmp_path / "plot.svg")


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({}, "highest confidence"),
        ({"sort": "lift", "reverse": True}, "lowest lift"),
        ({"sort": "fisher_p"}, "lowest fisher p"),
    ],
)
def test_the_graph_says_which_rules_it_has(fixtures, options, title):
    rules = arffmine.rules(fixtures / "baskets.csv", min_count=2, **options)
    assert rules.charts()[1][1].title == f"The rules with the {title}"
    for part in rules[[5, 90, 0, 40] * 3], rules[[0, 90]]:
        assert part.charts()[1][1].title == "The first rules"


def test_long_names_keep_the_words_that_differ():
    names = [
        f"Hill Farm Organic Greek Yogurt {kind} Low Fat 500 g Tub" for kind in ("Plum", "Peach")
    ]
    assert distinct_labels(names, 30) == ["Hill Farm…Plum…", "Hill Farm…Peach…"]


def test_labels_differ_and_fit():
    rng = random.Random(1)
    for _ in range(300):
        words = rng.choices(["牛乳", "a", "long word ", "=", "x" * 20, "\n"], k=rng.randint(2, 25))
        names = set()
        for _ in range(10):
            at = rng.randrange(len(words))
            names.add("".join([*words[:at], rng.choice(["1", "two ", "三" * 30]), *words[at:]]))
        labels = distinct_labels(sorted(names), 37)
        assert len(set(labels)) == len(names) and max(map(display_width, labels)) <= 37


def test_any_installed_font_serves_or_one_note_says_what_to_install(
    tmp_path, monkeypatch, caplog, recwarn
):
    """A font of matplotlib's stands for one with Chinese. The usual font lacks this letter."""
    rules = arffmine.rules([["\u1d81", "tea"]], min_count=1, min_confidence=1)
    stix = f"{matplotlib.get_data_path()}/fonts/ttf/STIXGeneral.ttf"
    (tmp_path / "broken.ttf").write_text("no font")
    for fonts, notes in ([str(tmp_path / "broken.ttf"), stix], 0), ([], 1):
        monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", fonts.copy)
        caplog.clear()
        rules.plot(tmp_path / "plot.png")
        assert ["fonts-noto-cjk" in note for note in caplog.messages] == [True] * notes
    assert not recwarn.list


def test_a_comparison_draws(fixtures, tmp_path):
    result = arffmine.apriori(fixtures / "weather.arff")
    arffmine.compare(result, fixtures / "weather.arff").plot(tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(PNG)


def test_another_extension_is_refused(cli, fixtures, tmp_path):
    outcome = cli("apriori", fixtures / "weather.arff", "--plot", tmp_path / "plot.gif")
    assert (outcome.status, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert ".png or .svg" in outcome.err
