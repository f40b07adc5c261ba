"""A hierarchy as people write it, turned into paths from the top down."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from arffmine.errors import DataError, OptionError
from arffmine.io.text.foreign import is_pandas_frame
from arffmine.io.text.source import is_file
from arffmine.wording import some_of


def read_paths(source: Any, items: Sequence[str], name: str) -> list[list[str]]:
    paths = _top_down(_spelled_alike(_rows_of(source), items), set(items))
    if problem := _misshapen(paths, set(items)):
        raise DataError(
            f"{problem} Write child,parent rows, or a path a row with nothing else in it.",
            source=name,
        )
    return _told_apart(paths)


def _misshapen(paths: list[list[str]], items: set[str]) -> str | None:
    """Why rows of three or more cells are no paths."""
    long = [path for path in paths if len(path) > 2 and not items.isdisjoint(path)]
    signs = {
        "has several of the data's items": lambda path: len(items.intersection(path)) > 1,
        "has cells on both sides of its item": lambda path: items.isdisjoint((path[0], path[-1])),
        "has a decimal number": lambda path: re.fullmatch(r"\d+\.\d\d?", path[0]),
    }
    for sign, shows in signs.items():
        found = list(filter(shows, long))
        if len(found) > len(paths) / 2:
            return f"The row with {some_of(found[0])} {sign}, as most do."
    return None


def _rows_of(source: Any) -> list[list[str]]:
    def listed(value: Any) -> list[Any]:
        return list(value) if isinstance(value, Iterable) and type(value) is not str else [value]

    if is_file(source):
        from arffmine.io.layouts.opening import read_rows

        rows: Iterable[Any] = read_rows(source)
    elif isinstance(source, Mapping):
        rows = [(child, parent) for child in source for parent in listed(source[child])]
    elif is_pandas_frame(source):
        rows = source.to_numpy(object, na_value=None)
    elif isinstance(source, Iterable):
        rows = source
    else:
        raise OptionError(f"--hierarchy needs a file, rows or a dictionary, not {source!r}.")
    cells = ([str(cell) for cell in listed(row) if cell not in ("", None)] for row in rows)
    return [re.split(r"\s*>\s*", row[0]) if len(row) == 1 else row for row in cells]


def _spelled_alike(rows: list[list[str]], items: Sequence[str]) -> list[list[str]]:
    """Names that differ only in case, spacing or Unicode form are one, spelled as the data or
    else the first row does; unless the data, or one row, has both."""
    keys = {name: _key(name) for name in dict.fromkeys(chain(items, *rows))}
    spelling = {key: name for name, key in reversed(keys.items())}
    for names in items, *rows:
        uses = Counter(keys[name] for name in set(names))
        for key in (key for key, spellings in uses.items() if spellings > 1):
            spelling.pop(key, None)
    return [[spelling.get(keys[name], name) for name in row] for row in rows]


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _top_down(rows: Sequence[list[str]], items: set[str]) -> list[list[str]]:
    """Each row from the top down. The data's items show which end of the rows is the bottom."""
    paths = [row for row in rows if len(row) > 1]
    at_start, at_end = (sum(path[end] in items for path in paths) for end in (0, -1))
    if at_start > at_end or (at_start == at_end and all(len(path) == 2 for path in paths)):
        paths = [path[::-1] for path in paths]
    return paths


def _told_apart(paths: list[list[str]]) -> list[list[str]]:
    """In a table with a column for each level, a category may be named as something below it."""
    if len(paths) < 2 or len({len(path) for path in paths}) > 1 or len(paths[0]) < 3:
        return paths
    namesakes = {
        (depth, name)
        for path in paths
        for depth, name in enumerate(path, 1)
        if name in path[depth:]
    }
    return [
        [
            f"{name} (level {depth})" if (depth, name) in namesakes else name
            for depth, name in enumerate(path, 1)
        ]
        for path in paths
    ]
