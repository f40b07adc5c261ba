"""Readings in which a column keeps one meaning: a table, and a column for each item."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from arffmine.io.grids.numbers import is_number
from arffmine.io.layouts.marks import ABSENT, FLAGS, flag_word, mark_in
from arffmine.io.layouts.plan import Weighed
from arffmine.io.layouts.sample import NUMBERS, TIMES, Field
from arffmine.io.layouts.survey import Survey

TABLE = 3  # the points of a plain table, which other readings are measured against


def tables(survey: Survey) -> Iterator[Weighed]:
    points = -TABLE if survey.is_ragged else TABLE if survey.has_header or survey.fields[1:] else 0
    yield points, survey.plan("table", survey.id, survey.items or survey.free)


def onehots(survey: Survey) -> Iterator[Weighed]:
    """Columns that all share two words, or hold counts that are mostly zero or blank."""
    asked = survey.options.present
    if survey.is_ragged and not (asked or survey.options.layout):
        return
    first = [f for f in survey.free[:1] if f.is_unique and not (f.is_flags or asked in f.counts)]
    first = [
        f
        for f in first
        if (f.is_dense and f.serials == sorted(f.serials))
        or (f.kind != "decimal" and not 0 <= _most(f) < 50)
    ]
    id = survey.id if survey.options.id else survey.named_ids[:1] or first
    fields = survey.items or [field for field in survey.free if field not in id]
    marks = [{mark_in(cell, f.name) for cell in f.counts} for f in fields if 0 < f.distinct < 4]
    uses = Counter(word for words in marks for word in words if word == "1" or not is_number(word))
    half = max(sum(field.size > 0 for field in fields) / 2, 1)
    shared = {flag_word(asked)} if asked else {w for w, n in uses.most_common(2) if n > half}
    words = FLAGS | shared | ({word for word, _ in uses.most_common(2)} if asked else set())
    most = 0.4 if survey.options.layout else 0.7  # a few odd words are faults, which reading names
    flags = {
        f
        for f in fields
        if _share_of(f, words) > (most if f.kind == "word" else 0.999) or not f.size
    }
    counts = set() if asked else _counts([f for f in fields if f not in flags], flags)
    items = [field for field in fields if field in flags or field in counts]
    others = {f for f in {*fields} - {*items} if f.kind not in TIMES and f not in survey.named_ids}
    points = _points(survey, items, counts, len(others), has_id=bool(id))
    plan = survey.plan(
        "onehot", id, items, counts=bool(counts or survey.options.layout) and not asked
    )
    if asked or shared <= FLAGS:
        yield points, plan._replace(present=asked)
        return
    for word in (rivals := sorted(shared - ABSENT)):  # of two unknown words, either may be "yes"
        limit = 0 if not survey.has_header else TABLE if rivals[1:] else points
        yield min(points, limit), plan._replace(present=word)


def _share_of(field: Field, words: frozenset[str]) -> float:
    return field.share(lambda cell: mark_in(cell, field.name) in words)


def _most(field: Field) -> float:
    return max(map(float, filter(is_number, field.counts)), default=-1)


def _emptiness(field: Field) -> float:
    return 1 - field.size * (1 - _share_of(field, ABSENT)) / max(len(field.cells), 1)


def _counts(fields: list[Field], flags: set[Field]) -> set[Field]:
    """The columns of quantities. A full column of far larger numbers is a total or an age."""
    numbers = [f for f in fields if f.kind in NUMBERS and any(map(is_number, f.counts))]
    limit = max((_most(f) for f in [*numbers, *flags] if _emptiness(f) > 0.3), default=1e9)
    return {f for f in numbers if median(map(float, filter(is_number, f.cells))) <= limit + 3}


def _points(
    survey: Survey, items: list[Field], counts: set[Field], others: int, *, has_id: bool
) -> float:
    width = 1 if survey.has_header and not survey.named("item") and not others else 3
    if survey.overflows or len(items) < max(width, 2 * others) or not any(f.size for f in items):
        return -TABLE
    if not counts:  # a table keeps its yes/no columns, so beside other columns it loses nothing
        return 2 * TABLE if not others else TABLE if has_id else 1
    emptiness = sum(map(_emptiness, items)) / len(items)
    are_counts = survey.has_header and all(field.kind == "whole" for field in counts)
    if emptiness > 0.6 and median(map(_emptiness, counts)) > 0.3:
        return 2 * TABLE if are_counts and others <= len(items) / 6 and items[2:] else TABLE
    return TABLE if emptiness > 0.3 and are_counts and not others and items[1:] else 0
