"""Filters that change an attribute's type."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from arffmine.filters.base import (
    ATTRIBUTE,
    Converted,
    Filter,
    Fitted,
    convert_columns,
    ignore_class_option,
    invert_option,
    nominal,
    occurring,
    recoded,
    relabelled,
    spread_option,
)
from arffmine.filters.bins import Values
from arffmine.filters.cuts import DECIMALS
from arffmine.io.arff.dates import date_pattern
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.numerals import number_strings
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.model.items import item_name
from arffmine.model.positions import in_range, range_option
from arffmine.options import option

TO_CONVERT = "The attributes to convert."


class _ToNominal(Filter):
    """Makes labels of values. A later table gets the first one's, and a new value is missing."""

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        first = self.transform(data, class_index)
        made = {
            a.name: a.labels
            for a, old in zip(first.attributes, data.attributes, strict=True)
            if a.kind != old.kind
        }

        def later(table: Dataset) -> Dataset:
            return convert_columns(
                self.transform(table, class_index),
                (index for index, name in enumerate(table.names) if name in made),
                lambda attribute, column: relabelled(attribute, column, made[attribute.name]),
            )

        return Fitted(first, later)


class NumericToNominal(_ToNominal):
    """Make a label of each number."""

    weka_name = ATTRIBUTE + "NumericToNominal"

    attributes: str = range_option("first-last", TO_CONVERT)
    invert: bool = invert_option()

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        def convert(attribute: Attribute, column: Column) -> Converted:
            distinct = np.unique(occurring(column, len(data)))
            distinct = distinct[~np.isnan(distinct)]
            bins = Values(tuple(distinct.tolist()), tuple(_printed(attribute, distinct)))
            return bins.convert(attribute, column)

        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        return convert_columns(data, (i for i in chosen if data.attributes[i].is_number), convert)


def _printed(attribute: Attribute, values: Array) -> list[str]:
    if attribute.kind == "date":
        return date_pattern(attribute.date_format).write_all(values)
    return number_strings(values, DECIMALS, before=",").text().decode().split(",")[1:]


class StringToNominal(_ToNominal):
    """Make a label of each string."""

    weka_name = ATTRIBUTE + "StringToNominal"

    attributes: str = range_option("last", TO_CONVERT)
    invert: bool = invert_option()

    def check_plain(self, words: Sequence[str]) -> None:
        """In Weka, this filter's -V needs a word after it, which means nothing."""
        super().check_plain(words[self.invert :])

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        def convert(attribute: Attribute, column: Column) -> Converted:
            codes, labels, _ = DictionaryColumn(
                occurring(column, len(data)), attribute.labels
            ).compact()
            listed = len(column.values)
            fill = codes[listed] if listed < len(codes) else MISSING
            return [(nominal(attribute, labels), Column(codes[:listed], column.rows, fill))]

        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        strings = (index for index in chosen if data.attributes[index].kind == "string")
        return convert_columns(data, strings, convert)


class NumericToBinary(Filter):
    """Turn numbers into zero or not zero."""

    weka_name = ATTRIBUTE + "NumericToBinary"

    attributes: str = range_option("first-last", TO_CONVERT)
    invert: bool = invert_option()
    ignore_class: bool = ignore_class_option()

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        return super().fit(data, class_index)._replace(class_index=class_index)

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        def convert(attribute: Attribute, column: Column) -> Converted:
            binary = nominal(attribute, "01", f"{attribute.name}_binarized")
            return recoded(binary, column, lambda x: np.where(np.isnan(x), MISSING, x != 0))

        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        spared = None if self.ignore_class else class_index
        numbers = (i for i in chosen if data.attributes[i].is_number and i != spared)
        return convert_columns(data, numbers, convert)


class NominalToBinary(Filter):
    """Make an attribute of each label."""

    weka_name = ATTRIBUTE + "NominalToBinary"

    as_nominal: bool = option("-N", False, "Make {f,t} attributes, not numeric ones.")
    expand_all: bool = option("-A", False, "Also expand attributes of one or two labels.")
    attributes: str = range_option("first-last", TO_CONVERT)
    invert: bool = invert_option()
    spread_weight: bool = spread_option()

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        chosen = in_range(self.attributes, len(data.attributes), self.invert)
        labelled = (i for i in chosen if data.attributes[i].kind == "nominal" and i != class_index)
        return convert_columns(data, labelled, self._indicators)

    def _indicators(self, attribute: Attribute, column: Column) -> Converted:
        names = dict(enumerate(item_name(attribute.name, label) for label in attribute.labels))
        if len(names) <= 2 and not self.expand_all:
            if self.as_nominal:
                yield attribute, column
                return
            names = {1: names.get(1, attribute.name)}
        for code, name in names.items():
            weight = attribute.weight / (len(names) if self.spread_weight else 1)
            numeric = Attribute(name, "numeric", weight=weight)
            indicator = nominal(numeric, "ft") if self.as_nominal else numeric
            yield from recoded(indicator, column, partial(self._is_label, code))

    def _is_label(self, code: int, codes: Array) -> Array:
        return np.where(codes == MISSING, MISSING if self.as_nominal else np.nan, codes == code)
