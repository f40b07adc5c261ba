"""Which reading a grid has: the one whose evidence clearly outweighs every other's."""

from typing import get_args

from arffmine.errors import OptionError
from arffmine.io.grids.grid import Grid
from arffmine.io.layouts.evidence.columns import onehots, tables
from arffmine.io.layouts.evidence.lines import pairs
from arffmine.io.layouts.evidence.rows import baskets
from arffmine.io.layouts.evidence.sequences import sequences
from arffmine.io.layouts.heading import headings
from arffmine.io.layouts.plan import Plan, Weighed
from arffmine.io.layouts.survey import Survey
from arffmine.io.options import Context, Layout, ReadOptions

MARGIN = 2  # the points by which a reading must lead
PLAUSIBLE = 5  # a reading that trails by more is not offered; but a table always is
EVIDENCE = dict(zip(get_args(Layout), (baskets, pairs, onehots, tables, sequences), strict=True))


def plans_for(grid: Grid, options: ReadOptions, job: Context) -> list[Plan]:
    """The one reading; or the plausible ones, best first, if there is no clear winner."""
    found = headings(grid, options, job.like[1] if job.like else None)
    weighed = [one for heading in found for one in _weighed(Survey(grid, options, heading, job))]
    if not weighed:
        raise grid.error("This has too few columns to be read so. Give fewer options.")
    weighed.sort(key=lambda one: -one[0])
    best, first = weighed[0]
    for points, plan in weighed:
        if plan.outline == job.like and points >= best - 2 * PLAUSIBLE:
            return [plan]
    rivals = (points for points, plan in weighed[1:] if not _are_alike(plan, first))
    if len(found) == 1 and all(best - points >= MARGIN for points in rivals):
        return [first]
    return [
        p
        for points, p in weighed
        if points >= best - PLAUSIBLE or (p.layout == "table" and points > 0)
    ]


def _are_alike(one: Plan, other: Plan) -> bool:
    """Baskets with one column of items are pairs."""
    return {one.layout, other.layout} == {"baskets", "pairs"} and one.outline[1:] == other.outline[
        1:
    ]


def _weighed(survey: Survey) -> list[Weighed]:
    options = survey.options
    implied = {"events": options.time and "--time", "onehot": options.present and "--present"}
    layout: str | None = options.layout or next((name for name in implied if implied[name]), None)
    for home in (name for name, flag in implied.items() if flag and name != layout):
        raise OptionError(f"{implied[home]} is for the {home} layout, not {layout}. Leave it out.")
    layouts = [layout] if layout else ["baskets", "pairs"] if survey.items else EVIDENCE
    return [one for name in layouts for one in EVIDENCE[name](survey) if one[1].items]
