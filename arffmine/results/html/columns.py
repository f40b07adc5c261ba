"""The figures of a page's table, in columns that its script reads."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from arffmine.model.arrays import Array
from arffmine.model.measures import MEASURES, RULE_MEASURES, lowest_is_best
from arffmine.model.rules import Rules
from arffmine.results.csv_rows import NOT_FINITE, quoted
from arffmine.results.listing import LEADING, USUAL_MEASURES, Listing, Side
from arffmine.results.notation import quote_name
from arffmine.results.rows import exact_cells, formatted_cells
from arffmine.results.table import conversions, readable

_FORMULA = re.compile(r"([abn\d\W]|max|min|abs|sqrt)+")
MEANINGS = {name: measure.definition for name, measure in RULE_MEASURES.items()} | {
    "difference": "the confidence in this segment, less that in all the others",
    "difference_p": "the chance of so large a difference by luck, corrected for many tests",
    "accuracy": "the confidence to expect on new data",
    "confirmation": "how much rarer the counter-instances are than chance would make them",
    "counter_instances": "the rows that have the premise but not the consequence",
}


def offered_figures(listing: Listing) -> Iterator[tuple[str, Array]]:
    """The result's own figures, and then every other that follows from its counts."""
    own = {
        name: column for name, column in listing.columns().items() if not isinstance(column, Side)
    }
    if isinstance(listing.found, Side):
        more = ["length"]
    else:  # what is known of sequences makes no table of two by two
        more = [*(MEASURES if isinstance(listing.found, Rules) else USUAL_MEASURES)]
        more *= listing.has_counts
    for name in dict.fromkeys([*own, *more]):
        yield name, listing.column(name) if name in more else own[name]  # as --where sees it


def figure_columns(listing: Listing) -> list[dict[str, Any]]:
    """The result's own columns are shown. The other measures wait to be asked for."""
    figures, shown = dict(offered_figures(listing)), {*conversions(listing), "length"}
    facts, kinds = listing.origin.facts, conversions(listing.with_columns(figures))
    if "scheme" in facts:  # Weka's runs have four measures, which would crowd the items out
        shown -= {name for name in ("leverage", "weka_conviction") if f"min_{name}" not in facts}
    if "segment" in figures:
        shown -= {"support", "test_support"}  # the counts say as much
    return [
        {
            "name": name,
            "shown": name in shown,
            "leads": name in LEADING,
            "conversion": kinds.get(name, "d"),
            "meaning": MEANINGS.get(name),
            "isFormula": bool(_FORMULA.fullmatch(MEANINGS.get(name, ""))),
            "lowIsGood": lowest_is_best(name),
            "isMeasure": name in (*RULE_MEASURES, "count", "length"),  # --sort knows its best end
            "isTestable": name in kinds,  # by --where
            **(_texts(column) if kinds.get(name) == "s" else {"values": _packed(column)}),
            **({"spelled": _spelled(column)} if name in LEADING else {}),
        }
        for name, column in figures.items()
    ]


def _texts(column: Array) -> dict[str, Any]:
    codes, texts, _ = formatted_cells(column, readable)
    cells = exact_cells(column, quoted, NOT_FINITE).texts
    return {"texts": texts, "cells": cells, "values": _packed(codes)}


def _spelled(column: Array) -> Sequence[str]:
    return formatted_cells(column, lambda name: quote_name(str(name))).texts


def _packed(column: Array) -> str:
    """All eight bytes, so that the page rounds and compares just as the command does."""
    return b64encode(column.astype("<f8").tobytes()).decode()
