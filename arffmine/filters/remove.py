"""Filters that drop or reorder attributes, or drop rows."""

from collections import Counter
from functools import partial

import numpy as np

from arffmine.errors import DataError
from arffmine.filters.base import (
    ATTRIBUTE,
    INSTANCE,
    Filter,
    Fitted,
    LearningFilter,
    attribute_option,
    convert_columns,
    is_missing,
    rebuilt,
    relabelled,
    weighing,
    with_attributes,
)
from arffmine.model.dataset import Attribute, Column, Dataset, Kind
from arffmine.model.positions import attribute_index, in_range, range_option, span_ends
from arffmine.options import number, option


class Remove(Filter):
    """Drop or keep attributes."""

    weka_name = ATTRIBUTE + "Remove"
    example = "-R 1,last"

    invert: bool = option("-V", False, "Keep only the range, in the order listed.")
    attributes: str = range_option("", "The attributes to drop.")

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        kept = in_range(self.attributes, len(data.attributes), not self.invert)
        return with_attributes(data, kept)


class RemoveType(Filter):
    """Drop or keep the attributes of one type."""

    weka_name = ATTRIBUTE + "RemoveType"
    example = "-T numeric"

    invert: bool = option("-V", False, "Keep only this type, and the class.")
    type: Kind = option("-T", "string", "The type to drop.")

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        kept = [
            index
            for index, attribute in enumerate(data.attributes)
            if index == class_index or (attribute.kind == self.type) == self.invert
        ]
        return with_attributes(data, kept)


class RemoveUseless(LearningFilter):
    """Drop the attributes that never vary, and the nominal ones that vary too much."""

    weka_name = ATTRIBUTE + "RemoveUseless"

    max_variance: float = option(
        "-M",
        99.0,
        "Drop a nominal attribute with more distinct values than this, per 100 known values.",
        parse=lambda percent: float(int(number(percent, float))),  # Weka drops the decimals
    )

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        counted = weighing(np.ones(len(data)))

        def is_useful(attribute: Attribute, column: Column) -> bool:
            values, rows = counted(column)
            known = ~is_missing(values)
            values = values[known]
            if not len(values) or values.min() == values.max():
                return False
            if attribute.kind != "nominal":
                return True
            distinct = np.count_nonzero(np.bincount(values))
            return bool(distinct * 100 / rows[known].sum() <= self.max_variance)

        pairs = enumerate(zip(data.attributes, data.columns(), strict=True))
        kept = [index for index, pair in pairs if index == class_index or is_useful(*pair)]
        return Fitted.by(partial(with_attributes, kept=kept), data)


class Reorder(Filter):
    """Put the attributes in another order."""

    weka_name = ATTRIBUTE + "Reorder"
    example = "-R 2-last,1"

    attributes: str = range_option(
        "first-last", "The new order. last-first runs backwards. What is not listed is dropped."
    )

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        order = self._order(data)
        if len(set(order)) == len(order):
            return with_attributes(data, order)
        columns, copies, pairs = list(data.columns()), Counter[int](), []
        for index in order:  # once any attribute repeats, Weka numbers them all
            copies[index] += 1
            attribute = data.attributes[index]
            name = f"{attribute.name}_{copies[index]}"
            pairs.append((attribute._replace(name=name), columns[index]))
        return rebuilt(data, pairs)

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        place: dict[int | None, int] = {old: new for new, old in enumerate(self._order(data))}
        return super().fit(data, class_index)._replace(class_index=place.get(class_index))

    def _order(self, data: Dataset) -> list[int]:
        order: list[int] = []
        for start, end in span_ends(self.attributes, len(data.attributes)):
            order += range(start, end + 1) if start <= end else range(start, end - 1, -1)
        return order


class RemoveWithValues(LearningFilter):
    """Drop the rows that have some labels, or a number below a limit."""

    weka_name = INSTANCE + "RemoveWithValues"
    example = "-C 1 -L 2,3"

    split_point: float = option("-S", 0.0, "For a number or date: drop the rows below this.")
    attribute: str = attribute_option("The attribute to test")
    labels: str = range_option(
        "first-last", "Remove the rows with these labels, given by position.", "-L"
    )
    invert: bool = option("-V", False, "Keep those rows, and drop the others.")
    match_missing: bool = option("-M", False, "Also drop the rows where it is missing.")
    modify_header: bool = option("-H", False, "Take the dropped labels out of the header too.")
    first_file_only: bool = option("-F", False, "In batch mode, drop no rows of the second file.")

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        later = self._relabelled if self.first_file_only else self._filtered
        return Fitted(self._filtered(data), later)

    def _filtered(self, data: Dataset) -> Dataset:
        index = self._index(data)
        attribute, values = data.attributes[index], data.column(index)
        if attribute.is_number:
            stays = (values < self.split_point) == self.invert
        else:
            stays = np.isin(values, self._kept_labels(attribute))
        stays[is_missing(values)] = not self.match_missing
        return self._relabelled(data.take(stays.nonzero()[0]))

    def _relabelled(self, data: Dataset) -> Dataset:
        attribute = data.attributes[index := self._index(data)]
        if attribute.is_number or not self.modify_header:
            return data
        kept = [attribute.labels[code] for code in self._kept_labels(attribute)]
        return convert_columns(data, [index], partial(relabelled, labels=kept))

    def _kept_labels(self, attribute: Attribute) -> list[int]:
        noun = f"label of {attribute.name!r}"
        return in_range(self.labels, len(attribute.labels), not self.invert, noun)

    def _index(self, data: Dataset) -> int:
        index = attribute_index(self.attribute, data.names, weka=True, source=data.source)
        name, kind, *_ = data.attributes[index]
        if kind in ("string", "relational"):
            raise DataError(
                f"RemoveWithValues tests labels, numbers or dates, but {name!r} is {kind}. "
                "Name another attribute with -C, or apply StringToNominal first.",
                source=data.source,
            )
        return index
