"""Readings in which the rows of an id make a basket, as an invoice's lines do."""

from collections.abc import Iterator
from itertools import pairwise
from math import log10

from arffmine.io.layouts.evidence.columns import TABLE
from arffmine.io.layouts.plan import Plan, Weighed
from arffmine.io.layouts.sample import NUMBERS, TIMES, Field
from arffmine.io.layouts.survey import Survey
from arffmine.io.options import NONE

RIVALS, WIDEST = 4, 60  # how many columns are tried in each part, and among how many
LEAD = 3


def pairs(survey: Survey) -> Iterator[Weighed]:
    fields = survey.free[:WIDEST]
    if survey.options.id == NONE or (survey.is_ragged and not survey.options.layout):
        return
    keys = {f: _key_points(f, fields) for f in survey.id[:1] or fields if f not in survey.items}
    for key, key_points in _best(keys).items():
        for item, item_points in items_beside(survey, key).items():
            points = _points(survey, key, item, key_points + 3 * bool(survey.id), item_points)
            plan = survey.plan("pairs", survey.id or [key], survey.items or [item])
            plan = plan._replace(item_separator=survey.item_separator(item))
            yield from with_times(survey, points, plan)


def _key_points(key: Field, fields: list[Field]) -> float:
    """An id looks like one, and its rows come in runs and agree on such things as the date."""
    named = max(3 * key.named("basket"), 2 * key.named("owner", "index"), key.named("coded"))
    is_long = min(map(len, key.counts), default=0) > 4 and key.kind in ("whole", "code")
    counts_up = key.is_dense and (min(key.serials) > 99 or min(key.serials) < 2 < key.distinct / 2)
    rises = key.in_runs and key.serials == sorted(key.serials)
    is_shaped = is_long or counts_up or (bool(key.serials) and (key.kind == "code" or rises))
    is_other = key.named("item", "figure", "quantity", "time") or key.kind in ("decimal", *TIMES)
    is_few = key.distinct < len(key.cells) / 50 or key.distinct < 3 < key.size / 2
    points = (
        named + 2 * (key.in_runs + _explains(key, fields)) + (2 if is_shaped else -2 * (not named))
    )
    return points - 4 * (is_other + (is_few and not named) + (not key.repeats and len(fields) > 2))


def items_beside(survey: Survey, key: Field) -> dict[Field, float]:
    """An item hardly repeats within a basket, recurs in others, and tells its price."""
    others = [field for field in survey.free[:WIDEST] if field is not key]
    varied = [field for field in others if not key.fixes(field)]

    def points(item: Field) -> float:
        is_other = item.named("figure", "quantity", "time", "basket", "owner", "index")
        is_other |= item.kind in ("decimal", *TIMES) or item.is_flags or steps(key, item) == {1}
        repeating = max(0.9 - key.variety(item), 0) * min(key.repeats / 4, 1)
        looks = {"word": 2, "code": 1}.get(item.kind, -2 * survey.has_header)
        looks = max(looks, 0) + 2 if item.named("item") else looks + item.named("coded")
        is_lone = item.size > 12 and item.repeats <= (0 if item.named("item") else item.size / 8)
        return looks + _explains(item, varied) - 5 * is_other - 4 * is_lone - 10 * repeating

    return _best({item: points(item) for item in survey.items[:1] or others})


def _explains(field: Field, others: list[Field]) -> bool:
    """Whether it fixes another column, as chance would in under one file in a thousand."""
    chances = ((f, sum(n * n for n in f.counts.values()) / f.size**2) for f in others if f.size)
    rare = (f for f, same in chances if f is not field and field.repeats * log10(same) < -3)
    return any(f.size > len(f.cells) / 2 and field.fixes(f) for f in rare)


