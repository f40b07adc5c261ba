"""Which layout a grid is in. Where two are plausible, it stops and names the options."""

from arffmine.errors import DataError
from arffmine.io.grids.grid import SAMPLE_ROWS
from arffmine.io.grids.numbers import are_serials
from arffmine.io.layouts.sample import Sample, count_from_one, filled, has_role, share
from arffmine.io.layouts.survey import Survey
from arffmine.io.options import NONE, Layout

BASKETS = "--layout baskets if each cell is an item"
EVENTS = "--id 1 --time 2 if each row begins with an id and a time"


def layout_of(survey: Survey) -> Layout:
    options = survey.options
    if options.time or options.present:
        return "events" if options.time else "onehot"
    if survey.items:
        has_lists = len(survey.items) > 1 or survey.item_separator(survey.items)
        return "baskets" if has_lists or options.id == NONE else "pairs"
    if is_spmf(survey) or survey.sequence_column() is not None:
        return "events"
    if _is_onehot(survey):
        return "onehot"
    return _by_names(survey) if survey.has_header else _by_values(survey)


def is_spmf(survey: Survey) -> bool:
    return survey.is_spaced and any(row[-1] in ("-1", "-2") for row in survey.body.rows)


def onehot_id(survey: Survey) -> int | None:
    """A column named as an id, or a first column of values that all differ."""
    if ids := survey.ids():
        return ids[0]
    body = survey.body
    is_key = body.flag_share(0) < 1 and not body.repeats(0) and not survey.options.id
    if not is_key or survey.options.present in body.column(0):
        return None
    are_small = all(cell.isdigit() and len(cell) < 3 for cell in body.column(0))
    if survey.options.layout and are_small and not are_serials(body.column(0), counting=True):
        raise survey.doubt("--id 1 if the first column holds ids", "--id none if quantities")
    return 0


def _is_onehot(survey: Survey) -> bool:
    body, columns = survey.body, survey.rest(onehot_id(survey))
    is_grid = not body.is_ragged and (survey.has_header or len(columns) > 2)
    is_grid &= not (survey.named("slot") and survey.has_short_rows)
    if survey.overflows or not is_grid or not any(map(body.column, columns)):
        return False
    shares = [body.flag_share(index) for index in columns]
    if min(shares) == 1:
        return len(columns) > 1 or not survey.named("item")
    marks = {cell.lower(): cell for index in columns for cell in body.column(index)}
    if len(marks) == 1 and len(columns) > 1 and len(body.rows) > 1:
        raise survey.doubt(
            f"--present {marks.popitem()[1]} if that marks an item", "--layout table"
        )
    has_id = survey.id is None and any(not body.repeats(index) for index in survey.named("key"))
    if has_id and min(shares) == 0 and shares.count(1) > max(0.7 * len(shares), 2):
        raise survey.doubt("--layout onehot for the yes/no columns alone", "--layout table")
    # With a few odd cells it is still taken as one-hot, so that reading names them.
    return min(shares) > 0.7 and share(part == 1 for part in shares) > 0.5


def _by_names(survey: Survey) -> Layout:
    ids, times, items = survey.ids(), survey.times(), survey.named("item")
    rest = survey.rest(*ids, *times)
    listing = rest[-1:] if len(rest) == 1 or len(survey.names) == 2 else survey.named("list")
    has_lists = survey.item_separator(listing)
    spills = survey.overflows and (survey.body.is_ragged or survey.named("list"))
    slots = survey.named("slot")
    if all(map(survey.holds_flags, slots)) and not survey.has_short_rows:
        slots = []
    if len(slots) > 1 or spills or has_lists or (len(survey.names) == 1 and survey.named("list")):
        return "events" if times and any(map(survey.body.repeats, ids)) else "baskets"
    if ids and items and (layout := _of_lines(survey, ids, items, times)):
        return layout
    if _holds_baskets(survey, rest):
        return "baskets"
    keys = [index for index in ids if index == survey.id or index in survey.named("key")]
    if len(survey.names) == 2 and any(map(survey.body.repeats, keys or survey.named("basket"))):
        return "pairs"
    if survey.looks_like_pairs() or (any(map(survey.body.repeats, keys)) and survey.names[1:]):
        raise _lines_doubt(survey)
    return "table"


def _of_lines(survey: Survey, ids: list[int], items: list[int], times: list[int]) -> Layout | None:
    """For a column of ids beside a column of items."""
    if len(survey.names) == 2:
        return "pairs"
    has_runs = any(survey.body.repeats(id) or survey.body.is_merged(id) for id in ids)
    if not has_runs and not (times and len(survey.names) == 3):
        if len(survey.body.rows) < SAMPLE_ROWS / 4:
            return None
        raise _lines_doubt(survey)  # ids may repeat further down
    if len(ids) > 1 or len(items) > 1:
        raise _lines_doubt(survey)
    is_basket = has_role(survey.names[ids[0]], "basket") or survey.id is not None
    if not times or (is_basket and not any(_varies(survey.body, ids[0], time) for time in times)):
        return "pairs"
    if len(times) > 1:
        raise _lines_doubt(survey)
    return "events"


def _varies(body: Sample, key: int, column: int) -> bool:
    """Whether many keys have several values. A till's clock may tick within a few invoices."""
    rows = [row for row in body.rows if len(row) > max(key, column)]
    return len({(row[key], row[column]) for row in rows}) > 1.05 * len({row[key] for row in rows})


def _holds_baskets(survey: Survey, columns: list[int]) -> bool:
    """For columns under a header that gives them no clear part."""
    cells = survey.body.without(set(range(len(survey.names))) - set(columns))
    unnamed = len(set(survey.named("unnamed")) & set(columns)) >= max(len(columns) - 1, 2)
    are_words = cells.numeric_share < 0.5
    if cells.is_ragged:
        return unnamed or cells.mixes_columns
    if unnamed or (cells.is_padded and count_from_one([survey.names[i] for i in columns])):
        return cells.mixes_columns + are_words + cells.is_padded >= 2
    never_twice = all(len(set(row)) == len(row) for row in map(filled, cells.rows))
    if cells.mixes_columns and are_words and never_twice and len(cells.rows) > 2:
        raise survey.doubt(BASKETS, "--layout table if each column is an attribute")
    return False


def _lines_doubt(survey: Survey) -> DataError:
    ids = survey.listed(survey.ids() or [0])
    items = survey.listed(survey.named("item") or survey.rest(*(survey.ids() or [0])))
    return survey.doubt(
        f"--id (from {ids}) and --item (from {items}) if the rows of an id make a basket",
        "those and --time for sequences",
        "--layout table",
    )


def _by_values(survey: Survey) -> Layout:
    body, last = survey.body, len(survey.names) - 1
    has_lists = last < 3 and survey.item_separator([last])
    if survey.looks_like_pairs() or (last == 1 and survey.id is not None and not body.is_ragged):
        return "baskets" if has_lists else "pairs"
    if survey.is_spaced:
        return "baskets"
    if (are_events := survey.looks_like_events()) and (body.is_ragged or last == 2):
        return "events"
    is_even = not body.is_ragged and not body.is_padded and last > 0 and not has_lists
    if are_events is None and (body.is_ragged or not body.mixes_columns):
        raise survey.doubt(EVENTS, BASKETS)
    if is_even and len(body.rows) > 3 and not body.mixes_columns:
        pairs = ["--layout pairs if each row is an id and an item"] * (last == 1)
        raise survey.doubt(BASKETS, *pairs, "--layout table --header no if these are attributes")
    return "baskets"
