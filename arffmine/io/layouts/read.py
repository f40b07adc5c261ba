"""From a file or an object to the model, through its layout."""

from typing import Any

from arffmine.io.layouts.objects import from_lists
from arffmine.io.load import Data, ReadOptions


def read_layout(source: Any, options: ReadOptions) -> Data:
    return from_lists(source, as_sequences=options.layout == "events")
