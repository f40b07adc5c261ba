"""Which column is the id, which the time, and which hold the items."""

from typing import NamedTuple

from arffmine.errors import OptionError
from arffmine.io.grids.cells import BETWEEN_ELEMENTS, BETWEEN_LETTERS, SEQUENCE
from arffmine.io.grids.grid import TextGrid
from arffmine.io.grids.numbers import are_serials
from arffmine.io.layouts.detect import EVENTS, is_spmf, layout_of, onehot_id
from arffmine.io.layouts.sample import FLAGS, Sample, has_role
from arffmine.io.layouts.survey import Survey
from arffmine.io.options import NONE, Layout

SURE_COUNT = 8  # this many first cells that count up are ids, even among items that are numbers


class Plan(NamedTuple):
    layout: Layout
    start: int  # the first line of data
    names: list[str]
    sample: Sample
    id: int | None
    time: int | None
    items: list[int]  # in a table, the attributes
    open_ended: bool = False  # rows may be of any length, and cells past `names` are items too
    item_separator: str | None = None
    by_column: bool = False  # each item column is an attribute, as in Weka's GSP form
    by_line: bool = False  # each row is a whole sequence
    clock: int | None = None  # the time of day, if `time` has only the date


def plan_for(survey: Survey) -> Plan:
    options = survey.options
    layout = options.layout or layout_of(survey)
    for flag, value, home in (
        ("time", options.time, "events"),
        ("present", options.present, "onehot"),
    ):
        if value and layout != home:
            raise OptionError(f"--{flag} is for the {home} layout, not {layout}. Leave it out.")
    header_may_be_data = layout == "table" or set(map(str.lower, survey.names)) <= FLAGS
    if isinstance(survey.grid, TextGrid) and survey.header_line and not header_may_be_data:
        survey.grid.skip_repeats_of(survey.header_line)
    plan = Plan(layout, survey.start, survey.names, survey.body, survey.id, survey.time, [])
    if layout in ("table", "onehot"):
        id = survey.id if layout == "table" else onehot_id(survey)
        return plan._replace(id=id, items=survey.items or survey.rest(id))
    return {"baskets": _baskets, "pairs": _pairs, "events": _events}[layout](survey, plan)


def _baskets(survey: Survey, plan: Plan) -> Plan:
    id = _basket_id(survey)
    items = survey.items or _item_columns(survey, survey.rest(id))
    separator = _item_separator(survey, items)
    for index in [] if survey.items else items:
        if survey.body.holds_dates(index) and survey.body.is_apart(index):
            raise survey.doubt(
                f"--id and --time {index + 1} for sequences, as that column holds times",
                "--item with the columns that hold items",
            )
    open_ended = not survey.items or (survey.overflows and len(survey.names) - 1 in items)
    plan = plan._replace(id=id, items=items, item_separator=separator)
    slots = {*survey.named("slot"), *survey.named("unnamed"), *survey.named("item")}
    if separator and survey.has_header and len(items) > 1 and not (slots or survey.overflows):
        return plan._replace(by_column=True)  # a survey, some of whose answers are lists
    return plan._replace(open_ended=open_ended)


def _basket_id(survey: Survey) -> int | None:
    if survey.options.id or len(survey.names) == 1:
        return survey.id
    if ids := [index for index in survey.ids() if not survey.item_separator([index])]:
        return survey.only(ids, "id")
    if len(survey.names) == 2 and not survey.items and survey.item_separator([1]):
        return 0
    is_named = any(0 in survey.named(role) for role in ("item", "slot", "time"))
    if is_named or survey.items or (is_id := _begins_with_id(survey)) is False:
        return None
    if is_id is None:
        raise survey.doubt("--id 1 if the first cell of a row is its id", "--id none if an item")
    return 0


def _begins_with_id(survey: Survey) -> bool | None:
    body = survey.body
    first, others = body.column(0), body.without([0]).counts
    if len(first) < max(0.9 * len(body.rows), 2) or not others:
        return False
    unlike_items = not any(are_serials([first[0], item]) for item, _ in others.most_common(5))
    if are_serials(first) and unlike_items and body.is_apart(0):
        return len(set(first)) > 0.9 * len(first) or None
    if body.repeats(0):
        return False
    if are_serials(first, counting=True) and len(first) > 2:
        return (len(first) >= SURE_COUNT and not survey.is_spaced) or None
    items_recur = len(others) <= others.total() / 2
    return None if body.is_apart(0) and len(first) > 3 and items_recur else False


def _item_columns(survey: Survey, free: list[int]) -> list[int]:
    """Those named like `items` or `item1`, with the nameless ones after them; or else all."""
    slots = survey.named("slot")
    named = sorted({*(slots if len(slots) > 1 else survey.named("item"))} & {*free})
    if not named or len(slots) == 1:
        return [index for index in free if index not in survey.named("time")] or free
    return sorted({*named, *(index for index in survey.named("unnamed") if index > named[0])})


