"""Fuzz option strings: python tests/fuzz/fuzz_options.py -max_total_time=600

A line is split and parsed for each miner, read as a Scheme line, and read as a relation's filters.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["arffmine"]):
    from arffmine import ArffmineError
    from arffmine.comparison.explain.replay import filters_named
    from arffmine.comparison.parse.printed import RULE, Model, Preamble, Report
    from arffmine.comparison.parse.schemes import short_scheme, stated_options
    from arffmine.engine.budget import BudgetOptions
    from arffmine.filters.registry import FILTERS, parse_filter
    from arffmine.options import Settings, parse_words, split_line
    from arffmine.weka.registry import CLASSES, associator

GROUPS = {title: associator(title).options for title in CLASSES.values()}
SPECS = [spec for group in [*GROUPS.values(), *FILTERS.values()] for spec in group.specs]
WORDS = [
    *{flag: None for spec in SPECS for flag in (spec.flag, spec.long_flag) if flag},
    *FILTERS,
    *"=\"'\\02²",
    *[
        "--max-memory",
        "--",
        "-1",
        "0.5",
        "1e400",
        "1e-400",
        "nan",
        "inf",
        "first-last",
        ",;",
        "1_0",
    ],
    "9" * 400,
    "9" * 5000,
]


def line_of(provider):
    pieces = (
        provider.PickValueInList(WORDS)
        if provider.ConsumeIntInRange(0, 3)
        else provider.ConsumeUnicode(4)
        for _ in range(provider.ConsumeIntInRange(0, 8))
    )
    return "".join(piece + provider.PickValueInList([" ", " ", " ", ""]) for piece in pieces)


def one_input(raw):
    provider = atheris.FuzzedDataProvider(raw)
    miner, name = provider.PickValueInList(list(GROUPS)), provider.PickValueInList(list(FILTERS))
    line, groups = line_of(provider), (GROUPS[miner], BudgetOptions)
    with suppress(ArffmineError):
        Settings(parse_words(split_line(line), *groups)[1], *groups).words()
    with suppress(ArffmineError):
        preamble = Preamble(scheme=f"weka.associations.{miner} {line}")
        report = Report("fuzz", preamble, [Model(miner, RULE, {}, True, [], [], [])], "")
        short_scheme(stated_options(report))
    for specification in [f"{name} {line}", *filters_named(f"r-{name}{line}")]:
        with suppress(ArffmineError):
            parse_filter(specification).specification()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
