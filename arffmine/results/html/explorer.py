"""All that a page's script is given."""

from typing import Any

import numpy as np

from arffmine.results.charts.scatter import Marks
from arffmine.results.csv_rows import constant_columns, row_end
from arffmine.results.html.columns import figure_columns
from arffmine.results.html.command import file_stem, filter_command
from arffmine.results.html.held import held_rows
from arffmine.results.listing import LEADING, Listing, Side, steps
from arffmine.results.notation import escape_controls, quote_name


def explorer_data(whole: Listing, unit: str) -> dict[str, Any]:
    marks = (
        Marks.of(whole.found) if whole.has_counts and not isinstance(whole.found, Side) else None
    )
    rows = held_rows(whole, marks)
    held, is_part = whole.take(rows), len(rows) < len(whole)
    sides = [_side(name, side) for name, side in held.sides.items()]
    items = {step >> 1 for side in sides for steps in side["patterns"] for step in steps}
    if is_part and (counts := whole.item_counts()) is not None:
        items |= set(counts.nonzero()[0].tolist())  # the command finds them in the other rows
    names = {item: whole.labels[item] for item in sorted(items)}
    return {
        "noun": "rows" if whole.extra.keys() & LEADING else whole.noun,  # a rule then has several
        "unit": unit,
        "inSequence": whole.unit == "sequences",
        "total": whole.found.total,
        "found": len(whole),
        "places": rows.tolist(),  # in the whole result
        "labels": {item: escape_controls(name) for item, name in names.items()},
        "spelled": {item: quote_name(n) for item, n in names.items() if quote_name(n) != n},
        "sides": sides,
        "columns": figure_columns(held),
        "marks": marks and marks.of_rule[rows].tolist(),
        "command": filter_command(whole, is_part=is_part),
        "csv": {
            "file": f"{file_stem(whole)}-filtered.csv",
            "header": whole.header,
            "constants": list(constant_columns(whole)),
            "rowEnds": [row_end(constant_columns(whole, first=first)) for first in (True, False)],
        },
    }


def _side(name: str, side: Side) -> dict[str, Any]:
    once, which = side.distinct()
    patterns = steps(once).tolist()
    return {"name": name, "patterns": patterns, "which": np.arange(len(once))[which].tolist()}
