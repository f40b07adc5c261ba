"""Patterns as JSON: what was run, and then one line for each pattern."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from arffmine.results.listing import Listing
from arffmine.results.notation import JSON_LISTS, Speller, escape_controls, json_string
from arffmine.results.rows import SAVED_VERSION, exact_cells, joined

FORMAT = "arffmine result"
NOT_FINITE = {"nan": "null", "inf": '"Infinity"', "-inf": '"-Infinity"'}  # JSON has none of them


def list_name(kind: str) -> str:
    """The field that holds the patterns."""
    return kind.rpartition(" ")[2]


def json_chunks(listing: Listing) -> Iterator[str]:
    names = [*listing.sides, *listing.head(0).figures()]
    fields = (f' "{name}": {_compact(value)},\n' for name, value in _head(listing, names).items())
    yield "{\n" + "".join(fields) + f' "{list_name(listing.kind)}": ['
    before = [f',\n  {{"{names[0]}": ', *(f', "{name}": ' for name in names[1:])]
    spellers = [Speller(side, JSON_LISTS) for side in listing.sides.values()]
    for number, block in enumerate(listing.blocks()):
        patterns = map(Speller.cells, spellers, block.sides.values())
        cells = (exact_cells(one, json_string, NOT_FINITE) for one in block.figures().values())
        text = joined([*patterns, *cells], before, "}")
        yield text if number else text.removeprefix(",")
    yield "\n ]\n}\n"


def _head(listing: Listing, columns: list[str]) -> dict[str, Any]:
    origin = listing.origin
    counts = [] if origin.item_counts is None else origin.item_counts.tolist()
    return {
        "format": FORMAT,
        "version": SAVED_VERSION,
        "kind": listing.kind,
        "command": list(origin.command),
        "source": origin.source,
        "total": listing.found.total or None,
        "facts": dict(origin.facts),
        "item_counts": dict(zip(origin.labels, counts, strict=False)),
        "columns": columns,
    }


def _compact(value: object) -> str:
    return escape_controls(json.dumps(value, ensure_ascii=False, default=np.generic.item))
