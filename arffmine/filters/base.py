"""What every filter shares: Weka's name for it, its echoed options, and attribute ranges."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

import numpy as np

from arffmine.errors import DataError, OptionError
from arffmine.java import java_double
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Attribute, Column, Dataset
from arffmine.options import Options, option

ATTRIBUTE = "weka.filters.unsupervised.attribute."
INSTANCE = "weka.filters.unsupervised.instance."

Converted = Iterable[tuple[Attribute, Column]]
Convert = Callable[[Attribute, Column], Converted]


class Fitted(NamedTuple):
    """A filter's result, and the same change for any later table with the same attributes."""

    data: Dataset
    later: Callable[[Dataset], Dataset]
    class_index: int | None = None  # in `data`. If `fit` does not say, `train` goes by its name

    @classmethod
    def by(cls, change: Callable[[Dataset], Dataset], data: Dataset) -> "Fitted":
        return cls(change(data), change)


class Filter(Options):
    """Read, then write.

    A subclass's first line is its summary. It declares its options in the order in which Weka
    echoes them.
    """

    weka_name: ClassVar[str] = "weka.filters.AllFilter"
    example: ClassVar[str] = ""  # options, for help

    @classmethod
    def heading(cls) -> str:
        return cls.weka_name.rpartition(".")[2]

    @classmethod
    def summary(cls) -> str:
        return f"{super().heading()}."

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        return data

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        """This serves a filter that looks only at the attributes, and so learns nothing."""
        return Fitted.by(lambda table: self.transform(table, class_index), data)

    def train(self, data: Dataset, class_index: int | None = None) -> Fitted:
        """As `fit`, with a relation name that records the filter as Weka's does."""
        first, later, new_class = self.fit(data, class_index)
        relation = f"{first.relation}-{self.weka_name}{''.join(map(str.strip, self.weka_words()))}"
        if new_class is None and class_index is not None:
            place = {name: index for index, name in enumerate(first.names)}
            new_class = place.get(data.attributes[class_index].name)
        return Fitted(
            replace(first, relation=relation),
            lambda table: replace(later(table), relation=relation),
            new_class,
        )

    def apply(self, data: Dataset, class_index: int | None = None) -> Dataset:
        return self.train(data, class_index).data

    def check_plain(self, words: Sequence[str]) -> None:
        """Refuse the words of a command line that belong to no option."""
        if words:
            raise OptionError(
                f"{self.weka_name} takes only options, but got {words[0]!r}. "
                "The data is named with -i FILE."
            )

    def weka_words(self, unsaid: str = "") -> Iterator[str]:
        """Every option as Weka echoes it, less the flag that is `unsaid`."""
        for spec in (spec for spec in self.specs if spec.flag != unsaid):
            value = getattr(self, spec.name)
            if spec.flag and value is True:
                yield spec.flag
            elif spec.flag and not spec.is_switch and value != "":
                yield from (spec.flag, java_double(value) if type(value) is float else str(value))

    def specification(self) -> str:
        """The class name and every option, as one word of Weka's command line holds them."""
        return f"{self.weka_name} {' '.join(map(quoted_word, self.weka_words()))}"


class LearningFilter(Filter):
    """A filter that learns from the rows of its first table, and so defines `fit`."""

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        return self.fit(data, class_index).data


def quoted_word(word: str) -> str:
    """As Weka quotes a word of its options."""
    return '"' + re.sub(r"""(["'%\\])""", r"\\\1", word) + '"' if {*word} & {*" \"'"} else word


def invert_option() -> bool:
    return option("-V", False, "Take the attributes outside the range instead.")


def ignore_class_option() -> bool:
    return option("-unset-class-temporarily", False, "Treat the class like any other attribute.")


def spread_option() -> bool:
    return option(
        "-spread-attribute-weight", False, "Share an attribute's weight among those made from it."
    )


def text_option(flag: str, default: str, help: str, metavar: str = "TEXT") -> str:
    """As in Weka, an empty word means the default."""
    return option(flag, default, help, metavar=metavar, parse=lambda word: str(word) or default)


