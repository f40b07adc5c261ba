"""Bring the data on disk to the state in which Weka mined it."""

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise, product, zip_longest
from typing import NamedTuple

from arffmine.comparison.diff.alignment import NOT_SHOWN, Difference
from arffmine.comparison.parse.pasting import one_line, squeezed
from arffmine.comparison.parse.printed import Preamble, Report
from arffmine.errors import ArffmineError, DataError, OptionError
from arffmine.filters.base import Filter, is_missing
from arffmine.filters.discretize import Discretize
from arffmine.filters.registry import FILTERS, MultiFilter, parse_filter
from arffmine.io.arff.writer import header_text
from arffmine.model.dataset import Dataset
from arffmine.model.positions import attribute_index
from arffmine.options import Option, split_line
from arffmine.wording import counted, some_of

FILTER_NAME = re.compile(r"-(weka\.filters\.[\w.]*\w)")
MOST_CLASSES = 50
MOST_DASHES = 20  # in one value


class Replayed(NamedTuple):
    loaded: Dataset  # what the Explorer held
    mined: Dataset  # and after FilteredAssociator's own filter
    filters: Sequence[str] = ()  # as `described`
    absent: str = ""  # the label that items have been given where a basket lacks them


def filters_named(relation: str) -> list[str]:
    """The filters that a relation's name records, with their options spaced out again."""
    _, *parts = FILTER_NAME.split(relation)
    return [
        shlex.join([name, *(_unglued(glued, FILTERS.get(name, Filter).specs) or glued.split())])
        for name, glued in zip(parts[::2], parts[1::2], strict=True)
        if name != MultiFilter.weka_name  # its members have each recorded themselves
    ]


def _unglued(glued: str, specs: Sequence[Option]) -> list[str] | None:
    """`-B3-M-1.0-Rfirst-last` gives `-B 3 -M -1.0 -R first-last`. A value ends at the first dash
    from which the other flags, each once, account for the rest."""
    if not glued:
        return []
    for spec in sorted(specs, key=lambda spec: -len(spec.flag or "")):
        if spec.flag and glued.startswith(spec.flag):
            rest, others = glued[len(spec.flag) :], [one for one in specs if one is not spec]
            ends = [end.start() for end in re.finditer("-|$", rest)][:MOST_DASHES]
            for end in [0] if spec.is_switch else ends:
                more = _unglued(rest[end:], others) if _takes(spec, rest[:end]) else None
                if more is not None:
                    return [spec.flag, *[rest[:end]] * (not spec.is_switch), *more]
    return None


def _takes(spec: Option, value: str) -> bool:
    try:
        spec.accept(spec.is_switch or value)
    except OptionError:
        return False
    return True


def described(one: Filter, before: Dataset, after: Dataset) -> str:
    """`Discretize -B 3 (3 bins of equal width)`, or `Remove -R 2 (without 'age')`."""
    words = [
        word
        for spec in one.specs
        if spec.flag and (value := getattr(one, spec.name)) != spec.default
        for word in (spec.flag, *[str(value)] * (not spec.is_switch))
    ]
    if isinstance(one, MultiFilter):
        words = [f"of {', '.join(described(member, after, after) for member in one.members)}"]
    if type(one) is Discretize:
        equal = "frequency" if one.equal_frequency else "width"
        words.append(f"({counted(one.bins, 'bins')} of equal {equal})")
    if len(after.attributes) < len(before.attributes):
        left = set(after.names)
        words.append(f"(without {some_of([name for name in before.names if name not in left], 4)})")
    return " ".join(["supervised " * (".supervised." in one.weka_name) + one.heading(), *words])


