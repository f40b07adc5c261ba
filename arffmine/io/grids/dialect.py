"""Which character parts a text's cells. `csv.Sniffer` fails on rows of different lengths."""

import re
from collections import Counter

from arffmine.errors import DataError, OptionError
from arffmine.io.grids.delimited import Dialect

SEPARATORS = "\t;|,"  # on a tie, the rarer character is the likelier separator
NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
SAMPLE_LINES = 500
ENCLOSED = r"""(?<![^\n\t;|, ])(?:"(?:[^"]|"")*"|'(?:[^'\\\n]|\\.)*')(?![^\n\t;|, ])"""


def separator_named(word: str, flag: str) -> str:
    separator = NAMED.get(word.lower(), word)
    if len(separator) != 1 or separator in "\"'\r\n\0" or not separator.isascii():
        raise OptionError(f"{flag} needs one ASCII character, tab or space, not {word!r}.")
    return separator


def find_dialect(head: str, extension: str, asked: str | None, source: str) -> Dialect:
    head = re.sub(r"\A([#%] .*\n|@.*\n)+(?=.)", "", head)
    lines = [line for line in re.sub(ENCLOSED, "_", head).split("\n") if line.strip()]
    if asked:
        separator = separator_named(asked, "--separator")
    elif hint := re.match(rf'"?sep=([{SEPARATORS}])', head):
        separator = hint[1]
    else:
        separator = _likeliest(lines[:SAMPLE_LINES], extension, source)
    return Dialect(separator, _is_wekas(head, lines, separator), padded=True)


def _likeliest(lines: list[str], extension: str, source: str) -> str:
    def fit(separator: str) -> tuple[float, float]:
        """The share of lines that have it, and the share that have it equally often."""
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return counts.total() / len(lines), max(counts.values(), default=0) / len(lines)

    if not lines or (extension == ".tsv" and fit("\t")[0]):
        return "\t"
    best = max(SEPARATORS, key=lambda separator: sum(fit(separator)))
    if all(re.fullmatch(r"[-\d<> ]+", line) for line in lines[1:]) and " " in "".join(lines[1:]):
        return " "
    if extension in (".dat", ".txt", ".spmf"):
        return best if fit(best)[0] > fit(" ")[0] / 3 else " "
    if not fit(best)[0] and sum(" " in line.strip() for line in lines) > len(lines) / 2:
        raise DataError(
            "No line has a comma, semicolon or tab. If spaces part the items, use "
            "--separator space. If each line is one value, use --separator comma.",
            source=source,
        )
    return best if fit(best)[0] > 0.1 else ","


def _is_wekas(head: str, lines: list[str], separator: str) -> bool:
    """Whether single quotes enclose: some do, and no bare cell has what Weka would enclose."""
    enclosed = re.findall(ENCLOSED, head)
    if not enclosed or any(cell.startswith('"') for cell in enclosed):
        return False
    bare = (cell.strip() for line in lines[1:] for cell in line.split(separator))
    return not any("'" in cell or " " in cell for cell in bare) and any(
        separator in cell or re.search(r"[ \\%{}]", cell) for cell in enclosed
    )
