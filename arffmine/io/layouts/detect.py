"""Which reading a grid has: the one whose evidence clearly outweighs every other's."""

from arffmine.io.grids.grid import Grid
from arffmine.io.layouts.evidence import columns, lines, rows, sequences
from arffmine.io.layouts.heading import headings
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.survey import Survey
from arffmine.io.options import Context, ReadOptions

MARGIN = 2  # the points by which a reading must lead
PLAUSIBLE = 5  # a reading that trails by more is not offered; but a table always is
EVIDENCE = {"baskets": rows.baskets, "pairs": lines.pairs, "events": sequences.sequences}
EVIDENCE |= {"table": columns.tables, "onehot": columns.onehots}


def plans_for(grid: Grid, options: ReadOptions, job: Context) -> list[Plan]:
    """The one reading; or the plausible ones, best first, if there is no clear winner."""
    found = headings(grid, options, job.like.has_header if job.like else None)
    layouts = ["baskets", "pairs"] if options.item else list(EVIDENCE)
    layouts = [options.implied_layout] if options.implied_layout else layouts
    surveys = [Survey(grid, options, heading, job) for heading in found]
    weighed = [one for s in surveys for name in layouts for one in EVIDENCE[name](s)]
    weighed = sorted((one for one in weighed if one[1].items), key=lambda one: -one[0])
    if not weighed:
        raise grid.error("This has too few columns to be read so. Give fewer options.")
    trailing = [(weighed[0][0] - points, plan) for points, plan in weighed]
    if like := [plan for gap, plan in trailing if plan.outline == job.like and gap < 2 * PLAUSIBLE]:
        return like[:1]
    if len(found) == len({plan.outline for gap, plan in trailing if gap < MARGIN}) == 1:
        return [weighed[0][1]]
    return [plan for gap, plan in trailing if gap <= PLAUSIBLE or plan.layout == "table"]
