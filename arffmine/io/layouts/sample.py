"""What the first rows of a grid show. These are facts; `evidence` gives them their weight."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain, groupby, pairwise, zip_longest

from arffmine.io.grids.cells import is_bracketed, parts_of
from arffmine.io.grids.numbers import NO_NUMBER, are_serials
from arffmine.io.layouts.names import has_role
from arffmine.io.layouts.words import FLAGS, flag_word

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
KINDS = re.compile(
    r"(?i)(?P<whole>[-+]?\d+(\.0+)?$)|(?P<clock>\d\d?:\d\d)|(?P<date>\d\d?/\d\d?$"
    rf"|\d{{1,4}}[-/.] ?\d\d?[-/.] ?\d+(?!\.?\d)|\W?\d\d?[-/ ]{_MONTH}\b|{_MONTH}[- ]\d)"
    r"|(?P<decimal>[-+$€£]*(\d*|\d{1,3}([.,]\d{3})+)[.,]?\d+(e[-+]?\d+| ?[%€])?$)"
    rf"|(?P<none>{NO_NUMBER}$)|(?P<code>\S*\d\S*$)"
)
NUMBERS, TIMES, FIGURES = ("whole", "decimal"), ("date", "clock"), ("decimal", "date", "clock")
USUAL_GAPS, RARE_GAPS = ",;|", "+/、\uff0c"  # between the items in a cell


def kind_of(cell: str) -> str:
    return str(found.lastgroup) if (found := KINDS.match(cell[:99])) else "word"


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell and cell != "?"]


def share(truths: Iterable[object]) -> float:
    counts = Counter(map(bool, truths))
    return counts[True] / max(counts.total(), 1)


class Field:
    """One column of a sample. `name` is None if there is no header."""

    def __init__(self, index: int, name: str | None, cells: Sequence[str]) -> None:
        self.index, self.name, self.cells, self.counts = index, name, cells, Counter(cells)
        del self.counts[""], self.counts["?"]
        self.size, self.distinct = self.counts.total(), len(self.counts)
        self.is_unique = self.size == self.distinct >= 0.75 * len(cells)
        self.is_flags = all(flag_word(cell) in FLAGS for cell in self.counts)
        # A sheet's merged cells are saved as a value that stands once, above blanks.
        self.is_merged = self.size == self.distinct and not self.is_unique and bool(cells[0])
        filled_down: Iterable[str] = accumulate(cells, lambda above, cell: cell or above)
        self.keys = list(filled_down) if self.is_merged else cells
        self.repeats = (len(cells) if self.is_merged else self.size) - self.distinct

    def named(self, *roles: str) -> bool:
        return self.name is not None and has_role(self.name, *roles)

    @cached_property
    def kind(self) -> str:
        """That of nine values in ten, or else "word"."""
        kinds = Counter(kind for kind in map(kind_of, list(self.counts)[:100]) if kind != "none")
        if kinds["decimal"] or kinds["code"]:
            kinds[max("decimal", "code", key=kinds.__getitem__)] += kinds.pop("whole", 0)
        return next((kind for kind, n in kinds.items() if n >= 0.9 * kinds.total() > 0), "word")

    @cached_property
    def serials(self) -> list[int]:
        """Their numbers, if the values are like 7, 12, 9 or T7, T12, T9."""
        cells = [cell for cell in self.counts if cell[-1].isdigit()]
        is_serial = self.kind in ("whole", "code") and are_serials(cells)
        return [int(re.sub(r"\D", "", cell)) for cell in cells] if is_serial else []

    @property
    def is_dense(self) -> bool:
        return self.distinct * 1.2 > max(own) - min(own) if (own := self.serials)[2:] else False

    @cached_property
    def in_runs(self) -> bool:
        runs = sum(1 for _ in groupby(filter(None, self.keys)))
        return min(self.distinct, self.repeats) > 1 and runs - self.distinct < 0.2 * self.repeats

    @property
    def is_uneven(self) -> bool:
        """Whether some values have more rows than others. The last may have been cut short."""
        return len({*[*self.counts.values()][:-1]}) > 1

    def variety(self, other: "Field") -> float:
        """Of the rows that repeat a value here, the share that bring a new one in `other`."""
        pairs = [*filter(all, {*zip(self.keys, other.keys, strict=True)})]
        return (len(pairs) - len(dict(pairs))) / max(self.repeats, 1)

    def fixes(self, other: "Field") -> bool:
        """Whether a value here tells the value there, as a product tells its price."""
        return self.variety(other) <= 0.05

    def steps(self, other: "Field") -> set[int]:
        """By how much whole numbers in `other` change between two rows with one value here."""
        rows = zip(self.keys, other.cells, strict=True) if other.kind == "whole" else ()
        runs = pairwise((key, int(cell[:18])) for key, cell in rows if cell.isdecimal())
        found = [later - earlier for (key, earlier), (same, later) in runs if key == same]
        return set(found) if found[3:] else {-1}

    @cached_property
    def lists(self) -> tuple[int, str]:
        """Points for the cells being lists, whose items recur; and their separator if so."""
        if self.counts and all(map(is_bracketed, self.counts)):
            return 5, ","
        text, best = "".join(self.counts), (0, "")
        for separator in filter(text.__contains__, USUAL_GAPS + RARE_GAPS):
            lists = [{*map(str.strip, parts_of(cell, separator))} for cell in self.counts]
            uses, long = Counter(chain.from_iterable(lists)), [s for s in lists if len(s) > 1]
            recur = share(uses[item] > 1 for item in chain.from_iterable(long)) > 0.5
            firsts = {cell.partition(separator)[0].strip() for cell in self.counts}
            vary = len({*map(len, lists)}) > 1 or any(len(items & firsts) > 1 for items in long)
            points = 2 * recur if separator in RARE_GAPS else 4 if recur else 1 + (separator != ",")
            are_lists = (vary or not lists[3:]) and len(long) > max(len(lists) / 5, 1)
            if (points and are_lists) or separator in USUAL_GAPS:
                best = max(best, (points * (are_lists and self.kind not in FIGURES), separator))
        return (4, " ") if " " in text and text.replace(" ", "").isdigit() else best


def _differ(rows: Iterable[list[str]]) -> bool:
    """In length. A few odd rows among many alike are faults in a table."""
    lengths = Counter(map(len, rows))
    return max(lengths.values(), default=0) < 0.8 * lengths.total()


class Sample:
    """The first rows below any header."""

    def __init__(self, rows: list[list[str]], header: Sequence[str] = ()) -> None:
        self.rows, self.header = rows, header
        self.counts = Counter(filled(chain.from_iterable(rows)))
        self.is_ragged = _differ(rows)

    @cached_property
    def fields(self) -> list[Field]:
        columns = list(zip_longest(self.header, *self.rows, fillvalue=""))
        while len(columns) > 1 and not any(columns[-1]):
            columns.pop()
        return [Field(i, c[0] if self.header else None, c[1:]) for i, c in enumerate(columns)]

    def is_apart(self, field: Field) -> bool:
        """Whether its values are in no other column."""
        return all(self.counts[cell] == count for cell, count in field.counts.items())

    @cached_property
    def is_uneven(self) -> bool:
        """Whether rows differ in length, or would without the blanks at their ends."""
        are_packed = (all(row[: len(filled(row))]) for row in self.rows)
        return self.is_ragged or (_differ(map(filled, self.rows)) and share(are_packed) >= 0.85)

    @cached_property
    def mixing(self) -> float:
        """The share of cells that are not in their value's commonest column."""
        homes = sorted((n, cell) for field in self.fields for cell, n in field.counts.items())
        return 1 - sum({cell: n for n, cell in homes}.values()) / max(self.counts.total(), 1)

    @cached_property
    def twice(self) -> float:
        """The share of rows that have some value twice, as no basket need."""
        return share(len(set(cells)) < len(cells) for cells in map(filled, self.rows))
