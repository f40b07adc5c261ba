"""Fuzz the ARFF reader: python tests/fuzz/fuzz_arff.py -max_total_time=600 [CORPUS]

An input is ARFF as it stands, or else the seed of a random file and edits to make in it.
"""

import logging
import random
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))
with atheris.instrument_imports(include=["arffmine.io"]):
    from arff_texts import assert_paths_agree, random_arff

    import arffmine.io.arff.blocks
    import arffmine.io.arff.dates  # noqa: F401


def edited(raw):
    text = bytearray(random_arff(random.Random(raw[:2])))
    for place, byte in zip(raw[2:18:2], raw[3:18:2], strict=False):
        text.insert(len(text) * place // 256, byte % 128)
    return bytes(text)


def one_input(raw):
    assert_paths_agree(raw if raw.lstrip()[:1] in b"@%" else edited(raw))


if __name__ == "__main__":
    logging.disable()
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
