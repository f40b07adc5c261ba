"""Ids: of several columns, from a frame's index, and numbers that start again."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arffmine.errors import AmbiguityError, Reading
from arffmine.io.grids.grid import Grid
from arffmine.io.grids.objects import text_of
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.sample import Field
from arffmine.io.layouts.titles import title_of, word_for
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array, run_starts
from arffmine.model.dataset import MISSING


class JoinedTexts(Sequence[str]):
    """Texts such as "1808, 2015-07-21", made only when they are shown."""

    def __init__(self, parts: Sequence[DictionaryColumn]) -> None:
        self._parts = parts

    def __len__(self) -> int:
        return len(self._parts[0].codes)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        return ", ".join(part.texts[int(part.codes[index])] for part in self._parts)

    def take(self, positions: Array) -> "JoinedTexts":
        return JoinedTexts([part.take(positions) for part in self._parts])


class IndexTexts(Sequence[str]):
    """A pandas index as texts, made only when they are shown."""

    def __init__(self, index: Any) -> None:
        self._index = index

    def __len__(self) -> int:
        return len(self._index)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return IndexTexts(self._index[at])
        label = self._index[at]
        return ", ".join(map(text_of, label)) if isinstance(label, tuple) else text_of(label)

    def take(self, positions: Array) -> "IndexTexts":
        return IndexTexts(self._index[positions])


def joined_ids(parts: Sequence[DictionaryColumn]) -> DictionaryColumn:
    """One id for each combination, in order of appearance. A row that lacks a part has none."""
    rows = np.all([part.codes >= 0 for part in parts], axis=0).nonzero()[0]
    keys = parts[0].codes[rows].astype(np.int64)
    for part in parts[1:]:
        _, first, keys = np.unique(keys * len(part.texts) + part.codes[rows], True, True)
    codes = np.full(len(parts[0].codes), MISSING)
    codes[rows] = keys
    return DictionaryColumn(codes, JoinedTexts(parts).take(rows[first])).keeping(first.argsort())


def spread_over(column: DictionaryColumn, ids: DictionaryColumn) -> DictionaryColumn:
    """If no id has the column filled in twice, its one value stands for all its rows."""
    rows = ((column.codes >= 0) & (ids.codes >= 0)).nonzero()[0]
    if np.bincount(ids.codes[rows]).max(initial=0) > 1:
        return column
    of_id = np.full(len(ids.texts) + 1, MISSING)
    of_id[ids.codes[rows]] = column.codes[rows]
    return column._replace(codes=of_id[ids.codes])


def check_restarts(blocks: Sequence[Array], ids: int, plan: Plan, grid: Grid) -> None:
    """Ids whose rows come in runs, and then come again, may be counted anew by each till or day."""
    runs = sum(len(run_starts(codes[codes >= 0])) for codes in blocks) - len(blocks) + 1
    if not 1.2 * ids < runs < 0.8 * grid.row_count:
        return
    key = plan.sample.fields[plan.id[0]]
    starts = run_starts(DictionaryColumn.of(key.keys).codes)
    run = np.arange(len(starts)).repeat(np.diff(starts, append=len(key.keys)))
    visit = Field(key.index, None, list(map(str, run.tolist())))
    others = (f for f in plan.sample.fields if f.index not in (*plan.id, *plan.items) and f.size)
    scopes = [f for f in others if visit.fixes(f) and (grid.has_more or not key.fixes(f))]
    if not scopes:
        return
    choices = [(scope.index, key.index) for scope in sorted(scopes, key=lambda f: f.distinct)[:4]]
    readings = [
        Reading(
            f"A basket for each {' and '.join(title_of(plan, column) for column in id)}",
            "",
            {"id": tuple(word_for(plan, c) for c in id), "item": (word_for(plan, plan.items[0]),)},
        )
        for id in [*choices, plan.id]
    ]
    problem = f"The same {title_of(plan, key.index)} comes again further down."
    raise AmbiguityError(problem, readings, source=grid.source)
