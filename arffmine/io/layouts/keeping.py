"""Choosing rows by `--keep`, and finding each basket's value in the column of `--by`."""

import operator
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from arffmine.errors import AmbiguityError, DataError, OptionError
from arffmine.io.grids.grouping import in_label_order
from arffmine.io.grids.numbers import DECIMAL_COMMA, is_number, numbers_in
from arffmine.io.grids.typed import texts_of
from arffmine.io.layouts.sample import kind_of
from arffmine.io.options import Context, Outline, ReadOptions
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.texts import matches
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Dataset
from arffmine.model.positions import attribute_index
from arffmine.model.transactions import Data
from arffmine.wording import counted, some_of, suggestion

if TYPE_CHECKING:
    from arffmine.io.grids.times import TimeError

SECONDS_A_DAY = 86_400
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
CONDITION = r"(?s)\s*(.+?)\s*(<=|>=|!=|<>|==?|<|>)\s*(.*?)\s*"
BETWEEN_CONDITIONS = r",(?=[^,]*[<>=])"
Columns = Mapping[int, DictionaryColumn]  # by position in the grid; a cell for each row


class Loaded(NamedTuple):
    data: Data
    segments: DictionaryColumn | None = None  # each basket's value in the column of `--by`
    outline: Outline | None = None  # of its plan, if it needed one
    names: Sequence[str] = ()  # its header


class Condition(NamedTuple):
    column: int
    relation: str
    value: str


class Chooser:
    """What is asked of the columns that need not be items."""

    def __init__(
        self, names: Sequence[str], options: ReadOptions, job: Context, source: str
    ) -> None:
        self.names, self.options, self.source = names, options, source
        texts = (text for word in options.keep for text in re.split(BETWEEN_CONDITIONS, word))
        self.conditions = list(map(self._condition, texts))
        self.by = None if job.by is None else self.position(job.by)
        self._is_part = job.is_part  # so the rows that are wanted may be in another file

    @property
    def columns(self) -> list[int]:
        by = [] if self.by is None else [self.by]
        return list(dict.fromkeys([*(condition.column for condition in self.conditions), *by]))

    def position(self, word: str) -> int:
        return attribute_index(word, self.names, noun="column", source=self.source)

    def kept(self, columns: Columns, remarks: list[str]) -> Array | None:
        """Which rows meet every condition; None if there is no condition."""
        if not self.conditions:
            return None
        kept: Array = np.all([self._meets(c, columns[c.column]) for c in self.conditions], axis=0)
        if not (kept.any() or self._is_part):
            raise DataError("No row meets all of --keep. Ask for less.", source=self.source)
        remarks.append(f"--keep left out {counted(int((~kept).sum()), 'rows')}.")
        return kept

    def segments(
        self, columns: Columns, owners: Array, ids: Sequence[str]
    ) -> DictionaryColumn | None:
        """The one value of each owner, given each row's owner or MISSING."""
        if self.by is None:
            return None
        return one_value_each(columns[self.by], owners, ids, self.names[self.by], self.source)

    def _condition(self, text: str) -> Condition:
        if not (found := re.fullmatch(CONDITION, text)):
            raise OptionError(
                f'--keep needs conditions such as "Country = France, Price > 0", not {text!r}.'
            )
        name, relation, value = (re.sub(r"""^(["'])(.*)\1$""", r"\2", g) for g in found.groups())
        return Condition(self.position(name), relation, value)

    def _meets(self, condition: Condition, column: DictionaryColumn) -> Array:
        """A blank cell is equal to `?` or to nothing, and is neither less nor more."""
        (index, relation, value), texts = condition, list(column.texts)
        is_date = kind_of(value) == "date" and value not in texts
        if relation in ORDERS or is_date:
            values = self._values([*texts, value], self.names[index])
            of_text = np.hstack([ORDERS.get(relation, operator.eq)(values[:-1], values[-1]), False])
        else:
            of_text = self._are_equal(texts, value, self.names[index])
        met: Array = of_text[column.codes] != (relation in ("!=", "<>"))
        return met

    def _are_equal(self, texts: list[str], value: str, name: str) -> Array:
        known = [*map(_plain, texts), ""]
        wanted = [value] if _plain(value) in known else value.split("|")
        for word in wanted:
            if _plain(word) not in known and not (is_number(word) or self._is_part):
                cure = suggestion(word, texts) or f" It has {some_of(texts)}."
                raise OptionError(f"{name!r} has no value {word!r}.{cure}", source=self.source)
        plain = {*map(_plain, wanted)}
        return np.array([text in plain for text in known])

    def _values(self, texts: list[str], name: str) -> Array:
        """As numbers, or else as times. The last is the user's."""
        from arffmine.io.grids.times import TimeError, parse_times

        if is_number(texts[-1]):
            bare = [text.strip("$€£ \xa0") for text in texts[:-1]]
            numbers = numbers_in(bare, decimal_comma=bool(matches(bare, DECIMAL_COMMA).any()))
            for at in numbers.others[:1]:
                problem = f"--keep cannot compare {texts[at]!r:.60} under {name!r} with a number."
                raise DataError(problem, source=self.source)
            return np.hstack([numbers.values, float(texts[-1])])
        try:
            values, dated = parse_times(texts, self.options.date_order)
        except TimeError as odd:
            raise time_problem(odd, DataError("", source=self.source)) from None
        is_day = dated and ":" not in texts[-1]  # a date alone means the whole day
        return values // SECONDS_A_DAY if is_day else values


