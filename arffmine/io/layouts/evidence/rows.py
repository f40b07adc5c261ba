"""Readings in which a row is a basket: an item in each cell, or a list in one."""

from collections import Counter
from collections.abc import Iterator

from arffmine.io.grids.numbers import are_serials
from arffmine.io.layouts.evidence.lines import with_times
from arffmine.io.layouts.plan import Weighed
from arffmine.io.layouts.sample import NUMBERS, TIMES, Field, Sample, filled
from arffmine.io.layouts.survey import Survey
from arffmine.io.options import NONE

SURE = 4  # how far one reading of a column leads another, when its cells are clear


def baskets(survey: Survey) -> Iterator[Weighed]:
    for lead, id in ids(survey):
        free = [field for field in survey.free if field not in id]
        for points, plan in [_cells(survey, id, free), *_lists(survey, id, free)] if free else []:
            yield from with_times(survey, points + lead, plan) if id else [(points + lead, plan)]


def ids(survey: Survey) -> list[tuple[int, list[Field]]]:
    """The column that may be a row's id, and none, each with the points that it trails by."""
    if survey.options.id or len(survey.free) < 2:
        return [(0, survey.id)]
    if survey.named_ids:
        id = min(survey.named_ids, key=lambda field: (not field.named("basket"), field.repeats))
        return [(0, [id]), (-SURE * bool(not id.repeats or id.named("basket") or survey.times), [])]
    first = survey.free[0]
    is_item = survey.items or first.named("item", "slot", "time") or first.lists[0] > 3
    lead = -2 * SURE if is_item or first.kind in TIMES else _id_points(survey, first)
    return [(min(lead, 0), [first]), (min(-lead, 0), [])][first in survey.items :]


def _id_points(survey: Survey, first: Field) -> int:
    sample, rest = survey.sample, survey.sample.counts - first.counts
    is_attribute = first.kind == "decimal" or (
        first.repeats > first.size / 10 and not sample.is_uneven
    )
    if is_attribute or first.size < max(0.9 * len(sample.rows), 2):
        return -SURE
    like_items = any(are_serials([first.cells[0], item]) for item, _ in rest.most_common(5))
    if first.kind in ("whole", "code") and not like_items and sample.is_apart(first):
        return SURE * (bool(first.serials) and first.repeats < first.size / 10)
    if first.repeats:
        is_sorted = all(row == sorted(row, key=lambda c: (len(c), c)) for row in sample.rows)
        return 0 if first.in_runs and first.is_dense and not is_sorted else -SURE
    if first.is_dense:
        return SURE * (first.size >= (50 if survey.is_spaced else 8))
    return (
        0 if sample.is_apart(first) and len(rest) <= rest.total() / 2 and first.size > 3 else -SURE
    )


def pooled(survey: Survey, free: list[Field]) -> list[Field]:
    """The columns of items: those named like `item1`; or all but times and leading figures."""
    slots = [f for f in free if f.named("slot") or (f.named("unnamed") and not (f.is_flags and f.size))]
    if named := [field for field in free if field.named("item")][: not survey.named("slot")]:
        return named + [field for field in slots if field.index > named[0].index]
    if slots[1:] and (survey.named("slot") or (slots[2:] and slots[0].kind == "word")):
        return slots
    for at, field in enumerate(free[:3] if survey.sample.is_uneven else []):
        sizes = (str(len(filled(row[field.index + 1 :]))) for row in survey.sample.rows)
        if field.size > 5 and all(map(str.__eq__, sizes, field.cells)):  # how many items follow
            return free[at + 1 :]
    are_words = survey.options.id != NONE and any(f.kind == "word" for f in free[1:3])
    aside = [f for f in free[:2] if are_words and f.kind in NUMBERS and survey.sample.is_apart(f)]
    aside += [field for time in survey.times for field in time]
    return [field for field in free if field not in aside] or free


def _cells(survey: Survey, id: list[Field], free: list[Field]) -> Weighed:
    items = survey.items or pooled(survey, free)
    separator = survey.item_separator(items[0]) if survey.options.item_separator else None
    are_questions = survey.has_header and not survey.named("slot", "unnamed", "item") and items[1:]
    by_column = bool(separator and are_questions and not survey.overflows)
    is_open = not survey.items or (survey.overflows and survey.fields[-1] in items)
    fields = items + survey.sample.fields[len(survey.fields) :]
    points = _points(survey, fields, len(free) - len(items)) + 10 * bool(
        survey.items[1:] or by_column
    )
    plan = survey.plan("baskets", id, items, item_separator=separator, by_column=by_column)
    return points, plan._replace(open_ended=is_open and not by_column)


def _points(survey: Survey, fields: list[Field], aside: int) -> float:
    """Items wander among the columns, are all of a kind, and no basket has one twice."""
    cells, kept = survey.sample, {field.index for field in fields}
    if len(fields) < len(cells.fields):
        cells = Sample([[cell for i, cell in enumerate(row) if i in kept] for row in cells.rows])
    if survey.is_ragged or (fields[0].named("slot") and fields[1:] and cells.twice < 0.1):
        return 9
    if len(fields) < 2:
        return 3 * (not survey.fields[1:] and (not survey.has_header or fields[0].named("list")))
    full = [field for field in fields if field.size > len(field.cells) / 4]
    kinds = {"word" if field.kind == "code" else field.kind for field in full}
    has_flags = any(f.is_flags and f.repeats > 1 and [*f.counts] != ["1"] for f in full)
    is_bare = all(f.name is None or f.named("slot", "unnamed") for f in fields[1:])
    points = 2 * is_bare - 5 * (len(kinds) > 1 or "decimal" in kinds or has_flags)
    if cells.mixing > (0 if is_bare and cells.is_uneven else 0.1):
        points += 3 * (cells.is_uneven and (is_bare or kinds == {"word"}))
        points += 1 if kinds == {"whole"} and survey.has_header else 3
    elif not (survey.has_header or cells.mixing):
        # With no value in two columns, a table would give the same patterns under worse names.
        points += 3 * (survey.is_spaced or kinds == {"word"} or len(cells.rows) < 4)
    return points - (4 * (cells.twice > 0.3) if cells.is_uneven else aside + 4 * (cells.twice > 0.03))


def _lists(survey: Survey, id: list[Field], free: list[Field]) -> Iterator[Weighed]:
    rest = survey.items or [f for f in free if f.kind not in TIMES and not f.named("time")]
    is_alone = len(rest) == 1 or len(survey.fields) == 2
    for field in [] if survey.overflows or survey.is_spaced or survey.items[1:] else rest:
        points, separator = field.lists
        is_plural = field.named("list") or not survey.fields[1:]
        bonus = 3 * is_alone + 3 * is_plural + field.named("item")
        plan = survey.plan("baskets", id, [field], item_separator=survey.item_separator(field))
        if survey.options.item_separator:
            yield points + bonus + 5 * is_alone, plan
        elif separator and (points or is_plural):
            yield points + bonus, plan._replace(item_separator=separator)
        elif field.named("list"):  # "a b" may be two items or one
            uses = Counter(word for cell in field.counts for word in set(cell.split()))
            if sum(count > 1 for count in uses.values()) > len(uses) / 2:
                yield from ((12, plan._replace(item_separator=gap)) for gap in (" ", None))
