"""What the names and the first rows of a grid show. These are clues; `detect` weighs them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, zip_longest

from arffmine.io.grids.cells import is_bracketed, parts_of
from arffmine.io.grids.numbers import DECIMAL_COMMA, are_serials, is_number
from arffmine.io.layouts.names import has_role as has_role, squashed as squashed
from arffmine.model.items import ABSENT_WORDS, PRESENT_WORDS

FLAGS = PRESENT_WORDS | ABSENT_WORDS
DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?/\d\d?$|\d\d?:\d\d")
CLOCK_ALONE = re.compile(r"\d\d?:\d\d")


def flag_word(cell: str) -> str:
    """In lower case, and with 1.00 as 1."""
    return f"{abs(float(cell)):g}" if is_number(cell) and float(cell) in (0, 1) else cell.lower()


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell and cell != "?"]


def share(truths: Iterable[object]) -> float:
    counts = Counter(map(bool, truths))
    return counts[True] / max(counts.total(), 1)


def count_from_one(names: Sequence[str]) -> bool:
    """Whether they are like Item1, Item2 or 0, 1, 2. The first may have had another name."""
    names = list(map(squashed, names))
    counts = len(names) > 1 and are_serials(names, counting=True)
    return counts and bool(re.fullmatch(r"0|1|\D+0*[0-3]", names[0]))


def item_separator(cells: Sequence[str], *, plural: bool) -> str | None:
    """What parts the items, if these cells are lists. "SALT, FINE" among names is not one."""
    cells = filled(cells)
    if cells and all(map(is_bracketed, cells)):
        return ","
    for separator in ",;|":
        lists = [parts_of(cell, separator) for cell in set(cells)]
        parts = Counter(part.strip() for parts in lists for part in set(parts))
        several = [[part.strip() for part in one] for one in lists if len(one) > 1]
        recur = share(parts[part] > 1 for part in chain.from_iterable(several))
        if several and (plural or (recur > 0.5 and len(several) > len(lists) / 5)):
            return separator
    spaced = [cell for cell in cells if " " in cell]
    return " " if spaced and all(cell.replace(" ", "").isdigit() for cell in cells) else None


class Sample:
    """The first rows below any header."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows

    @cached_property
    def columns(self) -> list[list[str]]:
        """The filled cells of each column."""
        return [filled(column) for column in zip_longest(*self.rows, fillvalue="")]

    def column(self, index: int) -> list[str]:
        return self.columns[index] if index < len(self.columns) else []

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.columns))

    def without(self, indices: Iterable[int | None]) -> "Sample":
        gone = set(indices)
        return Sample([[c for i, c in enumerate(row) if i not in gone] for row in self.rows])

    @property
    def is_ragged(self) -> bool:
        """A few odd rows among many alike are faults in a table."""
        lengths = Counter(map(len, self.rows))
        return max(lengths.values(), default=0) < 0.8 * len(self.rows)

    @property
    def is_padded(self) -> bool:
        return len({len(filled(row)) for row in self.rows}) > 1 and all(
            all(row[: len(filled(row))]) for row in self.rows
        )

    @cached_property
    def numeric_share(self) -> float:
        numbers = sum(count for cell, count in self.counts.items() if is_number(cell))
        return numbers / max(self.counts.total(), 1)

    @cached_property
    def mixes_columns(self) -> bool:
        """Whether values turn up in any column but seldom twice in a row, as items do."""
        at_home: Counter[str] = Counter()  # how often each is in its commonest column
        for column in self.columns:
            for cell, count in Counter(column).items():
                at_home[cell] = max(at_home[cell], count)
        repeats = share(len(set(cells)) < len(cells) for cells in map(filled, self.rows))
        return at_home.total() < 0.9 * self.counts.total() and repeats < 0.2

    @property
    def has_decimal_commas(self) -> bool:
        return any(map(re.compile(DECIMAL_COMMA).fullmatch, self.counts))

    def repeats(self, index: int) -> bool:
        return len(set(self.column(index))) < len(self.column(index))

    def is_merged(self, index: int) -> bool:
        """Whether each value stands once, above blanks, as a sheet's merged cells are saved."""
        cells = [row[index] for row in self.rows if len(row) > index and any(row)]
        has_blanks = len(cells) > 2 and bool(cells[0]) and cells.count("") > len(cells) / 4
        return has_blanks and not self.repeats(index)

    def is_apart(self, index: int) -> bool:
        """Whether a column's values are in no other column."""
        return all(self.counts[cell] == n for cell, n in Counter(self.column(index)).items())

    def holds_numbers(self, index: int) -> bool:
        return share(map(is_number, self.column(index))) > 0.9

    def holds_dates(self, index: int) -> bool:
        return share(map(DATE.match, self.column(index))) > 0.9

    def flag_share(self, index: int) -> float:
        """How much of a column is yes/no words. An empty column counts as all."""
        counts = Counter(self.column(index))
        others = sum(count for cell, count in counts.items() if flag_word(cell) not in FLAGS)
        return 1 - others / max(counts.total(), 1)
