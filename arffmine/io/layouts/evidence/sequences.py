"""Readings as sequences: from their notation, or because sequences were asked for."""

import re
from collections.abc import Iterator

from arffmine.io.grids.cells import BETWEEN_ELEMENTS, BETWEEN_LETTERS, LETTERS, SEQUENCE
from arffmine.io.layouts.evidence.lines import LEAD, items_beside, steps
from arffmine.io.layouts.evidence.rows import ids, pooled
from arffmine.io.layouts.plan import Plan, Weighed
from arffmine.io.layouts.sample import NUMBERS, TIMES, Field
from arffmine.io.layouts.survey import Survey
from arffmine.io.options import NONE

SURE = 30
NO_SEQUENCES = (
    "This is a table with no column of ids, so it holds no sequences. If a column says whose "
    "sequence a row belongs to, name it with --id. For rules among the columns, use `rules`."
)


def sequences(survey: Survey) -> Iterator[Weighed]:
    for field in survey.fields[:2]:  # whole sequences, as textbooks write them
        for notation, gap in (SEQUENCE, BETWEEN_ELEMENTS), (LETTERS, BETWEEN_LETTERS):
            if all(map(notation.fullmatch, field.counts)) and {*"({"} & {*"".join(field.counts)}:
                id = survey.fields[: field.index]
                yield SURE, survey.plan("events", id, [field], item_separator=gap, by_line=True)
                return
        rows = (",".join(filter(None, row[field.index :])) for row in survey.sample.rows)
        if field.size and all(re.fullmatch("<.*[({].*>", row) for row in rows):
            raise survey.grid.error('Write each sequence as one quoted cell: "<{a,b}{c}>".')
    if survey.is_spaced and any(row[-1] in ("-1", "-2") for row in survey.sample.rows):  # SPMF
        yield SURE, survey.plan("events", survey.id, survey.free, open_ended=True, by_line=True)
    elif survey.options.layout == "events" or survey.time:
        yield from _asked_for(survey)


def _asked_for(survey: Survey) -> Iterator[Weighed]:
    points = -SURE
    if survey.options.id == NONE or not (survey.time or survey.items or not survey.grid.separator):
        points = SURE if survey.options.id == NONE else _line_points(survey)
        for lead, id in [(0, survey.id)] if survey.is_spaced else ids(survey):
            items = [field for field in survey.free if field not in id]
            yield lead + points, survey.plan("events", id, items, open_ended=True, by_line=True)
    named = [field for field in survey.named_ids if not field.named("basket")] or survey.named_ids
    first = [field for field in survey.free if field not in survey.items][:1]
    is_bare = not (named or survey.options.columns or survey.times or survey.is_ragged)
    if is_bare and points < 0 and survey.fields[3:] and first[0].size > 9 and not first[0].in_runs:
        raise survey.grid.error(NO_SEQUENCES)
    for id in [] if points > 0 else [survey.id] if survey.id else [[key] for key in named or first]:
        for time in _times(survey, id[0]):
            free = [field for field in survey.free if field not in (*id, *time)]
            yield from (
                (p, _in_rows(survey, id, time, f)) for p, f in _items(survey, id[0], free, time)
            )


def _line_points(survey: Survey) -> int:
    """Above 0 if each row is a sequence; below, if it begins with an id and perhaps a time."""
    key, *rest = survey.fields
    if survey.has_header:
        is_timed = survey.times or any(field.repeats for field in survey.id or survey.named_ids)
        return LEAD if (survey.overflows or survey.named("slot")[1:]) and not is_timed else -LEAD
    if len(rest) == 1 and key.serials and key.repeats and survey.sample.is_apart(key):
        return -LEAD
    if (
        not key.repeats
        or min(map(len, survey.sample.rows)) < 3
        or rest[0].kind not in NUMBERS + TIMES
    ):
        return LEAD
    if rest[0].kind in TIMES or rest[1].kind not in NUMBERS:
        return -LEAD
    is_triple = len(rest) == 2 and not (survey.sample.is_uneven or survey.is_spaced)
    return (
        0
        if is_triple or (key.in_runs and key.distinct > 2 and min(steps(key, rest[0])) >= 0)
        else LEAD
    )


def _times(survey: Survey, key: Field) -> list[tuple[Field, ...]]:
    """With no column that shows itself a time, a second column of numbers may be one."""
    others = [field for field in survey.free if field is not key]
    if times := [time for time in survey.times if key not in time and (survey.time or others[1:])]:
        return times
    second = [f for f in others[:1] if others[1:] and f.kind in NUMBERS and not key.index]
    second = [
        f
        for f in second
        if f not in survey.items + survey.named("item") and f.index not in survey.grid.nominal
    ]
    return [(*second,), ()] if second and survey.has_header and others[2:] else [(*second,)]


def _items(
    survey: Survey, key: Field, free: list[Field], time: tuple[Field, ...]
) -> list[tuple[float, list[Field]]]:
    if not free:
        raise survey.grid.error("Events need a column of items beside the id and the time.")
    if survey.items or (not time and all(field.index in survey.grid.nominal for field in free)):
        return [(0, survey.items or free)]
    columns = (
        pooled(survey, free) if survey.named("item", "slot") or not survey.has_header else free
    )
    has_rivals = survey.named("item")[1:] or (
        columns[1:] and any(f.kind in NUMBERS for f in columns)
    )
    if not has_rivals or not survey.has_header or survey.named("slot"):
        return [(0, columns)]
    rivals = {field: points for field, points in items_beside(survey, key).items() if field in free}
    return [(points - max(rivals.values()), [field]) for field, points in rivals.items()] or [
        (0, columns)
    ]


def _in_rows(survey: Survey, id: list[Field], time: tuple[Field, ...], items: list[Field]) -> Plan:
    is_alone = len(items) == 1 and not survey.overflows
    gap = survey.item_separator(items[0]) if is_alone or survey.options.item_separator else None
    plan = survey.plan("events", id, items, times=tuple(field.index for field in time))
    if is_alone and not time and id[0].is_unique and id[0].size > 1:  # its list is in order of time
        gap = gap or (">" if " > " in "".join(items[0].counts) else items[0].lists[1])
        return plan._replace(item_separator=gap or None, by_line=bool(gap), by_column=not gap)
    is_open = (
        survey.fields[-1] in items
        and not is_alone
        and (survey.overflows or survey.sample.is_ragged)
    )
    are_slots = not is_alone and all(f.name is None or f.named("slot", "unnamed") for f in items)
    return plan._replace(
        open_ended=is_open, item_separator=gap, by_column=not (gap or is_open or are_slots)
    )
