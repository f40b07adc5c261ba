"""Reading back a result that was saved as CSV or JSON."""

import os
import re
from dataclasses import replace
from itertools import chain

from arffmine.errors import ArffmineError, DataError
from arffmine.io.text.source import Source, source_name, text_blocks
from arffmine.model.measures import MEASURES
from arffmine.model.rules import Rules
from arffmine.results.patterns import Patterns
from arffmine.results.printed import PrintedRules

BLOCK_BYTES = 1 << 22
JSON_OPENING = re.compile(rb'[^\w{]*\{\s*"\w+"\s*:')


def read_result(source: Source) -> Patterns:
    """The itemsets, sequences or rules in a CSV or JSON file that arffmine wrote."""
    from arffmine.results.saved.columns import to_listing
    from arffmine.results.saved.from_csv import read_csv
    from arffmine.results.saved.from_json import read_json

    name, blocks = source_name(source), text_blocks(source, size=BLOCK_BYTES)
    first = next(blocks, b"")
    if JSON_OPENING.match(first):
        saved = read_json(b"".join([first, *blocks]), name)
    elif separator := _separator(first):
        saved = read_csv(chain([first], blocks), name, separator)
    else:
        raise DataError(
            "This is not a result that arffmine saved: it is not JSON, and its first line lacks "
            "the columns count and format_version. Save one with -o FILE.csv or -o FILE.json.",
            source=name,
        )
    listing = to_listing(saved)
    found, extra = listing.found, listing.extra
    if isinstance(found, Rules) and "consequence_count" not in saved.figures:
        printed = {n: c for n, c in extra.items() if n in MEASURES and c.dtype.kind in "if"}
        found = PrintedRules(found.premise, found.consequence, found.count, printed)
    return Patterns.of(replace(listing, found=found))


def is_result(source: object) -> bool:
    """Whether this is a result, or names a file that begins like one. A pipe is left unread."""
    if isinstance(source, Patterns):
        return True
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(source):
        return False
    try:
        first = next(text_blocks(source, "latin_1", size=1 << 12), b"")  # any bytes will do
    except ArffmineError:  # a workbook, say: that is for the data's own reader to judge
        return False
    return bool(JSON_OPENING.match(first) or _separator(first))


def _separator(text: bytes) -> str | None:
    """Of a saved CSV's header, which a spreadsheet may have changed."""
    header = text.partition(b"\n")[0]
    around_count = re.search(rb'([,;\t])"?count"?\1', header)
    return around_count[1].decode() if around_count and b"format_version" in header else None
