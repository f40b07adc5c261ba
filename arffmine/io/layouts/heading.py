"""Where the data begins: below comments, titles and a header."""

import re
from typing import NamedTuple

from arffmine.io.layouts.cells import label_of
from arffmine.io.layouts.grid import Grid
from arffmine.io.layouts.sample import (
    FLAGS,
    Sample,
    are_serials,
    filled,
    has_role,
    is_number,
    share,
    squashed,
)
from arffmine.io.load import ReadOptions

MAX_TITLES = 10
COMMENT = re.compile(r"[#%]( |$)|@[A-Z_]+(=|$)|sep=.?$")  # the @ lines are SPMF's
BY_CHANCE = 0.001  # a first basket less likely than this may be a header


class Heading(NamedTuple):
    names: list[str]  # none if there is no header
    body: Sample
    start: int  # the first line of data


def find_heading(grid: Grid, options: ReadOptions) -> Heading:
    rows = grid.sample
    if not grid.separator:
        return Heading(rows[0], Sample(rows[1:]), 1)
    top = _below_comments(rows)
    named = _row_of_names(rows, top, options)
    if named is None:
        top = _below_titles(grid, top)
    elif options.header != "no":
        top = named
    if top:
        grid.skipped.append(f"{top} line{'s' * (top > 1)} above the data")
    first, body = rows[top], Sample(rows[top + 1 :])
    has_header = options.header == "yes" or named is not None or None
    if options.header == "no":
        has_header = False
    elif has_header is None:
        has_header = _is_header(first, body, options, spaced=grid.separator == " ")
    if has_header is None:
        raise grid.error(
            f"This row ({', '.join(filled(first)):.60}) may be a header or data. "
            "Use --header yes or --header no.",
            grid.lines[top],
        )
    if not has_header:
        return Heading([], Sample(rows[top:]), grid.lines[top])
    start = grid.lines[top] + 1 + "".join(first).count("\n")
    return Heading(list(map(label_of, first)), body, start)


def _below_comments(rows: list[list[str]]) -> int:
    last = rows[-1]
    for index, row in enumerate(rows[:-1]):
        is_as_wide = len(filled(row)) == len(last) > 1 and row[0] != "#"  # "# of items,price"
        if not COMMENT.match(row[0]) or (is_as_wide and not row[0].startswith(("@", "sep="))):
            return index
    return len(rows) - 1


def _row_of_names(rows: list[list[str]], top: int, options: ReadOptions) -> int | None:
    """The row that holds a column named in the options."""
    asked = [name for name in (options.id, options.time, *options.item) if name]
    wanted = {squashed(name) for name in asked if not name.isdigit() and name != "none"}
    candidates = range(top, min(top + MAX_TITLES, len(rows)))
    found = {index: len(wanted & set(map(squashed, rows[index]))) for index in candidates}
    best = max(found, key=found.__getitem__)
    return best if found[best] else None


def _below_titles(grid: Grid, top: int) -> int:
    """Titles are short rows of words found nowhere else, above a header or a blank line."""
    rows, lines = grid.sample, grid.lines
    found = top
    for index in range(top + 1, min(top + MAX_TITLES, len(rows) - 1)):
        title, below, body = filled(rows[index - 1]), rows[index], Sample(rows[index + 1 :])
        if any(cell in body.counts or cell in below or is_number(cell) for cell in title):
            break
        is_short = len(title) == 1 or len(title) < len(filled(below)) * 0.7
        has_gaps = not all(rows[index - 1][: len(title)])  # group names above column names
        if not (is_short or has_gaps) or _has_roles(title, body):
            break
        set_apart = lines[index] > lines[index - 1] + 1 and len(title) == 1 and " " in title[0]
        if set_apart or (len(filled(below)) > 1 and _is_header(below, body, ReadOptions())):
            found = index
    return found


def _has_roles(cells: list[str], body: Sample) -> bool:
    """Whether these are names such as `id` and `items`."""
    roles = [any(has_role(cell, role) for role in ("id", "item", "time")) for cell in cells]
    return bool(cells) and share(roles) >= 0.5 and not any(cell in body.counts for cell in cells)


def _is_header(
    row: list[str], body: Sample, options: ReadOptions, spaced: bool = False
) -> bool | None:
    """None if it could be either."""
    cells = filled(row)
    if options.layout in ("table", "onehot") or options.present or _has_roles(cells, body):
        return True
    if not body.rows or not cells:
        return False
    flag_columns = [i for i in range(len(row)) if body.column(i) and body.flag_share(i) == 1]
    if len(flag_columns) >= max(len(cells) - 1, 2) and not (spaced and body.is_ragged):
        return any(row[index].lower() not in FLAGS for index in flag_columns)
    recurring = share(cell in body.counts for cell in cells)
    if all(map(is_number, cells)):
        counts_columns = cells[0] in "01" and len(cells) > 1 and are_serials(cells, counting=True)
        if not counts_columns or spaced or body.is_ragged or len(row) != len(body.columns):
            return False
        return True if body.without([0]).numeric_share < 0.5 else None if body.is_padded else False
    slots = [c for c in cells if has_role(c, "slot") or (has_role(c, "unnamed") and len(c) > 1)]
    if not recurring and len(slots) >= max(len(cells) - 2, 2) and _count_from_one(slots):
        return True
    if any(body.holds_numbers(i) and c and not is_number(c) for i, c in enumerate(row)):
        return recurring <= 0.5
    if recurring > 0.5 or any(map(is_number, cells)):
        return False
    if body.is_ragged or body.mixes_columns or spaced or options.layout == "baskets":
        return None if not recurring and _is_odd_basket(row, body, options) else False
    if len(cells) > len(body.columns) or len(row) < len(filled(body.rows[0])):
        return False
    return True if not recurring else None


def _count_from_one(names: list[str]) -> bool:
    numbered = [squashed(name) for name in names]
    return are_serials(numbered, counting=True) and bool(re.search(r"\D0*[012]$", numbered[0]))


def _is_odd_basket(row: list[str], body: Sample, options: ReadOptions) -> bool:
    """For a first row whose cells are in no other row."""
    if options.layout == "baskets":
        return False
    rare = sum(count == 1 for count in body.counts.values()) / max(body.counts.total(), 1)
    fills_the_grid = not body.is_ragged and len(filled(row)) == len(body.columns) > 1
    return fills_the_grid or max(rare, 1 / (len(body.rows) + 1)) ** len(filled(row)) < BY_CHANCE
