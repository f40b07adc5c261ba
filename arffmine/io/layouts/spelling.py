"""Items under the names that people know: from a table of names, and in one letter case."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from arffmine.errors import DataError, note
from arffmine.io.grids.grouping import baskets_of, in_label_order
from arffmine.io.layouts.names import has_role, squashed
from arffmine.io.layouts.opening import read_rows
from arffmine.io.layouts.sample import NUMBERS, Sample
from arffmine.io.layouts.words import LABELS
from arffmine.io.options import ReadOptions
from arffmine.io.text.dictionary import DictionaryColumn, renumber
from arffmine.io.text.source import source_name
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.transactions import Transactions
from arffmine.wording import counted, some_of

FOLDED_FROM = 3  # letters: `a` and `A`, or `85123a` and `85123A`, may well be two things


def spellings(
    labels: Sequence[str],
    counts: Callable[[], Array],
    options: ReadOptions,
    remarks: list[str],
    *,
    folds: bool,
) -> DictionaryColumn | None:
    """The label that each becomes, in label order; None if none changes."""
    old = new = list(labels)
    if options.names is not None:
        new = _named(old, options.names, remarks)
    elif folds and not options.case_sensitive and len({*map(str.casefold, old)}) < len(old):
        new = _folded(old, counts(), remarks)
    return None if new == old else in_label_order(DictionaryColumn.of(new))


def respelled(data: Transactions, options: ReadOptions, *, folds: bool) -> Transactions:
    if not folds and options.names is None:
        return data
    remarks: list[str] = []
    labels = spellings(data.labels, lambda: data.item_counts, options, remarks, folds=folds)
    if remarks:
        note(f"{data.source}: {' '.join(remarks)}")
    return with_labels(data, labels)


def with_labels(data: Transactions, labels: DictionaryColumn | None) -> Transactions:
    if labels is None:
        return data
    items = renumber(data.baskets.values, labels.codes, len(labels.texts))
    return replace(data, baskets=baskets_of(CSR(data.baskets.indptr, items)), labels=labels.texts)


def _folded(labels: list[str], counts: Array, remarks: list[str]) -> list[str]:
    twins = defaultdict(list)
    for index in np.argsort(-counts, kind="stable").tolist():  # the commonest comes first
        twins[labels[index].casefold()].append(labels[index])
    groups = [g for g in twins.values() if g[1:] and sum(map(str.isalpha, g[0])) >= FOLDED_FROM]
    commonest = {label: group[0] for group in groups for label in group[1:]}
    for label, usual in list(commonest.items())[:1]:
        more = f", and so for {counted(len(commonest) - 1, 'others')}" * (len(commonest) > 1)
        remarks.append(
            f"{label!r:.40} is counted as {usual!r:.40}{more}. --case-sensitive keeps them apart."
        )
    return [commonest.get(label, label) for label in labels]


def _named(labels: list[str], table: Any, remarks: list[str]) -> list[str]:
    """Two codes that share a name stay two items, as `name (code)`."""
    source = source_name(table)
    name_of = (
        dict(table) if isinstance(table, Mapping) else _names_in(read_rows(table), labels, source)
    )
    unnamed = [label for label in labels if not name_of.get(label)]
    if len(unnamed) == len(labels) > 0:
        raise DataError(
            f"None of the items, such as {some_of(labels, 3)}, has a name in --names.",
            source=source,
        )
    if unnamed:
        remarks.append(f"--names has no name for {some_of(unnamed, 3)}.")
    names = DictionaryColumn.of(name_of.get(label) or label for label in labels)
    is_shared = (np.bincount(names.codes) > 1)[names.codes]
    return [
        f"{names.texts[code]} ({label})" if shared else names.texts[code]
        for label, code, shared in zip(labels, names.codes.tolist(), is_shared, strict=True)
    ]


def _names_in(rows: list[list[str]], labels: list[str], source: str) -> dict[str, str]:
    """The codes are in the column that has each once and most of the items; names are words."""
    fields, wanted = Sample(rows).fields, set(labels)
    if len(fields) < 2:
        raise DataError("--names needs a column of codes and a column of names.", source=source)
    code = max(fields, key=lambda f: len(wanted & f.counts.keys()) * f.distinct / max(f.size, 1))
    others = [field for field in fields if field is not code]
    name = max(
        others,
        key=lambda f: (
            f.kind not in NUMBERS,
            has_role(f.cells[0], "item") or squashed(f.cells[0]) in LABELS,
            f.kind == "word",
            f.distinct,
        ),
    )
    name_of: dict[str, str] = {}
    for key, value in zip(code.cells, name.cells, strict=True):
        if value and name_of.setdefault(key, value) != value and key in wanted:
            raise DataError(
                f"{key!r} is named both {name_of[key]!r} and {value!r}. Keep one.", source=source
            )
    return name_of
