"""Readings in which the rows of an id make a basket, as an invoice's lines do."""

from collections.abc import Iterator
from math import log10

from arffmine.io.layouts.plan import DOUBT, LEAD, TABLE, Plan, Weighed
from arffmine.io.layouts.sample import FIGURES, NUMBERS, TIMES, Field
from arffmine.io.layouts.survey import WIDEST, Survey

RIVALS = 4  # how many columns are tried as the id, and as the item


def pairs(survey: Survey) -> Iterator[Weighed]:
    fields = survey.free[:WIDEST]
    if survey.has_no_id or (survey.is_ragged and not survey.options.layout):
        return
    keys = {f: _key_points(f, fields) for f in survey.id[:1] or fields if f not in survey.items}
    for key, as_key in _best(keys).items():
        dated = (zip(key.keys, t[0].cells, strict=True) for t in survey.times[:1] if key not in t)
        visits = (Field(key.index, key.name, list(map("|".join, rows))) for rows in dated)
        basket = next((visit for visit in visits if visit.repeats > key.repeats / 2), key)
        for item, as_item in items_beside(survey, basket).items():
            gap = survey.item_separator(item)
            plan = survey.plan("pairs", survey.id or [key], survey.items or [item], gap)
            points = _points(survey, basket, item, as_key + LEAD * bool(survey.id), as_item)
            yield from with_times(survey, points, plan)


def _key_points(key: Field, fields: list[Field]) -> float:
    """An id looks like one, and its rows come in runs and agree on such things as the date."""
    named = max(3 * key.named("basket"), 2 * key.named("owner", "index"), key.named("coded"))
    is_long = min(map(len, key.counts), default=0) > 4 and key.kind in ("whole", "code")
    counts_up = key.is_dense and (min(key.serials) > 99 or min(key.serials) < 2 < key.distinct / 2)
    rises = key.in_runs and key.serials == sorted(key.serials)
    is_shaped = is_long or counts_up or (bool(key.serials) and (key.kind == "code" or rises))
    is_other = key.named("item", "figure", "quantity", "time") or key.kind in FIGURES
    is_few = not named and (key.distinct < len(key.cells) / 50 or key.distinct < 3 < key.size / 2)
    points = (named or -2 * (not is_shaped)) + 2 * (is_shaped + key.in_runs + _tells(key, fields))
    return points - 4 * (is_other + is_few + (not key.repeats and len(fields) > 2))


def items_beside(survey: Survey, key: Field) -> dict[Field, float]:
    """An item hardly repeats within a basket, recurs in others, and tells its price."""
    others = [field for field in survey.free[:WIDEST] if field.index != key.index]
    varied = [field for field in others if not key.fixes(field)]

    def points(item: Field) -> float:
        is_other = _is_no_item(key, item)
        repeating = max(0.9 - key.variety(item), 0) * min(key.repeats / 4, 1)
        looks = {"word": 2, "code": 1}.get(item.kind, -2 * survey.has_header)
        looks = max(looks, 0) + 2 if item.named("item") else looks + item.named("coded")
        is_code = item.named("item") or (item.named("coded") and key.in_runs)
        is_lone = item.size > 12 and item.repeats <= (0 if is_code else item.size / 8)
        return looks + _tells(item, varied) - 5 * is_other - 4 * is_lone - 10 * repeating

    return _best({item: points(item) for item in survey.items[:1] or others})


def _is_no_item(key: Field, field: Field) -> bool:
    """It is a figure, a yes or no, the number of a line, or the id of something else."""
    if field.named("figure", "quantity", "time", "basket", "owner", "index"):
        return True
    is_money = all(cell.endswith(".00") for cell in field.counts)
    return field.kind in FIGURES or is_money or field.is_flags or key.steps(field) == {1}


def _tells(field: Field, others: list[Field]) -> bool:
    """Whether it fixes another column, as chance would in under one file in a thousand."""
    full = (f for f in others if f is not field and f.size > len(f.cells) / 2)
    chances = ((f, sum(n * n for n in f.counts.values()) / f.size**2) for f in full)
    return any(field.repeats * log10(same) < -3 and field.fixes(f) for f, same in chances)


def _best(points: dict[Field, float]) -> dict[Field, float]:
    """Of a code and its name one will do, and a product outranks its category."""
    ranked = sorted(points, key=lambda f: (-points[f], -len("".join(f.counts))))[:RIVALS]
    best: dict[Field, float] = {}
    for field in (f for f in ranked if points[f] > points[ranked[0]] - 5):
        finer = (f for f in ranked if f.repeats > 2 and f.distinct > 1.1 * field.distinct)
        is_coarse = any(points[f] > points[field] - 2 and f.fixes(field) for f in finer)
        alike = (f for f in best if f.size == field.size and f.repeats)
        if not any(f.variety(field) == field.variety(f) == 0 for f in alike):
            best[field] = points[field] - LEAD * is_coarse
    return best


