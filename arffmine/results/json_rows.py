"""Patterns as JSON: what was run, and then one line for each pattern."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from arffmine.results.listing import Listing
from arffmine.results.notation import JSON_LISTS, escape_controls, json_string
from arffmine.results.result import SAVED_MARK
from arffmine.results.rows import SAVED_VERSION, cell_blocks, exact_cells, joined

NOT_FINITE = {"nan": "null", "inf": '"Infinity"', "-inf": '"-Infinity"'}  # JSON has none of them


def list_name(kind: str) -> str:
    """The field that holds the patterns."""
    return kind.rpartition(" ")[2]


def json_chunks(listing: Listing, more: Iterable[str] = ()) -> Iterator[str]:
    """`more` has further fields for the head, each as `"name": value`."""
    fields = (f'"{name}": {compact(value)}' for name, value in saved_head(listing).items())
    yield "{\n"
    yield from (f" {field.strip()},\n" for field in chain(fields, more))
    yield f' "{list_name(listing.kind)}": ['
    first, *others = listing.header
    before = [f',\n  {{"{first}": ', *(f', "{name}": ' for name in others)]
    spell = partial(exact_cells, quote=json_string, not_finite=NOT_FINITE)
    for number, columns in enumerate(cell_blocks(listing, JSON_LISTS, spell)):
        text = joined(columns, before, "}")
        yield text if number else text.removeprefix(",")
    yield "\n ]\n}\n"


def saved_head(listing: Listing) -> dict[str, Any]:
    """All that is saved but the patterns."""
    origin, counts = listing.origin, listing.item_counts()
    shown = [] if counts is None else zip(origin.labels, counts.tolist(), strict=True)
    return {
        "format": SAVED_MARK,
        "version": SAVED_VERSION,
        "kind": listing.kind,
        "command": list(origin.command),
        "source": origin.source,
        "total": listing.found.total or None,
        "facts": dict(origin.facts),
        **({"details": dict(origin.details)} if origin.details else {}),
        "item_counts": {label: count for label, count in shown if count},
        "columns": listing.header,
    }


def compact(value: object) -> str:
    return escape_controls(json.dumps(value, ensure_ascii=False, default=np.generic.item))
