"""Readings in which a row is a basket: an item in each cell, or a list in one."""

from collections import Counter
from collections.abc import Iterator

from arffmine.io.grids.numbers import are_serials
from arffmine.io.layouts.evidence.lines import with_times
from arffmine.io.layouts.plan import DOUBT, LEAD, TABLE, Weighed
from arffmine.io.layouts.sample import FIGURES, NUMBERS, TIMES, Field, Sample, filled, kind_of
from arffmine.io.layouts.survey import WIDEST, Survey
from arffmine.io.layouts.words import ABSENT, flag_word


def baskets(survey: Survey) -> Iterator[Weighed]:
    for lead, id in ids(survey):
        free = [field for field in survey.free if field not in id]
        for points, plan in [_cells(survey, id, free), *_lists(survey, id, free)] if free else []:
            yield from with_times(survey, points + lead, plan) if id else [(points + lead, plan)]


def ids(survey: Survey) -> list[tuple[int, list[Field]]]:
    """The column that may be a row's id, and none, each with the points that it trails by."""
    if survey.options.id or len(survey.free) < 2 or survey.free[0] in survey.items:
        return [(0, survey.id or survey.named_ids[:1])]
    id = min(survey.named_ids or survey.free[:1], key=lambda f: (not f.named("basket"), f.repeats))
    if survey.named_ids:
        lead = 2 * LEAD * bool(not id.repeats or id.named("basket") or survey.times)
    else:
        is_other = survey.items or id.named("item", "slot") or id.kind in FIGURES
        lead = 2 * LEAD * (-1 if is_other or id.lists[0] > 3 else _is_id(survey, id))
    return [(min(lead, 0), [id]), (min(-lead, 0), [])]


def _is_id(survey: Survey, first: Field) -> int:
    """1 if the first cells are ids, -1 if they are not, and 0 if they may be."""
    sample, rest = survey.sample, survey.sample.counts - first.counts
    repeats = first.repeats > first.size / 10
    if (repeats and not sample.is_uneven) or first.size < max(0.9 * len(sample.rows), 2):
        return -1
    like_items = any(are_serials([first.cells[0], item]) for item, _ in rest.most_common(5))
    if first.kind in ("whole", "code") and not like_items and sample.is_apart(first):
        return bool(first.serials) and not repeats
    if first.repeats:
        return 0 if first.in_runs and first.is_dense and not _are_sorted(sample) else -1
    if first.is_dense:
        return first.size >= (50 if survey.is_spaced else 8)
    return 0 if sample.is_apart(first) and len(rest) <= rest.total() / 2 and first.size > 3 else -1


def _are_sorted(sample: Sample) -> bool:
    """Whether each row's numbers rise, as in the FIMI benchmarks."""
    return all(row == sorted({*row}, key=lambda c: (len(c), c)) for row in sample.rows)


def pooled(survey: Survey, free: list[Field]) -> list[Field]:
    """The columns of items: those named like `item1`; or all but times and leading figures."""
    slots = [f for f in free if f.named("slot", "unnamed") and not (f.is_flags and f.repeats > 3)]
    if named := [f for f in survey.named("item") if f in free][: not survey.named("slot")]:
        return named + [f for f in free if f.named("unnamed") and f.index > named[0].index]
    if slots[1:] and (survey.named("slot") or (slots[2:] and slots[0].kind not in NUMBERS)):
        return slots
    for at, field in enumerate(free[:3] if survey.sample.is_uneven else []):
        sizes = (str(len(filled(row[field.index + 1 :]))) for row in survey.sample.rows)
        if field.size > 5 and all(map(str.__eq__, sizes, field.cells)):  # how many items follow
            return free[at + 1 :]
    are_words = not survey.has_no_id and any(field.kind == "word" for field in free[1:3])
    aside = [f for f in free[:2] if are_words and f.kind in NUMBERS and survey.sample.is_apart(f)]
    return [field for field in free if field not in sum(survey.times, (*aside,))] or free


