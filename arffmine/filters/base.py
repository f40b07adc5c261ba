"""What every filter shares: Weka's name for it, its echoed options, and attribute ranges."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from arffmine.errors import DataError, OptionError
from arffmine.java import java_double
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.options import Options, option

ATTRIBUTE = "weka.filters.unsupervised.attribute."
INSTANCE = "weka.filters.unsupervised.instance."

Converted = Iterable[tuple[Attribute, Column]]


class Filter(Options):
    """Read, then write.

    A subclass's first line is its summary. It declares its options in the order in which Weka
    echoes them.
    """

    weka_name: ClassVar[str] = "weka.filters.AllFilter"
    example: ClassVar[str] = ""  # options, for help
    lacks: ClassVar[tuple[str, ...]] = ("-spread-attribute-weight",)

    @classmethod
    def heading(cls) -> str:
        return cls.weka_name.rpartition(".")[2]

    @classmethod
    def summary(cls) -> str:
        return f"{super().heading()}."

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        return data

    def apply(self, data: Dataset, class_index: int | None = None) -> Dataset:
        """The filtered data, whose relation name records the filter as Weka's does."""
        filtered = self.transform(data, class_index)
        suffix = self.weka_name + "".join(map(str.strip, self.weka_words()))
        return replace(filtered, relation=f"{filtered.relation}-{suffix}")

    def check_plain(self, words: Sequence[str]) -> None:
        """Refuse the words of a command line that belong to no option."""
        if words:
            raise OptionError(
                f"{self.weka_name} takes only options, but got {words[0]!r}. "
                "The data is named with -i FILE."
            )

    def weka_words(self) -> Iterator[str]:
        for spec in self.specs:
            value = getattr(self, spec.name)
            if spec.flag and value is True:
                yield spec.flag
            elif spec.flag and not spec.is_switch and value != "":
                yield from (spec.flag, java_double(value) if type(value) is float else str(value))

    def specification(self) -> str:
        """The class name and every option, as one word of Weka's command line holds them."""
        return f"{self.weka_name} {' '.join(map(quoted_word, self.weka_words()))}"


def quoted_word(word: str) -> str:
    return '"' + re.sub(r"""(["'\\])""", r"\\\1", word) + '"' if " " in word else word


def invert_option() -> bool:
    return option("-V", False, "Take the attributes outside the range instead.")


def ignore_class_option() -> bool:
    return option("-unset-class-temporarily", False, "Treat the class like any other attribute.")


def convert_columns(
    data: Dataset, chosen: Iterable[int], convert: Callable[[Attribute, Column], Converted]
) -> Dataset:
    """Put what `convert` makes of each chosen attribute in its place."""
    wanted = set(chosen)
    if not wanted:
        return data
    pairs = [
        new
        for index, old in enumerate(zip(data.attributes, data.columns(), strict=True))
        for new in (convert(*old) if index in wanted else [old])
    ]
    return rebuilt(data, pairs)


def with_attributes(data: Dataset, kept: Sequence[int]) -> Dataset:
    """Only these attributes, in this order."""
    if not kept:
        raise DataError("No attribute would be left. Keep at least one.", source=data.source)
    pairs = list(zip(data.attributes, data.columns(), strict=True))
    return rebuilt(data, [pairs[index] for index in kept])


def rebuilt(data: Dataset, pairs: Sequence[tuple[Attribute, Column]]) -> Dataset:
    names: set[str] = set()
    for attribute, _ in pairs:
        if attribute.name in names:
            raise DataError(
                f"The result would have two attributes named {attribute.name!r}. "
                "Rename one, or list it once.",
                source=data.source,
            )
        names.add(attribute.name)
    return data.with_columns([pair[0] for pair in pairs], [pair[1] for pair in pairs])


def recoded(attribute: Attribute, column: Column, recode: Callable[[Array], Array]) -> Converted:
    """The new attribute with `recode` of each old value. What was left out stays left out."""
    values = recode(column.values).astype(attribute.dtype, copy=False)
    if column.rows is None:
        return [(attribute, Column(values))]
    fill = recode(np.array([column.fill], column.values.dtype)).astype(attribute.dtype)[0]
    return [(attribute, Column(values, column.rows, fill))]


def relabelled(
    attribute: Attribute, column: Column, becomes: Sequence[str | None], labels: Iterable[str]
) -> Converted:
    """The attribute with these `labels`. Each old label `becomes` one of them, or else missing."""
    new = nominal(attribute, dict.fromkeys(labels))
    code_of: dict[str | None, int] = {label: code for code, label in enumerate(new.labels)}
    codes = np.array([*(code_of.get(label, MISSING) for label in becomes), MISSING])
    return recoded(new, column, codes.take)


def nominal(like: Attribute, labels: Iterable[str], name: str | None = None) -> Attribute:
    return Attribute(name or like.name, "nominal", tuple(labels), weight=like.weight)


def occurring(column: Column, length: int) -> Array:
    """The listed values, and then the fill if any of the `length` rows holds it."""
    if len(column.values) == length:
        return column.values
    return np.hstack([column.values, np.array(column.fill, column.values.dtype)])


def weighted(column: Column, weights: Array) -> tuple[Array, Array]:
    """The values that occur, and the weight of the row or rows that hold each."""
    if column.rows is None or len(column.rows) == len(weights):
        return column.values, weights
    listed = weights[column.rows]
    return occurring(column, len(weights)), np.hstack([listed, weights.sum() - listed.sum()])


def is_missing(values: Array) -> Array:
    missing: Array = np.isnan(values) if values.dtype.kind == "f" else values == MISSING
    return missing


def row_weights(data: Dataset) -> Array:
    return np.ones(len(data)) if data.weights is None else data.weights
