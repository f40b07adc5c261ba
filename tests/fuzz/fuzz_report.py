"""Fuzz the reader of Weka's reports: python tests/fuzz/fuzz_report.py -max_total_time=600

An input picks a real report and edits to make in it. The result is read, and compared with the
original or with its data.
"""

import logging
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import atheris

import arffmine

with atheris.instrument_imports(include=["arffmine.comparison"]):
    from arffmine.comparison.compare import compare
    from arffmine.comparison.read_report import read_report

FIXTURES = Path(__file__).parent.parent.parent / "fixtures"
RUNS = [
    ("weather", "apriori --explorer -N 3"),
    ("weather", "apriori -N 2 -V -T 2 -C 0.12"),
    ("weather", "apriori -N 2 -A -I -B |;"),
    ("weather", "weka.associations.FilteredAssociator -F weka.filters.AllFilter -t"),
    ("baskets", "fpgrowth --explorer -N 3 -rules bread -transactions egg"),
    ("baskets", "fpgrowth -N 3 -T 1"),
    ("weather", "predictive -N 4"),
    ("weather", "tertius -K 2 -L 2 -G 1"),
    ("weather", "hotspot -D"),
    ("weather", "hotspot -R"),
    ("lunches", "gsp -S 0.6 -F 0"),
    ("lunches", "gsp --explorer"),
]
ODD_WORDS = ["", "0", "-1", "99", "9" * 15, "1E99", "NaN", "0.001", "\n", "=", "==>", "²", ","]


def seeds():
    for name, line in RUNS:
        path = FIXTURES / f"{name}.arff"
        yield str(arffmine.run([*line.split(), path])), arffmine.read(path)


def edited(text, provider):
    tokens = re.findall(r"[\d.]+|\w+|\s+|.", text)
    for _ in range(provider.ConsumeIntInRange(1, 6)):
        at, other = (provider.ConsumeIntInRange(0, len(tokens)) for _ in range(2))
        choices = [
            [provider.PickValueInList(ODD_WORDS)],
            [provider.ConsumeUnicodeNoSurrogates(3)],
            tokens[other : other + 1],
            tokens[other : other + 40],
        ]
        stop = at + provider.PickValueInList([1, 1, 1, 0, 30, 200])
        tokens[at:stop] = provider.PickValueInList(choices)
    return "".join(tokens) + "\n"


def one_input(raw):
    provider = atheris.FuzzedDataProvider(raw)
    original, data = provider.PickValueInList(SEEDS)
    text = edited(original, provider)
    with suppress(arffmine.ArffmineError):
        str(read_report(text))
    with suppress(arffmine.ArffmineError):
        str(compare(text, data if len(text) % 4 == 0 else original))  # mining is much slower


if __name__ == "__main__":
    logging.disable()
    warnings.simplefilter("error", RuntimeWarning)
    SEEDS = list(seeds())
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
