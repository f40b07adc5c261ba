"""Refusals, advice and notes on Weka's faults. Every option that is advised is then tried."""

import re

import pytest

import arffmine
from arffmine.weka.miners.record import FAULTS


@pytest.fixture
def arff(tmp_path):
    def write(declarations, rows):
        header = [f"@attribute a{i} {labels}" for i, labels in enumerate(declarations)]
        path = tmp_path / "data.arff"
        path.write_text("\n".join(["@relation r", *header, "@data", *rows, ""]))
        return path

    return write


def one_hot(width, present, absent):
    """Each row has two neighbouring items."""
    pairs = [(start, start + 1) for start in range(0, width, 2)] * 3
    return [",".join(present if i in pair else absent for i in range(width)) for pair in pairs]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("apriori -N 0", "-N"),
        ("apriori -N ten", "'ten'"),
        ("apriori -T 4", "conviction"),
        ("apriori -A -T 1", "confidence"),
        ("apriori -A -c 6", "1 to 5"),
        ("apriori -A -c plya", "'play'"),
        ("apriori -D 0", "-D"),
        ("apriori -D 1e-12", "0.00001 or more"),
        ("apriori -M nan", "-M"),
        ("apriori --measures lfit", "lift"),
        ("fpgrowth", "'outlook' has 3"),
        ("fpgrowth -P 3", "-P"),
        ("fpgrowth -tranzactions a", "'-transactions'"),
    ],
)
def test_refusals(words, named, cli, fixtures):
    done = cli(*words.split(), fixtures / "weather.arff")
    assert (done.status, done.out) == (2, "")
    assert named in done.err


def test_a_training_file_is_needed(cli):
    assert "-t FILE" in cli("weka.associations.Apriori").err


def test_no_rows(cli, arff):
    assert "no rows" in cli("apriori", arff(["{x}"], [])).err
    assert "No row holds" in cli("fpgrowth", arff(["{x}"], ["?"]), "-transactions", "a0").err


def test_a_numeric_attribute_is_named_with_a_command_that_works(cli, arff):
    path = arff(["numeric", "{x,y}"], ["1,x", "2,x", "8,y", "9,y"])
    for miner in ("Apriori", "FPGrowth"):
        err = cli(f"weka.associations.{miner}", "-t", path).err
        assert "'a0' is numeric" in err
        assert len(arffmine.run(re.search(r"Bin it: arffmine (.*?)\. If", err)[1]))


@pytest.mark.parametrize(
    "words",
    [
        "apriori -M 0.5",
        "apriori -M 0.9",
        "apriori -M 20",
        "apriori -C 90",
        "apriori -T 1 -C 50",
        "apriori -T 2 -C 0.2 -U 0.3",
        "apriori -A -M 0.6",
        "fpgrowth -M 9 --drop outlook,temperature -P 1",
    ],
)
def test_advised_thresholds_give_rules(words, cli, fixtures):
    command, *flags = words.split()
    options = dict(re.findall(r"(-\S+)( [^-]\S*|)", " ".join(flags)))
    ways = re.search(
        r"There are some with (.*)\.$", cli(*words.split(), fixtures / "weather.arff").err, re.M
    )
    for way in ways[1].split(", or with "):
        changed = options | dict(re.findall(r"(-[MC])( \S+)", way))
        line = " ".join(flag + value for flag, value in changed.items()).split()
        assert len(arffmine.run([command, fixtures / "weather.arff", *line]))


