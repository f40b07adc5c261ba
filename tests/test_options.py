"""Options from words and from keywords."""

import pytest

import arffmine
from arffmine.cli.catalog import find, names
from arffmine.keywords import groups_of
from arffmine.options import parse_words, split_line
from arffmine.weka.miners.options import AprioriOptions


def test_weka_flags_are_whole_words_and_values_may_start_with_a_dash():
    plain, keywords = parse_words(
        ["-C", "-1.0E-4", "a.arff", "--delta=0.1", "--", "-N"], AprioriOptions
    )
    assert (plain, keywords) == (["a.arff", "-N"], {"min_metric": "-1.0E-4", "delta": "0.1"})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--num-rule 3", "Did you mean '--num-rules'"),
        ("-N", "needs a value"),
        ("-N 2.5", "needs a whole number, not '2.5'"),
        ("-C nan", "needs a number"),
        ("-N 3 -N 4", "given twice"),
        ("--car=no", "takes no value"),
        ("--format xml", "one of text, csv, json, html"),
        ("--max-memory lots", "such as 500M"),
    ],
)
def test_bad_words_are_named(cli, fixtures, words, message):
    status, out, err = cli("apriori", fixtures / "weather.arff", *words.split())
    assert (status, out) == (2, "")
    assert message in err


def test_a_mistyped_keyword_is_named(fixtures):
    with pytest.raises(arffmine.OptionError, match="Did you mean 'num_rules'"):
        arffmine.apriori(fixtures / "weather.arff", numrules=3)


def test_a_line_keeps_backslashes_outside_double_quotes():
    line = r"""-t C:\data\a.arff -F "Multi -F \"Remove -R 1\"" 'a b' """
    assert split_line(line) == ["-t", r"C:\data\a.arff", "-F", 'Multi -F "Remove -R 1"', "a b"]


def test_an_unknown_weka_class_lists_ours(cli):
    status, _, err = cli("weka.associations.Eclat", "-t", "a.arff")
    assert status == 2
    assert "Eclat is not available" in err
    assert "weka.associations.FPGrowth" in err


@pytest.mark.parametrize("name", names())
def test_help_has_examples(cli, name):
    status, out, _ = cli(name, "--help")
    assert status == 0
    assert f"arffmine {name} " in out.partition("examples:")[2]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("apriori --steps", "These commands do: itemsets, rules, sequences, classify."),
        ("itemsets --min-confidence 0.5", "These commands do: rules"),
        ("apriori \N{EN DASH}N 3", "long dash"),
    ],
)
def test_an_option_from_elsewhere_is_explained(cli, fixtures, words, message):
    status, _, err = cli(*words.split(), fixtures / "weather.arff")
    assert status == 2
    assert message in err


@pytest.mark.parametrize("name", names())
def test_help_lists_every_option_of_the_job(cli, name):
    out = cli(name, "--help").out
    specs = (spec for group in groups_of(find(name).call) for spec in group.specs)
    assert [spec.long_flag for spec in specs if spec.long_flag not in out] == []


@pytest.mark.parametrize("name", ["check", "weka.filters.AllFilter"])
def test_help_offers_no_plot_where_there_is_none(cli, name):
    assert "--plot" not in cli(name, "--help").out
