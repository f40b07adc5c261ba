"""Readings in which a column keeps one meaning: a table, and a column for each item."""

from collections import Counter
from collections.abc import Iterator

from arffmine.io.grids.numbers import is_number
from arffmine.io.layouts.plan import TABLE, Weighed
from arffmine.io.layouts.sample import NUMBERS, TIMES, Field, share
from arffmine.io.layouts.survey import Survey
from arffmine.io.layouts.words import ABSENT, FLAGS, flag_word, mark_in


def tables(survey: Survey) -> Iterator[Weighed]:
    points = -TABLE if survey.is_ragged else TABLE if survey.has_header or survey.fields[1:] else 0
    points *= 1 + survey.job.wants_table
    yield points, survey.plan("table", survey.id, survey.items or survey.free)


def onehots(survey: Survey) -> Iterator[Weighed]:
    """Columns that all share two words, or hold counts that are mostly zero or blank."""
    asked, is_forced = survey.options.present, survey.options.implied_layout is not None
    if (survey.is_ragged or survey.overflows or survey.job.wants_table) and not is_forced:
        return
    first = [f for f in survey.free[:1] if _holds_ids(f) and asked not in f.counts]
    id = survey.id if survey.options.id else survey.named_ids[:1] or first
    fields = survey.items or [field for field in survey.free if field not in id]
    if not asked and (named := _named_by_cells(fields)):
        plan = survey.plan("onehot", id, fields)
        yield 2 * TABLE, plan._replace(names=[named.get(i, n) for i, n in enumerate(plan.names)])
        return
    marks = (mark_in(cell, f.name) for f in fields if f.distinct < 4 for cell in f.counts)
    uses = Counter(word for word in marks if word == "1" or not is_number(word)).most_common(2)
    shared = {word for word, n in uses if asked or n > max(sum(f.size > 0 for f in fields) / 2, 1)}
    words = FLAGS | shared | {flag_word(asked or "1")}
    faults = 0.6 if is_forced else min(1.5 / max(len(survey.sample.rows), 1), 0.15)  # typing errors
    flags = {f for f in fields if _share_outside(f, words) <= faults * (f.kind == "word")}
    counts = set() if asked else _counts(fields, flags)
    items = [field for field in fields if field in flags or field in counts]
    others = {f for f in {*fields} - {*items} if f.kind not in TIMES} - {*survey.named_ids}
    points = _points(survey, items, counts, len(others)) - 2 * bool(others and not (id or counts))
    plan = survey.plan("onehot", id, items, counts=bool(counts or is_forced) and not asked)
    if asked or shared <= FLAGS:
        yield points, plan._replace(present=asked)
        return
    for word in (rivals := sorted(shared - ABSENT)):  # of two unknown words, either may be "yes"
        limit = 0 if not survey.has_header else TABLE if rivals[1:] else points
        yield min(points, limit), plan._replace(present=word)


def _named_by_cells(fields: list[Field]) -> dict[int, str]:
    """Each column's item, if it holds only that and a word for absence, such as NaN."""
    own = {f.index: [cell for cell in f.counts if flag_word(cell) not in ABSENT] for f in fields}
    names = {index: cells[0] for index, cells in own.items() if len(cells) == 1}
    are_items = len({*names.values()} - FLAGS) == len(fields) > 2
    has_absence = share(field.distinct == 2 for field in fields) > 0.5
    return names if are_items and has_absence and not any(map(is_number, names.values())) else {}


def _holds_ids(field: Field) -> bool:
    counts_up = field.is_dense and (field.size > 8 or field.serials == sorted(field.serials))
    are_figures = field.kind == "decimal" or max(_numbers(field), default=99) < 50
    return field.is_unique and not field.is_flags and (counts_up or not are_figures)


def _share_outside(field: Field, words: frozenset[str]) -> float:
    odd = sum(n for cell, n in field.counts.items() if mark_in(cell, field.name) not in words)
    return odd / max(field.size, 1)


def _numbers(field: Field) -> list[float]:
    return [float(cell) for cell in field.counts if is_number(cell)]


def _emptiness(field: Field) -> float:
    return 1 - field.size * _share_outside(field, ABSENT) / max(len(field.cells), 1)


def _counts(fields: list[Field], flags: set[Field]) -> set[Field]:
    """The columns of quantities. A full column of far larger numbers is a total or an age."""
    numbers = {f: sorted(_numbers(f)) or [1] for f in fields if f.kind in NUMBERS or f in flags}
    limit = max((own[-1] for f, own in numbers.items() if _emptiness(f) > 0.3), default=1e9)
    return {f for f, own in numbers.items() if own[len(own) // 2] <= limit + 3} - flags


def _points(survey: Survey, items: list[Field], counts: set[Field], others: int) -> float:
    width = 1 if survey.has_header and not (survey.named("item") or others or counts) else 3
    if len(items) < max(width, 2 * others) or not any(field.size for field in items):
        return -TABLE
    if not counts:  # a table keeps its yes/no columns, so beside other columns it loses nothing
        return TABLE if others else 2 * TABLE
    emptiness = sum(map(_emptiness, items)) / len(items)
    are_counts = survey.has_header and all(field.kind == "whole" for field in counts)
    if emptiness > 0.6 and share(_emptiness(field) > 0.3 for field in counts) >= 0.5:
        return 2 * TABLE if are_counts and others <= len(items) / 6 else TABLE + 1
    return TABLE if emptiness > 0.3 and are_counts and not others else 0
