"""The question that is asked when no reading clearly wins. Each is tried before it is offered."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from io import StringIO
from typing import Any

from arffmine.errors import AmbiguityError, ArffmineError, Reading, holding_notes
from arffmine.io.grids.dialect import braced
from arffmine.io.grids.grid import Grid, TextGrid
from arffmine.io.grids.typed import texts_of
from arffmine.io.layouts.detect import plans_for
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.readers import read_plan
from arffmine.io.layouts.titles import title_of, word_for
from arffmine.io.options import Context, ReadOptions
from arffmine.model.dataset import Dataset
from arffmine.model.items import item_name
from arffmine.model.transactions import Data, Events, Transactions

MAX_OFFERS, SHOWN = 7, 4


def question(grid: Grid, plans: Sequence[Plan], options: ReadOptions, context: Context) -> Plan:
    """Raises it. But if no plan works, gives the best, whose reading will say what is wrong."""
    readings: dict[str, Reading] = {}
    failures = []
    tables = [plan for plan in plans[MAX_OFFERS:] if plan.layout == "table"]
    for plan in [*plans[:MAX_OFFERS], *tables]:
        try:
            with holding_notes():
                found = _tried(grid, _keywords(plan, plans, options), options, context)
            readings |= {str(reading.keywords): reading for reading in found}
        except ArffmineError as failure:
            failures.append(f"{_meaning(plan)} fits too, but fails: {failure.problem}")
    if not readings:
        return plans[0]
    problem = "This can be read in several ways."
    if len(readings) == 1:
        problem = " ".join(["Is this the reading that you mean?", *failures[:1]])
    raise AmbiguityError(problem, list(readings.values()), source=grid.source)


def _keywords(plan: Plan, plans: Sequence[Plan], options: ReadOptions) -> dict[str, Any]:
    """Those that pick this plan from the others."""
    alike = [other for other in plans if other.layout == plan.layout]
    is_unsure = len({other.has_header for other in plans}) > 1
    keywords: dict[str, Any] = {"layout": plan.layout}
    if is_unsure or (plan.layout == "table" and not plan.has_header):
        keywords["header"] = "yes" if plan.has_header else "no"
    if plan.id or any(other.id for other in alike) or plan.by_line:
        keywords["id"] = tuple(word_for(plan, column) for column in plan.id) or ("none",)
    if len(plan.times) == 1:
        keywords["time"] = word_for(plan, plan.times[0])
    if len(plan.items) == 1 and plan.layout not in ("table", "onehot") and not plan.open_ended:
        keywords["item"] = (word_for(plan, plan.items[0]),)
    if any(other.item_separator and other.items == plan.items for other in alike):
        keywords["item_separator"] = {None: "none", " ": "space"}.get(
            plan.item_separator, plan.item_separator
        )
    if plan.present:
        keywords["present"] = plan.present
    return {name: value for name, value in keywords.items() if value != getattr(options, name)}


def _tried(
    grid: Grid, keywords: dict[str, Any], options: ReadOptions, context: Context
) -> list[Reading]:
    """The reading that these keywords give. If it leads to another question, that one's."""
    options = replace(options, **keywords)
    plan, *rivals = plans_for(grid, options, context)
    if rivals:
        return []
    # Only the sample is read, and it may lack the rows that `keep` wants.
    text = StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [*row, *[""] * (len(plan.names) - len(row))] if plan.open_ended else row
        for row in plan.sample.rows
    )
    sample = TextGrid([text.getvalue().encode(errors="replace")], grid.source, ".tsv", "\t")
    try:
        data = read_plan(
            sample, plan._replace(start=1, header_line=0), replace(options, keep=()), context
        ).data
    except AmbiguityError as further:
        if grid.has_more:  # the other rows may answer it
            return [Reading(_meaning(plan), "", keywords)]
        return [
            Reading(f"{_meaning(plan)}; {meaning}", example, keywords | {**more})
            for meaning, example, more in further.readings
        ]
    return [Reading(_meaning(plan), first_basket(data), keywords)]


def _meaning(plan: Plan) -> str:
    def titles(columns: Sequence[int]) -> str:
        return " and ".join(title_of(plan, column) for column in columns)

    items = f" of {titles(plan.items)}" * (len(plan.items) == 1 and not plan.open_ended)
    if plan.layout == "table":
        meaning = "A table of attributes"
    elif plan.layout == "onehot":
        meaning = "A column for each item" + f", marked by {plan.present!r}" * bool(plan.present)
    elif plan.layout == "events" and not plan.by_line:
        meaning = f"A sequence{items} for each {titles(plan.id)}, by {titles(plan.times) or 'row'}"
    else:
        noun = "sequence" if plan.by_line else "basket"
        meaning = f"A {noun}{items} for each {titles(plan.id) or 'row'}"
    return meaning + " (no header)" * (not plan.has_header)


def first_basket(data: Data) -> str:
    """Or the first row of a table, or the first sequence."""
    if isinstance(data, Events):
        count = int(data.indptr[:2][-1])
        shown = "".join(_basket(data.elements, row) for row in range(min(count, SHOWN)))
        return f"<{shown}{'...' * (count > SHOWN)}>"
    if isinstance(data, Transactions):
        return _basket(data, int((data.baskets.lengths > 0).argmax())) if len(data) else ""
    return braced(_first_row(data))


def _first_row(data: Dataset) -> list[str]:
    columns = (
        texts_of(data.take(slice(1)), index) for index in range(min(len(data.names), 2 * SHOWN))
    )
    return [
        item_name(name, text)
        for name, one in zip(data.names, columns, strict=False)
        for text in one.texts
    ]


def _basket(data: Transactions, row: int) -> str:
    return braced([data.labels[item] for item in data.baskets.take(slice(row, row + 1)).values])
