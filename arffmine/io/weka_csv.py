"""CSV as Weka's CSVLoader types it, and as its CSVSaver writes it."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arffmine.errors import DataError, OptionError, note
from arffmine.io.arff.dates import date_pattern
from arffmine.io.arff.syntax import Unreadable, java_number, quote, shown
from arffmine.io.arff.writer import row_chunks
from arffmine.io.grids.delimited import Dialect, read_columns
from arffmine.io.grids.numbers import first_changed
from arffmine.io.text.dictionary import DictionaryColumn, pick, renumber
from arffmine.io.text.numerals import number_text
from arffmine.io.text.source import Source, source_name
from arffmine.io.text.texts import floats, matches
from arffmine.model.arrays import Array
from arffmine.model.dataset import DEFAULT_DATE_FORMAT, Attribute, Dataset, Kind
from arffmine.model.positions import SPAN, attribute_index, in_range, range_option
from arffmine.options import Options, option
from arffmine.wording import counted

PLAIN_NUMBER = r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"


def _separator(word: object) -> str:
    character = "\t" if word in (r"\t", "tab") else str(word)
    if len(character) != 1 or character in "\"'\\\r\n":
        raise ValueError(r"one character that is not a quote, or \t")
    return character


def _enclosures(word: object) -> str:
    if set(str(word).split(",")) not in ({'"'}, {'"', "'"}):
        raise ValueError("the double quote, alone or with the single quote")
    return str(word)


class CsvOptions(Options):
    """What the loader and the saver share."""

    separator: str = option(
        "-F",
        ",",
        r"The separator; \t is a tab.",
        metavar="CHAR",
        parse=_separator,
        default_in_words="a comma",
    )
    missing: str = option(
        "-M", "?", "What stands for a missing value.", default_in_words="a question mark"
    )


class LoaderOptions(CsvOptions):
    """CSVLoader"""

    no_header: bool = option("-H", False, "The first row is data. The names are att1, att2...")
    nominal: str = range_option("", "Make these columns nominal.", "-N")
    labels: tuple[str, ...] = option(
        "-L", (), "Make columns nominal, with these labels first.", metavar="COLUMNS:A,B"
    )
    string: str = range_option("", "Make these columns strings.", "-S")
    date: str = range_option("", "Make these columns dates.", "-D")
    date_format: str = option("-format", DEFAULT_DATE_FORMAT, "The Java pattern of the dates.")
    numeric: str = range_option("", "Make these columns numeric, unless they hold text.", "-R")
    enclosures: str = option(
        "-E", "\",'", "The quote characters.", parse=_enclosures, default_in_words="both quotes"
    )
    buffer: int = option("-B", 100, "Has no effect: types come from the whole file.")


class SaverOptions(CsvOptions):
    """CSVSaver"""

    no_header: bool = option("-N", False, "Write no header row.")


DEFAULTS = LoaderOptions()


def read_weka_csv(
    source: Source, options: LoaderOptions = DEFAULTS, *, encoding: str | None = None
) -> Dataset:
    name = source_name(source)
    dialect = Dialect(options.separator, single_quotes="'" in options.enclosures)
    first_row, columns = read_columns(
        source, dialect, encoding, header=not options.no_header, loose_numbers=True
    )
    if len(first_row) == 1 and (other := re.search("[;\t|]", first_row[0])):
        note(f"{name}: Read as one column. If {other[0]!r} is the separator, use CSVLoader -F.")
    names = _names([""] * len(columns) if options.no_header else first_row, name)
    typed, losses = [], []
    for column, cells in zip(_declared(names, options), columns, strict=True):
        try:
            typed.append(_typed(column, cells, options.missing))
        except Unreadable as fault:
            raise DataError(f"In the column {column.name!r}, {fault}", source=name) from None
        if loss := _loss(typed[-1][0], cells, typed[-1][1]):
            losses.append(loss)
    if losses:
        more = f" {counted(len(losses) - 1, 'more columns')} changed too." * (len(losses) > 1)
        note(f"{name}: As in Weka, {losses[0]}{more}")
    stem = re.sub(r"(?i)\.csv(\.gz)?$", "", os.path.basename(name))
    attributes, values = zip(*typed, strict=True)
    return Dataset("stream" if source == "-" else stem, attributes, values, source=name)


def _names(header: Sequence[str], source: str) -> list[str]:
    names = [name if name.strip() else f"att{place}" for place, name in enumerate(header, 1)]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        problem = f"{count} columns are named {name!r}. Rename one, or use CSVLoader -H."
        raise DataError(problem, source=source, line=1)
    return names


class _Declared(NamedTuple):
    """What the options say of a column."""

    name: str
    kind: Kind | None = None
    labels: tuple[str, ...] = ()
    date_format: str = ""


def _declared(names: Sequence[str], options: LoaderOptions) -> list[_Declared]:
    """Where options disagree on a column, the later one here wins."""
    columns = list(map(_Declared, names))
    kinds: tuple[Kind, ...] = ("numeric", "date", "string", "nominal")
    for kind in kinds:
        for index in in_range(getattr(options, kind), len(names)):
            columns[index] = _Declared(names[index], kind, date_format=options.date_format)
    for entry in options.labels:
        which, colon, labels = entry.partition(":")
        if not (which and colon and labels):
            raise OptionError(f"-L needs columns and labels, such as 2:low,high, not {entry!r}.")
        listed = [which] if which in names else which.split(",")
        is_named = not all(map(SPAN.fullmatch, which.split(",")))
        named = [attribute_index(name, names, noun="column") for name in listed if is_named]
        for index in named or in_range(which, len(names)):
            columns[index] = _Declared(names[index], "nominal", tuple(labels.split(",")))
    return columns


def _typed(column: _Declared, cells: DictionaryColumn, missing: str) -> tuple[Attribute, Array]:
    """The first value decides: text makes labels, and a number that text follows makes strings."""
    name, kind, labels, pattern = column
    if kind in (None, "numeric") and (numbers := _packed_numbers(cells.texts, missing)) is not None:
        return Attribute(name, "numeric"), numbers[cells.codes]
    is_missing = matches(cells.texts, rf"[\x00- ]*|{re.escape(missing)}")
    codes, texts, _ = cells.keeping((~is_missing).nonzero()[0])
    if kind is None and len(texts):
        kind = "nominal" if java_number(texts[0]) is None else "numeric"
    if kind == "date":
        moments = date_pattern(pattern).read_all(list(texts)) if len(texts) else np.zeros(0)
        return Attribute(name, kind, date_format=pattern), np.hstack([moments, np.nan])[codes]
    if kind == "numeric" and (numbers := _numbers(texts)) is not None:
        return Attribute(name, kind), numbers[codes]
    united = DictionaryColumn.of(
        [*labels, *texts]
    )  # a column that began as numbers may repeat texts
    codes = renumber(codes, united.codes[len(labels) :], len(united.texts))
    if kind == "nominal":
        return Attribute(name, kind, tuple(united.texts) or ("*unknown*",)), codes
    return Attribute(name, "string", tuple(united.texts)), codes


def _loss(attribute: Attribute, cells: DictionaryColumn, values: Array) -> str | None:
    """A cell that the attribute's type cannot hold as it was typed, and the cure."""
    name = attribute.name
    if attribute.kind == "date":
        cut = next(filter(date_pattern(attribute.date_format).leaves_out, cells.texts), None)
        return cut and f"the end of {shown(cut)} in {name!r} is dropped. Add it to -format."
    if attribute.kind != "numeric":
        return None
    of_text = np.full(len(cells.texts), np.nan)
    of_text[cells.codes] = values
    text = first_changed(cells.texts, of_text)
    return text and (
        f"{shown(text)} in {name!r} becomes the number {number_text(java_number(text) or 0, None)}."
        " To keep it, make the column nominal with CSVLoader -N."
    )


