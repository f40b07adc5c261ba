"""The filters that could have made a report's labels out of the data's numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

import numpy as np

from arffmine.comparison.explain.labels import shown_labels
from arffmine.comparison.parse.printed import Report
from arffmine.errors import ArffmineError
from arffmine.filters.base import Filter, with_attributes
from arffmine.filters.discretize import Discretize, PKIDiscretize, SupervisedDiscretize
from arffmine.filters.remove import Remove
from arffmine.filters.retype import NumericToBinary, NumericToNominal
from arffmine.model.dataset import Dataset

Recipe = Callable[..., Filter]  # it takes `attributes`

USUAL_BINS = (10, *range(2, 10), *range(11, 21), 25, 30, 40, 50, 100, 1)
RECIPES: tuple[Recipe, ...] = (
    *(partial(Discretize, bins=bins) for bins in USUAL_BINS),
    SupervisedDiscretize,
    *(partial(Discretize, bins=bins, equal_frequency=True) for bins in USUAL_BINS[:19]),
    PKIDiscretize,
    NumericToNominal,
    NumericToBinary,
    *(partial(Discretize, bins=bins, bin_numbers=True) for bins in USUAL_BINS[:9]),
)
MOST_UNIFORM = 6
FEW_VALUES = 10


def labelling_filters(report: Report, data: Dataset) -> Iterator[list[Filter]]:
    """First one filter for all numbers, and then a filter for each, as its labels show."""
    numeric = [index for index, attribute in enumerate(data.attributes) if attribute.is_number]
    if not numeric:
        return
    shown = shown_labels(report, (data.attributes[index].name for index in numeric))
    shown = {name: labels for name, labels in shown.items() if labels}
    if not shown:
        yield [Remove(attributes=as_range(numeric))]
    recipe_of: dict[str, Recipe] = {}
    uniform = 0
    few = [at for at in numeric if data.names[at] not in shown and _has_few_values(data, at)]
    for recipe in RECIPES:
        suited = _suited(recipe, data, shown)
        recipe_of = dict.fromkeys(suited, recipe) | recipe_of
        if len(suited) == len(shown):
            yield [recipe()]
            if few and not uniform:
                yield [NumericToNominal(attributes=as_range(few)), recipe()]
            if (uniform := uniform + 1) == MOST_UNIFORM:
                return
    if shown and len(recipe_of) == len(shown):
        groups: dict[Recipe, list[int]] = defaultdict(list)
        likeliest = min(recipe_of.values(), key=RECIPES.index)
        for index in numeric:
            groups[recipe_of.get(data.attributes[index].name, likeliest)].append(index)
        if len(groups) > 1:
            yield [recipe(attributes=as_range(indices)) for recipe, indices in groups.items()]


def _has_few_values(data: Dataset, index: int) -> bool:
    """Such as a number of children, which lab sheets make nominal as it is."""
    return len(np.unique(data.column(index))) <= FEW_VALUES


def _suited(recipe: Recipe, data: Dataset, shown: Mapping[str, set[str]]) -> list[str]:
    """The attributes to which the recipe gives every label that is shown."""
    with suppress(ArffmineError):  # such as the supervised one, with a numeric class
        last = len(data.attributes) - 1
        kept = [at for at, name in enumerate(data.names) if name in shown or at == last]
        few = with_attributes(data, kept)
        made = recipe().transform(few, class_for(recipe(), few)).attributes
        pairs = zip(few.names, made, strict=True)
        return [name for name, new in pairs if name in shown and shown[name] <= {*new.labels}]
    return []


def class_for(filter: Filter, data: Dataset) -> int | None:
    return len(data.attributes) - 1 if isinstance(filter, SupervisedDiscretize) else None


def as_range(indices: list[int]) -> str:
    return ",".join(str(index + 1) for index in indices)
