"""Which character separates a text's cells. `csv.Sniffer` fails on rows of different lengths."""

import re
from collections import Counter
from collections.abc import Sequence

from arffmine.errors import AmbiguityError, DataError, OptionError, Reading, WekaReportError
from arffmine.io.grids.delimited import Dialect
from arffmine.wording import shell_line

SEPARATORS = "\t;|,"  # on a tie, the rarer character is the likelier separator
NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
SAMPLE_LINES = 500
ENCLOSED = r"""(?<![^\n\t;|, ])(?:"(?:[^"]|"")*"|'(?:[^'\\\n]|\\.)*')(?![^\n\t;|, ])"""
REPORT_SIGNS = ("==", "Minimum support: ", "frequent sequences:", "Total population: ")
WEKA_REPORT = (
    r"(?m)^[> \t]*(=== (Run information|Associator model)|Best rules found:|FPGrowth found \d"
    r"|(Apriori|PredictiveApriori|GeneralizedSequentialPatterns|Tertius|Hot Spot)\n===|\d+\. /\* \d"
    r"|Minimum support: [\d.,]+ \(\d+ instances|Total population: \d+ instances)"
    r"|Total number of frequent sequences:| ==> .{1,999}(conf|acc|lift): ?\("
)
RESULT = (
    r"(items|sequence|premise +consequence)  +count +support|.*\n.*frozenset\(\{"  # or mlxtend's
)


def separator_named(word: str, flag: str) -> str:
    separator = NAMED.get(word.lower(), word)
    if len(separator) != 1 or separator in "\"'\r\n\0" or not separator.isascii():
        raise OptionError(f"{flag} needs one ASCII character, tab or space, not {word!r}.")
    return separator


def braced(items: Sequence[str], shown: int = 4) -> str:
    """A basket as a question shows it, with any control characters as escapes."""
    words = [repr(item[:30])[1:-1] for item in items[:shown]] + ["..."] * (len(items) > shown)
    return "{" + ", ".join(words) + "}"


def find_dialect(head: str, extension: str, asked: str | None, source: str) -> Dialect:
    if any(sign in head for sign in REPORT_SIGNS) and re.search(WEKA_REPORT, head):
        command = shell_line(["arffmine", "convert", source, "rules.csv"])
        problem = f"This is a report from Weka, not data. For its rules, run: {command}"
        raise WekaReportError(problem, source=source)
    if re.match(RESULT, head):
        problem = (
            "This is a mining result, not data. Give the data, or a result saved as .csv or .json."
        )
        raise DataError(problem, source=source)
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
    if extension in (".dat", ".data", ".txt", ".spmf"):
        return best if fit(best)[0] > fit(" ")[0] / 3 else " "
    if not fit(best)[0] and sum(" " in line.strip() for line in lines) > len(lines) / 2:
        words = next(line for line in lines if " " in line.strip()).split()
        readings = [
            Reading("Spaces separate the items", braced(words), {"separator": "space"}),
            Reading("Each line is one value", braced([" ".join(words)]), {"separator": "comma"}),
        ]
        raise AmbiguityError("No line has a comma, semicolon or tab.", readings, source=source)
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
