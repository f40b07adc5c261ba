"""Weka's FilteredAssociator: a filter, then one of the miners."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from arffmine.engine.parts import Whole
from arffmine.errors import OptionError
from arffmine.filters.base import Filter, is_missing, quoted_word
from arffmine.filters.discretize import SupervisedDiscretize
from arffmine.filters.registry import parse_filter
from arffmine.io.arff.writer import header_text
from arffmine.launcher import full_class_name
from arffmine.model.dataset import Dataset
from arffmine.model.positions import attribute_index
from arffmine.options import Options, Settings, option, parse_words
from arffmine.weka import registry
from arffmine.weka.associator import Associator
from arffmine.weka.result import WekaResult
from arffmine.weka.running import Filtering, associate

NO_CLASS = "-1"


class FilteredOptions(Options):
    """FilteredAssociator (the miner's own options go after --)"""

    lacks = ("-g",)

    filter: str = option(
        "-F", SupervisedDiscretize.weka_name, "The filter's class and options.", metavar="FILTER"
    )
    class_: str = option(
        "-c",
        NO_CLASS,
        "The filter's class: first, last, a position, or -1 for none. "
        "Rows with a missing class are removed.",
        metavar="POSITION",
    )
    miner: str = option("-W", registry.PACKAGE + "Apriori", "The miner's class.", metavar="CLASS")

    @cached_property
    def parsed_filter(self) -> Filter:
        return parse_filter(self.filter or FilteredOptions.filter)

    def associator(self) -> Associator[Any, Any]:
        name = full_class_name(self.miner, registry.SHORT_NAMES)
        if name not in registry.SHORT_NAMES:
            problem = f"-W {self.miner} is not available. These are:"
            raise OptionError("\n  ".join([problem, *registry.SHORT_NAMES]))
        return registry.associator(name)

    def filtered(self, data: Dataset) -> Dataset:
        if self.class_ == NO_CLASS:
            return self.parsed_filter.apply(data)
        word = "last" if self.class_ == "0" else self.class_
        index = attribute_index(word, data.names, weka=True)
        return self.parsed_filter.apply(data.take(~is_missing(data.column(index))), index)


def filtered_associator(data: Dataset, settings: Settings, words: Sequence[str]) -> WekaResult[Any]:
    """`settings` has FilteredOptions and the RESULT_GROUPS. `words` are the miner's options."""
    own = settings[FilteredOptions]
    associator = own.associator()
    plain, keywords = parse_words(words, associator.options)
    if plain:
        raise OptionError(f"{own.miner} takes only options, but got {plain[0]!r}.")
    options, filtered = associator.options(**keywords), own.filtered(data)
    specification = own.parsed_filter.specification()
    class_number = {"last": "0", "first": "1"}.get(own.class_, own.class_)
    filtering = Filtering(
        f"{registry.FILTERED} -F {quoted_word(specification)} -c {class_number}",
        Whole(data),
        f"on data filtered through {specification}\n\n"
        f"Filtered Header\n{header_text(filtered)}\n\nAssociator Model\n",
    )
    command = [registry.FILTERED, *settings.words(), "--", *words]
    result = associate(associator, Whole(filtered), options, settings, command, filtering=filtering)
    result.data = filtered
    return result