def _item_separator(survey: Survey, columns: list[int]) -> str | None:
    """Under a name like `items`, "a b" may be two items or one."""
    separator, options = survey.item_separator(columns), survey.options
    is_open = not (separator or options.item_separator or options.layout == "pairs")
    if (
        is_open
        and len(columns) == 1
        and columns[0] in survey.named("list")
        and not survey.overflows
    ):
        words = Sample([cell.split() for cell in set(survey.body.column(columns[0]))]).counts
        if sum(count > 1 for count in words.values()) > len(words) / 2:
            raise survey.doubt(
                f"--item-separator space if spaces part the items in {survey.listed(columns)}",
                "--item-separator none",
            )
    return separator


def _pairs(survey: Survey, plan: Plan) -> Plan:
    others = survey.rest(*survey.items)
    id = survey.only(survey.ids() or others[: len(survey.names) == 2], "id")
    items = survey.items or [survey.only(survey.named("item") or survey.rest(id), "item")]
    separator = _item_separator(survey, items)
    return plan._replace(id=id, items=items, item_separator=separator)


def _events(survey: Survey, plan: Plan) -> Plan:
    if (column := survey.sequence_column()) is not None:
        are_letters = not all(map(SEQUENCE.fullmatch, survey.body.column(column)))
        notation = BETWEEN_LETTERS if are_letters else BETWEEN_ELEMENTS
        plan = plan._replace(items=[column], item_separator=notation, by_line=True)
        return plan._replace(id=0 if column else None)
    if _has_a_sequence_a_line(survey):
        id = survey.id if survey.is_spaced else _basket_id(survey)
        return plan._replace(id=id, items=survey.rest(id), open_ended=True, by_line=True)
    ids = survey.ids()
    owners = [index for index in ids if not has_role(survey.names[index], "basket")]
    id = survey.only(owners or ids or survey.rest(*survey.items)[:1], "id")
    time = _time_column(survey, id)
    clock = None if time is None else survey.clock
    free = survey.rest(id, time, clock)
    items = survey.items or _event_columns(survey, free, is_timed=time is not None)
    separator = _item_separator(survey, items)
    if time is None and len(items) == 1 and (step := _step_separator(survey, id, items, separator)):
        return plan._replace(id=id, items=items, item_separator=step, by_line=True)
    pooled = not survey.has_header or set(items) <= {
        *survey.named("slot"),
        *survey.named("unnamed"),
    }
    open_ended = len(survey.names) - 1 in items and (
        survey.overflows or (len(items) > 1 and survey.body.is_ragged)
    )
    by_column = not (separator or open_ended or (pooled and len(items) > 1))
    return plan._replace(
        id=id,
        time=time,
        clock=clock,
        items=items,
        open_ended=open_ended,
        item_separator=separator,
        by_column=by_column,
    )


def _step_separator(survey: Survey, id: int, items: list[int], separator: str | None) -> str | None:
    """With a row for each id and no time, a list such as `home > cart` is in order of time."""
    if survey.body.repeats(id) or len(survey.body.rows) < 2:
        return None
    return separator or (
        ">" if any(" > " in cell for cell in survey.body.column(items[0])) else None
    )


def _has_a_sequence_a_line(survey: Survey) -> bool:
    if survey.time is not None or survey.items or not survey.grid.separator:
        return survey.options.id == NONE
    if is_spmf(survey) or survey.options.id == NONE:
        return True
    if survey.has_header:
        is_wide = survey.overflows or len(survey.named("slot")) > 1
        return is_wide and not survey.times() and not any(map(survey.body.repeats, survey.ids()))
    if (are_events := survey.looks_like_events()) is None:
        raise survey.doubt(EVENTS, "--id none if each row is a sequence")
    return not are_events and not survey.looks_like_pairs()


def _time_column(survey: Survey, id: int) -> int | None:
    body = survey.body
    times = [index for index in survey.times() if index != id]
    if survey.time is None:  # Weka's GSP form may have an attribute such as `day {mon,tue}`
        times = [i for i in times if len(survey.rest(id)) > 1 and i not in survey.grid.nominal]
    if times:
        return survey.only(times, "time")
    is_second = (
        id == 0 and len(survey.rest(id)) > 1 and 1 not in (*survey.items, *survey.named("item"))
    )
    if is_second and body.holds_numbers(1) and 1 not in survey.grid.nominal:
        if survey.has_header and len(survey.names) > 3:
            raise survey.doubt("--time with the column of times", "--item with those of items")
        return 1
    return None


def _event_columns(survey: Survey, free: list[int], *, is_timed: bool) -> list[int]:
    if not free:
        raise survey.grid.error("Events need a column of items beside the id and the time.")
    if not is_timed and set(free) <= survey.grid.nominal:
        return free
    named = [index for index in survey.named("item") if index in free]
    if len(named) > 1:
        survey.only(named, "item")
    columns = _item_columns(survey, free)
    are_pooled = not survey.has_header or survey.named("slot")
    if len(columns) > 1 and not are_pooled and any(map(survey.body.holds_numbers, columns)):
        survey.only(columns, "item")
    return columns
