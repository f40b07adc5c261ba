"""`arffmine compare`."""

import os
from typing import Any

from arffmine.comparison import compare as api
from arffmine.comparison.result import ComparisonResult
from arffmine.keywords import groups_of, takes


@takes(*groups_of(api.compare))
def compare(*words: str, live: bool = False, **options: Any) -> ComparisonResult:
    if live:
        return api.compare(words, live=True, **options)
    files, flags = _files_and_flags(words)
    return api.compare(files[:-1], files[-1] if files else None, flags, **options)


def _files_and_flags(words: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Only the report tells which miner's flags these are, and so which of them take a value."""
    files: list[str] = []
    flags: list[str] = []
    for before, word in zip(("", *words), words, strict=False):
        is_value = (
            _is_flag(before) and before.lstrip("-")[:1].isalpha() and not os.path.exists(word)
        )
        (flags if _is_flag(word) or is_value else files).append(word)
    return files, flags


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"