def _best(points: dict[Field, float]) -> dict[Field, float]:
    """Of a code and its name one will do, and a product outranks its category."""
    ranked = sorted(points, key=lambda f: (-points[f], -len("".join(f.counts))))[:RIVALS]
    best: dict[Field, float] = {}
    for field in (f for f in ranked if points[f] > points[ranked[0]] - 5):
        twins = [
            f for f in best if f.size == field.size and f.variety(field) == field.variety(f) == 0
        ]
        finer = (f for f in ranked if f.repeats > 2 and f.distinct > 1.1 * field.distinct)
        is_coarse = any(points[f] > points[field] - 2 and f.fixes(field) for f in finer)
        if not (twins and field.repeats):
            best[field] = points[field] - LEAD * is_coarse
    return best


def steps(key: Field, field: Field) -> set[int]:
    """By how much a column of whole numbers changes from one row of an id to its next."""
    rows = zip(key.keys, field.cells, strict=True) if field.kind == "whole" else ()
    runs = pairwise((id, int(cell[:18])) for id, cell in rows if cell.isdecimal())
    found = [later - earlier for (one, earlier), (other, later) in runs if one == other]
    return set(found) if found[3:] else {-1}


def _points(survey: Survey, key: Field, item: Field, as_key: float, as_item: float) -> float:
    """In a shop's lines, each other column belongs to the basket or the item, or is a figure."""
    rest = [f for f in survey.free[:WIDEST] if f not in (key, item) and not f.is_unique]
    loose = [f for f in rest if f.kind not in TIMES and not (key.fixes(f) or item.fixes(f))]
    figures = sum(field.kind in NUMBERS for field in loose)
    points = as_key + as_item + 2 * (len(survey.fields) == 2) + 10 * bool(survey.items)
    points -= min(1.5 * (len(loose) - figures) + 0.5 * max(figures - 3, 0), 5)
    # An experiment has each subject in each condition, or as many rows for each.
    points -= 5 * (key.size > 5 and key.size >= 0.85 * key.distinct * item.distinct)
    is_regular = key.size > 20 and len({*[*key.counts.values()][:-1]}) == 1
    is_named = bool(survey.id) or key.named("basket", "owner", "index")
    are_named = is_named and item.named("item")
    if survey.items or survey.options.layout:
        return points
    if are_named and len(survey.fields) - sum(map(len, survey.times[:1])) == 2:
        return max(points, TABLE + 2)
    if as_key < (len(survey.fields) > 2):
        return min(points, 1)
    if key.repeats > key.size / 20:  # a key with neither name nor runs may be any attribute
        is_clear = (is_named or key.in_runs) and (
            item.named("item") or not (loose[3:] or is_regular)
        )
        return points if is_clear else min(points, TABLE + points / 100)
    return min(points, TABLE if key.repeats or (are_named and survey.grid.has_more) else -1)


def with_times(survey: Survey, points: float, plan: Plan) -> Iterator[Weighed]:
    """If an id's rows have several times, it may be a customer, with a basket at each time."""
    key, *beside = survey.fields[plan.id[0] :][:2]
    rising = [(f,) for f in beside if min(found := steps(key, f)) >= 0 and found != {1}]
    times = survey.times or [time for time in rising if not time[0].named("quantity", "figure")]
    times = [time for time in times if key not in time and [time[0].index] != plan.items]
    times = [t for t in times if not key.fixes(t[0]) or (key.repeats < 3 and key.named("owner"))]
    if survey.items or survey.options.layout or plan.id[1:] or not times:
        yield points, plan
        return
    is_sure = key.named("owner", "index") or len(survey.fields) == 3 or plan.layout == "baskets"
    lead = LEAD * (is_sure and bool(survey.times) and not key.named("basket"))
    if plan.layout == "pairs" and key.repeats > key.size / 5 and key.variety(times[0][0]) > 0.9:
        lead = -LEAD if key.named("basket") or survey.job.wants_baskets else lead  # one item a time
    yield points - max(lead, 0), plan
    for columns in (tuple(field.index for field in time) for time in times):
        timed = plan._replace(items=[index for index in plan.items if index not in columns])
        if survey.job.wants_baskets:  # so the order of the times does not matter
            yield points + min(lead, 0), timed._replace(id=plan.id + columns)
        else:
            yield points + min(lead, 0), timed._replace(layout="events", times=columns)