@pytest.mark.parametrize(
    ("labels", "words", "advised", "cured"),
    [
        (["{0,1}"], "apriori", "Add -Z", "apriori -Z"),
        (["{1,0}"], "apriori", "Use FPGrowth with -P 1", "fpgrowth -P 1"),
        (["{1,0}"], "apriori -Z", "Use FPGrowth with -P 1", "fpgrowth -P 1"),
        (["{1,0}"], "fpgrowth", "Use -P 1", "fpgrowth -P 1"),
        (["{1,0}", "{0,1}"], "fpgrowth", "Use arffmine rules", "rules --min-support 0.1"),
    ],
)
def test_rules_about_absent_items(labels, words, advised, cured, cli, arff):
    path = arff(labels * (10 // len(labels)), one_hot(10, "1", "0"))
    assert advised in cli(*words.split(), path).err
    done = cli(*cured.split(), path)
    assert "a1" in done.out
    assert "=0" not in done.out
    assert "absent" not in done.err


def test_an_explosion_stops_with_the_last_support_that_fitted(cli, arff):
    path = arff(["{t}"] * 40, [",".join("t" * 40)] * 4 + [",".join("?" * 40)] * 6)
    done = cli("apriori", path)
    assert (done.status, done.out) == (2, "")
    assert "-M 0.5" in done.err
    assert cli("apriori", path, "-M", 0.5).status == 0
    assert "with -I" in cli("fpgrowth", path).err
    assert len(arffmine.fpgrowth(path, max_items=2)) == 10


def test_zero_one_baskets_stop_with_their_cure(cli, arff):
    done = cli("apriori", arff(["{0,1}"] * 400, one_hot(400, "1", "0")))
    assert done.status == 2
    assert "Add -Z" in done.err


@pytest.mark.parametrize(
    ("fault", "labels", "rows", "words"),
    [
        ("car_one_item", "{x,y}", ["x,x", "y,y"], "apriori -A"),
        ("car_zero", "{x,y}", ["x,x", "y,y"], "apriori -A -Z"),
        ("class_first", "{x,y}", ["x,x", "y,y"], "apriori -A -c first"),
        ("transactions", "{x,y}", ["x,x", "y,y"], "fpgrowth -transactions a0"),
        ("sparse_entries", "{x,y}", ["{0 y,1 y}", "{0 y,1 ?}"], "fpgrowth"),
        ("sparse_entries", "{x,y}", ["{}", "{0 y}"], "fpgrowth -P 1"),
        ("row_weights", "{x,y}", ["x,x,{2}", "y,y"], "apriori"),
        ("zero_support", "{x,y}", ["x,x", "y,y"], "fpgrowth -M 0"),
    ],
)
def test_a_fault_of_weka_is_noted_and_recorded(fault, labels, rows, words, arff, caplog):
    result = arffmine.run([*words.split(), arff([labels] * 2, rows)])
    assert len(result)
    assert fault in result.run.faults
    assert FAULTS[fault] in caplog.messages


@pytest.mark.parametrize("miner", [arffmine.apriori, arffmine.fpgrowth])
def test_sparse_one_label_rows_are_noted_once(miner, arff, caplog):
    result = miner(arff(["{t}"] * 2, ["{0 t,1 t}", "{0 t}"]))
    assert [(rule.premise, rule.count) for rule in result] == [(("a1=t",), 1)]
    assert (result.run.faults, len(caplog.messages)) == (("sparse_one_label",), 1)


def test_plain_sparse_rows_bring_out_no_fault(cli, arff):
    assert cli("fpgrowth", arff(["{f,t}"] * 2, ["{0 t,1 t}", "{0 t,1 f}", "{}"])).err == ""


def test_options_that_weka_ignores_are_pointed_out(cli, fixtures):
    assert "Did you mean 'beer'" in cli("fpgrowth", fixtures / "baskets.arff", "-rules", "bere").err
    assert "-B is ignored" in cli("apriori", fixtures / "baskets.arff", "-B", ",").err


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["-M", "2e14", "-D", "0.0001"], 0, "No rule reaches"),
        (["-M", "1e99"], 2, "at most"),
        (["--min-confidence", "0.7"], 2, "Here it is -C"),
        (["-o", "rules.docx"], 2, "docx"),
    ],
)
def test_odd_requests_are_answered_at_once(flags, status, words, cli, fixtures):
    done = cli("apriori", fixtures / "weather.arff", *flags)
    assert done.status == status and words in done.err


@pytest.mark.parametrize("miner", [arffmine.apriori, arffmine.fpgrowth])
@pytest.mark.parametrize("baskets", [[], [[], []]])
def test_baskets_with_no_items_are_refused(miner, baskets):
    with pytest.raises(arffmine.DataError, match="no items"):
        miner(baskets)


def test_rules_that_each_hold_an_absent_item_are_noted(cli, arff):
    rows = ["1,1,0,0", "1,1,0,0", "1,0,1,0", "0,1,0,1", "1,0,0,0"]
    assert "Add -Z" in cli("apriori", arff(["{0,1}"] * 4, rows)).err


def test_the_label_that_fpgrowth_took_as_present_is_named(cli, arff):
    path = arff(["{in,out}"] * 2, ["in,in", "in,in", "in,?", "?,in", "in,in"])
    err = cli("fpgrowth", path, "-C", 0.7).err
    assert "'out' for 'a0'" in err and "-P 1" in err and "2 rules" in err
    assert len(arffmine.fpgrowth(path, min_metric=0.7, positive_index=1)) == 2
