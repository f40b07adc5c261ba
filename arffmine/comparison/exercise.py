"""What reports are checked against: the data, and the miner, options and bins that were asked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from arffmine.comparison.explain.bins import class_for
from arffmine.comparison.parse.schemes import keywords_of
from arffmine.errors import AmbiguityError, ArffmineError, OptionError, holding_notes, note
from arffmine.filters.base import Filter
from arffmine.filters.prepare import PrepareOptions
from arffmine.filters.registry import parse_filter
from arffmine.io.options import ReadOptions
from arffmine.io.text.source import extension, is_file, source_name
from arffmine.model.dataset import Dataset
from arffmine.options import Settings
from arffmine.weka.associator import AssociatorOptions
from arffmine.weka.registry import CLASSES, associator


class LoadedTable(NamedTuple):
    """One reading of the data."""

    data: Dataset
    notes: list[str]  # held back until a report turns out to rest on this reading


def _filter(line: str) -> Filter:
    """It may be spelled as the marks spell it, where a plain Discretize is the unsupervised one."""
    line = re.sub(r"^\s*Discretize\b", "unsupervised Discretize", line)
    return parse_filter(re.sub(r"^\s*((?:un)?supervised)\s+", r"\1.attribute.", line))


class Exercise:
    def __init__(
        self,
        source: Any,
        reading: ReadOptions,
        preparing: PrepareOptions,
        miner: str | None = None,
        flags: Sequence[str] = (),
        keywords: Mapping[str, Any] = {},
        filters: Sequence[str] = (),
    ) -> None:
        """`source` must be one that can be read again. The miner's options are `flags` and
        `keywords`, which only a report's miner can make sense of."""
        self.source, self.preparing, self.miner = source, preparing, miner
        self._reading, self._flags, self._keywords = reading, flags, keywords
        self._filters = filters
        self._loaded: dict[object, LoadedTable | ArffmineError] = {}

    @property
    def name(self) -> str:
        return self.source.source if isinstance(self.source, Dataset) else source_name(self.source)

    @property
    def is_stated(self) -> bool:
        """Whether a run was asked for. If none was, any true report will do."""
        return bool(self.words)

    @property
    def words(self) -> str:
        keywords = (f"{name}={value!r}" for name, value in self._keywords.items())
        return " ".join(filter(None, [self.miner, *self._flags, *keywords, *self.preparing_words]))

    @property
    def preparing_words(self) -> list[str]:
        return [*(f'--filter "{one}"' for one in self._filters), *self.preparing.words()]

    @property
    def is_typed(self) -> bool:
        """Whether the data has booleans, as a DataFrame has, where Weka had words."""
        is_text = is_file(self.source) and extension(self.source) not in (".parquet", ".xlsx")
        return not (is_text or isinstance(self.source, Dataset))

    def options(self, miner: str) -> AssociatorOptions | None:
        """Those that were asked for, if any were. OptionError if the miner has no such options."""
        if not (self.miner or self._flags or self._keywords):
            return None
        group: type[AssociatorOptions] = associator(miner).options
        return Settings(keywords_of(self._flags, miner) | dict(self._keywords), group)[group]

    def check(self, miners: Sequence[str]) -> None:
        """Refuse data that cannot be read, and options that no miner has. `miners` are those of
        the reports, whose complaint is the likeliest to help."""
        failures = []
        every = [name for name in (*miners, *CLASSES.values()) if name in CLASSES.values()]
        for miner in [self.miner] if self.miner else dict.fromkeys(every):
            try:
                self.options(miner)
            except OptionError as failure:
                failures.append(failure)
            else:
                return self._check_data(miner)
        raise failures[0]

    def _check_data(self, miner: str) -> None:
        for loaded in self.readings(miner):
            with suppress(ArffmineError):
                self.prepared(loaded.data, miner)
                return
        self.prepared(loaded.data, miner)

    def prepared(self, data: Dataset, miner: str) -> Dataset:
        if not self.preparing_words:
            return data
        for one in map(_filter, self._filters):
            data = one.transform(data, class_for(one, data))
        return self._load(data, miner, ReadOptions(), self.preparing)

    def readings(self, miner: str) -> Iterator[LoadedTable]:
        """Each way in which the run may have read the data. The report shows which it was."""
        failures: list[ArffmineError] = []
        ways = self._ways()
        for way in ways:
            if isinstance(loaded := self._read(way, miner), LoadedTable):
                yield loaded
                continue
            failures.append(loaded)
            if isinstance(loaded, AmbiguityError) and way == self._reading:
                ways += [replace(self._reading, **offered.keywords) for offered in loaded.readings]
        if len(failures) == len(ways):
            raise failures[ways.index(self._reading)]

    def is_misread(self, data: Dataset, miner: str) -> bool:
        """Whether this is a table of the columns of a file that plainly holds baskets."""
        plain = self._read(self._reading, miner)
        return isinstance(plain, LoadedTable) and not set(plain.data.names) <= set(data.names)

    def show_notes(self, loaded: LoadedTable) -> None:
        while loaded.notes:
            note(loaded.notes.pop(0))

    def _ways(self) -> list[ReadOptions | None]:
        """None is the way of Weka's own CSVLoader, to which any file is a table."""
        reading, kind = self._reading, extension(self.source)
        if (
            kind == ".arff"
            or isinstance(self.source, Dataset)
            or reading.layout
            or reading.reshapes
        ):
            return [reading]
        is_plain = kind == ".csv" and reading == ReadOptions(encoding=reading.encoding)
        return [*[None] * is_plain, reading, replace(reading, layout="table")]

    def _read(self, way: ReadOptions | None, miner: str) -> LoadedTable | ArffmineError:
        if (way, miner) not in self._loaded:
            try:
                with holding_notes() as notes:
                    data = (
                        self._load(self.source, miner, way, PrepareOptions())
                        if way
                        else self._as_weka()
                    )
                self._loaded[way, miner] = LoadedTable(data, notes)
            except ArffmineError as failure:
                self._loaded[way, miner] = failure
        return self._loaded[way, miner]

    def _as_weka(self) -> Dataset:
        from arffmine.io.weka_csv import read_weka_csv

        return read_weka_csv(self.source, encoding=self._reading.encoding)

    def _load(
        self, source: Any, miner: str, reading: ReadOptions, preparing: PrepareOptions
    ) -> Dataset:
        found, keywords = associator(miner), vars(reading) | vars(preparing)
        with suppress(ArffmineError):  # GSP's id says which column to spare
            keywords |= vars(self.options(miner) or found.options())
        return found.load(source, Settings(keywords, found.options, ReadOptions, PrepareOptions))