def _packed_numbers(texts: Sequence[str], missing: str) -> Array | None:
    """The short way, for a large file's column of plain numbers."""
    if isinstance(texts, list | tuple):
        return None
    from arffmine.io.text.arrow import ArrowTexts

    return ArrowTexts.of(texts).numbers(["", missing])


def _numbers(texts: Sequence[str]) -> Array | None:
    """Each text's number, and a last NaN; or None if one is no number."""
    numbers = np.full(len(texts) + 1, np.nan)
    is_plain = matches(texts, PLAIN_NUMBER)
    plain, others = is_plain.nonzero()[0], (~is_plain).nonzero()[0]
    for index, number in zip(others, map(java_number, pick(texts, others)), strict=True):
        if number is None:
            return None
        numbers[index] = number
    numbers[plain] = floats(pick(texts, plain))
    return numbers


def csv_chunks(
    data: Dataset, options: SaverOptions, decimals: int, *, quote_names: bool
) -> Iterator[bytes]:
    """ARFF's dense rows under a header. Weka quotes the names only when it writes to a file."""
    if data.weights is not None and (data.weights != 1).any():
        raise DataError(
            "CSV cannot hold row weights. Remove them, or use ArffSaver.", source=data.source
        )
    separator = options.separator

    def heading(name: str) -> str:
        splits = not {separator, "\n", "\r"}.isdisjoint(name)  # Weka leaves even these bare
        quoted = quote(name) if quote_names or splits else name
        return f"'{name}'" if splits and quoted == name else quoted

    if not options.no_header:
        yield (separator.join(map(heading, data.names)) + "\n").encode(errors="replace")
    for rows in row_chunks(replace(data, sparse_rows=None), decimals):
        yield _respelled(rows, separator.encode(), (options.missing or "?").encode())


def _respelled(rows: bytes, separator: bytes, missing: bytes) -> bytes:
    """ARFF rows with another separator and another mark for a missing value.

    The bytes FF and FE, which UTF-8 lacks, hold the places of quoted cells and missing values.
    """
    if (separator, missing) == (b",", b"?"):
        return rows
    parts = re.split(rb"('[^'\\]*(?:\\.[^'\\]*)*')", rows)
    bare = re.sub(rb"\?(?<![^,\n]\?)(?=[,\n])", b"\xfe", b"\xff".join(parts[::2]))
    if separator != b"," and separator in bare:
        bare = re.sub(rb"(?<![^,\n])[^,\n]*%s[^,\n]*" % re.escape(separator), rb"'\g<0>'", bare)
    parts[::2] = bare.replace(b",", separator).replace(b"\xfe", missing).split(b"\xff")
    return b"".join(parts)
