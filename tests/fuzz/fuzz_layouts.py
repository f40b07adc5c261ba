"""Fuzz the layouts: python tests/fuzz/fuzz_layouts.py -max_total_time=600 [CORPUS]

The first byte picks the options and the file's name, and the rest is the file.
"""

import io
import logging
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))
with atheris.instrument_imports(include=["arffmine.io"]):
    from contents import baskets_in, sequences_in, table_in

    import arffmine.io.layouts.events
    import arffmine.io.layouts.read
    from arffmine.io.grids import delimited
    from arffmine.io.load import load
    from arffmine.io.options import ReadOptions

OPTIONS = [
    {},
    *({"layout": name} for name in ("baskets", "pairs", "onehot", "table", "events")),
    {"id": "1"},
    {"id": "none", "layout": "events"},
    {"id": "1", "time": "2", "date_order": "dmy"},
    {"item": ("2", "3")},
    {"present": "x"},
    {"header": "yes", "item_separator": "space"},
    {"header": "no"},
    {"id": ("1", "2")},
    {"keep": "2 > 1", "quantity": "3"},
    {"keep": "1 != a"},
]
CONTENTS = {"Transactions": baskets_in, "Dataset": table_in}


def outcome(raw, *, fast):
    delimited.LARGE_BYTES = 0 if fast else 1 << 30
    file = io.BytesIO(raw[1:])
    file.name = "data.dat" if raw[0] & 128 else "data.csv"
    try:
        data = load(file, ReadOptions(**OPTIONS[raw[0] % 128 % len(OPTIONS)]))
    except arffmine.ArffmineError as error:
        return str(error)
    return CONTENTS.get(type(data).__name__, sequences_in)(data)


def one_input(raw):
    if raw:
        assert outcome(raw, fast=False) == outcome(raw, fast=True)


if __name__ == "__main__":
    logging.disable()
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
