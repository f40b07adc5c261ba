"""A grid's columns under one heading, and the parts that the options give them."""

from collections.abc import Iterable
from typing import Any

from arffmine.errors import OptionError
from arffmine.io.grids.dialect import separator_named
from arffmine.io.grids.grid import Grid
from arffmine.io.layouts.heading import Heading
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.sample import TIMES, Field
from arffmine.io.options import NONE, Context, Layout, ReadOptions
from arffmine.model.positions import attribute_index

WIDEST = 60  # ids, times and items are looked for among this many columns
Time = tuple[Field, ...]  # a column; or one of dates with one of times of day


class Survey:
    def __init__(self, grid: Grid, options: ReadOptions, heading: Heading, job: Context) -> None:
        self.grid, self.options, self.job, self.sample = grid, options, job, heading[0]
        self.has_header, self.is_spaced = bool(self.sample.header), grid.separator == " "
        self.fields = self.sample.fields[: len(self.sample.header) or None]
        self.overflows = len(self.sample.fields) > len(self.fields)
        self.is_ragged = self.sample.is_ragged and (self.overflows or not self.has_header)
        self._names = [str(f.index + 1) if f.name is None else f.name for f in self.fields]
        self._blank = Plan("table", *heading, self.has_header, self._names, [])
        self.has_no_id, self.nominal = options.id == NONE, {self.fields[i] for i in grid.nominal}
        self.id = self._asked(() if self.has_no_id else options.id)
        self.time, self.items = self._asked([options.time]), self._asked(options.item)
        if len({*self.id, *self.time, *self.items}) < len(self.id + self.time + self.items):
            raise OptionError("--id, --time and --item must name different columns.")
        taken = {*self.id, *self.time, *self._asked([job.by, options.quantity_column])}
        self.free = [field for field in self.fields if field not in taken]
        spare = [f for f in self.free[:WIDEST] if not (f.is_flags and f.repeats > 2)]
        spare = [field for field in spare if field not in self.items]
        ids = [f for f in spare if f.named("basket", "owner", "index") and (f.name or not f.index)]
        self.named_ids = [] if options.id else [field for field in ids if field.lists[0] < 1]
        dates, clocks = ([field for field in spare if field.kind == kind] for kind in TIMES)
        named = [field for field in spare if field.named("time") and field not in self.nominal]
        self.times: list[Time] = [(field,) for field in self.time or dates or clocks or named]
        if len(dates) == len(clocks) == 1 and not (self.time or ":" in "".join(dates[0].counts)):
            self.times = [(*dates, *clocks)]

    def _asked(self, words: Iterable[str | None]) -> list[Field]:
        names, source = self._names, self.grid.source
        parts = (part for w in words if w for part in ([w] if w in names else w.split(",")))
        found = (attribute_index(part, names, noun="column", source=source) for part in parts)
        return [self.fields[index] for index in found]

    def plan(
        self, kind: Layout, id: list[Field], items: list[Field], gap: str | None = None, **more: Any
    ) -> Plan:
        """`gap` is the separator between the items in a cell."""
        columns, key = [field.index for field in items], tuple(field.index for field in id)
        return self._blank._replace(layout=kind, items=columns, id=key, item_separator=gap, **more)

    def named(self, *roles: str) -> list[Field]:
        return [field for field in self.free[:WIDEST] if field.named(*roles)]

    def item_separator(self, field: Field) -> str | None:
        """The one that was asked for, or that the cells leave no doubt about."""
        if asked := self.options.item_separator:
            return None if asked == "none" else separator_named(asked, "--item-separator")
        is_list = field.lists[0] > 3 or (field.named("list") and bool(self.times))
        return field.lists[1] or None if is_list and self.options.layout != "pairs" else None
