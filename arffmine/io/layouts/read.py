"""From a file or an object to the model, through its layout."""

import sys
from dataclasses import replace
from typing import Any

from arffmine.errors import ArffmineError, note
from arffmine.io.grids.grid import Grid
from arffmine.io.layouts.baskets import read_baskets, read_onehot
from arffmine.io.layouts.opening import open_source
from arffmine.io.layouts.plan import plan_for
from arffmine.io.layouts.summary import summary
from arffmine.io.layouts.survey import Survey
from arffmine.io.layouts.table import read_table
from arffmine.io.options import DEFAULTS, NONE, ReadOptions
from arffmine.io.text.source import extension, is_file
from arffmine.model.dataset import Dataset
from arffmine.model.transactions import Data


def read_source(source: Any, options: ReadOptions) -> Data:
    grid, options = open_source(source, options)
    if not isinstance(grid, Grid):
        return grid
    survey = Survey(grid, options)
    plan = plan_for(survey)
    data: Data
    if plan.layout == "table":
        data = read_table(grid, plan)
    elif plan.layout == "onehot":
        data = read_onehot(grid, plan, options)
    elif plan.layout == "events":
        from arffmine.io.layouts.events import read_events

        data = read_events(grid, plan, options.date_order)
    else:
        data = read_baskets(grid, plan)
    if pyarrow := sys.modules.get("pyarrow"):  # numpy cannot reuse what its pool has freed
        pyarrow.default_memory_pool().release_unused()
    note(summary(grid, plan, data, has_header=survey.has_header))
    return data


def reshape(data: Dataset, options: ReadOptions) -> Data:
    """A table with declared attributes, in the layout that the options ask for."""
    return read_source(data, options)


def is_plain_baskets(grid: Grid) -> bool:
    """Whether, with no options, each row would be read as a basket and each cell as an item."""
    try:
        plan = plan_for(Survey(grid, DEFAULTS))
    except ArffmineError:
        return False
    is_whole = plan.start == 1 and plan.id is None and not plan.item_separator and not grid.skipped
    return is_whole and plan.layout == "baskets"


def settled_options(source: Any, options: ReadOptions) -> ReadOptions:
    """With what this source shows spelled out, so that other parts of it are read alike."""
    if is_file(source) and extension(source) == ".arff":
        return options
    grid, options = open_source(source, options)
    if not isinstance(grid, Grid):
        return options
    survey = Survey(grid, options)
    plan = plan_for(survey)
    return replace(
        options,
        layout=plan.layout,
        header="yes" if survey.has_header else "no",
        separator=grid.separator or None,
        id=NONE if plan.id is None else tuple(filter(None, [plan.names[plan.id]])),
        item=tuple(plan.names[i] for i in plan.items) if plan.layout == "pairs" else options.item,
        item_separator=plan.item_separator or "none",
    )
