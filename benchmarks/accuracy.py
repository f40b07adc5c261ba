"""Ten-fold accuracy of `arffmine classify`, beside Weka's J48 and JRip on the same folds.

    python benchmarks/accuracy.py [--data FILE ...] [--seed N] [options for arffmine classify]

It needs a JDK, ../shared, and the data sets of Debian's weka package (or of the folder in
WEKA_DATA). Time and memory are those of the whole arffmine process, which trains eleven models.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

import numpy as np
import psutil

import arffmine
from arffmine.classifier.evaluation import stratified_folds

HERE = Path(__file__).parent
DATA = Path(os.environ.get("WEKA_DATA", "/usr/share/doc/weka/examples"))
NAMES = ("vote", "soybean", "breast-cancer", "iris", "labor", "diabetes", "glass", "credit-g")
PEERS = {"J48": "weka.classifiers.trees.J48", "JRip": "weka.classifiers.rules.JRip"}
FOLDS = 10


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def run_arffmine(path, seed, options, scratch):
    """The baseline and the accuracy in percent; the rules, seconds, and peak megabytes."""
    saved = scratch / "result.json"
    words = ["classify", path, "--folds", FOLDS, "--seed", seed, "-o", saved, *options]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "arffmine", *map(str, words)])
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.002)
    seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(f"arffmine failed on {path}")
    result = json.loads(saved.read_text("utf-8"))
    percents = [100 * result["evaluation"][name] for name in ("baseline", "accuracy")]
    return percents, len(result["rules"]), seconds, peak / 2**20


def run_peers(path, seed, java, scratch):
    data = arffmine.read(path)
    folds = scratch / "folds.txt"
    np.savetxt(folds, stratified_folds(data.column(len(data.names) - 1), FOLDS, seed), "%d")
    return [100 * float(output_of(*java, peer, path, folds)) for peer in PEERS.values()]


def main(paths, seed, options, scratch):
    classpath = output_of(HERE.parent.parent / "shared/oracle/weka", "--classpath")
    output_of("javac", "-cp", classpath, "-d", scratch, HERE / "WekaFolds.java")
    java = ["java", "-cp", f"{classpath}{os.pathsep}{scratch}", "WekaFolds"]
    print(f"| data | baseline | arffmine | {' | '.join(PEERS)} | rules | seconds | peak MB |")
    print("| --- " * (len(PEERS) + 6) + "|")
    scores = []
    for path in paths:
        percents, rules, seconds, megabytes = run_arffmine(path, seed, options, scratch)
        scores.append([*percents, *run_peers(path, seed, java, scratch)])
        cells = " | ".join(f"{score:.1f}" for score in scores[-1])
        print(f"| {path.stem} | {cells} | {rules} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
    means = " | ".join(f"{mean(column):.1f}" for column in zip(*scores, strict=True))
    print(f"| mean | {means} | | | |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--data", nargs="+", type=Path, help="ARFF files whose class comes last")
    parser.add_argument("--seed", type=int, default=1, help="picks the folds")
    own, options = parser.parse_known_args()
    paths = own.data or [DATA / f"{name}.arff" for name in NAMES]
    with tempfile.TemporaryDirectory() as folder:
        main(paths, own.seed, options, Path(folder))
