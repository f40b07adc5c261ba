"""A grid's columns: their names, their first values, and the parts that the options give them."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise

from arffmine.errors import DataError, OptionError
from arffmine.io.grids.cells import LETTERS, SEQUENCE
from arffmine.io.grids.dialect import separator_named
from arffmine.io.grids.grid import Grid
from arffmine.io.grids.numbers import are_serials
from arffmine.io.layouts.heading import find_heading
from arffmine.io.layouts.sample import CLOCK_ALONE, has_role, item_separator, share
from arffmine.io.options import NONE, ReadOptions
from arffmine.model.positions import attribute_index
from arffmine.wording import some_of


class Survey:
    def __init__(self, grid: Grid, options: ReadOptions) -> None:
        self.grid, self.options = grid, options
        header, self.body, self.start, self.header_line = find_heading(grid, options)
        self.has_header, self.is_spaced = bool(header), grid.separator == " "
        width = max((i + 1 for i, column in enumerate(self.body.columns) if column), default=1)
        while len(header) > width and not header[-1]:
            header.pop()
        self.names = header or [str(number) for number in range(1, width + 1)]
        self.overflows = width > len(self.names)
        self.has_short_rows = any(len(row) < len(self.names) for row in self.body.rows)
        self._named: dict[str, list[int]] = {}
        self.id = None if options.id in ((), NONE) else self._position(options.id[0])
        self.time = self._position(options.time) if options.time else None
        self.items = [
            self._position(name)
            for word in options.item
            for name in ([word] if word in self.names else word.split(","))
        ]
        asked = [index for index in (self.id, self.time, *self.items) if index is not None]
        if len(set(asked)) < len(asked):
            raise OptionError("--id, --time and --item must name different columns.")

    def rest(self, *taken: int | None) -> list[int]:
        """The columns that are neither the id nor the time."""
        gone = {self.id, self.time, *taken}
        return [index for index in range(len(self.names)) if index not in gone]

    def named(self, role: str) -> list[int]:
        if role not in self._named:
            columns = self.rest() if self.has_header else []
            self._named[role] = [index for index in columns if has_role(self.names[index], role)]
        return self._named[role]

    def ids(self) -> list[int]:
        """The columns that may be the id."""
        if self.options.id:
            return [] if self.id is None else [self.id]
        blank_first = [0] if not self.names[0] else []  # an index, as pandas and R write it
        named = [i for i in self.named("id") if i not in self.items and not self.holds_flags(i)]
        return [i for i in named if len(named) == 1 or not self.item_separator([i])] or blank_first

    def times(self) -> list[int]:
        """The columns that may be the time."""
        if self.time is not None:
            return [self.time]
        free = self.rest(*self.items, self.clock)
        dated = [index for index in free if self.body.holds_dates(index)]
        return [index for index in self.named("time") if index in free] or dated

    @cached_property
    def clock(self) -> int | None:
        """A column of times of day, beside one of dates."""
        free = self.rest(*self.items) if self.time is None and self.has_header else []
        clocks = [i for i in free if share(map(CLOCK_ALONE.match, self.body.column(i))) > 0.9]
        dates = [i for i in free if i not in clocks and self.body.holds_dates(i)]
        has_clock = any(":" in cell for i in dates for cell in self.body.column(i))
        return clocks[0] if len(clocks) == len(dates) == 1 and not has_clock else None

    def holds_flags(self, index: int) -> bool:
        return self.body.flag_share(index) == 1 and self.body.repeats(index)

    def item_separator(self, columns: Sequence[int]) -> str | None:
        if asked := self.options.item_separator:
            return None if asked == "none" else separator_named(asked, "--item-separator")
        if len(columns) != 1 or self.options.layout == "pairs" or self.overflows:
            return None
        keys = self.named("id") if self.id is None else [self.id]
        may_be_pairs = any(map(self.body.repeats, set(keys) - {*columns})) and not self.times()
        plural = has_role(self.names[columns[0]], "list") and not may_be_pairs
        return item_separator(self.body.column(columns[0]), plural=plural or not self.names[1:])

    def sequence_column(self) -> int | None:
        """A column of whole sequences as textbooks write them."""
        for index, cells in enumerate(self.body.columns[:2]):
            are_letters = all(map(LETTERS.fullmatch, cells)) and "(" in "".join(cells)
            if are_letters or (cells and all(map(SEQUENCE.fullmatch, cells))):
                return index
            rows = [",".join(filter(None, row[index:])) for row in self.body.rows]
            if (
                rows
                and all(re.fullmatch("<.*>", row) for row in rows)
                and re.search("[({]", rows[0])
            ):
                raise self.grid.error('Write each sequence as one quoted cell: "<{a,b}{c}>".')
        return None

    def looks_like_pairs(self) -> bool:
        body = self.body
        has_ids = are_serials(body.column(0)) and body.repeats(0) and body.is_apart(0)
        is_pair = len(self.names) == 2 and not body.is_ragged and not body.is_padded
        return is_pair and has_ids and not self.holds_flags(1)

    def looks_like_events(self) -> bool | None:
        """Whether rows begin with an id and a time. None if they may, but all is numbers."""
        body, ids = self.body, self.body.column(0)
        if not body.repeats(0) or min(map(len, body.rows)) < 3:
            return False
        if not body.holds_numbers(1):
            return body.holds_dates(1)
        if body.without([0, 1]).numeric_share < 0.5:
            return True
        runs = [[row[1] for row in rows] for _, rows in groupby(body.rows, lambda row: row[0])]
        rising = all((len(a), a) <= (len(b), b) for run in runs for a, b in pairwise(run))
        is_sorted = rising and 2 < len(runs) == len(set(ids)) <= len(ids) * 0.7
        is_triple = len(self.names) == 3 and not body.is_ragged and not self.is_spaced
        return None if is_sorted or (is_triple and not body.is_padded) else False

    def only(self, candidates: Sequence[int], role: str) -> int:
        if len(candidates) != 1:
            names = self.listed(candidates or range(len(self.names)))
            raise self.grid.error(f"Which column is the {role}? Use --{role} with one of {names}.")
        return candidates[0]

    def doubt(self, *cures: str) -> DataError:
        return self.grid.error(f"This can be read in several ways. Use {'; or '.join(cures)}.")

    def listed(self, columns: Sequence[int]) -> str:
        return some_of([self.names[index] for index in columns])

    def _position(self, word: str) -> int:
        return attribute_index(word, self.names, noun="column", source=self.grid.source)
