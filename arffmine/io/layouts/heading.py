"""Where the data begins: below comments, titles and a header."""

import re
from math import log10

from arffmine.io.grids.cells import label_of, parts_of
from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.grids.numbers import are_serials, is_number
from arffmine.io.layouts.names import has_role, squashed
from arffmine.io.layouts.sample import NUMBERS, TIMES, Field, Sample, filled, kind_of
from arffmine.io.layouts.words import FLAGS, flag_word
from arffmine.io.options import ReadOptions

MAX_TITLES, WIDEST = 10, 200
COMMENT = re.compile(rb'[#%](?! of)( |$)|```|"?sep=.(?:"|$)')
USUAL_ROLES = "basket", "owner", "key", "item", "time"
DATA, UNSURE, HEADER, SURE = 0.5, 1.5, 2.5, 10  # a row's points for being a header
Heading = tuple[Sample, int, int]  # with the first line of data, and the header's line or 0


def headings(grid: Grid, options: ReadOptions, expected: bool | None) -> list[Heading]:
    """One; or two, if the first row may be a header or data. `expected` is a sibling file's."""
    rows, lines = grid.sample, grid.lines
    if not isinstance(grid, TextGrid):
        return [(Sample(rows[1:], rows[0]), 1, 0)]
    texts = grid.text.head.split(b"\n")
    top = next((i for i, line in enumerate(lines) if not COMMENT.match(texts[line - 1])), 0)
    wanted = {squashed(name) for name in options.columns if not name.isdigit()}
    found = [len(wanted & {*map(squashed, row)}) for row in rows[top:][:MAX_TITLES] if wanted]
    is_named = any(found) and options.header != "no"
    top = top + found.index(max(found)) if is_named else _below_titles(grid, top)
    grid.skip(top, "lines", "above the data")
    points = DATA if options.header == "no" else HEADER
    if not (options.header or is_named):
        lean = 0 if expected is None else 3 if expected else -3 if rows[12:] else -9 * SURE
        points = _points(rows[top:], options.layout) + lean
    bare = [(Sample(rows[top:]), lines[top], 0)] if points < HEADER else []
    return [_headed(grid, top), *bare] if points > DATA else bare


def _headed(grid: Grid, top: int) -> Heading:
    first, line = grid.sample[top], grid.lines[top]
    rows = [row for row in grid.sample[top + 1 :] if row != first]
    start, breaks = line + 1, "".join(first).count("\n")
    if rows[3:] and any(rows[0][1:]) and {*map(kind_of, {*rows[0]} - {"-"})} <= {"word"}:
        below = Sample(rows[1:])  # a row of units has a word above each column of numbers
        are_numbers = [field.kind in NUMBERS for field in below.fields[1:]]
        if [*map(bool, rows[0][1:])] == are_numbers and below.counts.keys().isdisjoint(rows[0]):
            grid.skip(1, "rows", "of units")
            rows, start = rows[1:], grid.lines[top + 2] - breaks
    return Sample(rows, list(map(label_of, first))), start + breaks, 0 if breaks else line


def _below_titles(grid: Grid, top: int) -> int:
    """Titles are short rows of words found nowhere else, above a header or a blank line."""
    rows, lines, found = grid.sample, grid.lines, top
    if _has_two_headers(rows[top:]):
        return top + 1
    for index in range(top + 1, min(top + MAX_TITLES, len(rows) - 1)):
        title, below = filled(rows[index - 1]), filled(rows[index])
        is_short = len(title) == 1 or len(title) < len(below) * 0.7 or not rows[index - 1][-1]
        if not title or not is_short or any(map(is_number, title)) or _has_roles(title):
            break
        if any(not {*title}.isdisjoint(row) for row in rows[index:]):
            break
        set_apart = lines[index] > lines[index - 1] + 1 and len(title) == 1 and " " in title[0]
        if set_apart or (len(below) > len(title) and _points(rows[index:], None) >= HEADER):
            found = index
    return found


def _has_two_headers(rows: list[list[str]]) -> bool:
    """Whether the second row too has a name for each column, unlike all that is below."""
    if not rows[8:] or not all(rows[1]) or {*map(kind_of, rows[1])} - {"word", "code"}:
        return False
    if any(not {*rows[0], *rows[1]}.isdisjoint(filled(row)) for row in rows[2:]):
        return False
    body = Sample(rows[2:])
    is_wide = body.is_uneven and body.mixing > 0.1 and len(rows[1]) >= len(body.fields)
    return (is_wide or _has_roles(rows[1])) and _points(rows[1:], None) >= HEADER


