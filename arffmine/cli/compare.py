"""`arffmine compare`."""

import os
from typing import Any

from arffmine.cli.command import Command, OutputOptions
from arffmine.comparison.compare import CompareOptions, ComparisonResult, compare
from arffmine.engine.budget import BudgetOptions


def _compare(*words: str, live: bool = False, **options: Any) -> ComparisonResult:
    if live:
        return compare(words, live=True, **options)
    files, flags = _files_and_flags(words)
    return compare(files[:-1], files[-1] if files else None, flags, **options)


def _files_and_flags(words: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Only the report tells which miner's flags these are, and so which of them take a value."""
    files: list[str] = []
    flags: list[str] = []
    for before, word in zip(("", *words), words, strict=False):
        is_value = (
            _is_flag(before) and before.lstrip("-")[:1].isalpha() and not os.path.isfile(word)
        )
        (flags if _is_flag(word) or is_value else files).append(word)
    return files, flags


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"


COMMANDS = {
    "compare": Command(
        _compare,
        "SAVED... DATA [the miner's flags] | SAVED SAVED | --live -- WEKA COMMAND",
        range(1, 1_000_000),
        (CompareOptions, BudgetOptions, OutputOptions),
        (
            "arffmine compare saved.txt data.arff",
            "arffmine compare saved.txt data.arff -N 20 -C 0.8",
            "arffmine compare old.txt new.txt",
            "arffmine compare --live -- weka.associations.Apriori -t data.arff -N 20",
        ),
        passes_on=True,
    )
}
