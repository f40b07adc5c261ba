"""Filters by Weka's class names, and the filter that chains others."""

from collections.abc import Iterator
from functools import cached_property, reduce

from arffmine.errors import OptionError
from arffmine.filters.base import Filter, Fitted, LearningFilter
from arffmine.filters.clean import NonSparseToSparse, ReplaceMissingValues, SparseToNonSparse
from arffmine.filters.discretize import Discretize, PKIDiscretize, SupervisedDiscretize
from arffmine.filters.remove import Remove, RemoveType, RemoveUseless, RemoveWithValues, Reorder
from arffmine.filters.rename import MergeManyValues, RenameAttribute, RenameNominalValues
from arffmine.filters.retype import (
    NominalToBinary,
    NumericToBinary,
    NumericToNominal,
    StringToNominal,
)
from arffmine.launcher import full_class_name
from arffmine.model.dataset import Dataset
from arffmine.options import option, parse_words, split_line


class MultiFilter(LearningFilter):
    """Apply several filters in turn."""

    weka_name = "weka.filters.MultiFilter"
    example = f'-F "{Remove.weka_name} -R 1" -F "{Discretize.weka_name} -B 3"'

    filter: tuple[str, ...] = option(
        "-F", (), "A filter's class and options, in quotes. Repeat it for each.", metavar="FILTER"
    )
    seed: int = option("-S", 1, "Has no effect: no filter here is random.")

    @cached_property
    def members(self) -> list[Filter]:
        return list(map(parse_filter, self.filter)) or [Filter()]

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        steps = []
        for member in self.members:
            data, later, class_index = member.train(data, class_index)
            steps.append(later)
        return Fitted(
            data, lambda table: reduce(lambda so_far, step: step(so_far), steps, table), class_index
        )

    def weka_words(self, unsaid: str = "") -> Iterator[str]:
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
        MergeManyValues,
        NominalToBinary,
        NumericToBinary,
        NumericToNominal,
        PKIDiscretize,
        Remove,
        RemoveType,
        RemoveUseless,
        RenameAttribute,
        RenameNominalValues,
        Reorder,
        ReplaceMissingValues,
        StringToNominal,
        NonSparseToSparse,
        RemoveWithValues,
        SparseToNonSparse,
    )
}


def parse_filter(specification: str) -> Filter:
    """The filter that a class name and its options describe."""
    name, *words = split_line(specification) or [""]
    if (name := full_class_name(name, FILTERS)) not in FILTERS:
        raise OptionError(
            "\n  ".join([f"The filter {name!r} is not available.", "These are:", *FILTERS])
        )
    plain, keywords = parse_words(words, FILTERS[name])
    parsed = FILTERS[name](**keywords)
    parsed.check_plain(plain)
    return parsed
