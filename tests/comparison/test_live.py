"""`compare --live`, against the real Weka."""

import os
import shutil
import zipfile

import pytest

import arffmine
from arffmine import ArffmineError
from arffmine.comparison.installation import find_weka

APRIORI = "weka.associations.Apriori"
GSP = "weka.associations.GeneralizedSequentialPatterns"


@pytest.fixture(scope="module")
def jars(weka):
    return {"3.9.7": weka("--classpath").strip(), "3.6.14": weka("--3.6", "--classpath").strip()}


@pytest.mark.parametrize(
    ("version", "verdict"), [("3.9.7", "identical"), ("3.6.14", "presentation")]
)
def test_both_run_and_are_timed(cli, jars, fixtures, tmp_path, version, verdict):
    data = tmp_path / "no shell; $(sees) 'this'.arff"
    data.write_bytes((fixtures / "weather.arff").read_bytes())
    status, out, _ = cli(
        "compare", "--live", "--weka-jar", jars[version], "--", APRIORI, "-t", data
    )
    assert status == 0
    assert out.startswith(f"Weka {version} and arffmine") and out.splitlines()[0].endswith(verdict)
    assert " s, arffmine " in out


@pytest.mark.parametrize("version", ["3.9.7", "3.6.14"])
def test_a_weka_fault_is_named(jars, fixtures, version):
    words = [APRIORI, "-t", fixtures / "weather.arff", "-A", "-N", 3, "-M", 0.3, "-C", 0.5]
    result = arffmine.compare(words, live=True, weka_jar=jars[version])
    assert (result.exit_status, result.findings[0].cause) == (1, "weka_fault")
    assert "only one-item premises" in str(result)
    assert "humidity=normal ==> play=yes: only in arffmine" in str(result)


def test_a_fault_that_stops_weka_is_named(jars, fixtures):
    words = [APRIORI, "-t", fixtures / "weather.arff", "-A", "-c", "first"]
    result = arffmine.compare(words, live=True, weka_jar=jars["3.9.7"])
    assert result.findings[0].cause == "weka_fault"
    assert "Invalid class index" in str(result)


def test_an_error_with_exit_status_0_is_noticed(cli, jars, fixtures, monkeypatch):
    monkeypatch.setenv("WEKA_JAR", jars["3.6.14"])
    status, out, err = cli(
        "compare", "--live", "--", APRIORI, "-t", fixtures / "weather.arff", "-Z"
    )
    assert (status, out) == (2, "")
    assert "Illegal options: -Z" in err


def test_a_weka_without_gsp_is_explained(jars, fixtures):
    with pytest.raises(ArffmineError, match="package that must be installed"):
        arffmine.compare([GSP, "-t", fixtures / "lunches.arff"], live=True, weka_jar=jars["3.9.7"])


def test_the_time_limit_stops_a_run_that_never_ends(jars, fixtures):
    stopped = find_weka(jars["3.6.14"]).run(
        [GSP, "-t", str(fixtures / "lunches.arff"), "-S", "0"], 0.5
    )
    assert stopped.status is None


@pytest.mark.parametrize("place", ["named folder", "CLASSPATH", "home"])
def test_weka_is_found(require, tmp_path, monkeypatch, place):
    require(shutil.which("java"), "java")
    (folder := tmp_path / "weka-3-8-6").mkdir()
    with zipfile.ZipFile(folder / "weka.jar", "w") as jar:
        jar.writestr("weka/core/version.txt", "3-8-6")
    monkeypatch.delenv("WEKA_JAR", raising=False)
    monkeypatch.setenv(
        "CLASSPATH", os.pathsep.join([".", str(folder / "*")]) * (place == "CLASSPATH")
    )
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path if place == "home" else folder))
    assert find_weka(str(folder) if place == "named folder" else None).version == "3.8.6"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--", "java.lang.Object", "-t", "x.arff"], "needs a Weka command"),
        (["--", APRIORI], "-t FILE"),
        (["--weka-jar", __file__, "--", APRIORI, "-t", "x.arff"], "not Weka"),
    ],
)
def test_what_cannot_run_is_refused(cli, words, message):
    status, _, err = cli("compare", "--live", *words)
    assert status == 2
    assert message in err
