"""`--test`, `--by` and `--supporting`: what follows the mining in the same command."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.errors import OptionError
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import load_baskets, load_by, load_events
from arffmine.io.options import ReadOptions
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.source import peekable, source_name
from arffmine.mining.applying.mined import Mined
from arffmine.mining.applying.options import SupportingOptions
from arffmine.mining.applying.recounting import (
    evaluated,
)
from arffmine.mining.applying.segments import by_segment
from arffmine.mining.applying.supporting import with_supporting
from arffmine.mining.constraints import PatternOptions
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.items import names_in
from arffmine.model.transactions import Data
from arffmine.options import Settings
from arffmine.results.listing import Listing
from arffmine.results.saved.read import is_result

Keywords = dict[str, Any]
Answer = Callable[[Any, Keywords], Mined]  # mines data, or filters a result
READING = [spec.name for spec in ReadOptions.specs]


def put_to_work(answer: Answer, data: Any, options: Keywords, settings: Settings) -> Mined:
    """`settings` are the `options`, sorted. The reading options serve the test data too."""
    options, data = {name: v for name, v in options.items() if v is not None}, peekable(data)
    test, by, supporting = (options.pop(name, None) for name in ("test", "by", "supporting"))
    later = _about_recounts(options)
    hierarchy = options.get("hierarchy", data.hierarchy if isinstance(data, Mined) else None)
    reading, rows, segments = settings[ReadOptions], None, None
    if is_saved := is_result(data):
        _taken(options, [*READING, "hierarchy"])
    if by is not None:
        _check_by(str(by), settings)
        if is_saved and test is None:
            raise OptionError("--by needs the data, but this is a saved result. Add --test FILE.")
        rows, segments = load_by(data if test is None else test, reading, str(by))
    if rows is not None and segments is not None and test is None:
        _taken(options, READING)
        if isinstance(rows, Dataset):  # the column stays, since it shows that this is a table
            options |= {"layout": "table", "exclude": [*settings[PatternOptions].exclude, by]}
        mined = answer(_with_column(rows, str(by), segments), options)
    else:
        mined = answer(data, options)
    listing = mined.listing
    if rows is None and test is not None:
        rows = (load_events if listing.unit == "sequences" else load_baskets)(test, reading)
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if supporting:
            listing = with_supporting(
                listing, listing.origin.data if test is None else rows, hierarchy, budget
            )
        if rows is not None and segments is not None:
            listing = by_segment(listing, rows, str(by), segments, hierarchy, budget)
        elif rows is not None:
            listing = evaluated(listing, rows, hierarchy, budget)
    if later:
        listing = answer(Mined.of(listing), later).listing
    result = Mined.of(_echoing(listing, mined.origin.command[0], data, settings))
    result.working = mined.working
    return result


def _check_by(by: str, settings: Settings) -> None:
    if settings[SupportingOptions].supporting:
        raise OptionError("--supporting lists a rule's rows in all segments. Leave out --by.")
    preparing = settings[PrepareOptions]
    if by in names_in([*preparing.discretize, *(cut.partition("=")[0] for cut in preparing.cut)]):
        raise OptionError(
            f"--by takes the values of {by!r} as they are. To compare its bins, "
            "write them first with arffmine convert --cut or --discretize."
        )


def _about_recounts(options: Keywords) -> Keywords:
    """Choosing by a column such as `test_lift` must wait until it is there."""
    late = [name for name in ("where", "sort") if _names_a_recount(options.get(name))]
    has_support = "min_support" in options or "min_count" in options  # else --top finds one
    if not late:
        return {}
    return _taken(options, [*late, "sort", "reverse", *["top"] * has_support])


def _names_a_recount(words: Any) -> bool:
    outside_braces = re.sub(r"\{.*?\}", "", str(words))  # an item may be called test_kit
    return bool(re.search("test_|difference|segment", outside_braces))


def _taken(options: Keywords, names: Iterable[str]) -> Keywords:
    return {name: options.pop(name) for name in names if name in options}


def _echoing(listing: Listing, name: str, data: Any, settings: Settings) -> Listing:
    sources = map(
        source_name, data if isinstance(data, list) and listing.origin.source != "data" else [data]
    )
    return replace(
        listing, origin=listing.origin._replace(command=[name, *sources, *settings.words()])
    )


def _with_column(data: Data, by: str, segments: DictionaryColumn) -> Data:
    if not isinstance(data, Dataset):
        return data
    attribute = Attribute(by, "nominal", tuple(segments.texts))
    return data.with_columns(
        [*data.attributes, attribute], [*data.columns(), Column(segments.codes)]
    )
