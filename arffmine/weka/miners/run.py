"""The entry points that `comparison` still uses in place of the registry."""

from collections.abc import Sequence
from typing import NamedTuple

from arffmine.engine.budget import Budget
from arffmine.engine.parts import Whole
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.items import Item
from arffmine.weka.miners.options import DescentOptions
from arffmine.weka.miners.record import DescentRun
from arffmine.weka.registry import associator


class Encoded(NamedTuple):
    data: Dataset

    def mine(self, options: DescentOptions, budget: Budget) -> DescentRun:
        run: DescentRun = associator(options.weka_class).mine(Whole(self.data), options, budget)
        return run


def encode(data: Dataset, options: DescentOptions) -> Encoded:
    return Encoded(data)


def items_of(attributes: Sequence[Attribute], options: DescentOptions) -> list[Item]:
    return options.items(attributes)