def time_problem(odd: "TimeError", place: DataError) -> DataError:
    """`place` is an error with no words of its own, but the source and the row."""
    problem = f"{place.problem}The time {odd.text!r:.60} {odd.problem}"
    if odd.readings:
        return AmbiguityError(problem, odd.readings, source=place.source, line=place.line)
    return DataError(problem, source=place.source, line=place.line)


def _plain(text: str) -> str:
    """Letter case does not matter, and 2.0 is 2."""
    text = text.strip().casefold()
    return "" if text == "?" else re.sub(r"^(-?\d+)(?:\.0+|(\.\d*[1-9])0+)$", r"\1\2", text)


def one_value_each(
    column: DictionaryColumn, owners: Array, ids: Sequence[str], name: str, source: str
) -> DictionaryColumn:
    rows = ((owners >= 0) & (column.codes >= 0)).nonzero()[0]
    codes = np.full(len(ids), MISSING, column.codes.dtype)
    codes[owners[rows]] = column.codes[rows]
    for row in rows[codes[owners[rows]] != column.codes[rows]][:1]:
        one, other = column.texts[column.codes[row]], column.texts[codes[owners[row]]]
        raise DataError(
            f"The basket {ids[owners[row]]!r} has both {one!r} and {other!r} under {name!r}. "
            "Give --by a column that has one value in each basket.",
            source=source,
        )
    return in_label_order(DictionaryColumn(codes, column.texts).compact())


def chosen_table(
    data: Dataset,
    places: Sequence[int],
    chooser: Chooser,
    remarks: list[str],
    hidden: Collection[int] = (),
) -> Loaded:
    """`places` has each attribute's column in the grid. The `hidden` only serve to choose."""
    if chooser.options.quantity_column or chooser.options.names:
        raise OptionError(
            "--quantity and --names are for baskets, but this is a table. Give --id and --item.",
            source=data.source,
        )
    if not chooser.columns:
        return Loaded(data)
    columns = {place: texts_of(data, places.index(place)) for place in chooser.columns}
    kept = chooser.kept(columns, remarks)
    rows = slice(None) if kept is None else kept.nonzero()[0]
    left = [at for at, place in enumerate(places) if place not in (*hidden, chooser.by)]
    cells = list(data.columns())
    data = data.with_columns([data.attributes[at] for at in left], [cells[at] for at in left])
    segments = (
        None if chooser.by is None else in_label_order(columns[chooser.by].take(rows).compact())
    )
    numbers = None if isinstance(rows, slice) else rows + 1
    return Loaded(replace(data.take(rows), row_numbers=numbers), segments)