def _points(survey: Survey, key: Field, item: Field, as_key: float, as_item: float) -> float:
    """In a shop's lines, each other column belongs to the basket or the item, or is a figure."""
    rest = [f for f in survey.free[:WIDEST] if f.kind not in TIMES and not f.is_unique]
    loose = [field for field in rest if not (key.fixes(field) or item.fixes(field))]
    figures = sum(field.kind in NUMBERS for field in loose)
    points = as_key + as_item + 2 * (len(survey.fields) == 2) + 10 * bool(survey.items)
    points -= min(1.5 * (len(loose) - figures) + 0.5 * max(figures - 3, 0), 5)
    points -= 5 * (5 < key.size >= 0.85 * key.distinct * item.distinct)  # an experiment's design
    if survey.items or survey.options.layout:
        return points
    is_named = bool(survey.id) or key.named("basket", "owner", "index")
    if is_named and item.named("item") and len(survey.fields) - len(sum(survey.times[:1], ())) == 2:
        return max(points if key.repeats else 0, TABLE + 2)
    # A key with neither name nor runs may be any attribute, and equal runs may be measurements.
    is_plain = item.named("item") or (len(loose) < 4 and key.is_uneven)
    is_key = key.repeats > key.size / 20 and as_key >= (len(survey.fields) > 2)
    if not (is_key and is_plain and (is_named or key.in_runs)):
        may_be = key.repeats and as_key > 0 and (is_named or key.in_runs or item.repeats)
        points = min(points, TABLE + points / 100 if may_be else 1)
    is_doubt = _may_be_lines(survey, key, item, as_key, len(loose))
    return max(points, DOUBT + points / 100) if is_doubt else points


def _may_be_lines(survey: Survey, key: Field, item: Field, as_key: float, loose: int) -> bool:
    """Whether to ask, however few the points. `loose` columns belong to neither of the two."""
    is_narrow = not survey.fields[6:]
    are_codes = all(field.kind == "code" or field.named("coded") for field in (key, item))
    is_order = key.named("basket") or (are_codes and survey.named("quantity") and as_key >= -2)
    if is_order and (are_codes or item.named("item", "coded")) and not item.named("key"):
        return bool(key.repeats) or is_narrow or survey.grid.has_more  # it may repeat further on
    if key.named("owner", "index") and item.named("item") and key.repeats > key.size / 20:
        return True
    is_varied = key.repeats > 2 and key.is_uneven and key.variety(item) > 0.85
    is_shaped = (key.in_runs and key.distinct > 3) or (as_key >= 2 and is_narrow)
    # Among thousands of products few may recur, but then the ids are plain to see.
    may_recur = item.repeats > item.size / 4 or (bool(item.serials) and as_key >= 2)
    return is_varied and is_shaped and may_recur and loose < 4 and not _is_no_item(key, item)


def with_times(survey: Survey, points: float, plan: Plan) -> Iterator[Weighed]:
    """If an id's rows have several times, it may be a customer, with a basket at each time."""
    key, *beside = survey.fields[plan.id[0] :][:2]
    rising = [(f,) for f in beside if min(key.steps(f)) >= 0 and key.steps(f) != {1}]
    times = survey.times or [time for time in rising if not time[0].named("quantity", "figure")]
    times = [time for time in times if key not in time and [time[0].index] != plan.items]
    times = [t for t in times if not key.fixes(t[0]) or (key.repeats < 3 and key.named("owner"))]
    is_settled = survey.items or survey.options.layout or (survey.id and survey.job.wants_baskets)
    if is_settled or plan.id[1:] or not times:
        yield points, plan
        return
    is_sure = key.named("owner", "index") or len(survey.fields) == 3 or plan.layout == "baskets"
    lead = LEAD * (is_sure and bool(survey.times) and not key.named("basket"))
    if plan.layout == "pairs" and key.repeats > key.size / 5 and key.variety(times[0][0]) > 0.9:
        lead = -LEAD if key.named("basket") or survey.job.wants_baskets else lead  # one item a time
    yield points - max(lead, 0), plan
    for columns in (tuple(field.index for field in time) for time in times):
        timed = plan._replace(items=[index for index in plan.items if index not in columns])
        events = timed._replace(layout="events", times=columns)
        visits = timed._replace(id=plan.id + columns)  # which need no order of the times
        yield points + min(lead, 0), visits if survey.job.wants_baskets else events
