"""Data as slides and other tools write it, such as `T1: bread, milk` or a Markdown table.

Each form is rewritten, line for line, as cells between separators.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from arffmine.io.grids.delimited import HEAD_BYTES
from arffmine.io.grids.numbers import are_serials
from arffmine.io.layouts.names import has_role

SAMPLE_LINES = 50
LIST = rb"(?:\{[^{}\n]*\}|\[[^][\n]*\])"
TABLE_RULE = rb"(?m)^ *\|?(?: *:?-{3,}:? *\|)+(?: *:?-{3,}:?)? *$"
NUMBERED = re.compile(rb"(?m)^ *([A-Za-z]{0,12} ?\d{1,12})(?: *[:=] *|[.)]? +)(?=[^,;|\n])")
REWRITES = [  # what every line is, what is replaced in it and by what, and the separator then
    (rb" *%s,? *" % LIST, rb", *$", b"", "\t"),
    (rb"[\d ]+:[-\d.]+:[-\d. ]+", rb":.*", b"", " "),  # SPMF's items:total:utilities
    (rb"\d+\[[\d.]+\] .*", rb"\[[\d.]+\]| SUtility:.*", b"", " "),  # SPMF's item[utility]
    (rb"\w+::.+", rb"::", b"\t", "\t"),  # MovieLens
]
TIMED_LIST = re.compile(rb" *\w+ +\d[-\d/.:]* +[^\s,].*")  # 2 3/15 20,30


def as_cells(blocks: Iterator[bytes]) -> tuple[Iterator[bytes], str | None]:
    """The blocks, and their separator if they were in one of these forms."""
    first = next(blocks, b"")
    first += next(blocks, b"") if len(first) < HEAD_BYTES else b""  # a last line may come by itself
    lines = [line for line in first[:HEAD_BYTES].split(b"\n")[:SAMPLE_LINES] if line.strip()]
    blocks = chain([first], blocks)
    if any(re.match(TABLE_RULE, line) for line in lines):
        return (re.sub(TABLE_RULE + rb"|^ *\||\| *$", b"", block) for block in blocks), "|"
    if not lines or any(b"\t" in line for line in lines):
        return blocks, None
    rows = [line for line in lines if line[:1] not in b"#%@"]
    for form, old, new, separator in REWRITES:
        if rows and all(re.fullmatch(form, row) for row in rows):
            return (re.sub(b"(?m)" + old, new, block) for block in blocks), separator
    are_timed = all(map(TIMED_LIST.fullmatch, lines[1:])) and b"," in b"".join(lines[1:])
    if are_timed and len(lines[0].split(b",")[0].split()) >= 3:
        return (re.sub(rb"(?m)^ *(\S+) +(\S+) +", rb"\1\t\2\t", b) for b in blocks), "\t"
    header = re.fullmatch(rb" *(\w+(?: ID)?):? +(\w[\w ]*)", lines[0], re.IGNORECASE)
    if (
        header
        and has_role(header[1].decode(), "basket", "owner", "index")
        and _are_numbered(lines[1:])
    ):
        next(blocks)
        blocks = chain([first.replace(lines[0], b"%s\t%s" % header.groups(), 1)], blocks)
    elif not _are_numbered(lines):
        return blocks, None
    return (NUMBERED.sub(rb"\1\t", block) for block in blocks), "\t"


def _are_numbered(lines: list[bytes]) -> bool:
    """Whether each is an id and a list. Ids rise, where `12 eggs, milk` would not."""
    ids = [found[1].decode() for line in lines if (found := NUMBERED.match(line))]
    has_lists = any(b"," in line for line in lines) and not any(b'"' in line for line in lines)
    if not (has_lists and len(ids) == len(lines) > 1 and are_serials(ids)):
        return False
    numbers = [int(re.sub(r"\D", "", id)) for id in ids]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    return steps == {1} or (min(steps) > 0 and (len(ids) > 4 or (len(steps) == 1 and len(ids) > 2)))
