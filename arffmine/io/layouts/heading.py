"""Where the data begins: below comments, titles and a header."""

import re
from typing import NamedTuple

from arffmine.io.grids.cells import label_of, parts_of
from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.grids.numbers import are_serials, is_number
from arffmine.io.layouts.sample import (
    DATE,
    FLAGS,
    Sample,
    count_from_one,
    filled,
    flag_word,
    has_role,
    item_separator,
    share,
    squashed,
)
from arffmine.io.options import DEFAULTS, ReadOptions

MAX_TITLES = 10
COMMENT = re.compile(rb'[#%]( |$)|```|"?sep=.(?:"|$)')
BY_CHANCE = 0.001  # a first basket less likely than this may be a header


class Heading(NamedTuple):
    names: list[str]  # none if there is no header
    body: Sample
    start: int  # the first line of data
    line: int = 0  # the header's, if it is one line of a text


def find_heading(grid: Grid, options: ReadOptions) -> Heading:
    rows = grid.sample
    if not isinstance(grid, TextGrid):
        return Heading(rows[0], Sample(rows[1:]), 1)
    top = _below_comments(grid)
    named = None if options.header == "no" else _row_of_names(rows, top, options)
    top = _below_titles(grid, top) if named is None else named
    grid.skip(top, "lines", "above the data")
    first = rows[top]
    if options.header:
        has_header: bool | None = options.header == "yes"
    else:
        has_header = named is not None or _is_header(grid, top, options)
    if has_header is None:
        raise grid.error(
            f"This row ({', '.join(filled(first))!r:.60}) may be a header or data. "
            "Use --header yes or --header no.",
            grid.lines[top],
        )
    if not has_header:
        return Heading([], Sample(rows[top:]), grid.lines[top])
    body = Sample([row for row in rows[top + 1 :] if row != first])
    breaks = "".join(first).count("\n")
    start, line = grid.lines[top] + 1 + breaks, 0 if breaks else grid.lines[top]
    if _begins_with_units(body):
        grid.skip(1, "rows", "of units")
        body, start = Sample(body.rows[1:]), grid.lines[top + 2]
    return Heading(list(map(label_of, first)), body, start, line)


def _begins_with_units(body: Sample) -> bool:
    """Whether the first row has a word above each column of numbers, and nothing else."""
    if len(body.rows) < 4 or len(body.rows[0]) < 2 or any(map(is_number, body.rows[0])):
        return False
    first, below = body.rows[0], Sample(body.rows[1:])
    are_numbers = [below.holds_numbers(index) for index in range(len(first))]
    words = [cell not in ("", "?") and cell.lower() not in ("na", "nan") for cell in first]
    return any(words) and words == are_numbers and not any(map(below.counts.get, first))


def _below_comments(grid: TextGrid) -> int:
    rows, texts = grid.sample, grid.text.head.split(b"\n")
    for index, row in enumerate(rows[:-1]):
        text = texts[grid.lines[index] - 1]
        is_header = text.startswith(b"# of") and len(row) == len(rows[-1])
        if is_header or not COMMENT.match(text):
            return index
    return len(rows) - 1


def _row_of_names(rows: list[list[str]], top: int, options: ReadOptions) -> int | None:
    """The row that best holds the columns named in the options."""
    wanted = {squashed(name) for name in options.columns if not name.isdigit()}
    candidates = range(top, min(top + MAX_TITLES, len(rows)))
    found = {index: len(wanted & set(map(squashed, rows[index]))) for index in candidates}
    best = max(found, key=found.__getitem__)
    return best if found[best] else None


