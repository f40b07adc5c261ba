"""Writing whole files, and never over a file that the job needs."""

import contextlib
import errno
import io
import os
import shutil
import subprocess
import sys

import pytest

import arffmine
from arffmine.io.text.guard import guarded, reserve
from arffmine.io.text.output import write_chunks

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, owners and /dev")


@pytest.fixture
def data(fixtures, tmp_path):
    return shutil.copy(fixtures / "baskets.csv", tmp_path / "baskets.csv")


def from_an_open_file(path):
    with open(path) as file:
        arffmine.convert(file, path)


@pytest.mark.parametrize(
    "job",
    [
        lambda path: arffmine.convert(path, path),
        lambda path: arffmine.write(arffmine.read(path), path),
        lambda path: arffmine.rules(path).save(path),
        lambda path: arffmine.rules(arffmine.read(path)).save(path),
        lambda path: arffmine.itemsets(path)[:2].save(path),
        lambda path: arffmine.check(path).save(path, "text"),
        lambda path: arffmine.run(["weka.core.converters.CSVSaver", "-i", path, "-o", path]),
        from_an_open_file,
    ],
)
def test_no_output_replaces_an_input(job, data):
    before = data.read_bytes()
    with pytest.raises(arffmine.OptionError, match="also an input"):
        job(data)
    assert data.read_bytes() == before


def test_another_job_may_replace_what_one_has_read(data, tmp_path):
    result = arffmine.rules(data)
    for _ in range(2):
        result.save(tmp_path / "rules.csv")
        assert len(arffmine.read_result(tmp_path / "rules.csv")) == len(result)


def test_two_outputs_under_two_names(tmp_path):
    with guarded(), pytest.raises(arffmine.OptionError, match="also another output"):
        reserve(tmp_path / "a.csv", tmp_path / "sub" / ".." / "a.csv")


@on_posix
def test_links_and_rights_are_kept(tmp_path):
    target = tmp_path / "a.txt"
    target.write_text("earlier")
    target.chmod(0o600)
    (tmp_path / "soft").symlink_to(target)
    owner = (1, 1) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(target, *owner)
    for text in "one", "two":
        write_chunks([text], tmp_path / "soft")
        found = target.stat()
        assert (found.st_uid, found.st_gid, found.st_mode & 0o777) == (*owner, 0o600)
        if text == "one":
            os.link(target, tmp_path / "hard")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(
        ["a.txt", "soft", "hard"], "two"
    )


@on_posix
def test_dev_stdout_is_written_to(data, fixtures, tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    for target, status in (log, 0), (data, 2):
        with target.open("a") as file:
            words = [sys.executable, "-m", "arffmine", "convert", data, "/dev/stdout"]
            assert subprocess.run(words, stdout=file, cwd=fixtures.parent).returncode == status
    assert log.read_text().startswith("earlier\n@relation baskets")


def test_a_standard_output_that_takes_only_text():
    with contextlib.redirect_stdout(io.StringIO()) as out:
        write_chunks([b"th\xc3", b"\xa9", "\n"], None)
    assert out.getvalue() == "thé\n"


def test_a_closed_pipe_as_windows_reports_it():
    class Closed(io.StringIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    with contextlib.redirect_stdout(Closed()), pytest.raises(BrokenPipeError):
        write_chunks(["a"], None)


def test_a_file_that_another_program_holds(data, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(arffmine.ArffmineError, match="Excel"):
        write_chunks(["a"], data)
    assert os.listdir(data.parent) == [data.name]
