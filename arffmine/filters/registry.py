"""Filters by Weka's class names, and the filter that chains others."""

from collections.abc import Iterator
from functools import cached_property

from arffmine.errors import OptionError
from arffmine.filters.base import Filter
from arffmine.filters.clean import (
    NonSparseToSparse,
    Remove,
    ReplaceMissingValues,
    SparseToNonSparse,
)
from arffmine.filters.discretize import Discretize, SupervisedDiscretize
from arffmine.filters.retype import (
    NominalToBinary,
    NumericToBinary,
    NumericToNominal,
    StringToNominal,
)
from arffmine.model.dataset import Dataset
from arffmine.options import option, parse_words, split_line


class MultiFilter(Filter):
    """Apply several filters in turn."""

    weka_name = "weka.filters.MultiFilter"
    example = f'-F "{Remove.weka_name} -R 1" -F "{Discretize.weka_name} -B 3"'

    filter: tuple[str, ...] = option(
        "-F", (), "A filter's class and options, in quotes. Repeat it for each.", metavar="FILTER"
    )
    seed: int = option("-S", 1, "Echoed only: no filter here is random.")

    @cached_property
    def members(self) -> list[Filter]:
        return list(map(parse_filter, self.filter)) or [Filter()]

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        class_name = None if class_index is None else data.names[class_index]
        for member in self.members:
            names = data.names
            data = member.apply(data, names.index(class_name) if class_name in names else None)
        return data

    def weka_words(self) -> Iterator[str]:
        for member in self.members:
            yield from ("-F", member.specification())
        yield from ("-S", str(self.seed))


FILTERS: dict[str, type[Filter]] = {
    kind.weka_name: kind
    for kind in (
        Filter,
        MultiFilter,
        SupervisedDiscretize,
        Discretize,
        NominalToBinary,
        NumericToBinary,
        NumericToNominal,
        Remove,
        ReplaceMissingValues,
        StringToNominal,
        NonSparseToSparse,
        SparseToNonSparse,
    )
}


def parse_filter(specification: str) -> Filter:
    """The filter that a class name and its options describe."""
    name, *words = split_line(specification) or [""]
    if name not in FILTERS:
        raise OptionError(
            "\n  ".join([f"The filter {name!r} is not available. These are:", *FILTERS])
        )
    plain, keywords = parse_words(words, FILTERS[name])
    parsed = FILTERS[name](**keywords)
    parsed.check_plain(plain)
    return parsed