def _below_titles(grid: Grid, top: int) -> int:
    """Titles are short rows of words found nowhere else, above a header or a blank line."""
    rows, lines, found = grid.sample, grid.lines, top
    for index in range(top + 1, min(top + MAX_TITLES, len(rows) - 1)):
        title, below = filled(rows[index - 1]), rows[index]
        is_short = len(title) == 1 or len(title) < len(filled(below)) * 0.7
        has_gaps = not all(rows[index - 1][1 : len(title)]) or not rows[index - 1][-1]
        if not title or not (is_short or has_gaps) or any(map(is_number, title)):
            break
        body = Sample(rows[index:])
        if any(cell in body.counts for cell in title) or _has_roles(title, body):
            break
        set_apart = lines[index] > lines[index - 1] + 1 and len(title) == 1 and " " in title[0]
        if set_apart or (len(filled(below)) > 1 and _is_header(grid, index, DEFAULTS)):
            found = index
    return found


def _has_roles(cells: list[str], body: Sample) -> bool:
    """Whether these are names such as `id` and `items`."""
    roles = [any(has_role(cell, role) for role in ("id", "item", "time")) for cell in cells]
    return share(roles) >= 0.5 and not any(cell in body.counts for cell in cells)


def _is_header(grid: Grid, index: int, options: ReadOptions) -> bool | None:
    """None if it could be either."""
    row, cells = grid.sample[index], filled(grid.sample[index])
    body = Sample([other for other in grid.sample[index + 1 :] if other != row])
    if options.layout in ("table", "onehot") or options.present or _has_roles(cells, body):
        return True
    if has_role(row[0], "key") and row[0] not in body.counts and are_serials(body.column(0)):
        return True
    if not body.rows or not cells:
        return False
    is_even = not body.is_ragged and len(row) >= len(filled(body.rows[0]))
    flags = [i for i in range(len(row)) if body.column(i) and body.flag_share(i) == 1]
    if is_even and len(flags) >= max(len(cells) - 1, 2):
        return any(row[i] not in ("", "?") and flag_word(row[i]) not in FLAGS for i in flags)
    if all(map(is_number, cells)):
        return is_even and grid.separator != " " and _numbers_columns(row, body)
    recurring = share(cell in body.counts for cell in cells)
    if not recurring and count_from_one(cells[-max(len(cells) - 2, 2) :]):
        return True
    if any(body.holds_numbers(i) and filled([c]) and not is_number(c) for i, c in enumerate(row)):
        return recurring <= 0.5
    if recurring > 0.5 or row in grid.sample[index + 1 :] or _is_like_data(row, body):
        return False
    if not is_even or body.mixes_columns or grid.separator == " " or options.layout == "baskets":
        is_odd = not recurring and options.layout != "baskets" and _is_odd_basket(cells, body)
        return None if is_odd else False
    return len(cells) <= len(body.columns) and (not recurring or None)


def _numbers_columns(row: list[str], body: Sample) -> bool | None:
    """Whether this is the 0,1,2,3 that pandas writes above columns with no names."""
    if not count_from_one(filled(row)) or len(row) != len(body.columns):
        return False
    if not row[0] or body.without([0]).numeric_share < 0.5:
        return True
    return None if body.is_padded else False


def _is_like_data(row: list[str], body: Sample) -> bool:
    """Whether a cell is a number, a date, an id like those below it, or a list like them."""
    for index, cell in enumerate(row):
        below = body.column(index)
        if is_number(cell) or DATE.match(cell) or (below and are_serials([cell, *below])):
            return True
    lists = body.column(len(row) - 1)
    if len(row) > 3 or not (separator := item_separator(lists, plural=False)):
        return False
    items = {part.strip() for cell in lists for part in parts_of(cell, separator)}
    return separator in row[-1] or row[-1] in items


def _is_odd_basket(cells: list[str], body: Sample) -> bool:
    """For a first row whose cells are in no other row."""
    rare = sum(count == 1 for count in body.counts.values()) / max(body.counts.total(), 1)
    fills_the_grid = not body.is_ragged and len(cells) == len(body.columns) > 1
    return fills_the_grid or max(rare, 1 / (len(body.rows) + 1)) ** len(cells) < BY_CHANCE
