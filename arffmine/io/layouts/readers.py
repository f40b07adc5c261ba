"""The reader of each layout."""

from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.layouts.baskets import read_baskets
from arffmine.io.layouts.keeping import Chooser, Loaded, chosen_table
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.table import read_table
from arffmine.io.options import Context, ReadOptions


def read_plan(grid: Grid, plan: Plan, options: ReadOptions, context: Context) -> Loaded:
    chooser = Chooser(plan.names, options, context, grid.source)
    if plan.layout == "table":
        columns = list(dict.fromkeys([*plan.items, *chooser.columns]))
        table = read_table(grid, plan._replace(items=columns), options.date_order)
        return chosen_table(
            table, columns, chooser, grid.remarks, hidden=columns[len(plan.items) :]
        )
    may_be_data = plan.layout == "onehot" and plan.sample.counts.keys() & plan.names
    if isinstance(grid, TextGrid) and plan.header_line and not may_be_data:
        grid.skip_repeats_of(plan.header_line)
    if plan.layout == "onehot":
        from arffmine.io.layouts.onehot import read_onehot

        return read_onehot(grid, plan, chooser)
    if plan.layout == "events":
        from arffmine.io.layouts.events import read_events

        return read_events(grid, plan, chooser)
    return read_baskets(grid, plan, chooser)
