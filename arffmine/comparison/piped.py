"""A pipe that may turn out to hold a report, after a reader of data has begun on it."""

import re
from typing import Any

from arffmine.io.text.source import Pipe, peek, peekable, rereadable


def kept_if_report(source: Any) -> Any:
    """Other pipes may be far too large to keep."""
    source = peekable(source)
    is_likely = isinstance(source, Pipe) and re.search(rb"==[=>]|\}>", peek(source))
    return rereadable(source) if is_likely else source