def replays(report: Report, data: Dataset) -> Iterator[Replayed]:
    """The data as it is, and then after the filters that its relation's name does not record.

    They are run with each class that they may have had. The Explorer's is the last attribute.
    """
    preamble = report.preamble
    wanted, done = filters_named(preamble.relation or ""), filters_named(data.relation)
    lacking = wanted[len(done) :] if wanted[: len(done)] == done else wanted
    as_it_is, is_raw = Replayed(data, data), bool(lacking or preamble.filter_scheme)
    if not is_raw or not preamble_differences(preamble, as_it_is):
        yield as_it_is
    if not is_raw:
        return
    try:
        earlier = list(map(parse_filter, lacking))
        own = [parse_filter(preamble.filter_scheme)] if preamble.filter_scheme else []
        classes = list(product(_classes(data, earlier), _own_classes(preamble, data, own)))
    except ArffmineError as failure:
        raise _cannot_replay(report, failure) from None
    failures = []
    for first, second in classes:
        try:
            loaded, said = _filtered(data, earlier, first)
            mined, more = _filtered(_with_a_class(loaded, second), own, second)
            yield Replayed(loaded, mined, said + more)
        except ArffmineError as failure:
            failures.append(failure)
    if len(failures) == len(classes):
        raise _cannot_replay(report, failures[0])


def _cannot_replay(report: Report, failure: ArffmineError) -> DataError:
    cause = failure.problem.partition("\n")[0]
    problem = f"Cannot replay its filters, so give the data as Weka saves it after them. {cause}"
    return DataError(problem, source=report.source)


def _classes(data: Dataset, filters: Sequence[Filter]) -> list[str | None]:
    """Positions or `last`, and None for no class."""
    if not any("filters.supervised" in one.specification() for one in filters):
        return ["last", None] if filters else [None]
    nominal = [str(at) for at, one in enumerate(data.attributes[:-1], 1) if one.kind == "nominal"]
    return ["last", *nominal[:MOST_CLASSES]]


def _own_classes(preamble: Preamble, data: Dataset, own: Sequence[Filter]) -> list[str | None]:
    """FilteredAssociator has no class unless its -c names one, which only a Scheme line shows."""
    words = split_line(preamble.scheme or "") if own else []
    words = words[: words.index("--")] if "--" in words else words
    if not words:
        return sorted(_classes(data, own), key=bool)
    stated = dict(pairwise(words)).get("-c", "-1")
    return [{"-1": None, "0": "last"}.get(stated, stated)]


def _class_index(data: Dataset, named: str | None) -> int | None:
    return None if named is None else attribute_index(named, data.names, weka=True)


def _filtered(
    data: Dataset, filters: Sequence[Filter], class_name: str | None
) -> tuple[Dataset, list[str]]:
    """After each filter, the Explorer's class is again the last attribute. Another stays itself."""
    said, index = [], _class_index(data, class_name)
    for one in filters:
        before, (data, _, index) = data, one.train(data, index)
        index = len(data.attributes) - 1 if class_name == "last" else index
        said.append(described(one, before, data))
    return data, said


def _with_a_class(data: Dataset, class_name: str | None) -> Dataset:
    if (index := _class_index(data, class_name)) is None:
        return data
    return data.take(~is_missing(data.column(index)))


def preamble_differences(preamble: Preamble, data: Replayed) -> list[Difference]:
    """Where the rows and attributes that the report lists are not the data's."""
    stated = [
        ("instances", preamble.instances, str(len(data.loaded))),
        ("attributes", preamble.attribute_count, str(len(data.loaded.attributes))),
        *_numbered("attribute", preamble.attribute_names, data.loaded.names),
        *_numbered(
            "filtered attribute",
            _declarations(preamble.filtered_header or ""),
            _declarations(header_text(data.mined)) if preamble.filtered_header else [],
        ),
    ]
    return [
        Difference(subject, "value", saved, ours)
        for subject, saved, ours in stated
        if saved is not None and squeezed(saved) != squeezed(ours)
    ]


def _numbered(what: str, saved: Sequence[str], ours: Sequence[str]) -> list[tuple[str, str, str]]:
    if not saved or squeezed("".join(saved)) == squeezed("".join(ours)):
        return []
    both = zip_longest(saved, ours, fillvalue=NOT_SHOWN)
    return [(f"{what} {number}", *pair) for number, pair in enumerate(both, 1)]


def _declarations(header: str) -> list[str]:
    return [one_line(part).strip() for part in header.partition("@data")[0].split("@attribute")[1:]]
