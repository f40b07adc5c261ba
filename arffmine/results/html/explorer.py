"""The data behind a page's table, in columns that its script reads."""

from base64 import b64encode
from dataclasses import replace
from typing import Any

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.measures import LOWER_IS_BETTER, MEASURES
from arffmine.model.rules import Rules
from arffmine.results.charts.scatter import Marks
from arffmine.results.listing import USUAL_MEASURES, Listing, Side, steps
from arffmine.results.notation import escape_controls
from arffmine.results.rows import formatted_cells
from arffmine.results.table import conversions, readable

MOST_PATTERNS = 25_000  # with every measure, about 4 MB


def explorer_data(listing: Listing) -> dict[str, Any]:
    found = listing.found
    sides = {name: side.distinct() for name, side in listing.sides.items()}
    paths = {name: steps(once) for name, (once, _) in sides.items()}
    used = np.unique(np.concatenate([path.values >> 1 for path in paths.values()])).tolist()
    labels = next(iter(listing.sides.values())).labels
    marks = None if isinstance(found, Side) or not listing.has_counts else Marks.of(found)
    return {
        "noun": listing.noun,
        "inSequence": listing.unit == "sequences",
        "total": found.total,
        "rows": len(found),
        "labels": {item: escape_controls(labels[item]) for item in used},
        "sides": [
            {
                "name": name,
                "patterns": paths[name].tolist(),
                "which": np.arange(len(once))[which].tolist(),
            }
            for name, (once, which) in sides.items()
        ],
        "columns": _columns(listing),
        "marks": marks and marks.of_rule.tolist(),
    }


def _columns(listing: Listing) -> list[dict[str, Any]]:
    """The result's own columns are shown. The other measures wait to be asked for."""
    shown, facts = conversions(listing), listing.origin.facts
    for name in ("leverage", "weka_conviction") if "scheme" in facts else ():
        if f"min_{name}" not in facts:  # Weka's runs have all four, which crowd the items out
            shown.pop(name, None)
    if isinstance(listing.found, Side):
        listing = replace(listing, extra={**listing.extra, "size": listing.found.lengths})
        shown["size"] = "d"
    elif listing.has_counts:  # what is known of sequences makes no table of two by two
        offered = MEASURES if isinstance(listing.found, Rules) else USUAL_MEASURES
        listing = replace(listing, measures=list(dict.fromkeys([*USUAL_MEASURES, *offered])))
    kinds = conversions(listing)
    return [
        {
            "name": name,
            "shown": name in shown,
            "conversion": kinds.get(name),
            "definition": MEASURES[name].definition if name in MEASURES else None,
            "lowIsGood": name in LOWER_IS_BETTER,
            **(_texts(column) if kinds.get(name) == "s" else _numbers(column)),
        }
        for name, column in listing.figures().items()
    ]


def _texts(column: Array) -> dict[str, Any]:
    codes, texts, _ = formatted_cells(column, readable)
    return {"texts": texts, **_numbers(codes)}


def _numbers(column: Array) -> dict[str, Any]:
    """Four bytes each, unless that would change a count or lose a tiny p-value."""
    with np.errstate(over="ignore", under="ignore"):
        short = column.astype("<f4")
    tolerance = 1e-6 if column.dtype.kind == "f" else 0
    packed = short if np.allclose(short, column, tolerance, 0, True) else column.astype("<f8")
    return {"bytes": packed.itemsize, "values": b64encode(packed.tobytes()).decode()}