def _has_roles(cells: list[str]) -> bool:
    return sum(has_role(cell, *USUAL_ROLES) for cell in cells if cell[1:]) >= len(cells) / 2 > 0


def _points(rows: list[list[str]], layout: str | None) -> float:
    """How unlike the others the first row is."""
    row, cells = rows[0][:WIDEST], filled(rows[0][:WIDEST])
    body = Sample([other[:WIDEST] for other in rows[1:] if other != rows[0]])
    new = [cell for cell in cells if cell not in body.counts]
    points = (HEADER if rows[12:] else 3 * SURE) * (layout in ("table", "onehot"))
    are_all_roles = bool(new) and all(has_role(cell, *USUAL_ROLES) for cell in cells)
    points += 2 * SURE * ((are_all_roles or len(new) > 0.6 * len(cells)) and _has_roles(new))
    if not body.rows:
        return points
    points += SURE * (not row[0] and body.fields[0].is_unique)  # above an index, as pandas writes
    is_even = not body.is_ragged and len(cells) <= len(body.rows[0])
    is_full = is_even and len(cells) >= max(len(body.fields) - 1, 2)
    if cells[1:] and are_serials([*map(squashed, cells[min(2 - len(cells), -2) :])], counting=True):
        if not (is_number(row[0]) and is_number(cells[-1])):  # Item1, Item2; or id, 1, 2
            points += 3 * SURE * (len(new) > 0.6 * len(cells) or is_number(cells[-1]))
        elif is_full and (body.fields[-1].kind == "word" or (body.twice > 0.5 and cells[3:])):
            points += SURE
        elif is_full and row[0] == "0" and body.is_uneven:  # as pandas names columns
            points += 3 + UNSURE
    is_mixed = not is_even or (body.mixing > 0.1 and body.twice < 0.2)
    pool = Field(0, None, list(body.counts.elements())) if is_mixed else None
    odds = [_odds(row[f.index], f, pool, body) for f in body.fields[: len(row)] if row[f.index]]
    if _marks_by_name(row, body):
        return points + max([UNSURE, *odds])
    # Numbers above numbers count once, and only if no word stands above numbers.
    are_figures = SURE not in odds and any(kind_of(cell) in NUMBERS + TIMES for cell in cells)
    points += sum(odds) - 3 * are_figures * (1 + ("decimal" in map(kind_of, cells)))
    if points >= SURE - 3 or not (is_mixed or layout == "baskets"):
        return points + 2 * (rows[0] not in rows[1:] and (len(row) > 1 or points > DATA))
    return max(points - 2, UNSURE) if is_full and points > 0 else min(points - HEADER, UNSURE)


def _odds(cell: str, field: Field, pool: Field | None, body: Sample) -> float:
    """The log of the odds that a cell is its column's name. `pool` has all cells, if they mix."""
    kind, among, (list_points, separator) = kind_of(cell), pool or field, field.lists
    if field.is_flags and field.size > 2 and (field.size > 9 or not pool):
        return -2 if flag_word(cell) in FLAGS else SURE
    if kind in NUMBERS + TIMES or cell == "?":
        return 0
    if list_points > 1:
        items = {item.strip() for text in field.counts for item in parts_of(text, separator)}
        return -4 if separator in cell or cell in items else 2
    if cell in body.counts or (field.serials and are_serials([cell, *field.counts][:2])):
        return -3
    if kind != "none" and field.kind in NUMBERS + TIMES:
        return SURE
    singles = sum(count == 1 for count in among.counts.values())  # Good-Turing: how often is new?
    return 2 * (field.kind == "code" and kind == "word") - log10((singles + 1) / (among.size + 2))


def _marks_by_name(row: list[str], body: Sample) -> bool:
    """Whether each column holds the first row's cell, or one word for its absence."""
    fields = [f for f in body.fields[: len(row)] if row[f.index] in f.counts and not f.is_flags]
    others = {cell for field in fields for cell in field.counts if cell != row[field.index]}
    return len(fields) >= max(len(row) - 1, 3) and len(others) < 2 and not body.is_uneven
