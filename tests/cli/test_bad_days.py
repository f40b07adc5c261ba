"""The real program under a full disk, a kill, a closed pipe, an odd locale and little memory."""

import os
import random
import signal
import subprocess
import sys
import time

import psutil
import pytest

import arffmine

PROGRAM = [sys.executable, "-m", "arffmine"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's process limits")


def random_baskets(path, baskets, size, items):
    """Write the file, and return the words that read it."""
    rng = random.Random(0)
    rows = (",".join(f"i{item}" for item in rng.sample(range(items), size)) for _ in range(baskets))
    path.write_text("\n".join(rows))
    return [path, "--layout", "baskets", "--header", "no"]


@pytest.fixture
def dense(tmp_path):
    """Its itemsets at a count of 2 are past counting, though no item is nearly everywhere."""
    return random_baskets(tmp_path / "dense.csv", baskets=300, size=45, items=70)


@pytest.fixture
def wide(tmp_path):
    """Like `dense`, with enough items and rows that it is searched in threads."""
    return random_baskets(tmp_path / "wide.csv", baskets=1000, size=120, items=300)


def run(*words, limit=None, **how):
    def set_limit():
        import resource

        resource.setrlimit(getattr(resource, limit[0]), (limit[1], limit[1]))

    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how}
    done = subprocess.run([*PROGRAM, *words], preexec_fn=limit and set_limit, timeout=120, **how)
    assert b"Traceback" not in done.stderr
    assert b"Exception ignored" not in done.stderr
    return done


def writing(dense, target):
    """A run that has begun to write a long result over `target`."""
    target.write_text("earlier")
    words = ["itemsets", *dense, "--min-count", "30", "--max-length", "4", "-o", target]
    child = subprocess.Popen([*PROGRAM, *words], stderr=subprocess.PIPE)
    while child.poll() is None and not list(target.parent.glob(".*.part")):
        time.sleep(0.002)
    return child


def test_a_full_disk_leaves_the_earlier_file(dense, tmp_path):
    target = tmp_path / "out.arff"
    target.write_text("earlier")
    done = run("convert", *dense, target, limit=("RLIMIT_FSIZE", 1000))
    assert done.returncode == 2
    assert b"Cannot write" in done.stderr
    assert target.read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["dense.csv", "out.arff"]


@pytest.mark.parametrize("words", [["apriori", "weather.arff"], ["--help"]])
def test_full_standard_output(fixtures, words):
    with open("/dev/full", "wb") as full:
        done = run(*words, stdout=full, cwd=fixtures)
    assert done.returncode == 2
    assert b"No space left" in done.stderr


@pytest.mark.parametrize("sent", ["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"])
def test_a_signal_during_a_write_leaves_the_earlier_file(dense, tmp_path, sent):
    child = writing(dense, tmp_path / "out.json")
    child.send_signal(getattr(signal, sent))
    assert b"Traceback" not in child.communicate()[1]
    assert child.returncode != 0
    assert (tmp_path / "out.json").read_text() == "earlier"
    assert sent == "SIGKILL" or not list(tmp_path.glob(".*.part"))


def test_a_closed_pipe_is_quiet(dense):
    words = ["itemsets", *dense, "--min-count", "30", "--max-length", "3"]
    child = subprocess.Popen([*PROGRAM, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    child.stdout.readline()
    child.stdout.close()
    assert b"Error" not in child.stderr.read()
    assert child.wait() == 141


@pytest.mark.parametrize("folder", ["/sys/kernel", "/no/such/folder"])
def test_a_folder_that_cannot_be_written(cli, fixtures, folder):
    status, _, err = cli("apriori", fixtures / "weather.arff", "-o", f"{folder}/rules.txt")
    assert status == 2
    assert f"{folder}/rules.txt: Cannot write" in err


def test_an_input_is_not_overwritten(cli, dense):
    before = dense[0].read_text()
    assert cli("itemsets", *dense, "--top", "3", "-o", dense[0]).status == 2
    assert dense[0].read_text() == before


def test_an_ascii_locale(tmp_path):
    (tmp_path / "thé.csv").write_text("café,大\ncafé,大,b\ncafé\n", encoding="utf-8")
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = ["rules", tmp_path / "thé.csv", "--layout", "baskets", "--min-count", "2"]
    for form in ("text", "csv", "json", "html"):
        assert "café" in run(*words, "--format", form, env=ascii_only).stdout.decode()
    assert run(*words, "--rhs", "大", env=ascii_only).returncode in (0, 2)


def test_ctrl_c_ends_a_search_in_threads(wide):
    words = ["itemsets", *wide, "--min-count", "2", "--max-memory", "1T"]
    child = subprocess.Popen([*PROGRAM, *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    try:
        process = psutil.Process(child.pid)
        while process.memory_info().rss < 250 << 20 and child.poll() is None:
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=10)[1].endswith(b"arffmine: Interrupted.\n")
        assert child.returncode == 130
    finally:
        child.kill()


def test_searches_in_threads_share_the_budget(wide):
    done = run("itemsets", *wide, "--min-count", "2", "--max-memory", "200M")
    assert done.returncode == 2
    assert b"memory budget of 200 MB" in done.stderr


def test_a_library_that_cannot_load(cli, fixtures, monkeypatch):
    monkeypatch.setitem(sys.modules, "orjson", None)
    status, _, err = cli("rules", fixtures / "weather.arff", "--format", "csv")
    assert status == 2
    assert "orjson" in err


def test_an_exploding_search_under_a_memory_limit(dense):
    done = run("itemsets", *dense, "--min-count", "2", limit=("RLIMIT_AS", 700 << 20))
    assert done.returncode == 2
    assert b"memory budget" in done.stderr


def test_a_missing_extra_gives_the_install_command(fixtures, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    monkeypatch.delitem(sys.modules, "arffmine.results.frame", raising=False)
    with pytest.raises(arffmine.ArffmineError, match=r'pip install "\.\[pandas\]"'):
        arffmine.apriori(fixtures / "weather.arff").to_pandas()
