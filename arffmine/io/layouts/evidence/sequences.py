"""Readings as sequences: from their notation, or because sequences were asked for."""

import re
from collections.abc import Iterator

from arffmine.io.grids.cells import BETWEEN_ELEMENTS, BETWEEN_LETTERS, LETTERS, SEQUENCE
from arffmine.io.layouts.evidence.lines import items_beside
from arffmine.io.layouts.evidence.rows import ids, pooled
from arffmine.io.layouts.plan import LEAD, Plan, Weighed
from arffmine.io.layouts.sample import NUMBERS, TIMES, Field
from arffmine.io.layouts.survey import Survey, Time

SURE = 30
Choice = tuple[float, list[Field]]
NO_IDS = "This is a table with no column of ids, so it holds no sequences. If a column says whose "
NO_IDS += "sequence a row belongs to, name it with --id. For rules among the columns, use `rules`."


def sequences(survey: Survey) -> Iterator[Weighed]:
    for field in survey.fields[:2]:  # whole sequences, as textbooks write them
        for notation, gap in (SEQUENCE, BETWEEN_ELEMENTS), (LETTERS, BETWEEN_LETTERS):
            if all(map(notation.fullmatch, field.counts)) and {*"({"} & {*"".join(field.counts)}:
                id = survey.fields[: field.index]
                yield SURE, survey.plan("events", id, [field], gap, by_line=True)
                return
        rows = (",".join(filter(None, row[field.index :])) for row in survey.sample.rows)
        if field.size and all(re.fullmatch("<.*[({].*>", row) for row in rows):
            raise survey.grid.error('Write each sequence as one quoted cell: "<{a,b}{c}>".')
    is_spmf = survey.is_spaced and any(row[-1] in ("-1", "-2") for row in survey.sample.rows)
    if is_spmf or survey.options.implied_layout == "events":
        points = SURE if is_spmf or survey.has_no_id else _line_points(survey)
        for lead, id in [(0, survey.id)] if survey.is_spaced else ids(survey):
            items = [field for field in survey.free if field not in id and points >= 0]
            yield lead + points, survey.plan("events", id, items, open_ended=True, by_line=True)
        yield from _in_rows(survey) if points <= 0 else ()


def _line_points(survey: Survey) -> int:
    """Above 0 if each row is a sequence; below, if it begins with an id and perhaps a time."""
    (key, *rest), sample = survey.fields, survey.sample
    if survey.has_header or survey.time or survey.items:
        is_timed = survey.times or any(field.repeats for field in survey.id or survey.named_ids)
        is_wide = survey.overflows or (survey.named("slot")[1:] and survey.grid.separator)
        return LEAD if is_wide and not (is_timed or survey.items) else -LEAD
    if len(rest) == 1 and key.serials and key.repeats and sample.is_apart(key):
        return -LEAD
    if not key.repeats or min(map(len, sample.rows)) < 3 or rest[0].kind not in NUMBERS + TIMES:
        return LEAD
    is_triple = len(rest) == 2 and not (sample.is_uneven or survey.is_spaced)
    may_be = is_triple or (key.in_runs and key.distinct > 2 and min(key.steps(rest[0])) >= 0)
    return -LEAD if rest[0].kind in TIMES or rest[1].kind not in NUMBERS else LEAD * (not may_be)


def _in_rows(survey: Survey) -> Iterator[Weighed]:
    named = [field for field in survey.named_ids if not field.named("basket")] or survey.named_ids
    keys = named or [field for field in survey.free if field not in survey.items][:1]
    is_bare = not (named or survey.options.columns or survey.times or survey.is_ragged)
    if is_bare and survey.fields[3:] and keys[0].size > 9 and not keys[0].in_runs:
        raise survey.grid.error(NO_IDS)
    for id in [survey.id] if survey.id else [[key] for key in keys]:
        for time in _times(survey, id[0]):
            free = [field for field in survey.free if field not in (*id, *time)]
            for points, items in _items(survey, id[0], free, time) if free else []:
                yield points, _plan(survey, id, time, items)


def _times(survey: Survey, key: Field) -> list[Time]:
    """With no column that shows itself a time, a second column of numbers may be one."""
    others = [field for field in survey.free if field is not key]
    if times := [time for time in survey.times if key not in time and (survey.time or others[1:])]:
        return times
    second = [f for f in others[:1] if others[1:] and f.kind in NUMBERS and not f.named("item")]
    if key.index or not second or second[0] in survey.items or second[0] in survey.nominal:
        return [()]
    return [(*second,), ()] if survey.has_header and others[2:] else [(*second,)]


def _items(survey: Survey, key: Field, free: list[Field], time: Time) -> list[Choice]:
    if survey.items or (not time and survey.nominal >= {*free}):  # Weka's GSP form
        return [(0, survey.items or free)]
    if survey.named("slot") or len(survey.named("item")) == 1 or not survey.has_header:
        return [(0, pooled(survey, free))]
    has_rivals = survey.named("item") or any(field.kind in NUMBERS for field in free)
    rivals = [(points, [f]) for f, points in items_beside(survey, key).items() if f in free]
    return [(points - rivals[0][0], f) for points, f in rivals if has_rivals] or [(0, free)]


def _plan(survey: Survey, id: list[Field], time: Time, items: list[Field]) -> Plan:
    is_alone = len(items) == 1 and not survey.overflows
    gap = survey.item_separator(items[0]) if is_alone or survey.options.item_separator else None
    if is_alone and not time and id[0].is_unique and id[0].size > 1:  # its list is in order of time
        gap = gap or (">" if " > " in "".join(items[0].counts) else items[0].lists[1] or None)
        return survey.plan("events", id, items, gap, by_line=bool(gap), by_column=not gap)
    are_slots = not is_alone and all(f.name is None or f.named("slot", "unnamed") for f in items)
    is_open = survey.fields[-1] in items and (survey.overflows or are_slots)
    plan = survey.plan("events", id, items, gap, by_column=not (gap or is_open or are_slots))
    return plan._replace(times=tuple(field.index for field in time), open_ended=is_open)
