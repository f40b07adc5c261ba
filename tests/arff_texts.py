"""Random ARFF in every spelling, and the properties that any text at all must have."""

import io
import math
import re

from arffmine.data.inspection import AllFlaws
from arffmine.errors import ArffmineError
from arffmine.io.arff.flaws import Flaws
from arffmine.io.arff.reader import parse_arff
from arffmine.io.arff.writer import arff_chunks
from arffmine.io.text.source import text_blocks

WORDS = ["a", "B", "t", "1", "1.0", "é", "大", "?", "", "x y", "it's", '6"', "5%", "{z}", "p,q"]
WORDS += ["a\\b", "tab\t", "two\nlines", "eight_ch", "a_label_of_twenty_two_", "long" * 20]
NUMBERS = ["0", "-0", "+3", ".5", "5.", "1e3", "-2.5E-2", "1.5f", "0x1.8p1", "NaN", "-Infinity"]
DATES = {
    "yyyy-MM-dd": ["2021-03-04", "2020-02-29", "1999-12-31", "2021-3-4"],
    "'d MMM yy HH:mm'": ["'4 Mar 21 05:06'", "'31 december 99 23:59'"],
}
NOISE = [*"',\"{}%\\? \n", ",,", "x", "0", ",{2}", " 1", "\\'"]


def spelled(rng, word):
    if word not in ("", "?") and not re.search(r"""[\s,{}%'"]""", word) and rng.random() < 0.8:
        return word
    mark = rng.choice("'''\"")
    return mark + re.sub(rf"[\\{mark}]", r"\\\g<0>", word).replace("\n", "\\n") + mark


def random_number(rng):
    if rng.random() < 0.1:
        return rng.choice(NUMBERS)
    return repr(round(rng.gauss(0, 10 ** rng.randint(-3, 9)), rng.choice([0, 1, 3, 7, 30])))


def random_attribute(rng, kind):
    """A type, and a function that gives its cells."""
    if kind == "numeric":
        return rng.choice(["numeric", "REAL", "integer"]), lambda: random_number(rng)
    if kind == "date":
        pattern = rng.choice(list(DATES))
        return f"date {pattern}", lambda: rng.choice(DATES[pattern])
    words = rng.sample(WORDS[: rng.choice([7, None])], rng.randint(2, 5))
    labels = "{" + rng.choice([",", ", "]).join(spelled(rng, word) for word in words) + "}"
    return "string" if kind == "string" else labels, lambda: spelled(rng, rng.choice(words))


def random_arff(rng, faults=0):
    """A file that Weka reads, with `faults` characters then put among its rows."""
    kinds = rng.sample(["numeric", "nominal", "nominal", "string", "date"], rng.randint(1, 3))
    width = rng.choice([1, 2, 3, 5, 70])
    columns = [random_attribute(rng, rng.choice(kinds)) for _ in range(width)]
    missing, sparse = rng.choice([0, 0.1, 0.9]), rng.choice([0, 0, 0, 0.5, 1, 1])
    comma = rng.choice([",", ",", ", ", " ", "\t"])
    ends = rng.choice([[""], [""], ["", ",{2}", " {0.5}"], ["", " % it's 5%", "\n", ",", "\n%"]])

    def row():
        cells = ["?" if rng.random() < missing else cell() for _, cell in columns]
        if rng.random() >= sparse:
            return comma.join(cells)
        listed = [i for i in range(width) if columns[i][0] == "string" or rng.random() < 0.5]
        return "{" + comma.join(f"{i} {cells[i]}" for i in listed) + "}"

    rows = "".join(row() + rng.choice(ends) + "\n" for _ in range(rng.choice([1, 2, 5, 25])))
    for _ in range(faults):
        at = rng.randrange(len(rows))
        rows = rows[:at] + rng.choice(NOISE) + rows[at + rng.randint(0, 1) :]
    header = "".join(f"@attribute a{i} {declared}\n" for i, (declared, _) in enumerate(columns))
    return f"@relation r\n{header}@data\n{rows}\n".encode()


def parsed(raw, *, by_blocks, size=1 << 18, flaws=None):
    blocks = text_blocks(io.BytesIO(raw), size=size)
    return parse_arff(blocks, flaws or Flaws("data"), 1 if by_blocks else math.inf)


def written(data, decimals=None):
    return b"".join(arff_chunks(data, decimals))


def outcome(raw, flaws, **how):
    try:
        data = parsed(raw, flaws=flaws, **how)
    except ArffmineError as error:
        return str(error)
    return written(data), [attribute.labels for attribute in data.attributes]


def assert_paths_agree(raw):
    """Blocks of any size and single lines give the same data, or the same faults."""
    by_lines, listed = outcome(raw, Flaws("data"), by_blocks=False), AllFlaws("data")
    thorough = outcome(raw, listed, by_blocks=False)
    for size in (1 << 18, 64) if raw.isascii() else (1 << 18,):
        if size == 64 and b"\0" in raw:  # smaller blocks meet an earlier fault first
            continue
        assert outcome(raw, Flaws("data"), by_blocks=True, size=size) == by_lines
        again = AllFlaws("data")
        assert outcome(raw, again, by_blocks=True, size=size) == thorough
        assert again.found == listed.found
    if not isinstance(by_lines, str):
        assert thorough == by_lines
