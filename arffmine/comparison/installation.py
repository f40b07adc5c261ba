"""Find the user's Weka and Java, and run one command with a time limit and no shell."""

import os
import re
import shutil
import subprocess
import time
import zipfile
from collections.abc import Iterator, Sequence
from glob import escape, glob
from typing import NamedTuple

from arffmine.errors import ArffmineError, OptionError

USUAL_FOLDERS = (
    "~/[wW]eka*",
    "/opt/[wW]eka*",
    "/usr/local/[wW]eka*",
    "/Applications/[wW]eka*",
    "/Applications/[wW]eka*.app/Contents/*",
    "$ProgramFiles/Weka*",
    "/usr/share/java",
)
BUNDLED_JAVA = ("jre/*/bin", "jre/bin", "../runtime/Contents/Home/bin")
PACKAGES = ("generalizedSequentialPatterns", "predictiveApriori", "hotSpot", "tertius")
EXCEPTION = re.compile(
    r"^(?:Exception in thread \S+ )?(?:[\w.$]+(?:Exception|Error)\b|Weka exception:|Error:).*", re.M
)


class Finished(NamedTuple):
    out: str
    err: str
    status: int | None  # None if it ran out of time
    seconds: float


class Weka(NamedTuple):
    java: str
    class_path: str
    jar: str
    version: str

    def run(self, words: Sequence[str], time_limit: float) -> Finished:
        in_utf8 = [f"-D{stream}.encoding=UTF-8" for stream in ("file", "stdout", "stderr")]
        return run_timed([self.java, *in_utf8, "-cp", self.class_path, *words], time_limit)


def run_timed(command: Sequence[str], time_limit: float) -> Finished:
    started = time.perf_counter()
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=time_limit,
            encoding="utf-8",
            errors="replace",
        )
    except subprocess.TimeoutExpired:
        return Finished("", "", None, time_limit)
    except (OSError, ValueError) as failure:
        raise ArffmineError(f"Cannot start it: {failure}.", source=command[0]) from failure
    return Finished(done.stdout, done.stderr, done.returncode, time.perf_counter() - started)


def failure_of(finished: Finished) -> str | None:
    """Why Weka gave no result. Its exit status is 0 even then, but only a result has an ending."""
    if finished.status is None:
        return f"it was stopped after {finished.seconds:g} s"
    said = finished.out + "\n" + finished.err
    complaints = [line.strip() for line in EXCEPTION.findall(said)]
    if finished.status == 0 and (
        "=== Evaluation ===" in finished.out or (finished.out.strip() and not complaints)
    ):
        return None
    return max(complaints, key=len, default=f"it printed nothing (exit status {finished.status})")


def find_weka(named: str | None) -> Weka:
    """`named` and WEKA_JAR may be the jar, its folder or a class path."""
    asked = named or os.environ.get("WEKA_JAR")
    for class_path in [asked] if asked else _usual_class_paths():
        entries = list(_entries(class_path))
        for jar in entries:
            if version := _version(jar):
                home = os.environ.get("WEKA_HOME", os.path.expanduser("~/wekafiles"))
                for package in PACKAGES:
                    entries += glob(os.path.join(escape(home), "packages", package, "*.jar"))
                return Weka(_java(os.path.dirname(jar)), os.pathsep.join(entries), jar, version)
    if asked:
        raise OptionError("This is not Weka. Name its weka.jar, or its folder.", source=asked)
    raise ArffmineError("Cannot find Weka. Name its weka.jar with --weka-jar, or set WEKA_JAR.")


def _usual_class_paths() -> Iterator[str]:
    yield os.environ.get("CLASSPATH", "")
    for pattern in USUAL_FOLDERS:
        folders = glob(os.path.expanduser(os.path.expandvars(pattern)))
        yield from sorted(folders, reverse=True)  # the newest first


def _entries(class_path: str) -> Iterator[str]:
    for entry in filter(None, class_path.split(os.pathsep)):
        entry = os.path.expanduser(entry)
        if os.path.basename(entry) == "*":
            yield from sorted(glob(escape(entry[:-1]) + "*.jar"))
        else:
            yield os.path.join(entry, "weka.jar") if os.path.isdir(entry) else entry


def _version(jar: str) -> str | None:
    try:
        with zipfile.ZipFile(jar) as archive, archive.open("weka/core/version.txt") as file:
            return file.read(40).decode(errors="replace").strip().replace("-", ".")
    except (OSError, KeyError, zipfile.BadZipFile):
        return None


def _java(weka_folder: str) -> str:
    """The Java that came with Weka, or else the system's."""
    folders = [f for place in BUNDLED_JAVA for f in glob(os.path.join(escape(weka_folder), place))]
    folders += [os.path.join(home, "bin") for home in [os.environ.get("JAVA_HOME")] if home]
    java = shutil.which("java", path=os.pathsep.join([*folders, *os.get_exec_path()]))
    if java is None:
        raise ArffmineError("Cannot find Java, which Weka needs. Install it, or set JAVA_HOME.")
    return java
