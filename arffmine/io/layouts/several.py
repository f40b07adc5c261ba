"""Several files as one, in this process."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from arffmine.errors import AmbiguityError, DataError, Reading
from arffmine.io.grids.delimited import LARGE_BYTES
from arffmine.io.grids.grouping import in_label_order, regrouped
from arffmine.io.layouts.alignment import Rows, aligned, common_header, header_of, stacked
from arffmine.io.layouts.keeping import Loaded, one_value_each
from arffmine.io.layouts.names import squashed
from arffmine.io.layouts.read import read_source
from arffmine.io.layouts.spelling import respelled
from arffmine.io.options import Context, ReadOptions
from arffmine.io.text.texts import unite, whole_columns
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.transactions import Events, Transactions
from arffmine.wording import some_of

NO_ROWS = Loaded(Transactions(CSR.from_lists([]), []))


def read_several(paths: Sequence[Any], options: ReadOptions, context: Context) -> Loaded:
    """The largest file is read first, as a model for those too small to show their layout."""
    sizes = list(map(size_of, paths))
    context = context._replace(is_large=sum(sizes) > LARGE_BYTES)
    largest = sizes.index(max(sizes))
    model = read_part(paths[largest], options, context)
    context = context._replace(like=model.outline)
    parts = [
        model if at == largest else read_part(path, options, context)
        for at, path in enumerate(paths)
    ]
    parts = [part for part in parts if part is not NO_ROWS] or [model]
    check_items(parts, options, name_of(paths))
    tables = list(map(rows_of, parts))
    header = common_header(list(map(header_of, tables)), name_of(paths))
    data = stacked([aligned(table, header) for table in tables], header)
    segments = (
        whole_columns(([p.segments] for p in parts if p.segments), 1)[0] if context.by else None
    )
    if isinstance(data, Dataset):
        return Loaded(data, segments and in_label_order(segments))
    lists = list(map(ids_of, parts))
    if all(ids is not None for ids in lists):
        ids = unite([own or [] for own in lists])
        ends = [(own[0], own[len(own) - 1]) for own in lists if own]
        if not are_shared(ends, len(ids.codes) - len(ids.texts), options, data.source):
            data = replace(
                data,
                ids=[
                    f"{os.path.basename(t.source)}, {id}"
                    for t, own in zip(tables, lists, strict=True)
                    for id in own or ()
                ]
                if len(ids.codes) > len(ids.texts)
                else ids.texts,
            )
        else:
            segments = segments and one_value_each(
                segments, ids.codes, ids.texts, context.by or "", data.source
            )
            data = replace(regrouped(data, ids.codes, len(ids.texts)), ids=ids.texts)
    return Loaded(
        respelled(data, options, folds=folds_case(model)), segments and in_label_order(segments)
    )


def read_part(source: Any, options: ReadOptions, context: Context) -> Loaded:
    """Items are named and folded later, once all files' are known."""
    if not size_of(source):
        return NO_ROWS
    return read_source(
        source, replace(options, names=None, case_sensitive=True), context._replace(is_part=True)
    )


def size_of(source: Any) -> int:
    if isinstance(source, str | os.PathLike):
        return os.path.getsize(source) if os.path.isfile(source) else 1 << 62  # a pipe, or no file
    return len(source)


def name_of(paths: Sequence[Any]) -> str:
    return str(paths[0]) + f" and {len(paths) - 1} more" * (len(paths) > 1)


def rows_of(part: Loaded) -> Rows:
    if isinstance(part.data, Events):
        problem = "Sequences must be in one file. Join the files, or name another --layout."
        raise DataError(problem, source=part.data.elements.source)
    return part.data


def folds_case(part: Loaded) -> bool:
    return part.outline is not None and part.outline.layout == "baskets"


def ids_of(part: Loaded) -> Sequence[str] | None:
    """The ids by which rows were made into baskets, if they were."""
    is_grouped = folds_case(part) and part.outline and part.outline.id
    return part.data.ids if is_grouped and isinstance(part.data, Transactions) else None


def check_items(parts: Sequence[Loaded], options: ReadOptions, source: str) -> None:
    """One file's codes must not be mixed with another's names."""
    at = [(p.names, p.outline.item) for p in parts if p.outline and p.outline.item is not None]
    chosen = {squashed(names[item]): names[item] for names, item in at if names}
    if options.item or len(chosen) < 2:
        return
    common = [n for n in chosen if all(n in map(squashed, names) for names, _ in at if names)]
    readings = [Reading(f"{chosen[n]!r} in every file", "", {"item": (chosen[n],)}) for n in common]
    if len({item for _, item in at}) == 1:
        readings.append(Reading("They mean the same", "", {"item": (str(at[0][1] + 1),)}))
    problem = f"The files have their items under different names: {some_of([*chosen.values()])}."
    if not readings:
        raise DataError(f"{problem} Give these columns one name.", source=source)
    raise AmbiguityError(problem, readings, source=source)


def are_shared(
    ends: Sequence[tuple[str, str]], repeats: int, options: ReadOptions, source: str
) -> bool:
    """Whether an id that is in several files is one basket. `ends` has each file's first and last.

    It surely is where one long file was cut up in the middle of a basket.
    """
    cuts = sum(last == following for (_, last), (following, _) in pairwise(ends))
    if options.ids or repeats <= cuts:
        return options.ids != "separate" and repeats > 0
    readings = [
        Reading("Each file has its own baskets", "", {"ids": "separate"}),
        Reading("An id is the same basket in every file", "", {"ids": "shared"}),
    ]
    raise AmbiguityError("Some ids are in more than one file.", readings, source=source)
