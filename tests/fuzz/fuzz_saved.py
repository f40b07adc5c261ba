"""A saved result either reads back and writes again unchanged, or is refused with a message.

pip install atheris; python tests/fuzz/fuzz_saved.py -max_total_time=600
"""

import io
import logging
import random
import re
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["arffmine"]):
    import arffmine
    import arffmine.results.saved.from_csv
    import arffmine.results.saved.from_json
    from arffmine.results.saved.read import read_result

BASKETS = [["a", 'b, "c"'], ["a", "=é"], ["a"]]
ODD_WORDS = rb"""0 -1 0.5 1e999 1e308 99999999999999999999 NaN inf null true [] [[]] {} "" "{}"
"<{}>" "\ud800" "Infinity" "total" "format_version" "min_x" "size" min_x items sequence""".split()


def try_saved(raw):
    try:
        result = read_result(io.BytesIO(raw))
    except arffmine.ArffmineError:
        return
    patterns = list(result)
    str(result).encode()
    for format in ("csv", "json"):
        again = "".join(result.render(format)).encode()
        assert list(read_result(io.BytesIO(again))) == patterns


def mutate(raw, max_size, seed):
    """Mostly whole words, since few changes of single bytes get past the JSON parser."""
    rng, words = random.Random(seed), re.split(rb'("[^"\n]*"|\[[^][]*\]|[\w.+-]+)', raw)
    if len(words) < 2 or rng.random() < 0.3:
        return atheris.Mutate(raw, max_size)
    words[rng.randrange(1, len(words), 2)] = rng.choice(rng.choice([words[1::2], ODD_WORDS]))
    return b"".join(words)[:max_size]


def seeds():
    yield arffmine.itemsets(BASKETS, min_count=1, measures="lift", closed=True)
    yield arffmine.rules(BASKETS, min_count=1, min_confidence=1, measures="conviction,bh")
    yield arffmine.sequences([BASKETS[:2]], min_count=1, max_length=2)
    yield arffmine.sequences([BASKETS[1:]], min_count=1, min_confidence=1)
    yield arffmine.read_report("1. a=t 4 ==> b=t 4    <conf:(1)> lift:(1.5) lev:(0.1) [1] conv:(2)")


if __name__ == "__main__":
    logging.disable()
    warnings.simplefilter("error")
    with tempfile.TemporaryDirectory() as folder:
        for number, result in enumerate(seeds()):
            for format in ("csv", "json"):
                result[:3].save(Path(folder) / f"{number}.{format}")
        atheris.Setup([*sys.argv, folder], try_saved, custom_mutator=mutate)
        atheris.Fuzz()
