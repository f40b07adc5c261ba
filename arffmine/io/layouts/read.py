"""From a file or an object to the model, through its layout."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from arffmine.errors import ArffmineError, OptionError, note
from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.layouts.detect import plans_for
from arffmine.io.layouts.ids import IndexTexts
from arffmine.io.layouts.keeping import Chooser, Loaded, chosen_table
from arffmine.io.layouts.opening import open_source
from arffmine.io.layouts.readers import read_plan
from arffmine.io.layouts.spelling import respelled
from arffmine.io.layouts.summary import summary
from arffmine.io.options import ALONE, DEFAULTS, Context, ReadOptions
from arffmine.io.text.source import is_file
from arffmine.model.dataset import Dataset
from arffmine.model.transactions import Data, Events, Transactions


def read_source(source: Any, options: ReadOptions, context: Context = ALONE) -> Loaded:
    grid, options = open_source(source, options, by=bool(context.by))
    if not isinstance(grid, Grid):
        is_typed = isinstance(source, Sequence | Mapping | Iterator) and not is_file(source)
        return _with_index(_finished(grid, options, context, folds=is_typed), source)
    plan, *rivals = plans_for(grid, options, context)
    if rivals:
        from arffmine.io.layouts.asking import question

        plan = question(grid, [plan, *rivals], options, context)
    if isinstance(grid, TextGrid):
        grid.text.is_large |= context.is_large
    loaded = read_plan(grid, plan, options, context)
    if pyarrow := sys.modules.get("pyarrow"):  # numpy cannot reuse what its pool has freed
        pyarrow.default_memory_pool().release_unused()
    note(summary(grid, plan, loaded.data))
    names = plan.names if plan.has_header else ()
    return _with_index(loaded._replace(outline=plan.outline, names=names), source)


def _with_index(loaded: Loaded, source: Any) -> Loaded:
    """A pandas index that has a name holds the baskets' ids. A crosstab's margin comes last."""
    pandas, data = sys.modules.get("pandas"), loaded.data
    if not (pandas and isinstance(source, pandas.DataFrame | pandas.Series)):
        return loaded
    if not isinstance(data, Transactions) or data.ids is not None or not any(source.index.names):
        return loaded
    return loaded._replace(data=replace(data, ids=IndexTexts(source.index[: len(data)])))


def _finished(data: Data, options: ReadOptions, job: Context, *, folds: bool) -> Loaded:
    """For data that needs no layout."""
    if isinstance(data, Dataset):
        chooser, remarks = Chooser(data.names, options, job, data.source), list[str]()
        loaded = chosen_table(data, range(len(data.names)), chooser, remarks)
        for remark in remarks:
            note(f"{data.source}: {remark}")
        return loaded
    if options.keep or options.quantity_column or job.by:
        raise OptionError("--keep, --quantity and --by need data with named columns.")
    if isinstance(data, Transactions):
        return Loaded(respelled(data, options, folds=folds))
    elements = respelled(data.elements, options, folds=folds)
    is_same = elements is data.elements
    return Loaded(
        data if is_same else Events(elements, data.indptr, data.ids, data.times, data.dated)
    )


def is_plain_baskets(grid: Grid) -> bool:
    """Whether, with no options, each row would be read as a basket and each cell as an item."""
    try:
        plan, *rivals = plans_for(grid, DEFAULTS, ALONE)
    except ArffmineError:
        return False
    is_whole = plan.start == 1 and len(plan.items) == len(plan.names) and not grid.skipped
    return is_whole and plan.layout == "baskets" and not (rivals or plan.item_separator)