def _cells(survey: Survey, id: list[Field], free: list[Field]) -> Weighed:
    items = survey.items or pooled(survey, free)
    gap = survey.item_separator(items[0]) if survey.options.item_separator else None
    are_questions = survey.has_header and not survey.named("slot", "unnamed", "item") and items[1:]
    if gap and are_questions and not survey.overflows:  # a survey, with lists among its answers
        return 4 * TABLE, survey.plan("baskets", id, items, gap, by_column=True)
    spills = survey.overflows and survey.fields[-1] in items
    fields = (items + survey.sample.fields[len(survey.fields) :])[:WIDEST]
    points = _points(survey, fields, len(free) - len(items)) + 10 * bool(survey.items[1:])
    plan = survey.plan("baskets", id, items, gap, open_ended=spills or not survey.items)
    if not survey.options.layout and (padding := _padding(survey.sample, fields)):
        points, plan = 3 * TABLE, plan._replace(padding=padding)
    return points if spills == survey.overflows else -2 * TABLE, plan


def _padding(sample: Sample, fields: list[Field]) -> str | None:
    """A word such as NA that only fills rows up to one length, after items that wander."""
    word = max(fields[-1].counts, key=fields[-1].counts.__getitem__, default="")
    is_nothing = flag_word(word) in ABSENT or kind_of(word) == "none"
    if not is_nothing or sample.is_ragged or fields[0].kind in NUMBERS or word in fields[0].counts:
        return None
    rows = zip(*(field.cells for field in fields), strict=True)
    bare = Sample([["" if cell == word else cell for cell in row] for row in rows])
    is_padded = sample.twice > 0.1 and bare.is_uneven and bare.mixing > 0.1 and bare.twice < 0.1
    return word if is_padded else None


def _points(survey: Survey, fields: list[Field], aside: int) -> float:
    """Items wander among the columns, are all of a kind, and no basket has one twice."""
    cells, kept = survey.sample, {field.index for field in fields}
    if len(fields) < len(cells.fields) and not survey.is_ragged:
        cells = Sample([[cell for i, cell in enumerate(row) if i in kept] for row in cells.rows])
    are_slots = fields[0].named("slot") and fields[1:] and cells.twice < 0.1
    if survey.is_ragged or are_slots or (survey.is_spaced and _are_sorted(cells)):
        return 3 * TABLE
    is_bare = all(f.name is None or f.named("slot", "unnamed") for f in fields[1:] or fields)
    if len(fields) < 2:
        return 0 if survey.fields[1:] or not (fields[0].named("list") or is_bare) else TABLE
    full = [field for field in fields if field.size > len(field.cells) / 4]
    kinds = {"word" if field.kind == "code" else field.kind for field in full}
    has_flags = any(f.is_flags and f.repeats > 1 and [*f.counts] != ["1"] for f in full)
    points = 2 * is_bare - 5 * (len(kinds) > 1 or "decimal" in kinds or has_flags)
    points -= 4 * (cells.twice > 0.3) if cells.is_uneven else aside + 4 * (cells.twice > 0.03)
    if cells.mixing > (0 if is_bare and cells.is_uneven else 0.1):
        points += 3 * (cells.is_uneven and (is_bare or kinds == {"word"}))
        return points + (1 if kinds == {"whole"} and survey.has_header else 3)
    # With no value in two columns, a table would give the same patterns under worse names.
    is_harmless = survey.is_spaced or kinds == {"word"} or len(cells.rows) < 4
    may_be_pairs = fields[0].in_runs and not fields[3:]
    return points + 3 * (is_harmless and not (survey.has_header or cells.mixing or may_be_pairs))


def _lists(survey: Survey, id: list[Field], free: list[Field]) -> Iterator[Weighed]:
    rest = survey.items or [f for f in free[:WIDEST] if not (f.kind in TIMES or f.named("time"))]
    is_alone = len(rest) == 1 or len(survey.fields) == 2
    for field in [] if survey.overflows or survey.is_spaced or survey.items[1:] else rest:
        (points, gap), is_plural = field.lists, field.named("list") or not survey.fields[1:]
        if survey.options.item_separator:
            points, gap = points + 5 * is_alone, survey.item_separator(field) or ""
        if survey.options.item_separator or (gap and (points or is_plural)):
            points += 3 * is_alone + 3 * is_plural + field.named("item")
            yield max(points, DOUBT), survey.plan("baskets", id, [field], gap or None)
        elif field.named("list") or (is_alone and id and id[0].is_unique):
            uses = Counter(word for cell in field.counts for word in set(cell.split()))
            if sum(count > 1 for count in uses.values()) > len(uses) / 2:  # "a b": one item or two?
                yield from ((9, survey.plan("baskets", id, [field], gap)) for gap in (" ", None))