def attribute_option(what: str) -> str:
    return text_option("-C", "last", f"{what}: first, last, a position or a name.", "ATTRIBUTE")


def convert_columns(data: Dataset, chosen: Iterable[int], convert: Convert) -> Dataset:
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


def fit_columns(
    data: Dataset, chosen: Iterable[int], learn: Callable[[Attribute, Column], Convert]
) -> Fitted:
    """`learn` how to convert each chosen attribute from its column in `data`."""
    wanted, learned = set(chosen), dict[str, Convert]()

    def convert(attribute: Attribute, column: Column) -> Converted:
        if attribute.name not in learned:
            learned[attribute.name] = learn(attribute, column)
        return learned[attribute.name](attribute, column)

    return Fitted.by(lambda table: convert_columns(table, wanted, convert), data)


def with_attributes(data: Dataset, kept: Sequence[int]) -> Dataset:
    """Only these attributes, in this order."""
    if not kept:
        raise DataError("No attribute would be left. Keep at least one.", source=data.source)
    pairs = list(zip(data.attributes, data.columns(), strict=True))
    return rebuilt(data, [pairs[index] for index in kept])


def rebuilt(data: Dataset, pairs: Sequence[tuple[Attribute, Column]]) -> Dataset:
    attributes = [attribute for attribute, _ in pairs]
    refuse_repeated_names(attributes, data.source)
    return data.with_columns(attributes, [column for _, column in pairs])


def refuse_repeated_names(attributes: Iterable[Attribute], source: str) -> None:
    names: set[str] = set()
    for attribute in attributes:
        if attribute.name in names:
            raise DataError(
                f"The result would have two attributes named {attribute.name!r}. "
                "Rename one, or list it once.",
                source=source,
            )
        names.add(attribute.name)


def recoded(attribute: Attribute, column: Column, recode: Callable[[Array], Array]) -> Converted:
    """The new attribute with `recode` of each old value. What was left out stays left out."""
    values = recode(column.values).astype(attribute.dtype, copy=False)
    if column.rows is None:
        return [(attribute, Column(values))]
    fill = recode(np.array([column.fill], column.values.dtype)).astype(attribute.dtype)[0]
    return [(attribute, Column(values, column.rows, fill))]


def relabelled(
    attribute: Attribute,
    column: Column,
    labels: Iterable[str],
    becomes: Sequence[str | None] | None = None,
) -> Converted:
    """The attribute with these `labels`. Each old label stays, or `becomes` another; if that is
    not among them, it is missing."""
    new = nominal(attribute, dict.fromkeys(labels))
    code_of: dict[str | None, int] = {label: code for code, label in enumerate(new.labels)}
    codes = np.array([*(code_of.get(old, MISSING) for old in becomes or attribute.labels), MISSING])
    return recoded(new, column, codes.astype(new.dtype).take)


def nominal(like: Attribute, labels: Iterable[str], name: str | None = None) -> Attribute:
    return Attribute(name or like.name, "nominal", tuple(labels), weight=like.weight)


def occurring(column: Column, length: int) -> Array:
    """The listed values, and then the fill if any of the `length` rows holds it."""
    if len(column.values) == length:
        return column.values
    return np.hstack([column.values, np.array(column.fill, column.values.dtype)])


def weighing(weights: Array) -> Callable[[Column], tuple[Array, Array]]:
    """Gives the values that occur in a column, and the weight of the row or rows that hold each."""
    total = weights.sum()  # once, as a sparse table may have very many columns

    def weighted(column: Column) -> tuple[Array, Array]:
        if column.rows is None or len(column.rows) == len(weights):
            return column.values, weights
        listed = weights[column.rows]
        return occurring(column, len(weights)), np.hstack([listed, total - listed.sum()])

    return weighted


def is_missing(values: Array) -> Array:
    missing: Array = np.isnan(values) if values.dtype.kind == "f" else values == MISSING
    return missing


def row_weights(data: Dataset) -> Array:
    return np.ones(len(data)) if data.weights is None else data.weights
